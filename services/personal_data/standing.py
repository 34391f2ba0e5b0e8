"""A player's ban, blocks and reports. Neither deleting nor signing in is a way round any of them."""

import math

from msgspec.structs import replace

from services.personal_data.export_types import ExportedBan, ExportedBlock, ExportedReport
from store.players.bans import Ban
from store.players.records import Player
from store.store import Store


async def hand_over_ban(store: Store, guest: Player, account: Player) -> None:
    if ban := await store.bans.in_force(guest.id):
        own = await store.bans.in_force(account.id)
        if own is None or _severity(ban) > _severity(own):
            await store.players.ban(replace(ban, player_id=account.id))
        await store.bans.lift(guest.id)


def _severity(ban: Ban) -> tuple[bool, float]:
    return ban.scope == "all", ban.until_ms or math.inf


async def export_ban(store: Store, player: Player) -> ExportedBan | None:
    ban = await store.bans.in_force(player.id)
    return None if ban is None else ExportedBan(ban.scope, ban.reason, ban.until_ms)


async def forget_blocks(store: Store, player_id: str) -> None:
    """Others' blocks of a player stay if somebody can come back under the same id."""
    await store.blocks.forget(player_id, also_of_them=await store.deletions.is_for_good(player_id))


async def hand_over_blocks(store: Store, guest: Player, account: Player) -> None:
    await store.blocks.hand_over(guest.id, account.id)


async def export_blocks(store: Store, player: Player) -> list[ExportedBlock]:
    return [ExportedBlock(one.player_id, one.created_ms) for one in await store.blocks.made_by(player.id)]


async def forget_reports(store: Store, player_id: str) -> None:
    await store.reports.forget(player_id)


async def hand_over_reports(store: Store, guest: Player, account: Player) -> None:
    await store.reports.hand_over(guest.id, account.id)


async def export_reports(store: Store, player: Player) -> list[ExportedReport]:
    return [
        ExportedReport(one.player_id, one.game_id, one.text, one.created_ms)
        for one in await store.reports.all_naming("by", player.id)
    ]
