name: arbiter_client
version: 1.0.0
description: A client for the Arbiter chess server, for Flutter and Dart. It has no dependency.
environment:
  sdk: ^3.8.0
