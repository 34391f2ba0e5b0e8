"""How often screening is wrong, on real players and on simulated cheats, and what it costs.

python benchmarks/screening.py league-*.pgn --lobby lobby.pgn, with the Python of a compiled installation that
has python-chess, numpy and joblib. Every player is measured under norms that were fitted without them.
Exits with 1 if a target is missed.

A simulated cheat is a real player who is rated up to 2000, with Stockfish's move at depth 13 judged in place of
their own. In a game that is "played out", the cheat's moves stand on the board, and a weakened Stockfish makes
the others. The first run takes about 100 minutes, and later ones reuse ~/.cache/arbiter-screening.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean, median, pstdev, quantiles
from typing import NamedTuple, get_args

import msgspec
import numpy as np
import screening_games as source
from joblib import Parallel, delayed
from msgspec.structs import replace

from clocks import speed_of
from engine.external import analysis_engine
from fair_play import figures
from fair_play.evidence import WINDOW_GAMES, JudgedGame, PlayedGame, without_repeats
from fair_play.move_times import FLAT_VARIATION
from fair_play.norms import Measure, Norms, measured, terms_of
from services.fair_play.judging import engine_name

MOST_HONEST, LEAST_OF_EVERY_MOVE, LEAST_OF_EVERY_SECOND, MOST_CPU_S = 0.01, 0.95, 0.7, 2.0
HIGHEST_CHEATS_RATING = 2000
FOLDS = 5
IN_NO_FOLD = FOLDS  # The norms for this number leave nobody out, and are the ones that are shipped.
FEWEST_GAMES_APART = 8
NORMS_FILE = Path(__file__).parents[1] / "fair_play" / "norms.json"

Window = list[JudgedGame]


class Player(NamedTuple):
    fold: int
    games: Window


def fit(players: Sequence[Window], others: Sequence[Window], time_variation: float) -> Norms:
    """Fits the weights to every move. The variances use only `players`, since `others` mix several people."""
    moves = [
        (game.circumstances, move) for games in (*players, *others) for game in games for move in game.moves
    ]
    terms = np.array([terms_of(*move) for move in moves])
    weights = {}
    for measure in get_args(Measure):
        values = np.array([measured(measure, move) for _, move in moves], float)
        weights[measure] = tuple(round(float(one), 6) for one in np.linalg.lstsq(terms, values)[0])
    norms = Norms(weights, 0, 0, time_variation)
    within, means = [], []
    for games in players:
        excesses = [
            [norms.excess(game.circumstances, move) for move in game.moves] for game in games if game.moves
        ]
        count, mean = sum(map(len, excesses)), fmean(one for game in excesses for one in game)
        # The moves of one game are alike, so chance is measured between a player's games.
        within.append(sum(len(game) * (fmean(game) - mean) ** 2 for game in excesses) / (len(excesses) - 1))
        means.append((mean, count, games[0].circumstances.strength))
    a_move = fmean(within)
    a_player = fmean(
        mean**2 - a_move / count - norms.variance_of_rating(strength[1])
        for mean, count, strength in means
        if strength
    )
    return replace(norms, variance_a_move=round(a_move, 6), variance_a_player=round(max(0, a_player), 6))


def mixed(honest: Window, cheated: Window, every: int) -> Window:
    """Returns the games with the engine's move on every `every`th turn, whether or not that turn is judged."""
    games = []
    for own, taken in zip(honest, cheated, strict=True):
        # The two searches may differ on which turns tell, and only turns that both have judged are kept.
        takens = {move.ply: move for move in taken.moves}
        moves = [
            takens[one.ply] if one.ply // 2 % every == 0 else one for one in own.moves if one.ply in takens
        ]
        games.append(replace(own, moves=tuple(moves)))
    return games


def changed(players: Iterable[Player], **changes: Callable) -> list[Player]:
    """Returns the players with their games' circumstances changed, each field by its function."""

    def game_changed(game: JudgedGame) -> JudgedGame:
        fields = {name: change(getattr(game.circumstances, name)) for name, change in changes.items()}
        return replace(game, circumstances=replace(game.circumstances, **fields))

    return [Player(fold, list(map(game_changed, games))) for fold, games in players]


def wilson_interval(count: int, total: int, z: float = 1.96) -> tuple[float, float]:
    centre, half = count + z**2 / 2, z * math.sqrt(count * (total - count) / total + z**2 / 4)
    return max(0, centre - half) / (total + z**2), (centre + half) / (total + z**2)


def rating_of(games: Sequence[PlayedGame]) -> float:
    return fmean((game.circumstances.strength or (1500, 0))[0] for game in games)


