"""`arbiter screen`: screens the players of PGN files for engine use, with no server."""

import difflib
import multiprocessing
import signal
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Annotated

import msgspec
from cyclopts import Parameter
from rich.table import Column, Table

from engine import external
from fair_play.evidence import WINDOW_GAMES, PlayedGame, played_in_pgn
from fair_play.figures import Figures, figures_of
from fair_play.norms import can_clear, norms_by_engine
from rules.pgn import PgnGame
from services.commands.pgn_files import Encoding, Files, PgnFiles, plain_console
from services.commands.progress import progress_bar
from services.errors import CannotStart
from services.fair_play.judging import engine_name, judge

_LEGEND = """
"Top" is the share of moves that were the first choice of {}.
"Honest" is what honest players of that rating would average in the same positions.
A suspect may be honest, so look at their games: --json names those that weigh most."""


@dataclass
class _Player:
    name: str = ""
    # Each game has the time at which it began, as far as its tags tell. The latest game is the last.
    games: list[tuple[str, PlayedGame]] = field(default_factory=list)

    def add(self, began: str, game: PlayedGame) -> None:
        """Keeps the latest games. A game that is in two files counts once."""
        if all((known.moves, known.side) != (game.moves, game.side) for _, known in self.games):
            self.games = sorted([*self.games, (began, game)], key=lambda one: one[0])[-WINDOW_GAMES:]


def screen(
    files: Files,
    /,
    *,
    player: Annotated[list[str] | None, Parameter(negative=(), json_list=False)] = None,
    json: Annotated[bool, Parameter(negative=())] = False,
    analysis_engine: str | None = None,
    encoding: Encoding = None,
) -> None:
    """Screen the players of PGN files for engine use, by their last ten games.

    A `suspect` verdict is a reason to look at the games, and is no proof. Ratings are taken to be on Lichess's
    scale. Exits with 1 if a game or a file could not be read. The other games are screened all the same.

    Parameters
    ----------
    files
        The files to read; - is standard input.
    player
        Screen only the player of this name. It may be given several times.
    json
        Print one line of JSON for each player, and no table.
    analysis_engine
        A UCI engine, or `own`. By default Stockfish, if it is installed.
    encoding
        The files' encoding, such as windows-1251. Without it, each file's is guessed.
    """
    reading, uci_engine = PgnFiles(encoding), external.analysis_engine(analysis_engine)
    try:
        judge_name = engine_name(uci_engine)
        players = _chosen(_players_in(reading.read(files)), player or [])
        if not can_clear(judge_name):
            reading.console.print(_caution_about(judge_name))
        screened = list(_screened(players, uci_engine, judge_name))
    except external.EngineFailed as error:
        raise CannotStart(f"cannot use {uci_engine!r} as a UCI engine: {error}") from None
    if json:
        lines = ({"player": name, **msgspec.structs.asdict(figures)} for name, figures in screened)
        sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(lines))
        sys.stdout.buffer.flush()
    elif screened:
        plain_console(stderr=False).print(_table(screened), _LEGEND.format(judge_name))
    if reading.bad_games or reading.bad_files:
        raise SystemExit(1)
    if not screened:
        raise CannotStart("no game names a person in its White or Black tag")


def _caution_about(engine: str) -> str:
    able = " or ".join(filter(can_clear, norms_by_engine()))
    if engine in norms_by_engine():
        return f"The engine {engine} misses too many cheats to call anybody clear. For that, install {able}."
    return f"No honest players have been measured with {engine}, so it gives no verdicts. {able} does."


def _key_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", ", ").split())


def _players_in(games: Iterable[tuple[str, PgnGame]]) -> dict[str, _Player]:
    players: dict[str, _Player] = defaultdict(_Player)
    for file_name, game in games:
        tags = game.tags
        began = f"{tags.get('UTCDate') or tags.get('Date', '')} {tags.get('UTCTime', '')}".replace("?", "0")
        for side, color in enumerate(("White", "Black")):
            name = tags.get(color, "").strip()
            if name.strip("?") and tags.get(f"{color}Title") != "BOT":
                player = players[_key_of(name)]
                player.name = player.name or name
                if played := played_in_pgn(
                    game, tags.get("GameId") or f"{file_name}, game {game.number}", side
                ):
                    player.add(began, played)
    return dict(players)


def _chosen(players: dict[str, _Player], names: list[str]) -> list[_Player]:
    for name in names:
        if _key_of(name) not in players:
            alike = [repr(players[key].name) for key in difflib.get_close_matches(_key_of(name), players)]
            hint = f" Did you mean {' or '.join(alike)}?" if alike else ""
            raise CannotStart(f"--player: the files have no game of a person named {name!r}.{hint}")
    return [players[key] for key in dict.fromkeys(map(_key_of, names)) or players]


def _screened(players: list[_Player], uci_engine: str | None, engine: str) -> Iterator[tuple[str, Figures]]:
    games = [game for player in players for _, game in player.games]
    # Only this process answers Ctrl-C, and it then ends the others.
    pool = multiprocessing.Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    with pool, progress_bar("Screening") as bar:
        bar(total=len(games))
        judged = pool.imap(partial(judge, uci_engine=uci_engine, engine=engine), games)
        for player in players:
            window = []
            for game in islice(judged, len(player.games)):
                window.append(game)
                bar(advance=1)
            yield player.name, figures_of(engine, window)


def _table(screened: list[tuple[str, Figures]]) -> Table:
    numbers = ("Rating", "Games", "Moves", "Top", "Honest", "z")
    table = Table(
        Column("Player", overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in numbers),
        Column("Verdict", no_wrap=True),
        box=None,
    )
    for name, figures in sorted(screened, key=lambda one: (one[1].z is None, -(one[1].z or 0))):
        top = next((one for one in figures.signals if one.name == "top_moves"), None)
        table.add_row(
            name,
            _cell(figures.rating, "d"),
            str(figures.games),
            str(figures.moves),
            _cell(top.value if top else None, ".0%"),
            _cell(top.honest if top else None, ".0%"),
            _cell(figures.z, ".1f"),
            (figures.verdict or "none").replace("_", " "),
            style="bold red" if figures.verdict == "suspect" else None,
        )
    return table


def _cell(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)
