// Generated from the server's descriptions by `make clients`. Do not edit.
// dart format off

import '../http.dart';
import '../json.dart';
import 'types.dart';

/// A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest.
final class Api {
  Api(this._http);

  final Http _http;

  /// Become a guest.
  Future<SignedUp> signUp({String? name}) async =>
      SignedUp(await _http.request('POST', '/v1/players', body: {'name': ?name}) as Json);

  /// Read several players, in the order asked. Those who do not exist are left out.
  Future<Profiles> listPlayers({required String ids}) async =>
      Profiles(await _http.request('GET', '/v1/players', query: {'ids': ids}) as Json);

  /// Read your name and ratings.
  Future<Player> getMe() async =>
      Player(await _http.request('GET', '/v1/me') as Json);

  /// Change your name. Games that have begun keep the old one.
  Future<Player> renameMe({String? name}) async =>
      Player(await _http.request('PATCH', '/v1/me', body: {'name': ?name}) as Json);

  /// Delete yourself. Live games are resigned, and past ones become anonymous.
  Future<Player> deleteMe() async =>
      Player(await _http.request('DELETE', '/v1/me') as Json);

  /// List your games, newest first.
  Future<GamesPage> listMyGames({GameStatus? status, String? cursor, int? limit, GamesTurn? turn, GamesView? view}) async =>
      GamesPage(await _http.request('GET', '/v1/me/games', query: {'status': ?status, 'cursor': ?cursor, 'limit': ?limit, 'turn': ?turn, 'view': ?view}) as Json);

  /// Download all your games as one PGN, newest first.
  Future<String> exportMyGames() async =>
      await _http.request('GET', '/v1/me/games.pgn') as String;

  /// List the groups that you are in, by id. There are at most 100, and only the operator changes them.
  Future<OwnGroups> listMyGroups() async =>
      OwnGroups(await _http.request('GET', '/v1/me/groups') as Json);

  /// List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them. The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them. Such a token is shown nobody else.
  Future<Leaderboard> getLeaderboard({RatingCategory? speed, bool? provisional, String? group, int? limit, String? cursor}) async =>
      Leaderboard(await _http.request('GET', '/v1/leaderboard', query: {'speed': ?speed, 'provisional': ?provisional, 'group': ?group, 'limit': ?limit, 'cursor': ?cursor}) as Json);

  /// List the public games that are being played, newest first. A page may be short, or empty.
  Future<SummariesPage> listPublicGames({String? cursor, int? limit, String? status}) async =>
      SummariesPage(await _http.request('GET', '/v1/games', query: {'cursor': ?cursor, 'limit': ?limit, 'status': ?status}) as Json);

  /// Start a game on one device, or against the computer.
  Future<Game> createGame({String? timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, SettingsColor? color, required NewGameMode mode, int? level, bool? career}) async =>
      Game(await _http.request('POST', '/v1/games', body: {'time_control': ?timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'color': ?color, 'mode': mode, 'level': ?level, 'career': ?career}) as Json);

  /// Read a player's name and ratings, and whether they are online.
  Future<Profile> getPlayer(String playerId) async =>
      Profile(await _http.request('GET', '/v1/players/${pathPart(playerId)}') as Json);

