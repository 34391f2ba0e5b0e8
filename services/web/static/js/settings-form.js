// The fields that set up a game, and the API's settings that they stand for.
import { pieceImage } from "./board/view.js";
import { h } from "./dom.js";
import { Mistake, present } from "./errors.js";
import { ownGroups } from "./groups.js";
import { icon } from "./icons.js";
import { PRIVACY_NAMES, savedPrivacy, unsentPrivacy } from "./privacy.js";
import { checkbox, choice } from "./widgets.js";
import { isInDays } from "./words.js";
/** @import { Group } from "api" */
/** @import { Attributes } from "./dom.js" */
/** @import { PrivacyName } from "./privacy.js" */
/** @import { FormValues } from "./widgets.js" */

const CLOCKS = ["1+0", "3+2", "5+0", "10+0", "15+10", "30+0"];

/** @type {Record<PrivacyName, [label: string, words: Record<string, string>]>} */
const PRIVACY = {
  visibility: [
    "Who can watch",
    { public: "Anybody: list it under Watch", unlisted: "Whoever has the link", private: "Nobody" },
  ],
  chat: [
    "Who can read the chat",
    { everyone: "Players and spectators", players: "Only the players", off: "No chat" },
  ],
};

const SPECTATING = { live: "At once", delayed: "Three moves late", after: "When the game is over" };

/** @param {string} label @param {Attributes} attributes */
const number = (label, attributes) =>
  h("label.field", {}, label, h("input", { type: "number", required: true, ...attributes }));

/** @param {string} selected One of the listed clocks. Any other selects the fields that can hold it. */
export function clockField(selected, { days = false, none = true } = {}) {
  const options = [...CLOCKS.map((clock) => [clock, clock]), ["custom", "Custom"]];
  if (none) options.unshift(["none", "None"]);
  if (days) options.push(["days", "Days"]);
  const first = options.some(([value]) => value === selected)
    ? selected
    : isInDays(selected)
      ? "days"
      : "custom";
  const details = {
    custom: [
      number("Minutes", { name: "minutes", value: 20, min: 0.05, max: 180, step: "any" }),
      number("Seconds added a move", { name: "increment", value: 5, min: 0, max: 180 }),
    ],
    days: [number("Days for each move", { name: "days", value: 3, min: 1, max: 14 })],
  };
  const fieldsets = Object.entries(details).map(([name, fields]) =>
    h("fieldset.custom-clock", { "data-clock": name, disabled: name !== first }, fields),
  );
  const clocks = choice("Clock (minutes + seconds a move)", "clock", options, first);
  clocks.addEventListener("change", () => {
    const chosen = clocks.querySelector(":checked")?.getAttribute("value");
    fieldsets.forEach((fieldset) => (fieldset.disabled = fieldset.dataset.clock !== chosen));
  });
  return [clocks, fieldsets];
}

/**
 * Once a preference is saved, only the Settings page (`mayClear`) offers "As usual on this server". In a
 * game's form that option would mislead, since the server fills an empty value from the preference.
 */
export function privacyFields(names = PRIVACY_NAMES, { mayClear = false } = {}) {
  const fields = names.map((name) => {
    const [label, words] = PRIVACY[name];
    const saved = savedPrivacy()[name];
    const usual = saved && !mayClear ? {} : { "": "As usual on this server" };
    const options = Object.entries({ ...usual, ...words }).map(([value, text]) =>
      h("option", { value, selected: value === saved }, text),
    );
    return h("label.field", {}, label, h("select", { name }, options));
  });
  ownGroups().then((groups) => fields.forEach((field, index) => showLimit(field, names[index], groups)));
  return fields;
}

/**
 * Adds a note to a field whose choice the player's groups overrule.
 * @param {Element} field @param {PrivacyName} name @param {Group[]} groups
 */
function showLimit(field, name, groups) {
  if (name === "visibility" && groups.some(({ closed }) => closed))
    field.append(
      h("small", {}, "Whatever you choose, your games are hidden from people outside your group."),
    );
  if (name === "chat" && groups.some(({ chat }) => !chat)) {
    // The hidden choice is still sent, so that saving does not clear the player's preference.
    present(field.querySelector("select")).hidden = true;
    field.append(h("small", {}, "Nobody: your group has no chat."));
  }
}

export const spectatorsField = () =>
  h(
    "label.field",
    {},
    "Spectators see the moves",
    h(
      "select",
      { name: "spectators" },
      Object.entries(SPECTATING).map(([value, text]) => h("option", { value }, text)),
    ),
  );

export const takebacksField = () =>
  checkbox("takebacks", "Takebacks", "A player may ask to take a move back.");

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
    takebacksField(),
    checkbox("chess960", "Chess960", "The back rank is shuffled. To castle, move the king onto its rook."),
    checkbox("touch_move", "Touch-move", "A piece that you pick up must be moved."),
    checkbox("claim", "Draws by claim", "Repetition and fifty moves draw only when a player claims it."),
    h(
      "label.field",
      {},
      "Start from a position (FEN)",
      h("input", { name: "fen", autocomplete: "off", autocapitalize: "off", spellcheck: "false" }),
    ),
    privacyFields(mayBeRated ? undefined : ["visibility"]),
    mayBeRated && spectatorsField(),
  );
}

/** @param {FormValues} values */
export function readSettings(values) {
  if (values.rated && values.takebacks)
    throw new Mistake("A rated game can't have takebacks. Untick one of the two.");
  /** @type {Record<string, string | null>} */
  const clocks = {
    none: null,
    custom: `${Number(values.minutes)}+${Number(values.increment)}`,
    days: `${Number(values.days)}d`,
  };
  const privacy = unsentPrivacy();
  for (const name of PRIVACY_NAMES) if (name in values) privacy[name] = values[name] || undefined;
  return {
    ...privacy,
    takebacks: Boolean(values.takebacks),
    time_control: values.clock in clocks ? clocks[values.clock] : values.clock,
    color: values.color,
    rated: Boolean(values.rated),
    variant: values.chess960 ? "chess960" : "standard",
    touch_move: Boolean(values.touch_move),
    draws: values.claim ? "claim" : "automatic",
    spectators: values.spectators,
    fen: values.fen?.trim() || undefined,
  };
}
