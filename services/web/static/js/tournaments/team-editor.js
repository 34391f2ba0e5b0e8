// The organiser's form for one team: its name, its players and their order.
import { confirmAction, openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { Mistake, explain, present } from "../errors.js";
import { ownGroups } from "../groups.js";
import { button, form, iconButton, submitButton } from "../widgets.js";
import { readAllPlayers } from "./matches.js";
/** @import { Entrant, Standing, Team, Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

const MOST_NAME_CHARACTERS = 60;
const MOST_PLAYERS = 40;

/** @param {number} index @param {Tournament} tournament */
export const seatName = (index, { team_boards }) =>
  index < (team_boards ?? 0) ? `Board ${index + 1}` : "Reserve";

/** Whether a player can be put into a team. @param {Standing} row @param {string} [teamId] */
export const isFree = ({ team, state }, teamId) =>
  (!team || team.id === teamId) && state !== "removed" && state !== "disqualified";

/**
 * Returns the lists of a team's players and of those who could join it. Their buttons change `lineup`.
 * @param {Entrant[]} lineup @param {Entrant[]} candidates @param {Tournament} tournament
 */
function lineupLists(lineup, candidates, tournament) {
  const [chosen, others] = [h("ol.lineup", { "aria-label": "Board order" }), h("ul.lineup.candidates")];
  const [noOthers, news] = [h("p.muted"), h("p.visually-hidden", { role: "status" })];

  /** Moves a player to the index `to`, or with null out of the team. @param {Entrant} player @param {number | null} to */
  function move(player, to) {
    const from = lineup.indexOf(player);
    if (from >= 0) lineup.splice(from, 1);
    if (to !== null) lineup.splice(to, 0, player);
    news.textContent = `${player.name}: ${to === null ? "in no team" : seatName(to, tournament)}`;
    draw();
  }
  /** @param {Element} list @param {number} row @param {number} place */
  const focus = (list, row, place) =>
    (list.children[row] ?? list.lastElementChild ?? element).querySelectorAll("button")[place]?.focus();

  /** @param {Entrant} player @param {number} index */
  function chosenRow(player, index) {
    /** @param {"up" | "down"} way @param {number} to @param {number} place */
    const step = (way, to, place) => {
      const control = iconButton(way, `Move ${player.name} ${way}`, () => {
        if (!lineup[to]) return;
        move(player, to);
        focus(chosen, to, place);
      });
      control.ariaDisabled = String(!lineup[to]);
      return control;
    };
    const drop = () => {
      move(player, null);
      focus(chosen, index, lineup.length ? 2 : 0);
    };
    return h(
      "li",
      {},
      h("span.place", {}, seatName(index, tournament)),
      h("bdi.name", {}, player.name),
      step("up", index - 1, 0),
      step("down", index + 1, 1),
      iconButton("close", `Take ${player.name} out`, drop),
    );
  }

  /** @param {Entrant} player @param {number} index */
  function otherRow(player, index) {
    const add = () => {
      if (lineup.length >= MOST_PLAYERS) throw new Mistake(`A team has at most ${MOST_PLAYERS} players.`);
      move(player, lineup.length);
      focus(others, index, 0);
    };
    return h(
      "li",
      {},
      h("bdi.name", {}, player.name),
      button("Add", add, { "aria-label": `Add ${player.name}` }),
    );
  }

  function draw() {
    const free = candidates.filter((player) => !lineup.includes(player));
    fill(chosen, lineup.map(chosenRow));
    fill(others, free.map(otherRow));
    noOthers.textContent = free.length
      ? ""
      : "Nobody. Players appear here once they have joined by the link.";
  }

  const effect = tournament.round ? " A new order counts from the next boards that are paired." : "";
  const element = h(
    "div.lineups",
    {},
    h("h3", {}, "Board order"),
    h("p.muted", {}, `The first ${tournament.team_boards} who are present play.${effect}`),
    chosen,
    h("h3", {}, "In no team"),
    others,
    noOthers,
    news,
  );
  draw();
  return element;
}

/** @param {LiveTournament} live @param {Team} team @param {() => unknown} onDone */
const confirmTeamRemoval = (live, team, onDone) =>
  confirmAction({
    title: "Remove this team?",
    text: [
      [h("strong", {}, h("bdi", {}, team.name)), " will not be paired. Its players stay entered."],
      live.tournament.round > 0 &&
        live.tournament.system === "round_robin" &&
        "If it has completed under half of its matches, none of them counts.",
    ],
    verb: "Remove",
    action: () => live.request("DELETE", `/teams/${encodeURIComponent(team.id)}`).then(onDone),
  });

/** Without a `team`, it makes one. @param {LiveTournament} live @param {Team | undefined} team @param {() => unknown} onDone */
export async function openTeamEditor(live, team, onDone) {
  const [rows, groups] = await Promise.all([readAllPlayers(live), ownGroups()]);
  const id = team?.id ?? `team-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  /** @type {Entrant[]} */
  const lineup = [...(team?.players ?? [])];
  const free = rows.filter((row) => isFree(row, id) && !lineup.some((one) => one.id === row.player.id));
  const candidates = [...lineup, ...free.map(({ player }) => player)];
  candidates.sort((one, other) => one.name.localeCompare(other.name));
  const lists = lineupLists(lineup, candidates, live.tournament);

  /** @param {FormValues} values */
  async function save({ name, group }) {
    if (!name.trim() && !group) throw new Mistake("Give the team a name.");
    const members = group ? { group } : { players: lineup.map((player) => player.id) };
    const tooMany = `A team has at most ${MOST_PLAYERS} players, and that group has more.`;
    await live
      .request("PUT", `/teams/${encodeURIComponent(id)}`, { name: name.trim() || undefined, ...members })
      .catch((error) =>
        error.reason === "too_many_items" ? explain({ [error.code]: tooMany })(error) : Promise.reject(error),
      );
    dialog.close();
    onDone();
  }
  const remove = () => {
    dialog.close();
    confirmTeamRemoval(live, present(team), onDone);
  };
  const nameInput = h("input", {
    name: "name",
    value: team?.name,
    maxlength: MOST_NAME_CHARACTERS,
    autocomplete: "off",
  });
  const source = h(
    "select",
    { name: "group", onchange: ({ currentTarget }) => (lists.hidden = Boolean(currentTarget.value)) },
    h("option", { value: "" }, "Choose them one by one"),
    groups.map((group) =>
      h("option", { value: group.id }, `Everybody in ${group.name ?? group.id}, by rating`),
    ),
  );
  const dialog = openDialog(
    team ? "Edit the team" : "Add a team",
    form(
      save,
      h("label.field", {}, "Team name", nameInput),
      groups.length > 0 && h("label.field", {}, "Players", source),
      lists,
      h(
        "div.foot",
        {},
        h(
          "div.row",
          {},
          team && !team.removed && button("Remove the team", remove),
          submitButton(team?.removed ? "Bring it back" : "Save"),
        ),
      ),
    ),
  );
  if (!team) nameInput.focus();
}
