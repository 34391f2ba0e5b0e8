"""A player's places in tournaments, as an entrant or as the organiser."""

import contextlib
from collections.abc import AsyncIterator

from msgspec.structs import replace

from games.entries import Seat
from games.errors import NoSuchGame
from games.game import Game
from games.log import entries_in, with_log
from services.personal_data.export_types import ExportedTournament
from store.players.histories import game_id_in
from store.players.records import Player
from store.store import Store
from tournaments import entering
from tournaments.regulations import UNTITLED
from tournaments.state import NoSuchTournament
from tournaments.views import points_of


def _entries_of(store: Store, player_id: str) -> AsyncIterator[str]:
    """The list entries of the tournaments that name the player, newest first."""
    return store.tournament_lists.entries([store.tournament_lists.of_player(player_id)])


async def withdraw_from_all(store: Store, player_id: str) -> None:
    async for entry in _entries_of(store, player_id):
        if not await store.shelf.stored_card(tournament_id := game_id_in(entry)):
            with contextlib.suppress(NoSuchTournament):
                await store.tournaments.commit(
                    tournament_id, lambda now, now_ms: entering.drop(now, [player_id], now_ms)
                )


async def hand_over_open(store: Store, guest: Player, account: Player) -> None:
    """Leaves out the tournaments that are at rest, and so needs no archive."""
    await hand_over(store, guest, account, only_open=True)


async def hand_over(store: Store, guest: Player, account: Player, *, only_open: bool = False) -> None:
    lists, seat = store.tournament_lists, Seat(account.id, account.name, account.kind)
    async for entry in _entries_of(store, guest.id):
        if only_open and await store.shelf.stored_card(game_id_in(entry)):
            continue
        await lists.add(lists.of_player(account.id), entry)
        with contextlib.suppress(NoSuchTournament):
            await store.tournaments.commit(
                game_id_in(entry), lambda now, now_ms: entering.pass_on(now, guest.id, seat, now_ms)
            )
        if await store.players.find(account.id) is None:  # its erasure may have been through its list already
            await erase_from(store, entry, account.id)


async def forget(store: Store, player_id: str) -> None:
    async for entry in _entries_of(store, player_id):
        await erase_from(store, entry, player_id)


async def erase_from(store: Store, entry: str, player_id: str) -> None:
    """Their results stay, under no name. A tournament that they organise goes on without them, and loses its name."""
    lists = store.tournament_lists
    with contextlib.suppress(NoSuchTournament):
        if (await store.tournaments.get(game_id_in(entry))).is_organised_by(player_id):
            await _untitle(store, game_id_in(entry))
        await store.tournaments.commit(
            game_id_in(entry), lambda now, now_ms: entering.anonymise(now, player_id, now_ms)
        )
    for place in (lists.open_by(player_id), lists.of_player(player_id)):
        await lists.remove(place, entry)


async def export(store: Store, player: Player) -> list[ExportedTournament]:
    found = []
    async for entry in _entries_of(store, player.id):
        if (tournament := await store.tournaments.find(game_id_in(entry))) is None:
            continue
        entrant, is_organiser = tournament.by_id.get(player.id), tournament.is_organised_by(player.id)
        name, points = (entrant.seat.name, points_of(tournament, entrant)) if entrant else (None, None)
        if entrant or is_organiser:
            title, created_ms = tournament.regulations.name, tournament.created_ms
            found.append(ExportedTournament(tournament.id, title, created_ms, is_organiser, name, points))
    return found


async def _untitle(store: Store, tournament_id: str) -> None:
    """The log is renamed first, so that games which start meanwhile do not take the old name."""
    tournament = await store.tournaments.commit(tournament_id, entering.untitle)
    for board in [board for paired in tournament.rounds for board in paired.boards if board.has_game]:
        with contextlib.suppress(NoSuchGame):
            await store.finished.rewrite(tournament.game_id_of(board), _without_title)
    await store.redactions.redact("title", [tournament_id])


def _without_title(game: Game) -> Game:
    arrangement, tags = game.setup.arrangement, (("Event", UNTITLED),)
    if arrangement is None or arrangement.tags == tags:
        return game
    setup = replace(game.setup, arrangement=replace(arrangement, tags=tags))
    return with_log(game, setup, entries_in(game.log, game.seq)[1:])
