// The player's token, and its renewal through the app's callback.

import 'errors.dart';

/// Returns a fresh token, or null if the player has signed out. If it throws, it is called again later.
typedef RenewToken = Future<String?> Function();

// A fresh token can expire unused while the phone sleeps, so one refusal of a fresh token proves nothing.
const _mostRenewalsInVain = 2;

final class Tokens {
  Tokens(this.current, this._renewToken, this._onEnd) : _isSpent = current == null && _renewToken != null;

  String? current;
  final RenewToken? _renewToken;

  /// Is called when the token has been dropped, and there is no other to be had.
  final void Function(ArbiterException error) _onEnd;
  bool _isSpent;
  var _renewalsInVain = 0;
  Future<void>? _renewal;

  bool get canRenew => _renewToken != null;

  void set(String? token) {
    current = token;
    _isSpent = false;
    _renewalsInVain = 0;
  }

  /// Returns the token to use. One that the server has refused is renewed first.
  Future<String?> usable() async {
    if (_isSpent) await renew();
    return current;
  }

  /// All who ask at the same time share one call of the app's callback.
  Future<void> renew() => _renewal ??= _askApp().whenComplete(() => _renewal = null);

  void noteAccepted(String? token) {
    if (token == current) _renewalsInVain = 0;
  }

  /// Returns whether a try with a renewed token is worthwhile.
  bool noteRefused(String token, ArbiterException error) {
    if (token == current && !_isSpent) {
      _isSpent = canRenew && _renewalsInVain++ < _mostRenewalsInVain;
      if (!_isSpent) _end(error);
    }
    return canRenew && current != null;
  }

  Future<void> _askApp() async {
    final old = current;
    final token = await _renewToken?.call();
    if (current != old) return; // The app has set a token itself meanwhile.
    if (token == null) return _end(ArbiterException('unauthorized', 'The app has no token for this player.'));
    current = token;
    _isSpent = false;
  }

  void _end(ArbiterException error) {
    set(null);
    _onEnd(error);
  }
}
