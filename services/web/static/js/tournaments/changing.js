// The form that changes a tournament. Before the start it has the fields of a new one.
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { Mistake } from "../errors.js";
import { clockField } from "../settings-form.js";
import { form, formFoot, formValues } from "../widgets.js";
import { count, isInDays } from "../words.js";
import { nameField, pauseField, placesField, readName, roundsField } from "./fields.js";
import { lengthFields, moreOptions, readTournament, requireSense, showFields } from "./regulations.js";
import { spanText } from "./words.js";
/** @import { Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

/** Writes a moment as a `datetime-local` field holds it. @param {number} atMs */
const localText = (atMs) =>
  new Date(atMs - new Date(atMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/**
 * Returns what the fields are to show, by name.
 * @param {Tournament} tournament @returns {Record<string, string | number | boolean | null>}
 */
function valuesOf(tournament) {
  const { time_control, entry, starts_at, visibility, rounds, cycles, games, third_place } = tournament;
  const { team_boards, max_players, rated, touch_move, bots, byes, keep_apart } = tournament;
  const [minutes, increment] = time_control.split("+");
  return {
    ...{ visibility, rounds, cycles, games, third_place, team_boards, max_players, rated, touch_move },
    ...{ bots, byes, keep_apart, ...entry, groups: entry.groups.join(", ") },
    ...(isInDays(time_control)
      ? { days: parseInt(time_control) }
      : { minutes, increment, first_move: tournament.first_move_ms }),
    spectators: tournament.spectators,
    duration: tournament.duration_ms,
    pause: tournament.pause_ms ?? "",
    start: starts_at && localText(starts_at),
    chess960: tournament.variant === "chess960",
  };
}

/** @param {HTMLFormElement} element @param {Tournament} tournament */
function fillIn(element, tournament) {
  for (const [name, value] of Object.entries(valuesOf(tournament)))
    for (const field of value === null ? [] : element.querySelectorAll(`[name="${name}"]`)) {
      if (field instanceof HTMLSelectElement) {
        // The API allows spans of time that the list does not offer.
        if (![...field.options].some((option) => option.value === `${value}`))
          field.append(h("option", { value }, spanText(Number(value))));
        field.value = `${value}`;
      } else if (field instanceof HTMLInputElement && typeof value === "boolean") field.checked = value;
      else field.setAttribute("value", `${value}`);
    }
  showFields(element);
}

/** @param {Tournament} tournament */
function openFields({ status, system, round, rounds, pause_ms, team_boards, time_control }) {
  if (status === "created")
    return [
      h("div.fields", {}, lengthFields()),
      clockField(time_control, { days: true, none: false }),
      moreOptions({ players: !team_boards, teams: Boolean(team_boards) }),
    ];
  return [
    system === "swiss" && rounds !== null && round < rounds && roundsField(rounds, round + 1),
    system !== "arena" && pauseField(pause_ms),
    placesField(),
  ];
}

/** @param {LiveTournament} live */
export function openSettings(live) {
  const { name, system } = live.tournament;
  /** Only what has changed is sent, so that the form undoes nothing that it cannot show. @param {FormValues} values */
  async function save(values) {
    const { players, rated } = live.tournament;
    const settings = readTournament(values);
    const changes = Object.entries({ ...settings, name: readName(values) })
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)))
      .map(([key, value]) => [key, value ?? null]);
    requireSense({
      ...settings,
      starts_at: settings.starts_at === before.get("starts_at") ? null : settings.starts_at,
    });
    if (settings.max_players && settings.max_players < players)
      throw new Mistake(`It has ${count(players, "player")} already.`);
    if (players && settings.rated !== before.get("rated"))
      throw new Mistake(`Players have entered, so it must stay ${rated ? "rated" : "casual"}.`);
    await live.request("PATCH", "", Object.fromEntries(changes));
    dialog.close();
  }
  const element = form(
    save,
    h("input", { type: "hidden", name: "system", value: system }),
    nameField(name),
    openFields(live.tournament),
    formFoot("Save"),
  );
  fillIn(element, live.tournament);
  element.addEventListener("input", () => showFields(element));
  /** @type {Map<string, unknown>} */
  const before = new Map(Object.entries({ ...readTournament(formValues(element)), name }));
  const dialog = openDialog("Change the tournament", element);
}
