"""The games of a tournament's boards: starting them, and ending those that the organiser has decided."""

import contextlib
import random
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace
from prometheus_client import Histogram

from games import commands
from games.entries import Arrangement, Ruling, Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from matchmaking.start import start_between
from rules import chess960_fen
from runtime.pacing import Share
from runtime.tasks import in_groups
from store.players.records import Player
from store.store import Store
from tournaments import entering, entries, results
from tournaments.entries import Entry
from tournaments.regulations import settings_of_games
from tournaments.state import Board, Participant, Tournament
from tournaments.systems.crosstable import GameResult

_WINNERS = {"1-0": 0, "+/-": 0, "0-1": 1, "-/+": 1}

START_SECONDS = Histogram(
    "arbiter_tournament_round_start_seconds",
    "From a round's pairing until all of its games exist",
    buckets=(0.025, 0.1, 0.25, 0.5, 1, 2, 5, 30),
)


async def start_rounds(store: Store, tournament: Tournament) -> None:
    """A game's id follows from its board, so doing this twice, or after a crash half way, starts each once."""
    numbers = list(tournament.unstarted_rounds)
    # No game may start for a pairing that a failover could still take back.
    if not numbers or await store.tournaments.get(tournament.id, durable=True) is not tournament:
        return
    for number in numbers:
        paired = tournament.rounds[number - 1]
        await start_games(store, tournament, paired.boards)

        def note_start(now: Tournament, now_ms: int, number: int = number) -> list[Entry]:
            is_new = now is tournament and number in now.unstarted_rounds
            return [entries.GamesStarted(now_ms, number)] if is_new else []

        await store.tournaments.commit(tournament.id, note_start, by_director=True)
        START_SECONDS.observe((store.time.now_ms() - paired.at_ms) / 1000)


async def start_games(store: Store, tournament: Tournament, boards: Sequence[Board]) -> None:
    await for_each_board(store, tournament, [board for board in boards if board.is_in_play], _start_game)


async def end_adjudicated(store: Store, tournament: Tournament) -> None:
    """Otherwise their players would be in two games once the next round starts."""
    await for_each_board(store, tournament, list(tournament.adjudicated), _end_game)


async def for_each_board(
    store: Store,
    tournament: Tournament,
    boards: Sequence[Board],
    work: Callable[[Store, Tournament, Board], Awaitable[None]],
) -> None:
    """Takes turns with the moves of other games. Tries them all before it raises the first failure."""
    share = Share("tournaments", tournament.id)
    failures = await in_groups(boards, lambda board: store.pacer.run(work(store, tournament, board), share))
    if failure := next(filter(None, failures), None):
        raise failure


async def find_playable(store: Store, tournament: Tournament, participant: Participant) -> Player | None:
    """None if they are banned or gone, or have become a bot where none may play."""
    player = await store.players.find(participant.seat.id) if participant.seat.is_account else None
    if player is None or player.banned or (player.kind == "bot" and not tournament.regulations.bots):
        return None
    return player


async def _start_game(store: Store, tournament: Tournament, board: Board) -> None:
    game_id, place = tournament.game_id_of(board), results.place_of(tournament, board)
    white, black = [await find_playable(store, tournament, player) for player in board.players]
    is_off = tournament.status == "cancelled" or (tournament.is_arena and tournament.is_over)
    if white is None or black is None or is_off or board.result is not None:
        game = await store.games.find(game_id)  # an earlier try may have started it
    else:
        regulations = tournament.regulations
        arrangement = Arrangement(regulations.first_move_ms, (("Event", regulations.name),), tournament=place)
        settings = _settings_for(tournament, board, store.house_rules)
        game = await start_between(
            store, white, black, settings, "tournament", game_id=game_id, arrangement=arrangement
        )
    if game is not None and game.setup.tournament == place:
        return
    gone = [one.seat.id for one, found in zip(board.players, (white, black), strict=True) if found is None]
    result: GameResult = "-/-"
    if gone and not (is_off or tournament.is_arena):
        result = results.forfeit_between(white is not None, black is not None)

    def give_up(now: Tournament, now_ms: int) -> list[Entry]:
        if now is not tournament:
            return []
        return [*entering.drop(now, gone, now_ms), *results.end_unplayed(board, result, now_ms)]

    await store.tournaments.commit(tournament.id, give_up, by_director=True)


def _settings_for(tournament: Tournament, board: Board, house_rules: HouseRules) -> Settings:
    """In Chess960 each round has a position of its own, unless the organiser chose one."""
    settings = settings_of_games(tournament.regulations, house_rules)
    if settings.variant != "chess960" or settings.keeps_fen:
        return settings
    chance = random.Random(tournament.secret + board.round.to_bytes(4))
    return replace(settings, fen=chess960_fen(chance.randrange(960)))


async def _end_game(store: Store, tournament: Tournament, board: Board) -> None:
    """An organiser may be anybody, and so has no say in ratings: a rated game is aborted."""
    ending: commands.Command = commands.Rule(_WINNERS.get(board.result or ""), Ruling())
    if tournament.regulations.settings.rated or board.result == "-/-":
        ending = commands.Annul()
    game = await store.games.find(tournament.game_id_of(board))
    if game is not None and game.outcome is None:
        with contextlib.suppress(Refusal):  # it has ended meanwhile
            await store.games.commit(game.id, ending, store.time.now_ms())
