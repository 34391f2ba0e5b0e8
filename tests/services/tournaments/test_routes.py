"""Who may do and see what, bad input, lists and events."""

import asyncio
import json

import pytest

from services.actions.tournaments import MAX_OPEN_TOURNAMENTS
from tests.support.clients import Client
from tests.support.operating import new_prefix
from tests.support.processes import Arbiter
from tests.support.tournaments import Event

FORM = {"name": "Club night", "system": "swiss", "time_control": "5+0"}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"name": " "}, "name"),
        ({"time_control": None}, "time_control"),
        ({"max_players": 501}, "max_players"),
        ({"system": "round_robin", "max_players": 31}, "max_players"),
        ({"system": "arena", "time_control": "1d"}, "time_control"),
        ({"first_move_ms": 999}, "first_move_ms"),
        ({"takebacks": True}, "takebacks"),
        ({"tiebreaks": ["luck"]}, "tiebreaks"),
        ({"starts_at": 1_798_171_200}, "milliseconds"),
    ],
)
async def test_bad_settings_are_refused_by_name(admin, changes, named):
    problem = await admin.post("/v1/tournaments", FORM | changes, expect=400)
    assert named in problem["detail"]


async def test_creating_again_with_its_key_gives_the_same_tournament(anyone, admin):
    for organiser in (await anyone.guest(), admin):
        headers, form = {"Idempotency-Key": (await anyone.guest()).id}, FORM | {"variant": "chess960"}
        sent = [organiser.post("/v1/tournaments", form, expect=201, headers=headers) for _ in range(3)]
        assert len({(one["id"], one["code"]) for one in await asyncio.gather(*sent)}) == 1
        await organiser.post("/v1/tournaments", form | {"rounds": 3}, expect=400, headers=headers)


async def test_only_the_organiser_and_the_admin_run_it(anyone, admin):
    event = await Event.create(anyone, players=2, max_players=2)
    player, outsider = next(iter(event.players.values())), await anyone.guest()
    for method, path in [
        *[("PATCH", ""), ("DELETE", ""), ("POST", "/start"), ("POST", "/next-round"), ("POST", "/finish")],
        ("DELETE", f"/players/{player.id}"),
    ]:
        assert await player.refusal(method, event.path + path) == (403, "not_organiser")
    board = f"{event.path}/rounds/1/boards/1"
    assert await player.refusal("PUT", board, {"result": "1-0"}) == (403, "not_organiser")
    assert await event.organiser.refusal("PUT", f"{event.path}/players/{outsider.id}") == (403, "not_admin")
    assert await outsider.refusal("POST", f"{event.path}/withdraw") == (403, "not_a_player")
    assert "full" in (await outsider.post(f"{event.path}/join", expect=409))["detail"]

    assert (await event.change(time_control="3+2", rounds=2))["time_control"] == "3+2"
    await admin.post(f"{event.path}/start")
    assert await event.organiser.refusal("PATCH", event.path, {"time_control": "1+0"}) == (409, "not_allowed")
    assert (await event.change(name="Renamed", rounds=3))["rounds"] == 3
    assert (await admin.call("DELETE", event.path))["status"] == "cancelled"


async def test_a_private_tournament_is_open_only_to_those_with_its_code(anyone, admin):
    event = await Event.create(anyone, players=2, visibility="private")
    outsider = await anyone.guest()
    await event.do("start")
    (pairing,) = await event.round(1)
    parts = (
        "standings",
        "crosstable",
        "rounds/1",
        "boards",
        "games",
        "pgn",
        "trf",
        "standings.csv",
        "events",
    )
    game_path = f"/v1/games/{pairing['game_id']}"
    for path in (event.path, game_path, *(f"{event.path}/{part}" for part in parts)):
        assert await outsider.refusal("GET", path) == (404, "not_found")
        await event.organiser.get(path)
        await admin.get(path)
    assert await outsider.refusal("POST", f"{event.path}/join") == (404, "not_found")
    socket = await outsider.socket()
    assert (await socket.ask("watch_tournament", tournament_id=event.id))["code"] == "not_found"

    typed = f"{event.code[:3]}-{event.code[3:]}".lower()
    assert (await anyone.get(f"/v1/tournaments/{typed}"))["invite_url"].endswith(f"/t/{event.code}")
    await event.enter(outsider)
    await socket.do("watch_tournament", tournament_id=event.code)
    await event.organiser.call("DELETE", f"{event.path}/players/{outsider.id}")
    await socket.expect("error", code="not_found", ref=None)
    assert (await outsider.get("/v1/tournaments", mine="true"))["tournaments"] == []
    await socket.close()


async def test_the_list_has_the_public_ones_and_your_own(anyone):
    public, unlisted = await Event.create(anyone, visibility="public"), await Event.create(anyone, players=1)
    (player,) = unlisted.players.values()

    async def listed(caller, **query):
        found = (await caller.get("/v1/tournaments", **query))["tournaments"]
        return [one["id"] for one in found if one["id"] in (public.id, unlisted.id)]

    assert await listed(anyone) == await listed(anyone, status="created") == [public.id]
    assert await listed(player) == await listed(unlisted.organiser) == [unlisted.id, public.id]
    assert await listed(player, mine="true") == [unlisted.id]
    assert await listed(player, cursor=(await player.get("/v1/tournaments", limit=1))["next"]) == [public.id]
    await public.organiser.call("DELETE", public.path)
    assert (await listed(anyone, status="created"), await listed(anyone, status="cancelled")) == (
        [],
        [public.id],
    )


