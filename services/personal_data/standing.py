"""A player's groups, ban, blocks and reports. Neither a deletion nor a merge is a way round any of them."""

import math
from dataclasses import dataclass

from msgspec.structs import replace

from services.personal_data.export_types import ExportedBan, ExportedBlock, ExportedGroup, ExportedReport
from services.players.grouping import Grouping
from store.players.bans import Ban, Bans
from store.players.blocks import Blocks
from store.players.deletions import Deletions
from store.players.groups import Groups
from store.players.records import Player, Players
from store.players.reports import Reports


@dataclass(frozen=True)
class PlayersStanding:
    _players: Players
    _deletions: Deletions
    _blocks: Blocks
    _reports: Reports
    _bans: Bans
    _groups: Groups
    _grouping: Grouping

    async def hand_over_groups(self, guest: Player, account: Player) -> None:
        if guest.membership.groups:
            await self._grouping.add_groups(account.id, guest.membership.groups)

    async def export_groups(self, player: Player) -> list[ExportedGroup]:
        names = {group.id: group.name for group in await self._groups.among(player.membership.groups)}
        return [ExportedGroup(group_id, names.get(group_id)) for group_id in sorted(player.membership.groups)]

    async def hand_over_ban(self, guest: Player, account: Player) -> None:
        if ban := await self._bans.in_force(guest.id):
            own = await self._bans.in_force(account.id)
            if own is None or _outranks(ban, own):
                await self._players.ban(replace(ban, player_id=account.id))
            await self._bans.lift(guest.id)

    async def export_ban(self, player: Player) -> ExportedBan | None:
        ban = await self._bans.in_force(player.id)
        return None if ban is None else ExportedBan(ban.scope, ban.reason, ban.until_ms)

    async def forget_blocks(self, player_id: str) -> None:
        """Other players' blocks of this player stay if somebody can come back under the same id."""
        await self._blocks.forget(player_id, also_of_them=await self._deletions.is_for_good(player_id))

    async def hand_over_blocks(self, guest: Player, account: Player) -> None:
        await self._blocks.hand_over(guest.id, account.id)

    async def export_blocks(self, player: Player) -> list[ExportedBlock]:
        return [ExportedBlock(one.player_id, one.created_ms) for one in await self._blocks.made_by(player.id)]

    async def forget_reports(self, player_id: str) -> None:
        await self._reports.forget(player_id)

    async def hand_over_reports(self, guest: Player, account: Player) -> None:
        await self._reports.hand_over(guest.id, account.id)

    async def export_reports(self, player: Player) -> list[ExportedReport]:
        return [
            ExportedReport(one.player_id, one.game_id, one.text, one.created_ms)
            for one in await self._reports.all_naming("by", player.id)
        ]


def _outranks(guests: Ban, own: Ban) -> bool:
    """An account has one ban, so a guest's ban from chat or rated play never replaces one of another scope."""
    if guests.scope != own.scope:
        return guests.scope == "all"
    return (guests.until_ms or math.inf) > (own.until_ms or math.inf)
