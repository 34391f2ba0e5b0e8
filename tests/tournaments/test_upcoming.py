"""Who hears of a round's start, and when."""

import contextlib
import random

import pytest
from msgspec.structs import replace

from games.errors import Refusal
from tests.tournaments.hall import START_MS, Hall
from tournaments import entering, organising, rounds, schedule, teams
from tournaments.entries import GamesStarted
from tournaments.upcoming import is_expected, news_in, next_start

SOON_MS = START_MS + 60_000


class Crier(Hall):
    def __init__(self, *arguments, **choices):
        self.cried = []
        super().__init__(*arguments, start=False, **choices)

    def store(self, entries):
        if entries and (news := news_in(self.tournament, entries)) and news[1]:
            self.cried.append((*news[0], " ".join(news[1])))
        return super().store(entries)

    def heard(self):
        cried, self.cried = self.cried, []
        return cried

    def change(self, **choices):
        self.do(organising.amend, replace(self.tournament.regulations, **choices))


@pytest.mark.parametrize("system", ["swiss", "round_robin", "arena"])
def test_a_scheduled_start_is_told_to_each_as_they_join_and_again_only_if_it_moves(system):
    hall = Crier(system, 2, starts_ms=SOON_MS)
    assert hall.heard() == [(1, SOON_MS, "p0"), (1, SOON_MS, "p1")]
    hall.do(entering.withdraw, "p0")
    hall.change(name="Renamed", pause_ms=5)
    hall.join("p0")
    assert hall.heard() == []
    hall.do(entering.withdraw, "p0")
    hall.change(starts_ms=SOON_MS + 1)
    hall.join("p0")
    assert hall.heard() == [(1, SOON_MS + 1, "p1"), (1, SOON_MS + 1, "p0")]
    hall.now_ms = SOON_MS + 500
    hall.do(schedule.expire)
    assert hall.tournament.status == "running" and hall.heard() == []


@pytest.mark.parametrize("system", ["swiss", "round_robin", "arena"])
def test_a_start_by_hand_is_told_at_once(system):
    hall = Crier(system, 2, starts_ms=SOON_MS, held=True)
    assert hall.heard() == []
    hall.do(organising.start)
    assert hall.heard() == [(1, START_MS, "p0 p1")]


def test_a_break_is_told_when_the_last_game_ends_to_those_who_will_be_paired():
    hall = Crier("swiss", 6, pause_ms=60_000)
    hall.do(organising.start)
    first, second, third = hall.pair()
    absent, resting, leaver = third.white.seat.id, first.white.seat.id, second.white.seat.id
    hall.heard()
    hall.do(entering.ask_for_bye, resting, 2)
    hall.do(entering.withdraw, leaver)
    hall.end(first)
    hall.end(second)
    assert hall.heard() == []
    hall.end(third, None)
    assert hall.heard() == [
        (2, SOON_MS, " ".join(sorted(board.black.seat.id for board in (first, second, third))))
    ]
    hall.join(absent)
    hall.do(entering.ask_for_bye, resting, 2, cancel=True)
    hall.do(entering.ask_for_bye, absent, 2)
    hall.do(entering.ask_for_bye, absent, 2, cancel=True)
    assert hall.heard() == [(2, SOON_MS, absent), (2, SOON_MS, resting)]


def test_a_round_that_waits_for_the_organiser_is_told_when_it_is_called():
    hall = Crier("swiss", 2, pause_ms=None)
    hall.do(organising.start)
    hall.end(*hall.pair())
    assert hall.heard() == [(1, START_MS, "p0 p1")]
    hall.now_ms = SOON_MS
    hall.do(organising.call_round, 2)
    hall.do(rounds.close_field, 2)
    hall.join("too late")
    assert hall.heard() == [(2, SOON_MS, "p0 p1")]


