// Generated from the server's descriptions by `make clients`. Do not edit.

import type { Http } from "../http.js";
import type * as Wire from "./types.js";

export class Api {
  #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** Become a guest. */
  signUp(body: Wire.SignUpRequest = {}) {
    return this.#http.request<Wire.SignedUp>("POST", `/v1/players`, body);
  }

  /** Read several players, in the order asked. Those who do not exist are left out. */
  listPlayers(query: { ids: string }) {
    return this.#http.request<Wire.Profiles>("GET", `/v1/players`, undefined, { query });
  }

  /** Read your name and ratings. */
  getMe() {
    return this.#http.request<Wire.Player>("GET", `/v1/me`);
  }

  /** Change your name. Games that have begun keep the old one. */
  renameMe(body: Wire.RenameRequest = {}) {
    return this.#http.request<Wire.Player>("PATCH", `/v1/me`, body);
  }

  /** Delete yourself. Live games are resigned, and past ones become anonymous. */
  deleteMe() {
    return this.#http.request<Wire.Player>("DELETE", `/v1/me`);
  }

  /** List your games, newest first. */
  listMyGames(query: { status?: Wire.GameStatus | null; cursor?: string | null; limit?: number; turn?: Wire.GamesTurn | null; view?: Wire.GamesView } = {}) {
    return this.#http.request<Wire.GamesPage | Wire.SummariesPage>("GET", `/v1/me/games`, undefined, { query });
  }

  /** Download all your games as one PGN, newest first. */
  exportMyGames() {
    return this.#http.request<string>("GET", `/v1/me/games.pgn`);
  }

  /** List the groups that you are in, by id. There are at most 100, and only the operator changes them. */
  listMyGroups() {
    return this.#http.request<Wire.OwnGroups>("GET", `/v1/me/groups`);
  }

  /** List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them. The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them. Such a token is shown nobody else. */
  getLeaderboard(query: { speed?: Wire.RatingCategory; provisional?: boolean; group?: string | null; limit?: number; cursor?: string | null } = {}) {
    return this.#http.request<Wire.Leaderboard>("GET", `/v1/leaderboard`, undefined, { query });
  }

  /** List the public games that are being played, newest first. A page may be short, or empty. */
  listPublicGames(query: { cursor?: string | null; limit?: number; status?: "active" } = {}) {
    return this.#http.request<Wire.SummariesPage>("GET", `/v1/games`, undefined, { query });
  }

  /** Start a game on one device, or against the computer. */
  createGame(body: Wire.NewGameRequest) {
    return this.#http.request<Wire.Game>("POST", `/v1/games`, body);
  }

  /** Read a player's name and ratings, and whether they are online. */
  getPlayer(playerId: string) {
    return this.#http.request<Wire.Profile>("GET", `/v1/players/${encodeURIComponent(playerId)}`);
  }

