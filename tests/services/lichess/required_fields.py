"""The fields that Lichess's API description, version 2.0.165, requires of each answer.

A dot leads into an object, or into each item of a list. `*` is every value, and `?` marks a parent that may be absent.
A null counts as absent, unless `!` marks the field as one that may be null.
"""

_VARIANT = "variant.key variant.name"
_PLAYERS = "players.white players.black players.*.rating players.*.user.id players.*.user.name"
_STATE = "type moves wtime btime winc binc status expiration?.idleMillis expiration?.millisToMove"
_USER = "id username perfs.*.games perfs.*.rating perfs.*.rd perfs.*.prog"
_CHALLENGE = f"id url status challenger! destUser! {_VARIANT} rated speed timeControl color perf"
_DIRECT = f"{_CHALLENGE} perf.icon perf.name challenger.id challenger.name destUser.id destUser.name"


def _under(parent, fields):
    return " ".join(f"{parent}.{field}" for field in fields.split())


_MY_GAME = f"fullId gameId status.id status.name {_VARIANT} opponent.id! opponent.username opponent.rating"
_TOURNAMENT = "id nbPlayers clock.limit clock.increment"
_RESULT = "rank rating username performance"

REQUIRED = {
    "listed arena": f"{_TOURNAMENT} createdBy system minutes rated fullName {_VARIANT} startsAt finishesAt status "
    "perf.key perf.name perf.position position?.name position?.fen",
    "arenas": "created started finished",
    "arena": f"{_TOURNAMENT} fullName perf.icon perf.key perf.name verdicts.accepted verdicts.list",
    "arena result": f"{_RESULT} score sheet?.scores",
    "swiss": f"{_TOURNAMENT} createdBy startsAt name variant round nbRounds nbOngoing status rated "
    "verdicts.accepted verdicts.list",
    "swiss result": f"{_RESULT} points tieBreak",
    "user": f"{_USER} url",
    "online bot": _USER,
    "status": "id name",
    "playing": "nbMyTurn "
    + _under(
        "nowPlaying", f"{_MY_GAME} fen color lastMove source speed perf rated hasMoved isMyTurn secondsLeft"
    ),
    "export": f"id rated variant speed perf createdAt lastMoveAt status {_PLAYERS} "
    + _under("clock?", "initial increment totalTime")
    + " "
    + _under("players.*.analysis?", "inaccuracy mistake blunder acpl"),
    "challenge": _DIRECT,
    "open challenge": f"{_CHALLENGE} urlWhite urlBlack open",
    "challenge event": f"type {_under('challenge', _DIRECT)}",
    "decline event": f"type {_under('challenge', f'{_DIRECT} declineReason declineReasonKey')}",
    "game event": f"type {_under('game', _MY_GAME)}",
    "gameFull": f"type id {_VARIANT} speed perf rated createdAt white.id white.name black.id black.name initialFen "
    + _under("state", _STATE),
    "gameState": _STATE,
    "chatLine": "type room username text",
    "opponentGone": "type gone",
    "chat": "text user",
    "streamed game": f"id {_VARIANT} status.id status.name {_PLAYERS}",
    "streamed position": "fen wc bc",
    "bulk": "id games variant clock.limit clock.increment pairAt pairedAt! rated startClocksAt scheduledAt",
    "tv channel": "user.id user.name rating gameId color",
    "tv featured": "t d.id d.orientation d.fen "
    + _under("d.players", "color rating seconds user.id user.name"),
    "tv fen": "t d.fen d.lm d.wc d.bc",
}


def assert_has_required(kind, answer):
    missing = [path for path in REQUIRED[kind].split() if not _has(answer, path.split("."))]
    assert not missing, f"{missing} not in {answer}"


def _has(node, path):
    if not path:
        return True
    if isinstance(node, list):
        return bool(node) and all(_has(item, path) for item in node)
    name, *rest = path
    if name == "*":
        return _has(list(node.values()), rest)
    if name.endswith("!"):
        return name[:-1] in node
    if node.get(name.rstrip("?")) is None:
        return name.endswith("?")
    return _has(node[name.rstrip("?")], rest)
