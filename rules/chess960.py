"""The starting positions of Chess960, in Scharnagl's numbering."""

from itertools import combinations

_KNIGHT_PLACES = list(combinations(range(5), 2))


def chess960_fen(number: int) -> str:
    """Returns the FEN of starting position `number`, from 0 to 959. The standard position is 518."""
    if not 0 <= number < 960:
        raise ValueError(f"a Chess960 position has a number from 0 to 959, not {number}")
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)
    # Each piece's number counts the squares still free when it is placed, so insert them in reverse.
    row = list("rkr")
    for place in _KNIGHT_PLACES[knights]:
        row.insert(place, "n")
    row.insert(queen, "q")
    for file in sorted([2 * light_bishop + 1, 2 * dark_bishop]):
        row.insert(file, "b")
    pieces = "".join(row)
    return f"{pieces}/pppppppp/8/8/8/8/PPPPPPPP/{pieces.upper()} w KQkq - 0 1"
