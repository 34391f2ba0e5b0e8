// One visitor's place at a game: the server's Game, plus what only this page knows
// (a move on its way, a premove, the position being looked at). No DOM here.
import { remainingMs } from "/arbiter.js";
import { afterMove, moveSquares, opposite, readFen, squaresOf } from "../board/position.js";
import { checkMarks, premoves } from "../board/reach.js";
import { moverOf } from "../words.js";

const QUICK_ANSWER_MS = 300; // a move that is answered within this needs no word about being sent
const FLAG_ANSWER_MS = 1_500; // the server waits up to a second for a move that is on its way

export class Table {
  game = null;
  playerId = null;
  flipped = false;
  claimWithMove = false;
  lostTouchAtMs = null; // from when the socket is lost until the game is known again
  #client;
  #onChange;
  #onError;
  #positions = []; // the pieces after each ply
  #viewedPly = null; // null follows the game
  #sent = null; // {uci, ply, atMs, acknowledged}
  #premove = null;

  constructor(client, { onChange, onError }) {
    this.#client = client;
    this.#onChange = onChange;
    this.#onError = onError;
  }

  /** The colours that this visitor plays: none, one, or both on one device. */
  get seats() {
    return ["white", "black"].filter(
      (color) => this.playerId !== null && this.game[color].id === this.playerId,
    );
  }

  /** The colour that this visitor speaks for just now, if any. */
  get seat() {
    return this.seats.length === 2 ? this.game.turn : this.seats[0];
  }

  get active() {
    return this.game.status === "active";
  }

  /** Whether somebody else arranged it, so that its players cannot abort it. */
  get isBinding() {
    return this.game.mode === "arranged" || this.game.mode === "tournament";
  }

  get isInTouch() {
    return this.lostTouchAtMs === null;
  }

  get isMoveDelayed() {
    return this.#sent !== null && (!this.isInTouch || this.#client.now() - this.#sent.atMs > QUICK_ANSWER_MS);
  }

  /** Whether a clock has run out by our reckoning, and the server should have said so by now. */
  isFlagOverdue(nowMs) {
    const { clock } = this.game;
    return Boolean(clock?.running) && remainingMs(clock, clock.running, nowMs - FLAG_ANSWER_MS) === 0;
  }

  loseTouch() {
    this.lostTouchAtMs ??= this.#client.now();
  }

  piecesAt(ply) {
    return this.#positions[ply];
  }

  get myTurn() {
    return this.active && !this.#sent && this.seats.includes(this.game.turn);
  }

  get orientation() {
    const own = this.seats[0] ?? "white";
    return this.flipped ? opposite(own) : own;
  }

  get shownPly() {
    return this.#viewedPly ?? this.game.ply;
  }

  update(game, event) {
    if (game.ply < this.game?.ply) this.#premove = null; // it was meant for a position that was taken back
    this.game = game;
    if (event.type === "snapshot" || event.type === "synced") this.lostTouchAtMs = null;
    if (event.type === "snapshot") {
      this.#positions = [readFen(game.initial_fen)];
      if (this.#sent?.acknowledged || this.#sent?.ply !== game.ply + 1) this.#sent = null;
      if (this.#viewedPly >= game.ply) this.#viewedPly = null;
    }
    for (const { uci } of game.moves.slice(this.#positions.length - 1))
      this.#positions.push(afterMove(this.#positions.at(-1), uci));
    if (this.#sent && (game.ply >= this.#sent.ply || !this.active)) this.#sent = null;
    if (event.type === "move" && this.myTurn) this.#viewedPly = null; // the player's clock is running
    if (this.#premove && (this.myTurn || !this.active)) {
      const uci = this.#premove;
      this.#premove = null;
      if (game.legal.includes(uci)) this.#play(uci);
    }
    this.#onChange();
  }

  /** What the board is to show. */
  scene() {
    const { game, orientation } = this;
    if (this.#viewedPly !== null)
      return { orientation, pieces: this.#positions[this.#viewedPly], marks: this.#marksAt(this.#viewedPly) };
    const pieces = this.#sent ? afterMove(this.#positions.at(-1), this.#sent.uci) : this.#positions.at(-1);
    const marks = {
      ...(this.#sent
        ? { last: moveSquares(this.#positions.at(-1), this.#sent.uci) }
        : this.#marksAt(game.ply)),
      premove: squaresOf(this.#premove),
      touched: game.touched && !this.#sent ? [game.touched] : [],
    };
    if (this.myTurn) return { pieces, orientation, marks, mover: game.turn, moves: game.legal };
    if (!this.active || !this.seat || game.touch_move) return { pieces, orientation, marks };
    const mover = this.seats.length === 2 ? opposite(game.turn) : this.seat;
    return {
      pieces,
      orientation,
      marks,
      mover,
      moves: premoves(pieces, mover, game.variant === "chess960"),
      tentative: true,
    };
  }

  #marksAt(ply) {
    return {
      last: moveSquares(this.#positions[ply - 1], this.game.moves[ply - 1]?.uci),
      ...checkMarks(this.#positions[ply], opposite(moverOf(this.game, ply))),
    };
  }

  view(ply) {
    this.#viewedPly = ply >= this.game.ply ? null : Math.max(0, ply);
    this.#onChange();
  }

  flip() {
    this.flipped = !this.flipped;
    this.#onChange();
  }

  move(uci) {
    if (this.myTurn) this.#play(uci);
    else this.#premove = uci;
    this.#onChange();
  }

  /** A tap that picks nothing up: it cancels a premove, or leaves an earlier position of a live game. */
  letGo() {
    if (this.active && this.#viewedPly !== null) this.#viewedPly = null;
    else this.#premove = null;
    this.#onChange();
  }

  /** The server says what a touch binds the player to, if anything. */
  touch(square) {
    const { game } = this;
    if (game.touch_move && this.myTurn && this.#viewedPly === null && square !== game.touched)
      this.command("touch", { square }).catch(this.#onError);
  }

  /** Tied to the position, lest an offer made during an outage arrive in another. */
  offerDraw() {
    return this.command("draw", { action: "offer", ply: this.#sent?.ply ?? this.game.ply });
  }

  answerDraw(action) {
    return this.command("draw", { action, ply: this.game.ply });
  }

  takeback(action) {
    return this.#client.takeback(this.game.id, action);
  }

  /** Claim the draw that stands; or else arm, or disarm, a claim that goes with the next move. */
  async claimDraw() {
    if (this.game.claimable) return this.command("draw", { action: "claim", ply: this.game.ply });
    this.claimWithMove = !this.claimWithMove;
    return this.#onChange();
  }

  command(type, fields = {}) {
    return this.#client.send({ type, game_id: this.game.id, ...fields });
  }

  /** Put back the move that is shown but was not played. */
  dropUnplayed() {
    this.#sent = this.#premove = null;
    this.#onChange();
  }

  async #play(uci) {
    const sent = (this.#sent = {
      uci,
      ply: this.game.ply + 1,
      atMs: this.#client.now(),
      acknowledged: false,
    });
    const claiming = this.claimWithMove;
    this.claimWithMove = false;
    try {
      await (claiming
        ? this.command("draw", { action: "claim", move: uci })
        : this.#client.move(this.game.id, uci, sent.ply));
      sent.acknowledged = true;
    } catch (error) {
      if (this.#sent !== sent) return;
      this.dropUnplayed();
      this.#onError(error);
    }
  }
}
