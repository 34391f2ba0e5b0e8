// The engine's review of a finished game: a graph, a verdict on the move that is shown, and a summary.
import { plainMove, squaresOf } from "../board/position.js";
import { fill, h } from "../dom.js";
import { present } from "../errors.js";
import { showError } from "../notices.js";
import { keepPlace, keptPlace } from "../place.js";
import { client } from "../session.js";
import { JUDGEMENTS, moveName, moverOf } from "../words.js";
import { evaluationGraph } from "./evaluation-graph.js";
import { sidesTable } from "./time-figures.js";
/** @import { Review, ReviewedMove } from "api" */
/** @import { Scene } from "../board/board.js" */
/** @import { SidesRow } from "./time-figures.js" */
/** @import { Table } from "./table.js" */

const MAX_PLIES = 600;
const WAIT_S = 25;

/** @param {Table} table @param {AbortSignal} signal @param {() => void} onChange */
export function gameReview(table, signal, onChange) {
  const picture = h("div.review-graph", { hidden: true });
  const summary = h("section.review.card", { hidden: true });
  let isAsked = false;
  /** @type {Review | undefined} */
  let review;
  /** @type {ReturnType<typeof evaluationGraph> | undefined} */
  let graph;

  const mayStart = () => !isAsked && !table.active && table.game.ply >= 2 && table.game.ply <= MAX_PLIES;

  async function start() {
    isAsked = true;
    fill(picture, h("span.spinner"), "The computer is going through the game…").hidden = false;
    try {
      const path = `/v1/games/${table.game.id}/review?wait=${WAIT_S}`;
      /** @type {Review} */
      let answer = await client.request("POST", path, {}, { signal });
      while (answer.status === "pending") answer = await client.request("GET", path, undefined, { signal });
      review = answer;
    } catch (error) {
      [isAsked, picture.hidden] = [false, true];
      return signal.aborted || showError(error);
    }
    keepPlace({ isReviewing: true });
    graph = evaluationGraph(table.game, review.moves, (ply) => table.view(ply));
    fill(picture, graph.element);
    const engine = h("p.muted.footnote", {}, `Judged by ${review.engine}`);
    fill(summary, h("h2", {}, "Review"), summaryTable(table, review), engine).hidden = false;
    return onChange();
  }

  const shownMove = () => review?.moves[table.shownPly - 1];

  /**
   * Returns the verdict on the move that is shown. The last move gets one only if it was bad, since it
   * shares its place with the game's result.
   * @returns {[headline: string, detail: string] | null}
   */
  function verdict() {
    const { game, shownPly } = table;
    const move = shownMove();
    if (!move || (shownPly === game.ply && !move.judgement)) return null;
    const name = present(moveName(game, shownPly));
    const standing = standingWords(move);
    if (!move.judgement)
      return [name, move.best === game.moves[shownPly - 1].uci ? `The best move. ${standing}` : standing];
    const { glyph, phrase } = JUDGEMENTS[move.judgement];
    return [
      `${name}${glyph} is ${phrase}`,
      `After it, ${standing.replace(/^About/, "the game is about")}. Best was ${plainMove(table.piecesAt(shownPly - 1), move.best)}`,
    ];
  }

  /**
   * Adds a bad move's mark to the scene, and the better move as an arrow.
   * @param {Scene} scene @returns {Scene}
   */
  function annotate(scene) {
    const move = shownMove();
    if (!move?.judgement) return scene;
    const [, target] = squaresOf(table.game.moves[table.shownPly - 1].uci);
    return { ...scene, marks: { ...scene.marks, [move.judgement]: [target] }, arrow: move.best };
  }

  if (keptPlace().isReviewing && mayStart()) start();
  return {
    picture,
    summary,
    mayStart,
    start,
    verdict,
    annotate,
    judgements: () => review?.moves.map(({ judgement }) => judgement) ?? [],
    show: () => graph?.pointAt(table.shownPly),
  };
}

/** @param {ReviewedMove} move */
function standingWords({ cp, mate }) {
  if (mate === 0) return "Checkmate";
  if (mate !== null) return `${mate > 0 ? "White" : "Black"} can mate in ${Math.abs(mate)}`;
  if (cp === null || Math.abs(cp) < 30) return "About level";
  return `${cp > 0 ? "White" : "Black"} leads by ${(Math.abs(cp) / 100).toFixed(1)}`;
}

/** @param {Table} table @param {Review} review */
function summaryTable(table, { accuracy, moves }) {
  /** @param {string} judgement @returns {SidesRow[1]} */
  const counter = (judgement) => (color) => {
    const plies = moves
      .filter((move) => move.judgement === judgement && moverOf(table.game, move.ply) === color)
      .map(({ ply }) => ply);
    const next = () => table.view(plies.find((ply) => ply > table.shownPly) ?? plies[0]);
    const title = `Go to the next ${judgement} of ${color}'s`;
    return plies.length
      ? h(`button.${judgement}`, { type: "button", title, onclick: next }, plies.length)
      : 0;
  };
  /** @type {SidesRow[]} */
  const counts = Object.entries(JUDGEMENTS).map(([judgement, { plural }]) => [plural, counter(judgement)]);
  return sidesTable([
    ["Accuracy", (color) => (accuracy[color] === null ? "–" : `${Math.round(accuracy[color])}%`)],
    ...counts,
  ]);
}
