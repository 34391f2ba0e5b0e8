// Waiting, and chance.

import 'dart:async';
import 'dart:math';

import 'platform.dart';

const _firstRetryMs = 250;
const _longestRetryMs = 3000;

extension Waiting on ArbiterPlatform {
  Future<void> sleep(int delayMs) {
    final woken = Completer<void>();
    startTimer(delayMs, woken.complete);
    return woken.future;
  }

  /// Returns a wait that doubles with each failure.
  ///
  /// The jitter keeps clients that failed together from returning together.
  int backOffMs(int failures, [int longestMs = _longestRetryMs]) =>
      (min(longestMs, _firstRetryMs * pow(2.0, failures)) * (1 - random() / 2)).round();

  /// Returns a text that no other client of this player's will draw. It need not be secret.
  String randomKey() =>
      [for (var part = 0; part < 3; part++) (random() * 0xffffffff).floor().toRadixString(36)].join();
}

/// Timers by name. Starting a timer replaces any other of the same name.
final class Timers {
  Timers(this._platform);

  final ArbiterPlatform _platform;
  final _running = <Object, void Function()>{};

  void start(Object name, int delayMs, void Function() action) {
    stop(name);
    _running[name] = _platform.startTimer(delayMs, () {
      _running.remove(name);
      action();
    });
  }

  void startIfIdle(Object name, int delayMs, void Function() action) {
    if (!isRunning(name)) start(name, delayMs, action);
  }

  bool isRunning(Object name) => _running.containsKey(name);

  void stop(Object name) => _running.remove(name)?.call();

  void stopAll() => [..._running.keys].forEach(stop);
}
