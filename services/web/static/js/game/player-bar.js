// A player's name, rating, score in the series, material lead and clock.
import { remainingMs } from "/arbiter.js";
import { materialLead, opposite, pieceOf } from "../board/position.js";
import { pieceImage } from "../board/view.js";
import { h, redraw } from "../dom.js";
import { capital, clockText } from "../words.js";

const LOW_TIME_MS = 10_000;

export function playerBar(side) {
  const who = h("div.who");
  const clock = h("div.clock", { role: "timer" });
  const element = h(`div.player.${side}`, {}, who, clock);

  function show(game, color, pieces) {
    const name = game.mode === "local" ? capital(color) : game[color].name;
    const { rating } = game[color];
    const change = game.rating_changes?.[color];
    const lead = materialLead(pieces, color);
    element.dataset.color = color;
    element.classList.toggle("to-move", game.status === "active" && game.turn === color);
    clock.hidden = !game.clock;
    clock.ariaLabel = `${capital(color)}'s clock`;
    redraw(who, [name, color, rating, change, lead], () => [
      h(
        "div.identity",
        {},
        h("bdi.name", {}, name),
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

  function tick(game, nowMs) {
    if (!game.clock) return;
    const { color } = element.dataset;
    const ms = remainingMs(game.clock, color, nowMs);
    if (clock.textContent !== clockText(ms)) clock.textContent = clockText(ms);
    clock.classList.toggle("running", game.clock.running === color);
    clock.classList.toggle("low", ms < LOW_TIME_MS);
  }

  return { element, show, tick };
}

function ratingChange(change) {
  return h(
    `span.change.${change < 0 ? "loss" : "gain"}`,
    {},
    `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`,
  );
}
