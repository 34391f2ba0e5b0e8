"""Who may see a game, a tournament or a player. Both APIs' routes and the socket's session ask here.

What a caller may not see looks missing. The admin sees everything. Do not call these checks for
them: with no player's id, they would be taken for a caller without a token.

- A private game is for its players, and a private tournament for its entrants and organiser.
- A member of a closed group is seen only by those who share a closed group with them. So is every game,
  tournament, room or challenge that names the member, except by those who play in it.
- A list offers a member no outsider, whose name or title could be a message to them.
- Where a game holds back its moves, only its players and an organiser who does not play see them at once.
- On a server without guests, a caller without a token is a stranger, who learns nothing about any player. Every
  route and message is closed to them unless it is listed below, and games come without their players.
"""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache
from typing import TypeVar, cast

from cachetools import LRUCache, cached
from msgspec.structs import replace

from games.anonymity import NOBODY
from games.entries import Settings, Visibility
from games.errors import NoSuchGame, Refusal
from games.event_types import ChatEvent, ClockEvent, Event, MoveEvent, PresenceEvent, Snapshot
from games.game import Game
from games.house_rules import HouseRules
from games.list_views import GameSummary
from games.spectating import as_delayed, holds_back
from games.view_types import ClockView, GameView
from games.views import seat_view
from matchmaking.director.entrants import Entrants
from matchmaking.meeting import groups_let_meet
from services.live.packets import Packet
from services.players.lost_groups import LostGroups
from services.settings import ServerSettings
from store.archive import Archive
from store.errors import ArchiveUnavailable
from store.games.commit_loop import Games
from store.games.records import Records
from store.players.groups import Group, Groups
from store.players.histories import Histories, entry_at
from store.players.memberships import NO_MEMBERSHIP, Membership, Memberships
from store.players.records import Player
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.lists import TournamentLists
from store.tournaments.logs import Tournaments
from tournaments.card import Card
from tournaments.state import Tournament

T = TypeVar("T")

_OPEN_TO_STRANGERS = frozenset(
    {
        # These routes and messages say nothing about a player, unless the caller brings that player's token.
        "POST /v1/players",
        "GET /v1/pools",
        "GET /v1/levels",
        "POST /v1/positions",
        "POST /v1/pgn",
        "POST /v1/tournaments/check",
        "GET /v1/puzzles/daily",
        "POST /v1/puzzles/{puzzle_id}/attempt",
        "GET /v1/puzzles/{puzzle_id}/hint",
        "GET /v1/puzzles/{puzzle_id}/solution",
        "POST /api/token/test",
        "GET /__ping",
        "* /api/{rest:.*}",
        "WS auth",
        "WS ping",
        "WS unwatch",
        "WS unwatch_tournament",
        # These serve a game's link, which a player has chosen to pass on. `without_players` hides the seats.
        "GET /v1/games/{game_id}",
        "GET /v1/games/{game_id}/events",
        "GET /v1/games/{game_id}/times",
        "GET /v1/games/{game_id}/review",
        "POST /v1/games/{game_id}/review",
        "WS watch",
    }
)


def needs_token(settings: ServerSettings, method: str, path: str) -> bool:
    """Whether the server wants a token here, whatever the route says. A socket message's method is `WS`."""
    return settings.no_guests and f"{method} {path}" not in _OPEN_TO_STRANGERS


def is_stranger(settings: ServerSettings, viewer_id: str | None) -> bool:
    """Whether all players are hidden from this viewer."""
    return settings.no_guests and viewer_id is None


def no_token(settings: ServerSettings) -> Refusal:
    source = "This server is for its app's users." if settings.no_guests else "POST /v1/players gives one."
    return Refusal("token_missing", f"Send a token as `Authorization: Bearer TOKEN`. {source}")


def without_players(shown: T) -> T:
    """Returns a game or an event as a stranger sees it. Of the events, only a snapshot names the players."""
    if isinstance(shown, Snapshot):
        return replace(shown, game=without_players(shown.game))
    if isinstance(shown, GameView):
        white, black = (seat if seat.computer else seat_view(NOBODY) for seat in (shown.white, shown.black))
        return replace(shown, white=white, black=black)
    return shown


