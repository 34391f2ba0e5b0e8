// The server's time, estimated from pings.

import 'platform.dart';

const _timeSamples = 8;

final class ServerTime {
  ServerTime(this._platform);

  final ArbiterPlatform _platform;
  var _samples = <({int roundTripMs, int offsetMs})>[];
  var _offsetMs = 0;

  int get sampleCount => _samples.length;

  int nowMs() => _platform.nowMs() + _offsetMs;

  /// Forgets the samples, since the device may have slept. [serverMs] serves until the next sample.
  void restart(int? serverMs) {
    _samples = [];
    if (serverMs != null) _offsetMs = serverMs - _platform.nowMs();
  }

  /// The quickest of the recent pings sets the time, since it has the smallest error.
  void addSample(int serverMs, int roundTripMs) {
    final offsetMs = serverMs + roundTripMs ~/ 2 - _platform.nowMs();
    // An old sample that contradicts the new one dates from before a sleep, in which the device's timer stood.
    final agreeing = _samples.where(
      (old) => (old.offsetMs - offsetMs).abs() <= roundTripMs + old.roundTripMs + 2,
    );
    _samples = [(roundTripMs: roundTripMs, offsetMs: offsetMs), ...agreeing.take(_timeSamples - 1)];
    _offsetMs = _samples.reduce((a, b) => b.roundTripMs < a.roundTripMs ? b : a).offsetMs;
  }
}
