import { Board } from "../board/board.js";
import { afterMove, opposite, readFen, squaresOf } from "../board/position.js";
import { checkMarks } from "../board/reach.js";
import { pieceImage } from "../board/view.js";
import { confirmAction } from "../dialogs.js";
import { fill, h, redraw } from "../dom.js";
import { codeOf } from "../errors.js";
import { icon } from "../icons.js";
import { withQuery } from "../lists.js";
import { setTitle, showError } from "../notices.js";
import { queryValue } from "../place.js";
import { client, ensurePlayer, requestAsPlayer } from "../session.js";
import { playSound } from "../sound.js";
import { button, messageSheet } from "../widgets.js";
import { capital, count } from "../words.js";
import { calendar, daysAgo } from "./puzzle-calendar.js";
/** @import { Attempt, Color, Hint, Puzzle, Solution } from "api" */
/** @import { Pieces } from "../board/position.js" */
/** @import { Visit } from "../router.js" */

/**
 * @typedef {object} Line The position that the board shows, and the way to it.
 * @property {Pieces} pieces
 * @property {Color} turn
 * @property {string[]} played The solver's own moves so far.
 * @property {string[]} [legal] Left out while it is not the solver's turn.
 * @property {string} [last]
 * @property {string[]} [hinted]
 * @property {boolean} [isOver]
 */

const PAUSE_MS = 450; // long enough to see a move land before it is answered or taken back
const pause = (ms = PAUSE_MS) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {Puzzle} puzzle */
export const puzzleTask = ({ turn, mate_in }) => `${capital(turn)} to play and mate in ${mate_in}`;

/** @param {Visit} visit */
export async function puzzlePage({ signal }) {
  try {
    return puzzleScreen(
      await client.request("GET", withQuery("/v1/puzzles/daily", { date: queryValue("date") })),
      signal,
    );
  } catch (error) {
    if (codeOf(error) !== "not_found" && codeOf(error) !== "invalid_request") throw error;
    const today = h("a.button.primary", { href: "/puzzle" }, "Today's puzzle");
    return messageSheet(
      "No puzzle for that day",
      "There is one for today, and for each day of the past year.",
      today,
    );
  }
}

