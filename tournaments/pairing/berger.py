"""All play all, by FIDE's Berger tables (Handbook C.05, annex 1)."""

from collections.abc import Collection

from tournaments.pairing.counting import unplayed
from tournaments.pairing.crosstable import Board, Crosstable, Result

# The key says whether White is absent, and whether Black is.
_FORFEITS: dict[tuple[bool, bool], Result] = {(False, True): "+/-", (True, False): "-/+", (True, True): "-/-"}


def round_count(players: int, cycles: int) -> int:
    return (players - 1 + players % 2) * cycles


def pair_round(table: Crosstable, cycles: int, absent: Collection[str] = ()) -> tuple[Board, ...]:
    """Returns the next round's boards.

    The board of an absent competitor is already forfeited, and the odd one out comes last.
    """
    ids = [entrant.id for entrant in table.entrants]
    cycle_length = round_count(len(ids), 1)
    cycle, index = divmod(len(table.rounds), cycle_length)
    if cycle < cycles - 1 and cycle_length > 1 and index >= cycle_length - 2:
        # FIDE swaps these two rounds, or somebody would have one colour three times as the cycles meet.
        index = 2 * cycle_length - 3 - index
    games, byes = [], []
    for seats in _berger_round(cycle_length, index):
        if len(ids) in seats:
            byes.append(Board(ids[min(seats)], None, "zero-bye"))
            continue
        white, black = (ids[seat] for seat in (reversed(seats) if cycle % 2 else seats))
        forfeit = _FORFEITS.get((white in absent, black in absent))
        games.append(unplayed(table, white, black, forfeit) if forfeit else Board(white, black))
    return (*games, *byes)


def _berger_round(last_seat: int, index: int) -> list[tuple[int, int]]:
    """Returns one round's pairs of seats, White first.

    Seats and rounds count from 0. The last seat stays put, and the others turn half a circle each round.
    """
    boards = (last_seat + 1) // 2
    pivot = index * boards % last_seat
    top = (last_seat, pivot) if index % 2 else (pivot, last_seat)
    return [top, *(((pivot + step) % last_seat, (pivot - step) % last_seat) for step in range(1, boards))]
