"""`--max-visibility` and `--max-chat` bind every game and tournament."""

import asyncio

from tests.services.safety.helpers import challenge
from tests.support.clients import FOOLS_MATE, play
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event

OPEN = {"visibility": "public", "chat": "everyone"}
LIMITS = ("--max-visibility", "private", "--max-chat", "off")


async def games_of_every_kind(admin, anyone):
    """Yields a player and a game of theirs, for each way to start one. Each asks to be as open as it can."""
    white, black = await admin.user(), await admin.user()
    for player in (white, black):
        await player.call(
            "PATCH", "/v1/me/preferences", {"visibility": "public", "chat_audience": "everyone"}
        )
    yield white, await white.local_game(visibility="public")
    yield (
        white,
        (await white.post("/v1/games", {"mode": "computer", "visibility": "public"}, expect=201))["id"],
    )
    yield white, (await black.post(f"/v1/challenges/{await challenge(white, black, **OPEN)}/accept"))["id"]
    yield white, await admin.arrange(white, black, **OPEN)
    yield white, (game_id := await white.game_with(black, **OPEN))
    await play(white, black, game_id, FOOLS_MATE)
    await white.act(game_id, "rematch", action="offer")
    yield white, (await black.act(game_id, "rematch", action="accept"))["rematch_game"]
    seeks = (one.post("/v1/seek", {"time_control": "3+2"}, wait=20) for one in (white, black))
    yield white, (await asyncio.gather(*seeks))[0]["game_id"]

    challenge_id = (await white.post(f"/api/challenge/{black.id}", OPEN))["id"]
    await black.post(f"/api/challenge/{challenge_id}/accept")
    yield white, challenge_id
    open_id = (await white.post("/api/challenge/open", OPEN))["id"]
    for player in (white, black):
        await player.post(f"/api/challenge/{open_id}/accept")
    yield white, open_id
    yield white, (await white.post("/api/challenge/ai", {"level": 1, **OPEN}, expect=201))["id"]
    bulk = {"players": f"{white.token}:{black.token}", "clock.limit": 300, "clock.increment": 0, **OPEN}
    yield white, (await white.post("/api/bulk-pairing", bulk))["games"][0]["id"]

    event = await Event.create(anyone, "round_robin", players=2, **OPEN)
    await event.change(**OPEN)
    assert await anyone.refusal("GET", event.path) == (404, "not_found")
    await event.do("start")
    (pairing,) = await event.round(1)
    yield event.seated(pairing)[0], pairing["game_id"]


async def test_no_game_is_more_open_than_the_limits(admin, anyone, redis, start, tmp_path):
    admin.url = anyone.url = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, *LIMITS)).url
    async for player, game_id in games_of_every_kind(admin, anyone):
        game = await player.game_when(game_id, bool)
        assert (game["visibility"], game["chat"]) == ("private", "off"), game
        assert await anyone.refusal("GET", f"/v1/games/{game_id}") == (404, "not_found")


async def test_the_limits_bind_what_was_made_before_they_were_set(anyone, redis, start, tmp_path):
    before, after = start(Arbiter(tmp_path, redis.url), Arbiter(tmp_path, redis.url, *LIMITS))
    white, black, game_id = await anyone.on(before).pair(**OPEN)
    event = await Event.create(anyone.on(before), **OPEN)
    room = await white.post("/v1/rooms", OPEN, expect=201)

    anyone, white, black = (one.on(after) for one in (anyone, white, black))
    for path in (f"/v1/games/{game_id}", event.path):
        assert await anyone.refusal("GET", path) == (404, "not_found")
    assert (await anyone.get("/v1/games"))["games"] == []
    assert (await anyone.get("/v1/tournaments"))["tournaments"] == []
    assert await white.refused(game_id, "chat", text="Hello") == (409, "not_allowed")
    game = await black.post(f"/v1/rooms/{room['code']}/join")
    assert (game["visibility"], game["chat"]) == ("private", "off")
    assert await anyone.refusal("GET", f"/v1/rooms/{room['code']}") == (404, "not_found")
