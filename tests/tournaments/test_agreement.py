"""Events of every system, played by chance: every view and file must tell the same results."""

import contextlib
import csv
import io
import itertools
import random
from collections import Counter

import pytest

from games.entries import Seat
from games.errors import Refusal
from rules.pgn import read_games
from services.lichess import tournament_shapes
from tests.tournaments.checkers import checked_standings, pairing_objections
from tests.tournaments.hall import Hall
from tournaments import entering, log, organising, results, teams
from tournaments.card import card_of
from tournaments.match_views import match_view, ties_in
from tournaments.pgn import board_pgn
from tournaments.reports.standings_csv import write_players_csv, write_teams_csv
from tournaments.reports.trf import write_trf
from tournaments.standing_views import crosstable_row, podium_views, team_view
from tournaments.systems import has_rounds, system_of
from tournaments.views import pairing_view, requested_bye_view, tournament_view

FORMATS = {
    "swiss": ("swiss", 13, {"rounds": 5, "keep_apart": "school:"}),
    "round robin": ("round_robin", 5, {}),
    "double round robin": ("round_robin", 4, {"cycles": 2}),
    "arena": ("arena", 7, {"duration_ms": 9_000}),
    "knockout": ("knockout", 11, {"third_place": True}),
    "team swiss": ("swiss", 27, {"rounds": 4, "team_boards": 3, "team_size": 4}),
    "league": ("round_robin", 14, {"team_boards": 2, "team_size": 3}),
    "cup": ("knockout", 14, {"team_boards": 2, "team_size": 3, "third_place": True}),
}
POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "0-0": (0, 0)}
RULINGS = ["1-0", "0-1", "1/2-1/2", "0-0", "+/-", "-/+", "-/-"]


class Evening(Hall):
    """`told` holds the result of each board as the test made it, apart from anything that the code works out."""

    def __init__(self, name, seed):
        system, players, choices = FORMATS[name]
        super().__init__(system, players, start=False, **choices)
        self.chance, self.games, self.told, self.has_rewritten = random.Random(seed), {}, {}, False
        self.groups = {f"p{number}": {f"school:{number % 4}"} for number in range(players)}
        names, ratings = ["Sam", "Zoë", "=1+1", 'The "Rook"'], [None, 1400, 1700, 2100]
        seats = [
            Seat(f"p{number}", self.chance.choice(names), rating=self.chance.choice(ratings))
            for number in range(players)
        ]
        self.store(entering.retake_seats(seats, self.tournament, self.now_ms))
        self.do(organising.start)

    def play(self):
        tournament = self.tournament
        while not tournament.is_over or tournament.in_play:
            self.now_ms += 1_000
            self.pair()
            for board in list(tournament.in_play.values()):
                self.decide(board)
            for _ in range(self.chance.randrange(4)):
                with contextlib.suppress(Refusal):
                    self.misbehave()
            if card_of(tournament, self.now_ms).waiting_for and self.chance.random() < 0.5:
                self.do(organising.call_round, None)
            self.conclude()

    def decide(self, board):
        loser = self.chance.choices([0, 1, "draw", None, "both"], [8, 8, 6, 1, 1])[0]
        self.games[board] = game = self.ended_game(board, loser)
        self.do(results.count_games, [game], [])
        self.told[board] = {1: "1-0", "draw": "1/2-1/2", "both": "0-0"}.get(loser, "0-1")

    def misbehave(self):
        tournament, chance = self.tournament, self.chance
        player = chance.choice(tournament.participants)
        away = [one for one in tournament.participants if one.attendance != "active"]
        acts = [
            *[lambda: away and self.do(entering.join, chance.choice(away).seat)] * 5,
            lambda: self.do(entering.withdraw, player.seat.id),
            lambda: self.do(entering.ask_for_bye, player.seat.id, None),
            lambda: self.do(entering.remove, player.seat.id) if chance.random() < 0.3 else None,
            lambda: self.do(organising.disqualify, player.seat.id, chance.random() < 0.4),
            lambda: tournament.has_teams or self.join(f"late{self.now_ms}"),
            lambda: player.team and self.reorder(player.team),
            self.correct,
        ]
        chance.choice(acts)()

    def reorder(self, team):
        player_ids = [player.seat.id for player in team.players]
        self.do(teams.set_team, team.id, team.name, self.chance.sample(player_ids, len(player_ids)))

    def correct(self):
        if self.games:
            board, ruling = self.chance.choice(list(self.games)), self.chance.choice(RULINGS)
            self.do(organising.set_result, board.round, board.number, ruling)
            self.told[board] = {"+/-": "1-0", "-/+": "0-1", "-/-": "0-0"}.get(ruling, ruling)
            self.has_rewritten |= board.round < self.tournament.round


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", FORMATS)
def test_every_view_and_file_agrees(name, seed):
    evening = Evening(name, seed)
    evening.play()
    check(evening)
    # The same must hold when the winner is disqualified and a result is corrected after the end.
    winner = evening.tournament.participants[int(evening.table().players.page(0, 1)[0].player)]
    evening.do(organising.disqualify, winner.seat.id, True)
    with contextlib.suppress(Refusal):
        evening.correct()
    evening.conclude()
    check(evening)


