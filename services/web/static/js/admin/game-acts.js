// Starting a game, and adding time to one.
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { navigate } from "../router.js";
import { checkbox, choice, form, formFoot } from "../widgets.js";
import { carryOut } from "./acts.js";
import { request } from "./api.js";
import { EXACT_TEXT, gamePath, written } from "./parts.js";
/** @import { Game } from "api" */
/** @import { FormValues } from "../widgets.js" */

/** @param {string} label @param {string} name @param {string} [value] */
const exactField = (label, name, value) =>
  h("label.field", {}, label, h("input", { name, value, required: true, ...EXACT_TEXT }));

export function startGame() {
  /** @param {FormValues} values */
  const start = async ({ white, black, time_control, rated }) => {
    const body = { white: white.trim(), black: black.trim(), time_control, rated: Boolean(rated) };
    /** @type {Game} */
    const game = await request("POST games", { body });
    navigate(gamePath(game.id), { notice: "The game has started." });
  };
  openDialog(
    "Start a game",
    form(
      start,
      exactField("White's id", "white"),
      exactField("Black's id", "black"),
      exactField("Clock, as in 10+5 or 3d", "time_control", "10+5"),
      checkbox("rated", "Rated"),
      formFoot("Start the game"),
    ),
  );
}

/** @param {Game} game */
export function addTime({ id, white, black, turn }) {
  /** @param {FormValues} values */
  const add = ({ color, minutes }) => {
    const body = { color, add_ms: Math.round(Number(minutes) * 60_000) };
    return carryOut(
      "POST games/{id}/time",
      { ids: [id], body },
      "The time is added, and both players are told.",
    );
  };
  const sides = [
    ["white", "White"],
    ["black", "Black"],
  ];
  const minutes = h("input", {
    type: "number",
    name: "minutes",
    value: 2,
    min: 0.01,
    step: "any",
    required: true,
  });
  openDialog(
    "Add time",
    h("p", {}, written(white.name), " (White) against ", written(black.name), " (Black)"),
    form(
      add,
      choice("To", "color", sides, turn),
      h("label.field", {}, "Minutes", minutes),
      formFoot("Add the time"),
    ),
  );
}
