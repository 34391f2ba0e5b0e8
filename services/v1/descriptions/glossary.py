"""What fields, parameters and error codes mean. A field means the same in every object that has it."""

from games.refusal_reasons import REASONS

_FIELDS = {
    "abort_at": "When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds",
    "black_initial_ms": "Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game",
    "bot": "A program that somebody runs, and that is marked as one",
    "career": "Whether a win against the computer unlocks the next level",
    "chat": "Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice",
    "chat_lines": "The lines that the reader may see, oldest first",
    "checkers": "The squares of the pieces that give check",
    "claim_win_at": "From when the opponent of an absent player to move may claim the win, in Unix milliseconds",
    "claimable": 'With `draws: "claim"`, the reason for which the player to move may claim a draw now',
    "clock": "Null in a game without a clock",
    "closed": "Its members meet, hear from and are seen by only those who share a closed group with them",
    "computer": "The server's own engine",
    "cursor": "Opaque. Pass it as `since` to get the events that follow",
    "deviation": "How uncertain the rating is (Glicko-2)",
    "draw_offer": "The colour whose offer stands",
    "draws": "Whether a third repetition and fifty moves end the game at once, or must be claimed",
    "fen": "It names an en passant square only when the capture is legal",
    "finished_at": "When the game ended, in Unix milliseconds",
    "last_move_at": "When the last move in `moves` was made, in Unix milliseconds",
    "legal": "The legal moves in UCI, with all four promotions. Empty once the game is over",
    "level": "The computer's strength, from 1 to 10",
    "limit": "The most to list",
    "metadata": "The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks",
    "may_organise": "Whether its members may create tournaments and bulk pairings",
    "moderator": "The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used",
    "ply": "Half-moves played in this game, whatever its first FEN says",
    "provisional": "The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers",
    "rating_changes": "Set once a rated game is settled",
    "ref": "Chosen by the client. A command that has one gets exactly one `ok` or `error` with it",
    "rematch_game": "The id of the next game",
    "rematch_of": "The id of the game before",
    "rematch_offer": "The colour whose offer stands",
    "seen": "The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing",
    "seq": "The number of the event, which rises by one from 1",
    "series": "Points from the earlier games of a run of rematches, by this game's colours",
    "settled": "Whether ratings and career are up to date with this game",
    "since": "A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot",
    "spectators": "Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move",
    "speed": "Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock",
    "takeback_offer": "The colour whose offer stands. Any move ends it",
    "takebacks": "Whether moves may be taken back. Never in a rated or career game",
    "time_control": "Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock",
    "touch_move": "Whether the first piece touched binds the player",
    "touched": "The square of the piece that binds the player to move",
    "uci": "Castling is `e1g1`, and king to rook in Chess960",
    "visibility": "`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice",
}
_EXCEPTIONS = {
    **dict.fromkeys(["Move.ply", "MoveRequest.ply"], "The number that the move will have: 1 for the first"),
    **dict.fromkeys(["Draw.ply", "DrawRequest.ply"], "The last ply that the sender saw, or the next"),
    **dict.fromkeys(["Seek.time_control", "SeekRequest.time_control"], "One of `GET /v1/pools`"),
    **dict.fromkeys(["Takeback.ply", "TakebackRequest.ply"], "The game's `ply` as the sender saw it"),
    **dict.fromkeys(
        [f"{name}.chat" for name in ("Group", "AdminGroup", "GroupRequest", "GroupUpdated")],
        "Whether its members' games have chat",
    ),
    "Game.seq": "The last event that this view includes",
    "GamesQuery.cursor": "The `next` of the page before",
    "GamesQuery.status": "By default both",
    "Outcome.by": "The colour that aborted, resigned, left or did not come. Otherwise null",
    "Outcome.score": "Null for an aborted or void game. 0 for both in a `forfeit` to which neither came, whose `result` is `*`",
    "Seat.rating": "As the game began",
}