async def test_events_come_in_order_by_socket_long_poll_and_stream(anyone, second_server, http):
    event, watcher = await Event.create(anyone, rounds=1), anyone.on(second_server)
    socket = await watcher.socket()
    await socket.do("watch_tournament", tournament_id=event.id)
    cursor = (await socket.expect("tournament_snapshot"))["cursor"]
    poll = asyncio.create_task(watcher.get(f"{event.path}/events", since=cursor, wait=10))
    async with http.get(
        f"{watcher.url}{event.path}/events?since=1", headers={"Accept": "text/event-stream"}
    ) as stream:
        for _ in range(2):
            await event.enter(await anyone.guest())
        assert (await poll)["events"][0]["type"] == "tournament_player"
        await event.do("start")
        await event.play_round(1)
        last = await socket.expect("tournament_changed", change="final")
        streamed = []
        while len(streamed) < last["seq"] - 1:
            if (line := await stream.content.readline()).startswith(b"data:"):
                streamed.append(json.loads(line[5:]))
    heard = [message for message in socket.received[1:] if "seq" in message]
    assert (
        [one["seq"] for one in heard] == [one["seq"] for one in streamed] == list(range(2, last["seq"] + 1))
    )
    assert [one["type"] for one in heard].count("tournament_result") == 1
    assert [one["cursor"] for one in (await event.read("events", since=cursor))["events"]] == [
        one["cursor"] for one in heard
    ]
    assert (await event.read("events", since="2-00000000"))["events"][0]["type"] == "tournament_snapshot"
    await socket.do("unwatch_tournament", tournament_id=event.id)
    await socket.close()


async def test_a_guest_who_signs_in_keeps_their_place_and_it_is_in_their_export(anyone, admin):
    event = await Event.create(anyone, players=2, rounds=1)
    await event.do("start")
    (pairing,) = await event.round(1)
    user = f"/v1/admin/players/user-{event.id}"
    await admin.call("PUT", user, {"name": "Signed in"})
    account = Client(anyone.http, anyone.url, (await admin.post(f"{user}/tokens", expect=201))["token"])
    await account.post("/v1/me/merge", {"guest_token": event.seated(pairing)[0].token})
    assert (await event.me(account))["game_id"] == pairing["game_id"]
    await event.win(pairing)
    await event.end()
    (exported,) = (await admin.get(f"{user}/export"))["tournaments"]
    assert (exported["id"], exported["entered_as"], exported["points"]) == (event.id, "Signed in", 1)


async def test_one_player_organises_only_so_many_at_once(start, shared_redis, tmp_path, http):
    server = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", new_prefix(), rate_limits=True))
    organiser = await Client(http, server.url).guest()
    events = [await Event.create(None, organiser=organiser) for _ in range(MAX_OPEN_TOURNAMENTS)]
    assert await organiser.refusal("POST", "/v1/tournaments", FORM) == (409, "not_allowed")
    await organiser.call("DELETE", events[0].path)
    await organiser.post("/v1/tournaments", FORM, expect=201)
    guesses = [await organiser.refusal("GET", "/v1/tournaments/222222") for _ in range(65)]
    assert (guesses[0], guesses[-1]) == ((404, "not_found"), (429, "rate_limited"))
    await organiser.get(events[1].path)
    by_code = f"/v1/tournaments/{events[1].code}"
    await organiser.get(by_code)
    assert await Client(http, server.url).refusal("GET", by_code) == (429, "rate_limited")


async def test_a_default_first_move_follows_the_clock_and_a_chosen_one_stays(anyone):
    event = await Event.create(anyone)
    assert (await event.change(time_control="3d"))["first_move_ms"] == 3 * 86_400_000
    assert (await event.change(time_control="3+2"))["first_move_ms"] == 60_000
    await event.change(first_move_ms=90_000)
    view = await event.change(time_control="1d")
    assert (view["first_move_ms"], view["warnings"][0]["code"]) == (90_000, "short_first_move")


async def test_a_change_takes_all_that_a_new_tournament_does(anyone):
    form = FORM | {"takebacks": False, "visibility": None, "chat": None, "tiebreaks": ["SB"]}
    event = await Event.create(anyone, **form)
    assert (await event.change(**form))["seq"] == 1


@pytest.mark.parametrize("system", ["swiss", "round_robin", "arena"])
async def test_everything_can_be_read_with_nobody_entered_and_after_a_cancellation(anyone, system):
    event = await Event.create(anyone, system, variant="chess960", time_control="1/2+0")
    parts = [
        "standings",
        "crosstable",
        "boards",
        "games",
        "pgn",
        "standings.csv",
        *["trf"] * (system != "arena"),
    ]
    for part in parts:
        await event.read(part)
    assert (await event.change())["seq"] == 1
    for number in ("0", "1", "-1", "x", "9" * 30):
        assert await anyone.refusal("GET", f"{event.path}/rounds/{number}") == (404, "not_found")
    await event.enter(await anyone.guest("Alone"))
    await event.organiser.call("DELETE", event.path)
    await event.when(
        lambda found: any(one.get("change") == "final" for one in found["events"]), "events", since=0
    )
    assert ["Alone" in str(await event.read(part)) for part in parts[:3]] == [True, True, False]
