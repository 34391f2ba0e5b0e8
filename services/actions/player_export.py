"""All that is stored about one player, as one JSON object that can be handed to them.

It leaves out what is not theirs to see: a game's `metadata`, the admin's notes, and others' blocks and reports.
"""

from collections.abc import AsyncIterator
from datetime import date, timedelta
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.rating_categories import RatingCategory
from games.view_types import GameView, Instant
from games.views import game_view
from matchmaking.bulks import game_ids_of
from services.actions.moderation import get_player
from services.puzzles.daily import has_solved, utc_day
from services.tournaments.export import ExportedTournament, exported_tournaments
from store.app_events.types.safety import BanScope
from store.players import Player
from store.store import Store

_PUZZLE_DAYS = 400  # that a record keeps


class ExportedRating(Struct):
    rating: float
    deviation: float
    volatility: float
    games: int


class ExportedPlayer(Struct):
    id: str
    name: str
    bot: bool
    guest: bool
    created_at: Instant
    ratings: dict[RatingCategory, ExportedRating]
    levels_beaten: list[int]
    puzzles_solved: list[Annotated[date, Meta(examples=["2026-12-25"])]]
    wants_chat: bool


class ExportedBan(Struct):
    scope: BanScope
    reason: str | None
    until: Instant | None


class ExportedBlock(Struct):
    id: str
    blocked_at: Instant


class ExportedReport(Struct):
    player: str
    game_id: str | None
    text: str
    created_at: Instant


class ExportedBulk(Struct):
    id: str
    scheduled_at: Instant
    game_ids: list[str]


class PlayerExport(Struct):
    """The `blocks` and `reports` are those that the player made. `games` are newest first, with their chat."""

    exported_at: Instant
    player: ExportedPlayer
    ban: ExportedBan | None
    blocks: list[ExportedBlock]
    reports: list[ExportedReport]
    bulk_pairings: list[ExportedBulk]
    tournaments: list[ExportedTournament]
    games: list[GameView]  # the last field, so that it can be written a game at a time


async def export_player(store: Store, player_id: str) -> AsyncIterator[bytes]:
    """Pieces of a PlayerExport, in constant memory. What can be foreseen is raised before the first."""
    player = await get_player(store, player_id)
    await store.finished.require_listable(player_id)
    yield msgspec.json.encode(await _without_games(store, player)).removesuffix(b"]}")
    separator = b""
    async for game in store.finished.of_player(player_id):
        yield separator + msgspec.json.encode(game_view(game, store.time.now_ms(), player_id))
        separator = b","
    yield b"]}\n"


async def _without_games(store: Store, player: Player) -> PlayerExport:
    ban = await store.bans.in_force(player.id)
    return PlayerExport(
        exported_at=store.time.now_ms(),
        player=_exported(player, utc_day(store.time.now_ms())),
        ban=None if ban is None else ExportedBan(ban.scope, ban.reason, ban.until_ms),
        blocks=[
            ExportedBlock(one.player_id, one.created_ms) for one in await store.blocks.made_by(player.id)
        ],
        reports=[
            ExportedReport(one.player_id, one.game_id, one.text, one.created_ms)
            for one in await store.reports.all_naming("by", player.id)
        ],
        tournaments=await exported_tournaments(store, player.id),
        bulk_pairings=[
            ExportedBulk(one.id, one.scheduled_ms, game_ids_of(one))
            for one in await store.bulks.of_organiser(player.id)
        ],
        games=[],
    )


def _exported(player: Player, today: date) -> ExportedPlayer:
    days = (today - timedelta(days=back) for back in range(_PUZZLE_DAYS))
    return ExportedPlayer(
        id=player.id,
        name=player.name,
        bot=player.kind == "bot",
        guest=player.is_guest,
        created_at=player.created_ms,
        ratings={
            speed: ExportedRating(held.rating, held.deviation, held.volatility, held.games)
            for speed, held in player.ratings.items()
        },
        levels_beaten=list(player.levels_beaten),
        puzzles_solved=[day for day in days if has_solved(player, day)],
        wants_chat=player.wants_chat,
    )
