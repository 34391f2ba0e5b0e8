"""Swiss events played by chance, on the pure functions."""

import random

from msgspec.structs import replace

from tournaments.systems import swiss
from tournaments.systems.crosstable import Board, Crosstable, Entrant, by_pairing_number

RESULTS = {"1-0": 35, "0-1": 30, "1/2-1/2": 20, "+/-": 6, "-/+": 6, "-/-": 3}


def field(size):
    return tuple(Entrant(f"p{number}", f"Player {number}") for number in range(1, size + 1))


def with_results(boards, chance):
    return tuple(
        board if board.result else replace(board, result=chance.choices(list(RESULTS), RESULTS.values())[0])
        for board in boards
    )


def play_swiss(seed, players, rounds):
    """With late entries, byes, forfeits, and players who leave and return. Ends early if it cannot be paired."""
    chance = random.Random(seed)
    everyone = [
        replace(one, rating=chance.choice([None, chance.randint(800, 2600)])) for one in field(players)
    ]
    entered = players - chance.randint(0, players // 4)
    table, away = Crosstable("swiss", (), (), rounds), set()
    for _ in range(rounds):
        table = replace(table, entrants=by_pairing_number(everyone[:entered]))
        ids = [entrant.id for entrant in table.entrants]
        away = {player for player in ids if chance.random() < (0.6 if player in away else 0.03)}
        resting = [player for player in ids if player not in away and chance.random() < 0.05]
        boards = swiss.pair_round(table, set(ids) - away - set(resting))
        if boards is None:
            break
        byes = [Board(player, None, chance.choice(["half-bye", "zero-bye"])) for player in resting]
        table = replace(table, rounds=(*table.rounds, (*with_results(boards, chance), *byes)))
        entered = chance.randint(entered, players)
    return table
