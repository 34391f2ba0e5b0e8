"""Admin chat."""

from typing import Annotated

from msgspec import Meta, Struct

from games.errors import Refusal
from games.view_types import Color, Instant
from games.views import COLORS
from services.actions.chat import ChatPlace, Chatting
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.routing import Routes
from store.players.histories import game_id_in
from store.players.reports import Line

routes = Routes()
_Cursor = Annotated[
    str,
    Meta(pattern=r"^[0-9a-f]{11}[A-Za-z0-9]{1,32}-[0-9]{1,9}$", description="The `next` of the page before"),
]


class ChatQuery(wire.Request):
    player: Annotated[str, Meta(max_length=255, description="A player's id", examples=["mybot"])]
    cursor: _Cursor | None = None
    limit: paging.Limit = 50


class SaidView(Struct):
    game_id: str
    seq: int
    player: str
    by: Color
    text: str
    at: Instant


class ChatPage(Struct):
    """One request searches at most 200 games, so a page may be short or empty, and still have a `next`."""

    chat: list[SaidView]
    next: str | None


class DeletedLine(Struct):
    game_id: str
    seq: int


@routes("GET", "/v1/admin/chat", token="admin", for_moderators=True)
async def admin_list_chat(call: Call, query: ChatQuery) -> ChatPage:
    """List what a player has written in all their games, newest game first.

    For a deleted player, it lists only the lines that open reports keep.
    """
    return await page_of_chat(call.actions.chatting, query)


async def page_of_chat(chatting: Chatting, query: ChatQuery) -> ChatPage:
    entry, _, seq = (query.cursor or "").partition("-")
    after = ChatPlace(entry, int(seq)) if entry else None
    found, place = await chatting.said_by(query.player, after, query.limit)
    lines = [said_view(query.player, line) for line in found]
    return ChatPage(lines, f"{place.entry}-{place.seq}" if place else None)


def said_view(player_id: str, line: Line) -> SaidView:
    return SaidView(
        game_id_in(line.game_entry), line.seq, player_id, COLORS[line.side], line.text, line.at_ms
    )


@routes("DELETE", "/v1/admin/games/{game_id}/chat/{seq}", token="admin", for_moderators=True)
async def admin_delete_chat(call: Call) -> DeletedLine:
    """Delete a line of chat from a game, its replay and the archive. Its watchers get a `snapshot`."""
    seq = call.path("seq")
    if not (seq.isascii() and seq.isdigit() and len(seq) < 10):
        raise Refusal("no_such_chat_line", f"`seq` is the number of a line's event, and not {seq[:20]!r}.")
    await call.actions.chatting.delete_line(call.game_id, int(seq), call.moderator)
    return DeletedLine(call.game_id, int(seq))
