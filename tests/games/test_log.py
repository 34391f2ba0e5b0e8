import contextlib
import io
import random
from dataclasses import fields

import chess.pgn
import msgspec
import pytest
from msgspec.structs import replace

from clocks import Outage
from games import commands
from games.anonymity import without_player
from games.entries import Seat
from games.errors import Refusal
from games.game import Outcome, Takebacks
from games.log import begin, restore
from games.pgn import game_pgn
from games.views import game_view
from tests.games.replay import events_since, history
from tests.games.table import Table


def busy_table(seed):
    """Two players who try anything at any time."""
    chance = random.Random(seed)
    table = Table("1+1", draws=chance.choice(["automatic", "claim"]), touch_move=chance.random() < 0.3)
    for _ in range(120):
        player, answer = (
            chance.choice(["white", "black"]),
            chance.choice(["offer", "decline", "decline", "accept"]),
        )
        move = commands.Move(
            table.game.seat_to_move.id, chance.choice(table.game.position.legal_uci() or ["e4"]), None, 80
        )
        others = [
            commands.Draw(player, answer),
            commands.Rematch(player, answer, "next"),
            commands.Touch(player, chance.randrange(64)),
            commands.Chat(player, "hello"),
            commands.ReportPresence(player, chance.choice([None, table.now_ms])),
            commands.CreditOutage(player, Outage(table.now_ms - 900, table.now_ms - 400)),
            commands.Settle((3, -3)),
        ]
        with contextlib.suppress(Refusal):
            table.do(move if chance.random() < 0.6 else chance.choice(others), chance.randrange(4_000))
    return table


@pytest.mark.parametrize("seed", range(15))
def test_a_stored_log_gives_back_the_same_game_and_the_same_events(seed):
    table = busy_table(seed)
    stored = restore(table.game.log, table.game.seq)
    assert stored == table.game
    assert events_since(stored, 1) == table.events
    assert [event.seq for event in table.events] == list(range(2, stored.seq + 1))
    middle = len(table.events) // 2
    assert events_since(stored, table.events[middle].cursor) == table.events[middle + 1 :]


def test_a_copy_has_every_field_of_its_game():
    game = Table("1+1").play("e4").game
    unusual = {
        "outcome": Outcome("timeout", 1),
        "free_until_ms": (1, 2),
        "absent_since_ms": (3, 4),
        "touched": 5,
        "finished_ms": 11,
        "takeback_offer": 0,
        "takebacks": Takebacks(12),
        "moves_after_touches": (5,),
        "draw_offer": 1,
        "draw_offered_at_ply": (6, 7),
        "rematch_offer": 0,
        "rematch_offers_made": 8,
        "rematch_game": "next",
        "declined": ("draw", 1),
        "chat_lines": ("a line",),
        "corrections": 1,
        "excused": ((13, 14),),
        "settled": True,
        "rating_changes": (10, -10),
    }
    for name, value in unusual.items():
        setattr(game, name, value)
    assert not [field.name for field in fields(game) if getattr(game, field.name) == field.default]
    assert game.copy() == game


@pytest.mark.parametrize("seed", range(5))
def test_a_later_entry_never_changes_an_earlier_game(seed):
    for step in list(history(busy_table(seed).game))[::10]:
        assert step.before == restore(step.before.log, step.before.seq)


def test_points_are_written_alike_by_both_builds_and_after_storing():
    game = Table().play("f3", "e5", "g4", "Qh4").game
    written = msgspec.json.encode(game_view(restore(game.log, game.seq), 0))
    assert b'"score":{"white":0,"black":1}' in written
    assert b'"series":{"white":0,"black":0}' in written


def test_replays_are_right_in_any_order_and_after_a_rewind():
    tables = [busy_table(seed) for seed in (1, 2)]  # one id, two histories
    chance = random.Random(1)
    for table in chance.choices(tables, k=60):
        seq = chance.randint(1, table.game.seq)
        assert events_since(table.game, seq) == table.events[seq - 1 :]


def test_a_known_game_is_only_carried_forward_by_its_own_history():
    known, other = Table().play("e4").game, Table().play("d4", "d5").game
    assert restore(other.log, other.seq, known) == other
    assert restore(known.log, known.seq, other) == known


@pytest.mark.parametrize(
    "since", [None, "", "soon", "-1", "99", "2-00000000", "3-00000000", "²", "1" * 5_000]
)
def test_a_point_outside_the_history_cannot_be_replayed(since):
    assert events_since(Table().play("e4", "e5").game, since) is None


def test_a_cursor_from_a_rewound_history_is_told_apart():
    lost, kept = Table().play("e4"), Table().play("d4", "d5")
    assert events_since(kept.game, lost.game.cursor) is None


def test_pgn_has_clocks_and_keeps_a_name_as_text():
    table, name = Table("3+2"), 'Mc"Kay \\ ]'
    table.game = begin(replace(table.game.setup, seats=(Seat("white", name), Seat("black", "Black"))))
    table.play("e4", "e5", "Nf3", each_ms=10_000).wait(180_000)
    text = game_pgn(table.game)
    read = chess.pgn.read_game(io.StringIO(text))
    assert r'[White "Mc\"Kay \\ ]"]' in text
    assert [read.headers[tag] for tag in ("Result", "TimeControl", "Termination")] == [
        "1-0",
        "180+2",
        "time forfeit",
    ]
    assert ([node.clock() for node in read.mainline()], read.errors) == ([180, 180, 172], [])


def test_a_deleted_player_leaves_no_trace_but_the_moves():
    table = Table()
    table.do(commands.Chat("black", "my address is"))
    table.do(commands.Chat("white", "thanks"))
    game = without_player(table.play("e4", "e5").game, "black")
    assert not any(text in game.log for text in (b"black", b"Black", b"address"))
    assert b"thanks" in game.log
    assert game_view(game, 0).moves == table.view.moves
    assert game.find_side("anonymous") is None
