// The watched games, each kept whole from its events and resumed from its cursor.

import 'commands.dart';
import 'connection.dart';
import 'errors.dart';
import 'game.dart';
import 'generated/types.dart';
import 'json.dart';

/// The whole Game after an event. The first event is a snapshot.
typedef GameUpdate = ({Game game, GameEvent event});

final class _Listener {
  _Listener(this.onChange, this.onError);

  final void Function(GameUpdate update) onChange;
  final void Function(ArbiterException error) onError;
  var hasSnapshot = false;
}

final class _Watch {
  Game? game;
  final listeners = <_Listener>{};
}

Json _watchOf(String gameId) => {'type': 'watch', 'game_id': gameId};

final class Watches {
  Watches(this._connection, this._commands);

  final Connection _connection;
  final Commands _commands;
  final _byGame = <String, _Watch>{};

  /// Returns a function that removes the listener. An error ends the watch.
  void Function() add(
    String gameId,
    void Function(GameUpdate) onChange,
    void Function(ArbiterException) onError,
  ) {
    final listener = _Listener(onChange, onError);
    final watch = _byGame.putIfAbsent(gameId, _Watch.new)..listeners.add(listener);
    _catchUp(gameId, watch);
    return () {
      if (!watch.listeners.remove(listener) || watch.listeners.isNotEmpty) return;
      _byGame.remove(gameId);
      _commands.withdraw(_watchOf(gameId));
      _connection.write({'type': 'unwatch', 'game_id': gameId});
    };
  }

  /// Returns the Game as far as it is known, if it is watched.
  Game? game(String gameId) => _byGame[gameId]?.game;

  Iterable<Game> get games => _byGame.values.map((watch) => watch.game).nonNulls;

  /// Until a `watch` has its `ok`, the events may be a replay of the past.
  bool isCatchingUp(String gameId) => _commands.isWaiting(_watchOf(gameId));

  /// Watches every game again, on a new socket.
  void resume() => _byGame.forEach(_catchUp);

  void failAll(ArbiterException error) {
    for (final gameId in [..._byGame.keys]) {
      fail(gameId, error);
    }
  }

  void advance(String gameId, int seq, GameEvent event) {
    final watch = _byGame[gameId];
    if (watch == null) return;
    final held = watch.game;
    final Game game;
    if (event is Snapshot) {
      game = event.game;
      if (held != null && game.ply < held.ply) _dropMovesAfter(game);
    } else {
      if (held == null) return;
      final expectedSeq = held.seq + (event is Synced ? 0 : 1);
      if (seq > expectedSeq && !isCatchingUp(gameId)) _catchUp(gameId, watch);
      if (seq != expectedSeq) return;
      game = held.after(event);
    }
    watch.game = game;
    for (final listener in [...watch.listeners]) {
      listener.hasSnapshot |= event is Snapshot;
      // One listener may remove another, which must then hear no more.
      if (listener.hasSnapshot && watch.listeners.contains(listener)) {
        listener.onChange((game: game, event: event));
      }
    }
  }

  /// The game has gone back. Its next move may still be stored, but a later one has lost its position.
  void _dropMovesAfter(Game game) => _commands.withdrawWhere(
    (sent) => sent['type'] == 'move' && sent['game_id'] == game.id && sent['ply'] as int > game.ply + 1,
    ArbiterException('stale_ply', 'The game has gone back to before this move.'),
  );

  void _catchUp(String gameId, _Watch watch) {
    // Without `since`, the server answers with a snapshot.
    final since = watch.listeners.every((listener) => listener.hasSnapshot) ? watch.game?.cursor : null;
    _commands.withdraw(_watchOf(gameId));
    _commands.send({..._watchOf(gameId), 'since': ?since}, (result) {
      if (result is ArbiterException) fail(gameId, result);
    });
  }

  void fail(String gameId, ArbiterException error) {
    final watch = _byGame.remove(gameId);
    final listeners = [...?watch?.listeners];
    watch?.listeners.clear();
    for (final listener in listeners) {
      listener.onError(error);
    }
  }
}
