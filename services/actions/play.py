"""What a player can do in a game, whichever transport asks. `now_ms` is when the request arrived."""

import asyncio
import contextlib
import hashlib
import time
from typing import Literal

from games import commands, moves
from games.decide import decide
from games.errors import Refusal, RelayedRefusal
from games.game import Game, Step
from games.resends import DoubtfulMove
from matchmaking.meeting import Meetings
from matchmaking.start import new_game_id
from rules import parse_square
from runtime.errors import Unavailable
from runtime.meters import LoopHistogram
from services.actions.chat import LOOKUP_PATIENCE_S, Chatting
from services.actions.new_games import NewGames
from services.fair_time.ledger import Ledger
from services.live.hub import Hub
from services.players.names import tidy_text
from services.process.load import Load
from store.fleet.clearance import Clearance
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import Records
from store.players.records import Player
from store.transport.database import Database

MATCHMAKER_PATIENCE_S = 2.0
MAX_CHAT_CHARACTERS = 500

MOVE_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
MOVE_SECONDS = LoopHistogram(
    "arbiter_move_seconds",
    "From taking up a move to having stored it and sent it to this service's watchers",
    buckets=MOVE_BUCKETS_S,
)


class Play:
    """A method that returns `Game | None` goes through the matchmaker. None means that it is still queued."""

    def __init__(
        self,
        database: Database,
        presence: Presence,
        records: Records,
        clearance: Clearance,
        games: Games,
        meetings: Meetings,
        chatting: Chatting,
        hub: Hub,
        load: Load,
        ledger: Ledger,
        new_games: NewGames,
    ) -> None:
        self._database, self._presence = database, presence
        self._records, self._clearance, self._games = records, clearance, games
        self._meetings, self._chatting, self._hub = meetings, chatting, hub
        self._load, self._ledger, self._new_games = load, ledger, new_games
        # Each item is a game's id, and the time at which the takeback arrived.
        self._takebacks_under_way: list[tuple[str, int]] = []

    async def move(self, game_id: str, command: commands.Move, now_ms: int) -> Step:
        """Plays the move and returns its step. A move that is sent again returns its original step."""
        self._load.last_move_s = started_s = time.monotonic()
        try:
            game, steps = await self._ledger.commit(game_id, command, now_ms)
        except DoubtfulMove as doubt:
            await self._commit(game_id, doubt.record, now_ms)
            raise
        if steps:
            MOVE_SECONDS.observe(time.monotonic() - started_s)
            return steps[0]
        step = moves.first_answer(game, command)
        assert step is not None
        return step

    async def draw(
        self, game_id: str, command: commands.Draw | commands.ClaimDraw, now_ms: int
    ) -> Game | None:
        # A claim is not queued, since it needs no answer from the opponent and may carry a move.
        if isinstance(command, commands.ClaimDraw):
            return await self._commit(game_id, command, now_ms)
        return await self._submit(game_id, command, now_ms)

    async def takeback(self, game_id: str, command: commands.Takeback, now_ms: int) -> Game:
        self._takebacks_under_way.append((game_id, now_ms))
        try:
            return await self._commit(game_id, command, now_ms)
        finally:
            self._takebacks_under_way.remove((game_id, now_ms))

    def chosen_by_ms(self, game_id: str, arrived_ms: int) -> int:
        """Returns the latest time at which a move that has just arrived can have been chosen.

        Nobody has yet heard of a takeback that is still being stored, so the move counts as chosen before it.
        """
        return min([arrived_ms, *(at_ms - 1 for each, at_ms in self._takebacks_under_way if each == game_id)])

    async def resign(self, game_id: str, player_id: str, side: int | None, now_ms: int) -> Game | None:
        return await self._submit(game_id, commands.Resign(player_id, side), now_ms)

    async def rematch(
        self,
        game_id: str,
        player_id: str,
        action: commands.OfferAction | Literal["cancel"],
        now_ms: int,
        next_game_id: str | None = None,
    ) -> Game | None:
        if action == "cancel":
            game = await self._games.get_current(game_id)
            if game.rematch_offer == 1 - game.side_of(player_id):
                raise Refusal(
                    "offer_is_opponents", "The offer that stands is your opponent's. You may decline it."
                )
            return await self._submit(game_id, commands.LapseRematch(player_id), now_ms)
        command = commands.Rematch(player_id, action, next_game_id or new_game_id(self._database))
        return await self._submit(game_id, command, now_ms)

    async def abort(self, game_id: str, player_id: str, now_ms: int) -> Game:
        return await self._commit(game_id, commands.Abort(player_id), now_ms)

    async def claim_win(self, game_id: str, player_id: str, now_ms: int, *, as_draw: bool = False) -> Game:
        game = await self._games.get_current(game_id)
        claim = await self._claim_of(game, player_id, as_draw)
        if decide(game, claim, now_ms):
            # The opponent's move may have arrived before this claim, and still lie in a slow service.
            await self._clearance.wait_for(game_id, now_ms)
            claim = await self._claim_of(game, player_id, as_draw)
        return await self._commit(game_id, claim, now_ms)

    async def touch(self, game_id: str, player_id: str, square: str, now_ms: int) -> Game:
        try:
            command = commands.Touch(player_id, parse_square(square))
        except ValueError:
            raise Refusal(
                "invalid_field", f"`square` must be a1 to h8, not {square[:20]!r}.", field="square"
            ) from None
        return await self._commit(game_id, command, now_ms)

    async def chat(
        self,
        game_id: str,
        player_id: str,
        text: str,
        now_ms: int,
        key: str | int | None,
        *,
        for_players: bool = False,
    ) -> Game:
        """Adds a line to the game's chat. The same text under the same key is stored only once."""
        text = tidy_text(text, "text", MAX_CHAT_CHARACTERS)
        await self._chatting.require_may_chat(await self._games.get(game_id), player_id)
        digest = None if key is None else key_digest(player_id, repr((key, text)))
        return await self._commit(game_id, commands.Chat(player_id, text, digest, for_players), now_ms)

    async def active_games(self, player: Player) -> list[Game]:
        """Returns the player's live games, newest first. Games on a shard that is down are left out."""
        found = []
        for game_id in player.live_games:
            with contextlib.suppress(Unavailable):
                found.append(await self._games.find(game_id))
        active = [game for game in found if game is not None and game.outcome is None]
        return sorted(active, key=lambda game: (game.setup.created_ms, game.id), reverse=True)

    async def _claim_of(self, game: Game, player_id: str, as_draw: bool) -> commands.ClaimWin:
        opponent = await self._presence.find(game.setup.seats[1 - game.side_of(player_id)].id)
        return commands.ClaimWin(player_id, None if opponent.terms else opponent.seen_ms, as_draw)

    async def _commit(self, game_id: str, command: commands.Command, now_ms: int) -> Game:
        return (await self._games.commit(game_id, command, now_ms))[0]

    async def _are_known_to_be_kept_apart(self, game: Game) -> bool:
        """Returns False if blocks and groups cannot be read in time, so that no offer waits for another shard.

        That is safe, since the matchmaker checks again before a rematch starts.
        """
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(LOOKUP_PATIENCE_S):
                return await self._meetings.are_kept_apart(game.account_ids)
        return False

    async def _submit(self, game_id: str, command: commands.Queueable, now_ms: int) -> Game | None:
        game, queued, is_new = await self._games.vet(game_id, command, now_ms)
        if queued is None:
            return game
        if is_new and isinstance(command, commands.Rematch) and command.action != "decline":
            self._new_games.charge(command.player, is_answer=command.action == "accept")
            if await self._are_known_to_be_kept_apart(game):
                raise Refusal("player_unavailable", "A rematch with this player is not available.")
        answer = await self._hub.submit(game_id, queued, is_new=is_new, timeout_s=MATCHMAKER_PATIENCE_S)
        if answer is not None and answer.code is not None and is_new:
            raise RelayedRefusal(answer.code, answer.detail, answer.grounds)
        # If no answer came, either the answer was lost or a failover took the command away. Only the stored
        # game can tell which.
        game, waiting = await self._records.load(game_id, durable=True)
        if queued in waiting:
            return None
        if answer is None and (await self._games.vet(game_id, command, now_ms))[1] is not None:
            raise Unavailable(f"the answer to a command in game {game_id} was lost")
        return game


def key_digest(player_id: str, idempotency_key: str | None) -> bytes | None:
    if idempotency_key is None:
        return None
    return hashlib.blake2b(f"{player_id} {idempotency_key}".encode(errors="replace"), digest_size=8).digest()
