// For test_tournaments.py, which says what this does.

import 'dart:convert';

import '../../../clients/dart/lib/arbiter_client.dart';

Future<void> main(List<String> arguments) async {
  final [url, token, cupId, leagueId] = arguments;
  final client = Arbiter(url, token: token);
  final (clocks, rounds) = (<List<int>>[], <int>[]);
  final resultSet = client.resultsSet.first;

  client.gamesStarted.listen((game) {
    const colors = [PieceColor.white, PieceColor.black];
    clocks.add([for (final color in colors) game.clock!.remainingMs(color, client.nowMs)]);
    if (game.tournament!.board == 1) client.resign(game.id);
  });
  client.turns
      .where((game) => game.blackInitialMs != null)
      .listen((game) => client.move(game, game.legal[0]));
  await client.hellos.first;
  await for (final (:tournament, :events) in client.watchTournament(cupId)) {
    rounds.addAll(events.whereType<TournamentRoundEvent>().map((event) => event.round));
    if (tournament.me == null) await client.api.joinTournament(cupId);
    if (events.whereType<TournamentPlayerEvent>().any((it) => it.state == EntrantState.disqualified)) break;
  }

  final ResultSet(:round, :board) = await resultSet;
  final [match] = (await client.api.getBracket(cupId)).rounds[0].matches;
  final seen = {
    'clocks': clocks,
    'rounds': rounds,
    'result': (await client.api.getBoard(cupId, round, board)).result,
    'armageddon': [for (final game in match.games) game.armageddon],
    'teams': [
      for (final team in (await client.api.getTeams(leagueId)).teams) [team.name, team.gamePoints],
    ],
    'score': (await client.api.getRound(leagueId, 1)).matches[0].score..sort(),
  };
  print(jsonEncode(seen));
  client.close();
}