  /** List a player's public games, newest first. That player and the admin get all their games. A page may be short, or empty. */
  listPlayerGames(playerId: string, query: { cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.SummariesPage>("GET", `/v1/players/${encodeURIComponent(playerId)}/games`, undefined, { query });
  }

  /** List a player's rating in one speed, newest first. That player and the admin get the rating after each game. Anybody else gets it after each day. */
  listPlayerRatings(playerId: string, query: { speed?: Wire.RatingCategory; cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.RatingsPage>("GET", `/v1/players/${encodeURIComponent(playerId)}/ratings`, undefined, { query });
  }

  /** List the time controls in which a random opponent can be sought. */
  listPools() {
    return this.#http.request<Wire.Pools>("GET", `/v1/pools`);
  }

  /** Open a room for a friend, who joins by its code or link. Unused, it lasts a day. */
  openRoom(body: Wire.SettingsRequest = {}) {
    return this.#http.request<Wire.Room>("POST", `/v1/rooms`, body);
  }

  /** List your rooms that nobody has joined yet, newest first. There are at most 100. */
  listMyRooms() {
    return this.#http.request<Wire.RoomList>("GET", `/v1/me/rooms`);
  }

  /** Read a room, or wait until somebody joins it. */
  getRoom(code: string, query: { wait?: number } = {}) {
    return this.#http.request<Wire.Room>("GET", `/v1/rooms/${encodeURIComponent(code)}`, undefined, { query });
  }

  /** Close your room, before anybody has joined. */
  closeRoom(code: string) {
    return this.#http.request<Wire.Room>("DELETE", `/v1/rooms/${encodeURIComponent(code)}`);
  }

  /** Join a room, which starts its game. The same guest gets the same game again. */
  joinRoom(code: string) {
    return this.#http.request<Wire.Game>("POST", `/v1/rooms/${encodeURIComponent(code)}/join`);
  }

  /** Challenge a player or a bot. Unanswered, a challenge lasts a day. */
  createChallenge(body: Wire.ChallengeRequest) {
    return this.#http.request<Wire.Challenge>("POST", `/v1/challenges`, body);
  }

  /** List your pending challenges, sent and received, newest first. */
  listChallenges() {
    return this.#http.request<Wire.ChallengeList>("GET", `/v1/challenges`);
  }

  /** Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting. */
  getChallenge(challengeId: string, query: { wait?: number } = {}) {
    return this.#http.request<Wire.Challenge>("GET", `/v1/challenges/${encodeURIComponent(challengeId)}`, undefined, { query });
  }

  /** Withdraw your challenge, before it is answered. */
  cancelChallenge(challengeId: string) {
    return this.#http.request<Wire.Challenge>("DELETE", `/v1/challenges/${encodeURIComponent(challengeId)}`);
  }

  /** Accept a challenge, which starts its game. */
  acceptChallenge(challengeId: string) {
    return this.#http.request<Wire.Challenge>("POST", `/v1/challenges/${encodeURIComponent(challengeId)}/accept`);
  }

  /** Decline a challenge. */
  declineChallenge(challengeId: string, body: Wire.DeclineRequest = {}) {
    return this.#http.request<Wire.Challenge>("POST", `/v1/challenges/${encodeURIComponent(challengeId)}/decline`, body);
  }

  /** Read a game. */
  getGame(gameId: string) {
    return this.#http.request<Wire.Game>("GET", `/v1/games/${encodeURIComponent(gameId)}`);
  }

  /** Download a game as PGN, with its clock times. */
  exportGame(gameId: string, query: { annotated?: boolean } = {}) {
    return this.#http.request<string>("GET", `/v1/games/${encodeURIComponent(gameId)}/pgn`, undefined, { query });
  }

  /** Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`. */
  getChatRights(gameId: string) {
    return this.#http.request<Wire.ChatRights>("GET", `/v1/games/${encodeURIComponent(gameId)}/chat`);
  }

  /** Read where a game's time went: for each move what passed, what was charged, and what was given back. Time that was given back after a move shows in that move's row. When the game is over, each side's last `left_ms`, which may be in `last_turn`, is what their clock shows. */
  getTimes(gameId: string) {
    return this.#http.request<Wire.TimeAccount>("GET", `/v1/games/${encodeURIComponent(gameId)}/times`);
  }

  /** Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often. One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each 10 plies. */
  requestReview(gameId: string, query: { wait?: number } = {}) {
    return this.#http.request<Wire.Review>("POST", `/v1/games/${encodeURIComponent(gameId)}/review`, undefined, { query });
  }

  /** Read a review that somebody has asked for, or wait until it is done. */
  getReview(gameId: string, query: { wait?: number } = {}) {
    return this.#http.request<Wire.Review>("GET", `/v1/games/${encodeURIComponent(gameId)}/review`, undefined, { query });
  }

  /** Play moves from a position, and describe the result. Nothing is stored. The outcome is that of the last position: the moves may go on past a draw by rule. */
  describePosition(body: Wire.PositionRequest = {}) {
    return this.#http.request<Wire.Position>("POST", `/v1/positions`, body);
  }

  /** Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored. The encoding is guessed, unless the `charset` of the `Content-Type` names it. */
  readPgn(text: string) {
    return this.#http.request<Wire.ImportedGames>("POST", `/v1/pgn`, text);
  }

  /** List the computer's levels. */
  listLevels() {
    return this.#http.request<Wire.Levels>("GET", `/v1/levels`);
  }

  /** Read how far up the ladder of the computer's levels you are. */
  getCareer() {
    return this.#http.request<Wire.Career>("GET", `/v1/me/career`);
  }

  /** Read a day's puzzle: a mate in two or three, with one solution. */
  getDailyPuzzle(query: { date?: string | null } = {}) {
    return this.#http.request<Wire.Puzzle>("GET", `/v1/puzzles/daily`, undefined, { query });
  }

  /** Have your moves judged. Solving today's puzzle adds to your streak. */
  attemptPuzzle(puzzleId: string, body: Wire.AttemptRequest) {
    return this.#http.request<Wire.Attempt>("POST", `/v1/puzzles/${encodeURIComponent(puzzleId)}/attempt`, body);
  }

  /** Learn which piece to move. It costs no streak. */
  getHint(puzzleId: string, query: { moves?: string | null } = {}) {
    return this.#http.request<Wire.Hint>("GET", `/v1/puzzles/${encodeURIComponent(puzzleId)}/hint`, undefined, { query });
  }

  /** Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak. */
  getSolution(puzzleId: string) {
    return this.#http.request<Wire.Solution>("GET", `/v1/puzzles/${encodeURIComponent(puzzleId)}/solution`);
  }

  /** Block a player. No seek, challenge, room or rematch brings you together, and you have no chat. They are not told. */
  blockPlayer(playerId: string) {
    return this.#http.request<Wire.Block>("PUT", `/v1/me/blocks/${encodeURIComponent(playerId)}`);
  }

  /** Unblock a player. */
  unblockPlayer(playerId: string) {
    return this.#http.request<Wire.Unblocked>("DELETE", `/v1/me/blocks/${encodeURIComponent(playerId)}`);
  }

  /** List the players whom you have blocked, newest first. */
  listBlocks(query: { cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.BlocksPage>("GET", `/v1/me/blocks`, undefined, { query });
  }

  /** Report a player to the operator. They are not told. The same report again that day is stored once. */
  reportPlayer(body: Wire.ReportRequest) {
    return this.#http.request<Wire.FiledReport>("POST", `/v1/reports`, body);
  }

  /** Read your preferences. */
  getPreferences() {
    return this.#http.request<Wire.Preferences>("GET", `/v1/me/preferences`);
  }

  /** Turn chat off or on for yourself, or choose who watches your games and reads their chat. */
  changePreferences(body: Wire.PreferencesRequest = {}) {
    return this.#http.request<Wire.Preferences>("PATCH", `/v1/me/preferences`, body);
  }

  /** Take over a guest's games, career, puzzles and blocks, and their ratings where you have none. The guest's token ends. A long history goes on moving after the answer. Sending it again is safe. */
  mergeGuest(body: Wire.MergeRequest) {
    return this.#http.request<Wire.Player>("POST", `/v1/me/merge`, body);
  }

  /** Create a tournament, which you organise and need not play in. Share its `invite_url`. */
  createTournament(body: Wire.TournamentRequest) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments`, body);
  }

  /** List the public tournaments and your own, newest first. The admin sees all. */
  listTournaments(query: { status?: Wire.TournamentStatus | null; mine?: boolean; cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.TournamentsPage>("GET", `/v1/tournaments`, undefined, { query });
  }

  /** Check a tournament's settings, for a form. Nothing is created. */
  checkTournament(body: Wire.TournamentCheckRequest) {
    return this.#http.request<Wire.TournamentWarnings>("POST", `/v1/tournaments/check`, body);
  }

  /** Read a tournament, with your own part in it. The code of a private one invites whoever has it. */
  getTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}`);
  }

  /** Change your tournament, or hold it. */
  changeTournament(tournamentId: string, body: Wire.TournamentChanges = {}) {
    return this.#http.request<Wire.Tournament>("PATCH", `/v1/tournaments/${encodeURIComponent(tournamentId)}`, body);
  }

  /** Cancel your tournament. Games in play go on. */
  cancelTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}`);
  }

  /** Start your tournament now. */
  startTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/start`);
  }

  /** Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them. */
  startNextRound(tournamentId: string, body: Wire.NextRoundRequest = {}) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/next-round`, body);
  }

  /** Finish your tournament now. Games in play count when they end, except in an arena. */
  finishTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/finish`);
  }

  /** Make a link with which anybody becomes an organiser too. It ends the link before it. */
  createOrganiserLink(tournamentId: string) {
    return this.#http.request<Wire.OrganiserLink>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organiser-link`);
  }

  /** Become an organiser, with the key of an organiser's link. Name a private tournament by its code. */
  becomeOrganiser(tournamentId: string, body: Wire.OrganiserKey) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organisers`, body);
  }

  /** Take the role from a co-organiser. This ends the organiser's link too. */
  dismissOrganiser(tournamentId: string, playerId: string) {
    return this.#http.request<Wire.Tournament>("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organisers/${encodeURIComponent(playerId)}`);
  }

  /** Join a tournament, or return to it after a withdrawal or a no-show. */
  joinTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/join`);
  }

  /** Be paired no more, until you join again. Your points stay, and a game in play goes on. */
  withdrawFromTournament(tournamentId: string) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/withdraw`);
  }

  /** Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round. */
  askForBye(tournamentId: string, body: Wire.ByeRequest = {}) {
    return this.#http.request<Wire.Tournament>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/bye`, body);
  }

  /** Enter a player, who need never have made a request themselves. An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed. */
  enterPlayer(tournamentId: string, playerId: string) {
    return this.#http.request<Wire.Tournament>("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`);
  }

  /** Change the name under which a player is shown, or disqualify them. Both work after the end too. */
  changeEntrant(tournamentId: string, playerId: string, body: Wire.EntrantChanges = {}) {
    return this.#http.request<Wire.Tournament>("PATCH", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`, body);
  }

  /** Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled. */
  removePlayer(tournamentId: string, playerId: string) {
    return this.#http.request<Wire.Tournament>("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`);
  }

  /** Read the standings, best first. They follow each result. */
  getStandings(tournamentId: string, query: { cursor?: string | null; limit?: number; player?: string | null } = {}) {
    return this.#http.request<Wire.StandingsPage>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/standings`, undefined, { query });
  }

  /** Read the standings with every player's results. */
  getCrosstable(tournamentId: string, query: { cursor?: string | null; limit?: number; player?: string | null } = {}) {
    return this.#http.request<Wire.CrosstablePage>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/crosstable`, undefined, { query });
  }

  /** Read a team event's standings, with each team's players. */
  getTeams(tournamentId: string) {
    return this.#http.request<Wire.Teams>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams`);
  }

  /** Make or change a team. A new order counts from the next boards that are paired. */
  setTeam(tournamentId: string, teamId: string, body: Wire.TeamRequest = {}) {
    return this.#http.request<Wire.Teams>("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams/${encodeURIComponent(teamId)}`, body);
  }

  /** Remove a team. After the start it stays in the standings, and plays no more. */
  removeTeam(tournamentId: string, teamId: string) {
    return this.#http.request<Wire.Teams>("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams/${encodeURIComponent(teamId)}`);
  }

  /** Read a round's pairings and results. */
  getRound(tournamentId: string, round: number) {
    return this.#http.request<Wire.Round>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}`);
  }

  /** Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands. */
  getBracket(tournamentId: string) {
    return this.#http.request<Wire.Bracket>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/bracket`);
  }

  /** Read one board, with the result that the standings count. A game's `tournament` names its board. */
  getBoard(tournamentId: string, round: number, board: number) {
    return this.#http.request<Wire.Pairing>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}/boards/${encodeURIComponent(board)}`);
  }

  /** Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow. */
  setBoardResult(tournamentId: string, round: number, board: number, body: Wire.BoardResultRequest) {
    return this.#http.request<Wire.Pairing>("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}/boards/${encodeURIComponent(board)}`, body);
  }

  /** List the boards in play, by round and board. */
  listBoards(tournamentId: string, query: { cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.BoardsPage>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/boards`, undefined, { query });
  }

  /** List the games, by round and board. */
  listTournamentGames(tournamentId: string, query: { cursor?: string | null; limit?: number; status?: Wire.GameStatus | null } = {}) {
    return this.#http.request<Wire.TournamentGamesPage>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/games`, undefined, { query });
  }

  /** Download all games as one PGN, by round and board. `Result` is the one that the standings count. */
  exportTournamentGames(tournamentId: string) {
    return this.#http.request<string>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/pgn`);
  }

  /** Download FIDE's tournament report file, of a Swiss or a round robin. */
  exportTrf(tournamentId: string) {
    return this.#http.request<string>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/trf`);
  }

  /** Download the standings, for a spreadsheet. */
  exportStandings(tournamentId: string) {
    return this.#http.request<string>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/standings.csv`);
  }

  /** Download a team event's standings, for a spreadsheet. */
  exportTeams(tournamentId: string) {
    return this.#http.request<string>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams.csv`);
  }

  /** Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it. An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators. */
  screenTournament(tournamentId: string, query: { wait?: number; cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.EntrantScreenings>("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/fair-play`, undefined, { query });
  }

  /** Read the entrants' screenings, or wait until those on the page are done. */
  getTournamentFairPlay(tournamentId: string, query: { wait?: number; cursor?: string | null; limit?: number } = {}) {
    return this.#http.request<Wire.EntrantScreenings>("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/fair-play`, undefined, { query });
  }
}
