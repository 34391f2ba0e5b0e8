// A Game as its events change it.

import 'dart:math';

import 'generated/types.dart';
import 'json.dart';

// The other fields of a `move` event are the Game's, so one that a newer server adds reaches the Game too.
const _onlyInAMove = {'type', 'game_id', 'at', 'uci', 'san'};
const _goneAtTheEnd = ['touched', 'claimable', 'draw_offer', 'takeback_offer', 'abort_at', 'claim_win_at'];

extension GameAfterEvent on Game {
  /// Returns the Game after one of its events.
  Game after(GameEvent event) => event is Snapshot
      ? event.game
      : Game({...json, ..._changes(event), 'seq': event.json['seq'], 'cursor': event.json['cursor']});

  Seat seatOf(PieceColor color) => color == PieceColor.white ? white : black;

  Json _changes(GameEvent event) {
    Json taken(Iterable<String> names) => {for (final name in names) name: event.json[name]};
    List<Object?> withOneMore(String list, List<String> names) => [
      ...json[list] as List<Object?>,
      taken(names),
    ];
    return switch (event) {
      MoveEvent(:final outcome, :final at) => {
        ...taken(event.json.keys.where((name) => !_onlyInAMove.contains(name))),
        'moves': withOneMore('moves', ['uci', 'san']),
        'status': outcome == null ? 'active' : 'finished',
        'touched': null,
        'takeback_offer': null,
        'last_move_at': at,
        'finished_at': outcome == null ? null : at,
      },
      FinishedEvent(:final at) => {
        for (final name in _goneAtTheEnd) name: null,
        ...taken(['outcome', 'clock']),
        'status': 'finished',
        'legal': <Object?>[],
        'finished_at': at,
      },
      CorrectedEvent() => {'outcome': event.json['outcome'], 'settled': false, 'rating_changes': null},
      SettledEvent() => {'rating_changes': event.json['rating_changes'], 'settled': true},
      ClockEvent() => taken(['clock', 'abort_at', 'claim_win_at']),
      Synced() => taken(['clock']),
      TouchedEvent(:final square, :final legal) => {'touched': square, 'legal': legal, 'claimable': null},
      PresenceEvent() => taken(['claim_win_at']),
      ChatEvent(:final text) when text.isNotEmpty => {
        'chat_lines': withOneMore('chat_lines', ['seq', 'by', 'text', 'at']),
      },
      DrawOfferedEvent(:final by) => {'draw_offer': by},
      DrawDeclinedEvent() => {'draw_offer': null},
      TakebackOfferedEvent(:final by) => {'takeback_offer': by},
      TakebackDeclinedEvent() => {'takeback_offer': null},
      RematchOfferedEvent(:final by) => {'rematch_offer': by},
      RematchDeclinedEvent() || RematchLapsedEvent() => {'rematch_offer': null},
      RematchStartedEvent(:final rematchGame) => {'rematch_offer': null, 'rematch_game': rematchGame},
      _ => {},
    };
  }
}

extension ClockReading on Clock {
  /// Returns what one side's clock shows at the server's time. After an outage, [at] lies in the future.
  int remainingMs(PieceColor color, int nowMs) {
    final spentMs = running == color ? max(0, nowMs - at) : 0;
    return max(0, (color == PieceColor.white ? whiteMs : blackMs) - spentMs);
  }
}
