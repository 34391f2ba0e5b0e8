"""Every route and socket message, with who may use it.

To add one, write a `Row` with a rule from `rules.py` and a request that is valid. If it names a `{game_id}`, or
the `{code}`, `{challenge_id}` or `{tournament_id}` that led to one, it is tried on six games: public, unlisted and private, live
and archived. Whatever the row, no outsider may be shown the players' chat, or the id of a game that is not public,
and only the admin a player's groups, or any metadata.

`test_closed_groups.py` tries every row again, on the members of a closed group, and `test_delays.py` on games
that keep their latest moves from spectators.
"""

from tests.access import cast
from tests.access.rules import (
    ADMIN,
    ADMIN_KEY_TOO,
    ADMIN_OR_MODERATOR,
    ANYONE,
    BANNED,
    BLOCKED,
    IN,
    ITS_ORGANISER,
    ITS_PARTIES,
    ITS_PLAYERS,
    MISSING,
    MODERATORS_TOO,
    NO_KEYS,
    NO_TOKEN_READ,
    NOT_YOURS,
    SIGN_IN,
    SIGNED_IN,
    SIGNED_IN_OR_ADMIN,
    Row,
    rule,
)

GAME = {"game_id": "{game_id}"}
SSE = {"Accept": "text/event-stream"}
NOT_BLOCKED = SIGNED_IN | {"blocked": BLOCKED}
ON_THE_SOCKET = ANYONE | NO_KEYS
ANYONE_OR_MODERATOR = ANYONE | MODERATORS_TOO

COMMANDS = {
    "move": {"move": "e5", "ply": 2},
    "draw": {"action": "offer"},
    "takeback": {"action": "offer"},
    "rematch": {"action": "offer"},
    "resign": {},
    "abort": {},
    "claim_win": {},
    "touch": {"square": "e7"},
    "chat": {"text": "Hello"},
}
# Each takes a way of its own: a move that White has made, a claim, and withdrawing an offer.
OTHER_COMMANDS = [
    ("move", {"move": "e4", "ply": 1}),
    ("draw", {"action": "claim"}),
    ("rematch", {"action": "cancel"}),
]
_PATHS = {"move": "moves", "claim_win": "claim-win"}

GAMES = [
    Row("POST /v1/games", SIGNED_IN, {"mode": "local"}),
    Row("GET /v1/games", ANYONE, query={"status": "active", "limit": 100}, lists_players=True),
    Row("GET /v1/games/{game_id}", ANYONE_OR_MODERATOR),
    Row("GET /v1/games/{game_id}", ANYONE_OR_MODERATOR, headers={"If-None-Match": "*"}),
    Row("GET /v1/games/{game_id}/pgn", ANYONE),
    Row("GET /v1/games/{game_id}/pgn", ANYONE, query={"annotated": "true"}),
    Row("GET /v1/games/{game_id}/events", ANYONE_OR_MODERATOR, query={"since": 0}),
    Row("GET /v1/games/{game_id}/events", ANYONE_OR_MODERATOR, query={"since": 0, "wait": 1}),
    Row("GET /v1/games/{game_id}/events", ANYONE_OR_MODERATOR, headers=SSE, never_ends=True),
    Row("GET /v1/games/{game_id}/times", ANYONE_OR_MODERATOR),
    Row("GET /v1/games/{game_id}/chat", ITS_PLAYERS),
    Row("GET /v1/games/{game_id}/review", ANYONE),
    Row("POST /v1/games/{game_id}/review", ANYONE),
    *(
        Row(f"POST /v1/games/{{game_id}}/{_PATHS.get(name, name)}", ITS_PLAYERS, body)
        for name, body in [*COMMANDS.items(), *OTHER_COMMANDS]
    ),
]

