// The standings and the crosstable, a page at a time.
import { h, redraw } from "../dom.js";
import { nothing, withQuery } from "../lists.js";
import { keepPlace, keptPlace } from "../place.js";
import { session } from "../session.js";
import { button } from "../widgets.js";
import { openEntrant } from "./entrant.js";
import { livePart } from "./live.js";
import { marksLegend } from "./marks.js";
import { pager } from "./pager.js";
import { crosstable, isMe, standingsTable } from "./tables.js";
import { tiebreakName } from "./words.js";
/** @import { Entrant, Standing, StandingsPage, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */

const ROWS = 30; // the largest round robin fits on one page
// With more players than this, the standings leave out each game's result, since so many browsers read them.
const MOST_PLAYERS_WITH_RESULTS = 100;

/** @param {LiveTournament} live */
export const standingsPart = (live) =>
  pagedTable(live, "Standings", {
    routeFor: (players) => (players > MOST_PLAYERS_WITH_RESULTS ? "/standings" : "/crosstable"),
    draw: standingsTable,
  });

/** @param {LiveTournament} live */
export const crosstablePart = (live) =>
  pagedTable(live, "Crosstable", { routeFor: () => "/crosstable", draw: crosstable, footnote: legend });

/** @param {Tournament} tournament */
export function legend({ system, tiebreaks }) {
  if (system === "arena") return "Up to the last 30 games of each player.";
  const cells = system === "swiss" ? "“7w” is a game with White against No. 7. " : "";
  const named = tiebreaks.filter((code) => code !== "WIN" && tiebreakName(code) !== code);
  return `${cells}+ and − are forfeits. ${named.map((code) => `${code}: ${tiebreakName(code)}.`).join(" ")}`;
}

/**
 * @template {Standing} Row @param {LiveTournament} live @param {string} label
 * @param {object} table
 * @param {(players: number) => string} table.routeFor
 * @param {(rows: Row[], tournament: Tournament, onOpen: (player: Entrant) => void) => Element} table.draw
 * @param {(tournament: Tournament) => string} [table.footnote]
 */
function pagedTable(live, label, { routeFor, draw, footnote }) {
  /** @type {number} */
  let offset = keptPlace()[label] ?? 0;
  let followsMe = false; // whether to stay on this player's page of the table as they climb and fall
  /** @param {number} toOffset @param {boolean} toMe */
  const turnTo = (toOffset, toMe) => {
    [offset, followsMe] = [Math.max(0, toOffset), toMe];
    return part.reload();
  };
  const findMe = button("Find me", () => turnTo(offset, true), { kind: "quiet" });
  const pages = pager("page", (by) => turnTo(offset + by * ROWS, false), findMe);
  const rows = h("div.scroller", { role: "region", "aria-label": label, tabindex: 0 });
  const foot = h("p.muted.legend");

  /** @param {Tournament} tournament @returns {Promise<StandingsPage & { standings: Row[] }>} */
  async function load({ players }) {
    if (offset >= players) offset = 0;
    const place = followsMe ? { player: session.player?.id } : { cursor: offset };
    return live.request("GET", withQuery(routeFor(players), { limit: ROWS, ...place }));
  }

  /** @param {Awaited<ReturnType<typeof load>>} page @param {Tournament} tournament */
  function show({ standings, next, note }, tournament) {
    const { players, round, me } = tournament;
    if (followsMe) offset = next ? Number(next) - ROWS : Math.floor(Math.max(0, players - 1) / ROWS) * ROWS;
    if (offset !== (keptPlace()[label] ?? 0)) keepPlace({ [label]: offset });
    pages.showRange(offset, standings.length, Math.max(players, offset + standings.length));
    findMe.hidden = !me || standings.some(({ player }) => isMe(player));
    // The tournament's own note is already at the top of the page.
    const news = note !== tournament.note && note;
    foot.textContent = [news, round && footnote?.(tournament), marksLegend(standings, tournament)]
      .filter(Boolean)
      .join(" ");
    redraw(rows, [standings, round, session.player?.id], () =>
      standings.length
        ? draw(standings, tournament, (player) => openEntrant(live, player))
        : nothing("Nobody has joined yet."),
    );
  }

  const part = livePart(live, h("div", {}, pages.element, rows, foot), { load, show });
  return part;
}