def read_players(files: Sequence[Path], lobby: Path) -> tuple[list, list, list, list]:
    """Returns the leagues' windows, those of players in no fit, the lobby's games in tens, and everybody's sides."""
    by_file = {path: source.sides_by_player(path) for path in (*files, lobby)}
    # A player who is in two files stays in one fold.
    names = sorted({name for path in files for name in by_file[path]})
    in_leagues = [one for path in files for one in sorted(by_file[path].items())]
    fitted = {name for name, sides in in_leagues if len(sides) >= WINDOW_GAMES}
    windows = [
        (names.index(name) % FOLDS, sides[-WINDOW_GAMES:])
        for name, sides in in_leagues
        if len(sides) >= WINDOW_GAMES
    ]
    apart = [
        (IN_NO_FOLD, sides)
        for name, sides in in_leagues
        if name not in fitted and len(sides) >= FEWEST_GAMES_APART
    ]

    def speed(game: PlayedGame) -> str:
        return speed_of(game.circumstances.control)

    singles = sorted(
        (game for sides in by_file[lobby].values() for game in sides),
        key=lambda one: (speed(one), rating_of([one])),
    )
    tens = [ten for _, alike in groupby(singles, speed) for ten in source.in_tens(list(alike))]
    return (
        windows,
        apart,
        [(index % FOLDS, ten) for index, ten in enumerate(tens)],
        [s for f in by_file.values() for s in f.values()],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leagues", type=Path, nargs="+", help="files in which players have ten games or more")
    parser.add_argument("--lobby", type=Path, required=True, help="single games at all speeds and ratings")
    parser.add_argument("--engine", help="a UCI engine, or `own`; by default Stockfish")
    parser.add_argument("--fit", action="store_true", help="write this engine's norms, from all the players")
    options = parser.parse_args()
    uci_engine = analysis_engine(options.engine)
    engine, costs_s = engine_name(uci_engine), defaultdict(list)

    def each(work: Callable, windows: list, *arguments: object) -> list:
        kept = source.memory.cache(work)
        jobs = [delayed(kept)(game, *arguments) for _, games in windows for game in games]
        done = iter(Parallel(-1, backend="multiprocessing", verbose=1)(jobs))
        return [Player(fold, [next(done) for _ in games]) for fold, games in windows]

    def judged(name: str, windows: list) -> list[Player]:
        found = each(source.judged, windows, uci_engine, engine)
        costs_s[name] += [one.cpu_s for _, games in found for one in games]
        return [Player(fold, without_repeats([one.game for one in games])) for fold, games in found]

    windows, apart, tens, everybody = read_players(options.leagues, options.lobby)
    real, lobby = judged("real", windows), judged("lobby", tens)
    is_low = [rating_of(games) <= HIGHEST_CHEATS_RATING for _, games in windows]
    low_windows, low = (
        [one for one, takes in zip(players, is_low, strict=True) if takes] for players in (windows, real)
    )
    substitutes = each(source.judged_with_substitutes, low_windows, uci_engine, engine)
    played_out = {
        every: judged("played", each(source.played_out, low_windows[::4], every)) for every in (1, 2)
    }

    variations = [
        one for sides in everybody for game in sides if (one := game.circumstances.time_variation) is not None
    ]
    usual_variation = round(median(variations), 2)

    def fit_without(fold: int) -> Norms:
        players, others = ([games for own, games in group if own != fold] for group in (real, lobby))
        return fit(players, others, usual_variation)

    folds = [fit_without(fold) for fold in range(IN_NO_FOLD + 1)]

    def z_scores(players: Iterable[Player]) -> list[float]:
        return [
            figures.z_of(folds[fold], games)
            for fold, games in players
            if sum(len(game.moves) for game in games) >= figures.FEWEST_MOVES
        ]

    def rate(name: str, players: list[Player]) -> float:
        scores = z_scores(players)
        count = sum(z >= figures.SUSPECT_Z for z in scores)
        low, high = wilson_interval(count, len(players))
        print(
            f"{name:<44}{count:>4} of {len(players):<4}{count / len(players):>7.1%} ({low:.1%} to {high:.1%});"
            f" z {fmean(scores):.1f} ± {pstdev(scores):.1f}, at most {max(scores):.1f}; {len(players) - len(scores)} too few"
        )
        return count / len(players)

    def cheats(every: int) -> list[Player]:
        return [
            Player(fold, mixed(games, taken, every))
            for (fold, games), (_, taken) in zip(low, substitutes, strict=True)
        ]

    print(f"Suspects by {engine}, with 95% intervals")
    honest = rate("real players", real)
    rate("  their last five games", [Player(fold, games[-5:]) for fold, games in real])
    rate("  with no established rating", changed(real, strength=lambda _: None))
    for points in (200, 400):
        rate(
            f"  rated {points} too low",
            changed(real, strength=lambda one, by=points: one and (one[0] - by, one[1])),
        )
    rate("other players, with eight or nine games", judged("apart", apart))
    rate("ten lobby games of like speed and rating", lobby)
    caught = {every: rate(f"cheats, one move in {every}", cheats(every)) for every in (1, 2, 4)}
    for every in (1, 2):
        rate(f"  one in {every}, on five games", [Player(fold, games[-5:]) for fold, games in cheats(every)])
        rate(f"  one in {every}, with no established rating", changed(cheats(every), strength=lambda _: None))
    rate("  one in 4, with flat times", changed(cheats(4), time_variation=lambda _: 0.2))
    for every, players in played_out.items():
        rate(f"  one in {every}, played out", players)

    flat_players = sum(figures.has_flat_times(sides) for sides in everybody)
    print(
        f"Flat times: {sum(one < FLAT_VARIATION for one in variations)} of {len(variations)} sides, {flat_players} players"
    )
    cpu_s = costs_s["real"]
    print(
        f"CPU for a player's game: {fmean(cpu_s):.2f} s, p99 {quantiles(cpu_s, n=100)[-1]:.2f} s, at most {max(cpu_s):.2f} s"
    )
    can_clear = caught[1] >= LEAST_OF_EVERY_MOVE and caught[2] >= LEAST_OF_EVERY_SECOND
    if options.fit:
        honest_z = tuple(sorted(round(z, 2) for z in z_scores(real)))
        all_norms = msgspec.json.decode(NORMS_FILE.read_bytes())
        all_norms[engine] = replace(folds[IN_NO_FOLD], honest_z=honest_z, can_clear=can_clear)
        lines = (msgspec.json.encode({name: norms})[1:-1] for name, norms in sorted(all_norms.items()))
        NORMS_FILE.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    raise SystemExit(honest > MOST_HONEST or not can_clear or fmean(cpu_s) > MOST_CPU_S)


if __name__ == "__main__":
    main()
