import 'dart:async';

import 'commands.dart';
import 'errors.dart';
import 'generated/api.dart';
import 'generated/types.dart';
import 'io_platform.dart';
import 'json.dart';
import 'platform.dart';
import 'session.dart';
import 'tokens.dart';
import 'tournament_watches.dart';
import 'watches.dart';

/// One player's client. Each command is sent until it is answered, and throws an [ArbiterException] if refused.
final class Arbiter {
  /// [url] is the server's address, as in `https://chess.example.org`.
  ///
  /// [renewToken] is called for a token if there is none, shortly before it expires, and when the server
  /// refuses it.
  Arbiter(String url, {String? token, RenewToken? renewToken, ArbiterPlatform? platform})
    : _platform = platform ?? IoPlatform() {
    if (!url.trim().startsWith(RegExp('https?://.'))) {
      throw ArgumentError('It must begin with http:// or https://', 'url');
    }
    _session = Session(url.trim().replaceFirst(RegExp(r'/+$'), ''), _platform, token, renewToken);
  }

  final ArbiterPlatform _platform;
  late final Session _session;

  /// The function that ends each stream that has a listener.
  final _streamEnders = <void Function()>{};

  /// A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest.
  Api get api => _session.api;

  /// Whether the socket is open and, if there is a token, signed in.
  bool get isOnline => _session.connection.isOnline;

  /// The error that told of the player's ban, until a later call finds the ban lifted.
  ArbiterException? get banned => _session.banned;

  String? get token => _session.tokens.current;

  set token(String? token) => _session.setToken(token);

  /// The player's id, once the socket has signed in.
  String? get playerId => _session.ownGames.playerId;

  /// The server's time, for a clock's `remainingMs`.
  int get nowMs => _session.connection.time.nowMs();

  /// Gives [isOnline] when the socket is lost, and when it is back.
  Stream<bool> get onlineChanges => _news();

  /// Gives each sign-in of the socket. `games` has the ids of the player's live games.
  Stream<Hello> get hellos => _news();

  /// Gives each new game of the player's, also one that began while the socket was down.
  Stream<Game> get gamesStarted => _news();

  /// Gives each pending challenge after a sign-in, and then each new or changed one.
  Stream<Challenge> get challenges => _news();

  /// Names each board of the player's whose result an organiser sets. `api.getBoard` gives what counts.
  Stream<ResultSet> get resultsSet => _news();

  /// Names each finished game of the player's that gets an offer of a rematch, or a new result.
  Stream<GameNews> get gameNews => _news();

  /// Names each public list that has changed, of those asked for with [watchLists].
  Stream<ListChanged> get listChanges => _news();

  /// Gives the error of a ban, or of a token that was refused for good and has been dropped.
  Stream<ArbiterException> get lockouts => _news();

  /// Gives the Game once for each turn of the player's, in all their games, also those that start later.
  Stream<Game> get turns => _stream((add, _) => _session.followTurns(add));

  /// Gives the whole Game, now and after each event. It goes on after the end, for the rematch.
  Stream<GameUpdate> watch(String gameId) => _stream((add, fail) => _session.watches.add(gameId, add, fail));

  /// Gives the tournament now, and about once a second while it changes. A large field is slower.
  Stream<TournamentUpdate> watchTournament(String idOrCode) =>
      _stream((add, fail) => _session.tournaments.add(idOrCode, add, fail));

  /// Makes a guest, and plays as them. Keep the token, since it is their only way back.
  Future<SignedUp> signUp([String? name]) async {
    final guest = await api.signUp(name: name);
    token = guest.token;
    return guest;
  }

  /// Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text.
  Future<Object?> request(String method, String path, {Object? body, Json query = const {}}) =>
      _session.http.request(method, path, body: body, query: query);

  /// Opens the socket, or checks at once that it still works. Call this when the network changes.
  void connect() => _session.connection.probe();

  /// Closes the socket once the player's last move is stored, so that the server can have them notified.
  void enterBackground() => _session.enterBackground();

  /// Reconnects, and resumes every watch and the seek.
  void enterForeground() => _session.enterForeground();

  /// Says that the player has left the board but not the app, or is back. Their opponent sees them as gone.
  void setAway(bool isAway) => _session.setAway(isAway);