SOCKET = [
    Row("GET /v1/ws", ON_THE_SOCKET, headers=cast.HANDSHAKE),
    Row("WS auth", ON_THE_SOCKET | {"stranger": SIGN_IN}, {"token": "{token}"}),
    Row("WS ping", ON_THE_SOCKET),
    Row("WS watch_lists", ON_THE_SOCKET, {"lists": ["games"]}),
    Row("WS away", SIGNED_IN, {"away": True}),
    Row("WS seek", SIGNED_IN, {"time_control": "3+2"}),
    Row("WS cancel_seek", SIGNED_IN),
    Row("WS watch", ON_THE_SOCKET, GAME),
    Row("WS watch", ON_THE_SOCKET, GAME | {"since": 0}),
    Row("WS unwatch", ON_THE_SOCKET, GAME, private_rule=ON_THE_SOCKET),
    *(Row(f"WS {name}", ITS_PLAYERS, GAME | body) for name, body in [*COMMANDS.items(), *OTHER_COMMANDS]),
]

MATCHMAKING = [
    Row("GET /v1/pools", NO_TOKEN_READ),
    Row("POST /v1/seek", SIGNED_IN, {"time_control": "5+0"}),
    Row("DELETE /v1/seek", SIGNED_IN),
    Row("POST /v1/rooms", SIGNED_IN),
    Row("GET /v1/me/rooms", SIGNED_IN),
    Row("GET /v1/rooms/{code}", ANYONE),
    Row("GET /v1/rooms/{code}", ANYONE, prepare=cast.an_open_room),
    Row("DELETE /v1/rooms/{code}", ITS_PLAYERS | {"opponent": NOT_YOURS}),
    Row("POST /v1/rooms/{code}/join", SIGNED_IN),
    Row("POST /v1/rooms/{code}/join", NOT_BLOCKED, prepare=cast.an_open_room),
    Row("POST /v1/challenges", NOT_BLOCKED, {"opponent": "{player_id}"}),
    Row("GET /v1/challenges", SIGNED_IN),
    Row("GET /v1/challenges/{challenge_id}", ITS_PARTIES | ADMIN_KEY_TOO),
    Row("DELETE /v1/challenges/{challenge_id}", ITS_PARTIES),
    Row("POST /v1/challenges/{challenge_id}/accept", ITS_PARTIES),
    Row("POST /v1/challenges/{challenge_id}/decline", ITS_PARTIES),
    Row("POST /v1/challenges/{challenge_id}/accept", ITS_PARTIES, prepare=cast.a_pending_challenge),
    Row("POST /v1/challenges/{challenge_id}/accept", SIGNED_IN, prepare=cast.an_open_challenge),
]

_EVERY_RATING = {"provisional": "true"}

PLAYERS = [
    Row("POST /v1/players", NO_TOKEN_READ),
    Row("GET /v1/me", SIGNED_IN),
    Row("PATCH /v1/me", SIGNED_IN, {"name": "Renamed"}),
    Row("DELETE /v1/me", SIGNED_IN),
    Row("GET /v1/me/games", SIGNED_IN),
    Row("GET /v1/me/games.pgn", SIGNED_IN),
    Row("POST /v1/me/merge", SIGNED_IN, {"guest_token": "{guest_token}"}, prepare=cast.a_guest),
    Row("GET /v1/me/career", SIGNED_IN),
    Row("GET /v1/me/preferences", SIGNED_IN),
    Row("PATCH /v1/me/preferences", SIGNED_IN, {"chat": False}),
    Row("GET /v1/me/blocks", SIGNED_IN),
    Row("PUT /v1/me/blocks/{player_id}", SIGNED_IN),
    Row("DELETE /v1/me/blocks/{player_id}", SIGNED_IN),
    Row("POST /v1/reports", SIGNED_IN, {"player": "{player_id}", "text": "Rude"}),
    Row("GET /v1/players", SIGNED_IN_OR_ADMIN, query={"ids": "{player_id}"}),
    Row("GET /v1/players/{player_id}", SIGNED_IN_OR_ADMIN),
    Row("GET /v1/players/{player_id}/games", ANYONE, lists_public=True),
    Row("GET /v1/players/{player_id}/ratings", ANYONE),
    Row("GET /v1/leaderboard", NO_TOKEN_READ, query=_EVERY_RATING, lists_players=True),
    Row("GET /v1/me/groups", SIGNED_IN, names_groups=True),
]

