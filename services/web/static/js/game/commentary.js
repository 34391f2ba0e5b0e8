// Tells the visitor of a game's events: with a sound, through a screen reader, or in a passing notice.
import { opposite } from "../board/position.js";
import { announce, showError, toast } from "../notices.js";
import { outcomeWords } from "../outcomes.js";
import { playSound } from "../sound.js";
import { addedTimeWords, capital, spokenMove } from "../words.js";
/** @import { GameEvent, Synced } from "api" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const OFFERS = {
  draw_offered: "offers a draw",
  takeback_offered: "asks to take back a move",
  rematch_offered: "offers a rematch",
};
/** @type {Record<string, string>} */
const REFUSALS = { draw_declined: "draw", takeback_declined: "takeback", rematch_declined: "rematch" };

/** @param {GameEvent | Synced} event @param {Table} table */
export function comment(event, { game, before, seats }) {
  const mine = "by" in event && seats.includes(event.by);
  const theirs = seats.length === 1 && !mine;
  if ("by" in event && event.type in OFFERS) {
    if (theirs) playSound("notice");
    return announce(`${capital(event.by)} ${OFFERS[event.type]}`);
  }
  if (event.type in REFUSALS) return theirs && toast(`Your opponent declined the ${REFUSALS[event.type]}.`);
  switch (event.type) {
    case "move":
      playSound(event.san.includes("x") ? "capture" : "move");
      return announce(`${capital(opposite(event.turn))}: ${spokenMove(event.san)}`);
    case "snapshot":
      return game.takebacks && before && game.ply < before.ply && toast("The move was taken back.");
    case "finished":
      playSound("end");
      return announce(outcomeWords(game, seats).join(". "));
    case "corrected":
      return toast(outcomeWords(game, seats).join(". "), ".");
    case "clock":
      return event.added && toast(addedTimeWords(event.added, seats));
    case "rematch_lapsed":
      return seats.length > 0 && toast("The rematch is no longer on offer.");
    case "command_refused":
      if (theirs && event.reason === "position_in_play")
        return toast(
          "The computer waits, since this position is from a game that you are playing against a person.",
        );
      return mine && showError({ code: event.code });
    default:
      return undefined;
  }
}
