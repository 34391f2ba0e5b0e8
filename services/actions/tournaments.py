"""Creating, finding and joining tournaments, for every API. Each method may raise Refusal.

Any other change to a tournament is a function in the package `tournaments`, run by `Tournaments.commit`.
"""

import asyncio
import contextlib
import random
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass

from prometheus_client import Counter

from games.entries import Seat
from games.errors import Refusal
from games.house_rules import HouseRules
from matchmaking import game_settings, meeting
from matchmaking.director.entrants import Entrants, unmet_conditions_of
from matchmaking.director.results import Results
from matchmaking.meeting import Meetings
from matchmaking.rooms import CODE_ALPHABET, CODE_LENGTH, read_code
from matchmaking.start import game_id_from, seat_for
from runtime.errors import Unavailable
from services.personal_data.tournaments import PlayersTournaments
from store.app_events.outbox import Outbox
from store.games.commit_loop import Games
from store.players.histories import entry_at, game_id_in
from store.players.records import RESULT_SET, Player, PlayerNotice, Players
from store.players.result_news import ResultNews
from store.tournaments.lists import TournamentLists
from store.tournaments.logs import Tournaments
from store.transport.time import TimeBase
from tournaments import co_organisers, entering, organising
from tournaments.card import Card, card_of
from tournaments.entries import Created, Regulations
from tournaments.pairing.crosstable import GameResult
from tournaments.state import Tournament

MAX_OPEN_TOURNAMENTS = 30  # for each organiser
_START_PATIENCE_S = 5.0
_POLL_S = 0.025
_ENTRIES_A_READ = 50

CREATED = Counter("arbiter_tournaments_created_total", "Tournaments created, by system", ["system"])


