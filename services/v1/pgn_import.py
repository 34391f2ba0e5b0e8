"""Turns PGN into JSON. The route runs this in a child process, so the module imports little."""

import json
from itertools import islice

from rules.pgn import PgnGame, read_games

# Two megabytes hold far fewer real games. Without a bound, a body of bare results would grow a hundredfold.
MAX_GAMES = 20_000


def read_pgn_as_json(data: bytes, encoding: str | None = None) -> bytes:
    """Returns the body of the answer to `POST /v1/pgn`."""
    encoded: list[bytes] = []
    used = encoding or "utf-8"
    for game in islice(read_games([data], encoding), MAX_GAMES + 1):
        used = game.encoding
        if len(encoded) == MAX_GAMES:
            number = MAX_GAMES + 1
            error = f"game {number} and those after it were not read: send at most {MAX_GAMES} games at once"
            game = PgnGame(number, error=error)
        encoded.append(game_as_json(game))
    return b'{"games":[%b],"encoding":%b}' % (b",".join(encoded), json.dumps(used).encode())


def game_as_json(game: PgnGame) -> bytes:
    view = {
        "tags": game.tags,
        "moves": [{"uci": uci, "san": san} for uci, san in game.moves],
        "fen": game.end.fen() if game.end else None,
        "result": game.result,
        "error": game.error,
        "warnings": game.warnings,
    }
    return json.dumps(view, ensure_ascii=False, separators=(",", ":")).encode()
