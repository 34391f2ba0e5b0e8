// Who stood better after each move. White's share fills the graph from below.
import { svg } from "../dom.js";
import { moverOf } from "../words.js";
/** @import { Game, ReviewedMove } from "api" */

const CP_FOR_MOST_OF_THE_HEIGHT = 550;

/**
 * Returns White's lead, from -1 to 1. It flattens out, since a second extra queen changes little.
 * @param {Game} game @param {ReviewedMove} move
 */
function whiteLead(game, { ply, cp, mate }) {
  if (mate === null) return Math.tanh((cp ?? 0) / CP_FOR_MOST_OF_THE_HEIGHT);
  return mate > 0 || (mate === 0 && moverOf(game, ply) === "white") ? 1 : -1;
}

/** @param {Game} game @param {ReviewedMove[]} moves @param {(ply: number) => void} onPick */
export function evaluationGraph(game, moves, onPick) {
  const plies = moves.length;
  /** @param {ReviewedMove} move */
  const point = (move) => `${move.ply} ${(-0.9 * whiteLead(game, move)).toFixed(3)}`;
  const cursor = svg("path.cursor");
  /** @param {PointerEvent} event */
  const pick = ({ clientX, buttons }) => {
    const { left, width } = element.getBoundingClientRect();
    if (buttons === 1) onPick(Math.round(((clientX - left) / width) * plies));
  };
  const element = svg(
    "svg.evaluation",
    {
      viewBox: `0 -1 ${plies} 2`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "Who stood better after each move",
      onpointerdown: pick,
      onpointermove: pick,
    },
    svg("path.white", { d: `M0 1L${point({ ...moves[0], ply: 0 })}L${moves.map(point).join("L")}V1z` }),
    svg("path.level", { d: `M0 0H${plies}` }),
    cursor,
    moves.map((move) => move.judgement && svg(`path.dot.${move.judgement}`, { d: `M${point(move)}h0.001` })),
  );
  /** @param {number} ply */
  const pointAt = (ply) => cursor.setAttribute("d", `M${ply} -1V1`);
  return { element, pointAt };
}
