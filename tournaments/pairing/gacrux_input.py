"""A crosstable in the form that gacrux reads, which it calls chessjson."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import count
from typing import Any

from tournaments.pairing.counting import games_of, is_meeting
from tournaments.pairing.crosstable import PLAYED, Board, Circles, Crosstable, Result

Json = dict[str, Any]

_LETTERS: dict[Result, str] = {
    "1-0": "WL",
    "0-1": "LW",
    "1/2-1/2": "DD",
    "0-0": "LL",
    "+/-": "WZ",
    "-/+": "ZW",
    "-/-": "ZZ",
    "bye": "P",
    "half-bye": "D",
    "zero-bye": "Z",
    "unopposed": "W",
}


def tournament(table: Crosstable, rounds: int, present: Collection[str], kept_apart: Circles) -> Json:
    """`present` and `kept_apart` are for the next round. A board in play is left out."""
    numbers = table.numbers()
    next_round = len(table.rounds) + 1
    return {
        "tournamentType": table.system,
        "numRounds": rounds,
        "currentRound": len(table.rounds),
        "topColor": "w",
        "topColorExplicit": True,
        "competitors": [
            {
                "cid": number,
                "random": number,  # Without this, gacrux draws lots of its own.
                "rating": {"rating": entrant.rating},
                "present": entrant.id in present,
                # No team tie-break asks who played, so one player stands for the team on every board.
                "cplayers": [{"cid": number, "teamId": number}],
            }
            for number, entrant in enumerate(table.entrants, 1)
        ],
        "prohibited": [
            {
                "firstRound": next_round,
                "lastRound": next_round,
                "competitors": [numbers[one] for one in circle],
            }
            for circle in kept_apart
        ],
        **(_of_teams(table, table.team_boards) if table.team_boards else _of_players(table)),
    }


def _of_players(table: Crosstable) -> Json:
    numbers = table.numbers()
    games = [
        _result(round_number, board, numbers)
        for round_number, boards in enumerate(table.rounds, 1)
        for board in boards
        if board.result is not None
    ]
    return {"teamTournament": False, "gameList": games}


def _of_teams(table: Crosstable, team_boards: int) -> Json:
    numbers, game_ids = table.numbers(), count(1)
    matches, all_games = [], []
    for round_number, match in _matches(table):
        entry = _result(round_number, match, numbers)
        games = []
        if match.black is not None:
            entry["played"] = is_meeting(match)
            entry["white"]["gpoints"], entry["black"]["gpoints"] = map(Decimal, match.game_points)
            games = [
                {**game, "id": next(game_ids), "round": round_number}
                for game in _games(table, match, team_boards, numbers)
            ]
        matches.append({**entry, "games": [game["id"] for game in games]})
        all_games += games
    return {"teamTournament": True, "teamSize": team_boards, "matchList": matches, "gameList": all_games}


def _matches(table: Crosstable) -> Iterator[tuple[int, Board]]:
    """Yields a bye for each team that has no result, since gacrux reads every team's game points in every round."""
    for round_number, boards in enumerate(table.rounds, 1):
        decided = [match for match in boards if match.result is not None]
        seated = {team for match in decided for team in match.players}
        absent = [Board(team.id, None, "zero-bye") for team in table.entrants if team.id not in seated]
        for match in (*decided, *absent):
            yield round_number, match


def _games(table: Crosstable, match: Board, team_boards: int, numbers: dict[str, int]) -> Iterator[Json]:
    """Yields a game for every board, empty or not, since gacrux reads every team's score on every board."""
    games = {number: (game, teams) for number, game, teams in games_of(table, match)}
    for number in range(1, team_boards + 1):
        game, teams = games.get(number, (match, ()))
        letters = dict(zip(teams, _LETTERS[game.result or "-/-"], strict=False))
        white, black = ({"cid": numbers[team], "result": letters.get(team, "Z")} for team in match.players)
        played = bool(teams) and game.result in PLAYED
        yield {"board": number, "played": played, "white": white, "black": black}


def _result(round_number: int, board: Board, numbers: dict[str, int]) -> Json:
    assert board.result is not None
    letters = _LETTERS[board.result]
    return {
        "round": round_number,
        "played": board.result in PLAYED or board.result == "bye",
        "white": {"cid": numbers[board.white], "result": letters[0]},
        "black": None if board.black is None else {"cid": numbers[board.black], "result": letters[1]},
    }