def without_chat(shown: T) -> T:
    """Returns a game or an event without its chat. A line's event stays, so that `seq` has no gap."""
    if isinstance(shown, Snapshot):
        return replace(shown, game=without_chat(shown.game))
    if isinstance(shown, GameView):
        return replace(shown, chat_lines=[])
    return replace(shown, text="") if isinstance(shown, ChatEvent) else shown


def stopped(clock: ClockView | None) -> ClockView | None:
    return clock and replace(clock, running=None)


def without_timers(shown: T) -> T:
    """Returns a delayed game or event with its clock stopped, or a client would count it down to zero."""
    if isinstance(shown, Snapshot):
        return replace(shown, game=without_timers(shown.game))
    if isinstance(shown, PresenceEvent):
        return replace(shown, claim_win_at=None)
    if isinstance(shown, GameView | GameSummary | MoveEvent | ClockEvent):
        return replace(shown, clock=stopped(cast(GameView, shown).clock), abort_at=None, claim_win_at=None)
    return shown


@cached(LRUCache(maxsize=32), key=lambda game: (game.id, game.cursor))
def _delayed(game: Game) -> Game:
    """The cache lets a crowd share one rewinding."""
    return as_delayed(game)


@lru_cache(maxsize=16)  # The cache lets a crowd share one encoding.
def packet_shown(packet: Packet, hide: Callable[[Event], Event]) -> Packet:
    event = hide(packet.event)
    return packet if event is packet.event else Packet(event, packet.game, packet.begins_turn)


class Sight(Flag):
    """How much of a game a viewer may see."""

    NONE = 0
    GAME = auto()
    CHAT = auto()  # The game's own `chat` setting still says whether spectators read the chat.
    LATEST_MOVES = auto()
    WHOLE = GAME | CHAT | LATEST_MOVES

    @property
    def is_delayed(self) -> bool:
        """Whether the latest moves are kept from the viewer, as they also are from one who sees nothing."""
        return Sight.LATEST_MOVES not in self

    def state_of(self, game: Game) -> Game:
        """Returns the state of the game from which all that this viewer is shown must be made."""
        return _delayed(game) if self.is_delayed and holds_back(game) else game

    def of(self, shown: T) -> T:
        """Returns a view or an event of that state, as this viewer is shown it."""
        if self is Sight.WHOLE:
            return shown
        shown = shown if Sight.CHAT in self else without_chat(shown)
        return without_timers(shown) if self.is_delayed else shown


def _sees(viewers_groups: Set[str], players_groups: Iterable[Set[str]]) -> bool:
    """Given the closed groups of a viewer and of some players, returns whether the viewer may see them all."""
    return all(not groups or not groups.isdisjoint(viewers_groups) for groups in players_groups)


