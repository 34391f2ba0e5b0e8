// One visitor's place at a game: the server's Game, plus what only this page knows
// (a move on its way, a premove, the position being looked at). No DOM here.
import { remainingMs } from "/arbiter.js";
import { COLORS, afterMove, moveSquares, opposite, readFen, squaresOf } from "../board/position.js";
import { checkMarks, premoves } from "../board/reach.js";
import { codeOf, present } from "../errors.js";
import { moverOf } from "../words.js";
/** @import { Arbiter } from "/arbiter.js" */
/** @import { Abort, ClaimWin, Color, Draw, Game, GameEvent, Rematch, Resign, Synced } from "api" */
/** @import { Takeback, TouchCommand } from "api" */
/** @import { Scene } from "../board/board.js" */
/** @import { Pieces } from "../board/position.js" */

/** @template T @typedef {T extends unknown ? Omit<T, "game_id"> : never} WithoutGame */
/** @typedef {WithoutGame<Abort | ClaimWin | Draw | Rematch | Resign | TouchCommand>} Command */

// A move that is answered within this time needs no word about being sent.
const QUICK_ANSWER_MS = 300;
// The server waits up to a second for a move that is on its way, before it calls a flag.
const FLAG_ANSWER_MS = 1_500;

export class Table {
  /** The Game before the last event. @type {Game | null} */
  before = null;
  /** @type {string | null} */
  playerId = null;
  flipped = false;
  claimWithMove = false;
  /** When the socket was lost. It is null again once the game is up to date. @type {number | null} */
  lostTouchAtMs = null;
  #client;
  #onChange;
  #onError;
  /** @type {Game | null} */
  #game = null;
  /** The pieces after each ply. @type {Pieces[]} */
  #positions = [];
  /** The ply that the visitor has stepped back to, or null to follow the game. @type {number | null} */
  #viewedPly = null;
  /**
   * The move that is on its way.
   * @type {{ uci: string, ply: number, atMs: number, acknowledged: boolean } | null}
   */
  #sent = null;
  /** @type {string | null} */
  #premove = null;

  /** @param {Arbiter} client @param {{ onChange(): void, onError(error: unknown): void }} listener */
  constructor(client, { onChange, onError }) {
    this.#client = client;
    this.#onChange = onChange;
    this.#onError = onError;
  }

