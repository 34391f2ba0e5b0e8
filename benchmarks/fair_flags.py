"""How many unfair flags `can_mate` saves, beside the test of material alone, and what it costs.

python -m benchmarks.fair_flags FOLDER, where FOLDER has wrongly-lost-on-time.txt and who-can-mate.txt
(from D3-Chess). Exits with 1 if a draw is called where a mate is known.
"""

import argparse
import statistics
import time
from pathlib import Path

from rules import BLACK, WHITE
from rules.board import Board
from rules.fen import parse_unchecked_fen
from rules.material import lacks_mating_material, material_of
from rules.mating import can_mate

Question = tuple[Board, int]  # can this colour still mate?


def read_board(fields: list[str]) -> Board:
    return parse_unchecked_fen(" ".join(fields + ["-"] * (4 - len(fields))))


def cpu_ms(question: Question) -> float:
    started = time.process_time()
    can_mate(*question)
    return (time.process_time() - started) * 1000


def report(name: str, questions: list[Question]) -> int:
    """Prints a line, and returns the number of draws called."""
    draws = sum(not can_mate(*question) for question in questions)
    by_material = sum(lacks_mating_material(material_of(board.squares), color) for board, color in questions)
    times_ms = [min(cpu_ms(question), cpu_ms(question)) for question in questions]
    print(
        f"{name}: {draws} of {len(questions)} drawn ({by_material} by material alone); "
        f"median {statistics.median(times_ms):.3f} ms, worst {max(times_ms):.1f} ms"
    )
    return draws


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        timeouts, labelled = (
            [line.split() for line in (folder / name).read_text().splitlines()]
            for name in ("wrongly-lost-on-time.txt", "who-can-mate.txt")
        )
    except OSError as error:
        parser.error(str(error))
    report(
        "real games wrongly lost on time", [(board, board.turn ^ 1) for board in map(read_board, timeouts)]
    )
    by_answer: dict[bool, list[Question]] = {True: [], False: []}
    for label, *fields in labelled:
        for color in (WHITE, BLACK):
            by_answer[label[color] != "-"].append((read_board(fields), color))
    report("hard positions without a mate", by_answer[False])
    false_draws = report("hard positions with a mate", by_answer[True])
    raise SystemExit(1 if false_draws else 0)


if __name__ == "__main__":
    main()