_ONE = "/v1/tournaments/{tournament_id}"
_FIRST = {"round": 1, "board": 1}
_READS = [
    "standings",
    "crosstable",
    "rounds/{round}",
    "rounds/{round}/boards/{board}",
    "boards",
    "games",
    "pgn",
    "trf",
    "standings.csv",
    "events",
]
_READS_OF_A_CUP = ["teams", "teams.csv", "bracket", "standings", "rounds/{round}", "pgn"]
_TEAM = {"team_id": "north"}
# Without `entry.by_organiser`, whoever can see the tournament is told that only the admin enters players.
_ADMIN_IF_IN_SIGHT = ADMIN | {"banned": BANNED}

TOURNAMENTS = [
    Row("POST /v1/tournaments", SIGNED_IN_OR_ADMIN, cast.TOURNAMENT),
    Row("POST /v1/tournaments/check", ANYONE, cast.TOURNAMENT),
    Row("GET /v1/tournaments", ANYONE, query={"limit": 100}, way="tournament", lists_players=True),
    Row(f"GET {_ONE}", ANYONE),
    Row(f"GET {_ONE}", ANYONE, prepare=cast.an_invitation),
    *(Row(f"GET {_ONE}/{part}", ANYONE, values=_FIRST) for part in _READS),
    Row(f"GET {_ONE}/events", ANYONE, headers=SSE, never_ends=True),
    Row("GET /v1/games/{game_id}", ANYONE_OR_MODERATOR, way="tournament"),
    Row(f"PATCH {_ONE}", ITS_ORGANISER, {"name": "Renamed"}),
    Row(f"DELETE {_ONE}", ITS_ORGANISER),
    *(Row(f"POST {_ONE}/{verb}", ITS_ORGANISER) for verb in ("start", "next-round", "finish")),
    Row(f"POST {_ONE}/join", SIGNED_IN, lets_outsiders_join=True),
    Row(f"POST {_ONE}/join", SIGNED_IN, prepare=cast.an_invitation),
    Row(f"POST {_ONE}/join", SIGNED_IN, prepare=cast.an_empty_arena),
    *(Row(f"POST {_ONE}/{verb}", ITS_PLAYERS) for verb in ("withdraw", "bye")),
    Row(
        f"PUT {_ONE}/players/{{player_id}}",
        _ADMIN_IF_IN_SIGHT,
        private_rule=_ADMIN_IF_IN_SIGHT | {"spectator": MISSING, "blocked": MISSING},
    ),
    Row(f"PUT {_ONE}/players/{{player_id}}", ITS_ORGANISER, prepare=cast.an_invitational),
    Row(f"PATCH {_ONE}/players/{{player_id}}", ITS_ORGANISER, {"disqualified": False}),
    *(Row(f"GET {_ONE}/{part}", ANYONE, values=_FIRST, way="cup") for part in _READS_OF_A_CUP),
    Row(f"PUT {_ONE}/teams/{{team_id}}", ITS_ORGANISER, {"name": "Renamed"}, values=_TEAM, way="cup"),
    Row(f"DELETE {_ONE}/teams/{{team_id}}", ITS_ORGANISER, values=_TEAM, way="cup"),
    Row(f"POST {_ONE}/organiser-link", ITS_ORGANISER),
    Row(f"POST {_ONE}/organisers", SIGNED_IN, {"key": "wrong"}),
    Row(f"POST {_ONE}/organisers", SIGNED_IN, {"key": "{key}"}, prepare=cast.an_organisers_link),
    Row(f"DELETE {_ONE}/organisers/{{player_id}}", ITS_ORGANISER),
    Row(f"DELETE {_ONE}/players/{{player_id}}", ITS_ORGANISER),
    Row(f"PUT {_ONE}/rounds/{{round}}/boards/{{board}}", ITS_ORGANISER, {"result": "1-0"}, values=_FIRST),
    *(Row(f"{method} {_ONE}/fair-play", ITS_ORGANISER | MODERATORS_TOO) for method in ("GET", "POST")),
    Row("WS watch_tournament", ON_THE_SOCKET, {"tournament_id": "{tournament_id}"}),
    Row(
        "WS unwatch_tournament",
        ON_THE_SOCKET,
        {"tournament_id": "{tournament_id}"},
        private_rule=ON_THE_SOCKET,
    ),
]

