"""The verbs for cases, and for voiding a cheat's games."""

from collections.abc import Callable
from functools import partial

from services.commands.admin.running import Limit, Page, each_of, instant_ms, request, run, run_listing, typed
from services.commands.progress import counted
from services.players.lookup import get_player
from services.settings import Storage
from services.v1.admin.cases import CasesQuery, case_views, page_of_cases
from services.wiring import Actions
from store.players.reports import ReportStatus
from store.store import Store


def cases(
    *,
    status: ReportStatus | None = None,
    player: str | None = None,
    limit: Limit = None,
    storage: Storage | None = None,
) -> None:
    """Print the cases of engine use, boosting and sandbagging, one on each line, newest first.

    Parameters
    ----------
    player
        Only those about the player of this id.
    """

    async def page(store: Store, cursor: str | None) -> Page:
        query = request(CasesQuery, status=status, player=player and typed(player), cursor=cursor)
        found = await page_of_cases(store, Actions(store).casework, query)
        return found.cases, found.next

    run_listing(storage, lambda store: each_of(partial(page, store)), limit)


def close_case(case_id: str, /, *, note: str | None = None, storage: Storage | None = None) -> None:
    """Mark a case as dealt with.

    Parameters
    ----------
    note
        What was done. No player is shown it.
    """

    async def act(store: Store) -> object:
        return (await case_views(store, [await Actions(store).casework.close_case(typed(case_id), note)]))[0]

    run(storage, act)


def void_games(player_id: str, /, *, since: str, storage: Storage | None = None) -> None:
    """Void the rated games that a player has won or drawn, which gives their opponents' ratings back.

    Parameters
    ----------
    since
        The date or time from which to void, as in 2026-03-01.
    """
    since_ms = instant_ms(since, "--since") or 0

    async def act(store: Store) -> str:
        player = await get_player(store.players, typed(player_id))
        voided, is_done = await Actions(store).game_voiding.void_games(player.id, since_ms, None)
        rest = "" if is_done else " A running server voids the rest."
        return f"Voided {counted(voided, 'game')} of {player.name!r}.{rest}"

    run(storage, act)


VERBS: tuple[Callable[..., None], ...] = (cases, close_case, void_games)
