"""Challenging a player by name. An answer is safe to send again, and of two that race only one counts."""

import random
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from games.anonymity import NOBODY
from games.entries import Seat, Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from matchmaking import game_settings, meeting
from matchmaking.meeting import Meetings
from matchmaking.start import Starter, game_id_from, seat_for
from store.app_events.types.challenges import DeclineReason
from store.archive import Archive
from store.lobby.challenges import Challenge, Challenges
from store.players.records import Player
from store.transport.time import TimeBase

LIFETIME_MS = 86_400_000


@dataclass(frozen=True)
class Challenging:
    _time: TimeBase
    _archive: Archive
    _meetings: Meetings
    _challenges: Challenges
    _house_rules: HouseRules
    _starter: Starter

    async def create(
        self,
        creator: Player,
        opponent: Player | None,
        settings: Settings,
        side: int | None,
        chance: random.Random,
        lifetime_ms: int = LIFETIME_MS,
        *,
        game_id: str | None = None,
    ) -> Challenge:
        """Stores a challenge. Without a `game_id`, its id is drawn from `chance`.

        A challenge without an opponent is open: the first two players who accept it play, and its creator
        need not be one of them.
        """
        if opponent is not None and opponent.id == creator.id:
            raise Refusal("same_player", "You cannot challenge yourself.")
        if opponent is not None:
            await self._meetings.require_may_meet(creator, opponent)
        meeting.require_room_for_games(creator)
        for player in (creator, opponent) if opponent else ():
            meeting.require_may_play(player, settings, self._house_rules)
        now_ms = self._time.now_ms()
        wanted = Challenge(
            id=game_id or await self._draw_id(chance),
            creator_id=creator.id,
            challenger=seat_for(creator, settings) if opponent else None,
            opponent=seat_for(opponent, settings) if opponent else None,
            is_open=opponent is None,
            settings=settings,
            challenger_side=chance.randrange(2) if side is None else side,
            side_by_lot=side is None,
            created_ms=now_ms,
            expires_ms=now_ms + lifetime_ms,
        )
        stored = await self._challenges.open(wanted)
        if _as_asked(stored) != _as_asked(wanted):
            raise game_settings.key_reused()
        return stored

    async def find(self, challenge_id: str, player_id: str | None) -> Challenge:
        """A `player_id` of None stands for the admin, who may read any challenge."""
        challenge = await self._challenges.find(challenge_id)
        if challenge is None or not (
            player_id is None or is_shown_to(challenge, player_id, self._house_rules)
        ):
            raise no_challenge(challenge_id)
        if challenge.status == "accepted":
            # Whoever is told of the game must be able to read it at once.
            await self._starter.find_or_start(challenge.id)
        return challenge

    async def accept(self, challenge_id: str, player: Player, side: int | None = None) -> Challenge:
        """`side` chooses a seat in an open challenge, which stays pending until both are taken."""
        while True:
            challenge = await self.find(challenge_id, player.id)
            is_challenger = _holds(challenge.challenger, player.id)
            if is_challenger and not challenge.is_open:
                raise Refusal(
                    "own_challenge", "This is your own challenge. Only your opponent can accept it."
                )
            if challenge.status == "accepted" and (is_challenger or _holds(challenge.opponent, player.id)):
                return challenge
            _require_pending(challenge)
            if is_challenger:
                return challenge
            meeting.require_room_for_games(player)
            meeting.require_may_play(player, challenge.settings, self._house_rules)
            if challenge.is_open and (creator := await self._meetings.find_playable(challenge.creator_id)):
                # The creator sees who accepts, even without playing, so they too must be allowed to meet them.
                meeting.require_groups_let_meet(creator, player)
            if challenge.challenger is None:
                await self._challenges.change(_with_challenger(challenge, player, side))
            else:
                await self._start(challenge, challenge.challenger, player, side)

    async def decline(self, challenge_id: str, player_id: str, reason: DeclineReason) -> Challenge:
        while True:
            challenge = await self.find(challenge_id, player_id)
            if not _holds(challenge.opponent, player_id):
                raise Refusal("not_the_challenged", "Only the player who is challenged can decline.")
            if challenge.status == "declined":
                return challenge
            _require_pending(challenge)
            await self._challenges.decline(challenge, reason)

    async def cancel(self, challenge_id: str, player_id: str) -> Challenge:
        while True:
            challenge = await self.find(challenge_id, player_id)
            if challenge.creator_id != player_id:
                raise Refusal("not_the_challenger", "Only the player who made a challenge can cancel it.")
            if challenge.status == "cancelled":
                return challenge
            _require_pending(challenge)
            await self._challenges.change(replace(challenge, status="cancelled"))

    async def remove_player(self, challenge_id: str, player_id: str) -> None:
        """Takes a deleted player's id and name out of a challenge, and cancels it if it is pending."""
        while (challenge := await self._challenges.find(challenge_id)) and player_id in challenge.party_ids:
            await self._challenges.change(
                replace(
                    challenge,
                    creator_id="" if challenge.creator_id == player_id else challenge.creator_id,
                    challenger=NOBODY if _holds(challenge.challenger, player_id) else challenge.challenger,
                    opponent=NOBODY if _holds(challenge.opponent, player_id) else challenge.opponent,
                    status="cancelled" if challenge.status == "pending" else challenge.status,
                )
            )

    async def _start(self, challenge: Challenge, rival: Seat, player: Player, side: int | None) -> None:
        if challenge.is_open and side == challenge.challenger_side:
            raise Refusal("color_taken", "That colour is taken.")
        challenger = await self._meetings.find_playable(rival.id)  # Their rating may have changed.
        if challenger is None:
            await self._challenges.change(replace(challenge, status="cancelled"))
            return
        settings = challenge.settings
        meeting.require_may_play(challenger, settings, self._house_rules)
        first, second = seat_for(challenger, settings), seat_for(player, settings)
        white, black = game_settings.seated(
            challenger, player, challenge.challenger_side, random.SystemRandom()
        )
        accept = partial(
            self._challenges.change, replace(challenge, status="accepted", challenger=first, opponent=second)
        )
        await self._starter.start_between(
            white, black, settings, "friend", game_id=challenge.id, record=accept
        )

    async def _draw_id(self, chance: random.Random) -> str:
        # An idempotency key draws the same id each time. A game outlives its challenge, so a game without a
        # challenge shows that the key was used long ago.
        challenge_id = game_id_from(chance)
        has_game = (await self._archive.locate(challenge_id)).exists
        if has_game and not await self._challenges.find(challenge_id):
            raise Refusal(
                "idempotency_key_reused", f"This Idempotency-Key was already used, for game {challenge_id}."
            )
        return challenge_id