/** @param {Puzzle} puzzle @param {AbortSignal} signal */
function puzzleScreen(puzzle, signal) {
  setTitle("Daily puzzle");
  const path = `/v1/puzzles/${encodeURIComponent(puzzle.id)}`;
  const verdict = h("div.verdict", { role: "status" });
  const streak = h("p.streak");
  const tools = h("div.row");
  const board = new Board({ onMove: attempt });
  // `line` is replaced and never changed in place, so a request can tell that its answer has come too late.
  /** @type {Line} */
  let line;
  let { solved: isSolved, given_up: isGivenUp } = puzzle;

  function restart() {
    show({ pieces: readFen(puzzle.fen), turn: puzzle.turn, legal: puzzle.legal, played: [] });
    if (isSolved && !isGivenUp) say("right", "Solved!", "You have solved this one. You can play it again.");
    else if (isGivenUp)
      say("open", "You have seen the solution", "You can play it through, but not for a streak.");
    else say("open", "Your move", "Find the quickest mate.");
  }

  /** @param {"open" | "right" | "wrong"} kind @param {string} headline @param {string} detail */
  function say(kind, headline, detail) {
    verdict.dataset.kind = kind;
    const symbol =
      kind === "open"
        ? pieceImage(puzzle.turn === "white" ? "K" : "k")
        : icon(kind === "wrong" ? "close" : "check");
    fill(
      verdict,
      h("span.badge", {}, symbol),
      h("span.words", {}, h("strong", {}, headline), h("span.muted", {}, detail)),
    );
  }

  /** @param {number | null} days */
  const showStreak = (days) => fill(streak, days ? `Your streak: ${count(days, "day")}` : null);

  /** @param {Line} next @returns {Line} */
  function show(next) {
    const { pieces, turn, legal = [], last, hinted = [], isOver = false } = (line = next);
    const marks = { last: squaresOf(last), touched: hinted, ...checkMarks(pieces, turn) };
    board.show({
      pieces,
      orientation: puzzle.turn,
      marks,
      mover: legal.length ? puzzle.turn : null,
      moves: legal,
    });
    redraw(tools, isOver, () => [
      button("Hint", hint, { disabled: isOver }),
      button("Solution", askForSolution, { disabled: isOver }),
      button("Start again", restart),
    ]);
    return line;
  }

  /** @param {Line} before @param {string} uci @returns {Line} */
  const after = ({ pieces, turn, played }, uci) => ({
    pieces: afterMove(pieces, uci),
    turn: opposite(turn),
    played,
    last: uci,
  });

  /** @param {string} uci */
  async function attempt(uci) {
    const before = line;
    const moves = [...before.played, uci];
    const tried = show(after(before, uci));
    playSound("move");
    try {
      await ensurePlayer().catch(() => {}); // only the streak needs a player
      const landed = pause();
      /** @type {Attempt} */
      const answer = await client.request("POST", `${path}/attempt`, { moves });
      showStreak(answer.streak);
      if (answer.status === "solved") isSolved = true;
      else await landed;
      if (line === tried) judge(answer, before, moves);
    } catch (error) {
      if (line === tried) show(before);
      showError(error);
    }
  }

  /** @param {Attempt} answer @param {Line} before @param {string[]} played */
  function judge({ status, reply, legal }, before, played) {
    if (status === "wrong") {
      say("wrong", "That's not it", "Try another move.");
      return show(before);
    }
    playSound(reply ? "move" : "start");
    if (!reply)
      say(
        "right",
        "Solved!",
        isGivenUp ? "It adds nothing to a streak, since you saw the solution." : "That is checkmate.",
      );
    else say("right", "Good move", `${capital(line.turn)} answers ${reply.san}. Keep going.`);
    return show(reply ? { ...after(line, reply.uci), legal, played } : { ...line, isOver: true });
  }

  async function hint() {
    const asked = line;
    if (!asked.legal) return;
    /** @type {Hint} */
    const { square, piece } = await client.request(
      "GET",
      withQuery(`${path}/hint`, { moves: asked.played.join() }),
    );
    if (line !== asked) return;
    show({ ...asked, hinted: [square] });
    say("open", "A hint", `Move the ${piece} on ${square}.`);
  }

  async function askForSolution() {
    if (isSolved || isGivenUp || daysAgo(puzzle.date) > 0)
      return playThrough(await client.request("GET", `${path}/solution`));
    return confirmAction({
      title: "Give up today's puzzle?",
      text: "Seeing the solution ends your streak, and solving it afterwards does not count. A hint costs nothing.",
      verb: "Show the solution",
      refusal: "Keep trying",
      action: async () => {
        /** @type {Solution} */
        const solution = await requestAsPlayer("GET", `${path}/solution`);
        isGivenUp = true;
        playThrough(solution);
      },
    });
  }

  /** @param {Solution} solution */
  async function playThrough({ moves, streak: days }) {
    restart();
    showStreak(days);
    say("open", "The solution", moves.map(({ san }) => san).join("  "));
    let shown = show({ ...line, legal: [], isOver: true });
    for (const { uci } of moves) {
      await pause(2 * PAUSE_MS);
      if (line !== shown || signal.aborted) return;
      shown = show({ ...after(line, uci), isOver: true });
      playSound("move");
    }
  }

  restart();
  showStreak(puzzle.streak);
  const heading = h("header", {}, h("p.muted", {}, "Daily puzzle"), h("h1", {}, puzzleTask(puzzle)));
  return h(
    "div.puzzle",
    {},
    board.element,
    h("section.card.stack", {}, heading, verdict, tools, streak, calendar(puzzle.date)),
  );
}
