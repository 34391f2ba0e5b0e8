// Plays a random move at once in every game of one player's. Usage: dart run example/bot.dart URL TOKEN

import 'dart:io';

import 'package:arbiter_client/arbiter_client.dart';

Future<void> main(List<String> arguments) async {
  if (arguments.length != 2) stop('Usage: dart run example/bot.dart URL TOKEN');
  final client = Arbiter(arguments[0], token: arguments[1]);
  client.gamesStarted.listen((game) => print('Playing game ${game.id}'));
  client.turns.listen((game) async {
    try {
      await client.move(game, (game.legal..shuffle()).first);
    } on ArbiterException catch (error) {
      stderr.writeln(error);
    }
  });
  stop((await client.lockouts.first).detail);
}

Never stop(String message) {
  stderr.writeln(message);
  exit(1);
}
