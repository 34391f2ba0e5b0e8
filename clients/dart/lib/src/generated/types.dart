// Generated from the server's descriptions by `make clients`. Do not edit.
// dart format off

import '../json.dart';

/// Null while the review is pending, and for a side that never moved.
final class Accuracy extends JsonView {
  const Accuracy(super.json);

  num? get white => json['white'] as num?;
  num? get black => json['black'] as num?;
}

final class AddedTime extends JsonView {
  const AddedTime(super.json);

  PieceColor get color => json['color'] as PieceColor;
  int get ms => json['ms'] as int;
}

/// `reply` is the best defence to the last move, and `fen` the position after it.
final class Attempt extends JsonView {
  const Attempt(super.json);

  AttemptStatus get status => json['status'] as AttemptStatus;
  PlayedMove? get reply => orNull(json['reply'], (it) => PlayedMove(it as Json));
  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  int? get streak => json['streak'] as int?;
}

extension type const AttemptStatus(String value) implements Object {
  static const continue_ = AttemptStatus('continue');
  static const solved = AttemptStatus('solved');
  static const wrong = AttemptStatus('wrong');
}

/// `id` and `name` are the blocked player's. `name` is null once they are gone.
final class Block extends JsonView {
  const Block(super.json);

  String get id => json['id'] as String;
  String? get name => json['name'] as String?;
  /// Unix time in milliseconds
  int get blockedAt => json['blocked_at'] as int;
}

final class BlocksPage extends JsonView {
  const BlocksPage(super.json);

  List<Block> get blocks => listOf(json['blocks'], (it) => Block(it as Json));
  String? get next => json['next'] as String?;
}

extension type const BoardResult(String value) implements Object {
  static const bothLose = BoardResult('0-0');
  static const blackWins = BoardResult('0-1');
  static const whiteWins = BoardResult('1-0');
  static const draw = BoardResult('1/2-1/2');
}

final class BoardsPage extends JsonView {
  const BoardsPage(super.json);

  List<Pairing> get pairings => listOf(json['pairings'], (it) => Pairing(it as Json));
  String? get next => json['next'] as String?;
}

final class Bracket extends JsonView {
  const Bracket(super.json);

  List<BracketRound> get rounds => listOf(json['rounds'], (it) => BracketRound(it as Json));
}

/// One round from top to bottom: the winners of two neighbours meet. A match for `third_place` comes last.
final class BracketRound extends JsonView {
  const BracketRound(super.json);

  int get round => json['round'] as int;
  List<Match> get matches => listOf(json['matches'], (it) => Match(it as Json));
}

/// False only when it is proved that no series of legal moves lets that side give mate.
final class CanMate extends JsonView {
  const CanMate(super.json);

  bool get white => json['white'] as bool;
  bool get black => json['black'] as bool;
}

/// `unlocked` is the highest level that a career game may have.
final class Career extends JsonView {
  const Career(super.json);

  int get unlocked => json['unlocked'] as int;
  List<int> get beaten => listOf(json['beaten'], (it) => it as int);
}

/// Once accepted, it has a `game_id`, which is its own id. `settings.color` is the challenger's. A seat is null only in an open challenge of the Lichess API, until somebody takes it.
final class Challenge extends JsonView {
  const Challenge(super.json);

  String get id => json['id'] as String;
  ChallengeStatus get status => json['status'] as ChallengeStatus;
  Seat? get challenger => orNull(json['challenger'], (it) => Seat(it as Json));
  Seat? get opponent => orNull(json['opponent'], (it) => Seat(it as Json));
  Settings get settings => Settings(json['settings'] as Json);
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
  /// Unix time in milliseconds
  int get expiresAt => json['expires_at'] as int;
  DeclineReason? get declineReason => json['decline_reason'] as DeclineReason?;
  String? get gameId => json['game_id'] as String?;
}

final class ChallengeList extends JsonView {
  const ChallengeList(super.json);

  List<Challenge> get challenges => listOf(json['challenges'], (it) => Challenge(it as Json));
}

extension type const ChallengeStatus(String value) implements Object {
  static const accepted = ChallengeStatus('accepted');
  static const cancelled = ChallengeStatus('cancelled');
  static const declined = ChallengeStatus('declined');
  static const expired = ChallengeStatus('expired');
  static const pending = ChallengeStatus('pending');
}

extension type const ChatAudience(String value) implements Object {
  static const everyone = ChatAudience('everyone');
  static const off = ChatAudience('off');
  static const players = ChatAudience('players');
}

