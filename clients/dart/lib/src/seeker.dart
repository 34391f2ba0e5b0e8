// The player's seek, which stands across sockets until it has led to one game.

import 'commands.dart';
import 'connection.dart';
import 'errors.dart';
import 'generated/types.dart';
import 'json.dart';
import 'own_games.dart';

final class _Standing {
  _Standing(this.settings, this.onEnd, this.since, this.isReplacement);

  final Json settings;

  /// Is given the [Game], or an [ArbiterException].
  final OnResult onEnd;

  /// The server's time at which the seek was first sent.
  int? since;

  /// The server may still hold an earlier seek, which a refusal of this one leaves standing.
  final bool isReplacement;
  var isMatched = false;
}

const _anySeek = {'type': 'seek'};
const _anyCancel = {'type': 'cancel_seek'};

ArbiterException _ended() => ArbiterException('seek_ended', 'The seek was cancelled or replaced.');

final class Seeker {
  Seeker(this._connection, this._commands, this._ownGames);

  final Connection _connection;
  final Commands _commands;
  final OwnGames _ownGames;
  _Standing? _standing;

  void start(Json settings, OnResult onEnd) {
    final since = _standing?.since; // The seek that this one replaces may have been matched unheard.
    final isReplacement = _standing != null || _commands.isWaiting(_anyCancel);
    end(_ended());
    _commands.withdraw(_anyCancel);
    _standing = _Standing(settings, onEnd, since, isReplacement);
    _connection.isOnline ? place() : _connection.openIfIdle();
  }

  /// Sends the standing seek, if any. With `since`, the server answers with a game that it has led to.
  void place() {
    final seek = _standing;
    if (seek == null || seek.isMatched) return;
    void fail(ArbiterException error) => seek == _standing ? end(error) : null;
    final since = seek.since;
    seek.since ??= _connection.time.nowMs();
    _commands.withdraw(_anySeek);
    _commands.send({...seek.settings, ..._anySeek, 'since': ?since}, (result) {
      if (result is ArbiterException) {
        fail(result);
        if (seek.isReplacement) cancel((_) {});
      }
      if (result case Ok(:final gameId?)) {
        seek.isMatched = true;
        _ownGames.fetchAndTell(gameId, fail);
      }
    });
  }

  void cancel(OnResult onResult) {
    end(_ended());
    _commands.send(_anyCancel, (result) {
      if (result case Ok(:final gameId?) when !_ownGames.ids.contains(gameId)) _ownGames.fetchAndTell(gameId);
      onResult(result);
    });
  }

  /// Takes the server's `seek_ended`. While a newer seek is on its way, that is about the seek before it.
  void noteEnded() {
    if (!_commands.isWaiting(_anySeek)) end(_ended());
  }

  void end(Object gameOrError) {
    final seek = _standing;
    _standing = null;
    _commands.withdraw(_anySeek);
    seek?.onEnd(gameOrError);
  }
}
