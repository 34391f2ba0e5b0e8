// Joins the parts of the protocol: passes each message to its part, and resumes them all on a new socket.

import 'dart:async';
import 'dart:math';

import 'commands.dart';
import 'connection.dart';
import 'errors.dart';
import 'game.dart';
import 'generated/api.dart';
import 'generated/types.dart';
import 'http.dart';
import 'json.dart';
import 'own_games.dart';
import 'platform.dart';
import 'seeker.dart';
import 'timers.dart';
import 'tokens.dart';
import 'tournament_watches.dart';
import 'turns.dart';
import 'watches.dart';

// These commands apply only to the socket that carried them, so a new socket gets new ones and no copies.
const _forOneSocket = {'auth', 'watch', 'watch_tournament', 'watch_lists', 'seek', 'away'};
const _shortOfTimeMs = 20000;
// A token is renewed this long before it expires, or halfway there if it has less than twice that left.
const _renewalLeadMs = 60000;
// The least wait keeps the client from asking in a loop if the app returns the old token. The most keeps the
// delay within a 32-bit timer.
const _renewalWaitMs = (least: 500, most: 86400000);

final class Session implements ConnectionOwner, HttpOwner {
  Session(this._url, this._platform, String? token, RenewToken? renewToken) {
    tokens = Tokens(token, renewToken, _platform, (error) {
      setToken(null); // The client carries on as a spectator, until the app sets a new token.
      // The player's acts fail with the real cause, and not for want of a token on the next socket.
      seeker.end(error);
      commands.withdrawWhere((message) => !_isForOneSocket(message), error);
      news.add(error);
    });
  }

  /// Carries each [Hello], [ResultSet], new [Game] and [Challenge], each ban or sign-out, and whether the
  /// client is online.
  final news = StreamController<Object>.broadcast();
  ArbiterException? banned;
  late final Tokens tokens;
  late final http = Http(_url, _platform, tokens, this);
  late final api = Api(http);
  late final Connection connection = Connection(
    Uri.parse('ws${_url.substring(4)}/v1/ws'),
    _platform,
    tokens,
    this,
  );
  late final Commands commands = Commands(connection, _platform, _noteAnswered);
  late final watches = Watches(connection, commands);
  late final tournaments = TournamentWatches(connection, commands, _platform, api);
  late final OwnGames ownGames = OwnGames(watches, _noteNewGame);
  late final seeker = Seeker(connection, commands, ownGames);
  final turns = <Turns>{};
  final String _url;
  final ArbiterPlatform _platform;
  late final _timers = Timers(_platform);
  var _isClosed = false;
  var _isAway = false;
  var _isInBackground = false;
  var _isKnownOffline = false;

  void setToken(String? token) {
    tokens.set(token);
    _timers.stop('renewal');
    if (tokens.current == null) ownGames.playerId = null;
    if (banned != null) connection.openIfUsed();
    banned = null;
    connection.signInAgain();
  }

  /// Returns a function that stops it.
  void Function() followTurns(void Function(Game game) onTurn) {
    final added = Turns(commands, watches, ownGames, onTurn, (error) {
      if (error.code != 'closed' && error.code != 'banned') _platform.reportError(error, StackTrace.current);
    });
    turns.add(added);
    if (connection.isOnline) _follow(ownGames.ids);
    connection.openIfIdle();
    return () => turns.remove(added..stop());
  }

  void setAway(bool isAway) {
    if (isAway == _isAway) return;
    _isAway = isAway;
    _tellAway();
  }

  void enterBackground() {
    _isInBackground = true;
    _restIfIdle();
  }

  void enterForeground() {
    if (_isInBackground && connection.isOnline) seeker.place();
    _isInBackground = false;
    connection.probe();
  }

  void close() {
    _isClosed = true;
    _stop(ArbiterException('closed', 'The client was closed.'));
  }

  /// A call that comes after the app has closed the client fails, and opens nothing.
  @override
  bool permitOpening() {
    if (_isClosed) close();
    return !_isClosed;
  }

  /// Closes the socket, and ends all that is under way with the error.
  void _stop(ArbiterException error) {
    connection.close();
    _timers.stopAll();
    seeker.end(error);
    watches.failAll(error);
    tournaments.failAll(error);
    commands.withdrawWhere((_) => true, error);
  }

  @override
  bool get isAwaitingAnswer => commands.waiting.isNotEmpty;

  @override
  bool get isShortOfTime => [
    for (final game in watches.games)
      if (game.clock case final clock? when clock.running != null)
        for (final color in [PieceColor.white, PieceColor.black])
          if (game.seatOf(color).id == ownGames.playerId) clock.remainingMs(color, connection.time.nowMs()),
  ].any((leftMs) => leftMs < _shortOfTimeMs);

  @override
  void onOnline() {
    _isKnownOffline = false;
    commands.withdrawWhere(_isForOneSocket);
    final waiting = commands.waiting;
    // The games come first, so that the events of a resent move reach this socket.
    watches.resume();
    commands.resend(waiting);
    tournaments.resume();
    if (!_isInBackground) seeker.place();
    if (_isAway) _tellAway();
    news.add(true);
    _restIfIdle();
  }

