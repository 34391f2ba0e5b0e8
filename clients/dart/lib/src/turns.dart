// Follows all of the player's games, and says once for each turn that it is theirs.

import 'commands.dart';
import 'errors.dart';
import 'game.dart';
import 'generated/types.dart';
import 'own_games.dart';
import 'watches.dart';

final class _Followed {
  _Followed(this.stop);

  final void Function() stop;

  /// The position of the last turn that the app was told of. It is cleared when the app moves.
  String? ponderedFen;

  /// The position has changed since the app was last told of a turn.
  var isNew = false;
}

final class Turns {
  Turns(this._commands, this._watches, this._ownGames, this._onTurn, this._onError);

  final Commands _commands;
  final Watches _watches;
  final OwnGames _ownGames;
  final void Function(Game game) _onTurn;

  /// Is called when one game can no longer be followed, until the next sign-in.
  final void Function(ArbiterException error) _onError;
  final _byGame = <String, _Followed>{};

  void follow(String gameId) => _byGame[gameId] ??= _Followed(
    _watches.add(gameId, _noteChange, (error) {
      _leave(gameId);
      _onError(error);
    }),
  );

  /// If the position comes back after this move, as by a takeback, that is a new turn.
  void noteMove(String gameId) => _byGame[gameId]?.ponderedFen = null;

  /// Tells of a new turn, unless the position may be an old one or its move is already on its way.
  void check(String gameId) {
    final (followed, game) = (_byGame[gameId], _watches.game(gameId));
    if (followed == null || !followed.isNew || game == null) return;
    if (game.seatOf(game.turn).id != _ownGames.playerId || _watches.isCatchingUp(gameId)) return;
    if (_commands.isWaiting({'type': 'move', 'game_id': gameId, 'ply': game.ply + 1})) return;
    followed
      ..ponderedFen = game.fen
      ..isNew = false;
    _onTurn(game);
  }

  void stop() => [..._byGame.keys].forEach(_leave);

  void _noteChange(GameUpdate update) {
    final (:game, :event) = update;
    if (game.outcome != null) return _leave(game.id);
    final followed = _byGame[game.id]!;
    if ((event is MoveEvent || event is Snapshot) && game.fen != followed.ponderedFen) {
      followed
        ..ponderedFen = null
        ..isNew = true;
    }
    check(game.id);
  }

  void _leave(String gameId) => _byGame.remove(gameId)?.stop();
}