  /// List a player's public games, newest first. That player and the admin get all their games. A page may be short, or empty.
  Future<SummariesPage> listPlayerGames(String playerId, {String? cursor, int? limit}) async =>
      SummariesPage(await _http.request('GET', '/v1/players/${pathPart(playerId)}/games', query: {'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// List a player's rating in one speed, newest first. That player and the admin get the rating after each game. Anybody else gets it after each day.
  Future<RatingsPage> listPlayerRatings(String playerId, {RatingCategory? speed, String? cursor, int? limit}) async =>
      RatingsPage(await _http.request('GET', '/v1/players/${pathPart(playerId)}/ratings', query: {'speed': ?speed, 'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// List the time controls in which a random opponent can be sought.
  Future<Pools> listPools() async =>
      Pools(await _http.request('GET', '/v1/pools') as Json);

  /// Open a room for a friend, who joins by its code or link. Unused, it lasts a day.
  Future<Room> openRoom({String? timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, SettingsColor? color}) async =>
      Room(await _http.request('POST', '/v1/rooms', body: {'time_control': ?timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'color': ?color}) as Json);

  /// List your rooms that nobody has joined yet, newest first. There are at most 100.
  Future<RoomList> listMyRooms() async =>
      RoomList(await _http.request('GET', '/v1/me/rooms') as Json);

  /// Read a room, or wait until somebody joins it.
  Future<Room> getRoom(String code, {num? wait}) async =>
      Room(await _http.request('GET', '/v1/rooms/${pathPart(code)}', query: {'wait': ?wait}) as Json);

  /// Close your room, before anybody has joined.
  Future<Room> closeRoom(String code) async =>
      Room(await _http.request('DELETE', '/v1/rooms/${pathPart(code)}') as Json);

  /// Join a room, which starts its game. The same guest gets the same game again.
  Future<Game> joinRoom(String code) async =>
      Game(await _http.request('POST', '/v1/rooms/${pathPart(code)}/join') as Json);

  /// Challenge a player or a bot. Unanswered, a challenge lasts a day.
  Future<Challenge> createChallenge({String? timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, SettingsColor? color, required String opponent}) async =>
      Challenge(await _http.request('POST', '/v1/challenges', body: {'time_control': ?timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'color': ?color, 'opponent': opponent}) as Json);

  /// List your pending challenges, sent and received, newest first.
  Future<ChallengeList> listChallenges() async =>
      ChallengeList(await _http.request('GET', '/v1/challenges') as Json);

  /// Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting.
  Future<Challenge> getChallenge(String challengeId, {num? wait}) async =>
      Challenge(await _http.request('GET', '/v1/challenges/${pathPart(challengeId)}', query: {'wait': ?wait}) as Json);

  /// Withdraw your challenge, before it is answered.
  Future<Challenge> cancelChallenge(String challengeId) async =>
      Challenge(await _http.request('DELETE', '/v1/challenges/${pathPart(challengeId)}') as Json);

  /// Accept a challenge, which starts its game.
  Future<Challenge> acceptChallenge(String challengeId) async =>
      Challenge(await _http.request('POST', '/v1/challenges/${pathPart(challengeId)}/accept') as Json);

  /// Decline a challenge.
  Future<Challenge> declineChallenge(String challengeId, {DeclineReason? reason}) async =>
      Challenge(await _http.request('POST', '/v1/challenges/${pathPart(challengeId)}/decline', body: {'reason': ?reason}) as Json);

  /// Read a game.
  Future<Game> getGame(String gameId) async =>
      Game(await _http.request('GET', '/v1/games/${pathPart(gameId)}') as Json);

  /// Download a game as PGN, with its clock times.
  Future<String> exportGame(String gameId, {bool? annotated}) async =>
      await _http.request('GET', '/v1/games/${pathPart(gameId)}/pgn', query: {'annotated': ?annotated}) as String;

  /// Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`.
  Future<ChatRights> getChatRights(String gameId) async =>
      ChatRights(await _http.request('GET', '/v1/games/${pathPart(gameId)}/chat') as Json);

  /// Read where a game's time went: for each move what passed, what was charged, and what was given back. Time that was given back after a move shows in that move's row. When the game is over, each side's last `left_ms`, which may be in `last_turn`, is what their clock shows.
  Future<TimeAccount> getTimes(String gameId) async =>
      TimeAccount(await _http.request('GET', '/v1/games/${pathPart(gameId)}/times') as Json);

  /// Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often. One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each 10 plies.
  Future<Review> requestReview(String gameId, {num? wait}) async =>
      Review(await _http.request('POST', '/v1/games/${pathPart(gameId)}/review', query: {'wait': ?wait}) as Json);

  /// Read a review that somebody has asked for, or wait until it is done.
  Future<Review> getReview(String gameId, {num? wait}) async =>
      Review(await _http.request('GET', '/v1/games/${pathPart(gameId)}/review', query: {'wait': ?wait}) as Json);

  /// Play moves from a position, and describe the result. Nothing is stored. The outcome is that of the last position: the moves may go on past a draw by rule.
  Future<Position> describePosition({String? fen, Variant? variant, Draws? draws, List<String>? moves, List<String>? include}) async =>
      Position(await _http.request('POST', '/v1/positions', body: {'fen': ?fen, 'variant': ?variant, 'draws': ?draws, 'moves': ?moves, 'include': ?include}) as Json);

  /// Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored. The encoding is guessed, unless the `charset` of the `Content-Type` names it.
  Future<ImportedGames> readPgn(String text) async =>
      ImportedGames(await _http.request('POST', '/v1/pgn', body: text) as Json);

  /// List the computer's levels.
  Future<Levels> listLevels() async =>
      Levels(await _http.request('GET', '/v1/levels') as Json);

  /// Read how far up the ladder of the computer's levels you are.
  Future<Career> getCareer() async =>
      Career(await _http.request('GET', '/v1/me/career') as Json);

  /// Read a day's puzzle: a mate in two or three, with one solution.
  Future<Puzzle> getDailyPuzzle({String? date}) async =>
      Puzzle(await _http.request('GET', '/v1/puzzles/daily', query: {'date': ?date}) as Json);

  /// Have your moves judged. Solving today's puzzle adds to your streak.
  Future<Attempt> attemptPuzzle(String puzzleId, {required List<String> moves}) async =>
      Attempt(await _http.request('POST', '/v1/puzzles/${pathPart(puzzleId)}/attempt', body: {'moves': moves}) as Json);

  /// Learn which piece to move. It costs no streak.
  Future<Hint> getHint(String puzzleId, {String? moves}) async =>
      Hint(await _http.request('GET', '/v1/puzzles/${pathPart(puzzleId)}/hint', query: {'moves': ?moves}) as Json);

  /// Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak.
  Future<Solution> getSolution(String puzzleId) async =>
      Solution(await _http.request('GET', '/v1/puzzles/${pathPart(puzzleId)}/solution') as Json);

  /// Block a player. No seek, challenge, room or rematch brings you together, and you have no chat. They are not told.
  Future<Block> blockPlayer(String playerId) async =>
      Block(await _http.request('PUT', '/v1/me/blocks/${pathPart(playerId)}') as Json);

  /// Unblock a player.
  Future<Unblocked> unblockPlayer(String playerId) async =>
      Unblocked(await _http.request('DELETE', '/v1/me/blocks/${pathPart(playerId)}') as Json);

  /// List the players whom you have blocked, newest first.
  Future<BlocksPage> listBlocks({String? cursor, int? limit}) async =>
      BlocksPage(await _http.request('GET', '/v1/me/blocks', query: {'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// Report a player to the operator. They are not told. The same report again that day is stored once.
  Future<FiledReport> reportPlayer({required String player, String? gameId, required String text}) async =>
      FiledReport(await _http.request('POST', '/v1/reports', body: {'player': player, 'game_id': ?gameId, 'text': text}) as Json);

  /// Read your preferences.
  Future<Preferences> getPreferences() async =>
      Preferences(await _http.request('GET', '/v1/me/preferences') as Json);

  /// Turn chat off or on for yourself, or choose who watches your games and reads their chat.
  Future<Preferences> changePreferences({bool? chat, GameVisibility? visibility, ChatAudience? chatAudience}) async =>
      Preferences(await _http.request('PATCH', '/v1/me/preferences', body: {'chat': ?chat, 'visibility': ?visibility, 'chat_audience': ?chatAudience}) as Json);

  /// Take over a guest's games, career, puzzles and blocks, and their ratings where you have none. The guest's token ends. A long history goes on moving after the answer. Sending it again is safe.
  Future<Player> mergeGuest({required String guestToken}) async =>
      Player(await _http.request('POST', '/v1/me/merge', body: {'guest_token': guestToken}) as Json);

  /// Create a tournament, which you organise and need not play in. Share its `invite_url`.
  Future<Tournament> createTournament({required String timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, required String name, required System system, int? rounds, int? cycles, int? durationMs, int? startsAt, int? pauseMs, int? firstMoveMs, List<String>? tiebreaks, bool? bots, int? maxPlayers, int? games, bool? thirdPlace, int? teamBoards, EntryConditions? entry, String? keepApart, int? byes, Map<String, Object?>? metadata}) async =>
      Tournament(await _http.request('POST', '/v1/tournaments', body: {'time_control': timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'name': name, 'system': system, 'rounds': ?rounds, 'cycles': ?cycles, 'duration_ms': ?durationMs, 'starts_at': ?startsAt, 'pause_ms': ?pauseMs, 'first_move_ms': ?firstMoveMs, 'tiebreaks': ?tiebreaks, 'bots': ?bots, 'max_players': ?maxPlayers, 'games': ?games, 'third_place': ?thirdPlace, 'team_boards': ?teamBoards, 'entry': ?entry, 'keep_apart': ?keepApart, 'byes': ?byes, 'metadata': ?metadata}) as Json);

  /// List the public tournaments and your own, newest first. The admin sees all.
  Future<TournamentsPage> listTournaments({TournamentStatus? status, bool? mine, String? cursor, int? limit}) async =>
      TournamentsPage(await _http.request('GET', '/v1/tournaments', query: {'status': ?status, 'mine': ?mine, 'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// Check a tournament's settings, for a form. Nothing is created.
  Future<TournamentWarnings> checkTournament({required String timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, required String name, required System system, int? rounds, int? cycles, int? durationMs, int? startsAt, int? pauseMs, int? firstMoveMs, List<String>? tiebreaks, bool? bots, int? maxPlayers, int? games, bool? thirdPlace, int? teamBoards, EntryConditions? entry, String? keepApart, int? byes, Map<String, Object?>? metadata, int? players}) async =>
      TournamentWarnings(await _http.request('POST', '/v1/tournaments/check', body: {'time_control': timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'name': name, 'system': system, 'rounds': ?rounds, 'cycles': ?cycles, 'duration_ms': ?durationMs, 'starts_at': ?startsAt, 'pause_ms': ?pauseMs, 'first_move_ms': ?firstMoveMs, 'tiebreaks': ?tiebreaks, 'bots': ?bots, 'max_players': ?maxPlayers, 'games': ?games, 'third_place': ?thirdPlace, 'team_boards': ?teamBoards, 'entry': ?entry, 'keep_apart': ?keepApart, 'byes': ?byes, 'metadata': ?metadata, 'players': ?players}) as Json);

  /// Read a tournament, with your own part in it. The code of a private one invites whoever has it.
  Future<Tournament> getTournament(String tournamentId) async =>
      Tournament(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}') as Json);

  /// Change your tournament, or hold it.
  Future<Tournament> changeTournament(String tournamentId, {String? timeControl, String? fen, Variant? variant, bool? rated, Draws? draws, bool? touchMove, bool? takebacks, GameVisibility? visibility, ChatAudience? chat, Spectating? spectators, String? name, System? system, int? rounds, int? cycles, int? durationMs, int? startsAt, int? pauseMs, int? firstMoveMs, List<String>? tiebreaks, bool? bots, int? maxPlayers, int? games, bool? thirdPlace, int? teamBoards, EntryConditions? entry, String? keepApart, int? byes, Map<String, Object?>? metadata, bool? held}) async =>
      Tournament(await _http.request('PATCH', '/v1/tournaments/${pathPart(tournamentId)}', body: {'time_control': ?timeControl, 'fen': ?fen, 'variant': ?variant, 'rated': ?rated, 'draws': ?draws, 'touch_move': ?touchMove, 'takebacks': ?takebacks, 'visibility': ?visibility, 'chat': ?chat, 'spectators': ?spectators, 'name': ?name, 'system': ?system, 'rounds': ?rounds, 'cycles': ?cycles, 'duration_ms': ?durationMs, 'starts_at': ?startsAt, 'pause_ms': ?pauseMs, 'first_move_ms': ?firstMoveMs, 'tiebreaks': ?tiebreaks, 'bots': ?bots, 'max_players': ?maxPlayers, 'games': ?games, 'third_place': ?thirdPlace, 'team_boards': ?teamBoards, 'entry': ?entry, 'keep_apart': ?keepApart, 'byes': ?byes, 'metadata': ?metadata, 'held': ?held}) as Json);

  /// Cancel your tournament. Games in play go on.
  Future<Tournament> cancelTournament(String tournamentId) async =>
      Tournament(await _http.request('DELETE', '/v1/tournaments/${pathPart(tournamentId)}') as Json);

  /// Start your tournament now.
  Future<Tournament> startTournament(String tournamentId) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/start') as Json);

  /// Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them.
  Future<Tournament> startNextRound(String tournamentId, {int? round}) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/next-round', body: {'round': ?round}) as Json);

  /// Finish your tournament now. Games in play count when they end, except in an arena.
  Future<Tournament> finishTournament(String tournamentId) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/finish') as Json);

  /// Make a link with which anybody becomes an organiser too. It ends the link before it.
  Future<OrganiserLink> createOrganiserLink(String tournamentId) async =>
      OrganiserLink(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/organiser-link') as Json);

  /// Become an organiser, with the key of an organiser's link. Name a private tournament by its code.
  Future<Tournament> becomeOrganiser(String tournamentId, {required String key}) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/organisers', body: {'key': key}) as Json);

  /// Take the role from a co-organiser. This ends the organiser's link too.
  Future<Tournament> dismissOrganiser(String tournamentId, String playerId) async =>
      Tournament(await _http.request('DELETE', '/v1/tournaments/${pathPart(tournamentId)}/organisers/${pathPart(playerId)}') as Json);

  /// Join a tournament, or return to it after a withdrawal or a no-show.
  Future<Tournament> joinTournament(String tournamentId) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/join') as Json);

  /// Be paired no more, until you join again. Your points stay, and a game in play goes on.
  Future<Tournament> withdrawFromTournament(String tournamentId) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/withdraw') as Json);

  /// Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round.
  Future<Tournament> askForBye(String tournamentId, {int? round, bool? cancel}) async =>
      Tournament(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/bye', body: {'round': ?round, 'cancel': ?cancel}) as Json);

  /// Enter a player, who need never have made a request themselves. An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed.
  Future<Tournament> enterPlayer(String tournamentId, String playerId) async =>
      Tournament(await _http.request('PUT', '/v1/tournaments/${pathPart(tournamentId)}/players/${pathPart(playerId)}') as Json);

  /// Change the name under which a player is shown, or disqualify them. Both work after the end too.
  Future<Tournament> changeEntrant(String tournamentId, String playerId, {String? name, bool? disqualified}) async =>
      Tournament(await _http.request('PATCH', '/v1/tournaments/${pathPart(tournamentId)}/players/${pathPart(playerId)}', body: {'name': ?name, 'disqualified': ?disqualified}) as Json);

  /// Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled.
  Future<Tournament> removePlayer(String tournamentId, String playerId) async =>
      Tournament(await _http.request('DELETE', '/v1/tournaments/${pathPart(tournamentId)}/players/${pathPart(playerId)}') as Json);

  /// Read the standings, best first. They follow each result.
  Future<StandingsPage> getStandings(String tournamentId, {String? cursor, int? limit, String? player}) async =>
      StandingsPage(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/standings', query: {'cursor': ?cursor, 'limit': ?limit, 'player': ?player}) as Json);

  /// Read the standings with every player's results.
  Future<CrosstablePage> getCrosstable(String tournamentId, {String? cursor, int? limit, String? player}) async =>
      CrosstablePage(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/crosstable', query: {'cursor': ?cursor, 'limit': ?limit, 'player': ?player}) as Json);

  /// Read a team event's standings, with each team's players.
  Future<Teams> getTeams(String tournamentId) async =>
      Teams(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/teams') as Json);

  /// Make or change a team. A new order counts from the next boards that are paired.
  Future<Teams> setTeam(String tournamentId, String teamId, {String? name, List<String>? players, String? group}) async =>
      Teams(await _http.request('PUT', '/v1/tournaments/${pathPart(tournamentId)}/teams/${pathPart(teamId)}', body: {'name': ?name, 'players': ?players, 'group': ?group}) as Json);

  /// Remove a team. After the start it stays in the standings, and plays no more.
  Future<Teams> removeTeam(String tournamentId, String teamId) async =>
      Teams(await _http.request('DELETE', '/v1/tournaments/${pathPart(tournamentId)}/teams/${pathPart(teamId)}') as Json);

  /// Read a round's pairings and results.
  Future<Round> getRound(String tournamentId, int round) async =>
      Round(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/rounds/${pathPart(round)}') as Json);

  /// Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands.
  Future<Bracket> getBracket(String tournamentId) async =>
      Bracket(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/bracket') as Json);

  /// Read one board, with the result that the standings count. A game's `tournament` names its board.
  Future<Pairing> getBoard(String tournamentId, int round, int board) async =>
      Pairing(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/rounds/${pathPart(round)}/boards/${pathPart(board)}') as Json);

  /// Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow.
  Future<Pairing> setBoardResult(String tournamentId, int round, int board, {required BoardResult result, bool? forfeit}) async =>
      Pairing(await _http.request('PUT', '/v1/tournaments/${pathPart(tournamentId)}/rounds/${pathPart(round)}/boards/${pathPart(board)}', body: {'result': result, 'forfeit': ?forfeit}) as Json);

  /// List the boards in play, by round and board.
  Future<BoardsPage> listBoards(String tournamentId, {String? cursor, int? limit}) async =>
      BoardsPage(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/boards', query: {'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// List the games, by round and board.
  Future<TournamentGamesPage> listTournamentGames(String tournamentId, {String? cursor, int? limit, GameStatus? status}) async =>
      TournamentGamesPage(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/games', query: {'cursor': ?cursor, 'limit': ?limit, 'status': ?status}) as Json);

  /// Download all games as one PGN, by round and board. `Result` is the one that the standings count.
  Future<String> exportTournamentGames(String tournamentId) async =>
      await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/pgn') as String;

  /// Download FIDE's tournament report file, of a Swiss or a round robin.
  Future<String> exportTrf(String tournamentId) async =>
      await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/trf') as String;

  /// Download the standings, for a spreadsheet.
  Future<String> exportStandings(String tournamentId) async =>
      await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/standings.csv') as String;

  /// Download a team event's standings, for a spreadsheet.
  Future<String> exportTeams(String tournamentId) async =>
      await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/teams.csv') as String;

  /// Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it. An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators.
  Future<EntrantScreenings> screenTournament(String tournamentId, {num? wait, String? cursor, int? limit}) async =>
      EntrantScreenings(await _http.request('POST', '/v1/tournaments/${pathPart(tournamentId)}/fair-play', query: {'wait': ?wait, 'cursor': ?cursor, 'limit': ?limit}) as Json);

  /// Read the entrants' screenings, or wait until those on the page are done.
  Future<EntrantScreenings> getTournamentFairPlay(String tournamentId, {num? wait, String? cursor, int? limit}) async =>
      EntrantScreenings(await _http.request('GET', '/v1/tournaments/${pathPart(tournamentId)}/fair-play', query: {'wait': ?wait, 'cursor': ?cursor, 'limit': ?limit}) as Json);
}
