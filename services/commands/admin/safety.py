"""The verbs for bans, reports and chat."""

from collections.abc import Callable
from functools import partial

from services.commands.admin.running import Limit, Page, each_of, request, run, run_listing, typed
from services.durations import parse_duration_ms
from services.settings import Storage
from services.v1.admin.bans import page_of_bans
from services.v1.admin.chat import ChatQuery, page_of_chat
from services.v1.admin.reports import ReportsQuery, page_of_reports, report_views
from services.v1.paging import PageQuery
from services.wiring import Actions
from store.app_events.types.safety import BanScope
from store.players.reports import ReportStatus
from store.store import Store


def ban(
    player_id: str,
    /,
    *,
    scope: BanScope = "all",
    reason: str | None = None,
    duration: str | None = None,
    storage: Storage | None = None,
) -> None:
    """Shut a player out at once, resign their live games, and take them off the leaderboards.

    Parameters
    ----------
    player_id
        The player's id, as a game shows it. For your own JWTs it is their `sub`.
    scope
        With chat, they only cannot write. With rated, they play on unrated.
    reason
        The player is shown it.
    duration
        As in 7d. By default until it is lifted.
    """
    player_id = typed(player_id)
    duration_ms = None if duration is None else parse_duration_ms(duration, "--duration")

    async def act(store: Store) -> str:
        await Actions(store).banning.set_ban(
            player_id, scope, reason, duration_ms and store.time.now_ms() + duration_ms
        )
        player = await store.players.find(player_id)
        if player is None:
            return f"Banned the id {player_id!r}, which no player has now. If that is a name, ban their id."
        effect = {"all": ", who now has no live game", "chat": " from chat", "rated": " from rated play"}[
            scope
        ]
        return f"Banned {player.name!r} ({player_id}){effect}."

    run(storage, act)


def unban(player_id: str, /, *, storage: Storage | None = None) -> None:
    """Let a banned player back in, with their token, ratings and games.

    Parameters
    ----------
    player_id
        The player's id.
    """
    player_id = typed(player_id)

    async def act(store: Store) -> str:
        was_banned, player = await store.players.unban(player_id), await store.players.find(player_id)
        who = f"{player.name!r} ({player_id})" if player else f"The id {player_id!r}"
        return f"{who} {'may play again' if was_banned else 'was not banned'}."

    run(storage, act)


def bans(*, limit: Limit = None, storage: Storage | None = None) -> None:
    """Print the bans that are in force, one on each line."""

    async def page(store: Store, cursor: str | None) -> Page:
        found = await page_of_bans(store, Actions(store).banning, PageQuery(cursor=cursor))
        return found.bans, found.next

    # The first listing writes, since it adopts the bans that an older release made.
    run_listing(storage, lambda store: each_of(partial(page, store)), limit, keeps_format=False)


def reports(
    *,
    status: ReportStatus | None = None,
    player: str | None = None,
    limit: Limit = None,
    storage: Storage | None = None,
) -> None:
    """Print players' reports, one on each line, newest first.

    Parameters
    ----------
    player
        Only those about the player of this id.
    """

    async def page(store: Store, cursor: str | None) -> Page:
        query = request(ReportsQuery, status=status, player=player and typed(player), cursor=cursor)
        found = await page_of_reports(store, Actions(store).reporting, query)
        return found.reports, found.next

    run_listing(storage, lambda store: each_of(partial(page, store)), limit)


def close_report(report_id: str, /, *, note: str | None = None, storage: Storage | None = None) -> None:
    """Mark a report as dealt with.

    Parameters
    ----------
    note
        What was done. No player is shown it.
    """

    async def act(store: Store) -> object:
        report = await Actions(store).reporting.close_report(typed(report_id), note)
        return (await report_views(store, [report]))[0]

    run(storage, act)


def chat(player_id: str, /, *, limit: Limit = None, storage: Storage | None = None) -> None:
    """Print what a player has written in all their games, newest first."""

    async def page(store: Store, cursor: str | None) -> Page:
        found = await page_of_chat(
            Actions(store).chatting, request(ChatQuery, player=typed(player_id), cursor=cursor)
        )
        return found.chat, found.next

    run_listing(storage, lambda store: each_of(partial(page, store)), limit)


def delete_chat(game_id: str, seq: int, /, *, storage: Storage | None = None) -> None:
    """Delete a line of chat from a game, its replay and the archive.

    Parameters
    ----------
    seq
        The line's number, as `arbiter admin chat` prints it.
    """

    async def act(store: Store) -> str:
        await Actions(store).chatting.delete_line(typed(game_id), seq)
        return f"Deleted line {seq} of game {typed(game_id)}."

    run(storage, act)


VERBS: tuple[Callable[..., None], ...] = (ban, unban, bans, reports, close_report, chat, delete_chat)
