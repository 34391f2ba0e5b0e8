// A stretch of a knockout's bracket, drawn as a tree from left to right.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { pointsText } from "../words.js";
import { gameRemarks, sidedResult, verdictWords, withSides } from "./matches.js";
import { stageName } from "./words.js";
import { RESULT_TEXTS } from "../outcomes.js";
/** @import { Bracket, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */
/** @import { MatchGame, SidedMatch } from "./matches.js" */

/** @typedef {{ name: string, matches: SidedMatch[], third?: SidedMatch }} Stage One round of the bracket. */

/** @param {LiveTournament} live @returns {Promise<Stage[]>} */
export async function readBracket(live) {
  /** @type {Bracket} */
  const { rounds } = await live.request("GET", "/bracket");
  return rounds.map((round) => {
    const all = round.matches.map(withSides);
    const matches = all.filter((match) => !match.third_place);
    return { name: stageName(matches.length), matches, third: all.find((match) => match.third_place) };
  });
}

/**
 * Returns `rows` matches of the stage at index `first`, after skipping `offset`, and those that they lead to.
 * @param {Stage[]} stages @param {{ first: number, offset: number, rows: number, columns: number }} frame
 * @returns {Stage[]}
 */
export const stretchOf = (stages, { first, offset, rows, columns }) =>
  stages.slice(first, first + columns).map((stage, depth) => ({
    ...stage,
    matches: stage.matches.slice(offset >> depth, (offset + rows) >> depth),
  }));

/** @param {Tournament} tournament */
export const noBracketYet = ({ team_boards }) =>
  `The bracket appears once there are two ${team_boards ? "teams" : "players"}.`;

/** @param {...string} words */
const spoken = (...words) => h("span.visually-hidden", {}, words);

/** @param {MatchGame} game */
function gameChip(game) {
  const { white, black, result, game_id, armageddon } = game;
  const words = [
    `${white.name} (White) against ${black?.name ?? "an empty board"}`,
    result ? RESULT_TEXTS[result] : "in play",
    ...gameRemarks(game),
  ].join(", ");
  const text = [armageddon && h("b", {}, "A"), sidedResult(game), game.forfeit && "*"];
  const chip = h(
    `${game_id ? "a" : "span"}.chip${result ? "" : ".live"}`,
    { href: game_id && `/game/${game_id}`, title: words },
    h("span", { "aria-hidden": "true" }, text),
    spoken(words),
  );
  return h("li", {}, chip);
}

/** @param {SidedMatch} match @param {string | undefined} markedId */
function matchBox(match, markedId) {
  const { sides, score, winner, status, decided_by } = match;
  const games = sides.every(Boolean) ? match.games : [];
  const verdict = verdictWords(match);
  const lines = sides.map((side, index) => {
    if (!side) return h("p.contender.muted", {}, status === "over" ? "Bye" : "To be decided");
    const hasWon = side.id === winner;
    return h(
      side.id === markedId ? "p.contender.own" : "p.contender",
      { "data-fate": status === "over" && (hasWon ? "won" : "lost") },
      h("small.seed", {}, spoken("Seed "), side.seed, spoken(", ")),
      h("bdi.name", { title: side.name }, side.name),
      hasWon && decided_by === "armageddon" && h("b.decider", { "aria-hidden": "true" }, "A"),
      hasWon && [icon("check"), spoken(", winner")],
      games.length > 0 && h("span.tally", {}, spoken(", score "), pointsText(score[index])),
    );
  });
  return h(
    "div.match",
    { "data-status": status },
    lines,
    games.length > 0 && h("ol.games", { "aria-label": "Games" }, games.map(gameChip)),
    verdict && h("p.match-note", { "data-by": decided_by }, verdict),
  );
}

/** `markedId` is the side to pick out. @param {Stage[]} stretch @param {string} [markedId] */
export const tree = (stretch, markedId) =>
  h(
    "div.tree",
    { "data-rows": stretch[0].matches.length },
    stretch.map(({ name, matches, third }) =>
      h(
        "div.bracket-round",
        {},
        h("h3", {}, name),
        h(
          third ? "ol.with-third" : "ol",
          { "aria-label": name },
          matches.map((match) => h("li.slot", {}, matchBox(match, markedId))),
          third && h("li.third", {}, h("h3", {}, "Third place"), matchBox(third, markedId)),
        ),
      ),
    ),
  );

/** Explains the signs that this stretch has. @param {Stage[]} stretch @param {Tournament} tournament */
export function treeLegend(stretch, { round, team_boards }) {
  if (!round) return "This is the seeding as it stands. It is fixed at the start.";
  const games = stretch.flatMap(({ matches, third }) =>
    [...matches, third].flatMap((one) => one?.games ?? []),
  );
  const decider = team_boards ? "one Armageddon game between the top boards" : "an Armageddon game";
  return [
    `Each game's result has the upper ${team_boards ? "team" : "player"} first.`,
    games.some((game) => game.forfeit) && "* is a forfeit.",
    `A level match goes to ${decider} (A): Black has less time, and wins with a draw.`,
  ]
    .filter(Boolean)
    .join(" ");
}
