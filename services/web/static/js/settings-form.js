// The fields that set up a game, and the API's settings that they stand for.
import { pieceImage } from "./board/view.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { checkbox, choice } from "./widgets.js";

const CLOCKS = ["1+0", "3+2", "5+0", "10+0", "15+10", "30+0"];

export function clockField(selected) {
  const options = [["none", "None"], ...CLOCKS.map((clock) => [clock, clock]), ["custom", "Custom"]];
  const number = (label, attributes) =>
    h("label.field", {}, label, h("input", { type: "number", required: true, ...attributes }));
  const custom = h(
    "fieldset.custom-clock",
    { disabled: true },
    number("Minutes", { name: "minutes", value: 20, min: 0.05, max: 180, step: "any" }),
    number("Seconds added a move", { name: "increment", value: 5, min: 0 }),
  );
  const clocks = choice("Clock (minutes + seconds a move)", "clock", options, selected);
  clocks.addEventListener("change", ({ target }) => (custom.disabled = target.value !== "custom"));
  return [clocks, custom];
}

export function colorField() {
  const options = [
    ["white", pieceImage("K"), "White"],
    ["random", icon("dice"), "Random"],
    ["black", pieceImage("k"), "Black"],
  ];
  return choice("You play", "color", options, "random");
}

export function rulesFields({ mayBeRated = false } = {}) {
  return h(
    "details",
    {},
    h("summary", {}, "More options"),
    mayBeRated && checkbox("rated", "Rated", "The result changes both players' ratings."),
    checkbox("chess960", "Chess960", "The back rank is shuffled. To castle, move the king onto its rook."),
    checkbox("touch_move", "Touch-move", "A piece that you pick up must be moved."),
    checkbox("claim", "Draws by claim", "Repetition and fifty moves draw only when a player claims it."),
    h(
      "label.field",
      {},
      "Start from a position (FEN)",
      h("input", { name: "fen", autocomplete: "off", autocapitalize: "off", spellcheck: "false" }),
    ),
  );
}

export function readSettings(values) {
  const clocks = { none: null, custom: `${Number(values.minutes)}+${Number(values.increment)}` };
  return {
    time_control: values.clock in clocks ? clocks[values.clock] : values.clock,
    color: values.color,
    rated: Boolean(values.rated),
    variant: values.chess960 ? "chess960" : "standard",
    touch_move: Boolean(values.touch_move),
    draws: values.claim ? "claim" : "automatic",
    fen: values.fen?.trim() || undefined,
  };
}
