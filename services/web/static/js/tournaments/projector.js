// A tournament for a whole room to read: large type, and pages that turn by themselves.
import { fill, h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { setTitle } from "../notices.js";
import { iconButton } from "../widgets.js";
import { boardsPart } from "./boards.js";
import { followTournament, livePart, noSuchTournament, stageLine } from "./live.js";
import { marksLegend } from "./marks.js";
import { remarksLegend } from "./matches.js";
import { pagesOf, pairingsTable, readRound } from "./pairings.js";
import { podiumPart } from "./podium.js";
import { standingsTable } from "./tables.js";
import { teamsTable, tiebreaksOf } from "./teams.js";
import { noBracketYet, readBracket, stretchOf, tree } from "./tree.js";
import { formatWords, isOver, tiebreakName, tournamentPath } from "./words.js";
/** @import { CrosstablePage, Teams, Tournament } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { LiveTournament } from "./live.js" */

/**
 * @typedef {object} Slide One of the pages that a part turns through.
 * @property {number} pages How many there are.
 * @property {string} title
 * @property {string | false} [range]
 * @property {string} [footnote]
 * @property {unknown} facts What `draw` draws.
 * @property {() => Child} draw
 */
/** @typedef {(live: LiveTournament, page: number) => Promise<Slide>} ReadSlide */

const ROWS = 10;
const MOST_ROWS = 100; // with more pages to turn, the leaders would seldom be seen
const BOARDS = 6;
const MOST_MATCHES_IN_LARGE_TYPE = 16; // a larger round would take too long to turn through
const TURN_MS = 8_000;

/** @param {Visit} visit */
export async function projectorPage({ parameter, signal }) {
  const live = await followTournament(parameter, signal);
  if (!live?.isOpen) return noSuchTournament();
  const link = live.tournament.invite_url.replace(/^https?:\/\//, "");
  const isKnockout = live.tournament.system === "knockout";
  const leading = turningPart(
    live,
    isKnockout ? bracketSlide : live.tournament.team_boards ? teamsSlide : playersSlide,
  );
  const [heading, side, foot] = [h("div"), h("div.side"), h("p.muted")];
  let hasMedals = false;
  const podium = podiumPart(live, (awarded) => {
    hasMedals = awarded;
    showSide();
  });
  /** @type {Record<string, { element: Element, reload?(): unknown, rest?(): void }>} */
  const sides = {
    invitation: { element: invitation(link) },
    boards: boardsPart(live, BOARDS),
    podium,
    results: turningPart(live, roundSlide),
  };
  /** @type {typeof sides[string] | null} */
  let shown = null;
  const showSide = () => {
    const wantedName = hasMedals ? "podium" : sideFor(live.tournament);
    const wanted = wantedName && sides[wantedName];
    if (wanted === shown) return;
    shown?.rest?.();
    shown = wanted;
    fill(side, wanted?.element);
    wanted?.reload?.();
  };
  live.follow((tournament) => {
    const { name, system, round } = tournament;
    const words = formatWords(tournament).slice(0, 3).join(" · ");
    if (!signal.aborted) setTitle(name);
    redraw(heading, [name, words], () => [h("h1", {}, h("bdi", {}, name)), h("p.muted", {}, words)]);
    const mayJoinLate = round > 0 && !isOver(tournament) && system !== "round_robin" && !isKnockout;
    redraw(foot, mayJoinLate, () => mayJoinLate && ["Join or follow at ", h("strong", {}, link)]);
    showSide();
  });
  await leading.update();
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    "div.projector",
    {},
    h("header", {}, heading, stageLine(live)),
    leading.element,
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

/** Before its semi-finals, a bracket needs the whole screen. @param {Tournament} tournament */
const isBracketWide = (tournament) => {
  const { system, round, rounds } = tournament;
  return system === "knockout" && round > 0 && round < (rounds ?? 0) - 1 && !isOver(tournament);
};

/** Names what is shown beside the standings while there are no medals. @param {Tournament} tournament */
function sideFor(tournament) {
  const { system, round, games_in_play, team_boards } = tournament;
  if (isBracketWide(tournament)) return null;
  // The scores of several team matches say more than a few of their boards do.
  if (games_in_play && (!team_boards || tournament.teams === 2)) return "boards";
  if (round && system !== "arena") return "results";
  return isOver(tournament) ? null : "invitation";
}

/** @param {number} page @param {number} size @param {number} total */
const rangeText = (page, size, total) =>
  total > size && `${page * size + 1}–${Math.min(total, (page + 1) * size)} of ${total}`;

/** @param {number} rows */
const pagesFor = (rows) => Math.ceil(Math.min(rows, MOST_ROWS) / ROWS);

/** The tournament's own note is already at the top. @param {string | null} note @param {Tournament} tournament */
const newsIn = (note, tournament) => (note ?? "").replace(tournament.note ?? "", "");

/** @type {ReadSlide} */
async function playersSlide(live, page) {
  /** @type {CrosstablePage} */
  const { standings, note } = await live.request("GET", `/crosstable?limit=${ROWS}&cursor=${page * ROWS}`);
  const { tournament } = live;
  return {
    pages: pagesFor(tournament.players),
    title: tournament.round && !tournament.team_boards ? "Standings" : "Players",
    range: rangeText(page, ROWS, tournament.players),
    footnote: `${newsIn(note, tournament)} ${marksLegend(standings, tournament)}`,
    facts: standings,
    draw: () =>
      standings.length ? standingsTable(standings, tournament) : nothing("Nobody has joined yet."),
  };
}

/** The pages of teams are followed by one of the best players. @type {ReadSlide} */
async function teamsSlide(live, page) {
  const { tournament } = live;
  const pages = pagesFor(tournament.teams) + 1;
  if (page === pages - 1) return { ...(await playersSlide(live, 0)), pages };
  /** @type {Teams} */
  const { teams, note } = await live.request("GET", "/teams");
  const shown = teams.slice(page * ROWS, (page + 1) * ROWS);
  const tiebreak = tiebreaksOf(tournament)
    .slice(0, 1)
    .map((code) => `${code}: ${tiebreakName(code)}.`);
  const units = tournament.round ? ["MP: match points. GP: game points.", ...tiebreak].join(" ") : "";
  return {
    pages,
    title: "Teams",
    range: rangeText(page, ROWS, teams.length),
    footnote: `${units} ${newsIn(note, tournament)} ${marksLegend(shown, tournament)}`,
    facts: shown,
    draw: () => teamsTable(shown, tournament),
  };
}

/** @type {ReadSlide} */
async function roundSlide(live, page) {
  const { tournament } = live;
  const all = pagesOf(await readRound(live, tournament.round), ROWS);
  const rows = all[page] ?? [];
  return {
    pages: all.length,
    title: `Round ${tournament.round}`,
    range: all.length > 1 && `Page ${page + 1} of ${all.length}`,
    footnote: remarksLegend(rows.filter((row) => "board" in row)),
    facts: rows,
    draw: () => pairingsTable(rows, tournament),
  };
}

/** @type {ReadSlide} */
async function bracketSlide(live, page) {
  const stages = await readBracket(live);
  const { tournament } = live;
  if (!stages.length)
    return { pages: 1, title: "Bracket", facts: null, draw: () => nothing(noBracketYet(tournament)) };
  const rows = stages[Math.max(0, tournament.round - 1)].matches.length > MOST_MATCHES_IN_LARGE_TYPE ? 8 : 4;
  const columns = isBracketWide(tournament) ? 3 : 2;
  const first = Math.max(0, Math.min(tournament.round - 1, stages.length - columns));
  const { length } = stages[first].matches;
  const pages = Math.ceil(length / rows);
  const stretch = stretchOf(stages, { first, offset: (page % pages) * rows, rows, columns });
  const isDecided = stretch.some(({ matches, third }) =>
    [...matches, third].some((one) => one?.decided_by === "armageddon"),
  );
  return {
    pages,
    title: tournament.round ? "Bracket" : "Seeding so far",
    range: length > rows && `Matches ${rangeText(page, rows, length)}`,
    footnote: isDecided ? "A: won in an Armageddon game." : "",
    facts: stretch,
    draw: () => tree(stretch),
  };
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
 * Returns a part that shows something long a page at a time, and turns the pages by itself.
 * @param {LiveTournament} live @param {ReadSlide} readSlide
 */
function turningPart(live, readSlide) {
  const content = h("section.card.slide");
  let [page, pages] = [0, 0];
  async function load() {
    const slide = await readSlide(live, page);
    // A new round may have fewer pages than the last.
    return page < Math.max(1, slide.pages) ? slide : readSlide(live, (page = 0));
  }
  /** @param {Slide} slide @param {Tournament} tournament */
  function show(slide, { round }) {
    pages = slide.pages;
    redraw(content, [slide, round], () => [
      h("header", {}, h("h2", {}, slide.title), h("span.muted", {}, slide.range)),
      h("div.exhibit", {}, slide.draw()),
      slide.footnote?.trim() ? h("p.muted.legend", {}, slide.footnote) : null,
    ]);
  }
  const part = livePart(live, content, { load, show });
  live.every(TURN_MS, () => {
    if (pages < 2 || !part.element.isConnected) return;
    page = (page + 1) % pages;
    part.reload();
  });
  return part;
}
