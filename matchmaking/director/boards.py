"""The games of a tournament's boards: starting them, and ending those that the organiser has decided."""

import contextlib
import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from prometheus_client import Histogram

from games import commands
from games.entries import Arrangement, Ruling, Seat, Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from matchmaking.meeting import Meetings, is_barred_by_ban
from matchmaking.start import Starter, seat_for
from rules import chess960_fen
from runtime.pacing import Pacer, Share
from runtime.tasks import all_in_waves
from store.games.commit_loop import Games
from store.lobby.seeks import Lobby
from store.players.histories import Histories
from store.players.records import Player
from store.tournaments.live_games import which_engage
from store.tournaments.logs import Tournaments
from store.transport.database import Database
from store.transport.time import TimeBase
from tournaments import entering, entries, results
from tournaments.entries import Entry
from tournaments.pairing.crosstable import GameResult
from tournaments.parts import Board, Participant
from tournaments.regulations import settings_of_games
from tournaments.state import Tournament
from tournaments.systems import has_rounds

_WINNERS = {"1-0": 0, "+/-": 0, "0-1": 1, "-/+": 1}

START_SECONDS = Histogram(
    "arbiter_tournament_round_start_seconds",
    "From a round's pairing until all of its games exist",
    buckets=(0.025, 0.1, 0.25, 0.5, 1, 2, 5, 30),
)


