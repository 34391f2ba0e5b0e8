// A screening's figures in words, for moderators and organisers alike.
import { count } from "./words.js";
/** @import { Figures } from "api" */

const VERDICTS = { suspect: "Suspect", clear: "Clear", too_few_moves: "Too few moves" };

export const CAUTION =
  "A screening is a reason to look at the games, and is no proof. About one honest player in a hundred may come out as suspect, and a cheat who takes few moves comes out as clear.";

/** @param {Pick<Figures, "verdict">} figures */
export const verdictWords = ({ verdict }) => (verdict ? VERDICTS[verdict] : "No verdict");

/** Says what a verdict rests on. @param {Figures} figures */
export const basisWords = ({ games, moves, engine }) =>
  `${count(moves, "move")} in ${count(games, "game")}, judged by ${engine}`;

/** Says how often an honest player looks like this, or why that is not known. @param {Figures} figures */
export function rarityWords({ z, verdict, honest_players: honest }) {
  if (verdict === "too_few_moves")
    return z === null ? "That is too little to judge by." : "That is too little to clear anybody.";
  if (z === null || !honest) return "No honest players have been measured with this engine.";
  const rarity = `z is ${z.toFixed(1)}. Of ${honest.measured} honest players, ${honest.as_high || "none"} came out as high.`;
  return verdict ? rarity : `${rarity} This engine misses too many cheats to clear anybody.`;
}
