// A team event's standings, and each team's players.
import { openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { button } from "../widgets.js";
import { count, pointsText } from "../words.js";
import { livePart } from "./live.js";
import { marksLegend, marksOf, placeCell } from "./marks.js";
import { readAllPlayers } from "./matches.js";
import { pager } from "./pager.js";
import { heading, tiebreakCell, tiebreakHeading, tiebreakValue } from "./tables.js";
import { isFree, openTeamEditor, seatName } from "./team-editor.js";
import { isOver, tiebreakName } from "./words.js";
/** @import { Standing, Team, Teams, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */

const ROWS = 30;
const MOST_NAMES = 30;

/** Game points have a column of their own. @param {Tournament} tournament */
export const tiebreaksOf = ({ tiebreaks }) => tiebreaks.filter((code) => code !== "GPTS");

/** @param {Team} team @param {Tournament} tournament */
function squadText({ players }, { team_boards }) {
  const names = players.map(({ name }) => `\u2068${name}\u2069`); // Each name keeps its own direction.
  const [seated, reserves] = [names.slice(0, team_boards ?? 0), names.slice(team_boards ?? 0)];
  return (seated.join(", ") || "No players") + (reserves.length ? ` · Reserves: ${reserves.join(", ")}` : "");
}

/**
 * @param {Team[]} teams @param {Tournament} tournament
 * @param {{ onOpen?: (team: Team) => void, onEdit?: (team: Team) => unknown }} [actions]
 */
export function teamsTable(teams, tournament, { onOpen, onEdit } = {}) {
  const hasBegun = tournament.round > 0;
  const codes = tiebreaksOf(tournament);
  const headings = [
    heading("#", "place"),
    heading("Team", "entrant"),
    hasBegun && [
      heading(h("abbr", { title: "Match points" }, "MP")),
      heading(h("abbr", { title: "Game points" }, "GP")),
      codes.map((code) => tiebreakHeading(code)),
    ],
    onEdit && heading(h("span.visually-hidden", {}, "Edit"), "ruling"),
  ];
  /** @param {Team} team */
  const line = (team) => {
    const name = h("bdi", {}, team.name);
    const opener = onOpen && h("button.name", { type: "button", onclick: () => onOpen(team) }, name);
    const edit = onEdit && button("Edit", () => onEdit(team), { "aria-label": `Edit ${team.name}` });
    return h(
      team.id === tournament.me?.team?.id ? "tr.own" : "tr",
      {},
      placeCell(team, tournament),
      h(
        "th.entrant",
        { scope: "row" },
        h("div", {}, opener ?? h("span.name", {}, name), marksOf(team)),
        h("small.squad", {}, squadText(team, tournament)),
      ),
      hasBegun && [
        h("td.points", {}, pointsText(team.match_points)),
        h("td.game-points", {}, pointsText(team.game_points)),
        codes.map((code) => tiebreakCell(team, code)),
      ],
      edit && h("td.ruling", {}, edit),
    );
  };
  return h(
    "table.scores.standings.teams",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, teams.map(line)),
  );
}

/** @param {Tournament} tournament @param {Team} team */
function openTeam(tournament, team) {
  const figures = [
    ["Place", team.rank],
    ["Match points", pointsText(team.match_points)],
    ["Game points", pointsText(team.game_points)],
    ...tiebreaksOf(tournament).map((code) => [tiebreakName(code), tiebreakValue(team, code)]),
  ];
  const players = team.players.map((player, index) =>
    h(
      "li",
      {},
      h("span.place", {}, seatName(index, tournament)),
      h("bdi.name", {}, player.name),
      marksOf(player),
      tournament.round > 0 && h("strong", {}, pointsText(player.points)),
    ),
  );
  openDialog(
    team.name,
    players.length ? h("ol.lineup", {}, players) : nothing("This team has no players."),
    tournament.round > 0 &&
      h(
        "dl.team-figures",
        {},
        figures.map(([term, value]) => [h("dt.muted", {}, term), h("dd", {}, value)]),
      ),
  );
}

/** @param {Standing[]} free */
function freeText(free) {
  const names = free
    .slice(0, MOST_NAMES)
    .map(({ player }, index) => [index > 0 && ", ", h("bdi", {}, player.name)]);
  return [`${count(free.length, "player")} in no team will not be paired: `, names, free[MOST_NAMES] && "…"];
}

/** @param {LiveTournament} live */
export function teamsPart(live) {
  let offset = 0;
  const pages = pager("page", (by) => {
    offset = Math.max(0, offset + by * ROWS);
    part.reload();
  });
  const rows = h("div.scroller", { role: "region", "aria-label": "Teams", tabindex: 0 });
  const [unplaced, foot] = [h("p.caution"), h("p.muted.legend")];
  /** @param {Team} [team] */
  const edit = (team) => openTeamEditor(live, team, () => part.reload());
  const add = button("Add a team", () => edit());
  const tools = h("div.team-tools", {}, unplaced, add);
  /** @param {Tournament} tournament */
  const mayEdit = (tournament) => tournament.organising && !isOver(tournament);

  /** @param {Tournament} tournament */
  async function load(tournament) {
    /** @type {Promise<Teams>} */
    const reading = live.request("GET", "/teams");
    const [standings, players] = await Promise.all([
      reading,
      mayEdit(tournament) ? readAllPlayers(live) : [],
    ]);
    return { ...standings, free: players.filter((row) => isFree(row)) };
  }

  /** @param {Teams & { free: Standing[] }} standings @param {Tournament} tournament */
  function show({ teams, note, free }, tournament) {
    const { round, system, status, me } = tournament;
    if (offset >= teams.length) offset = 0;
    const shown = teams.slice(offset, offset + ROWS);
    pages.showRange(offset, shown.length, teams.length);
    add.hidden = status !== "created" && system !== "swiss";
    tools.hidden = !mayEdit(tournament) || (add.hidden && !free.length);
    redraw(unplaced, free, () => free.length > 0 && freeText(free));
    const codes = tiebreaksOf(tournament).filter((code) => code !== "WIN" && tiebreakName(code) !== code);
    foot.textContent = [
      note !== tournament.note && note,
      round && "MP: match points, 2 for a win and 1 for a draw. GP: game points.",
      ...(round ? codes.map((code) => `${code}: ${tiebreakName(code)}.`) : []),
      marksLegend(shown, tournament),
    ]
      .filter(Boolean)
      .join(" ");
    redraw(rows, [shown, round > 0, mayEdit(tournament), me?.team], () =>
      shown.length
        ? teamsTable(shown, tournament, {
            onOpen: (team) => openTeam(live.tournament, team),
            onEdit: mayEdit(tournament) ? edit : undefined,
          })
        : nothing("There are no teams yet."),
    );
  }

  const content = h("div", {}, tools, pages.element, rows, foot);
  const part = livePart(live, content, { load, show, isWholeField: true });
  return part;
}