# Each parameter has a description and an example.
PATH_PARAMETERS = {
    "case_id": ("A case's `id`", "9c01d2b4e6785f3a"),
    "challenge_id": ("A challenge's `id`", "q7ZvsdUF"),
    "code": ("A room's code, in any case, with or without spaces and dashes", "K7MQ2X"),
    "game_id": ("A game's `id`", "q7ZvsdUF"),
    "group_id": ("A group's `id`: letters, digits and `_:.@-`", "school:north"),
    "player_id": ("A player's `id`. With your own JWTs, their `sub`", "user-1"),
    "report_id": ("A report's `id`", "5f3a9c01d2b4e678"),
    "seq": ("The `seq` of a line in the game's `chat_lines`", "2"),
    "team_id": ("A team's id, which the organiser chooses", "north"),
    "tournament_id": ("A tournament's `id`, or its `code`", "Hb4nW2eK"),
    "round": ("A round's number, from 1", "1"),
    "board": ("A board's number, from 1", "1"),
    "puzzle_id": ("A puzzle's `id`", "2026-12-25"),
}

ERROR_CODES = {
    "invalid_request": "A field is missing, unknown or wrong.",
    "unauthorized": "The token is missing or not valid.",
    "token_expired": "The JWT has expired. Get a new one.",
    "not_a_player": "This belongs to other players.",
    "not_admin": "This needs the admin key, and the token is a player's or a moderator's.",
    "not_organiser": "Only the organiser of the tournament can do this.",
    "level_locked": "The career has not reached this level.",
    "guests_disabled": "This server takes no guests.",
    "banned": "The operator has banned this player.",
    "chat_banned": "The operator has banned this player from chat.",
    "account_required": "This needs the token of an account, and not a guest's.",
    "not_found": "There is no such thing, or it has expired.",
    "method_not_allowed": "The path takes other methods, which `Allow` lists.",
    "not_your_turn": "It is the opponent's turn.",
    "stale_ply": "The game is not at the ply that the command was meant for.",
    "game_over": "The game has ended.",
    "no_offer": "The opponent has no offer standing.",
    "invalid_claim": "No draw can be claimed here. Nothing was played.",
    "room_taken": "Somebody has already joined the room.",
    "own_room": "The host cannot be the guest.",
    "not_allowed": "This cannot be done now, or not in this game.",
    "cooling_down": "The player must wait before seeking again.",
    "too_large": "The body is over the limit.",
    "invalid_move": "The text is neither UCI nor SAN.",
    "illegal_move": "The move is not legal in this position.",
    "ambiguous_move": "More than one piece can make this move.",
    "promotion_required": "The move must name the piece to promote to.",
    "touch_move": "A touched piece binds the player to other moves.",
    "invalid_fen": "The FEN cannot be read, or its position cannot be played.",
    "rate_limited": "Too many requests. Nothing was done: wait, and send it again.",
    "internal_error": "A fault of the server's, which is in its log.",
    "feed_expired": "Events after `after` have been deleted. Leave it out to read from the oldest that is kept.",
    "feed_rewound": "`after` is from another history, as before a restore. Leave it out, and skip known ids.",
    "needs_database": "This needs the archive of finished games, and the server has no `--database-url`.",
    "unavailable": "The command may or may not have taken effect: wait, and send it again.",
}

# Both documents end their introductions with this. OpenAPI's is the first page of /docs.
REASONS_TABLE = """
A broad code comes with a `reason`, and the values that its meaning names are fields beside it. One that is \
marked `?` may be absent. Later releases add reasons, so fall back on `code` or `detail` for one that you don't know.

| Code | Reason | Meaning |
|---|---|---|
""" + "".join(f"| `{reason.code}` | `{name}` | {reason.meaning} |\n" for name, reason in REASONS.items())


def describe_field(schema_name: str, field: str) -> str | None:
    return _EXCEPTIONS.get(f"{schema_name}.{field}") or _FIELDS.get(field)
