"""Admin fair play."""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from fair_play.conduct import Conduct
from games.view_types import Instant
from services.edge.instants import bound_ms
from services.players.lookup import get_player
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.screenings import ScreeningView, view_of, wait_while
from store.fair_play.screenings import Subject
from store.fleet.formats import Newest
from store.players.records import Player

PATH = "/v1/admin/players/{player_id}"

routes = Routes()


class ConductView(Struct):
    """How the player's last ten games against strangers ended, and their last ten rated games.

    A short game has at most 20 plies. `cooling_until` is set while they may not seek.
    """

    games_with_strangers: int
    aborted: int
    left: int
    stalled: int
    rated_games: int
    short_wins: int
    short_losses: int
    cooling_until: Instant | None


class FairPlayView(ScreeningView, frozen=True, kw_only=True):
    """A player's screening, and their conduct."""

    conduct: ConductView


class VoidGamesRequest(wire.Request):
    """`since` is the earliest time at which a game may have begun. 0 takes them all."""

    since: Instant


class VoidedGames(Struct):
    """`voided` counts the games that this request voided. If it is not `done`, the rest follow by themselves."""

    voided: int
    done: bool


@routes("POST", f"{PATH}/fair-play", token="admin", for_moderators=True)
async def admin_screen_player(call: Call, query: wire.Waiting) -> FairPlayView:
    """Screen a player's last ten games for engine use. A `suspect` verdict opens a case, and nothing more."""
    store = call.node.store
    store.formats.require(Newest.FAIR_PLAY)
    player = await get_player(store.players, call.path("player_id"))
    await store.screenings.ask("screen_asked", Subject(player.id))
    return await _answer(call, player, query.wait)


@routes("GET", f"{PATH}/fair-play", token="admin", for_moderators=True)
async def admin_get_fair_play(call: Call, query: wire.Waiting) -> FairPlayView:
    """Read a player's conduct and their latest screening, or wait until a pending one is done."""
    return await _answer(call, await get_player(call.node.store.players, call.path("player_id")), query.wait)


@routes("POST", f"{PATH}/void-games", token="admin", for_moderators=True, refuses=("needs_database",))
async def admin_void_games(call: Call, body: VoidGamesRequest) -> VoidedGames:
    """Void the rated games that a player has won or drawn, which gives their opponents' ratings back.

    No game is voided twice, even one whose result has been restored by a ruling. It does not ban the player.
    """
    player = await get_player(call.node.store.players, call.path("player_id"))
    since_ms = bound_ms(body.since, "since") or 0
    return VoidedGames(*await call.actions.game_voiding.void_games(player.id, since_ms, call.moderator))


async def _answer(call: Call, player: Player, wait_s: float) -> FairPlayView:
    store, subject = call.node.store, Subject(player.id)
    await wait_while(call, partial(store.screenings.is_waiting, "screen_asked", subject), wait_s)
    screening = await view_of(call, "screen_asked", subject, player)
    conduct = _conduct_view(await store.conducts.of(player.id), store.time.now_ms())
    return FairPlayView(**asdict(screening), conduct=conduct)


def _conduct_view(conduct: Conduct, now_ms: int) -> ConductView:
    lapses = [game.lapse for game in conduct.lobby_games]
    short_scores = [game.score for game in conduct.rated_games if game.is_short]
    return ConductView(
        len(lapses),
        lapses.count("aborted"),
        lapses.count("left"),
        lapses.count("stalled"),
        len(conduct.rated_games),
        short_scores.count(1),
        short_scores.count(0),
        conduct.cooled_until_ms if conduct.cooled_until_ms > now_ms else None,
    )
