import pytest
from msgspec.structs import replace

from clocks import Outage
from games import commands
from games.anonymity import with_seat_given
from games.decide import decide
from services.fair_time.account import BOOK_AFTER_MS, Account
from tests.games.table import START_MS, Table


def owed(account):
    return [(debt.player_id, debt.length_ms) for debt in account.debts]


@pytest.fixture
def account():
    return Account("game1234")


@pytest.fixture
def table():
    """White is to move, and their clock has run since START_MS."""
    return Table("1+0").play("e4", "e5")


@pytest.mark.parametrize(("late_ms", "debts"), [(14, []), (15, [("white", 15)]), (900, [("white", 900)])])
def test_a_player_is_owed_the_time_until_their_turn_is_written(account, table, late_ms, debts):
    account.written(table.game, "black", 0, START_MS + late_ms)
    account.written(table.game, "white", 0, START_MS + late_ms)
    assert owed(account) == debts


def test_a_turn_is_owed_for_once_however_often_it_is_shown(account, table):
    account.written(table.game, "white", 0, START_MS + 300)
    table.do(commands.Chat("white", "hm"), 5_000)
    account.written(table.game, "white", table.now_ms - 1_000, table.now_ms)
    account.kept_waiting(table.game, "white", START_MS, 0, table.now_ms)
    account.written(table.play("Nf3", "Nf6").game, "white", 0, table.now_ms + 400)
    assert owed(account) == [("white", 300), ("white", 400)]


def test_a_player_who_asks_is_owed_nothing_from_before_that(account, table):
    account.written(table.game, "white", START_MS + 5_000, START_MS + 5_100)
    assert owed(account) == [("white", 100)]


@pytest.mark.parametrize(("seen", "debts"), [(-1, [("white", 100)]), (0, []), (1, [("white", 100)])])
def test_a_cursor_that_includes_the_turn_shows_that_it_is_no_news(account, table, seen, debts):
    account.knows(table.game, "white", table.game.seq + seen)
    account.written(table.game, "white", START_MS, START_MS + 100)
    assert owed(account) == debts


def test_a_turn_that_a_dropped_account_may_have_told_earns_nothing(table):
    account = Account("game1234", unknown_until_ms=START_MS)
    account.written(table.game, "white", 0, START_MS + 300)
    account.written(table.play("Nf3", "Nf6", each_ms=1).game, "white", 0, table.now_ms + 400)
    assert owed(account) == [("white", 400)]


def test_a_seat_that_changes_hands_begins_no_turn(account, table):
    account.written(table.game, "white", 0, START_MS)
    account.written(with_seat_given(table.game, "white", "account", "Ann"), "account", 0, START_MS + 5_000)
    assert owed(account) == []


def test_a_slow_answer_is_owed_only_if_the_turn_may_have_begun_meanwhile(account, table):
    account.kept_waiting(table.game, "white", START_MS + 1, 0, START_MS + 900)
    account.kept_waiting(table.game, "a spectator", START_MS, 0, START_MS + 900)
    assert owed(account) == []
    account.kept_waiting(table.game, "white", START_MS - 50, 0, START_MS + 900)
    account.kept_waiting(table.game, "black", START_MS + 100, 200, START_MS + 900)
    assert owed(account) == [("white", 900), ("black", 600)]


@pytest.mark.parametrize(("end_ms", "owed_ms"), [(-1, None), (20, 20)])
def test_a_wait_rides_on_a_move_only_from_the_end_of_the_opponents_turn(account, table, end_ms, owed_ms):
    account.owe("white", START_MS - 30, START_MS + end_ms, START_MS, table.game.turn_seq - 1)
    delays = account.delays_for(table.game, "white", START_MS + 500, START_MS + 500)
    assert (delays and delays.waits) == (owed_ms and [(START_MS, START_MS + owed_ms)])
    assert account.is_blank


