"""A player's places in tournaments, as an entrant or as the organiser."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

from msgspec.structs import replace

from games.entries import Seat
from games.errors import NoSuchGame
from games.game import Game
from games.log import entries_in, with_log
from services.personal_data.export_types import ExportedTournament
from store.archiving.finished import FinishedGames
from store.event_feed.redactions import Redactions
from store.players.histories import game_id_in
from store.players.memberships import Memberships
from store.players.records import Player, Players
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.lists import TournamentLists
from store.tournaments.logs import Tournaments
from store.tournaments.shelf import Shelf
from tournaments import entering
from tournaments.regulations import UNTITLED
from tournaments.state import NoSuchTournament, Tournament
from tournaments.table import points_of


@dataclass(frozen=True)
class PlayersTournaments:
    _players: Players
    _finished: FinishedGames
    _redactions: Redactions
    _shelf: Shelf
    _tournaments: Tournaments
    _tournament_lists: TournamentLists
    _memberships: Memberships
    _closed_entrants: ClosedEntrants

    async def list_for(self, player_id: str, entry: str) -> None:
        """Call this before a tournament names the player, since an erasure or a change of groups needs the list."""
        await self._tournament_lists.add(self._tournament_lists.of_player(player_id), entry)
        await self.note_closed_groups(player_id, game_id_in(entry))

    async def note_closed_groups(self, player_id: str, tournament_id: str) -> None:
        """The groups are read again after each note, since a note could overwrite that of a later change."""
        noted: frozenset[str] = frozenset()
        while (closed_groups := (await self._memberships.of([player_id]))[0].closed_groups) != noted:
            await self._closed_entrants.note(tournament_id, player_id, noted := closed_groups)

    async def withdraw_from_all(self, player_id: str) -> None:
        async for entry in self._entries_of(player_id):
            if not await self._shelf.stored_card(tournament_id := game_id_in(entry)):
                with contextlib.suppress(NoSuchTournament):
                    await self._tournaments.commit(
                        tournament_id, lambda now, now_ms: entering.drop(now, [player_id], now_ms)
                    )

    async def hand_over_open(self, guest: Player, account: Player) -> None:
        """Hands over the guest's places in tournaments that are not yet at rest, which needs no archive."""
        await self.hand_over(guest, account, only_open=True)

    async def hand_over(self, guest: Player, account: Player, *, only_open: bool = False) -> None:
        """A place that the account's groups would not have allowed stays behind, and is erased with the guest."""
        if account.membership.closed_groups - guest.membership.closed_groups:
            return
        seat = Seat(account.id, account.name, account.kind)
        async for entry in self._entries_of(guest.id):
            if only_open and await self._shelf.stored_card(game_id_in(entry)):
                continue
            if not account.membership.may_organise:
                tournament = await self._tournaments.find(game_id_in(entry))
                if tournament and tournament.is_organised_by(guest.id):
                    continue
            await self.list_for(account.id, entry)
            with contextlib.suppress(NoSuchTournament):
                await self._tournaments.commit(
                    game_id_in(entry), lambda now, now_ms: entering.pass_on(now, guest.id, seat, now_ms)
                )
            # If the account has been deleted meanwhile, its erasure may have missed this tournament.
            if await self._players.find(account.id) is None:
                await self.erase_from(entry, account.id)

    async def forget(self, player_id: str) -> None:
        async for entry in self._entries_of(player_id):
            await self.erase_from(entry, player_id)

    async def erase_from(self, entry: str, player_id: str) -> None:
        """Makes the player anonymous in one tournament, where their results stay.

        A tournament that they organise goes on without them, and loses its name.
        """
        lists = self._tournament_lists
        with contextlib.suppress(NoSuchTournament):
            if (await self._tournaments.get(game_id_in(entry))).is_created_by(player_id):
                await self._untitle(game_id_in(entry))
            await self._tournaments.commit(
                game_id_in(entry), lambda now, now_ms: entering.anonymise(now, player_id, now_ms)
            )
        await self._closed_entrants.note(game_id_in(entry), player_id, ())
        for place in (lists.open_by(player_id), lists.of_player(player_id)):
            await lists.remove(place, entry)

    async def export(self, player: Player) -> list[ExportedTournament]:
        found = []
        async for entry in self._entries_of(player.id):
            tournament = await self._tournaments.find(game_id_in(entry))
            if tournament is not None and tournament.names(player.id):
                found.append(_exported(tournament, player.id))
        return found

    def _entries_of(self, player_id: str) -> AsyncIterator[str]:
        """Yields the list entries of the tournaments that name the player, newest first."""
        return self._tournament_lists.entries([self._tournament_lists.of_player(player_id)])

    async def _untitle(self, tournament_id: str) -> None:
        """Removes a tournament's name from its log, its games and its app events.

        The log comes first, so that a game which starts meanwhile does not take the old name.
        """
        tournament = await self._tournaments.commit(tournament_id, entering.untitle)
        for board in [board for paired in tournament.rounds for board in paired.boards if board.has_game]:
            with contextlib.suppress(NoSuchGame):
                await self._finished.rewrite(tournament.game_id_of(board), _without_title)
        await self._redactions.redact("title", [tournament_id])


def _exported(tournament: Tournament, player_id: str) -> ExportedTournament:
    named, entrant = tournament.by_id.get(player_id), tournament.find_entrant(player_id)
    return ExportedTournament(
        tournament.id,
        tournament.regulations.name,
        tournament.created_ms,
        tournament.is_organised_by(player_id),
        entered_as=named.seat.name if named else None,
        points=points_of(tournament, entrant) if entrant else None,
        team=entrant.team.name if entrant and entrant.team else None,
        disqualified=entrant is not None and entrant.is_disqualified,
    )


def _without_title(game: Game) -> Game:
    arrangement, tags = game.setup.arrangement, (("Event", UNTITLED),)
    if arrangement is None or arrangement.tags == tags:
        return game
    setup = replace(game.setup, arrangement=replace(arrangement, tags=tags))
    return with_log(game, setup, entries_in(game.log, game.seq)[1:])
