// All that the client needs from outside. Only `IoPlatform` touches the network, a timer or a clock.

typedef SocketListener = ({
  void Function() onOpen,
  void Function(String text) onText,
  // This is also called if the socket never opens.
  void Function() onClose,
});

typedef ArbiterSocket = ({void Function(String text) send, void Function() close});

typedef ArbiterRequest = ({
  String method,
  Uri url,
  Map<String, String> headers,
  String? body,
  // The request must fail if the server is silent for this long.
  int patienceMs,
});

typedef ArbiterResponse = ({int status, bool isJson, String text});

abstract interface class ArbiterPlatform {
  /// Must not call the listener before it returns.
  ArbiterSocket openSocket(Uri url, SocketListener listener);

  /// Throws an [Exception] if no whole answer comes.
  Future<ArbiterResponse> sendRequest(ArbiterRequest request);

  /// Returns a function that stops the timer.
  void Function() startTimer(int delayMs, void Function() action);

  /// Returns roughly the Unix time. It must not jump when somebody sets the device's date.
  int nowMs();

  /// Returns a number from 0 up to 1.
  double random();

  /// Takes an error that no caller waits for, such as one that the app's `renewToken` has thrown.
  void reportError(Object error, StackTrace trace);

  void close();
}
