// Plays the transcripts that all three clients share. Their README has the format.
// Run it from the package's folder: dart run test/transcripts.dart

import 'dart:async';
import 'dart:convert';
import 'dart:io';

import 'package:arbiter_client/arbiter_client.dart';

import 'fake_platform.dart';

final folder = Directory('../transcripts');
final samples = jsonDecode(File('${folder.path}/samples.json').readAsStringSync()) as Json;

Object? expanded(Object? part) => switch (part) {
  List<Object?>() => [
    for (final one in part)
      if (one case {'do': final String name}) ...expanded(samples[name]) as List<Object?> else expanded(one),
  ],
  Json() => {
    ...?samples[part['like']] as Json?,
    ...part,
  }.map((name, value) => MapEntry(name, expanded(value)))..remove('like'),
  _ => part,
};

/// Returns [actual] with only the fields that [wanted] has.
Object? cutTo(Object? wanted, Object? actual) => switch ((wanted, actual)) {
  (final List<Object?> wanted, final List<Object?> actual) => [
    for (final (index, one) in actual.indexed) cutTo(wanted.elementAtOrNull(index), one),
  ],
  (final Json wanted, final Json actual) => wanted.map(
    (name, value) => MapEntry(name, cutTo(value, actual[name])),
  ),
  _ => actual,
};

void Function(Json step) appWith(FakePlatform platform, Json transcript) {
  final client = Arbiter(
    'http://server',
    token: {'token': 'first', ...transcript}['token'] as String?,
    renewToken: transcript['renews'] == true ? platform.renewToken : null,
    platform: platform,
  );
  final note = platform.note;
  Game? game;
  StreamSubscription<void>? watching;
  void keep(String channel, Game given) => note(channel, (game = given).json);
  void fail(Object error) => note('watch_errors', (error as ArbiterException).code);
  int? left(PieceColor color) => game?.clock?.remainingMs(color, client.nowMs);
  client.gamesStarted.listen((game) => note('started', game.json));
  client.resultsSet.listen((board) => note('result_set', board.json));
  client.challenges.listen((challenge) => note('challenge', challenge.json));
  client.lockouts.listen((error) => note('lockouts', error.code));

  Future<Object?>? call(Json step) {
    switch (step['call']) {
      case 'connect':
        client.connect();
      case 'background':
        client.enterBackground();
      case 'foreground':
        client.enterForeground();
      case 'close':
        client.close();
      case 'watch':
        watching = client.watch('g').listen((update) => keep('game', update.game), onError: fail);
      case 'unwatch':
        watching?.cancel();
      case 'turns':
        client.turns.listen((game) => keep('turn', game));
      case 'watch_tournament':
        client
            .watchTournament('CODE')
            .listen(
              (update) => note('tournament', {...update.tournament.json, 'events': update.events.length}),
              onError: fail,
            );
      case 'read':
        note('state', {
          ...{'online': client.isOnline, 'token': client.token, 'banned': client.banned != null},
          ...{'now': client.nowMs, 'white_ms': left(PieceColor.white), 'black_ms': left(PieceColor.black)},
        });
      case 'move':
        return client.move(game!, step['move'] as String);
      case 'draw':
        return client.draw('g');
      case 'chat':
        return client.chat('g', (step['text'] as String) * (step['times'] as int));
      case 'find_game':
        return client.findGame(timeControl: '3+2');
      case 'cancel_seek':
        return client.cancelSeek();
      case 'request':
        return client.request(step['method'] as String, step['path'] as String);
      case final String unknown:
        throw ArgumentError(unknown);
    }
    return null;
  }

  return (step) async {
    try {
      if (call(step) case final called?) {
        final result = await called;
        note('results', {'call': step['call'], 'game_id': result is Game ? result.id : null});
      }
    } on ArbiterException catch (error) {
      note('results', {'call': step['call'], 'error': error.code, 'reason': error.reason});
    }
  };
}

/// Returns what went wrong, if anything.
Future<String?> play(Json transcript) async {
  final platform = FakePlatform();
  final call = appWith(platform, transcript);
  for (final step in (expanded(transcript['steps']) as List<Object?>).cast<Json>()) {
    platform.noted.clear();
    call(step);
    await platform.play(step);
    for (final MapEntry(key: channel, value: wanted) in {
      ...?step['expect'] as Json?,
      'failures': <Object?>[],
    }.entries) {
      final actual = jsonEncode(cutTo(wanted, platform.noted[channel] ?? []));
      if (actual != jsonEncode(wanted)) return '$channel was $actual at ${jsonEncode(step)}';
    }
  }
  return null;
}

Future<void> main() async {
  var passed = 0;
  for (final file in folder.listSync().whereType<File>()) {
    if (!file.path.endsWith('.json') || file.path.endsWith('samples.json')) continue;
    for (final transcript in (jsonDecode(file.readAsStringSync()) as List<Object?>).cast<Json>()) {
      final failure = await play(transcript);
      if (failure == null) {
        passed++;
      } else {
        print('FAILED: ${transcript['about']}\n  $failure');
        exitCode = 1;
      }
    }
  }
  print('$passed passed');
}