def test_a_move_is_charged_only_from_written_to_arrived(account, table):
    account.written(table.game, "white", 0, START_MS + 700)
    arrived_ms, handled_ms = START_MS + 1_700, START_MS + 2_000
    move = commands.Move("white", "Nf3")
    move = replace(move, delays=account.delays_for(table.game, "white", arrived_ms, handled_ms))
    [step] = decide(table.game, move, arrived_ms)
    account.stored(move, step.after, [step], arrived_ms, handled_ms)
    assert step.after.clock.remaining_ms == (59_000, 60_000)
    assert (step.after.turn_began_ms, owed(account)) == (handled_ms, [])


def test_a_move_that_fails_gives_its_debts_back(account, table):
    account.written(table.game, "white", 0, START_MS + 700)
    delays = account.delays_for(table.game, "white", START_MS + 900, START_MS + 900)
    assert owed(account) == []
    account.stored(commands.Move("white", "Ke9", delays=delays), None, [], START_MS + 900, START_MS + 900)
    assert owed(account) == [("white", 700)]


def test_a_move_that_needs_its_debts_to_beat_the_flag_leaves_them_to_be_booked(account, table):
    account.written(table.game, "white", 0, START_MS + 700)
    late_ms = START_MS + 60_300
    assert account.delays_for(table.game, "white", late_ms, late_ms) is None
    assert account.begun_before(START_MS + 60_000, least_ms=0) == account.debts != []


def test_a_flag_waits_only_for_commands_that_arrived_before_its_deadline(account):
    account.arrived(100)
    assert (account.has_command_before(100), account.has_command_before(101)) == (False, True)
    assert not account.can_be_dropped
    account.answered(100)
    assert account.is_blank


@pytest.mark.parametrize(("late_ms", "is_booked"), [(59, False), (60, True)])
def test_a_long_debt_is_booked_by_itself_if_no_move_takes_it_soon(account, table, late_ms, is_booked):
    now_ms = START_MS + late_ms
    account.written(table.game, "white", 0, now_ms)
    assert account.due(table.game, now_ms + BOOK_AFTER_MS - 1) == []
    assert account.due(table.game, now_ms + BOOK_AFTER_MS) == (account.debts if is_booked else [])


def test_an_account_is_blank_once_its_game_is_seen_to_end(account, table):
    account.written(table.game, "white", 0, START_MS + 20)
    account.served(0, START_MS)
    table.do(commands.Resign("white"), 100)
    account.written(table.game, "black", 0, table.now_ms)
    assert account.is_blank


def test_a_player_comes_back_once_from_each_outage_that_is_younger_than_the_game(account, table):
    outage, back_ms = Outage(START_MS + 100, START_MS + 600), START_MS + 8_000
    assert not account.came_back(table.game, "white", [Outage(START_MS - 900, START_MS - 400)], back_ms)
    assert not account.came_back(table.game, "a spectator", [outage], back_ms)
    assert account.came_back(table.game, "black", [outage], back_ms) and not account.returns()
    assert account.came_back(table.game, "white", [outage], back_ms)
    account.served(0, back_ms)
    assert not account.came_back(table.game, "white", [outage], back_ms + 1_000)
    assert [(debt.player_id, debt.end_ms) for debt in account.returns()] == [("white", back_ms)]


@pytest.mark.parametrize(
    ("ply", "refused_ms", "is_told", "free_until_ms"),
    [
        pytest.param(3, 1_400, False, 2_000, id="sent again"),
        pytest.param(None, 1_400, False, 2_000, id="with no ply"),
        pytest.param(3, 400, True, 1_900, id="sent again too late"),
        pytest.param(3, 2_200, False, 3_700, id="stored all the same"),
        pytest.param(3, 2_200, True, 2_000, id="and the reply was told"),
        pytest.param(5, 4_400, True, 5_900, id="not stored yet"),
        pytest.param(-1, 4_400, True, 5_900, id="no such ply"),
    ],
)
def test_the_time_to_send_a_move_again_ends_once_its_player_must_know_that_it_stands(
    account, table, ply, refused_ms, is_told, free_until_ms
):
    account.written(table.game, "white", 0, START_MS)
    account.turned_away(None, "white", ply, START_MS, START_MS + refused_ms)
    game = table.play("Nf3", "Nf6", each_ms=2_000).game
    if is_told:
        account.written(game, "white", 0, table.now_ms)
    assert account.resend_ends_ms(account.debts[0], game) == START_MS + free_until_ms
