"""A player's conduct and cases. Signing in is a way round neither a cool-down nor a case."""

from dataclasses import dataclass

from msgspec.structs import replace

from services.personal_data.export_types import ExportedConduct, ExportedLapse
from services.personal_data.holding import NotYet
from store.fair_play.cases import Case, Cases
from store.fair_play.conducts import Conducts
from store.players.records import Player


@dataclass(frozen=True)
class PlayersFairPlay:
    _conducts: Conducts
    _cases: Cases

    async def hand_over_conduct(self, guest: Player, account: Player) -> None:
        """The account keeps its own conduct, and takes the guest's cool-down if that ends later."""
        guests = await self._conducts.of(guest.id)
        while (own := await self._conducts.of(account.id)).cooled_until_ms < guests.cooled_until_ms:
            cooled = replace(
                own, cooled_from_ms=guests.cooled_from_ms, cooled_until_ms=guests.cooled_until_ms
            )
            if await self._conducts.swap(account.id, own, cooled):
                break

    async def export_conduct(self, player: Player) -> ExportedConduct:
        conduct = await self._conducts.of(player.id)
        lapses = [ExportedLapse(game.id, game.lapse) for game in conduct.lobby_games if game.lapse]
        return ExportedConduct(lapses, conduct.cooled_until_ms or None)

    async def forget_cases(self, player_id: str) -> None:
        """An open case of engine use stays until it is closed, so that its victims can still be repaid."""
        for case in await self._cases.about(player_id):
            if case.status == "closed" or case.kind != "engine":
                await self._change(case, None)

    async def hand_over_cases(self, guest: Player, account: Player) -> None:
        for case in await self._cases.about(guest.id):
            await self._change(case, replace(case, player_id=account.id))

    async def _change(self, case: Case, new: Case | None) -> None:
        if not await self._cases.change(case, new):
            raise NotYet