# The route takes the admin key, but today's solution costs a player their streak, so it needs a player.
_TODAYS_SOLUTION = ANYONE | {"stranger": SIGN_IN, "admin": SIGN_IN}

WITHOUT_A_GAME = [
    Row("POST /v1/positions", NO_TOKEN_READ),
    Row("POST /v1/pgn", NO_TOKEN_READ, "1. e4 *"),
    Row("GET /v1/levels", NO_TOKEN_READ),
    Row("GET /v1/puzzles/daily", ANYONE),
    Row("POST /v1/puzzles/{puzzle_id}/attempt", ANYONE, {"moves": ["a1a2"]}, prepare=cast.a_puzzle),
    Row("GET /v1/puzzles/{puzzle_id}/hint", ANYONE, prepare=cast.a_puzzle),
    Row("GET /v1/puzzles/{puzzle_id}/solution", _TODAYS_SOLUTION, prepare=cast.a_puzzle),
    *(
        Row(f"{method} /{path}", NO_TOKEN_READ)
        for method in ("GET", "HEAD")
        for path in ("healthz", "readyz")
    ),
]

ADMIN_API = [
    Row("GET /v1/admin/players", ADMIN_OR_MODERATOR, query={"q": "{player_id}"}),
    Row("POST /v1/admin/players", ADMIN, {"players": [{"id": "{player_id}", "name": "Renamed"}]}),
    Row("PUT /v1/admin/players/{player_id}", ADMIN, {"name": "Renamed"}),
    Row("GET /v1/admin/players/{player_id}", ADMIN_OR_MODERATOR),
    Row("DELETE /v1/admin/players/{player_id}", ADMIN),
    Row("POST /v1/admin/players/{player_id}/tokens", ADMIN),
    Row("DELETE /v1/admin/players/{player_id}/tokens", ADMIN),
    Row("POST /v1/admin/games", ADMIN, {"white": "{player_id}", "black": "{opponent}"}),
    Row("GET /v1/admin/games", ADMIN_OR_MODERATOR, query={"player": "{player_id}"}, lists_public=True),
    Row("GET /v1/admin/games.pgn", ADMIN, query={"player": "{player_id}"}),
    Row("GET /v1/admin/games/{game_id}", ADMIN_OR_MODERATOR),
    Row("POST /v1/admin/games/{game_id}/ruling", ADMIN_OR_MODERATOR, {"result": "1-0"}),
    Row("POST /v1/admin/games/{game_id}/time", ADMIN_OR_MODERATOR, {"color": "white", "add_ms": 1_000}),
    Row("GET /v1/admin/bans", ADMIN_OR_MODERATOR),
    Row("PUT /v1/admin/bans/{player_id}", ADMIN_OR_MODERATOR),
    Row("DELETE /v1/admin/bans/{player_id}", ADMIN_OR_MODERATOR),
    Row("GET /v1/admin/reports", ADMIN_OR_MODERATOR),
    Row("POST /v1/admin/reports/{report_id}/close", ADMIN_OR_MODERATOR, prepare=cast.a_report),
    Row("GET /v1/admin/cases", ADMIN_OR_MODERATOR),
    Row("GET /v1/admin/cases/{case_id}", ADMIN_OR_MODERATOR, prepare=cast.a_case),
    Row("POST /v1/admin/cases/{case_id}/close", ADMIN_OR_MODERATOR, prepare=cast.a_case),
    *(
        Row(f"{method} /v1/admin/players/{{player_id}}/fair-play", ADMIN_OR_MODERATOR)
        for method in ("GET", "POST")
    ),
    Row("POST /v1/admin/players/{player_id}/void-games", ADMIN_OR_MODERATOR, {"since": 0}),
    Row("GET /v1/admin/players/{player_id}/export", ADMIN),
    Row("GET /v1/admin/chat", ADMIN_OR_MODERATOR, query={"player": "{player_id}"}),
    Row("DELETE /v1/admin/games/{game_id}/chat/{seq}", ADMIN_OR_MODERATOR, values={"seq": 3}),
    Row("GET /v1/admin/events", ADMIN),
    Row("GET /v1/admin/me", ADMIN_OR_MODERATOR),
    Row("GET /v1/admin/status", ADMIN),
    Row("GET /v1/admin/live", ADMIN),
]

