"""Match results, the file that keeps them, and the ratings that follow."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from engine.levels import LEVELS, MASTER_LEVEL

RESULTS_FILE = Path(__file__).with_name("strength.json")
STOCKFISH_ELO = 1800
ANCHOR_MATCH = f"{MASTER_LEVEL} v stockfish"

_STANDARD_ERRORS_FOR_95_PERCENT = 1.96


@dataclass
class Result:
    """From the side of the level that is named first."""

    players: list[str]  # their settings, by which a stale result is known
    adjudicated: bool = False
    wins: int = 0
    draws: int = 0
    losses: int = 0
    median_move_cpu_ms: float = 0
    longest_move_cpu_ms: float = 0

    def add(self, score: float) -> None:
        self.wins += score == 1
        self.draws += score == 0.5
        self.losses += score == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def score_margin(self) -> float:
        variance = (self.wins + self.draws / 4) / self.games - self.score**2
        return _STANDARD_ERRORS_FOR_95_PERCENT * math.sqrt(variance / self.games)

    @property
    def _finite_score(self) -> float:
        """A clean sweep counts as if one game had been drawn."""
        least = 0.5 / (self.games + 1)
        return min(max(self.score, least), 1 - least)

    @property
    def elo(self) -> float:
        return 400 * math.log10(self._finite_score / (1 - self._finite_score))

    @property
    def elo_margin(self) -> float:
        return self.score_margin * 400 / math.log(10) / (self._finite_score * (1 - self._finite_score))


def step_match(level: int) -> str:
    return f"{level} v {level - 1}"


def settings_of(level: int) -> str:
    it = LEVELS[level - 1]
    errors = f"{it.overlook_percent}% overlooked, {it.misjudgement_cp} cp"
    return f"{it.nodes} nodes, {errors}, {it.book_plies} book plies"


def load(path: Path) -> dict[str, Result]:
    stored = json.loads(path.read_text()) if path.exists() else {}
    return {name: Result(**fields) for name, fields in stored.items()}


def save(path: Path, name: str, result: Result) -> None:
    results = load(path) | {name: result}
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps({name: asdict(it) for name, it in results.items()}, indent=2) + "\n")
    draft.replace(path)


def rating(results: dict[str, Result], level: int) -> tuple[int, int]:
    """The rating and its 95% margin, to the nearest 10: Master's from Stockfish, the rest step by step."""
    anchor = results[ANCHOR_MATCH]
    lower, upper = sorted((level, MASTER_LEVEL))
    steps = [results[step_match(number)] for number in range(lower + 1, upper + 1)]
    climb = sum(step.elo for step in steps)
    elo = STOCKFISH_ELO + anchor.elo + (climb if level > MASTER_LEVEL else -climb)
    margin = math.hypot(*(match.elo_margin for match in (anchor, *steps)))
    return int(round(elo, -1)), int(round(margin, -1))
