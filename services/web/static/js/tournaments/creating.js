// The form that makes a tournament.
import { fill, h, redraw } from "../dom.js";
import { Mistake } from "../errors.js";
import { mayOrganise } from "../groups.js";
import { setTitle } from "../notices.js";
import { navigate } from "../router.js";
import { client, requestAsPlayer } from "../session.js";
import { clockField, readSettings } from "../settings-form.js";
import { checkbox, choice, form, formFoot, formValues, messageSheet } from "../widgets.js";
import { isInDays } from "../words.js";
import { nameField, pauseField, readName, readPause, roundsField, selectField, spans } from "./fields.js";
import { SYSTEM_NAMES, SYSTEM_RULES, tournamentPath } from "./words.js";
/** @import { System, Tournament, TournamentWarnings } from "api" */
/** @import { Attributes, Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

const CHECK_AFTER_MS = 300;
const ARENA_MINUTES = [10, 15, 20, 30, 45, 60, 90, 120, 180];
const FIRST_MOVE_MS = [20_000, 30_000, 60_000, 120_000, 300_000];
const MOST_PLAYERS = { swiss: 500, round_robin: 30, arena: 5_000 };
const AUDIENCES = {
  unlisted: "Whoever has the link",
  public: "Anybody: list it here",
  private: "Only those who join",
};

/** @param {string} label @param {Attributes} attributes */
const inputField = (label, attributes) => h("label.field", {}, label, h("input", attributes));

/**
 * Groups the fields that apply only to the systems, or the kind of clock, that `cases` lists. In any other
 * case the group is disabled, which hides its fields and leaves out their values.
 * @param {string} cases @param {...Child} fields
 */
const only = (cases, ...fields) => h("fieldset.conditional", { "data-cases": cases }, fields);

function moreOptions() {
  return h(
    "details",
    {},
    h("summary", {}, "More options"),
    h(
      "div.fields",
      {},
      inputField("Start (empty: when I say)", { type: "datetime-local", name: "start" }),
      selectField("Who can watch", "visibility", Object.entries(AUDIENCES)),
      only("swiss round_robin", pauseField(30_000)),
      only("minutes", selectField("Time for a first move", "first_move", spans(FIRST_MOVE_MS), 60_000)),
      inputField("Most players", {
        type: "number",
        name: "max_players",
        min: 2,
        placeholder: "Optional",
      }),
    ),
    checkbox("rated", "Rated", "The results change the players' ratings."),
    checkbox("chess960", "Chess960", "The back rank is shuffled anew for each round."),
    checkbox("touch_move", "Touch-move", "A piece that a player picks up must be moved."),
    checkbox("bots", "Bots may join"),
  );
}

/** @param {FormValues} values */
export function readTournament(values) {
  /** @param {string} name */
  const number = (name) => (values[name] ? Number(values[name]) : undefined);
  const { time_control, rated, variant, touch_move } = readSettings(values);
  return {
    ...{ time_control, rated, variant, touch_move },
    visibility: values.visibility,
    system: /** @type {System} */ (values.system),
    rounds: number("rounds"),
    cycles: number("cycles"),
    duration_ms: number("duration"),
    starts_at: values.start ? new Date(values.start).getTime() : null,
    pause_ms: "pause" in values ? readPause(values) : undefined,
    first_move_ms: number("first_move"),
    max_players: number("max_players"),
    bots: Boolean(values.bots),
  };
}

/**
 * Refuses impossible settings in a player's words. The server would refuse them in the API's words.
 * @param {ReturnType<typeof readTournament>} settings
 */
export function requireSense({ system, time_control, starts_at, max_players }) {
  const most = MOST_PLAYERS[system];
  const aheadDays = starts_at ? (starts_at - client.now()) / 86_400_000 : 0;
  if (system === "arena" && isInDays(time_control)) throw new Mistake("An arena needs a clock of minutes.");
  if (aheadDays < 0 || aheadDays > 365)
    throw new Mistake("The start must be in the future, and within a year.");
  if (max_players && max_players > most)
    throw new Mistake(`This kind of tournament takes at most ${most} players.`);
}

/** @param {FormValues} values */
async function create(values) {
  const body = { ...readTournament(values), name: readName(values) };
  requireSense(body);
  /** @type {Tournament} */
  const tournament = await requestAsPlayer("POST", "/v1/tournaments", body);
  navigate(tournamentPath(tournament), { replace: true });
}

/** @param {Visit} visit */
export async function newTournamentPage({ signal }) {
  if (!(await mayOrganise()))
    return messageSheet("You can't create tournaments", "Your group does not let its players organise them.");
  setTitle("New tournament");
  const [rules, cautions] = [h("p.muted"), h("div.cautions", { role: "status" })];
  const systems = choice("Kind", "system", Object.entries(SYSTEM_NAMES), "swiss");
  systems.append(rules);
  const foot = formFoot("Create the tournament");
  foot.prepend(cautions);
  const element = form(
    create,
    nameField(),
    systems,
    h(
      "div.fields",
      {},
      only("swiss", roundsField(5)),
      only(
        "round_robin",
        selectField("Each pair meets", "cycles", [
          [1, "Once"],
          [2, "Twice"],
        ]),
      ),
      only(
        "arena",
        selectField("Length", "duration", spans(ARENA_MINUTES.map((minutes) => minutes * 60_000)), 3_600_000),
      ),
      inputField("Players expected", {
        type: "number",
        name: "players",
        min: 2,
        max: MOST_PLAYERS.arena,
        placeholder: "Optional",
      }),
    ),
    clockField("5+0", { days: true, none: false }),
    moreOptions(),
    foot,
  );
  const values = () => formValues(element);
  let timer = 0;

  async function check() {
    const asked = timer;
    const body = {
      ...readTournament(values()),
      name: "Unnamed",
      players: Number(values().players) || undefined,
    };
    /** @type {Promise<TournamentWarnings>} */
    const checking = client.request("POST", "/v1/tournaments/check", body);
    // Settings that the server refuses have no warnings. Sending the form says what is wrong with them.
    const { warnings } = await checking.catch(() => ({ warnings: [] }));
    if (asked === timer)
      redraw(cautions, warnings, () => warnings.map(({ detail }) => h("p.caution", {}, detail)));
  }

  function showFields() {
    const { system, clock } = values();
    const cases = [system, clock === "days" ? "days" : "minutes"];
    fill(rules, SYSTEM_RULES[system]);
    for (const fields of element.querySelectorAll(".conditional"))
      fields.toggleAttribute("disabled", !cases.some((one) => fields.matches(`[data-cases~="${one}"]`)));
  }

  element.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "name") return;
    showFields();
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || check(), CHECK_AFTER_MS);
  });
  showFields();
  return h("section.card.new-tournament", {}, h("h1", {}, "New tournament"), element);
}
