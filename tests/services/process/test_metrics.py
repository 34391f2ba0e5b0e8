import json
import re
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.processes import Arbiter, wait_until

MANUAL = Path(__file__).parents[3] / "docs" / "monitoring.md"


async def families_of(http, server):
    async with http.get(f"{server.ops_url}/metrics") as response:
        return list(text_string_to_metric_families(await response.text()))


async def test_every_metric_describes_itself_and_the_manual_names_no_other(start, tmp_path, http):
    server = start(Arbiter(tmp_path))  # with a database
    served = {
        family.name + ("_total" if family.type == "counter" else ""): family.documentation
        for family in await families_of(http, server)
        if family.name.startswith("arbiter_")
    }
    assert all(served.values())
    assert set() < set(re.findall(r"`(arbiter_\w+)`", MANUAL.read_text(encoding="utf-8"))) <= served.keys()


async def test_no_label_holds_anything_that_a_client_chose(http, server, anyone):
    white, black, game_id = await anyone.pair()
    await play(white, black, game_id, FOOLS_MATE)
    for path in ("/chosen", "/v1/games/chosen", "/v1/rooms/chosen", "/api/chosen", "/static/chosen.js"):
        await white.send("GET", path)
    families = await families_of(http, server)
    labels = str([sample.labels for family in families for sample in family.samples])
    assert not [text for text in ("chosen", game_id, white.id) if text in labels]


async def test_two_replicas_count_each_thing_once_and_agree_on_the_whole(start, redis, tmp_path, http):
    servers = first, second = start(Arbiter(tmp_path, redis.url), Arbiter(tmp_path, redis.url))
    white, black, game_id = await Client(http, first.url).pair()
    await white.game_with(black)
    await white.post("/v1/seek", {"time_control": "3+2"})
    await play(white, black.on(second), game_id, FOOLS_MATE)
    await white.on(second).move(game_id, "f3", ply=1)  # sent again, and not stored again
    await white.refused(game_id, "moves", move="e4")

    def each(name, **labels):
        return [server.metric(name, **labels) for server in servers]

    assert each("arbiter_moves_total") == each("arbiter_move_seconds_count") == [2, 2]
    assert each("arbiter_games_finished_total", reason="checkmate") == [0, 1]
    assert each("arbiter_refusals_total", code="game_over") == [1, 0]
    assert each("arbiter_live_games") == each("arbiter_seekers") == [1, 1]

    logged = [json.loads(line) for line in first.log().splitlines() if line.startswith("{")]
    (refusal,) = [entry for entry in logged if entry.get("code") == "game_over"]
    assert (refusal["game_id"], refusal["player_id"]) == (game_id, white.id) and refusal["request_id"]

    redis.kill()
    wait_until(lambda: first.metric("arbiter_redis_primaries", state="down"), "the loss to show")
    assert "arbiter_live_games" not in [family.name for family in await families_of(http, first)]