def check(evening):
    tournament, table = evening.tournament, evening.table()
    standings = table.players.page(0, len(table.players))
    rows = [crosstable_row(tournament, table, row) for row in standings]
    boards = {
        board: pairing_view(tournament, board) for paired in tournament.rounds for board in paired.boards
    }
    assert {board: boards[board].result for board in evening.told} == evening.told

    for row in rows:
        assert row.points == sum(entry.points or 0 for entry in row.results)
    if has_rounds(tournament):
        assert {row.player.id: row.points for row in rows if row.points} == points_from(tournament, boards)
    assert len({row.player.name for row in rows}) == len(rows)
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    is_disqualified = [row.state == "disqualified" for row in rows]
    assert is_disqualified == sorted(is_disqualified)

    shown = [(row.rank, row.player.id, row.points) for row in rows]
    assert cells(write_players_csv(rows, has_teams=tournament.has_teams), "points") == shown
    exported = [tournament_shapes.result(tournament, row, with_sheet=True) for row in standings]
    assert [(one["rank"], one["username"], one["points"]) for one in exported] == shown
    for one in exported if not has_rounds(tournament) else ():
        assert sum(map(int, one["sheet"]["scores"])) == one["score"]

    podium, team_podium = podium_views(tournament, table)
    fit = {
        one for one, row in zip(shown, rows, strict=True) if row.state != "disqualified" and not row.annulled
    }
    assert {(place.rank, place.player.id, place.points) for place in podium} <= {
        one for one in fit if one[0] <= 3
    }
    first, second = table.competitors.page(0, 2)
    assert bool(podium or team_podium) == (first.rank != second.rank)
    ranked = check_teams(tournament, table, team_podium) if tournament.has_teams else rows
    check_pgn(evening, boards)
    check_trf(evening, table, ranked)
    check_bracket(tournament)
    replayed = log.replay(evening.records)
    assert tournament_view(replayed, 0, "", "p0") == tournament_view(tournament, 0, "", "p0")
    assert [pairing_view(replayed, board) for one in replayed.rounds for board in one.boards] == [
        *boards.values()
    ]


def points_from(tournament, boards):
    points = Counter()
    for pairing in (one for one in boards.values() if one.counted):
        scored = POINTS[pairing.result]
        points.update(
            {one.id: won for one, won in zip((pairing.white, pairing.black), scored, strict=True) if one}
        )
    for bye in (requested_bye_view(board) for one in tournament.rounds for board in one.requested_byes):
        points[bye.player.id] += bye.points
    return +points


def cells(text, column):
    rows = csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"), newline=""))
    return [(int(row["rank"]), row["id"], float(row[column])) for row in rows]


def check_teams(tournament, table, podium):
    rows = [team_view(tournament, table, row) for row in table.competitors.page(0, len(table.competitors))]
    annulled, match_points, game_points = {row.id for row in rows if row.annulled}, Counter(), Counter()
    for number in range(1, tournament.round + 1):
        for match in (match_view(tournament, tie) for tie in ties_in(tournament, number)):
            scores = {side.id: score for side, score in zip(match.sides, match.score, strict=True) if side}
            for team_id, score in scores.items() if annulled.isdisjoint(scores) else ():
                against = sum(scores.values()) - score if len(scores) == 2 else score
                match_points[team_id] += 2 if score > against else 1 if score == against > 0 else 0
                game_points[team_id] += score
    assert [(row.match_points, row.game_points) for row in rows] == [
        (match_points[row.id], game_points[row.id]) for row in rows
    ]
    shown = [(row.rank, row.id, row.match_points) for row in rows]
    assert cells(write_teams_csv(rows), "match_points") == shown
    assert {(place.rank, place.team.id, place.match_points) for place in podium} <= set(shown[:4])
    return rows


def check_pgn(evening, boards):
    played = [board for board in boards if board.has_game]
    text = "".join(board_pgn(evening.tournament, board, evening.games[board]) for board in played)
    games = list(read_games([text.encode()]))
    assert [game.error for game in games] == [None] * len(played)
    assert [
        (one.tags["White"], one.tags["Black"], one.tags["Result"], "Annulled" in one.tags) for one in games
    ] == [(one.white.name, one.black.name, one.result, not one.counted) for one in map(boards.get, played)]


def check_trf(evening, table, rows):
    tournament = evening.tournament
    if (crosstable := system_of(tournament).crosstable(tournament)) is None:
        return
    standings = table.competitors.page(0, len(rows))
    trf = write_trf(
        crosstable,
        standings,
        name="Club night",
        time_control="5+0",
        started_at_ms=tournament.started_ms,
        finished_at_ms=tournament.finished_ms,
        tiebreaks=tournament.regulations.tiebreaks,
        player_standings=table.players.page(0, len(table.players)),
    )
    # A checker knows nothing of who is listed last, so their ranks are left out.
    last = crosstable.annulled | crosstable.disqualified
    last_numbers = {row.number for row in standings if row.player in last}
    checked = checked_standings(trf)
    assert {one.number: one.points for one in checked} == {row.number: row.points for row in standings}
    assert [(one.number, one.tiebreaks) for one in checked if one.number not in last_numbers] == [
        (row.number, tuple(row.tiebreaks.values())) for row in rows if row.number not in last_numbers
    ]
    if not tournament.has_teams:
        written = {
            int(line[4:8]): (float(line[80:84]), int(line[85:89]))
            for line in trf.splitlines()
            if line[:3] == "001"
        }
        assert written == {row.number: (row.points, row.rank) for row in rows}
    # A Swiss round that was paired before a correction stands, and a checker would pair it otherwise.
    if not (evening.has_rewritten and crosstable.system == "swiss"):
        assert pairing_objections(trf) == []


def check_bracket(tournament):
    bracket = [
        [match_view(tournament, tie) for tie in ties]
        for ties in system_of(tournament).bracket(tournament) or ()
    ]
    for earlier, later in itertools.pairwise(bracket):
        sides = [side and side.id for match in later if not match.third_place for side in match.sides]
        assert sides == [match.winner for match in earlier]
    for match in (match for matches in bracket for match in matches if match.decided_by == "score"):
        assert match.winner == match.sides[match.score[0] < match.score[1]].id and len(set(match.score)) == 2