@dataclass(frozen=True)
class Boards:
    _database: Database
    _time: TimeBase
    _pacer: Pacer
    _games: Games
    _histories: Histories
    _lobby: Lobby
    _meetings: Meetings
    _tournaments: Tournaments
    _house_rules: HouseRules
    _starter: Starter

    async def start_rounds(self, tournament: Tournament) -> None:
        """Starts the games of every round that is paired but not yet started.

        A game's id follows from its board, so each game starts once even if this is repeated after a crash.
        """
        unstarted = {
            number: list(tournament.rounds[number - 1].boards) for number in tournament.unstarted_rounds
        }
        # No game may start for a pairing that a failover could still take back.
        if not unstarted or await self._tournaments.get(tournament.id, durable=True) is not tournament:
            return
        for number, boards in unstarted.items():
            paired = tournament.rounds[number - 1]
            await self.start_games(tournament, boards[paired.started_boards :])
            note_start = partial(_note_start, tournament, number, len(boards))
            await self._tournaments.commit(tournament.id, note_start, by_director=True)
            START_SECONDS.observe((self._time.now_ms() - paired.at_ms) / 1000)

    async def start_games(self, tournament: Tournament, boards: Sequence[Board]) -> None:
        await self.for_each_board(
            tournament, [board for board in boards if board.is_in_play], self._start_game
        )

    async def end_adjudicated(self, tournament: Tournament) -> None:
        """Ends the games that the organiser has decided, so that nobody is in two games in the next round."""
        await self.for_each_board(tournament, list(tournament.adjudicated), self._end_game)

    async def for_each_board(
        self,
        tournament: Tournament,
        boards: Sequence[Board],
        work: Callable[[Tournament, Board], Awaitable[None]],
    ) -> None:
        """Runs `work` for every board, paced so that moves go on, and only then raises the first failure."""
        share = Share("tournaments", tournament.id)
        await all_in_waves(boards, lambda board: self._pacer.run(work(tournament, board), share))

    async def find_playable(self, tournament: Tournament, participant: Participant) -> Player | None:
        """Returns the player, or None if they are banned or deleted, or are a bot where none may play."""
        player = (
            await self._meetings.find_playable(participant.seat.id) if participant.seat.is_account else None
        )
        if player is None or (player.kind == "bot" and not tournament.regulations.bots):
            return None
        return None if is_barred_by_ban(player, tournament.regulations.settings) else player

    async def retake_seats(self, tournament: Tournament) -> None:
        """Takes the entrants' names, and their ratings at the tournament's speed, as they are at the start."""
        settings, seats, share = (
            tournament.regulations.settings,
            list[Seat](),
            Share("tournaments", tournament.id),
        )

        async def take(participant: Participant) -> None:
            if participant.is_listed and (player := await self.find_playable(tournament, participant)):
                seats.append(seat_for(player, settings))

        await all_in_waves(tournament.participants, lambda one: self._pacer.run(take(one), share))
        retake = partial(entering.retake_seats, seats)
        await self._tournaments.commit(tournament.id, retake, by_director=True)

    async def _find_for(
        self, tournament: Tournament, board: Board, participant: Participant
    ) -> Player | None:
        """Returns the player, under the name that the tournament shows, or None if they cannot play.

        A drafted player cannot if they are playing or seeking when their first game is due.
        """
        if participant.is_drafted and not any(one.has_game for one in participant.boards if one is not board):
            game_ids = await self._histories.live_by_minutes(player_id := participant.seat.id)
            is_playing = await which_engage(self._database, game_ids, self._time.now_ms())
            if is_playing or await self._lobby.is_seeking(player_id):
                return None
        player = await self.find_playable(tournament, participant)
        return None if player is None else replace(player, name=participant.name)

    async def _start_game(self, tournament: Tournament, board: Board) -> None:
        game_id, place = tournament.game_id_of(board), results.place_of(tournament, board)
        white, black = [await self._find_for(tournament, board, player) for player in board.players]
        is_off = tournament.status == "cancelled" or (tournament.is_over and not has_rounds(tournament))
        game = None
        if white is not None and black is not None and not is_off and board.result is None:
            regulations = tournament.regulations
            arrangement = Arrangement(
                regulations.first_move_ms,
                (("Event", regulations.name),),
                tournament=place,
                by_admin=all(map(tournament.is_vouched_for, board.players)),
            )
            settings = _settings_for(tournament, board, self._house_rules)
            with contextlib.suppress(Refusal):  # Their groups have changed, and one is about to be removed.
                game = await self._starter.start_between(
                    white, black, settings, "tournament", game_id=game_id, arrangement=arrangement
                )
        game = game or await self._games.find(game_id)  # An earlier attempt may have started the game.
        if game is not None and game.setup.tournament == place:
            return
        gone = [
            one.seat.id for one, found in zip(board.players, (white, black), strict=True) if found is None
        ]
        result: GameResult = "-/-"
        if gone and not is_off and has_rounds(tournament):
            result = results.forfeit_between(white is not None, black is not None)

        def give_up(now: Tournament, now_ms: int) -> list[Entry]:
            if now is not tournament:
                return []
            return [*entering.drop(now, gone, now_ms), *results.end_unplayed(board, result, now_ms)]

        await self._tournaments.commit(tournament.id, give_up, by_director=True)

    async def _end_game(self, tournament: Tournament, board: Board) -> None:
        """Applies the organiser's result, but aborts a rated game, since anybody may be an organiser."""
        ending: commands.Command = commands.Rule(_WINNERS.get(board.result or ""), Ruling())
        if tournament.regulations.settings.rated or board.result in ("-/-", "0-0"):
            ending = commands.Annul()
        game = await self._games.find(tournament.game_id_of(board))
        if game is not None and game.outcome is None:
            with contextlib.suppress(Refusal):  # The game has ended meanwhile.
                await self._games.commit(game.id, ending, self._time.now_ms())


def _note_start(
    tournament: Tournament, number: int, boards: int, now: Tournament, now_ms: int
) -> list[Entry]:
    """Another director may have added a match's next game meanwhile, and that has yet to be started."""
    is_new = (
        now is tournament and number in now.unstarted_rounds and len(now.rounds[number - 1].boards) == boards
    )
    return [entries.GamesStarted(now_ms, number, boards)] if is_new else []


def _settings_for(tournament: Tournament, board: Board, house_rules: HouseRules) -> Settings:
    """In Chess960 each round has a position of its own, unless the organiser chose one."""
    settings = settings_of_games(tournament.regulations, house_rules)
    if board.is_armageddon and settings.time_control is not None:
        # Such a game is not rated, since neither its clocks nor its stakes are equal.
        settings = replace(settings, rated=False, black_initial_ms=settings.time_control.initial_ms * 4 // 5)
    if settings.variant != "chess960" or settings.keeps_fen:
        return settings
    chance = random.Random(tournament.secret + board.round.to_bytes(4))
    return replace(settings, fen=chess960_fen(chance.randrange(960)))
