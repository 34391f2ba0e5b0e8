// A player's name, rating, score in the series, material lead and clock.
import { remainingMs } from "/arbiter.js";
import { materialLead, opposite, pieceOf } from "../board/position.js";
import { pieceImage } from "../board/view.js";
import { h, redraw } from "../dom.js";
import { playerPath } from "../router.js";
import { nameOf } from "../session.js";
import { capital, clockText, isSomebody } from "../words.js";
/** @import { Color } from "api" */
/** @import { Pieces } from "../board/position.js" */
/** @import { Table } from "./table.js" */

const LOW_TIME_MS = 10_000;

/** @param {"near" | "far"} side */
export function playerBar(side) {
  const who = h("div.who");
  const clock = h("div.clock", { role: "timer" });
  const element = h(`div.player.${side}`, {}, who, clock);

  /** @param {Table} table @param {Color} color @param {Pieces} pieces */
  function show({ game, active, seat }, color, pieces) {
    // A slip of the finger must not lead a player away from the board.
    const hasPage = game.mode !== "local" && isSomebody(game[color]);
    const isLinked = hasPage && !(active && seat);
    const name = game.mode === "local" ? capital(color) : nameOf(game[color]);
    const { rating } = game[color];
    const change = game.rating_changes?.[color];
    const lead = materialLead(pieces, color);
    element.dataset.color = color;
    element.classList.toggle("to-move", game.status === "active" && game.turn === color);
    clock.hidden = !game.clock;
    clock.ariaLabel = `${capital(color)}'s clock`;
    redraw(who, [name, isLinked, color, rating, change, lead], () => [
      h(
        "div.identity",
        {},
        h(
          isLinked ? "a.name" : "span.name",
          { href: isLinked && playerPath(game[color].id) },
          h("bdi", {}, name),
        ),
        rating != null && h("span.rating", {}, Math.round(rating)),
        change != null && ratingChange(change),
      ),
      h(
        "div.material",
        {},
        lead.roles.map((role) => pieceImage(pieceOf(opposite(color), role))),
        lead.points > 0 && h("span", {}, `+${lead.points}`),
      ),
    ]);
  }

  /**
   * Without word from the server a clock stands still, greyed, since the server may have paused or switched
   * it.
   * @param {Table} table @param {number} nowMs
   */
  function tick(table, nowMs) {
    const { game } = table;
    if (!game.clock) return;
    const color = element.dataset.color === "white" ? "white" : "black";
    const ms = remainingMs(game.clock, color, table.lostTouchAtMs ?? nowMs);
    const isUnsure = table.active && (!table.isInTouch || table.isFlagOverdue(nowMs));
    const text = isUnsure && ms === 0 ? "–:––" : clockText(ms);
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("unsure", isUnsure);
    clock.classList.toggle("running", !isUnsure && game.clock.running === color);
    // Red at zero would tell of a loss, which only the server can declare.
    clock.classList.toggle("low", !isUnsure && ms < LOW_TIME_MS && (ms > 0 || !table.active));
  }

  return { element, show, tick };
}

/** @param {number} change */
function ratingChange(change) {
  return h(
    `span.change.${change < 0 ? "loss" : "gain"}`,
    {},
    `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`,
  );
}
