"""A tournament driven by hand, with a clock that moves only when a test says so."""

import pytest
from msgspec.structs import replace

from clocks import TimeControl
from games import commands, endings
from games.decide import decide
from games.entries import Arrangement, Ruling, Seat, Settings, Setup
from games.errors import Refusal
from games.log import begin
from tournaments import entering, log, organising, results, rounds, schedule, teams
from tournaments.entries import Concluded, Created, GamesStarted, Regulations
from tournaments.systems import SYSTEMS, has_rounds, system_of
from tournaments.systems.interface import Calculation
from tournaments.table import Orders, Table, placings_of

START_MS = 1_800_000_000_000


def regulations_for(system, **choices):
    settings, of_teams = Settings(TimeControl.parse("5+0")), "team_boards" in choices
    tiebreaks = SYSTEMS[system].tiebreaks(None, of_teams=of_teams)
    usual = Regulations(
        "Club night", system, settings, None, None, None, None, 0, 60_000, tiebreaks, False, None
    )
    return replace(usual, **SYSTEMS[system].defaults(of_teams=of_teams) | choices)


def answer(asked):
    return asked.work() if isinstance(asked, Calculation) else asked


class InProcess:
    """The director's calculator, without a child."""

    async def answer(self, asked):
        return answer(asked)


class Hall:
    """Its players are `p0`, `p1` and so on, seeded in that order. With `team_size`, they fill `t0`, `t1` and so on."""

    def __init__(self, system, players, *, start=True, team_size=0, **choices):
        self.now_ms, self.outages, self.groups = START_MS, [], {}
        created = Created(START_MS, "event123", "K7MQ2X", b"secret", None, regulations_for(system, **choices))
        self.records = log.records_of([created])
        self.tournament = log.replay(self.records)
        for number in range(players):
            self.join(f"p{number}")
        for number, first in enumerate(range(0, players, team_size) if team_size else ()):
            player_ids = [f"p{one}" for one in range(first, min(players, first + team_size))]
            self.do(teams.set_team, f"t{number}", f"Team {number}", player_ids)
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

    def refused(self, decision, *arguments, **options):
        with pytest.raises(Refusal) as refusal:
            self.do(decision, *arguments, **options)
        return refusal.value.detail

    def join(self, player_id):
        return self.do(entering.join, Seat(player_id, f"Name of {player_id}"))

    def draw(self, meanwhile=lambda: None, **options):
        """Pairs what is due, as the director would."""
        tournament = self.tournament
        if schedule.are_games_due(tournament, self.now_ms):
            self.store(rounds.add_games(tournament.participants, tournament, self.now_ms))
        elif schedule.is_round_due(tournament, self.now_ms):
            basis = rounds.basis_of(tournament)
            drawn = answer(rounds.draw(tournament, basis, rounds.mates_in(tournament, self.groups)))
            meanwhile()
            self.store(rounds.add_round(basis, drawn, tournament, self.now_ms, **options))

    def pair(self, meanwhile=lambda: None, **options):
        """Pairs and starts what is due, and returns the new boards."""
        tournament, before = self.tournament, self.tournament.board_count
        self.draw(meanwhile, **options)
        self.store([GamesStarted(self.now_ms, number) for number in tournament.unstarted_rounds])
        added = tournament.board_count - before
        return tournament.rounds[-1].boards[-added:] if added else []

    def begun_game(self, board):
        arrangement = Arrangement(1_000, tournament=results.place_of(self.tournament, board))
        seats, settings = tuple(one.seat for one in board.players), self.tournament.regulations.settings
        game_id = self.tournament.game_id_of(board)
        return begin(Setup(game_id, "tournament", seats, settings, self.now_ms, arrangement=arrangement))

    def ended_game(self, board, loser=1):
        """By a resignation. `loser` may also be "draw", "both" if neither comes, or None if White does not."""
        game = self.begun_game(board)
        if loser in (None, "both"):
            return endings.expire(game, self.now_ms, has_opponent_come=loser is None)[-1].after
        if loser == "draw":
            return decide(game, commands.Rule(None, Ruling()), self.now_ms)[-1].after
        return decide(game, commands.Resign(board.players[loser].seat.id, None), self.now_ms)[-1].after

    def end(self, board, loser=1):
        return self.do(results.count_games, [self.ended_game(board, loser)], self.outages)

    def conclude(self):
        """Ends the tournament if that is due, and stores its placings."""
        tournament = self.tournament
        self.do(schedule.expire)
        if schedule.awaits_conclusion(tournament):
            placings = placings_of(tournament, answer(system_of(tournament).rank(tournament)))
            self.store([Concluded(self.now_ms, placings, tournament.annuls_no_shows)])

    def table(self):
        tournament = self.tournament
        if tournament.placings is not None:
            return Table.of_placings(tournament, tournament.placings)
        ranked = answer(system_of(tournament).rank(tournament))
        return Table(tournament, Orders.of(tournament, ranked) if has_rounds(tournament) else None)