_IN_GROUP = {"group": "{group_id}"}

GROUPS = [
    Row("GET /v1/admin/groups", ADMIN),
    *(
        Row(f"{method} /v1/admin/groups/{{group_id}}", ADMIN, prepare=cast.a_group)
        for method in ("GET", "PUT", "DELETE")
    ),
    Row("GET /v1/admin/groups/{group_id}/players", ADMIN, prepare=cast.a_group),
    *(
        Row(f"GET /v1/admin/{search}", ADMIN, query=_IN_GROUP, prepare=cast.a_group)
        for search in ("players", "games", "games.pgn")
    ),
    Row("GET /v1/leaderboard", NO_TOKEN_READ, query=_IN_GROUP | _EVERY_RATING, prepare=cast.a_group),
]

_LICHESS_COMMANDS = [
    "move/{move}",
    "draw/{answer}",
    "takeback/{answer}",
    "claim-draw",
    "resign",
    "abort",
    "chat",
]
_LICHESS_COMMANDS += ["claim-victory", "claim-victory/"]
_INSIDERS_ONLY = rule(MISSING, opponent=IN, admin=IN)
_BEST = {"channel": "best"}

LICHESS = [
    Row("* /api/{rest}", rule(MISSING), values={"rest": "unsupported"}),
    Row("GET /__ping", NO_TOKEN_READ),
    Row("POST /api/token/test", NO_TOKEN_READ, "{token}"),
    Row("GET /api/stream/event", SIGNED_IN, never_ends=True),
    Row("GET /api/account", SIGNED_IN),
    Row("GET /api/account/playing", SIGNED_IN),
    Row("POST /api/bot/account/upgrade", SIGNED_IN),
    Row("GET /api/bot/online", NO_TOKEN_READ, prepare=cast.an_online_bot, lists_players=True),
    Row("GET /api/user/{username}", SIGNED_IN),
    Row("GET /api/users/status", SIGNED_IN, query={"ids": "{username}", "withGameIds": "true"}),
    Row("GET /api/games/user/{username}", ANYONE, query={"ongoing": "true"}),
    Row("GET /game/export/{game_id}", NO_TOKEN_READ, private_rule=_INSIDERS_ONLY),
    Row("GET /api/stream/game/{game_id}", NO_TOKEN_READ, private_rule=_INSIDERS_ONLY, never_ends=True),
    Row("GET /api/tv/channels", NO_TOKEN_READ, lists_players=True),
    Row("GET /api/tv/feed", NO_TOKEN_READ, never_ends=True, lists_players=True),
    Row("GET /api/tv/{channel}/feed", NO_TOKEN_READ, values=_BEST, never_ends=True, lists_players=True),
    Row("GET /api/tv/{channel}", NO_TOKEN_READ, query={"nb": 30}, values=_BEST, lists_players=True),
    Row("POST /api/bulk-pairing", SIGNED_IN, {"players": "{players}", "days": 1}, prepare=cast.a_pair),
    Row("GET /api/bulk-pairing", SIGNED_IN),
    Row("GET /api/bulk-pairing/{bulk_id}", ITS_PARTIES, prepare=cast.a_bulk_pairing),
    Row("GET /api/bulk-pairing/{bulk_id}/games", ITS_PARTIES, prepare=cast.a_bulk_pairing),
    Row("DELETE /api/bulk-pairing/{bulk_id}", ITS_PARTIES, prepare=cast.a_bulk_pairing),
    Row("POST /api/board/seek", SIGNED_IN, {"time": 7, "increment": 7}, never_ends=True),
    Row("GET /api/challenge", SIGNED_IN),
    Row("POST /api/challenge/ai", SIGNED_IN),
    Row("POST /api/challenge/open", SIGNED_IN),
    Row("POST /api/challenge/{username}", NOT_BLOCKED),
    Row("GET /api/challenge/{challenge_id}/show", ITS_PARTIES),
    Row("GET /api/challenge/{challenge_id}/show", SIGNED_IN, way="open challenge"),
    Row("POST /api/challenge/{challenge_id}/accept", ITS_PARTIES),
    Row("POST /api/challenge/{challenge_id}/accept", SIGNED_IN, way="open challenge"),
    Row("GET /api/challenge/{challenge_id}/show", SIGNED_IN, prepare=cast.an_open_challenge),
    Row("POST /api/challenge/{challenge_id}/accept", SIGNED_IN, prepare=cast.an_open_challenge),
    Row("POST /api/challenge/{challenge_id}/decline", ITS_PARTIES),
    Row("POST /api/challenge/{challenge_id}/cancel", ITS_PARTIES),
    *(
        row
        for api in ("board", "bot")
        for row in (
            Row(f"GET /api/{api}/game/stream/{{game_id}}", ITS_PLAYERS, never_ends=True),
            Row(f"GET /api/{api}/game/{{game_id}}/chat", ITS_PLAYERS),
            *(
                Row(
                    f"POST /api/{api}/game/{{game_id}}/{command}",
                    ITS_PLAYERS,
                    {"text": "Hello"},
                    values={"move": "e7e5", "answer": "yes"},
                )
                for command in _LICHESS_COMMANDS
            ),
        )
    ),
]

