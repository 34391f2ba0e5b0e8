// The player's token, and its renewal through the app's callback.

import 'dart:async';

import 'errors.dart';
import 'platform.dart';
import 'timers.dart';

/// Returns a fresh token, or null if the player has signed out. If it throws, it is called again later.
typedef RenewToken = Future<String?> Function();

// After each refusal in a row, the app is asked once this wait has passed. Then the token is dropped. One refusal
// of a fresh token proves nothing: it may have expired while the phone slept, or come from the app's cache.
const _renewalWaitsMs = [0, 1500, 3000];
// The app's own request may hang on a dead link, so after this long the app is asked again.
const _renewalPatienceMs = 10000;

String? _tidied(String? token) => token == null || token.trim().isEmpty ? null : token.trim();

final class Tokens {
  Tokens(String? token, this._renewToken, this._platform, this._onEnd) {
    set(token);
    _isSpent = current == null && canRenew;
  }

  String? current;
  final RenewToken? _renewToken;
  final ArbiterPlatform _platform;

  /// Is called when the token has been dropped, and there is no other to be had.
  final void Function(ArbiterException error) _onEnd;
  var _isSpent = false;
  var _hasExpired = false;
  var _refusals = 0;
  Future<void>? _renewal;

  bool get canRenew => _renewToken != null;

  void set(String? token) {
    current = _tidied(token);
    _isSpent = false;
    _refusals = 0;
  }

  /// Returns the token to use. One that the server has refused is renewed first.
  Future<String?> usable() async {
    while (_isSpent) {
      await renew();
    }
    return current;
  }

  /// All who ask at the same time share one call of the app's callback.
  Future<void> renew() => _renewal ??= _askApp().whenComplete(() => _renewal = null);

  void noteAccepted(String? token) {
    if (token == current) _refusals = 0;
  }

  /// Returns whether a try with a renewed token is worthwhile.
  bool noteRefused(String token, ArbiterException error) {
    if (token == current && !_isSpent) _spend(error);
    return canRenew && current != null;
  }

  Future<void> _askApp() async {
    final old = current;
    if (_refusals > 1) await _platform.sleep(_renewalWaitsMs[_refusals - 1]);
    final (asking, tooLate) = (_renewToken!(), Completer<Never>());
    final stopTimer = _platform.startTimer(_renewalPatienceMs, () {
      tooLate.completeError(ArbiterException('unreachable', "The app's callback gave no token in time."));
    });
    final token = _tidied(await Future.any([asking, tooLate.future]).whenComplete(stopTimer));
    if (current != old) return; // The app has set a token itself meanwhile.
    final none = ArbiterException('unauthorized', 'The app has no fresh token for this player.');
    if (token == null) return _end(none);
    if (token == old && _isSpent) {
      // An app that gives the expired token again has it in a cache, and will soon have a fresh one.
      if (_hasExpired) throw ArbiterException('token_expired', 'The app gave the expired token again.');
      return _spend(none);
    }
    current = token;
    _isSpent = false;
  }

  void _spend(ArbiterException error) {
    _hasExpired = error.code == 'token_expired';
    _isSpent = canRenew && _refusals++ < _renewalWaitsMs.length;
    if (!_isSpent) _end(error);
  }

  void _end(ArbiterException error) {
    set(null);
    _onEnd(error);
  }
}
