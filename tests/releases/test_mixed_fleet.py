"""An upgrade needs no pause: a release's processes and today's play together."""

import asyncio

import pytest

from tests.faults.scenes import MOST_CHARGED_MS, Table, now_ms, run_main_flows, table_on, watching
from tests.releases.released import stored_format
from tests.services.webhooks.test_feed import Reader
from tests.support import clients
from tests.support.clients import FOOLS_MATE, Client
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event

pytestmark = pytest.mark.system

BACKGROUND = ["matchmaker", "timekeeper", "scorekeeper", "computer"]
OF_PLAY = {"chat", "draw_offered", "move", "finished", "settled"}


@pytest.fixture(autouse=True)
def an_old_service_is_not_held_to_todays_description(monkeypatch):
    monkeypatch.setattr(clients, "note_server_message", lambda message: None)


async def assert_the_computer_answers(player):
    game = await player.post("/v1/games", {"mode": "computer", "level": 1, "color": "white"}, expect=201)
    await player.move(game["id"], "e4")
    await player.game_when(game["id"], lambda game: game["ply"] == 2)


async def play_through_an_outage_to_a_flag(table, services):
    """Each player is told of every event, by their own service."""
    await table.play("e4", "e5")
    for service in services:
        service.kill()
    left_ms = table.white_left_ms(now_ms())
    await asyncio.sleep(3)
    for service in services:
        service.launch()
    for service in services:
        await asyncio.to_thread(service.wait_until_ready)
    sockets = [await watching(player, table.id) for player in (table.white, table.black)]
    game = await table.read()
    assert game["status"] == "active" and game["clock"]["white_ms"] >= left_ms - MOST_CHARGED_MS

    await table.play("Nf3", "Nc6")
    for socket in sockets:
        assert (await socket.expect("move", ply=4))["san"] == "Nc6"
        outcome = (await socket.expect("finished"))["outcome"]
        assert (outcome["reason"], outcome["winner"]) == ("timeout", "black")
        assert (await socket.expect("settled"))["rating_changes"]["black"] > 0
        await socket.close()


@pytest.mark.parametrize("old_roles", [["game"], BACKGROUND], ids=["old-service", "old-background"])
async def test_a_service_plays_with_the_other_releases_background_roles(
    old_roles, release_before, start, redis, tmp_path, http
):
    new_roles = [role for role in ("game", *BACKGROUND) if role not in old_roles]
    old = start(Arbiter(tmp_path, redis.url, roles=old_roles, program=release_before.program))
    new = start(Arbiter(tmp_path, redis.url, roles=new_roles))
    service = old if "game" in old_roles else new
    await run_main_flows(http, service, games=1)
    table = await table_on(http, service, time_control="0.1+0", rated=True)
    await assert_the_computer_answers(await table.white.guest())
    await play_through_an_outage_to_a_flag(table, [service])
    assert stored_format(redis) == release_before.stored_format


async def test_opponents_on_an_old_and_a_new_service_play_each_other(
    release_before, start, redis, tmp_path, http
):
    old = start(Arbiter(tmp_path, redis.url, program=release_before.program))
    new = start(Arbiter(tmp_path, redis.url))

    async def table_across(white_service, black_service, time_control):
        white, black = [await Client(http, each.url).guest() for each in (white_service, black_service)]
        return Table(white, black, await white.game_with(black, time_control=time_control, rated=True))

    for services in (old, new), (new, old):
        table = await table_across(*services, "3+2")
        sockets = [await watching(player, table.id) for player in (table.white, table.black)]
        await table.white.act(table.id, "chat", text="Hello")
        await table.play(*FOOLS_MATE[:2])
        await table.black.act(table.id, "draw", action="offer")
        await table.play(*FOOLS_MATE[2:])
        for socket in sockets:
            await socket.expect("settled")
            await socket.close()
        white_saw, black_saw = (
            [(event["type"], event["cursor"]) for event in socket.received if event["type"] in OF_PLAY]
            for socket in sockets
        )
        assert white_saw == black_saw and {kind for kind, _ in white_saw} == OF_PLAY
    await play_through_an_outage_to_a_flag(await table_across(old, new, "0.1+0"), [old, new])
    assert stored_format(redis) == release_before.stored_format


async def test_an_old_relay_takes_the_events_that_it_does_not_know_to_the_feed(
    release_before, start, redis, tmp_path, http
):
    options = ("--admin-key", ADMIN_KEY, "--database-url", f"sqlite:///{tmp_path}/archive.sqlite")
    start(Arbiter(tmp_path, redis.url, *options, roles=["scorekeeper"], program=release_before.program))
    new = start(Arbiter(tmp_path, redis.url, *options, roles=["game", "matchmaker"]))
    anyone, reader = Client(http, new.url), Reader(Client(http, new.url, ADMIN_KEY), "")
    event = await Event.create(anyone, "round_robin", 2)
    await event.do("start")
    (pairing,) = await event.play_round(1)
    await reader.until("tournament.finished")
    await event.set_result(pairing, "0-1")
    await reader.until("tournament.corrected")
    white, black = event.seated(pairing)
    challenge = await white.post("/v1/challenges", {"opponent": black.id}, expect=201)
    await black.post(f"/v1/challenges/{challenge['id']}/decline")
    await reader.until("challenge.declined")
    # The old scorekeeper could not erase a player from this one, so it waits for the format to rise.
    assert "tournament.round_upcoming" not in {one["type"] for one in reader.events}