@dataclass(frozen=True)
class Organising:
    _time: TimeBase
    _games: Games
    _players: Players
    _result_news: ResultNews
    _tournaments: Tournaments
    _tournament_lists: TournamentLists
    _outbox: Outbox
    _house_rules: HouseRules
    _meetings: Meetings
    _results: Results
    _entrants: Entrants
    _players_tournaments: PlayersTournaments

    async def create(
        self,
        organiser: Player | None,
        regulations: Regulations,
        chance: random.Random,
        *,
        is_limited: bool,
    ) -> Tournament:
        """Without an organiser the tournament is the admin's. A repeat with the same `chance` returns it."""
        lists, tournament_id = self._tournament_lists, game_id_from(chance)
        if (tournament := await self._tournaments.find(tournament_id, durable=True)) is None:
            now_ms = self._time.now_ms()
            if organiser is not None:
                meeting.require_may_organise(organiser)
                if is_limited and await lists.count(lists.open_by(organiser.id)) >= MAX_OPEN_TOURNAMENTS:
                    raise Refusal(
                        "too_many_open_tournaments",
                        f"You organise {MAX_OPEN_TOURNAMENTS} tournaments, which is the limit. Finish or cancel one.",
                        limit=MAX_OPEN_TOURNAMENTS,
                    )
                await self._players_tournaments.list_for(organiser.id, entry_at(now_ms, tournament_id))
            while not await lists.claim_code(code := _draw_code(), tournament_id):
                pass
            seat = Seat(organiser.id, organiser.name, organiser.kind) if organiser else None
            tournament = await self._tournaments.create(
                Created(now_ms, tournament_id, code, secrets.token_bytes(16), seat, regulations)
            )
            CREATED.labels(regulations.system).inc()
        if tournament.created.regulations != regulations:
            raise game_settings.key_reused()
        await self.file_in_lists(tournament)
        if organiser is not None:
            await self._catch_up_with(tournament, organiser.id)
        return tournament

    async def find_by_code(self, typed_code: str) -> Tournament | None:
        code = read_code(typed_code)
        tournament_id = await self._tournament_lists.find_code(code) if code else None
        tournament = await self._tournaments.find(tournament_id) if tournament_id else None
        return tournament if tournament and tournament.code == code else None

    async def join(
        self, tournament: Tournament, player: Player, *, by_admin: bool = False, is_drafted: bool = False
    ) -> Tournament:
        """Enters the player in the tournament, or ends their pause or withdrawal.

        The caller must have checked that the player may see the tournament.
        """
        seat = await self._seat_if_admitted(tournament, player, by_admin=by_admin)
        if (known := tournament.by_id.get(player.id)) is None:
            await self._players_tournaments.list_for(
                player.id, entry_at(tournament.created_ms, tournament.id)
            )
        elif known.playing is not None:
            # The player may have forfeited just now. If that were counted after this join, it would pause a
            # player who has come back.
            await self._results.look_at_boards(tournament, [known.playing], by_director=False)
        tournament = await self._tournaments.commit(
            tournament.id,
            lambda now, now_ms: entering.join(now, seat, now_ms, by_admin=by_admin, is_drafted=is_drafted),
        )
        # The check follows the entry, so that of two players who are entered at once, the later finds the earlier.
        if by_admin and not await self._entrants.meets_everybody(tournament, player):
            tournament = await self._tournaments.commit(
                tournament.id, lambda now, now_ms: entering.vouch(now, player.id, now_ms)
            )
        await self._catch_up_with(tournament, player.id)
        return tournament

    async def enter_all(
        self, tournament: Tournament, players: Sequence[Player], organiser: Player | None
    ) -> Tournament:
        """Enters those of the players who have never entered, or none if one is refused. None stands for the admin.

        Nobody is brought back who has left or failed to come, and an organiser enters only players whom they
        could challenge. So nobody can be made to play again and again.
        """
        newcomers = [player for player in players if tournament.find_entrant(player.id) is None]
        entering.require_places(tournament, len(newcomers))
        for player in newcomers:
            if organiser is not None and organiser.id != player.id:
                await self._meetings.require_may_meet(organiser, player)
            for refusal in unmet_conditions_of(player, tournament.regulations, organiser).values():
                raise refusal
            await self._seat_if_admitted(tournament, player, by_admin=organiser is None)
        for player in newcomers:
            is_drafted = (
                organiser is not None
                and organiser.id != player.id
                and organiser.membership.groups.isdisjoint(player.membership.groups)
            )
            tournament = await self.join(
                tournament, player, by_admin=organiser is None, is_drafted=is_drafted
            )
        return tournament

    async def appoint(self, tournament: Tournament, player: Player, key: str) -> Tournament:
        """Makes the player an organiser too, if they bring the key of the organiser's link."""
        seat = seat_for(player, tournament.regulations.settings)
        if not co_organisers.appoint(tournament, seat, key, self._time.now_ms()):
            return tournament
        meeting.require_may_organise(player)
        if not tournament.is_in_field(player.id):
            await self._entrants.require_may_enter(tournament, player)
        await self._players_tournaments.list_for(player.id, entry_at(tournament.created_ms, tournament.id))
        tournament = await self._tournaments.commit(
            tournament.id, lambda now, now_ms: co_organisers.appoint(now, seat, key, now_ms)
        )
        await self._catch_up_with(tournament, player.id)
        return tournament

    async def set_result(
        self, tournament: Tournament, round_number: int, number: int, result: GameResult, by_id: str | None
    ) -> Tournament:
        """Sets a board's result, and tells its players wherever they are connected."""
        seq = tournament.seq
        tournament = await self._tournaments.commit(
            tournament.id,
            lambda now, now_ms: organising.set_result(now, round_number, number, result, now_ms, by_id=by_id),
        )
        board = organising.get_board(tournament, round_number, number)
        notice = PlayerNotice(RESULT_SET, f"{tournament.id} {round_number} {number}")
        for player in board.players if tournament.seq > seq else ():
            with contextlib.suppress(Unavailable):  # The board itself still has the result.
                await self._players.notify(player.seat.id, notice)
                if board.has_game:
                    game_id = tournament.game_id_of(board)
                    await self._result_news.tell(player.seat.id, game_id, self._time.now_ms())
        return tournament

    async def file_in_lists(self, tournament: Tournament) -> None:
        with contextlib.suppress(Unavailable):  # If this fails, the director files it later.
            await self._tournament_lists.file(card_of(tournament, self._time.now_ms()))

    async def listed_for(
        self, player_id: str | None, before: str | None, *, is_admin: bool, only_own: bool, only_open: bool
    ) -> AsyncIterator[tuple[str, Card | None]]:
        """Yields the public tournaments and the player's own, newest first. The admin gets them all.

        Each item is a cursor and a card, which is None if the entry is out of date. The caller must check that
        the viewer may be shown the card.
        """
        lists = self._tournament_lists
        places = [lists.of_player(player_id)] if player_id else []
        if not only_own:
            places.append(lists.of_all(only_public=not is_admin, only_open=only_open))
        while entries := await lists.page(places, before, _ENTRIES_A_READ):
            for before in entries:
                card = await self._tournaments.find_card(game_id_in(before))
                yield before, card if card and before == entry_at(card.created_ms, card.id) else None

    async def when(self, tournament: Tournament, is_ready: Callable[[Tournament], bool]) -> Tournament:
        """Returns the tournament once `is_ready` holds, or as it stands after a few seconds.

        This gives the director time, so that an answer names no game that cannot be read yet.
        """
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_START_PATIENCE_S):
                while not is_ready(tournament):
                    await asyncio.sleep(_POLL_S)
                    tournament = await self._tournaments.get(tournament.id)
        return tournament

    async def when_seated(self, tournament: Tournament, player_id: str | None) -> tuple[Tournament, bool]:
        """Waits a few seconds for the player's game to exist, if they are paired.

        Returns the tournament, and False if that game is still missing. The round's other games are not
        awaited, since this game's timer runs even if the director has died before starting them.
        """

        async def has_no_game_to_await() -> bool:
            player = tournament.by_id.get(player_id or "")
            board = player.playing if player else None
            if board is None or tournament.has_started(board):
                return True
            return await self._games.find(tournament.game_id_of(board)) is not None

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_START_PATIENCE_S):
                while not await has_no_game_to_await():
                    await asyncio.sleep(_POLL_S)
                    tournament = await self._tournaments.get(tournament.id)
                return tournament, True
        return tournament, False

    async def _seat_if_admitted(self, tournament: Tournament, player: Player, *, by_admin: bool) -> Seat:
        """Raises any refusal of an entry before something has been written."""
        regulations, seat = tournament.regulations, seat_for(player, tournament.regulations.settings)
        meeting.require_not_banned(player)
        meeting.require_may_play(player, regulations.settings, self._house_rules)
        if not tournament.is_in_field(player.id):
            entering.join(tournament, seat, self._time.now_ms(), by_admin=by_admin)
            for refusal in unmet_conditions_of(player, regulations).values():
                raise refusal
            if not by_admin:
                await self._entrants.require_may_enter(tournament, player)
        return seat

    async def _catch_up_with(self, tournament: Tournament, player_id: str) -> None:
        """Notes the player's closed groups again, and takes the player out if they have been deleted.

        A change of groups or an erasure that ran just before the tournament named them would have missed it.
        """
        await self._players_tournaments.note_closed_groups(player_id, tournament.id)
        if await self._players.find(player_id) is None:
            await self._players_tournaments.erase_from(
                entry_at(tournament.created_ms, tournament.id), player_id
            )
            await self._outbox.file_forgetting(player_id)  # `tournament.round_upcoming` may have named them.


def _draw_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
