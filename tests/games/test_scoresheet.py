import random

import pytest
from msgspec.structs import replace

from games import commands, log, move_list
from games.moves import first_answer
from games.pgn import game_pgn
from games.scoresheet import Scoresheet
from rules.pgn import write_game
from tests.games.replay import history, played_moves
from tests.games.table import Table
from tests.support.long_games import long_game, long_line


def movetext(pgn):
    return pgn.partition("\n\n")[2]


def assert_reads_as_replayed(game):
    played = played_moves(game)
    clocks_ms = [move.left_ms for move in played if move.left_ms is not None]
    start = log.first_position(game.setup.settings)
    assert move_list.uci_moves(game) == [move.uci for move in played]
    assert move_list.clocks_left_ms(game) == clocks_ms
    assert movetext(game_pgn(game)) == movetext(write_game({}, start, [m.move for m in played], clocks_ms))


def test_every_state_of_a_game_reads_as_a_replay_would_in_any_order():
    game = long_game(200)
    steps = list(history(game))
    for ply in [1, 63, 64, 65, 200, 128, *random.Random(1).sample(range(1, 200), 10)]:
        earlier = log.rewind(game, ply + 1)
        assert (earlier.cursor, earlier.log, earlier.clock) == (
            (after := steps[ply - 1].after).cursor,
            after.log,
            after.clock,
        )
        assert move_list.step_of_ply(game, ply).encoded == steps[ply - 1].encoded
        assert_reads_as_replayed(earlier)


@pytest.mark.parametrize("fen", [None, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 7"])
def test_move_numbers_without_a_clock(fen):
    table, chance = Table(None, fen=fen), random.Random(1)
    for _ in range(40):
        table.play(chance.choice(table.game.position.legal_uci()))
    assert_reads_as_replayed(table.game)


def test_two_histories_of_one_game_never_get_each_others_moves():
    table = Table().play("e4")
    fork, lost = table.game, table.play("e5", "Nf3").game
    assert move_list.uci_moves(lost) == ["e2e4", "e7e5", "g1f3"]
    table.game = fork
    assert move_list.uci_moves(table.play("c5").game) == ["e2e4", "c7c5"]
    assert move_list.uci_moves(lost) == ["e2e4", "e7e5", "g1f3"]


def test_reading_and_resending_replay_little_of_a_long_game(monkeypatch):
    game, noted = long_game(600), []
    game_pgn(game)
    monkeypatch.setattr(Scoresheet, "add_move", lambda *move: noted.append(move))
    game_pgn(game)
    resend = commands.Move("both", long_line(600)[399], 400)
    assert (first_answer(game, resend).after.ply, noted) == (400, [])
    assert first_answer(game, replace(resend, ply=401)) is None


def test_moves_leave_the_scoresheet_when_the_ply_falls():
    game = Table().play("e4", "e5", "Nf3").game
    sheet = log.scoresheet_of(game)
    sheet.take_back(1, game.seq + 1)
    assert ([move.san for move in sheet.moves], len(sheet.left_ms)) == (["e4"], 1)
    assert move_list.uci_moves(game) == ["e2e4", "e7e5", "g1f3"]