@pytest.mark.parametrize("system", ["swiss", "round_robin", "knockout"])
@pytest.mark.parametrize("choices", [{}, {"team_boards": 2}], ids=["players", "teams"])
def test_the_news_is_what_the_stored_entries_then_show(system, choices):
    """The news is worked out before the entries are applied, so this holds it to what they really do."""
    told_rounds = set()
    for seed in range(25):
        hall, chance, knowing = (
            Crier(system, 0, starts_ms=START_MS + 300, pause_ms=50, first_move_ms=40, **choices),
            random.Random(seed),
            set(),
        )
        tournament = hall.tournament
        for _ in range(150):
            hall.now_ms += 10
            before = next_start(tournament, hall.now_ms)
            with contextlib.suppress(Refusal):
                take_a_step(hall, chance)
            start = next_start(tournament, hall.now_ms)
            knowing = knowing if start == before else set()
            expected = [one.seat.id for one in tournament.participants if is_expected(tournament, one)]
            news = [one for one in expected if start and one not in knowing]
            assert hall.heard() == ([(*start, " ".join(news))] if news else []), seed
            knowing.update(news)
            told_rounds.update([start.round] if news else [])
    assert told_rounds >= {1, 2}


def pair(hall):
    """Takes one step of `Hall.pair`, since each stored step may be news."""
    tournament = hall.tournament
    if tournament.unstarted_rounds:
        hall.store([GamesStarted(hall.now_ms, tournament.round)])
    else:
        hall.draw()


def take_a_step(hall, chance):
    tournament, player_id = hall.tournament, f"p{chance.randrange(5)}"
    boards, team_id = list(tournament.in_play.values()), f"t{chance.randrange(3)}"
    squad = [f"p{number}" for number in range(5) if f"t{number % 3}" == team_id and chance.random() < 0.9]
    steps = [
        *[lambda: hall.join(player_id)] * 6,
        *[lambda: boards and hall.end(chance.choice(boards), chance.choice([0, 1, None, "both"]))] * 3,
        *[lambda: pair(hall)] * 3,
        *[lambda: hall.do(teams.set_team, team_id, team_id, squad)] * 4 * tournament.has_teams,
        lambda: hall.do(organising.disqualify, player_id, chance.random() < 0.2),
        lambda: hall.do(organising.set_result, tournament.round, 1, chance.choice(["1-0", "0-1"])),
        lambda: hall.do(schedule.expire),
        lambda: hall.do(entering.withdraw, player_id),
        lambda: hall.do(entering.ask_for_bye, player_id, None, cancel=chance.random() < 0.5),
        lambda: hall.do(organising.call_round, None),
        lambda: hall.change(held=chance.random() < 0.3, pause_ms=chance.choice([None, 0, 50, 50])),
    ]
    chance.choice(steps)()


def test_a_date_holds_for_one_round_and_until_rounds_start_by_themselves_again():
    hall, date_ms = Crier("swiss", 4), START_MS + 2 * schedule.IDLE_MS
    hall.do(organising.start)
    boards, _ = hall.pair(), hall.heard()
    hall.do(organising.schedule_round, date_ms)
    assert hall.do(organising.schedule_round, date_ms) == []
    assert schedule.next_round_ms(hall.tournament) is None
    for board in boards:
        hall.end(board)
    assert hall.heard() == [(2, date_ms, "p0 p1 p2 p3")]
    assert schedule.expire(hall.tournament, date_ms) == []
    hall.change(pause_ms=5)
    assert hall.heard() == [(2, START_MS + 5, "p0 p1 p2 p3")]
    hall.change(pause_ms=None)
    assert schedule.next_round_ms(hall.tournament) is None
    hall.do(organising.schedule_round, SOON_MS)
    assert hall.heard() == [(2, SOON_MS, "p0 p1 p2 p3")]
    hall.now_ms = SOON_MS
    for board in hall.pair():
        hall.end(board)
    assert (hall.tournament.round, schedule.next_round_ms(hall.tournament)) == (2, None)
