// The WebSocket, which is replaced when it closes, falls silent or leads to a service that cannot serve.

import 'dart:convert';
import 'dart:math';

import 'json.dart';
import 'platform.dart';
import 'server_time.dart';
import 'timers.dart';
import 'tokens.dart';

abstract interface class ConnectionOwner {
  /// Is asked before each socket is opened.
  bool permitOpening();

  bool get isAwaitingAnswer;

  bool get isShortOfTime;

  void onOnline();

  void onMessage(Json message);

  void onLost();
}

const _quietLimitMs = 5000; // The client pings after this much quiet.
// The client pings sooner while a command awaits its answer, and while the player is short of time.
const _shortQuietLimitMs = 1000;
// An app that is starting slows the very first ping, so better samples of the time follow soon.
const _firstPingsEveryMs = 500;
// A busy socket is never quiet, so it is pinged this often to keep the estimate of the server's time fresh.
const _timePingEveryMs = 60000;
const _silenceLimitMs = 10000; // The client never waits longer than this for a pong or a handshake.
// The client leaves a service that says nothing for this long after a request.
const _answerLimitMs = 2500;
// After a server's fault the clocks stand for 5 s. In that time the client can leave one service and try two.
const _unavailableLimitMs = 1500;
const _longestReconnectMs = 1500;

final class Connection {
  Connection(this._url, this._platform, this._tokens, this._owner)
    : time = ServerTime(_platform),
      _timers = Timers(_platform);

  final ServerTime time;

  /// Whether the socket is open and, if there is a token, signed in.
  var isOnline = false;

  /// The token that this socket has presented.
  String? token;
  final Uri _url;
  final ArbiterPlatform _platform;
  final Tokens _tokens;
  final ConnectionOwner _owner;
  final Timers _timers;
  ArbiterSocket? _socket;

  /// This rises whenever a socket is given up, so that its late callbacks can be ignored.
  var _generation = 0;
  var _isUsed = false;
  var _isOpen = false;
  var _failures = 0;
  int? _pingSentMs;

  /// Opens the socket, unless it is open or a reconnect is due.
  void openIfIdle() {
    if (_socket == null && !_timers.isRunning('reconnect')) _open();
  }

  /// A client that has only ever used HTTP gets no socket.
  void openIfUsed() {
    if (_isUsed) openIfIdle();
  }

  /// A socket belongs to one player, so a token that may be another's needs a new socket.
  void signInAgain() {
    if (_isOpen) _open();
  }

  /// Opens the socket now, or gives an open socket a short time to answer a ping.
  void probe() {
    // A try that follows a failure may hang on a network that has just been replaced.
    if (_socket == null || (!isOnline && _failures > 0)) _open();
    if (!isOnline) return;
    _ping();
    _awaitWord();
  }

  /// Writes a request. The socket outlasts a slow answer, as long as the service answers a ping meanwhile.
  void ask(Json message) {
    if (!isOnline) return;
    write(message);
    _awaitWord();
    _timers.startIfIdle('short quiet', _shortQuietLimitMs, _checkAfterShortQuiet);
  }

  /// While offline the message is dropped.
  void write(Json message) {
    if (isOnline) _socket?.send(jsonEncode(message));
  }

  /// The service is left, unless it soon shows that it works.
  void noteUnavailable() => _timers.startIfIdle('unavailable', _unavailableLimitMs, reconnect);

  void reconnect() {
    close();
    _timers.start('reconnect', _platform.backOffMs(_failures++, _longestReconnectMs), _open);
    _owner.onLost();
  }

  void close() {
    final socket = _socket;
    _timers.stopAll();
    _generation++;
    _socket = _pingSentMs = token = null;
    isOnline = _isOpen = false;
    socket?.close();
  }

  void _open() {
    close();
    if (!_owner.permitOpening()) return;
    final generation = _generation;
    _socket = _platform.openSocket(_url, (
      onOpen: () => generation == _generation ? _signIn() : null,
      onText: (text) => generation == _generation ? _receive(jsonDecode(text) as Json) : null,
      onClose: () => generation == _generation ? reconnect() : null,
    ));
    _isUsed = true;
    // The limit grows with each failure, since a poor network may need longer to get through at all.
    _awaitWord(min(_silenceLimitMs, _answerLimitMs * (1 + _failures)));
  }

  Future<void> _signIn() async {
    final generation = _generation;
    _isOpen = true;
    try {
      final usable = await _tokens.usable();
      if (generation != _generation) return;
      token = usable;
    } catch (error, trace) {
      _platform.reportError(error, trace);
      if (generation == _generation) reconnect(); // The next socket asks the app for a token again.
      return;
    }
    token == null ? _goOnline(null) : _socket?.send(jsonEncode({'type': 'auth', 'token': token}));
  }

  void _goOnline(int? serverMs) {
    isOnline = true;
    time.restart(serverMs);
    _ping();
    _owner.onOnline();
  }

  void _receive(Json message) {
    _timers.stop('answer');
    _timers.start('short quiet', _shortQuietLimitMs, _checkAfterShortQuiet);
    _timers.start('quiet', _quietLimitMs, _check);
    if (message case {'type': 'pong', 'now': final int serverMs}) return _pong(serverMs);
    // A service that has lost Redis still answers pings, so only other messages show that it works.
    if (message['type'] != 'error' || message['code'] != 'unavailable') _timers.stop('unavailable');
    // A socket that is online gets another `hello` for each renewed token, and has missed nothing.
    if (message['type'] == 'hello' && !isOnline) _goOnline(message['now'] as int);
    _owner.onMessage(message);
  }

  void _awaitWord([int limitMs = _answerLimitMs]) => _timers.startIfIdle('answer', limitMs, reconnect);

  /// A player's game can start at any time. Only a spectator, who has no clock, gives a ping longer.
  void _check() => token == null ? _ping() : probe();

  void _checkAfterShortQuiet() {
    if (_owner.isShortOfTime || _owner.isAwaitingAnswer) probe();
  }

  void _ping() {
    if (_pingSentMs != null) return;
    _pingSentMs = _platform.nowMs();
    write({'type': 'ping'});
    _timers.start('silence', _silenceLimitMs, reconnect);
  }

  void _pong(int serverMs) {
    final sentMs = _pingSentMs;
    if (sentMs == null) return;
    time.addSample(serverMs, _platform.nowMs() - sentMs);
    _pingSentMs = null;
    _failures = 0;
    _timers.stop('silence');
    _timers.start('ping', time.sampleCount < 3 ? _firstPingsEveryMs : _timePingEveryMs, _check);
  }
}