@dataclass(frozen=True)
class Privacy:
    _house_rules: HouseRules
    _archive: Archive
    _records: Records
    _games: Games
    _histories: Histories
    _groups: Groups
    _memberships: Memberships
    _tournaments: Tournaments
    _tournament_lists: TournamentLists
    _closed_entrants: ClosedEntrants
    _entrants: Entrants
    _lost_groups: LostGroups

    async def find_sight(self, game_id: str, viewer_id: str | None) -> Sight:
        """A refusal always reads Redis, so that its speed does not tell a hidden game from a missing one.

        A cached game is enough to let a viewer in, since visibility never changes. But a merge can give a seat
        to a member of a closed group, so on a server with groups the game is read again for each spectator.
        """
        cached = self._records.last_seen(game_id)
        if cached is not None and (not self._groups.may_be_in_use or viewer_id in cached.account_ids):
            (sight,) = await self.sights_of(cached, [viewer_id])
            if sight is not Sight.NONE:
                return sight
        game = await self._games.find(game_id)
        return Sight.NONE if game is None else (await self.sights_of(game, [viewer_id]))[0]

    async def require_sight(self, game_id: str, viewer_id: str | None) -> Sight:
        """Raises NoSuchGame, or ArchiveUnavailable in its place, unless the viewer may see the game."""
        if (sight := await self.find_sight(game_id, viewer_id)) is Sight.NONE:
            await self.require_archive()
            raise NoSuchGame(game_id)
        return sight

    async def require_archive(self) -> None:
        """Raises ArchiveUnavailable if the archive is down. Call it before saying that an id is unknown.

        Only the archive knows who may see what it holds, so while it is down its ids get a 503. Unknown and
        hidden ids must then get the same, or the 503 would confirm that a private id exists. The archive is
        really asked, since this process may not have noticed yet that it is down.
        """
        if tables := await self._archive.tables_in_use():
            await tables.find([""])

    async def may_see(self, game: Game, viewer_id: str | None) -> bool:
        return (await self.sights_of(game, [viewer_id]))[0] is not Sight.NONE

    async def is_listed(self, game: Game, viewer_id: str | None) -> bool:
        """Whether a list may name the game to somebody who does not play in it."""
        return (
            self._visibility_of(game.setup.settings) == "public"
            and await self.may_see(game, viewer_id)
            and await self._may_meet_all(viewer_id, game.account_ids)
        )

    async def listed(self, games: AsyncIterator[Game], viewer_id: str | None) -> AsyncIterator[Game]:
        async for game in games:
            if await self.is_listed(game, viewer_id):
                yield game

    async def sights_of(self, game: Game, viewer_ids: Sequence[str | None]) -> list[Sight]:
        """Returns each viewer's sight of the game."""
        seated_ids, settings = game.account_ids, game.setup.settings
        if all(viewer_id in seated_ids for viewer_id in viewer_ids):
            return [Sight.WHOLE] * len(viewer_ids)
        seated = [membership.closed_groups for membership in await self._memberships.of(seated_ids)]
        is_private, has_open_chat = self._visibility_of(settings) == "private", settings.chat == "everyone"
        place = game.setup.tournament
        needs_tournament = is_private or any(seated) or holds_back(game)
        tournament = await self._tournaments.find(place.id) if place and needs_tournament else None
        viewers = [NO_MEMBERSHIP] * len(viewer_ids)
        if any(seated) or has_open_chat:
            viewers = await self._memberships.of(viewer_ids)
        outside = {
            one
            for one, viewer in zip(viewer_ids, viewers, strict=True)
            if not _sees(viewer.closed_groups, seated)
        }
        if tournament is not None:
            outside -= await self._entrants.introduced(tournament, outside)

        def sight(viewer_id: str | None, viewer: Membership) -> Sight:
            if viewer_id in seated_ids:
                return Sight.WHOLE
            if is_private and not (tournament and tournament.admits(viewer_id)):
                return Sight.NONE
            if viewer_id in outside:
                return Sight.NONE
            may_hear = viewer.may_chat and all(groups_let_meet(viewer.closed_groups, one) for one in seated)
            reads_chat = may_hear and self._house_rules.max_chat == "everyone"
            seen = Sight.WHOLE if reads_chat or not has_open_chat else Sight.WHOLE & ~Sight.CHAT
            if holds_back(game) and not (tournament and tournament.is_overseen_by(viewer_id)):
                return seen & ~Sight.LATEST_MOVES
            return seen

        return list(map(sight, viewer_ids, viewers))

    async def may_see_player(self, player: Player, viewer: Player | None) -> bool:
        """An opponent whom the admin has seated with a member sees them until their game is settled."""
        if self.shows(player, viewer):
            return True
        if viewer is None or not viewer.live_games:
            return False
        for game_id in set(viewer.live_games).intersection(await self._histories.live(player.id)):
            if (game := await self._games.find(game_id)) and game.setup.is_seated_by_admin:
                return True
        return False

    @staticmethod
    def shows(player: Player, viewer: Player | None) -> bool:
        """Whether the viewer may see a player whom they have asked for."""
        return _sees(
            (viewer.membership if viewer else NO_MEMBERSHIP).closed_groups, [player.membership.closed_groups]
        )

    @staticmethod
    def lists(player: Player, viewer: Player | None) -> bool:
        """Whether a list may name the player to a viewer who has not asked for them."""
        own = (viewer.membership if viewer else NO_MEMBERSHIP).closed_groups
        return groups_let_meet(own, player.membership.closed_groups)

    @staticmethod
    def shows_group(group: Group, viewer: Player | None) -> bool:
        return not group.closed or (viewer is not None and group.id in viewer.membership.groups)

    async def may_see_invitation(self, party_ids: Sequence[str], viewer_id: str | None) -> bool:
        """Whether the viewer may see a room or a challenge that names these players."""
        if viewer_id in party_ids:
            return True
        viewer, *parties = await self._memberships.of([viewer_id, *party_ids])
        return _sees(viewer.closed_groups, (party.closed_groups for party in parties))

    async def may_see_tournament(
        self, tournament: Tournament, viewer_id: str | None, *, is_invited: bool
    ) -> bool:
        """A code invites its holder into a private tournament, but not into a closed group."""
        if is_invited and not (tournament.admits(viewer_id) or self._lost_groups.are_lost):
            return not await self._outside_field(tournament.id, [viewer_id])
        return not await self.shut_out_of(tournament, [viewer_id])

    async def shut_out_of(
        self, tournament: Tournament, viewer_ids: Collection[str | None]
    ) -> Set[str | None]:
        """Returns those of these viewers who may not see the tournament."""
        is_private = self._visibility_of(tournament.regulations.settings) == "private"
        uninvited = {one for one in viewer_ids if not tournament.admits(one)} if is_private else set()
        if not self._groups.may_be_in_use:
            return uninvited
        others = [one for one in set(viewer_ids) - uninvited if not tournament.is_in_field(one)]
        outside = await self._outside_field(tournament.id, others) if others else set()
        return (outside - await self._entrants.introduced(tournament, outside)) | uninvited

    async def is_card_listed(self, card: Card, viewer_id: str | None) -> bool:
        """Whether a list may show the viewer this tournament: it is public, or else their own."""
        visibility = self._visibility_of(card.regulations.settings)
        is_outsider = bool(await self._outside_field(card.id, [viewer_id]))
        organiser_ids = [card.organiser.id] if card.organiser else []
        if visibility == "public" and not is_outsider and await self._may_meet_all(viewer_id, organiser_ids):
            return True
        lists, entry = self._tournament_lists, entry_at(card.created_ms, card.id)
        if viewer_id is None or not await lists.holds(lists.of_player(viewer_id), entry):
            return False
        # While the archive is down, a private tournament's card is shown even to a player whom it had removed.
        with contextlib.suppress(ArchiveUnavailable):
            if visibility == "private" or is_outsider:
                tournament = await self._tournaments.find(card.id)
                return tournament is not None and not await self.shut_out_of(tournament, [viewer_id])
        return not is_outsider

    async def _may_meet_all(self, viewer_id: str | None, player_ids: Sequence[str]) -> bool:
        """The caller has checked that the viewer may see these players, which settles it for a non-member."""
        (viewer,) = await self._memberships.of([viewer_id])
        players = await self._memberships.of(player_ids) if viewer.closed_groups else []
        return all(groups_let_meet(viewer.closed_groups, one.closed_groups) for one in players)

    async def _outside_field(self, tournament_id: str, viewer_ids: Sequence[str | None]) -> Set[str | None]:
        """Returns those of these viewers from whom one of the tournament's players is hidden."""
        field = await self._closed_entrants.field_of(tournament_id)
        if not field.players:
            return frozenset()
        viewers = zip(viewer_ids, await self._memberships.of(viewer_ids), strict=True)
        return {one for one, viewer in viewers if not _sees(viewer.closed_groups, field.closed_groups)}

    def _visibility_of(self, settings: Settings) -> Visibility:
        """The operator's limit holds for what was made before it was set, too.

        While the groups are lost, anything could be a closed group's, so everything is private.
        """
        return (
            "private" if self._lost_groups.are_lost else self._house_rules.visibility_for(settings.visibility)
        )
