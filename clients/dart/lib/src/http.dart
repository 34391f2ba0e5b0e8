// HTTP requests.

import 'dart:convert';

import 'errors.dart';
import 'json.dart';
import 'platform.dart';
import 'timers.dart';
import 'tokens.dart';

const _httpAttempts = 5;
const _patienceMs = 20000;
const _longestWaitMs = 30000; // A long poll may take this much longer.
const _serverIsAway = {'unavailable', 'unreachable'};

String pathPart(Object value) => Uri.encodeComponent('$value');

/// Hears what the answers show about the current token.
abstract interface class HttpOwner {
  void onBan(ArbiterException ban);

  void onSuccess(String method, String path);
}

final class Http {
  Http(this._url, this._platform, this._tokens, this._owner);

  final String _url;
  final ArbiterPlatform _platform;
  final Tokens _tokens;
  final HttpOwner _owner;

  /// Tries again while the server is away. Every try has the same key, so a command takes effect once.
  Future<Object?> request(String method, String path, {Object? body, Json query = const {}}) async {
    final request = _prepare(method, path, body, query);
    // A sign-up is refused on a server without guests, and that says nothing about the token.
    var token = method == 'POST' && path == '/v1/players' ? null : await _tokens.usable();
    for (var attempt = 1; ; attempt++) {
      try {
        final answer = await _send(request, token);
        _tokens.noteAccepted(token);
        if (token == _tokens.current) _owner.onSuccess(method, path);
        return answer;
      } on ArbiterException catch (error) {
        if (error.code == 'banned' && token == _tokens.current) _owner.onBan(error);
        final isRenewable =
            token != null && badTokenCodes.contains(error.code) && _tokens.noteRefused(token, error);
        if (attempt == _httpAttempts || !(isRenewable || _serverIsAway.contains(error.code))) rethrow;
        if (isRenewable) {
          token = await _tokens.usable();
        } else {
          await _platform.sleep(_platform.backOffMs(attempt));
        }
      }
    }
  }

  ArbiterRequest _prepare(String method, String path, Object? body, Json query) {
    final parameters = query.map((name, value) => MapEntry(name, '$value'));
    final url = Uri.parse(_url + path).replace(queryParameters: query.isEmpty ? null : parameters);
    return (
      method: method,
      url: url,
      headers: {
        if (body != null) 'Content-Type': body is String ? 'text/plain; charset=utf-8' : 'application/json',
        if (method == 'POST') 'Idempotency-Key': _platform.randomKey(),
      },
      body: body is String? ? body : jsonEncode(body),
      patienceMs: _patienceMs + (url.queryParameters.containsKey('wait') ? _longestWaitMs : 0),
    );
  }

  Future<Object?> _send(ArbiterRequest request, String? token) async {
    if (token != null && token.contains(RegExp('[^ -~]'))) {
      throw ArbiterException('unauthorized', 'The token has characters that no header can carry.');
    }
    final (:method, :url, :headers, :body, :patienceMs) = request;
    final signed = {...headers, if (token != null) 'Authorization': 'Bearer $token'};
    final ArbiterResponse response;
    final Object? answer;
    try {
      response = await _platform.sendRequest((
        method: method,
        url: url,
        headers: signed,
        body: body,
        patienceMs: patienceMs,
      ));
      answer = response.isJson && response.text.isNotEmpty ? jsonDecode(response.text) : response.text;
    } on Exception {
      throw ArbiterException('unreachable', 'The server cannot be reached.');
    }
    if (response.status < 300) return answer;
    if (answer case {'code': String _, 'detail': String _}) throw ArbiterException.fromJson(answer as Json);
    // An answer without a code comes from a proxy in front of the server.
    final code = response.status >= 502 ? 'unavailable' : 'unexpected_answer';
    throw ArbiterException(code, 'The server answered ${response.status}.');
  }
}
