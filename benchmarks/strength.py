"""Measures the levels: Master against Stockfish limited to 1800, and each level against the one below.

Run it with the Python of a compiled installation; the pure build plays the same games, but slowly.

    strength.py anchor --games 120
    strength.py steps 2 3 --games 200
    strength.py steps 4 5 6 --games 100
    strength.py steps 7 8 --games 60
    strength.py steps 9 10 --games 40 --adjudicate
    strength.py report

That takes about 40 minutes, and writes strength.json. The tests fail if the ratings in `engine/levels.py` do not
follow from that file, or if a level's settings have changed since.
"""

import shutil
import statistics
import time
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators
from rich.console import Console
from rich.progress import track
from strength_games import Player, TimedLevel, limited_stockfish, play_game
from strength_results import (
    ANCHOR_MATCH,
    RESULTS_FILE,
    STOCKFISH_ELO,
    Result,
    load,
    rating,
    save,
    settings_of,
    step_match,
)

from engine.external import START_UP_S, EngineFailed, running_engine
from engine.levels import LEVELS, MASTER_LEVEL

app = App(help=__doc__)

Games = Annotated[int, Parameter(validator=validators.Number(gte=1))]
UpperLevel = Annotated[int, Parameter(validator=validators.Number(gte=2, lte=len(LEVELS)))]


@app.command
def anchor(
    *, games: Games = 100, move_ms: int = 50, stockfish: str | None = None, results: Path = RESULTS_FILE
) -> None:
    """Play Master against Stockfish, which has `move_ms` for each move."""
    command = stockfish or shutil.which("stockfish") or "/usr/games/stockfish"
    try:
        with running_engine(command, time.monotonic() + START_UP_S) as engine:
            players = [
                settings_of(MASTER_LEVEL),
                f"{engine.name}, UCI_Elo {STOCKFISH_ELO}, {move_ms} ms a move",
            ]
            opponent = limited_stockfish(engine, STOCKFISH_ELO, move_ms)
            _play_match(ANCHOR_MATCH, Result(players), TimedLevel(MASTER_LEVEL), opponent, games, results)
    except EngineFailed as error:
        raise SystemExit(f"error: cannot use {command!r} as Stockfish: {error}") from None


@app.command
def steps(
    *levels: UpperLevel, games: Games = 40, adjudicate: bool = False, results: Path = RESULTS_FILE
) -> None:
    """Play each of these levels, or of all, against the one below.

    `--adjudicate` saves time: a lead of four pawns for eight plies wins, and forty idle plies draw.
    """
    for level in levels or range(2, len(LEVELS) + 1):
        result = Result([settings_of(level), settings_of(level - 1)], adjudicate)
        _play_match(step_match(level), result, TimedLevel(level), TimedLevel(level - 1), games, results)


@app.command
def report(*, results: Path = RESULTS_FILE) -> None:
    """Print every match, and the ratings once all are played. Margins are for 95%."""
    matches = load(results)
    for name, result in matches.items():
        print(_summary(name, result))
    if len(matches) == len(LEVELS):
        for level in LEVELS:
            print("level {}: {} ± {}".format(level.level, *rating(matches, level.level)))


def _play_match(
    name: str, result: Result, level: TimedLevel, opponent: Player, games: int, path: Path
) -> None:
    for seed in track(range(games), description=name, console=Console(stderr=True)):
        if seed % 2:
            result.add(1 - play_game(opponent, level, seed, result.adjudicated))
        else:
            result.add(play_game(level, opponent, seed, result.adjudicated))
        result.median_move_cpu_ms = round(1000 * statistics.median(level.cpu_s), 1)
        result.longest_move_cpu_ms = round(1000 * max(level.cpu_s), 1)
        save(path, name, result)
    print(_summary(name, result))


def _summary(name: str, result: Result) -> str:
    return (
        f"{name}: +{result.wins} ={result.draws} -{result.losses}, "
        f"{result.score:.1%} ± {result.score_margin:.1%}; "
        f"a move takes {result.median_move_cpu_ms} ms of CPU, at most {result.longest_move_cpu_ms}"
    )


if __name__ == "__main__":
    app()
