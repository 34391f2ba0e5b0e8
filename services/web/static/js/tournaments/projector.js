// A tournament for a whole room to read: large type, and pages that turn by themselves.
import { fill, h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { setTitle } from "../notices.js";
import { iconButton } from "../widgets.js";
import { boardsPart } from "./boards.js";
import { followTournament, livePart, noSuchTournament, stageLine } from "./live.js";
import { pairingsTable, readRound } from "./pairings.js";
import { hasPodium, podiumPart } from "./standings.js";
import { standingsTable } from "./tables.js";
import { formatWords, isOver, tournamentPath } from "./words.js";
/** @import { CrosstablePage, Tournament } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { LiveTournament } from "./live.js" */

/** @typedef {{ title: string, rows: unknown[], total: number, draw(): Child }} TablePage */

const ROWS = 10;
const MOST_ROWS = 100; // with more pages to turn, the leaders would seldom be seen
const BOARDS = 6;
const TURN_MS = 8_000;

/** @param {Visit} visit */
export async function projectorPage({ parameter, signal }) {
  const live = await followTournament(parameter, signal);
  if (!live?.isOpen) return noSuchTournament();
  const link = live.tournament.invite_url.replace(/^https?:\/\//, "");
  const standings = turningPart(live, async (offset, tournament) => {
    /** @type {CrosstablePage} */
    const { standings } = await live.request("GET", `/crosstable?limit=${ROWS}&cursor=${offset}`);
    const draw = () =>
      standings.length ? standingsTable(standings, tournament) : nothing("Nobody has joined yet.");
    return {
      title: tournament.round ? "Standings" : "Players",
      rows: standings,
      total: tournament.players,
      draw,
    };
  });
  /** @type {Record<string, { element: Element, reload?(): unknown, rest?(): void }>} */
  const sides = {
    invitation: { element: invitation(link) },
    boards: boardsPart(live, BOARDS),
    podium: podiumPart(live),
    results: turningPart(live, async (offset, tournament) => {
      const all = await readRound(live, tournament.round);
      const rows = all.slice(offset, offset + ROWS);
      return {
        title: `Round ${tournament.round}`,
        rows,
        total: all.length,
        draw: () => pairingsTable(rows, tournament),
      };
    }),
  };
  const [heading, side, foot] = [h("div"), h("div.side"), h("p.muted")];
  /** @type {typeof sides[string] | null} */
  let shown = null;
  live.follow((tournament) => {
    const { name, system, round } = tournament;
    const words = formatWords(tournament).slice(0, 3).join(" · ");
    if (!signal.aborted) setTitle(name);
    redraw(heading, [name, words], () => [h("h1", {}, h("bdi", {}, name)), h("p.muted", {}, words)]);
    const mayJoinLate = round > 0 && !isOver(tournament) && system !== "round_robin";
    redraw(foot, mayJoinLate, () => mayJoinLate && ["Join or follow at ", h("strong", {}, link)]);
    const wantedName = sideFor(tournament);
    const wanted = wantedName && sides[wantedName];
    if (wanted === shown) return;
    shown?.rest?.();
    shown = wanted;
    fill(side, wanted?.element);
    wanted?.reload?.();
  });
  await standings.update();
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    "div.projector",
    {},
    h("header", {}, heading, stageLine(live)),
    standings.element,
    side,
    h(
      "footer",
      {},
      foot,
      h("a.button.quiet", { href: tournamentPath(live.tournament) }, "Tournament page"),
      document.fullscreenEnabled && iconButton("expand", "Full screen", fullScreen),
    ),
  );
}

/** Names what is shown beside the standings, if anything. @param {Tournament} tournament */
function sideFor(tournament) {
  const { system, round, games_in_play } = tournament;
  if (hasPodium(tournament)) return "podium";
  if (games_in_play) return "boards";
  if (round && system !== "arena") return "results";
  return isOver(tournament) ? null : "invitation";
}

/** @param {string} link */
function invitation(link) {
  const codeAt = link.lastIndexOf("/") + 1;
  return h(
    "div.card.call-to-join",
    {},
    h("p.muted", {}, "To play, open"),
    h("p", {}, link.slice(0, codeAt), h("strong", {}, link.slice(codeAt))),
    h("p.muted", {}, "and type your name"),
  );
}

/**
 * Returns a part that shows a long table a page at a time, and turns the pages by itself.
 * @param {LiveTournament} live
 * @param {(offset: number, tournament: Tournament) => Promise<TablePage>} readPage
 */
function turningPart(live, readPage) {
  const content = h("section.card");
  let [offset, total] = [0, 0];
  /** @param {TablePage} page @param {Tournament} tournament */
  function show(page, { round }) {
    total = page.total;
    const range = total > ROWS && `${offset + 1}–${offset + page.rows.length} of ${total}`;
    redraw(content, [page.title, page.rows, range, round], () => [
      h("header", {}, h("h2", {}, page.title), h("span.muted", {}, range)),
      page.draw(),
    ]);
  }
  const part = livePart(live, content, { load: (tournament) => readPage(offset, tournament), show });
  live.every(TURN_MS, () => {
    const next = offset + ROWS < Math.min(total, MOST_ROWS) ? offset + ROWS : 0;
    if (next === offset || !part.element.isConnected) return;
    offset = next;
    part.reload();
  });
  return part;
}
