"""Admin groups."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from services.players.group_ids import checked_group_id
from services.players.names import optional_text
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.admin.searches import AdminPlayers, page_of_members
from services.v1.routing import Routes
from services.wiring import Actions
from store.players.groups import Group
from store.store import Store

MAX_NAME_CHARACTERS = 100

routes = Routes()


class GroupRequest(wire.Request, kw_only=True):
    """A field that is left out stays as it is, so a new name opens no group. A new group restricts nothing.

    Where a player's groups disagree, the strictest holds.
    """

    name: Annotated[str, Meta(examples=["North School"])] | UnsetType | None = UNSET
    closed: bool | UnsetType = UNSET
    chat: bool | UnsetType = UNSET
    may_organise: bool | UnsetType = UNSET

    async def save(self, store: Store, actions: Actions, typed_id: str) -> "AdminGroupView":
        """Raises Refusal."""
        group_id = checked_group_id(typed_id, "group_id")
        given = {field: value for field, value in asdict(self).items() if value is not UNSET}
        if self.name is not UNSET:
            given["name"] = optional_text(self.name, "name", MAX_NAME_CHARACTERS)
        group = replace(await store.groups.find(group_id) or Group(group_id), **given)
        await actions.grouping.save_group(group)
        return await group_view(store, group)


class AdminGroupView(wire.GroupView):
    """`players` is how many members it has."""

    players: int


class GroupsPage(Struct):
    groups: list[AdminGroupView]
    next: str | None


@routes("PUT", "/v1/admin/groups/{group_id}", token="admin", refuses=("not_allowed",))
async def admin_put_group(call: Call, body: GroupRequest) -> AdminGroupView:
    """Make a group, or change its name and rules. Its members stay."""
    return await body.save(call.node.store, call.actions, call.path("group_id"))


@routes("GET", "/v1/admin/groups/{group_id}", token="admin")
async def admin_get_group(call: Call) -> AdminGroupView:
    """Read a group."""
    return await group_view(call.node.store, await call.actions.grouping.get_group(call.path("group_id")))


@routes("DELETE", "/v1/admin/groups/{group_id}", token="admin")
async def admin_delete_group(call: Call) -> AdminGroupView:
    """Delete a group. Its members leave it, and its rules no longer protect them."""
    view = await admin_get_group(call)
    await call.actions.grouping.delete_group(view.id)
    return view


@routes("GET", "/v1/admin/groups", token="admin")
async def admin_list_groups(call: Call, query: paging.PageQuery) -> GroupsPage:
    """List the groups, by id."""
    return await page_of_groups(call.node.store, query)


@routes("GET", "/v1/admin/groups/{group_id}/players", token="admin")
async def admin_list_members(call: Call, query: paging.PageQuery) -> AdminPlayers:
    """List a group's members, by id."""
    return await page_of_members(call, call.path("group_id"), "", query.cursor, query.limit)


async def page_of_groups(store: Store, query: paging.PageQuery) -> GroupsPage:
    found = await store.groups.page(query.cursor and paging.place_in(query.cursor), query.limit + 1)
    page = found[: query.limit]
    return GroupsPage(
        await _views(store, page), paging.cursor_of(page[-1].id) if len(found) > len(page) else None
    )


async def group_view(store: Store, group: Group) -> AdminGroupView:
    return (await _views(store, [group]))[0]


async def _views(store: Store, groups: list[Group]) -> list[AdminGroupView]:
    counts = await store.memberships.counts([group.id for group in groups])
    return [
        AdminGroupView(**asdict(group), players=count) for group, count in zip(groups, counts, strict=True)
    ]
