"""A player's events: challenges, and games as they start and finish."""

import contextlib
import math
import time

from aiohttp import web
from msgspec.structs import replace

from games.errors import Refusal
from games.game import Game
from games.policy import policy_of
from runtime.errors import Unavailable
from services.lichess import rematches, shapes
from services.lichess.challenge_shape import challenge_json
from services.lichess.lines import KEEP_ALIVE_S, Lines, opening_in
from services.lichess.routing import Call
from services.live.channel import Watch
from services.live.inbox import ChallengeInbox, Inbox
from store.fleet.presence import SOCKET_PATIENCE_MS
from store.keys import partition_of
from store.lobby.challenges import Challenge
from store.players.named_players import BOT_LISTING_MS
from store.players.records import PlayerNotice

FINISHED_GAMES_WATCHED = 8  # A player's latest finished games stay watched, in case a rematch is offered.
_CHECK_INTERVAL_S = 0.5
_CHALLENGE_EVENTS = {
    "pending": "challenge",
    "declined": "challengeDeclined",
    "cancelled": "challengeCanceled",
    "expired": "challengeCanceled",
}


async def stream_events(call: Call) -> web.StreamResponse:
    node, lines = call.node, Lines(call)
    # With no live games known, the inbox tells of the running games too.
    newcomer = replace(call.player, live_games=())
    with (
        node.connected(call.player_id, call.address, SOCKET_PATIENCE_MS),
        contextlib.closing(_EventWriter(call, lines)) as writer,
        contextlib.closing(Inbox(node.inbox_parts, newcomer, writer.on_game, writer.on_notice)),
        contextlib.closing(ChallengeInbox(node.inbox_parts, call.player_id, writer.on_challenge)),
    ):
        await lines.replace_earlier()
        return await lines.serve(writer.do_chores)


class _EventWriter:
    def __init__(self, call: Call, lines: Lines) -> None:
        self._call, self._store, self._me, self._lines = call, call.node.store, call.player, lines
        self._unwatched = dict.fromkeys(self._me.rematch_offers)
        self._watches: dict[str, Watch] = {}
        self._running: set[str] = set()  # the games for which `gameStart` was sent, but not `gameFinish`
        self._offers: set[str] = set()  # the games whose rematch offer the client has been told of
        # If another service holds a running game's stream, the game's id maps to that service's term.
        self._terms: dict[str, str] = {}
        self._listed_at_s = -math.inf

    def close(self) -> None:
        for watch in self._watches.values():
            watch.close()

    def on_game(self, game: Game, heard_ms: int) -> None:
        if policy_of(game.setup).on_one_device or game.find_side(self._me.id) is None:
            return
        if game.outcome is None or game.id not in self._me.live_games:
            self._running.add(game.id)
            self._tell("gameStart", game)
            self._call.timing.queued_start(game, self._me.id, heard_ms)
        self._unwatched[game.id] = None
        self._lines.wake()

    def on_challenge(self, challenge: Challenge, **extra: str) -> None:
        if challenge.status in _CHALLENGE_EVENTS and not challenge.is_open:
            shape = challenge_json(challenge, self._me.id, self._call.origin) | extra
            compat = {"bot": True, "board": True}
            self._lines.send(
                {"type": _CHALLENGE_EVENTS[challenge.status], "challenge": shape, "compat": compat}
            )

    def on_notice(self, notice: PlayerNotice) -> None:
        self._lines.on_notice(notice)
        if (opening := opening_in(notice)) and (game_id := opening.subject[0]) in self._running:
            self._terms.pop(game_id, None)
            if opening.term not in ("", self._store.heartbeats.of(partition_of(self._me.id)).term):
                self._terms[game_id] = opening.term
                self._lines.wake()

    async def do_chores(self) -> float:
        try:
            await self._watch_new_games()
            await self._recall_stranded_games()
            await self._stay_listed()
        except Unavailable:
            return _CHECK_INTERVAL_S
        return _CHECK_INTERVAL_S if self._terms else KEEP_ALIVE_S

    async def _watch_new_games(self) -> None:
        for game_id in list(self._unwatched):
            try:
                if game_id not in self._watches:
                    watch = await self._call.node.hub.watch(
                        game_id, None, lambda news: self._review(news.game)
                    )
                    self._watches[game_id] = watch
                self._review(self._watches[game_id].game)
            except Unavailable:
                continue  # This game is tried again later, and those on other shards go on.
            except Refusal:
                pass  # The game is past its retention time, and has been deleted.
            del self._unwatched[game_id]
        finished = [game_id for game_id, watch in self._watches.items() if watch.game.outcome is not None]
        for game_id in finished[:-FINISHED_GAMES_WATCHED]:
            self._review(self._watches[game_id].game)
            self._watches.pop(game_id).close()
            self._offers.discard(game_id)

    async def _recall_stranded_games(self) -> None:
        """Repeats `gameStart` for each game whose stream died with its service. Otherwise a bot abandons it."""
        beats = self._store.heartbeats.of(partition_of(self._me.id))
        known = dict(self._terms)
        if any(term not in beats.terms for term in known.values()):
            await beats.refresh()  # An unknown term may belong to a service that has only just started.
        for game_id, term in known.items():
            is_dead = term not in beats.terms or beats.outage_of(term) is not None
            if is_dead and self._terms.get(game_id) == term and game_id in self._watches:
                del self._terms[game_id]
                self._tell("gameStart", self._watches[game_id].game)

    async def _stay_listed(self) -> None:
        if self._me.kind == "bot" and time.monotonic() - self._listed_at_s > BOT_LISTING_MS / 3000:
            await self._store.named_players.list_bot(self._me.id)
            self._listed_at_s = time.monotonic()

    def _review(self, game: Game) -> None:
        if game.outcome is None or (side := game.find_side(self._me.id)) is None:
            return
        if game.id in self._running:
            self._running.remove(game.id)
            self._terms.pop(game.id, None)
            # The game moves to the end, so that the latest to finish is watched longest.
            self._watches[game.id] = self._watches.pop(game.id)
            self._tell("gameFinish", game)
        if (game.rematch_offer == 1 - side) == (game.id in self._offers):
            return
        self._offers ^= {game.id}
        if game.id in self._offers:
            self.on_challenge(rematches.as_challenge(game, self._me.id, "pending"), rematchOf=game.id)
        elif game.rematch_game != rematches.next_id(game.id):
            self.on_challenge(rematches.as_challenge(game, self._me.id, "cancelled"), rematchOf=game.id)

    def _tell(self, kind: str, game: Game) -> None:
        self._lines.send({"type": kind, "game": shapes.my_game(game, self._me.id, self._store.time.now_ms())})
