"""Screens players for the computer role, in a child process of its own, and opens a case for a suspect."""

import contextlib
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field

import structlog
from prometheus_client import Counter

from engine.external import EngineFailed
from fair_play.evidence import WINDOW_GAMES, JudgedGame, PlayedGame, played_game
from fair_play.figures import figures_of
from games.game import Game
from runtime.pacing import Pacer, Share
from services.fair_play.casework import Casework
from services.fair_play.engine_budget import EngineBudget
from services.fair_play.judging import engine_name, judge_when_idle
from services.process.children import Children
from store.archiving.finished import FinishedGames
from store.fair_play.screenings import SCREENING_KINDS, Screening, ScreeningKind, Screenings, Subject
from store.fleet.formats import Formats, Newest
from store.games.commit_loop import Games
from store.players.records import Players
from store.tournaments.logs import Tournaments
from store.transport.time import TimeBase

# The second bound is high, or a cheat could bury their games under a heap of aborted ones.
_MOST_CASUAL_GAMES, _MOST_GAMES_EXAMINED = 200, 20_000
_UPGRADE_WAIT_MS = 60_000

ENGINE_SECONDS = Counter("arbiter_screening_engine_seconds_total", "Processor time spent on screening")
log = structlog.get_logger()


@dataclass(frozen=True)
class Screener:
    _time: TimeBase
    _formats: Formats
    _pacer: Pacer
    _games: Games
    _players: Players
    _finished: FinishedGames
    _tournaments: Tournaments
    _screenings: Screenings
    _casework: Casework
    _budget: EngineBudget
    _uci_engine: str | None
    # On a busy machine the child may get next to no time, so its timeout grows.
    children: Children = field(default_factory=lambda: Children(1, timeout_grows=True))

    async def screen(self, kind: ScreeningKind, text: str) -> int | None:
        """Handles screening work. Nothing is stored until all its games are judged, so a repeat is safe."""
        if not self._formats.allows(Newest.FAIR_PLAY):
            return self._time.now_ms() + _UPGRADE_WAIT_MS
        subject, rank = Subject.parse(text), SCREENING_KINDS.index(kind)
        player = await self._players.find(subject.player_id)
        if player is None or player.kind == "bot":
            return None
        with self._budget.screening(rank):
            window = await self._pacer.run(self._window_of(subject), Share("screening"))
            try:
                screening = await self._judge_all(subject, window, rank, self._uci_engine)
            except EngineFailed as error:
                log.warning("screening_engine_failed", cause=str(error))
                screening = await self._judge_all(subject, window, rank, None)
        figures = figures_of(screening.engine, screening.games)
        if figures.verdict == "suspect":
            await self._casework.open_case(player.id, "engine", [game.id for game in window], figures)
        await self._screenings.save(subject, screening)
        return None

    async def _window_of(self, subject: Subject) -> list[PlayedGame]:
        """Returns the latest games that can be judged. Rated ones come first, since they are at stake."""
        rated, casual, examined = list[PlayedGame](), list[PlayedGame](), 0
        async with contextlib.aclosing(self._newest_games(subject)) as games:
            async for game in games:
                if played := played_game(game, subject.player_id):
                    (rated if game.setup.settings.rated else casual).append(played)
                examined += 1
                if (
                    len(rated) == WINDOW_GAMES
                    or len(casual) == _MOST_CASUAL_GAMES
                    or examined == _MOST_GAMES_EXAMINED
                ):
                    break
        return [*rated, *casual][:WINDOW_GAMES]

    async def _newest_games(self, subject: Subject) -> AsyncGenerator[Game]:
        if not subject.tournament_id:
            async for game in self._finished.of_player(subject.player_id):
                yield game
        elif (tournament := await self._tournaments.find(subject.tournament_id)) and (
            entrant := tournament.find_entrant(subject.player_id)
        ):
            for board in reversed(list(entrant.boards)):
                if board.has_game and (found := await self._games.find(tournament.game_id_of(board))):
                    yield found

    async def _judge_all(
        self, subject: Subject, window: Sequence[PlayedGame], rank: int, uci_engine: str | None
    ) -> Screening:
        """One engine judges every game. Its findings from an earlier screening are used again."""
        engine = await self.children.call(engine_name, uci_engine)
        known: dict[str, JudgedGame] = {}
        for other in {subject, Subject(subject.player_id)}:
            if (earlier := await self._screenings.find(other)) and earlier.engine == engine:
                known |= {game.id: game for game in earlier.games}
        for played in window:
            if played.id not in known:
                await self._budget.wait_for_turn(rank)
                known[played.id], used_s = await self.children.call(
                    judge_when_idle, played, uci_engine, engine
                )
                self._budget.spend(used_s)
                ENGINE_SECONDS.inc(used_s)
        return Screening(engine, self._time.now_ms(), tuple(known[played.id] for played in window))
