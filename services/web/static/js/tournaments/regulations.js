// The fields of the forms that create and change a tournament, and the API's settings that they stand for.
import { h } from "../dom.js";
import { Mistake } from "../errors.js";
import { client } from "../session.js";
import { readSettings, spectatorsField } from "../settings-form.js";
import { checkbox, formValues } from "../widgets.js";
import { count, isInDays } from "../words.js";
import { inputField, pauseField, placesField, readPause, roundsField, selectField, spans } from "./fields.js";
/** @import { System } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../widgets.js" */

const ARENA_MINUTES = [10, 15, 20, 30, 45, 60, 90, 120, 180];
const FIRST_MOVE_MS = [20_000, 30_000, 60_000, 120_000, 300_000];
const TEAM_BOARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MAX_RATING = 4_000;
export const MOST_PLAYERS = { swiss: 500, round_robin: 30, knockout: 256, arena: 5_000, in_teams: 1_500 };
const AUDIENCES = {
  unlisted: "Whoever has the link",
  public: "Anybody: list it here",
  private: "Only those who join",
};
const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * Groups the fields that apply only in one of the `cases`, which `showFields` names. In any other case the
 * group is disabled, which hides its fields and leaves out their values.
 * @param {string} cases @param {...Child} fields
 */
const only = (cases, ...fields) => h("fieldset.conditional", { "data-cases": cases }, fields);

/** Shows those of a form's fields that fit its choices. @param {HTMLFormElement} element */
export function showFields(element) {
  const { system, clock } = formValues(element);
  const hasTeams = Boolean(element.querySelector('[name="team_boards"] :checked:not([value=""])'));
  const cases = [
    system,
    clock === "days" ? "days" : "minutes",
    `${system}-of-${hasTeams ? "teams" : "players"}`,
  ];
  for (const fields of element.querySelectorAll(".conditional"))
    fields.toggleAttribute("disabled", !cases.some((one) => fields.matches(`[data-cases~="${one}"]`)));
}

/** Returns the fields that say how long a tournament is. One of them shows for each system. */
export const lengthFields = () => [
  only("swiss", roundsField(5)),
  only(
    "round_robin",
    selectField("Each pair meets", "cycles", [
      [1, "Once"],
      [2, "Twice"],
    ]),
  ),
  only(
    "knockout-of-players",
    selectField(
      "Games a match",
      "games",
      [1, 2, 4].map((games) => [games, games]),
      2,
    ),
  ),
  only(
    "knockout-of-teams",
    selectField("Teams meet", "games", [
      [1, "Once"],
      [2, "Twice"],
      [4, "Four times"],
    ]),
  ),
  only(
    "arena",
    selectField("Length", "duration", spans(ARENA_MINUTES.map((minutes) => minutes * 60_000)), 3_600_000),
  ),
];

/** A tournament that exists stays one of teams or of single players, so its form offers only one of the two. */
function teamsField({ players = true, teams = true }) {
  const options = TEAM_BOARDS.map((boards) => [boards, `Teams, on ${count(boards, "board")}`]);
  if (players) options.unshift(["", "Single players"]);
  const field = selectField("Played by", "team_boards", options);
  field.append(
    h("small", {}, "For teams, a round robin is a league, or a single match of two. A knockout is a cup."),
  );
  return teams && only("swiss round_robin knockout", field);
}

/** @param {string} label @param {string} name */
const ratingField = (label, name) =>
  inputField(label, { type: "number", name, min: 1, max: MAX_RATING, placeholder: "Any" });

/** @param {{ players?: boolean, teams?: boolean }} [playedBy] */
export function moreOptions(playedBy = {}) {
  return h(
    "details",
    {},
    h("summary", {}, "More options"),
    teamsField(playedBy),
    h(
      "div.fields",
      {},
      inputField("Start (empty: when I say)", { type: "datetime-local", name: "start" }),
      selectField("Who can watch", "visibility", Object.entries(AUDIENCES)),
      spectatorsField(),
      only("swiss round_robin knockout", pauseField(30_000)),
      only("minutes", selectField("Time for a first move", "first_move", spans(FIRST_MOVE_MS), 60_000)),
      placesField(),
      only(
        "swiss-of-players",
        inputField("Half-point byes a player may ask for", {
          type: "number",
          name: "byes",
          value: 1,
          min: 0,
          max: 30,
        }),
      ),
    ),
    only("knockout", checkbox("third_place", "A match for third place")),
    checkbox("rated", "Rated", "The results change the players' ratings."),
    checkbox("chess960", "Chess960", "The back rank is shuffled anew for each round."),
    checkbox("touch_move", "Touch-move", "A piece that a player picks up must be moved."),
    checkbox("bots", "Bots may join"),
    checkbox("by_organiser", "Only I enter players", "Nobody can join by themselves."),
    h(
      "div.fields.pair",
      {},
      ratingField("Lowest rating", "min_rating"),
      ratingField("Highest rating", "max_rating"),
    ),
    inputField(
      "Only for these groups",
      { name: "groups", placeholder: "Optional", ...AS_TYPED },
      "The ids that this server's operator gave them, with commas between.",
    ),
    only(
      "swiss",
      inputField(
        "Keep apart",
        { name: "keep_apart", placeholder: "Optional", ...AS_TYPED },
        "How a group's id begins, as in “school:”. Two of one such group meet only if they must.",
      ),
    ),
  );
}

/** @param {FormValues} values */
export function readTournament(values) {
  /** @param {string} name */
  const number = (name) => (values[name] ? Number(values[name]) : undefined);
  const { time_control, rated, variant, touch_move, spectators } = readSettings(values);
  return {
    ...{ time_control, rated, variant, touch_move, spectators },
    visibility: values.visibility,
    system: /** @type {System} */ (values.system),
    rounds: number("rounds"),
    cycles: number("cycles"),
    games: number("games"),
    third_place: Boolean(values.third_place),
    team_boards: number("team_boards"),
    duration_ms: number("duration"),
    starts_at: values.start ? new Date(values.start).getTime() : null,
    pause_ms: "pause" in values ? readPause(values) : undefined,
    first_move_ms: number("first_move"),
    max_players: number("max_players"),
    bots: Boolean(values.bots),
    byes: number("byes"),
    keep_apart: values.keep_apart?.trim() || undefined,
    entry: {
      min_rating: number("min_rating") ?? null,
      max_rating: number("max_rating") ?? null,
      groups: values.groups?.match(/[^\s,]+/g) ?? [],
      by_organiser: Boolean(values.by_organiser),
    },
  };
}

/**
 * Refuses impossible settings in a player's words. The server would refuse them in the API's words.
 * @param {ReturnType<typeof readTournament>} settings
 */
export function requireSense({ system, time_control, starts_at, max_players, team_boards, entry }) {
  const most = MOST_PLAYERS[team_boards ? "in_teams" : system];
  const aheadDays = starts_at ? (starts_at - client.now()) / 86_400_000 : 0;
  if (system === "arena" && isInDays(time_control)) throw new Mistake("An arena needs a clock of minutes.");
  if (system === "knockout" && isInDays(time_control))
    throw new Mistake("A knockout needs a clock of minutes, for its Armageddon games.");
  if (aheadDays < 0 || aheadDays > 365)
    throw new Mistake("The start must be in the future, and within a year.");
  if (max_players && max_players > most)
    throw new Mistake(`This kind of tournament takes at most ${most} players.`);
  if ((entry.min_rating ?? 0) > (entry.max_rating ?? MAX_RATING))
    throw new Mistake("The lowest rating is above the highest.");
}