_ORGANISER_BY_TOKEN = ITS_ORGANISER | NO_KEYS
_ARENA = {"clockTime": 3, "clockIncrement": 0, "minutes": 30}

LICHESS_TOURNAMENTS = [
    Row("POST /api/tournament", SIGNED_IN, _ARENA),
    Row("POST /api/swiss/new/{team}", SIGNED_IN, {"clock.limit": 180, "nbRounds": 3}, values={"team": "any"}),
    Row("GET /api/tournament", ANYONE, way="tournament", prepare=cast.an_empty_arena, lists_players=True),
    Row("GET /api/user/{username}/tournament/created", ANYONE, way="tournament", prepare=cast.an_empty_arena),
    Row("GET /swiss/{tournament_id}.trf", ANYONE),
    *(
        Row(f"POST /api/swiss/{{tournament_id}}/{verb}", _ORGANISER_BY_TOKEN)
        for verb in ("edit", "edit/", "schedule-next-round")
    ),
    *(
        row
        for path in ("/api/tournament/{tournament_id}", "/api/swiss/{tournament_id}")
        for row in (
            *(Row(f"GET {path}{part}", ANYONE) for part in ("", "/results", "/games")),
            Row(f"POST {path}/join", SIGNED_IN, lets_outsiders_join=True),
            Row(f"POST {path}/withdraw", ITS_PLAYERS),
            Row(f"POST {path}/terminate", _ORGANISER_BY_TOKEN),
        )
    ),
]

# On a server without guests, every other row must ask a stranger for a token.
OPEN_WITHOUT_GUESTS = {
    *(row.name for row in WITHOUT_A_GAME),
    *(f"GET /v1/games/{{game_id}}{part}" for part in ("", "/events", "/times", "/review")),
    *(f"WS {name}" for name in ("auth", "ping", "watch", "unwatch", "unwatch_tournament")),
    "POST /v1/games/{game_id}/review",
    "GET /v1/ws",
    "GET /v1/pools",
    "POST /v1/players",
    "POST /v1/tournaments/check",
    "POST /api/token/test",
    "GET /__ping",
    "* /api/{rest}",
}

TABLE = [
    *GAMES,
    *SOCKET,
    *MATCHMAKING,
    *PLAYERS,
    *TOURNAMENTS,
    *WITHOUT_A_GAME,
    *ADMIN_API,
    *LICHESS,
    *LICHESS_TOURNAMENTS,
    *GROUPS,
]
