// A Game as its events change it.

import type { Clock, Color, Game, GameEvent, Synced } from "./generated/types.js";

/** Returns the Game after one of its events. */
export function applyEvent(game: Game, event: GameEvent | Synced): Game {
  if (event.type === "snapshot") return event.game;
  return { ...game, ...changes(game, event), seq: event.seq, cursor: event.cursor ?? game.cursor };
}

const AT_REST = {
  legal: [],
  touched: null,
  claimable: null,
  draw_offer: null,
  takeback_offer: null,
  abort_at: null,
  claim_win_at: null,
};

function changes(game: Game, event: GameEvent | Synced): Partial<Game> {
  switch (event.type) {
    case "move": {
      // The rest is not listed, so that a field which a newer server adds reaches the Game too.
      const { type, game_id, at, uci, san, ...position } = event;
      return {
        ...position,
        moves: [...game.moves, { uci, san }],
        status: event.outcome ? "finished" : "active",
        touched: null,
        takeback_offer: null,
        last_move_at: at,
        finished_at: event.outcome ? at : null,
      };
    }
    case "finished":
      return {
        ...AT_REST,
        status: "finished",
        outcome: event.outcome,
        clock: event.clock,
        finished_at: event.at,
      };
    case "corrected":
      return { outcome: event.outcome, settled: false, rating_changes: null };
    case "settled":
      return { settled: true, rating_changes: event.rating_changes };
    case "clock":
      return { clock: event.clock, abort_at: event.abort_at, claim_win_at: event.claim_win_at };
    case "synced":
      return { clock: event.clock };
    case "touched":
      return { touched: event.square, legal: event.legal, claimable: null };
    case "presence":
      return { claim_win_at: event.claim_win_at };
    case "chat": {
      const { seq, by, text, at } = event;
      return text ? { chat_lines: [...(game.chat_lines ?? []), { seq, by, text, at }] } : {};
    }
    case "draw_offered":
      return { draw_offer: event.by };
    case "draw_declined":
      return { draw_offer: null };
    case "takeback_offered":
      return { takeback_offer: event.by };
    case "takeback_declined":
      return { takeback_offer: null };
    case "rematch_offered":
      return { rematch_offer: event.by };
    case "rematch_declined":
    case "rematch_lapsed":
      return { rematch_offer: null };
    case "rematch_started":
      return { rematch_offer: null, rematch_game: event.rematch_game };
    default:
      return {};
  }
}

/**
 * Returns what one side's clock shows at the server's time `nowMs`. After an outage, `clock.at` lies in the
 * future.
 */
export function remainingMs(clock: Clock, color: Color, nowMs: number) {
  const spentMs = clock.running === color ? Math.max(0, nowMs - clock.at) : 0;
  return Math.max(0, clock[`${color}_ms`] - spentMs);
}
