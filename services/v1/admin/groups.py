"""Admin groups."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from services.players.group_ids import checked_group_id
from services.players.names import optional_text
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.admin.searches import AdminPlayers, page_of_members
from services.v1.routing import Routes
from store.players.groups import Group
from store.store import Store

MAX_NAME_CHARACTERS = 100

routes = Routes()


class GroupRequest(wire.Request, kw_only=True):
    """A field that is left out gets its default. Where a player's groups disagree, the strictest holds."""

    name: Annotated[str, Meta(examples=["North School"])] | None = None
    closed: bool = False
    chat: bool = True
    may_organise: bool = True

    def group_called(self, typed_id: str) -> Group:
        """Checks and tidies the request. Raises Refusal."""
        name = optional_text(self.name, "name", MAX_NAME_CHARACTERS)
        return Group(checked_group_id(typed_id, "group_id"), name, self.closed, self.chat, self.may_organise)


class AdminGroupView(wire.GroupView):
    """`players` is how many members it has."""

    players: int


class GroupsPage(Struct):
    groups: list[AdminGroupView]
    next: str | None


@routes("PUT", "/v1/admin/groups/{group_id}", token="admin", refuses=("not_allowed",))
async def admin_put_group(call: Call, body: GroupRequest) -> AdminGroupView:
    """Make a group, or replace its name and rules. Its members stay."""
    group = body.group_called(call.path("group_id"))
    await call.actions.grouping.save_group(group)
    return await group_view(call.node.store, group)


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
