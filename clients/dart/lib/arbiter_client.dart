/// A client for the Arbiter chess server. Start with [Arbiter].
library;

export 'src/arbiter.dart';
export 'src/errors.dart' show ArbiterException;
export 'src/game.dart';
export 'src/generated/api.dart';
export 'src/generated/types.dart';
export 'src/io_platform.dart';
export 'src/json.dart' show Json, JsonView;
export 'src/platform.dart';
export 'src/tokens.dart' show RenewToken;
export 'src/tournament_watches.dart' show TournamentUpdate;
export 'src/watches.dart' show GameUpdate;
