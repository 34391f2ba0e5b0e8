// A tournament's live standings, a page at a time.
import { h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { followTournament, livePart, stageLine } from "../tournaments/live.js";
import { pager } from "../tournaments/pager.js";
import { standingsTable } from "../tournaments/tables.js";
import { teamsTable } from "../tournaments/teams.js";
import { tournamentPath } from "../tournaments/words.js";
/** @import { StandingsPage, Teams, Tournament } from "api" */
/** @import { Visit } from "../router.js" */

const ROWS = 20;

/** Returns null for a tournament that a visitor without a token may not follow. @param {Visit} visit */
export async function standingsPage({ parameter, signal }) {
  const live = await followTournament(parameter, signal);
  if (!live?.isOpen) return null;
  let offset = 0;
  const pages = pager("page", (by) => {
    offset = Math.max(0, offset + by * ROWS);
    part.reload();
  });
  const [heading, rows] = [
    h("h1"),
    h("div.scroller", { role: "region", "aria-label": "Standings", tabindex: 0 }),
  ];

  /** @param {Tournament} tournament @returns {Promise<StandingsPage | Teams>} */
  const load = ({ team_boards }) =>
    live.request("GET", team_boards ? "/teams" : `/standings?limit=${ROWS}&cursor=${offset}`);

  /** @param {StandingsPage | Teams} page @param {Tournament} tournament */
  function show(page, tournament) {
    const teams = "teams" in page ? page.teams.slice(offset, offset + ROWS) : [];
    const players = "standings" in page ? page.standings : [];
    pages.showRange(
      offset,
      teams.length + players.length,
      "teams" in page ? page.teams.length : tournament.players,
    );
    redraw(rows, [teams, players, tournament.round], () => {
      if (teams.length) return teamsTable(teams, tournament);
      return players.length ? standingsTable(players, tournament) : nothing("Nobody has joined yet.");
    });
  }

  const part = livePart(live, h("div", {}, pages.element, rows), { load, show });
  live.follow((tournament) => {
    document.title = tournament.name;
    redraw(heading, tournament.name, () =>
      h("a", { href: tournamentPath(tournament) }, h("bdi", {}, tournament.name)),
    );
  });
  await part.update();
  return h("section.embedded-standings", {}, h("header", {}, heading, stageLine(live)), part.element);
}
