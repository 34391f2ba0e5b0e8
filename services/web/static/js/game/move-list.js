// The moves in SAN, and the buttons and keys that step through them.
import { closestTo } from "../clicks.js";
import { h, redraw } from "../dom.js";
import { iconButton } from "../widgets.js";
import { JUDGEMENTS } from "../words.js";
/** @import { Game, Judgement } from "api" */
/** @import { IconName } from "../icons.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Pick<Table, "game" | "shownPly" | "active" | "view" | "flip">} Viewer */

/** @param {Viewer} table @param {AbortSignal} signal */
export function moveList(table, signal) {
  const list = h("ol.moves", { "aria-label": "Moves", tabindex: 0 });
  /** @type {Record<string, [symbol: IconName, label: string, step: () => void]>} */
  const steps = {
    Home: ["first", "First position", () => table.view(0)],
    ArrowLeft: ["previous", "Previous move", () => table.view(table.shownPly - 1)],
    ArrowRight: ["next", "Next move", () => table.view(table.shownPly + 1)],
    End: ["last", "Latest position", () => table.view(Infinity)],
  };
  const buttons = Object.values(steps).map((step) => iconButton(...step));
  const stepper = h(
    "div.stepper",
    {},
    iconButton("flip", "Flip the board", () => table.flip()),
    buttons,
  );

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const taken =
      event.defaultPrevented ||
      event.altKey ||
      event.metaKey ||
      closestTo(event, "input, dialog, .promotion");
    if (taken || !(event.key in steps)) return;
    event.preventDefault();
    steps[event.key][2]();
  };
  document.addEventListener("keydown", onKey, { signal });
  new ResizeObserver(() => reveal(list)).observe(list);

  /** `judgements` has the review's mark, if any, for each move. @param {(Judgement | null)[]} judgements */
  function show(judgements) {
    const { game, shownPly } = table;
    redraw(list, [game.moves, judgements], () => rows(game, judgements, (ply) => table.view(ply)));
    buttons.forEach(
      (button, index) => (button.ariaDisabled = String(shownPly === (index < 2 ? 0 : game.ply))),
    );
    buttons.at(-1)?.classList.toggle("beckoning", table.active && shownPly < game.ply);
    list
      .querySelectorAll("button")
      .forEach((button, index) => (button.ariaCurrent = index + 1 === shownPly ? "step" : null));
    requestAnimationFrame(() => reveal(list));
  }

  return { list, stepper, show };
}

/** @param {Game} game @param {(Judgement | null)[]} judgements @param {(ply: number) => void} view */
function rows(game, judgements, view) {
  const [, firstTurn, , , , firstNumber = 1] = game.initial_fen.split(" ");
  /** @type {HTMLElement[]} */
  const cells = game.moves.map(({ san }, index) =>
    h(
      judgements[index] ? `button.${judgements[index]}` : "button",
      { type: "button", tabindex: -1, onclick: () => view(index + 1) },
      san,
      judgements[index] && JUDGEMENTS[judgements[index]].glyph,
    ),
  );
  if (firstTurn === "b" && cells.length) cells.unshift(h("span.gap", {}, "…"));
  return Array.from({ length: Math.ceil(cells.length / 2) }, (_, index) =>
    h("li", {}, h("span.number", {}, Number(firstNumber) + index), cells.slice(2 * index, 2 * index + 2)),
  );
}

/**
 * Scrolls the list to the move that is shown. Unlike scrollIntoView, this never moves the page under a
 * player's finger.
 * @param {HTMLElement} list
 */
function reveal(list) {
  const move = list.querySelector("[aria-current]");
  /** @param {number} offset @param {number} size @param {number} room */
  const middle = (offset, size, room) => offset + size / 2 - room / 2;
  if (!(move instanceof HTMLElement)) return list.scrollTo(0, 0);
  return list.scrollTo(
    middle(move.offsetLeft, move.offsetWidth, list.clientWidth),
    middle(move.offsetTop, move.offsetHeight, list.clientHeight),
  );
}
