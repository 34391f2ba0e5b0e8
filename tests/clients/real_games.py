"""Transcripts of random games, in which the events and each expected Game are the server's own."""

import contextlib
import random

import msgspec

from clocks import Outage
from games import commands
from games.entries import Ruling
from games.errors import Refusal
from games.events import event_of, snapshot_of
from games.log import replay
from games.views import game_view
from tests.games.table import Table


def _random_command(chance, table):
    game, now_ms = table.game, table.now_ms
    anybody, mover = chance.choice(["white", "black"]), game.seat_to_move.id
    action = chance.choice(["offer", "offer", "accept", "decline"])
    move = chance.choice(table.view.legal or ["e2e4"])
    if game.outcome:
        return chance.choice(
            [
                commands.Settle((8, -8), corrections=game.corrections),
                commands.Rule(chance.choice([0, 1, None]), Ruling()),
                commands.Rematch(anybody, action, "next1234"),
                commands.LapseRematch(anybody),
            ]
        )
    return chance.choice(
        [
            *[commands.Move(mover, move)] * 8,
            commands.Touch(mover, game.position.parse_move(move) & 63),
            commands.Draw(anybody, "offer"),
            commands.Draw(anybody, "decline"),
            commands.Takeback(anybody, action),
            commands.Chat(anybody, "Hello"),
            commands.ReportPresence(anybody, chance.choice([None, now_ms])),
            commands.CreditOutage(anybody, Outage(now_ms - 3_000, now_ms)),
            commands.AddTime(chance.randrange(2), 1_000),
        ]
    )


def _transcript(seed):
    chance = random.Random(seed)
    table = Table(
        "1+0", takebacks=True, touch_move=True, chat="everyone", draws=chance.choice(["claim", "automatic"])
    )
    for _ in range(70):
        with contextlib.suppress(Refusal):
            table.do(_random_command(chance, table), chance.randrange(7_000))
    start, steps = replay(table.game.log, table.game.seq)
    played = [{"do": "sign in"}, {"call": "watch"}, {"receive": _as_json(snapshot_of(start, 0))}]
    for step in steps:
        game = _as_json(game_view(step.after, 0))
        del game["now"]
        played.append({"receive": _as_json(event_of(step)), "expect": {"game": [game]}})
    return {"about": f"Random game {seed}", "steps": played}


def _as_json(view):
    return msgspec.json.decode(msgspec.json.encode(view).replace(b"game1234", b"g"))


def real_games():
    return [_transcript(seed) for seed in range(25)]
