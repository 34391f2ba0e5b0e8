"""The verbs for groups."""

from collections.abc import Callable
from functools import partial

from services.commands.admin.players import players
from services.commands.admin.running import Limit, each_of, request, run, run_listing, typed
from services.settings import Storage
from services.v1.admin.groups import AdminGroupView, GroupRequest, group_view, page_of_groups
from services.v1.paging import PageQuery
from services.wiring import Actions
from store.store import Store


def groups(*, limit: Limit = None, storage: Storage | None = None) -> None:
    """Print one group on each line, with its rules and how many members it has."""

    async def page(store: Store, cursor: str | None) -> tuple[list[AdminGroupView], str | None]:
        found = await page_of_groups(store, PageQuery(cursor=cursor, limit=100))
        return found.groups, found.next

    run_listing(storage, lambda store: each_of(partial(page, store)), limit)


def set_group(
    group_id: str,
    /,
    *,
    name: str | None = None,
    closed: bool | None = None,
    chat: bool | None = None,
    may_organise: bool | None = None,
    storage: Storage | None = None,
) -> None:
    """Make a group, or change it. What is left out stays as it is, and a new group restricts nothing.

    Parameters
    ----------
    group_id
        As in school:north.
    name
        What its members see.
    closed
        Whether its members meet, and are seen by, only those who share a closed group with them.
    chat
        Whether its members may chat.
    may_organise
        Whether its members may create tournaments.
    """
    options = {"name": name, "closed": closed, "chat": chat, "may_organise": may_organise}
    given = {field: value for field, value in options.items() if value is not None}

    async def save(store: Store) -> AdminGroupView:
        return await request(GroupRequest, **given).save(store, Actions(store), typed(group_id))

    run(storage, save)


def delete_group(group_id: str, /, *, storage: Storage | None = None) -> None:
    """Delete a group. Its members leave it, and its rules no longer protect them."""

    async def delete(store: Store) -> AdminGroupView:
        grouping = Actions(store).grouping
        view = await group_view(store, await grouping.get_group(typed(group_id)))
        await grouping.delete_group(view.id)
        return view

    run(storage, delete)


def members(group_id: str, /, *, limit: Limit = None, storage: Storage | None = None) -> None:
    """Print one of a group's members on each line."""
    players(group=group_id, limit=limit, storage=storage)


VERBS: tuple[Callable[..., None], ...] = (groups, set_group, delete_group, members)
