// What an event sounds like: to the ear, to a screen reader, and as a passing notice.
import { opposite } from "../board/position.js";
import { announce, toast } from "../notices.js";
import { playSound } from "../sound.js";
import { capital, outcomeWords, spokenMove } from "../words.js";

export function comment(event, { seats }) {
  const mine = seats.includes(event.by);
  const theirs = seats.length === 1 && !mine;
  switch (event.type) {
    case "move":
      playSound(event.san.includes("x") ? "capture" : "move");
      return announce(`${capital(opposite(event.turn))}: ${spokenMove(event.san)}`);
    case "finished":
      playSound("end");
      return announce(outcomeWords(event.outcome).join(". "));
    case "draw_offered":
      return announce(`${capital(event.by)} offers a draw`);
    case "rematch_offered":
      return announce(`${capital(event.by)} offers a rematch`);
    case "draw_declined":
      return theirs && toast("Your opponent declined the draw.");
    case "rematch_declined":
      return theirs && toast("Your opponent declined the rematch.");
    case "rematch_lapsed":
      return seats.length > 0 && toast("The rematch offer has lapsed.");
    case "command_refused":
      return (
        mine &&
        toast(`Your ${event.command.replaceAll("_", " ")} was refused: ${event.code.replaceAll("_", " ")}.`)
      );
    default:
      return undefined;
  }
}
