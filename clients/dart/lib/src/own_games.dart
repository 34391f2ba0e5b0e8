// The player's games. The app is told of each new one once, also if it began while the socket was down.

import 'errors.dart';
import 'generated/types.dart';
import 'watches.dart';

final class OwnGames {
  OwnGames(this._watches, this._onStart);

  String? playerId;
  final Watches _watches;
  final void Function(Game game) _onStart;

  /// The id of each live game maps to whether [_onStart] has had that game.
  var _isTold = <String, bool>{};

  /// The id of each game whose snapshot is awaited maps to the function that ends its watch.
  final _fetches = <String, void Function()>{};

  List<String> get ids => [..._isTold.keys];

  /// The games in a player's first `hello` are no news. In a later one, any further game is.
  void noteHello(Hello hello) {
    final before = hello.player.id == playerId ? _isTold : null;
    playerId = hello.player.id;
    _isTold = {for (final id in hello.games) id: before?[id] ?? false};
    if (before != null) hello.games.where((id) => !before.containsKey(id)).forEach(fetchAndTell);
  }

  void noteStarted(Game game) {
    if (_isTold[game.id] != true) _tell(game);
  }

  void noteFinished(String gameId) => _isTold.remove(gameId);

  /// Tells of a game that the server has named only by its id.
  void fetchAndTell(String gameId, [void Function(ArbiterException error)? onError]) {
    final stopEarlier = _fetches[gameId];
    _fetches[gameId] = _watches.add(gameId, (update) => _tell(update.game), (error) {
      _fetches.remove(gameId);
      onError?.call(error);
    });
    stopEarlier?.call();
  }

  void _tell(Game game) {
    final stopFetch = _fetches.remove(game.id);
    _isTold[game.id] = true;
    _onStart(game);
    stopFetch?.call();
  }
}
