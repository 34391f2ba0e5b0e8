"""Events played by chance, on the pure functions."""

import random

from msgspec.structs import replace

from tournaments.pairing import berger, swiss
from tournaments.pairing.counting import unplayed
from tournaments.pairing.crosstable import PLAYED, POINTS, Board, Crosstable, Entrant, by_pairing_number

RESULTS = {"1-0": 35, "0-1": 30, "1/2-1/2": 20, "0-0": 2, "+/-": 6, "-/+": 6, "-/-": 3}


def field(size):
    return tuple(Entrant(f"p{number}", f"Player {number}") for number in range(1, size + 1))


def rated(entrants, chance):
    return [replace(one, rating=chance.choice([None, chance.randint(800, 2600)])) for one in entrants]


def of_teams(table, boards, sizes):
    """Turns the table's competitors into teams. The team p1 has the players p1a, p1b and so on."""
    teams = tuple(
        replace(team, members=tuple(team.id + letter for letter in "abcdefghijklmn"[:size]))
        for team, size in zip(table.entrants, sizes, strict=True)
    )
    players = tuple(Entrant(member, member.upper()) for team in teams for member in team.members)
    return replace(table, entrants=teams, team_boards=boards, team_players=players)


def match(white, black, seats, results):
    """`seats` holds each board's two players, and `results` its result, with those of the team `white` first."""
    games, points = [], [0, 0]
    for index, ((ours, theirs), result) in enumerate(zip(seats, results, strict=True)):
        if ours and theirs:
            turned = next(
                one for one in RESULTS if POINTS[one] == POINTS[result][::-1] and _alike(one, result)
            )
            games.append(Board(theirs, ours, turned) if index % 2 else Board(ours, theirs, result))
            scored = POINTS[result]
        else:
            games.append(Board(ours or theirs, None, "unopposed") if ours or theirs else None)
            scored = (bool(ours), bool(theirs))
        points = [total + more for total, more in zip(points, scored, strict=True)]
    met = all(points) or any(game and game.result in PLAYED for game in games)
    if points[0] != points[1]:
        outcome = (("-/+", "+/-"), ("0-1", "1-0"))[met][points[0] > points[1]]
    else:
        outcome = "1/2-1/2" if all(points) else "0-0" if met else "-/-"
    return Board(white, black, outcome, tuple(points), tuple(games))


def _alike(one, other):
    return (one in PLAYED) == (other in PLAYED)


def with_results(table, boards, chance):
    return tuple(board if board.result else _decided(table, board, chance) for board in boards)


def _decided(table, board, chance):
    results = chance.choices(list(RESULTS), RESULTS.values(), k=table.team_boards or 1)
    if not table.team_boards:
        return replace(board, result=results[0])
    squads = {team.id: team.members for team in table.entrants}
    lineups = [_lineup(squads[team], table.team_boards, chance) for team in board.players]
    return match(*board.players, zip(*lineups, strict=True), results)


def _lineup(members, boards, chance):
    """With reserves, changes of order, empty boards, and now and then a team that does not come."""
    if chance.random() < 0.08:
        return [None] * boards
    lineup = [member for member in members if chance.random() < 0.85]
    lineup += [None] * (boards - len(lineup))
    if chance.random() < 0.3:
        chance.shuffle(lineup)
    return lineup[:boards]


def _with_squads(table, boards, chance):
    sizes = [chance.randint(boards - 1, boards + 2) for _ in table.entrants]
    return of_teams(table, boards, sizes)


def play_swiss(seed, players, rounds, team_boards=None, mates=(), is_forced=False):
    """With byes, forfeits, leaving and returning, and players who enter late. Ends if it cannot be paired."""
    chance = random.Random(seed)
    everyone = rated(field(players), chance)
    entered = players - chance.randint(0, players // 4)
    table, away = Crosstable("swiss", field(players), (), rounds), set()
    if team_boards:
        table = _with_squads(table, team_boards, chance)
    for _ in range(rounds):
        if not team_boards:
            table = replace(table, entrants=by_pairing_number(everyone[:entered]))
        ids = [entrant.id for entrant in table.entrants]
        away = {player for player in ids if chance.random() < (0.6 if player in away else 0.03)}
        resting = [player for player in ids if player not in away and chance.random() < 0.05]
        draw = swiss.pair_round(table, set(ids) - away - set(resting), mates, is_forced=is_forced)
        if draw is None:
            break
        byes = [unplayed(table, player, None, chance.choice(["half-bye", "zero-bye"])) for player in resting]
        boards = (*with_results(table, draw.boards, chance), *byes)
        table = replace(
            table, rounds=(*table.rounds, boards), kept_apart=(*table.kept_apart, draw.kept_apart)
        )
        entered = chance.randint(entered, players)
    return table


def play_round_robin(seed, size, cycles, team_boards=None):
    """With competitors who miss a round."""
    chance = random.Random(seed)
    entrants = by_pairing_number(rated(field(size), chance))
    table = Crosstable("round_robin", entrants, (), berger.round_count(size, cycles))
    if team_boards:
        table = _with_squads(table, team_boards, chance)
    for _ in range(table.planned_rounds):
        absent = [entrant.id for entrant in entrants if chance.random() < 0.08]
        boards = with_results(table, berger.pair_round(table, cycles, absent), chance)
        table = replace(table, rounds=(*table.rounds, boards))
    return table