/// A line of chat. Show nothing if `text` is empty: the line was deleted, or is not for this reader.
final class ChatEvent extends GameEvent {
  const ChatEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  String get text => json['text'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// A line of chat. `seq` is that of its `chat` event.
final class ChatLine extends JsonView {
  const ChatLine(super.json);

  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  PieceColor get by => json['by'] as PieceColor;
  String get text => json['text'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// If `may_write` is false, `reason` and `detail` are those with which a line would be refused.
final class ChatRights extends JsonView {
  const ChatRights(super.json);

  bool get mayWrite => json['may_write'] as bool;
  String? get reason => json['reason'] as String?;
  String? get detail => json['detail'] as String?;
}

/// Both clocks as of `at`. To show the running clock, subtract `max(0, now - at)` from its time.
final class Clock extends JsonView {
  const Clock(super.json);

  int get whiteMs => json['white_ms'] as int;
  int get blackMs => json['black_ms'] as int;
  PieceColor? get running => json['running'] as PieceColor?;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// The timers have changed. Time was given back for an outage or for the server's own delay, or the operator added time. `added` is present only when the operator did.
final class ClockEvent extends GameEvent {
  const ClockEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds
  int? get abortAt => json['abort_at'] as int?;
  /// From when the opponent of an absent player to move may claim the win, in Unix milliseconds
  int? get claimWinAt => json['claim_win_at'] as int?;
  AddedTime? get added => orNull(json['added'], (it) => AddedTime(it as Json));
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

extension type const PieceColor(String value) implements Object {
  static const black = PieceColor('black');
  static const white = PieceColor('white');
}

/// A queued command failed, or a move was refused as a possible late copy of one that was taken back. With the reason `position_in_play` the computer waits, because its opponent has this position in a live game. `code` and `reason` are an error's, without the reason's values.
final class CommandRefusedEvent extends GameEvent {
  const CommandRefusedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  String get command => json['command'] as String;
  String get code => json['code'] as String;
  String? get reason => json['reason'] as String?;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// The operator has changed the result. Another `settled` follows.
final class CorrectedEvent extends GameEvent {
  const CorrectedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// The standings, each with its player's results. In an arena those are the last 30.
final class CrosstablePage extends JsonView {
  const CrosstablePage(super.json);

  List<CrosstableRow> get standings => listOf(json['standings'], (it) => CrosstableRow(it as Json));
  String? get next => json['next'] as String?;
  bool get final_ => json['final'] as bool;
  String? get note => json['note'] as String?;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  List<PodiumPlace> get podium => listOf(json['podium'], (it) => PodiumPlace(it as Json));
}

final class CrosstableRow extends JsonView {
  const CrosstableRow(super.json);

  int get rank => json['rank'] as int;
  int get number => json['number'] as int;
  Entrant get player => Entrant(json['player'] as Json);
  int? get rating => json['rating'] as int?;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
  num get points => json['points'] as num;
  Map<String, num> get tiebreaks => mapOf(json['tiebreaks'], (it) => it as num);
  EntrantState get state => json['state'] as EntrantState;
  int get games => json['games'] as int;
  bool get onStreak => json['on_streak'] as bool;
  /// The computer's strength, from 1 to 10
  bool get level => json['level'] as bool;
  bool get annulled => json['annulled'] as bool;
  TeamName? get team => orNull(json['team'], (it) => TeamName(it as Json));
  List<SheetEntry> get results => listOf(json['results'], (it) => SheetEntry(it as Json));
}

extension type const DecidedBy(String value) implements Object {
  static const armageddon = DecidedBy('armageddon');
  static const bye = DecidedBy('bye');
  static const disqualification = DecidedBy('disqualification');
  static const nextRound = DecidedBy('next_round');
  static const score = DecidedBy('score');
}

extension type const DeclineReason(String value) implements Object {
  static const casual = DeclineReason('casual');
  static const generic = DeclineReason('generic');
  static const later = DeclineReason('later');
  static const noBot = DeclineReason('no_bot');
  static const onlyBot = DeclineReason('only_bot');
  static const rated = DeclineReason('rated');
  static const standard = DeclineReason('standard');
  static const timeControl = DeclineReason('time_control');
  static const tooFast = DeclineReason('too_fast');
  static const tooSlow = DeclineReason('too_slow');
  static const variant = DeclineReason('variant');
}

extension type const DrawAction(String value) implements Object {
  static const accept = DrawAction('accept');
  static const claim = DrawAction('claim');
  static const decline = DrawAction('decline');
  static const offer = DrawAction('offer');
}

final class DrawDeclinedEvent extends GameEvent {
  const DrawDeclinedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

final class DrawOfferedEvent extends GameEvent {
  const DrawOfferedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

extension type const Draws(String value) implements Object {
  static const automatic = Draws('automatic');
  static const claim = Draws('claim');
}

extension type const EndReason(String value) implements Object {
  static const completed = EndReason('completed');
  static const gameLimit = EndReason('game_limit');
  static const idle = EndReason('idle');
  static const noPairing = EndReason('no_pairing');
  static const organiser = EndReason('organiser');
  static const timeUp = EndReason('time_up');
  static const tooFewPlayers = EndReason('too_few_players');
}

/// A player or an organiser. `name` is as it was at the start, with a number if two entrants share it.
final class Entrant extends JsonView {
  const Entrant(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
}

/// One entrant's figures, from their last ten games in this tournament alone. `player` is their id.
final class EntrantScreening extends JsonView {
  const EntrantScreening(super.json);

  String? get engine => json['engine'] as String?;
  int get games => json['games'] as int;
  int get moves => json['moves'] as int;
  num? get z => json['z'] as num?;
  Verdict? get verdict => json['verdict'] as Verdict?;
  int? get rating => json['rating'] as int?;
  List<Signal> get signals => listOf(json['signals'], (it) => Signal(it as Json));
  List<HeavyGame> get heaviestGames => listOf(json['heaviest_games'], (it) => HeavyGame(it as Json));
  HonestPlayers? get honestPlayers => orNull(json['honest_players'], (it) => HonestPlayers(it as Json));
  /// It is `none` until a screening is asked for, and `exempt` for a bot
  ScreeningStatus get status => json['status'] as ScreeningStatus;
  int? get screenedAt => json['screened_at'] as int?;
  String get player => json['player'] as String;
  String get name => json['name'] as String;
}

/// The entrants, in the order of the standings. `status` is `done` once all on this page are.
final class EntrantScreenings extends JsonView {
  const EntrantScreenings(super.json);

  EntrantScreeningsStatus get status => json['status'] as EntrantScreeningsStatus;
  List<EntrantScreening> get players => listOf(json['players'], (it) => EntrantScreening(it as Json));
  String? get next => json['next'] as String?;
}

extension type const EntrantScreeningsStatus(String value) implements Object {
  static const done = EntrantScreeningsStatus('done');
  static const none = EntrantScreeningsStatus('none');
  static const pending = EntrantScreeningsStatus('pending');
}

extension type const EntrantState(String value) implements Object {
  static const bye = EntrantState('bye');
  static const disqualified = EntrantState('disqualified');
  static const eliminated = EntrantState('eliminated');
  static const paused = EntrantState('paused');
  static const playing = EntrantState('playing');
  static const removed = EntrantState('removed');
  static const waiting = EntrantState('waiting');
  static const withdrawn = EntrantState('withdrawn');
}

final class EntryConditions extends JsonView {
  const EntryConditions(super.json);

  int? get minRating => json['min_rating'] as int?;
  int? get maxRating => json['max_rating'] as int?;
  List<String> get groups => listOf(json['groups'], (it) => it as String);
  bool get byOrganiser => json['by_organiser'] as bool;
}

sealed class GameEvent extends JsonView {
  const GameEvent._(super.json);

  factory GameEvent(Json json) => switch (json['type']) {
    'snapshot' => Snapshot(json),
    'started' => Started(json),
    'move' => MoveEvent(json),
    'finished' => FinishedEvent(json),
    'corrected' => CorrectedEvent(json),
    'settled' => SettledEvent(json),
    'draw_offered' => DrawOfferedEvent(json),
    'draw_declined' => DrawDeclinedEvent(json),
    'takeback_offered' => TakebackOfferedEvent(json),
    'takeback_declined' => TakebackDeclinedEvent(json),
    'rematch_offered' => RematchOfferedEvent(json),
    'rematch_declined' => RematchDeclinedEvent(json),
    'rematch_lapsed' => RematchLapsedEvent(json),
    'rematch_started' => RematchStartedEvent(json),
    'clock' => ClockEvent(json),
    'presence' => PresenceEvent(json),
    'touched' => TouchedEvent(json),
    'chat' => ChatEvent(json),
    'command_refused' => CommandRefusedEvent(json),
    'synced' => Synced(json),
    _ => UnknownGameEvent(json),
  };
}

/// Of a type that a later release has added. Ignore it.
final class UnknownGameEvent extends GameEvent {
  const UnknownGameEvent(super.json) : super._();
}

final class FiledReport extends JsonView {
  const FiledReport(super.json);

  String get id => json['id'] as String;
  String get player => json['player'] as String;
  String? get gameId => json['game_id'] as String?;
  String get text => json['text'] as String;
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
}

/// The game has ended. This event follows every ending, even one by a move such as a mate.
final class FinishedEvent extends GameEvent {
  const FinishedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// A whole game, up to and including the event at `cursor`.
final class Game extends JsonView {
  const Game(super.json);

  String get id => json['id'] as String;
  Mode get mode => json['mode'] as Mode;
  GameStatus get status => json['status'] as GameStatus;
  Seat get white => Seat(json['white'] as Json);
  Seat get black => Seat(json['black'] as Json);
  Variant get variant => json['variant'] as Variant;
  /// Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock
  String? get timeControl => json['time_control'] as String?;
  bool get rated => json['rated'] as bool;
  /// Whether a third repetition and fifty moves end the game at once, or must be claimed
  Draws get draws => json['draws'] as Draws;
  /// Whether the first piece touched binds the player
  bool get touchMove => json['touch_move'] as bool;
  /// The computer's strength, from 1 to 10
  int? get level => json['level'] as int?;
  /// Whether a win against the computer unlocks the next level
  bool get career => json['career'] as bool;
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
  String get initialFen => json['initial_fen'] as String;
  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  PieceColor get turn => json['turn'] as PieceColor;
  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  /// The last event that this view includes
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  List<PlayedMove> get moves => listOf(json['moves'], (it) => PlayedMove(it as Json));
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  /// The square of the piece that binds the player to move
  String? get touched => json['touched'] as String?;
  /// With `draws: "claim"`, the reason for which the player to move may claim a draw now
  String? get claimable => json['claimable'] as String?;
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// Unix time in milliseconds
  int get now => json['now'] as int;
  /// When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds
  int? get abortAt => json['abort_at'] as int?;
  /// From when the opponent of an absent player to move may claim the win, in Unix milliseconds
  int? get claimWinAt => json['claim_win_at'] as int?;
  /// The colour whose offer stands
  PieceColor? get drawOffer => json['draw_offer'] as PieceColor?;
  /// The colour whose offer stands
  PieceColor? get rematchOffer => json['rematch_offer'] as PieceColor?;
  /// The id of the next game
  String? get rematchGame => json['rematch_game'] as String?;
  /// The id of the game before
  String? get rematchOf => json['rematch_of'] as String?;
  /// Points from the earlier games of a run of rematches, by this game's colours
  Points get series => Points(json['series'] as Json);
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  /// Whether ratings and career are up to date with this game
  bool get settled => json['settled'] as bool;
  /// Set once a rated game is settled
  RatingChanges? get ratingChanges => orNull(json['rating_changes'], (it) => RatingChanges(it as Json));
  /// When the last move in `moves` was made, in Unix milliseconds
  int? get lastMoveAt => json['last_move_at'] as int?;
  /// When the game ended, in Unix milliseconds
  int? get finishedAt => json['finished_at'] as int?;
  /// Whether moves may be taken back. Never in a rated or career game
  bool get takebacks => json['takebacks'] as bool;
  /// The colour whose offer stands. Any move ends it
  PieceColor? get takebackOffer => json['takeback_offer'] as PieceColor?;
  /// `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice
  GameVisibility get visibility => json['visibility'] as GameVisibility;
  /// Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice
  ChatAudience get chat => json['chat'] as ChatAudience;
  TournamentBoard? get tournament => orNull(json['tournament'], (it) => TournamentBoard(it as Json));
  /// The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks
  Map<String, Object?>? get metadata => orNull(json['metadata'], (it) => mapOf(it, (it) => it));
  Ruling? get ruling => orNull(json['ruling'], (it) => Ruling(it as Json));
  /// The lines that the reader may see, oldest first
  List<ChatLine> get chatLines => listOf(json['chat_lines'], (it) => ChatLine(it as Json));
  /// Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game
  int? get blackInitialMs => json['black_initial_ms'] as int?;
  /// Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move
  Spectating? get spectators => json['spectators'] as Spectating?;
}

/// The opponent has offered a rematch, or a game has a result that the player may have missed. That is a ruling, a correction, or the end of a game of days or without a clock. Watch the game for the details. Recent news is repeated after each `hello`, so an offer may have ended. A result has the instant `at` which it came about, so that you can show each one once.
final class GameNews extends JsonView {
  const GameNews(super.json);

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  GameNewsKind get kind => json['kind'] as GameNewsKind;
  int? get at => json['at'] as int?;
}

extension type const GameNewsKind(String value) implements Object {
  static const rematchOffered = GameNewsKind('rematch_offered');
  static const result = GameNewsKind('result');
}

extension type const GameStatus(String value) implements Object {
  static const active = GameStatus('active');
  static const finished = GameStatus('finished');
}

/// A game without its `moves`, `legal` and `chat_lines`.
final class GameSummary extends JsonView {
  const GameSummary(super.json);

  String get id => json['id'] as String;
  Mode get mode => json['mode'] as Mode;
  GameStatus get status => json['status'] as GameStatus;
  Seat get white => Seat(json['white'] as Json);
  Seat get black => Seat(json['black'] as Json);
  Variant get variant => json['variant'] as Variant;
  /// Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock
  String? get timeControl => json['time_control'] as String?;
  bool get rated => json['rated'] as bool;
  /// Whether a third repetition and fifty moves end the game at once, or must be claimed
  Draws get draws => json['draws'] as Draws;
  /// Whether the first piece touched binds the player
  bool get touchMove => json['touch_move'] as bool;
  /// The computer's strength, from 1 to 10
  int? get level => json['level'] as int?;
  /// Whether a win against the computer unlocks the next level
  bool get career => json['career'] as bool;
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
  String get initialFen => json['initial_fen'] as String;
  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  PieceColor get turn => json['turn'] as PieceColor;
  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  /// The square of the piece that binds the player to move
  String? get touched => json['touched'] as String?;
  /// With `draws: "claim"`, the reason for which the player to move may claim a draw now
  String? get claimable => json['claimable'] as String?;
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// Unix time in milliseconds
  int get now => json['now'] as int;
  /// When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds
  int? get abortAt => json['abort_at'] as int?;
  /// From when the opponent of an absent player to move may claim the win, in Unix milliseconds
  int? get claimWinAt => json['claim_win_at'] as int?;
  /// The colour whose offer stands
  PieceColor? get drawOffer => json['draw_offer'] as PieceColor?;
  /// The colour whose offer stands
  PieceColor? get rematchOffer => json['rematch_offer'] as PieceColor?;
  /// The id of the next game
  String? get rematchGame => json['rematch_game'] as String?;
  /// The id of the game before
  String? get rematchOf => json['rematch_of'] as String?;
  /// Points from the earlier games of a run of rematches, by this game's colours
  Points get series => Points(json['series'] as Json);
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  /// Whether ratings and career are up to date with this game
  bool get settled => json['settled'] as bool;
  /// Set once a rated game is settled
  RatingChanges? get ratingChanges => orNull(json['rating_changes'], (it) => RatingChanges(it as Json));
  /// When the last move in `moves` was made, in Unix milliseconds
  int? get lastMoveAt => json['last_move_at'] as int?;
  /// When the game ended, in Unix milliseconds
  int? get finishedAt => json['finished_at'] as int?;
  /// Whether moves may be taken back. Never in a rated or career game
  bool get takebacks => json['takebacks'] as bool;
  /// The colour whose offer stands. Any move ends it
  PieceColor? get takebackOffer => json['takeback_offer'] as PieceColor?;
  /// `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice
  GameVisibility get visibility => json['visibility'] as GameVisibility;
  /// Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice
  ChatAudience get chat => json['chat'] as ChatAudience;
  TournamentBoard? get tournament => orNull(json['tournament'], (it) => TournamentBoard(it as Json));
  /// The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks
  Map<String, Object?>? get metadata => orNull(json['metadata'], (it) => mapOf(it, (it) => it));
  Ruling? get ruling => orNull(json['ruling'], (it) => Ruling(it as Json));
  /// Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game
  int? get blackInitialMs => json['black_initial_ms'] as int?;
  /// Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move
  Spectating? get spectators => json['spectators'] as Spectating?;
}

/// Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`.
final class GamesPage extends JsonView {
  const GamesPage(super.json);

  List<Game> get games => listOf(json['games'], (it) => Game(it as Json));
  String? get next => json['next'] as String?;
}

extension type const GamesTurn(String value) implements Object {
  static const mine = GamesTurn('mine');
  static const theirs = GamesTurn('theirs');
}

extension type const GamesView(String value) implements Object {
  static const full = GamesView('full');
  static const summary = GamesView('summary');
}

final class Group extends JsonView {
  const Group(super.json);

  String get id => json['id'] as String;
  String? get name => json['name'] as String?;
  /// Its members meet, hear from and are seen by only those who share a closed group with them
  bool get closed => json['closed'] as bool;
  /// Whether its members' games have chat
  bool get chat => json['chat'] as bool;
  /// Whether its members may create tournaments and bulk pairings
  bool get mayOrganise => json['may_organise'] as bool;
}

/// A game that adds much to `z`. `heaviest_moves` are first choices of the engine's that are hard to find.
final class HeavyGame extends JsonView {
  const HeavyGame(super.json);

  String get gameId => json['game_id'] as String;
  int get moves => json['moves'] as int;
  int get topMoves => json['top_moves'] as int;
  List<HeavyMove> get heaviestMoves => listOf(json['heaviest_moves'], (it) => HeavyMove(it as Json));
}

final class HeavyMove extends JsonView {
  const HeavyMove(super.json);

  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  String get san => json['san'] as String;
}

/// Follows a token. `games` are the ids of the player's active games. Unless `token_expires_at` is null, the socket is closed at that time if it has sent no fresher token.
final class Hello extends JsonView {
  const Hello(super.json);

  String get type => json['type'] as String;
  Player get player => Player(json['player'] as Json);
  List<String> get games => listOf(json['games'], (it) => it as String);
  /// Unix time in milliseconds
  int get now => json['now'] as int;
  int? get tokenExpiresAt => json['token_expires_at'] as int?;
}

/// The piece to move next.
final class Hint extends JsonView {
  const Hint(super.json);

  String get square => json['square'] as String;
  String get piece => json['piece'] as String;
}

/// How many real players were measured with this engine, and how many of them had a `z` as high.
final class HonestPlayers extends JsonView {
  const HonestPlayers(super.json);

  int get measured => json['measured'] as int;
  int get asHigh => json['as_high'] as int;
}

/// `moves` is the main line and `fen` its last position. With an `error`, they stop before the fault.
final class ImportedGame extends JsonView {
  const ImportedGame(super.json);

  Map<String, String> get tags => mapOf(json['tags'], (it) => it as String);
  List<PlayedMove> get moves => listOf(json['moves'], (it) => PlayedMove(it as Json));
  /// It names an en passant square only when the capture is legal
  String? get fen => json['fen'] as String?;
  Result get result => json['result'] as Result;
  String? get error => json['error'] as String?;
  List<String> get warnings => listOf(json['warnings'], (it) => it as String);
}

/// `encoding` is the one that the file was read in, by Python's name for it, such as `cp1251`.
final class ImportedGames extends JsonView {
  const ImportedGames(super.json);

  List<ImportedGame> get games => listOf(json['games'], (it) => ImportedGame(it as Json));
  String get encoding => json['encoding'] as String;
}

extension type const Judgement(String value) implements Object {
  static const blunder = Judgement('blunder');
  static const inaccuracy = Judgement('inaccuracy');
  static const mistake = Judgement('mistake');
}

final class Leader extends JsonView {
  const Leader(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
  int get rating => json['rating'] as int;
  /// How uncertain the rating is (Glicko-2)
  int get deviation => json['deviation'] as int;
  int get games => json['games'] as int;
  /// The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers
  bool get provisional => json['provisional'] as bool;
}

final class Leaderboard extends JsonView {
  const Leaderboard(super.json);

  /// Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock
  RatingCategory get speed => json['speed'] as RatingCategory;
  List<Leader> get players => listOf(json['players'], (it) => Leader(it as Json));
  String? get next => json['next'] as String?;
}

/// `rating` is on the scale of Stockfish's UCI_Elo, which is not a human one.
final class Level extends JsonView {
  const Level(super.json);

  /// The computer's strength, from 1 to 10
  int get level => json['level'] as int;
  String get name => json['name'] as String;
  int get rating => json['rating'] as int;
}

final class Levels extends JsonView {
  const Levels(super.json);

  List<Level> get levels => listOf(json['levels'], (it) => Level(it as Json));
}

/// A public game has begun, or a public tournament has changed. It comes at most once in 5 s for each list.
final class ListChanged extends JsonView {
  const ListChanged(super.json);

  String get type => json['type'] as String;
  ListName get list => json['list'] as ListName;
}

extension type const ListName(String value) implements Object {
  static const games = ListName('games');
  static const tournaments = ListName('tournaments');
}

/// Two `sides`, of which one is null at a bye, and either while it is not yet known. `score` has their game points, without an Armageddon game. `winner` is a side's id, and is null while the match is not `over`, after a draw, and if both lost. A `suspended` match goes on when a player comes back. `decided_by` is `next_round` if the score was corrected after the winner had been paired again.
final class Match extends JsonView {
  const Match(super.json);

  int? get match => json['match'] as int?;
  List<Side?> get sides => listOf(json['sides'], (it) => orNull(it, (it) => Side(it as Json)));
  List<Pairing> get games => listOf(json['games'], (it) => Pairing(it as Json));
  List<num> get score => listOf(json['score'], (it) => it as num);
  String? get winner => json['winner'] as String?;
  DecidedBy? get decidedBy => json['decided_by'] as DecidedBy?;
  MatchStatus get status => json['status'] as MatchStatus;
  bool get thirdPlace => json['third_place'] as bool;
}

extension type const MatchStatus(String value) implements Object {
  static const over = MatchStatus('over');
  static const playing = MatchStatus('playing');
  static const suspended = MatchStatus('suspended');
  static const toCome = MatchStatus('to_come');
}

extension type const Mode(String value) implements Object {
  static const arranged = Mode('arranged');
  static const computer = Mode('computer');
  static const friend = Mode('friend');
  static const local = Mode('local');
  static const random = Mode('random');
  static const tournament = Mode('tournament');
}

final class MoveEvent extends GameEvent {
  const MoveEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  /// Castling is `e1g1`, and king to rook in Chess960
  String get uci => json['uci'] as String;
  String get san => json['san'] as String;
  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  PieceColor get turn => json['turn'] as PieceColor;
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// The colour whose offer stands
  PieceColor? get drawOffer => json['draw_offer'] as PieceColor?;
  /// With `draws: "claim"`, the reason for which the player to move may claim a draw now
  String? get claimable => json['claimable'] as String?;
  /// When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds
  int? get abortAt => json['abort_at'] as int?;
  /// From when the opponent of an absent player to move may claim the win, in Unix milliseconds
  int? get claimWinAt => json['claim_win_at'] as int?;
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

extension type const NewGameMode(String value) implements Object {
  static const computer = NewGameMode('computer');
  static const local = NewGameMode('local');
}

/// The command with this `ref` is stored. `queued`: it waits for the matchmaker, and an event will tell. A seek or its cancellation also has the `status` and `game_id` that HTTP would answer.
final class Ok extends JsonView {
  const Ok(super.json);

  String get type => json['type'] as String;
  /// Chosen by the client. A command that has one gets exactly one `ok` or `error` with it
  Object? get ref => json['ref'];
  /// By default `false`
  bool? get queued => json['queued'] as bool?;
  String? get status => json['status'] as String?;
  String? get gameId => json['game_id'] as String?;
}

/// The `key` follows a `#` in the `url`, so that a browser sends it to no log.
final class OrganiserLink extends JsonView {
  const OrganiserLink(super.json);

  String get url => json['url'] as String;
  String get key => json['key'] as String;
}

/// How a game ended. Only a draw by repetition has `plies`, which lists the plies after which the position stood. Ply 0 is the start. Only a result that has replaced an earlier one has `corrected`.
final class Outcome extends JsonView {
  const Outcome(super.json);

  Result get result => json['result'] as Result;
  PieceColor? get winner => json['winner'] as PieceColor?;
  Reason get reason => json['reason'] as Reason;
  /// Null for an aborted or void game. 0 for both in a `forfeit` to which neither came, whose `result` is `*`
  Points? get score => orNull(json['score'], (it) => Points(it as Json));
  List<int>? get plies => orNull(json['plies'], (it) => listOf(it, (it) => it as int));
  /// The colour that aborted, resigned, left or did not come. Otherwise null
  PieceColor? get by => json['by'] as PieceColor?;
  /// By default `false`
  bool? get corrected => json['corrected'] as bool?;
}

/// The caller's own part in the tournament. The state `paused` follows a no-show, and joining again ends it. `byes` are the rounds that the caller has asked to sit out, and `next_bye_points` is what one more would be worth in the next round that is open.
final class OwnEntry extends JsonView {
  const OwnEntry(super.json);

  EntrantState get state => json['state'] as EntrantState;
  String? get gameId => json['game_id'] as String?;
  int? get round => json['round'] as int?;
  int? get board => json['board'] as int?;
  num get points => json['points'] as num;
  List<int> get byes => listOf(json['byes'], (it) => it as int);
  num? get nextByePoints => json['next_bye_points'] as num?;
  TeamName? get team => orNull(json['team'], (it) => TeamName(it as Json));
}

final class OwnGroups extends JsonView {
  const OwnGroups(super.json);

  List<Group> get groups => listOf(json['groups'], (it) => Group(it as Json));
}

/// One board of a round. A board whose player had left is a `forfeit` with no game. A bye has no `black`, and neither has a win by `forfeit` against an empty board. An arena's game that ends after its time is not `counted`, nor is one that is `annulled` because a player left a round robin early. `corrected` means that the organiser set the result. `match` is the number of the board's match in its round, and `team_board` its place between two teams. An arena's `early_draw` came before move 10, and scores nothing.
final class Pairing extends JsonView {
  const Pairing(super.json);

  int get round => json['round'] as int;
  int get board => json['board'] as int;
  Entrant get white => Entrant(json['white'] as Json);
  Entrant? get black => orNull(json['black'], (it) => Entrant(it as Json));
  String? get gameId => json['game_id'] as String?;
  BoardResult? get result => json['result'] as BoardResult?;
  bool get forfeit => json['forfeit'] as bool;
  bool get counted => json['counted'] as bool;
  bool get corrected => json['corrected'] as bool;
  bool get annulled => json['annulled'] as bool;
  int? get match => json['match'] as int?;
  int? get teamBoard => json['team_board'] as int?;
  TeamName? get whiteTeam => orNull(json['white_team'], (it) => TeamName(it as Json));
  TeamName? get blackTeam => orNull(json['black_team'], (it) => TeamName(it as Json));
  bool get armageddon => json['armageddon'] as bool;
  bool get earlyDraw => json['early_draw'] as bool;
}

final class PlayedMove extends JsonView {
  const PlayedMove(super.json);

  /// Castling is `e1g1`, and king to rook in Chess960
  String get uci => json['uci'] as String;
  String get san => json['san'] as String;
}

final class Player extends JsonView {
  const Player(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
  Map<String, Rating> get ratings => mapOf(json['ratings'], (it) => Rating(it as Json));
}

final class PodiumPlace extends JsonView {
  const PodiumPlace(super.json);

  int get rank => json['rank'] as int;
  Entrant get player => Entrant(json['player'] as Json);
  num get points => json['points'] as num;
}

final class Points extends JsonView {
  const Points(super.json);

  num get white => json['white'] as num;
  num get black => json['black'] as num;
}

/// `guests` is false on a server that is only for its app's users.
final class Pools extends JsonView {
  const Pools(super.json);

  List<String> get pools => listOf(json['pools'], (it) => it as String);
  bool get guests => json['guests'] as bool;
}

final class Position extends JsonView {
  const Position(super.json);

  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  PieceColor get turn => json['turn'] as PieceColor;
  List<PlayedMove> get moves => listOf(json['moves'], (it) => PlayedMove(it as Json));
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  Outcome? get outcome => orNull(json['outcome'], (it) => Outcome(it as Json));
  CanMate? get canMate => orNull(json['can_mate'], (it) => CanMate(it as Json));
}

/// While `chat` is false, neither you nor your opponent can write in a game of yours. `visibility` and `chat_audience`, if set, are the default `visibility` and `chat` of the games that you start. No rematch of yours is more open than these preferences.
final class Preferences extends JsonView {
  const Preferences(super.json);

  /// Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice
  bool get chat => json['chat'] as bool;
  /// `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice
  GameVisibility? get visibility => json['visibility'] as GameVisibility?;
  ChatAudience? get chatAudience => json['chat_audience'] as ChatAudience?;
}

/// A player has gone or come back. `claim_win_at` is set while the player to move is away.
final class PresenceEvent extends GameEvent {
  const PresenceEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  bool get present => json['present'] as bool;
  /// From when the opponent of an absent player to move may claim the win, in Unix milliseconds
  int? get claimWinAt => json['claim_win_at'] as int?;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// `code`, `reason` and the reason's values are stable, for programs. `detail` names the cause, for people.
final class Problem extends JsonView {
  const Problem(super.json);

  String get type => json['type'] as String;
  String get title => json['title'] as String;
  int get status => json['status'] as int;
  String get code => json['code'] as String;
  String get detail => json['detail'] as String;
  /// The cause, under a broad `code`. The introduction lists them, and releases add more
  String? get reason => json['reason'] as String?;
  /// The field, parameter or header at fault, such as `tags.Event`
  String? get field => json['field'] as String?;
  /// The most that is allowed
  int? get limit => json['limit'] as int?;
  /// The largest size that is allowed
  int? get limitBytes => json['limit_bytes'] as int?;
  /// How long to wait before trying again
  int? get waitMs => json['wait_ms'] as int?;
  /// How many moves of your own to make before trying again
  int? get waitMoves => json['wait_moves'] as int?;
  /// When the refusal's cause ends, in Unix milliseconds
  int? get until => json['until'] as int?;
  /// What the moderator wrote for the banned player
  String? get banReason => json['ban_reason'] as String?;
  /// The game concerned
  String? get gameId => json['game_id'] as String?;
  /// The player whom the refusal is about
  String? get playerId => json['player_id'] as String?;
  /// The number of a tournament's round, from 1
  int? get round => json['round'] as int?;
  /// A number of players
  int? get players => json['players'] as int?;
  /// The rating that a condition names
  int? get rating => json['rating'] as int?;
  /// A number of games
  int? get games => json['games'] as int?;
  /// The number of a list's row, from 1, as a spreadsheet shows it
  int? get row => json['row'] as int?;
}

/// A player as others see them. `online`: they hold a connection, or made a request in the last 10 s.
final class Profile extends JsonView {
  const Profile(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
  Map<String, Rating> get ratings => mapOf(json['ratings'], (it) => Rating(it as Json));
  bool get guest => json['guest'] as bool;
  bool get online => json['online'] as bool;
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
}

final class Profiles extends JsonView {
  const Profiles(super.json);

  List<Profile> get players => listOf(json['players'], (it) => Profile(it as Json));
}

/// Without a token, `streak` is null and `solved` is false. `given_up` is true if the player saw today's solution before solving it. Solving it then adds nothing to their streak.
final class Puzzle extends JsonView {
  const Puzzle(super.json);

  String get id => json['id'] as String;
  String get date => json['date'] as String;
  /// It names an en passant square only when the capture is legal
  String get fen => json['fen'] as String;
  PieceColor get turn => json['turn'] as PieceColor;
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// The squares of the pieces that give check
  List<String> get checkers => listOf(json['checkers'], (it) => it as String);
  int get mateIn => json['mate_in'] as int;
  int? get streak => json['streak'] as int?;
  bool get solved => json['solved'] as bool;
  bool get givenUp => json['given_up'] as bool;
}

final class Rating extends JsonView {
  const Rating(super.json);

  int get rating => json['rating'] as int;
  /// How uncertain the rating is (Glicko-2)
  int get deviation => json['deviation'] as int;
  int get games => json['games'] as int;
  /// The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers
  bool get provisional => json['provisional'] as bool;
}

extension type const RatingCategory(String value) implements Object {
  static const blitz = RatingCategory('blitz');
  static const bullet = RatingCategory('bullet');
  static const chess960 = RatingCategory('chess960');
  static const classical = RatingCategory('classical');
  static const correspondence = RatingCategory('correspondence');
  static const rapid = RatingCategory('rapid');
}

final class RatingChanges extends JsonView {
  const RatingChanges(super.json);

  int get white => json['white'] as int;
  int get black => json['black'] as int;
}

/// `rating` is as it stood after a game or a day, which moved it by `change`. A day starts at `at`.
final class RatingPoint extends JsonView {
  const RatingPoint(super.json);

  /// Unix time in milliseconds
  int get at => json['at'] as int;
  int get rating => json['rating'] as int;
  int get change => json['change'] as int;
}

final class RatingsPage extends JsonView {
  const RatingsPage(super.json);

  /// Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock
  RatingCategory get speed => json['speed'] as RatingCategory;
  List<RatingPoint> get ratings => listOf(json['ratings'], (it) => RatingPoint(it as Json));
  String? get next => json['next'] as String?;
}

extension type const Reason(String value) implements Object {
  static const abandoned = Reason('abandoned');
  static const aborted = Reason('aborted');
  static const agreement = Reason('agreement');
  static const checkmate = Reason('checkmate');
  static const deadPosition = Reason('dead_position');
  static const fiftyMoves = Reason('fifty_moves');
  static const fivefoldRepetition = Reason('fivefold_repetition');
  static const forfeit = Reason('forfeit');
  static const insufficientMaterial = Reason('insufficient_material');
  static const moveLimit = Reason('move_limit');
  static const resignation = Reason('resignation');
  static const ruling = Reason('ruling');
  static const seventyFiveMoves = Reason('seventy_five_moves');
  static const stalemate = Reason('stalemate');
  static const threefoldRepetition = Reason('threefold_repetition');
  static const timeout = Reason('timeout');
  static const timeoutVsInsufficientMaterial = Reason('timeout_vs_insufficient_material');
}

extension type const RematchAction(String value) implements Object {
  static const accept = RematchAction('accept');
  static const cancel = RematchAction('cancel');
  static const decline = RematchAction('decline');
  static const offer = RematchAction('offer');
}

final class RematchDeclinedEvent extends GameEvent {
  const RematchDeclinedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// One of the players started another game. `by` had made the offer.
final class RematchLapsedEvent extends GameEvent {
  const RematchLapsedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

final class RematchOfferedEvent extends GameEvent {
  const RematchOfferedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

final class RematchStartedEvent extends GameEvent {
  const RematchStartedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// The id of the next game
  String get rematchGame => json['rematch_game'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

final class RequestedBye extends JsonView {
  const RequestedBye(super.json);

  Entrant get player => Entrant(json['player'] as Json);
  num get points => json['points'] as num;
}

extension type const Result(String value) implements Object {
  static const none = Result('*');
  static const blackWins = Result('0-1');
  static const whiteWins = Result('1-0');
  static const draw = Result('1/2-1/2');
}

/// An organiser has set the result of one of the player's boards. Read that board to see what counts.
final class ResultSet extends JsonView {
  const ResultSet(super.json);

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  int get round => json['round'] as int;
  int get board => json['board'] as int;
}

/// While it is pending, `engine` is null and `moves` is empty.
final class Review extends JsonView {
  const Review(super.json);

  ReviewStatus get status => json['status'] as ReviewStatus;
  String? get engine => json['engine'] as String?;
  Accuracy get accuracy => Accuracy(json['accuracy'] as Json);
  List<ReviewedMove> get moves => listOf(json['moves'], (it) => ReviewedMove(it as Json));
}

extension type const ReviewStatus(String value) implements Object {
  static const done = ReviewStatus('done');
  static const pending = ReviewStatus('pending');
}

/// One of `cp` and `mate` is set: White's view after the move, in hundredths of a pawn or in moves to mate. `mate` is negative if Black mates, and 0 for the mating move. `best` is the best move that the player had.
final class ReviewedMove extends JsonView {
  const ReviewedMove(super.json);

  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  int? get cp => json['cp'] as int?;
  int? get mate => json['mate'] as int?;
  /// UCI or SAN, as people type it
  String get best => json['best'] as String;
  Judgement? get judgement => json['judgement'] as Judgement?;
}

/// `game_id` is set once a guest has joined.
final class Room extends JsonView {
  const Room(super.json);

  String get code => json['code'] as String;
  String get inviteUrl => json['invite_url'] as String;
  /// Unix time in milliseconds
  int get expiresAt => json['expires_at'] as int;
  Seat get host => Seat(json['host'] as Json);
  Settings get settings => Settings(json['settings'] as Json);
  String? get gameId => json['game_id'] as String?;
}

final class RoomList extends JsonView {
  const RoomList(super.json);

  List<Room> get rooms => listOf(json['rooms'], (it) => Room(it as Json));
}

/// One round. In an arena, a round is the pairs that were made at once. Knockouts and teams have `matches`.
final class Round extends JsonView {
  const Round(super.json);

  int get round => json['round'] as int;
  List<Pairing> get pairings => listOf(json['pairings'], (it) => Pairing(it as Json));
  List<RequestedBye> get byes => listOf(json['byes'], (it) => RequestedBye(it as Json));
  List<Match> get matches => listOf(json['matches'], (it) => Match(it as Json));
}

/// The ruling that stands, which only the admin API shows. `moderator` is null if it was the admin's.
final class Ruling extends JsonView {
  const Ruling(super.json);

  /// The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used
  String? get moderator => json['moderator'] as String?;
  String get note => json['note'] as String;
}

extension type const ScreeningStatus(String value) implements Object {
  static const done = ScreeningStatus('done');
  static const exempt = ScreeningStatus('exempt');
  static const none = ScreeningStatus('none');
  static const pending = ScreeningStatus('pending');
}

final class Seat extends JsonView {
  const Seat(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  /// As the game began
  int? get rating => json['rating'] as int?;
  /// The server's own engine
  bool get computer => json['computer'] as bool;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
}

/// `color` is the creator's.
final class Settings extends JsonView {
  const Settings(super.json);

  /// Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock
  String? get timeControl => json['time_control'] as String?;
  SettingsColor get color => json['color'] as SettingsColor;
  /// It names an en passant square only when the capture is legal
  String? get fen => json['fen'] as String?;
  Variant get variant => json['variant'] as Variant;
  bool get rated => json['rated'] as bool;
  /// Whether a third repetition and fifty moves end the game at once, or must be claimed
  Draws get draws => json['draws'] as Draws;
  /// Whether the first piece touched binds the player
  bool get touchMove => json['touch_move'] as bool;
  /// Whether moves may be taken back. Never in a rated or career game
  bool get takebacks => json['takebacks'] as bool;
  /// `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice
  GameVisibility get visibility => json['visibility'] as GameVisibility;
  /// Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice
  ChatAudience get chat => json['chat'] as ChatAudience;
  /// Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move
  Spectating get spectators => json['spectators'] as Spectating;
}

extension type const SettingsColor(String value) implements Object {
  static const black = SettingsColor('black');
  static const random = SettingsColor('random');
  static const white = SettingsColor('white');
}

/// Ratings and career are now up to date.
final class SettledEvent extends GameEvent {
  const SettledEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// Set once a rated game is settled
  RatingChanges? get ratingChanges => orNull(json['rating_changes'], (it) => RatingChanges(it as Json));
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// One player's round. `opponent` is a pairing number. `points` is null until the result is known.
final class SheetEntry extends JsonView {
  const SheetEntry(super.json);

  int get round => json['round'] as int;
  int? get board => json['board'] as int?;
  int? get opponent => json['opponent'] as int?;
  PieceColor? get color => json['color'] as PieceColor?;
  num? get points => json['points'] as num?;
  SheetKind get kind => json['kind'] as SheetKind;
  String? get gameId => json['game_id'] as String?;
}

extension type const SheetKind(String value) implements Object {
  static const annulled = SheetKind('annulled');
  static const bye = SheetKind('bye');
  static const earlyDraw = SheetKind('early_draw');
  static const forfeit = SheetKind('forfeit');
  static const game = SheetKind('game');
  static const requestedBye = SheetKind('requested_bye');
  static const uncounted = SheetKind('uncounted');
}

/// A player in a match, or in a team event a team. `seed` is the pairing number.
final class Side extends JsonView {
  const Side(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  int get seed => json['seed'] as int;
}

/// One figure, and what honest players would average in the same positions, if that is known. `top_moves` is the share of moves that were the engine's first choice, and `hard_top_moves` the same where the engine needed more than a glance. `mean_loss` is in winning chances, which run from -1 to 1. `time_variation` is the standard deviation of a game's move times over their mean, in the median game.
final class Signal extends JsonView {
  const Signal(super.json);

  SignalName get name => json['name'] as SignalName;
  num get value => json['value'] as num;
  num? get honest => json['honest'] as num?;
}

extension type const SignalName(String value) implements Object {
  static const hardTopMoves = SignalName('hard_top_moves');
  static const meanLoss = SignalName('mean_loss');
  static const timeVariation = SignalName('time_variation');
  static const topMoves = SignalName('top_moves');
}

/// The token is shown only here.
final class SignedUp extends JsonView {
  const SignedUp(super.json);

  Player get player => Player(json['player'] as Json);
  String get token => json['token'] as String;
}

/// Replaces all that the client holds of this game. A takeback is also sent as a snapshot.
final class Snapshot extends GameEvent {
  const Snapshot(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  Game get game => Game(json['game'] as Json);
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// The solver's moves, with the best defence between them.
final class Solution extends JsonView {
  const Solution(super.json);

  List<PlayedMove> get moves => listOf(json['moves'], (it) => PlayedMove(it as Json));
  int? get streak => json['streak'] as int?;
}

extension type const Spectating(String value) implements Object {
  static const after = Spectating('after');
  static const delayed = Spectating('delayed');
  static const live = Spectating('live');
}

/// One row of the standings. `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts double. A row is `level` with its neighbour if only the pairing number parts them. The games of an `annulled` player count for nobody. Ranks are shared only in a knockout, and among a team event's players.
final class Standing extends JsonView {
  const Standing(super.json);

  int get rank => json['rank'] as int;
  int get number => json['number'] as int;
  Entrant get player => Entrant(json['player'] as Json);
  int? get rating => json['rating'] as int?;
  /// A program that somebody runs, and that is marked as one
  bool get bot => json['bot'] as bool;
  num get points => json['points'] as num;
  Map<String, num> get tiebreaks => mapOf(json['tiebreaks'], (it) => it as num);
  EntrantState get state => json['state'] as EntrantState;
  int get games => json['games'] as int;
  bool get onStreak => json['on_streak'] as bool;
  /// The computer's strength, from 1 to 10
  bool get level => json['level'] as bool;
  bool get annulled => json['annulled'] as bool;
  TeamName? get team => orNull(json['team'], (it) => TeamName(it as Json));
}

/// The standings include every event up to `seq`. `note` says why the tournament ended, and which games do not count. `podium` is empty until the standings are `final`, and in a team event.
final class StandingsPage extends JsonView {
  const StandingsPage(super.json);

  List<Standing> get standings => listOf(json['standings'], (it) => Standing(it as Json));
  String? get next => json['next'] as String?;
  bool get final_ => json['final'] as bool;
  String? get note => json['note'] as String?;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  List<PodiumPlace> get podium => listOf(json['podium'], (it) => PodiumPlace(it as Json));
}

/// Always the first event.
final class Started extends GameEvent {
  const Started(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`.
final class SummariesPage extends JsonView {
  const SummariesPage(super.json);

  List<GameSummary> get games => listOf(json['games'], (it) => GameSummary(it as Json));
  String? get next => json['next'] as String?;
}

/// Ends the replay that a `watch` with `since` asked for.
final class Synced extends GameEvent {
  const Synced(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  /// Null in a game without a clock
  Clock? get clock => orNull(json['clock'], (it) => Clock(it as Json));
  /// Unix time in milliseconds
  int get now => json['now'] as int;
}

extension type const System(String value) implements Object {
  static const arena = System('arena');
  static const knockout = System('knockout');
  static const roundRobin = System('round_robin');
  static const swiss = System('swiss');
}

extension type const TakebackAction(String value) implements Object {
  static const accept = TakebackAction('accept');
  static const decline = TakebackAction('decline');
  static const offer = TakebackAction('offer');
}

final class TakebackDeclinedEvent extends GameEvent {
  const TakebackDeclinedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// The offer stands until it is answered, or until anybody moves.
final class TakebackOfferedEvent extends GameEvent {
  const TakebackOfferedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// One team in the standings, with its `players` in board order. The other fields are as for a player.
final class Team extends JsonView {
  const Team(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  int get rank => json['rank'] as int;
  int get number => json['number'] as int;
  int? get rating => json['rating'] as int?;
  num get matchPoints => json['match_points'] as num;
  num get gamePoints => json['game_points'] as num;
  Map<String, num> get tiebreaks => mapOf(json['tiebreaks'], (it) => it as num);
  List<TeamPlayer> get players => listOf(json['players'], (it) => TeamPlayer(it as Json));
  /// The computer's strength, from 1 to 10
  bool get level => json['level'] as bool;
  bool get annulled => json['annulled'] as bool;
  bool get eliminated => json['eliminated'] as bool;
  bool get removed => json['removed'] as bool;
}

final class TeamName extends JsonView {
  const TeamName(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
}

final class TeamPlayer extends JsonView {
  const TeamPlayer(super.json);

  String get id => json['id'] as String;
  String get name => json['name'] as String;
  int? get rating => json['rating'] as int?;
  EntrantState get state => json['state'] as EntrantState;
  num get points => json['points'] as num;
}

final class TeamPodiumPlace extends JsonView {
  const TeamPodiumPlace(super.json);

  int get rank => json['rank'] as int;
  TeamName get team => TeamName(json['team'] as Json);
  num get matchPoints => json['match_points'] as num;
}

/// The teams, best first. The other fields are as in the standings.
final class Teams extends JsonView {
  const Teams(super.json);

  List<Team> get teams => listOf(json['teams'], (it) => Team(it as Json));
  bool get final_ => json['final'] as bool;
  String? get note => json['note'] as String?;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  List<TeamPodiumPlace> get podium => listOf(json['podium'], (it) => TeamPodiumPlace(it as Json));
}

/// Where a game's time went. No clock runs before both sides have moved, so the first two rows charge nothing. `last_turn` is the turn in which the game ended, and null while it goes on or if a move ended it. `flag` is the same row, where the game's outcome is that time ran out.
final class TimeAccount extends JsonView {
  const TimeAccount(super.json);

  List<TurnTime> get moves => listOf(json['moves'], (it) => TurnTime(it as Json));
  TurnTime? get flag => orNull(json['flag'], (it) => TurnTime(it as Json));
  TurnTime? get lastTurn => orNull(json['last_turn'], (it) => TurnTime(it as Json));
}

/// Time not charged: for the player's network, the server's own delay, and outages with their grace.
final class TimeCredits extends JsonView {
  const TimeCredits(super.json);

  int get lagMs => json['lag_ms'] as int;
  int get serverMs => json['server_ms'] as int;
  int get outageMs => json['outage_ms'] as int;
}

/// A player has touched a piece, and cannot claim a draw on this move. `square` is the first piece touched, even when a second touch narrows `legal`.
final class TouchedEvent extends GameEvent {
  const TouchedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get gameId => json['game_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since` to get the events that follow
  String get cursor => json['cursor'] as String;
  PieceColor get by => json['by'] as PieceColor;
  String get square => json['square'] as String;
  /// The legal moves in UCI, with all four promotions. Empty once the game is over
  List<String> get legal => listOf(json['legal'], (it) => it as String);
  /// Unix time in milliseconds
  int get at => json['at'] as int;
}

/// A tournament, up to and including the event at `cursor`. `organiser` is null for the admin. `note` says why the tournament waits or ended, and which games do not count. `final` is true once it is over and awaits no result. In a list, `me` is always null. Only the admin gets `metadata`.
final class Tournament extends JsonView {
  const Tournament(super.json);

  String get id => json['id'] as String;
  String get code => json['code'] as String;
  String get inviteUrl => json['invite_url'] as String;
  String get name => json['name'] as String;
  System get system => json['system'] as System;
  TournamentStatus get status => json['status'] as TournamentStatus;
  TournamentPhase get phase => json['phase'] as TournamentPhase;
  WaitReason? get waitingFor => json['waiting_for'] as WaitReason?;
  Entrant? get organiser => orNull(json['organiser'], (it) => Entrant(it as Json));
  List<Entrant> get coOrganisers => listOf(json['co_organisers'], (it) => Entrant(it as Json));
  /// Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock
  String get timeControl => json['time_control'] as String;
  bool get rated => json['rated'] as bool;
  Variant get variant => json['variant'] as Variant;
  /// It names an en passant square only when the capture is legal
  String? get fen => json['fen'] as String?;
  /// Whether a third repetition and fifty moves end the game at once, or must be claimed
  Draws get draws => json['draws'] as Draws;
  /// Whether the first piece touched binds the player
  bool get touchMove => json['touch_move'] as bool;
  /// Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice
  ChatAudience get chat => json['chat'] as ChatAudience;
  /// Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move
  Spectating get spectators => json['spectators'] as Spectating;
  /// `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice
  GameVisibility get visibility => json['visibility'] as GameVisibility;
  bool get bots => json['bots'] as bool;
  int? get maxPlayers => json['max_players'] as int?;
  int? get rounds => json['rounds'] as int?;
  int? get cycles => json['cycles'] as int?;
  int? get durationMs => json['duration_ms'] as int?;
  int? get games => json['games'] as int?;
  bool get thirdPlace => json['third_place'] as bool;
  int? get teamBoards => json['team_boards'] as int?;
  EntryConditions get entry => EntryConditions(json['entry'] as Json);
  String? get keepApart => json['keep_apart'] as String?;
  int? get byes => json['byes'] as int?;
  int? get startsAt => json['starts_at'] as int?;
  int? get pauseMs => json['pause_ms'] as int?;
  int get firstMoveMs => json['first_move_ms'] as int;
  List<String> get tiebreaks => listOf(json['tiebreaks'], (it) => it as String);
  bool get held => json['held'] as bool;
  int get players => json['players'] as int;
  int get teams => json['teams'] as int;
  int get round => json['round'] as int;
  int get gamesInPlay => json['games_in_play'] as int;
  /// Unix time in milliseconds
  int get createdAt => json['created_at'] as int;
  int? get startedAt => json['started_at'] as int?;
  int? get nextRoundAt => json['next_round_at'] as int?;
  int? get endsAt => json['ends_at'] as int?;
  /// When the game ended, in Unix milliseconds
  int? get finishedAt => json['finished_at'] as int?;
  EndReason? get reason => json['reason'] as EndReason?;
  String? get note => json['note'] as String?;
  bool get final_ => json['final'] as bool;
  List<TournamentWarning> get warnings => listOf(json['warnings'], (it) => TournamentWarning(it as Json));
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get now => json['now'] as int;
  bool get organising => json['organising'] as bool;
  OwnEntry? get me => orNull(json['me'], (it) => OwnEntry(it as Json));
  /// The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks
  Map<String, Object?>? get metadata => orNull(json['metadata'], (it) => mapOf(it, (it) => it));
}

/// A game's place in a tournament. `id` is the tournament's id.
final class TournamentBoard extends JsonView {
  const TournamentBoard(super.json);

  String get id => json['id'] as String;
  int get round => json['round'] as int;
  int get board => json['board'] as int;
}

extension type const TournamentChange(String value) implements Object {
  static const called = TournamentChange('called');
  static const cancelled = TournamentChange('cancelled');
  static const created = TournamentChange('created');
  static const extended = TournamentChange('extended');
  static const final_ = TournamentChange('final');
  static const finished = TournamentChange('finished');
  static const organisers = TournamentChange('organisers');
  static const paired = TournamentChange('paired');
  static const renamed = TournamentChange('renamed');
  static const settings = TournamentChange('settings');
  static const started = TournamentChange('started');
  static const teams = TournamentChange('teams');
  static const waiting = TournamentChange('waiting');
}

/// The tournament has changed. Read it again to see what is new.
final class TournamentChangedEvent extends TournamentEvent {
  const TournamentChangedEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
  TournamentChange get change => json['change'] as TournamentChange;
}

sealed class TournamentEvent extends JsonView {
  const TournamentEvent._(super.json);

  factory TournamentEvent(Json json) => switch (json['type']) {
    'tournament_snapshot' => TournamentSnapshot(json),
    'tournament_player' => TournamentPlayerEvent(json),
    'tournament_round' => TournamentRoundEvent(json),
    'tournament_result' => TournamentResultEvent(json),
    'tournament_changed' => TournamentChangedEvent(json),
    _ => UnknownTournamentEvent(json),
  };
}

/// Of a type that a later release has added. Ignore it.
final class UnknownTournamentEvent extends TournamentEvent {
  const UnknownTournamentEvent(super.json) : super._();
}

final class TournamentGamesPage extends JsonView {
  const TournamentGamesPage(super.json);

  List<GameSummary> get games => listOf(json['games'], (it) => GameSummary(it as Json));
  String? get next => json['next'] as String?;
}

extension type const TournamentPhase(String value) implements Object {
  static const entries = TournamentPhase('entries');
  static const over = TournamentPhase('over');
  static const pairing = TournamentPhase('pairing');
  static const pause = TournamentPhase('pause');
  static const playing = TournamentPhase('playing');
  static const waiting = TournamentPhase('waiting');
}

/// A player has joined, left, returned or changed their byes, or has been disqualified or reinstated. A no-show may be announced only by the `tournament_result` of their game.
final class TournamentPlayerEvent extends TournamentEvent {
  const TournamentPlayerEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
  Entrant get player => Entrant(json['player'] as Json);
  EntrantState get state => json['state'] as EntrantState;
}

/// A game has ended, or its result was set or corrected.
final class TournamentResultEvent extends TournamentEvent {
  const TournamentResultEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
  Pairing get pairing => Pairing(json['pairing'] as Json);
}

/// The games of this round have been started.
final class TournamentRoundEvent extends TournamentEvent {
  const TournamentRoundEvent(super.json) : super._();

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
  int get round => json['round'] as int;
  int get boards => json['boards'] as int;
}

/// The whole tournament. It replaces all events up to its `cursor`.
final class TournamentSnapshot extends TournamentEvent {
  const TournamentSnapshot(super.json) : super._();

  String get type => json['type'] as String;
  String get tournamentId => json['tournament_id'] as String;
  /// The number of the event, which rises by one from 1
  int get seq => json['seq'] as int;
  /// Opaque. Pass it as `since`
  String get cursor => json['cursor'] as String;
  /// Unix time in milliseconds
  int get at => json['at'] as int;
  Tournament get tournament => Tournament(json['tournament'] as Json);
}

extension type const TournamentStatus(String value) implements Object {
  static const cancelled = TournamentStatus('cancelled');
  static const created = TournamentStatus('created');
  static const finished = TournamentStatus('finished');
  static const running = TournamentStatus('running');
}

final class TournamentWarning extends JsonView {
  const TournamentWarning(super.json);

  String get code => json['code'] as String;
  String get detail => json['detail'] as String;
}

final class TournamentWarnings extends JsonView {
  const TournamentWarnings(super.json);

  List<TournamentWarning> get warnings => listOf(json['warnings'], (it) => TournamentWarning(it as Json));
}

/// Follow `next` until it is null: a page may be short.
final class TournamentsPage extends JsonView {
  const TournamentsPage(super.json);

  List<Tournament> get tournaments => listOf(json['tournaments'], (it) => Tournament(it as Json));
  String? get next => json['next'] as String?;
}

/// One turn's time. `elapsed_ms` is `charged_ms` plus the credits. `left_ms` is the clock after the turn, including the increment and `added_ms`. Time that the admin gave is in the `added_ms` of that side's next row, or until then of their latest. With days for each move, `left_ms` after a timed move is the full time, plus any that was added later.
final class TurnTime extends JsonView {
  const TurnTime(super.json);

  /// Half-moves played in this game, whatever its first FEN says
  int get ply => json['ply'] as int;
  PieceColor get color => json['color'] as PieceColor;
  int get elapsedMs => json['elapsed_ms'] as int;
  int get chargedMs => json['charged_ms'] as int;
  TimeCredits get credits => TimeCredits(json['credits'] as Json);
  int get leftMs => json['left_ms'] as int;
  int get addedMs => json['added_ms'] as int;
}

final class Unblocked extends JsonView {
  const Unblocked(super.json);

  String get id => json['id'] as String;
}

extension type const Variant(String value) implements Object {
  static const chess960 = Variant('chess960');
  static const standard = Variant('standard');
}

extension type const Verdict(String value) implements Object {
  static const clear = Verdict('clear');
  static const suspect = Verdict('suspect');
  static const tooFewMoves = Verdict('too_few_moves');
}

extension type const GameVisibility(String value) implements Object {
  static const private = GameVisibility('private');
  static const public = GameVisibility('public');
  static const unlisted = GameVisibility('unlisted');
}

extension type const WaitReason(String value) implements Object {
  static const mostAway = WaitReason('most_away');
  static const noPairing = WaitReason('no_pairing');
  static const tooFewPresent = WaitReason('too_few_present');
}