def no_challenge(challenge_id: str) -> Refusal:
    return Refusal("no_such_challenge", f"You have no challenge {challenge_id[:20]!r}.")


def is_shown_to(challenge: Challenge, player_id: str, house_rules: HouseRules) -> bool:
    """Only its parties see a challenge, unless it is open and has not become a private game."""
    visibility = house_rules.visibility_for(challenge.settings.visibility)
    is_private_game = challenge.status == "accepted" and visibility == "private"
    return (challenge.is_open and not is_private_game) or player_id in challenge.party_ids


def _with_challenger(challenge: Challenge, player: Player, side: int | None) -> Challenge:
    seated = replace(challenge, challenger=seat_for(player, challenge.settings))
    return seated if side is None else replace(seated, challenger_side=side, side_by_lot=False)


def _as_asked(challenge: Challenge) -> tuple[object, ...]:
    return challenge.party_ids, challenge.settings, challenge.side_by_lot, challenge.challenger_side


def _holds(seat: Seat | None, player_id: str) -> bool:
    return seat is not None and seat.is_account and seat.id == player_id


def _require_pending(challenge: Challenge) -> None:
    match challenge.status:
        case "accepted":
            raise Refusal("challenge_accepted", "This challenge has been accepted.")
        case "declined":
            raise Refusal("challenge_declined", "This challenge has been declined.")
        case "cancelled":
            raise Refusal("challenge_cancelled", "This challenge has been cancelled.")
        case "expired":
            raise Refusal("challenge_expired", "This challenge has expired.")
