import 'dart:async';
import 'dart:convert';
import 'dart:developer';
import 'dart:io';
import 'dart:math' show Random;

import 'platform.dart';

/// The platform of phones, desktops and servers. On the web, override [openSocket] and [sendRequest].
class IoPlatform implements ArbiterPlatform {
  final _originMs = DateTime.now().millisecondsSinceEpoch;
  final _stopwatch = Stopwatch()..start();
  final _random = Random.secure();
  HttpClient? _http;

  @override
  ArbiterSocket openSocket(Uri url, SocketListener listener) {
    // The handshake has a client of its own, since only closing that can call it off.
    final handshake = HttpClient();
    WebSocket? socket;
    Future<void> read() async {
      try {
        final opened = socket = await WebSocket.connect('$url', customClient: handshake);
        listener.onOpen();
        await opened.cast<String>().forEach(listener.onText);
      } on IOException {
        // The listener learns of it below, as of any other end.
      } finally {
        listener.onClose();
      }
    }

    unawaited(read());
    return (
      send: (text) => socket?.readyState == WebSocket.open ? socket?.add(text) : null,
      close: () {
        socket?.close(WebSocketStatus.normalClosure).ignore();
        handshake.close(force: true);
      },
    );
  }

  @override
  Future<ArbiterResponse> sendRequest(ArbiterRequest request) async {
    final patience = Duration(milliseconds: request.patienceMs);
    final sent = await (_http ??= HttpClient()).openUrl(request.method, request.url).timeout(patience);
    request.headers.forEach(sent.headers.set);
    final body = utf8.encode(request.body ?? '');
    sent
      ..contentLength = body.length
      ..add(body);
    try {
      final response = await sent.close().timeout(patience);
      final isJson = response.headers.contentType?.subType.contains('json') ?? false;
      return (
        status: response.statusCode,
        isJson: isJson,
        text: await utf8.decodeStream(response.timeout(patience)),
      );
    } on TimeoutException {
      sent.abort();
      rethrow;
    }
  }

  @override
  void Function() startTimer(int delayMs, void Function() action) =>
      Timer(Duration(milliseconds: delayMs), action).cancel;

  @override
  int nowMs() => _originMs + _stopwatch.elapsedMilliseconds;

  @override
  double random() => _random.nextDouble();

  @override
  void reportError(Object error, StackTrace trace) =>
      log('A task of the client has failed', name: 'arbiter_client', error: error, stackTrace: trace);

  @override
  void close() {
    _http?.close();
    _http = null;
  }
}
