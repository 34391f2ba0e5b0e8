// The fields that the forms for creating and for changing a tournament share.
import { h } from "../dom.js";
import { Mistake } from "../errors.js";
import { spanText } from "./words.js";
/** @import { Attributes, Child } from "../dom.js" */
/** @import { FormValues } from "../widgets.js" */

const MAX_NAME_CHARACTERS = 80;
const MAX_ROUNDS = 30;
const PAUSES_MS = [10_000, 30_000, 60_000, 120_000, 300_000, 600_000];

/**
 * Builds a labelled drop-down list. Each option is [value, text].
 * @param {string} label @param {string} name @param {(string | number)[][]} options
 * @param {string | number} [selected]
 */
export function selectField(label, name, options, selected) {
  const elements = options.map(([value, text]) => h("option", { value, selected: value === selected }, text));
  return h("label.field", {}, label, h("select", { name }, elements));
}

/** @param {Child} label @param {Attributes} attributes @param {string} [hint] */
export const inputField = (label, attributes, hint) =>
  h("label.field", {}, label, h("input", attributes), hint && h("small", {}, hint));

export const placesField = () =>
  inputField("Most players", { type: "number", name: "max_players", min: 2, placeholder: "Optional" });

/** @param {number[]} listMs */
export const spans = (listMs) => listMs.map((ms) => [ms, spanText(ms)]);

/** @param {string} [value] */
export const nameField = (value) =>
  h(
    "label.field",
    {},
    "Name",
    h("input", { name: "name", value, placeholder: "Friday blitz", autocomplete: "off" }),
  );

/** @param {FormValues} values */
export function readName(values) {
  const name = values.name.trim();
  if (!name) throw new Mistake("Give the tournament a name.");
  if ([...name].length > MAX_NAME_CHARACTERS)
    throw new Mistake(`A name may have ${MAX_NAME_CHARACTERS} characters.`);
  return name;
}

/** @param {number} value */
export const roundsField = (value, min = 1) =>
  h(
    "label.field",
    {},
    "Rounds",
    h("input", { type: "number", name: "rounds", value, min, max: MAX_ROUNDS, required: true }),
  );

/** @param {number | null} selectedMs */
export function pauseField(selectedMs) {
  const listMs = [...new Set([...PAUSES_MS, selectedMs ?? PAUSES_MS[0]])].sort((a, b) => a - b);
  return selectField(
    "Pause between rounds",
    "pause",
    [...spans(listMs), ["", "Until I start each"]],
    selectedMs ?? "",
  );
}

/** @param {FormValues} values */
export const readPause = ({ pause }) => (pause === "" ? null : Number(pause));