  @override
  void onLost() {
    if (!_isKnownOffline) news.add(false);
    _isKnownOffline = true;
  }

  @override
  void onMessage(Json message) {
    switch (message) {
      case {'type': 'ok', 'ref': final Object ref}:
        commands.settle(ref, Ok(message));
      case {'type': 'error'}:
        _noteError(message['ref'], ArbiterException.fromJson(message));
      case {'type': 'hello'}:
        _noteHello(Hello(message));
      case {'type': 'challenge', 'challenge': final Json challenge}:
        news.add(Challenge(challenge));
      case {'type': 'result_set'}:
        news.add(ResultSet(message));
      case {'type': 'game_news'}:
        news.add(GameNews(message));
      case {'type': 'list_changed'}:
        news.add(ListChanged(message));
      case {'type': 'seek_ended'}:
        seeker.noteEnded();
      case {'type': 'game_started', 'game': final Json game}:
        ownGames.noteStarted(Game(game));
      case {'tournament_id': final String id, 'seq': final int seq, 'cursor': final String cursor}
          when '${message['type']}'.startsWith('tournament_'):
        tournaments.advance(id, (seq: seq, cursor: cursor), TournamentEvent(message), ownGames.playerId);
      case {'game_id': final String id, 'seq': final int seq, 'cursor': String _}:
        if (message['outcome'] != null) ownGames.noteFinished(id);
        watches.advance(id, seq, GameEvent(message));
    }
  }

  @override
  void onBan(ArbiterException ban) {
    if (banned == null) news.add(ban);
    banned = ban;
    _stop(ban);
  }

  /// Many routes answer a banned player too, but none under /v1/me does. After an act, the socket finds out.
  @override
  void onSuccess(String method, String path) {
    if (banned == null) return;
    if (path.startsWith('/v1/me')) banned = null;
    if (banned == null || method != 'GET') connection.openIfUsed();
  }

  bool _isForOneSocket(Json message) => _forOneSocket.contains(message['type']);

  /// In the background the socket stays only until the player's last acts have been answered.
  void _restIfIdle() {
    if (!_isInBackground || !commands.waiting.every(_isForOneSocket)) return;
    connection.close();
    onLost();
  }

  void _tellAway() {
    commands.withdraw({'type': 'away'});
    if (connection.isOnline && connection.token != null) commands.send({'type': 'away', 'away': _isAway});
  }

  void _follow(List<String> gameIds) {
    for (final follower in turns) {
      gameIds.forEach(follower.follow);
    }
  }

  void _noteHello(Hello hello) {
    banned = null;
    tokens.noteAccepted(connection.token);
    if (!connection.isOnline) return; // The app is in the background.
    if (hello.tokenExpiresAt case final expiresMs? when tokens.canRenew) _renewBefore(expiresMs);
    ownGames.noteHello(hello);
    _follow(hello.games);
    news.add(hello);
  }

  void _noteNewGame(Game game) {
    if (game.mode == Mode.random) seeker.end(game);
    if (game.tournament case final board?) tournaments.readAgain(board.id);
    _follow([game.id]);
    news.add(game);
  }

  void _noteAnswered(Json message) {
    if (message case {'game_id': final String gameId}) {
      for (final follower in turns) {
        follower.check(gameId);
      }
    }
    _restIfIdle();
  }

  void _noteError(Object? ref, ArbiterException error) {
    final token = connection.token;
    if (error.code == 'banned') {
      onBan(error);
    } else if (token != null && badTokenCodes.contains(error.code)) {
      // A command that met this refusal is kept for the next socket.
      tokens.noteRefused(token, error);
      connection.signInAgain();
    } else if (!connection.isOnline) {
      connection.reconnect(); // Only `auth` has been sent so far, so the server could not check the token.
    } else if (ref != null) {
      commands.settle(ref, error);
    } else if (error.problem case Problem(code: 'not_found', :final gameId?)) {
      watches.fail(gameId, error);
    } else if (error.code == 'not_found') {
      tournaments.resume(); // The server has ended a tournament's watch, and does not say which.
    }
  }

  void _renewBefore(int expiresMs) {
    final leftMs = expiresMs - connection.time.nowMs();
    final waitMs = leftMs - min<int>(_renewalLeadMs, leftMs ~/ 2);
    _timers.start(
      'renewal',
      waitMs.clamp(_renewalWaitMs.least, _renewalWaitMs.most),
      () => _renew(expiresMs),
    );
  }

  /// Gives the open socket a fresh token. A socket that opens later sets its own timer.
  Future<void> _renew(int expiresMs) async {
    if (!connection.isOnline) return;
    try {
      await tokens.renew();
    } catch (error, trace) {
      _platform.reportError(error, trace);
      if (connection.isOnline) _renewBefore(expiresMs);
      return;
    }
    final token = tokens.current;
    if (token == null || !connection.isOnline) return;
    commands.send({'type': 'auth', 'token': token}, (result) {
      if (result is ArbiterException) connection.signInAgain();
      if (result is Ok) connection.token = token;
    });
  }
}
