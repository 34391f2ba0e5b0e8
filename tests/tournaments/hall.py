"""A tournament driven by hand, with a clock that moves only when a test says so."""

import pytest
from msgspec.structs import replace

from clocks import TimeControl
from games import commands, endings
from games.decide import decide
from games.entries import Arrangement, Seat, Settings, Setup
from games.errors import Refusal
from games.log import begin
from tournaments import entering, log, organising, results, rounds
from tournaments.entries import Created, Regulations
from tournaments.systems import swiss
from tournaments.systems.standings import standings
from tournaments.systems.tiebreaks import DEFAULT_TIEBREAKS

START_MS = 1_000_000
_LENGTHS = {"swiss": (5, None, None), "round_robin": (None, 1, None), "arena": (None, None, 3_600_000)}


def regulations_for(system, **choices):
    settings, tiebreaks = Settings(TimeControl.parse("5+0")), DEFAULT_TIEBREAKS[system]
    usual = Regulations(
        "Club night", system, settings, *_LENGTHS[system], None, 0, 60_000, tiebreaks, False, None
    )
    return replace(usual, **choices)


class InProcess:
    """The director's calculator, without a child."""

    async def pair(self, table, present):
        return swiss.pair_round(table, present)

    async def rank(self, table, tiebreaks):
        return standings(table, tiebreaks)


class Hall:
    """Its players are `p0`, `p1` and so on."""

    def __init__(self, system, players, *, start=True, **choices):
        self.now_ms, self.outages = START_MS, []
        created = Created(START_MS, "event123", "K7MQ2X", b"secret", None, regulations_for(system, **choices))
        self.records = log.records_of([created])
        self.tournament = log.replay(self.records)
        for number in range(players):
            self.join(f"p{number}")
        if start:
            self.do(organising.start)

    def do(self, decision, *arguments, **options):
        return self.store(decision(self.tournament, *arguments, self.now_ms, **options))

    def store(self, entries):
        for index, entry in log.replacements(self.tournament, entries).items():
            self.records[index] = self.records[index][: log.CHECKSUM_BYTES] + entry
        records = log.records_of(entries, self.tournament.checksum)
        self.records += records
        log.replay(records, self.tournament)
        return entries

    def refused(self, decision, *arguments):
        with pytest.raises(Refusal) as refusal:
            self.do(decision, *arguments)
        return refusal.value.detail

    def join(self, player_id):
        return self.do(entering.join, Seat(player_id, f"Name of {player_id}"))

    def pair(self, meanwhile=lambda: None, **options):
        """The boards of the next round, or none."""
        tournament, before = self.tournament, self.tournament.round
        if tournament.is_arena:
            self.store(rounds.add_arena_round(tournament.participants, tournament, self.now_ms))
        else:
            field = rounds.field_of(tournament)
            boards = swiss.pair_round(field.table, field.present)
            meanwhile()
            self.store(rounds.add_swiss_round(field, boards, tournament, self.now_ms, **options))
        return tournament.rounds[-1].boards if tournament.round > before else []

    def ended_game(self, board, loser=1):
        """By a resignation, or without a loser by White's no-show."""
        arrangement = Arrangement(1_000, tournament=results.place_of(self.tournament, board))
        seats, settings = tuple(one.seat for one in board.players), self.tournament.regulations.settings
        game_id = self.tournament.game_id_of(board)
        game = begin(Setup(game_id, "tournament", seats, settings, self.now_ms, arrangement=arrangement))
        if loser is None:
            return endings.expire(game, self.now_ms)[-1].after
        return decide(game, commands.Resign(seats[loser].id, None), self.now_ms)[-1].after

    def end(self, board, loser=1):
        return self.do(results.count_games, [self.ended_game(board, loser)], self.outages)
