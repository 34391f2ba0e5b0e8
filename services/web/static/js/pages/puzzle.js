import { Board } from "../board/board.js";
import { afterMove, kingSquare, opposite, readFen, squaresOf } from "../board/position.js";
import { pieceImage } from "../board/view.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { setTitle, showError } from "../notices.js";
import { client, ensurePlayer } from "../session.js";
import { playSound } from "../sound.js";
import { button } from "../widgets.js";
import { capital, count } from "../words.js";

const PAUSE_MS = 450; // long enough to see a move land before it is answered or taken back
const DAY_MS = 86_400_000;
const DAYS_KEPT = 365;

export const puzzleTask = ({ turn, mate_in }) => `${capital(turn)} to play and mate in ${mate_in}`;

export async function puzzlePage() {
  setTitle("Daily puzzle");
  const date = new URLSearchParams(location.search).get("date");
  const puzzle = await client.request(
    "GET",
    `/v1/puzzles/daily${date ? `?date=${encodeURIComponent(date)}` : ""}`,
  );
  const verdict = h("div.verdict", { role: "status" });
  const streak = h("p.streak");
  const board = new Board({ onMove: attempt });
  let position, played;

  function restart() {
    [position, played] = [puzzle, []];
    say("open", "Your move", "Find the quickest mate.");
    show(true);
  }

  function say(kind, headline, detail) {
    verdict.dataset.kind = kind;
    const symbol =
      { open: pieceImage(puzzle.turn === "white" ? "K" : "k"), wrong: icon("close") }[kind] ?? icon("check");
    fill(
      verdict,
      h("span.badge", {}, symbol),
      h("span.words", {}, h("strong", {}, headline), h("span.muted", {}, detail)),
    );
  }

  function showStreak(days) {
    fill(streak, days > 0 && `Your streak: ${count(days, "day")}`);
  }

  function show(playable, lastMove = position.reply?.uci) {
    const pieces = readFen(position.fen);
    const checked = position.checkers.length
      ? [kingSquare(pieces, playable ? puzzle.turn : opposite(puzzle.turn))]
      : [];
    const marks = { last: squaresOf(lastMove), checker: position.checkers, checked };
    board.show({
      pieces,
      orientation: puzzle.turn,
      marks,
      mover: playable ? puzzle.turn : null,
      moves: position.legal,
    });
  }

  async function attempt(uci) {
    const moves = [...played, uci];
    const before = position;
    board.show({
      pieces: afterMove(readFen(position.fen), uci),
      orientation: puzzle.turn,
      marks: { last: squaresOf(uci) },
    });
    playSound("move");
    try {
      await ensurePlayer().catch(() => {}); // only the streak needs a player
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const answer = await client.request("POST", `/v1/puzzles/${encodeURIComponent(puzzle.id)}/attempt`, {
        moves,
      });
      if (answer.status !== "solved") await pause;
      if (position === before) judge(answer, moves);
    } catch (error) {
      show(true);
      showError(error);
    }
  }

  function judge(answer, moves) {
    showStreak(answer.streak);
    if (answer.status === "wrong") {
      say("wrong", "That's not it", "Try another move.");
      return show(true);
    }
    [position, played] = [answer, moves];
    const solved = answer.status === "solved";
    if (solved) say("right", "Solved!", "That is checkmate.");
    else
      say("right", "Good move", `${capital(opposite(puzzle.turn))} answers ${answer.reply.san}. Keep going.`);
    playSound(solved ? "start" : "move");
    return show(!solved, answer.reply?.uci ?? moves.at(-1));
  }

  restart();
  showStreak(puzzle.streak);
  const heading = h("header", {}, h("p.muted", {}, "Daily puzzle"), h("h1", {}, puzzleTask(puzzle)));
  return h(
    "div.puzzle",
    {},
    board.element,
    h(
      "section.card.stack",
      {},
      heading,
      verdict,
      streak,
      button("Start again", restart),
      calendar(puzzle.date),
    ),
  );
}

function calendar(date) {
  const dayMs = Date.parse(date);
  const age = Math.floor((client.now() - dayMs) / DAY_MS);
  const link = (days, symbol, label, exists) => {
    const href = `/puzzle?date=${new Date(dayMs + days * DAY_MS).toISOString().slice(0, 10)}`;
    return h(
      "a.icon-button",
      exists ? { href, "aria-label": label, title: label } : { "aria-disabled": "true" },
      icon(symbol),
    );
  };
  const day = new Date(dayMs).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return h(
    "div.calendar",
    {},
    link(-1, "previous", "The day before", age < DAYS_KEPT),
    day,
    link(1, "next", "The day after", age > 0),
  );
}
