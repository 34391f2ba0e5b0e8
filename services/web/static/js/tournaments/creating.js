// The form that makes a tournament.
import { fill, h, redraw } from "../dom.js";
import { mayOrganise } from "../groups.js";
import { setTitle } from "../notices.js";
import { navigate } from "../router.js";
import { client, requestAsPlayer } from "../session.js";
import { clockField } from "../settings-form.js";
import { choice, form, formFoot, formValues, messageSheet } from "../widgets.js";
import { inputField, nameField, readName } from "./fields.js";
import {
  MOST_PLAYERS,
  lengthFields,
  moreOptions,
  readTournament,
  requireSense,
  showFields,
} from "./regulations.js";
import { SYSTEM_NAMES, rulesText, tournamentPath } from "./words.js";
/** @import { Tournament, TournamentWarnings } from "api" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

const CHECK_AFTER_MS = 300;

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
  const competitors = h("span");
  const expected = inputField(competitors, {
    type: "number",
    name: "players",
    min: 2,
    max: MOST_PLAYERS.arena,
    placeholder: "Optional",
  });
  const element = form(
    create,
    nameField(),
    systems,
    h("div.fields", {}, lengthFields(), expected),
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

  function showChoices() {
    showFields(element);
    const settings = readTournament(values());
    fill(rules, rulesText(settings));
    fill(competitors, settings.team_boards ? "Teams expected" : "Players expected");
  }

  element.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "name") return;
    showChoices();
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || check(), CHECK_AFTER_MS);
  });
  showChoices();
  return h("section.card.new-tournament", {}, h("h1", {}, "New tournament"), element);
}
