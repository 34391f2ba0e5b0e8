"""The verbs for games."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

from games.entries import ChatAudience, Draws, Mode, Spectating, Variant, Visibility
from games.game import Game
from games.house_rules import HouseRules, strictest_chat, strictest_visibility
from games.pgn import game_pgn
from games.view_types import Color
from games.views import COLORS, admin_game_view
from services.actions import searches
from services.commands.admin.running import (
    Flag,
    Limit,
    Repeated,
    instant_ms,
    json_in,
    pairs_in,
    request,
    run,
    run_listing,
    typed,
)
from services.durations import parse_duration_ms
from services.settings import Storage
from services.v1.admin.games import AddTimeRequest, ArrangedGameRequest
from services.v1.admin.searches import GameFilter
from services.wiring import Actions
from store.app_events.types.games import RuledResult
from store.archiving.game_search import GameStatus
from store.store import Store

Key = Annotated[str | None, Parameter(help="Any text. Run again with it, the command takes effect once.")]


def game(game_id: str, /, *, pgn: Flag = False, storage: Storage | None = None) -> None:
    """Print a game, with its metadata and chat.

    Parameters
    ----------
    game_id
        The game's id, as in its address.
    pgn
        As PGN, and not as JSON.
    """
    _print_game(storage, lambda store: store.games.get(typed(game_id)), pgn=pgn, keeps_format=True)


def games(
    *,
    player: str | None = None,
    group: str | None = None,
    status: GameStatus | None = None,
    mode: Mode | None = None,
    tournament: str | None = None,
    since: str | None = None,
    until: str | None = None,
    pgn: Flag = False,
    limit: Limit = None,
    storage: Storage | None = None,
) -> None:
    """Search all games, and print one on each line, newest first.

    Parameters
    ----------
    player
        A player's id.
    group
        A group's id: the games of its members.
    tournament
        A tournament's id.
    since
        Begun at or after this date or time, as in 2026-12-25T18:30. In UTC unless it says.
    until
        Begun before this.
    pgn
        As one PGN file.
    """
    query = request(
        GameFilter,
        player=player and typed(player),
        group=group and typed(group),
        status=status,
        mode=mode,
        tournament=tournament and typed(tournament),
        since=instant_ms(since, "--since"),
        until=instant_ms(until, "--until"),
    )

    async def found(store: Store) -> AsyncIterator[object]:
        if query.group is not None:
            await Actions(store).grouping.get_group(query.group)
        async for one in searches.all_games(store.game_search, query.search, query.status):
            yield _shown(store, one, pgn=pgn)

    run_listing(storage, found, limit)


def start(
    white: str,
    black: str,
    /,
    *,
    time_control: str | None = None,
    black_time: str | None = None,
    rated: Flag = False,
    variant: Variant = "standard",
    fen: str | None = None,
    draws: Draws = "automatic",
    touch_move: Flag = False,
    takebacks: Flag = False,
    spectators: Spectating = "live",
    visibility: Annotated[Visibility | None, Parameter(env_var="ARBITER_DEFAULT_VISIBILITY")] = None,
    chat: Annotated[ChatAudience | None, Parameter(env_var="ARBITER_DEFAULT_CHAT")] = None,
    max_visibility: Annotated[Visibility, Parameter(env_var="ARBITER_MAX_VISIBILITY")] = "public",
    max_chat: Annotated[ChatAudience, Parameter(env_var="ARBITER_MAX_CHAT")] = "everyone",
    no_rated_guests: Annotated[Flag, Parameter(env_var="ARBITER_NO_RATED_GUESTS")] = False,
    first_move: str | None = None,
    tag: Repeated = (),
    metadata: str | None = None,
    idempotency_key: Key = None,
    storage: Storage | None = None,
) -> None:
    """Start a game between two players, by their ids.

    Parameters
    ----------
    time_control
        As in 5+3 or 3d. By default there is no clock.
    black_time
        Black's starting time, as in 4m, if it is not White's. The game cannot be rated.
    spectators
        With delayed they are six half-moves behind, and with after they see no move until the end.
    visibility
        By default as the running server has it, or else unlisted.
    chat
        By default as the running server has it, or else players.
    max_visibility
        The server's limit, for when it is stopped. A running server's limit holds anyway.
    max_chat
        The server's limit, for when it is stopped. A running server's limit holds anyway.
    no_rated_guests
        Refuses a rated game with a guest, as it does anyway if the running server has this option.
    first_move
        The time for each side's first move, as in 2m. After it that side forfeits.
    tag
        For the game's PGN, as in Event="Club night". Repeat it for others.
    metadata
        A JSON object, which no player is shown.
    """
    body = request(
        ArrangedGameRequest,
        white=typed(white),
        black=typed(black),
        time_control=time_control,
        black_initial_ms=black_time and parse_duration_ms(black_time, "--black-time"),
        rated=rated,
        variant=variant,
        fen=fen,
        draws=draws,
        touch_move=touch_move,
        takebacks=takebacks,
        spectators=spectators,
        visibility=visibility,
        chat=chat,
        first_move_ms=first_move and parse_duration_ms(first_move, "--first-move"),
        tags=pairs_in(tag, "--tag"),
        metadata=json_in(metadata, "--metadata"),
    )

    async def as_the_server_would(store: Store) -> Game:
        rules = await store.roster.house_rules_in_force() or HouseRules()
        rules = replace(
            rules,
            guests_play_rated=rules.guests_play_rated and not no_rated_guests,
            max_visibility=strictest_visibility(rules.max_visibility, max_visibility),
            max_chat=strictest_chat(rules.max_chat, max_chat),
        )
        return await body.start(store, Actions(store, rules), idempotency_key)

    _print_game(storage, as_the_server_would)


def rule(game_id: str, result: RuledResult, /, *, note: str = "", storage: Storage | None = None) -> None:
    """End a live game with a result, or correct a finished one. Ratings follow.

    Parameters
    ----------
    note
        Why. No player is shown it.
    """
    game_id = typed(game_id)

    async def act(store: Store) -> Game:
        rulings = Actions(store).rulings
        return await rulings.rule_on_game(game_id, result, note, None, rulings.last_served_ms(game_id))

    _print_game(storage, act)


def add_time(
    game_id: str, color: Color, time: str, /, *, idempotency_key: Key = None, storage: Storage | None = None
) -> None:
    """Add time to one clock.

    Parameters
    ----------
    time
        As in 30s or 5m.
    """
    game_id, side = typed(game_id), COLORS.index(color)
    add_ms = request(AddTimeRequest, color=color, add_ms=parse_duration_ms(time, "TIME")).add_ms

    async def act(store: Store) -> Game:
        rulings = Actions(store).rulings
        return await rulings.add_time(game_id, side, add_ms, idempotency_key, rulings.last_served_ms(game_id))

    _print_game(storage, act)


def abort(game_id: str, /, *, storage: Storage | None = None) -> None:
    """End a live game without a result, however far it has gone. No rating changes.

    Parameters
    ----------
    game_id
        The game's id, as in its address.
    """
    game_id = typed(game_id)

    async def act(store: Store) -> str:
        was_live = await Actions(store).rulings.abort_game(game_id)
        return f"Aborted game {game_id}." if was_live else f"Game {game_id} was aborted already."

    run(storage, act)


def _print_game(
    storage: Storage | None,
    act: Callable[[Store], Awaitable[Game]],
    *,
    pgn: bool = False,
    keeps_format: bool = False,
) -> None:
    async def view(store: Store) -> object:
        return _shown(store, await act(store), pgn=pgn)

    run(storage, view, keeps_format=keeps_format)


def _shown(store: Store, found: Game, *, pgn: bool) -> object:
    return game_pgn(found).encode() if pgn else admin_game_view(found, store.time.now_ms())


VERBS: tuple[Callable[..., None], ...] = (game, games, start, rule, add_time, abort)
