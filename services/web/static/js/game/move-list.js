// The moves in SAN, and the buttons and keys that step through them.
import { h, redraw } from "../dom.js";
import { iconButton } from "../widgets.js";
import { JUDGEMENTS } from "../words.js";

export function moveList(table, signal) {
  const list = h("ol.moves", { "aria-label": "Moves", tabindex: 0 });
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

  const onKey = (event) => {
    const taken =
      event.defaultPrevented ||
      event.altKey ||
      event.metaKey ||
      event.target.closest("input, dialog, .promotion");
    if (taken || !(event.key in steps)) return;
    event.preventDefault();
    steps[event.key][2]();
  };
  document.addEventListener("keydown", onKey, { signal });
  new ResizeObserver(() => reveal(list)).observe(list);

  /** `judgements` has the review's mark, if any, for each move. */
  function show(judgements) {
    const { game, shownPly } = table;
    redraw(list, [game.moves, judgements], () => rows(game, judgements, (ply) => table.view(ply)));
    buttons.forEach((button, index) => (button.ariaDisabled = shownPly === (index < 2 ? 0 : game.ply)));
    buttons.at(-1).classList.toggle("beckoning", table.active && shownPly < game.ply);
    list
      .querySelectorAll("button")
      .forEach((button, index) => (button.ariaCurrent = index + 1 === shownPly ? "step" : null));
    requestAnimationFrame(() => reveal(list));
  }

  return { list, stepper, show };
}

function rows(game, judgements, view) {
  const [, firstTurn, , , , firstNumber = 1] = game.initial_fen.split(" ");
  const cells = game.moves.map(({ san }, index) =>
    h(
      judgements[index] ? `button.${judgements[index]}` : "button",
      { type: "button", tabindex: -1, onclick: () => view(index + 1) },
      san,
      JUDGEMENTS[judgements[index]]?.glyph,
    ),
  );
  if (firstTurn === "b" && cells.length) cells.unshift(h("span.gap", {}, "…"));
  const row = (_, index) =>
    h("li", {}, h("span.number", {}, Number(firstNumber) + index), cells.slice(2 * index, 2 * index + 2));
  return Array.from({ length: Math.ceil(cells.length / 2) }, row);
}

/** Unlike scrollIntoView, this never moves the page under a player's finger. */
function reveal(list) {
  const move = list.querySelector("[aria-current]");
  const middle = (offset, size, room) => offset + size / 2 - room / 2;
  if (!move) return list.scrollTo(0, 0);
  return list.scrollTo(
    middle(move.offsetLeft, move.offsetWidth, list.clientWidth),
    middle(move.offsetTop, move.offsetHeight, list.clientHeight),
  );
}