  /// Ends every stream, command and seek, for good.
  void close() {
    _session.close();
    for (final end in [..._streamEnders]) {
      end();
    }
    _platform.close();
  }

  /// Looks for an opponent, across reconnects. Throws with the code `seek_ended` if the seek is cancelled.
  Future<Game> findGame({
    required String timeControl,
    bool rated = false,
    bool bots = false,
    GameVisibility? visibility,
    ChatAudience? chat,
  }) {
    final settings = {
      'time_control': timeControl,
      'rated': rated,
      'bots': bots,
      'visibility': ?visibility,
      'chat': ?chat,
    };
    return _resultOf((onEnd) => _session.seeker.start(settings, onEnd));
  }

  /// Ends the seek. If it has just been matched, its game still comes in [gamesStarted].
  Future<void> cancelSeek() => _resultOf<Ok?>(_session.seeker.cancel);

  /// Plays a move, in UCI or SAN, as the next move of [game]. It is refused if the game has moved on.
  Future<Ok> move(Game game, String move) {
    for (final follower in _session.turns) {
      follower.noteMove(game.id);
    }
    return _act('move', game.id, {'move': move, 'ply': game.ply + 1, 'seen': ?_seenIn(game)});
  }

  /// Offers, answers or claims a draw. In a watched game, a resent copy cannot act in a later position.
  Future<Ok> draw(String gameId, [DrawAction action = DrawAction.offer]) =>
      _act('draw', gameId, {'action': action, 'ply': ?_session.watches.game(gameId)?.ply});

  /// Asks for a takeback, or answers. In a watched game this takes effect once, even on a double tap.
  Future<Ok> takeback(String gameId, [TakebackAction action = TakebackAction.offer]) =>
      _act('takeback', gameId, {'action': action, 'seen': ?_seenIn(_session.watches.game(gameId))});

  Future<Ok> rematch(String gameId, [RematchAction action = RematchAction.offer]) =>
      _act('rematch', gameId, {'action': action});

  /// Resigns. A game on one device needs the [color] that resigns.
  Future<Ok> resign(String gameId, [PieceColor? color]) => _act('resign', gameId, {'color': ?color});

  Future<Ok> abort(String gameId) => _act('abort', gameId, {});

  Future<Ok> claimWin(String gameId) => _act('claim_win', gameId, {});

  Future<Ok> touch(String gameId, String square) => _act('touch', gameId, {'square': square});

  Future<Ok> chat(String gameId, String text) => _act('chat', gameId, {'text': text});

  /// Asks for [listChanges] about `games`, `tournaments` or both. Ask again whenever the client is back online.
  Future<Ok> watchLists(List<String> lists) =>
      _resultOf((onResult) => _session.commands.send({'type': 'watch_lists', 'lists': lists}, onResult));

  Future<Ok> _act(String type, String gameId, Json fields) =>
      _resultOf((onResult) => _session.commands.send({'type': type, 'game_id': gameId, ...fields}, onResult));

  Stream<T> _news<T>() =>
      _stream((add, _) => _session.news.stream.where((news) => news is T).cast<T>().listen(add).cancel);

  /// Returns a stream on which each listener has a subscription of its own, until an error or [close].
  Stream<T> _stream<T>(
    void Function() Function(void Function(T) add, void Function(ArbiterException) fail) subscribe,
  ) => Stream.multi((controller) {
    late final void Function() stop;
    void end() {
      if (!_streamEnders.remove(end)) return;
      stop();
      controller.close();
    }

    _streamEnders.add(end);
    controller.onCancel = end;
    stop = subscribe(controller.add, (error) {
      if (error.code != 'closed') controller.addError(error);
      scheduleMicrotask(end);
    });
  });
}

/// With the `seq` that the player has seen, the server can drop a command that a takeback has overtaken.
int? _seenIn(Game? game) => game != null && game.takebacks ? game.seq : null;

Future<T> _resultOf<T>(void Function(OnResult onResult) start) {
  final answered = Completer<T>();
  start(
    (result) => result is ArbiterException ? answered.completeError(result) : answered.complete(result as T),
  );
  return answered.future;
}