  /** Throws before the first `update`. */
  get game() {
    return present(this.#game);
  }

  /** The colours that this visitor plays: none, one, or both on one device. */
  get seats() {
    return COLORS.filter((color) => this.game[color].id === this.playerId);
  }

  /** The colour that this visitor speaks for just now, if any. @returns {Color | undefined} */
  get seat() {
    return this.seats.length === 2 ? this.game.turn : this.seats[0];
  }

  get active() {
    return this.game.status === "active";
  }

  /** Whether somebody else arranged the game, so that its players cannot abort it. */
  get isBinding() {
    return this.game.mode === "arranged" || this.game.mode === "tournament";
  }

  get isInTouch() {
    return this.lostTouchAtMs === null;
  }

  get isMoveDelayed() {
    return this.#sent !== null && (!this.isInTouch || this.#client.now() - this.#sent.atMs > QUICK_ANSWER_MS);
  }

  /**
   * Whether a clock has run out by our reckoning, and the server should have said so by now.
   * @param {number} nowMs
   */
  isFlagOverdue(nowMs) {
    const { clock } = this.game;
    return clock?.running != null && remainingMs(clock, clock.running, nowMs - FLAG_ANSWER_MS) === 0;
  }

  loseTouch() {
    this.lostTouchAtMs ??= this.#client.now();
  }

  /** @param {number} ply */
  piecesAt(ply) {
    return this.#positions[ply];
  }

  get #latestPieces() {
    return present(this.#positions.at(-1));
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

  /** @param {Game} game @param {GameEvent | Synced} event */
  update(game, event) {
    [this.before, this.#game] = [this.#game, game];
    // A takeback drops the premove, which was meant for a position that is gone.
    if (this.before && game.ply < this.before.ply) this.#premove = null;
    if (event.type === "snapshot" || event.type === "synced") this.lostTouchAtMs = null;
    if (event.type === "snapshot") {
      this.#positions = [readFen(game.initial_fen)];
      if (this.#sent?.acknowledged || this.#sent?.ply !== game.ply + 1) this.#sent = null;
      if (this.shownPly >= game.ply) this.#viewedPly = null;
    }
    for (const { uci } of game.moves.slice(this.#positions.length - 1))
      this.#positions.push(afterMove(this.#latestPieces, uci));
    if (this.#sent && (game.ply >= this.#sent.ply || !this.active)) this.#sent = null;
    // The board returns to the game when the player's own clock starts.
    if (event.type === "move" && this.myTurn) this.#viewedPly = null;
    if (this.#premove && (this.myTurn || !this.active)) {
      const uci = this.#premove;
      this.#premove = null;
      if (game.legal.includes(uci)) this.#play(uci);
    }
    this.#onChange();
  }

  /** Returns what the board is to show. @returns {Scene} */
  scene() {
    const { game, orientation } = this;
    if (this.#viewedPly !== null)
      return { orientation, pieces: this.#positions[this.#viewedPly], marks: this.#marksAt(this.#viewedPly) };
    const pieces = this.#sent ? afterMove(this.#latestPieces, this.#sent.uci) : this.#latestPieces;
    const marks = {
      ...(this.#sent ? { last: moveSquares(this.#latestPieces, this.#sent.uci) } : this.#marksAt(game.ply)),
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

  /** @param {number} ply */
  #marksAt(ply) {
    return {
      last: moveSquares(this.#positions[ply - 1], this.game.moves[ply - 1]?.uci),
      ...checkMarks(this.#positions[ply], opposite(moverOf(this.game, ply))),
    };
  }

  /** @param {number} ply */
  view(ply) {
    this.#viewedPly = ply >= this.game.ply ? null : Math.max(0, ply);
    this.#onChange();
  }

  flip() {
    this.flipped = !this.flipped;
    this.#onChange();
  }

  /** @param {string} uci */
  move(uci) {
    if (this.myTurn) this.#play(uci);
    else this.#premove = uci;
    this.#onChange();
  }

  /**
   * Handles a tap that picks nothing up. It cancels a premove, or leaves an earlier position of a live game.
   */
  letGo() {
    if (this.active && this.#viewedPly !== null) this.#viewedPly = null;
    else this.#premove = null;
    this.#onChange();
  }

  /** Reports a touch to the server, which decides whether it binds the player. @param {string} square */
  touch(square) {
    const { game } = this;
    // A touch would forfeit an armed claim. Under FIDE 9.2 the move is announced, and not played.
    if (this.claimWithMove) return;
    if (game.touch_move && this.myTurn && this.#viewedPly === null && square !== game.touched)
      this.command({ type: "touch", square }).catch(this.#onError);
  }

  /** The offer names its ply, so that one made during an outage does not arrive in a later position. */
  offerDraw() {
    return this.command({ type: "draw", action: "offer", ply: this.#sent?.ply ?? this.game.ply });
  }

  /** @param {Draw["action"]} action */
  answerDraw(action) {
    return this.command({ type: "draw", action, ply: this.game.ply });
  }

  /** @param {Takeback["action"]} action */
  takeback(action) {
    return this.#client.takeback(this.game.id, action);
  }

  /** Claims the draw that stands. Without one it arms or disarms a claim that goes with the next move. */
  async claimDraw() {
    if (this.game.claimable) return this.command({ type: "draw", action: "claim", ply: this.game.ply });
    this.claimWithMove = !this.claimWithMove;
    return this.#onChange();
  }

  /** @param {Command} command */
  command(command) {
    return this.#client.send({ ...command, game_id: this.game.id });
  }

  /** Puts back the move that is shown but was not played. */
  dropUnplayed() {
    this.#sent = this.#premove = null;
    this.#onChange();
  }

  /** Under touch-move, the move of a false claim must still be played (FIDE 9.5.3). @param {string} uci @param {number} ply */
  async #claimWith(uci, ply) {
    try {
      await this.command({ type: "draw", action: "claim", move: uci });
    } catch (error) {
      if (!this.game.touch_move || codeOf(error) !== "invalid_claim") throw error;
      this.#onError(error);
      await this.#client.move(this.game.id, uci, ply);
    }
  }

  /** @param {string} uci */
  async #play(uci) {
    const sent = { uci, ply: this.game.ply + 1, atMs: this.#client.now(), acknowledged: false };
    this.#sent = sent;
    const claiming = this.claimWithMove;
    this.claimWithMove = false;
    try {
      await (claiming ? this.#claimWith(uci, sent.ply) : this.#client.move(this.game.id, uci, sent.ply));
      sent.acknowledged = true;
    } catch (error) {
      if (this.#sent !== sent) return;
      this.dropUnplayed();
      this.#onError(error);
    }
  }
}
