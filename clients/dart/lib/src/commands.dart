// Socket commands, each of which is sent until it is answered.

import 'dart:convert';

import 'connection.dart';
import 'errors.dart';
import 'generated/types.dart';
import 'json.dart';
import 'platform.dart';
import 'timers.dart';

/// Is given an [Ok], an [ArbiterException], or null if a later command has taken the command's place.
typedef OnResult = void Function(Object? result);

const _tryAgain = {'unavailable', 'rate_limited'};
const _longestResendMs = 1000;
// The server closes the socket on a frame that is far too large, so resending one would never end.
const _mostMessageCharacters = 16384;

final class _Unanswered {
  _Unanswered(this.message, this.onResult);

  final Json message;
  final OnResult? onResult;
  var failures = 0;
}

final class Commands {
  Commands(this._connection, this._platform, this._onAnswered) : _timers = Timers(_platform);

  final Connection _connection;
  final ArbiterPlatform _platform;
  final void Function(Json message) _onAnswered;

  /// Commands and their retry timers are both kept by `ref`.
  final _unanswered = <Object, _Unanswered>{};
  final Timers _timers;
  var _lastRef = 0;

  List<Json> get waiting => [for (final command in _unanswered.values) command.message];

  /// Returns whether a command with these fields has yet to be answered.
  bool isWaiting(Json fields) => waiting.any(_having(fields));

  void send(Json command, [OnResult? onResult]) {
    // The server knows a resent line of chat by its `ref`, so that must differ from any earlier client's.
    final ref = '${command['type'] == 'chat' ? _platform.randomKey() : ''}${++_lastRef}';
    final message = {...command, 'ref': ref};
    if (jsonEncode(message).length > _mostMessageCharacters) {
      return onResult?.call(ArbiterException('too_large', 'A message on the socket may have 16 KiB.'));
    }
    _unanswered[ref] = _Unanswered(message, onResult);
    _connection
      ..ask(message)
      ..openIfIdle();
  }

  /// Writes waiting commands to a new socket.
  void resend(List<Json> messages) {
    _timers.stopAll();
    messages.forEach(_connection.ask);
  }

  /// Hands an [Ok] or an [ArbiterException] to its command, if that still waits.
  void settle(Object ref, Object answer) {
    final command = _unanswered[ref];
    if (command == null) return;
    if (answer is ArbiterException && _tryAgain.contains(answer.code)) {
      // A watched game may lie on a shard that is down, and no other service could reach it either.
      final isWatch = '${command.message['type']}'.startsWith('watch');
      if (answer.code == 'unavailable' && !isWatch) _connection.noteUnavailable();
      final waitMs = _platform.backOffMs(command.failures++, _longestResendMs);
      return _timers.start(ref, waitMs, () => _connection.ask(command.message));
    }
    _end(ref, answer);
    _onAnswered(command.message);
  }

  /// Stops sending the commands that have these fields.
  void withdraw(Json fields) => withdrawWhere(_having(fields));

  /// Stops sending the commands that match. With an [error] they fail.
  void withdrawWhere(bool Function(Json message) matches, [ArbiterException? error]) {
    for (final message in waiting.where(matches)) {
      _end(message['ref']!, error);
    }
  }

  void _end(Object ref, Object? result) {
    _timers.stop(ref);
    _unanswered.remove(ref)?.onResult?.call(result);
  }
}

bool Function(Json message) _having(Json fields) =>
    (message) => fields.keys.every((name) => message[name] == fields[name]);
