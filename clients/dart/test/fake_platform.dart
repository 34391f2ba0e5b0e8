// A network, a clock and an app's callback for tokens, all of which a transcript's steps drive.

import 'dart:async';
import 'dart:convert';

import 'package:arbiter_client/arbiter_client.dart';

const _serverStartMs = 1800000000000;
final _renewalFails = Exception('The transcript lets this renewal fail.');

final class FakePlatform implements ArbiterPlatform {
  /// What the client has done during the present step, by channel.
  final noted = <String, List<Object?>>{};
  var _nowMs = 0;
  var _draws = 0;
  final _timers = <(int dueMs, void Function() action)>[];
  late SocketListener _listener;
  final _sent = <Json>[];
  final _keys = <String>[];
  final _requests = <Completer<ArbiterResponse>>[];
  late Completer<String?> _renewal;
  var _answersPings = true;
  var _isPinged = false;

  void note(String channel, Object? what) => (noted[channel] ??= []).add(what);

  Future<String?> renewToken() {
    note('renewals', Json.of({}));
    return (_renewal = Completer()).future;
  }

  @override
  int nowMs() => _nowMs;

  /// Each draw is new, and too small to shorten a wait.
  @override
  double random() => ++_draws / (1 << 30);

  @override
  void reportError(Object error, StackTrace trace) =>
      error == _renewalFails || error is ArbiterException ? null : note('failures', '$error $trace');

  @override
  void close() {}

  @override
  void Function() startTimer(int delayMs, void Function() action) {
    final timer = (_nowMs + delayMs, action);
    _timers.insert(_timers.lastIndexWhere((other) => other.$1 <= timer.$1) + 1, timer);
    return () => _timers.remove(timer);
  }

  @override
  ArbiterSocket openSocket(Uri url, SocketListener listener) {
    note('sockets', 'open $url');
    _listener = listener;
    return (send: (text) => _hear(jsonDecode(text) as Json), close: () => note('sockets', 'close'));
  }

  @override
  Future<ArbiterResponse> sendRequest(ArbiterRequest request) {
    final (key, token) = (request.headers['Idempotency-Key'], request.headers['Authorization']?.substring(7));
    if (key != null && !_keys.contains(key)) _keys.add(key);
    note('requests', {
      'method': request.method,
      'url': '${request.url}',
      'token': token,
      'key': _keys.indexOf('$key') + 1,
    });
    _requests.add(Completer());
    return _requests.last.future;
  }

  Future<void> play(Json step) {
    switch (step) {
      case {'pongs': final bool pongs}:
        _answersPings = pongs;
      case {'socket': final String change}:
        change == 'opens' ? _listener.onOpen() : _listener.onClose();
      case {'receive': final Json message}:
        final command = _sent.where((sent) => sent['type'] == message['ref']).lastOrNull;
        _listener.onText(jsonEncode({...message, 'ref': ?command?['ref']}));
      case {'respond': {'status': 0}}:
        _requests.removeAt(0).completeError(Exception('No answer'));
      case {'respond': {'status': final int status, 'body': final Object? body}}:
        _requests.removeAt(0).complete((status: status, isJson: body != null, text: jsonEncode(body)));
      case {'renew': false}:
        _renewal.completeError(_renewalFails);
      case {'renew': final String? token}:
        _renewal.complete(token);
    }
    return _pass(step['wait_ms'] as int? ?? 0);
  }

  Future<void> _pass(int ms) async {
    final endMs = _nowMs + ms;
    while (true) {
      await Future<void>.delayed(Duration.zero);
      if (_isPinged) {
        _isPinged = false;
        _listener.onText(jsonEncode({'type': 'pong', 'now': _serverStartMs + _nowMs}));
      } else if (_timers.isNotEmpty && _timers.first.$1 <= endMs) {
        final (dueMs, action) = _timers.removeAt(0);
        _nowMs = dueMs;
        action();
      } else {
        break;
      }
    }
    _nowMs = endMs;
  }

  void _hear(Json message) {
    if (message['type'] == 'ping') {
      _isPinged = _answersPings;
      return note('pings', message);
    }
    note('sent', {
      ...message,
      'is_copy': _sent.any((sent) => sent['ref'] != null && sent['ref'] == message['ref']),
    });
    _sent.add(message);
  }
}
