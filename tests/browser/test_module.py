import itertools
import re
from pathlib import Path

import aiohttp

from tests.browser.visitor import IN_BROWSER
from tests.support.clients import Client
from tests.support.processes import Arbiter
from tests.support.proxy import Proxy

pytestmark = IN_BROWSER

MANUAL = (Path(__file__).parents[2] / "docs" / "web.md").read_text()


async def test_the_manuals_example_runs_on_another_origin(visit, site, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url, "--cors-origin", site.url))
    example = re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1].replace("http://127.0.0.1:8080", server.url)
    app = await visit("/learn", bypass_csp=True)  # stands in for an app, whose policy is its own
    app.excuse("WebSocket connection to")  # the server stops first
    async with app.page.expect_console_message(lambda line: re.fullmatch(r"e4 \S+", line.text)) as printed:
        await app.page.add_script_tag(content=example, type="module")
    assert (await printed.value).type == "log"


async def test_a_copy_of_the_one_file_works_and_has_the_released_exports(visit, site):
    app = await visit("/learn", bypass_csp=True)
    exports, levels = await app.page.evaluate(
        """async (url) => {
            const copy = new Blob([await (await fetch("/arbiter.js")).text()], {type: "text/javascript"});
            const module = await import(URL.createObjectURL(copy));
            return [Object.keys(module), await new module.Arbiter({url}).request("GET", "/v1/levels")];
        }""",
        site.url,
    )
    assert exports == ["Arbiter", "ArbiterError", "applyEvent", "remainingMs"]
    assert levels["levels"]


async def test_a_player_leaves_a_service_that_keeps_answering_unavailable(visit, start, redis, tmp_path):
    way_to_redis = start(Proxy(redis.port))
    cut_off, sound = start(
        Arbiter(tmp_path, way_to_redis.redis_url, roles=["game"]), Arbiter(tmp_path, redis.url)
    )
    balancer = start(Proxy(sound.port))
    app = await visit("/learn", bypass_csp=True)
    app.excuse("WebSocket connection to")  # the servers stop first
    refusals = []  # the errors that each socket got

    def note(socket):
        if f":{balancer.port}/" not in socket.url:
            return  # the page's own
        refusals.append(errors := [])
        socket.on("framereceived", lambda frame: errors.extend(re.findall(r'"code":"(\w+)"', frame)))

    app.page.on("websocket", note)
    async with aiohttp.ClientSession() as http:
        white, black, game_id = await Client(http, sound.url).pair()
        balancer.target_port = cut_off.port
        await app.page.evaluate(
            """async ([url, token, id]) => {
                window.client = new (await import("/arbiter.js")).Arbiter({url, token});
                await client.move(id, "e4", 1);
            }""",
            [balancer.url, white.token, game_id],
        )
        await black.move(game_id, "e5")
        balancer.target_port = sound.port  # for new connections
        way_to_redis.stop()
        await app.page.evaluate("(id) => client.move(id, 'Nf3', 3)", game_id)
        assert (await black.game(game_id))["ply"] == 3
    assert set(refusals[0]) == {"unavailable"} and refusals[-1] == [], refusals


async def test_a_service_is_left_after_the_manuals_silence_and_not_for_being_slow(visit):
    app = await visit("/learn", bypass_csp=True)
    await app.page.clock.install(time=0)
    await app.page.clock.pause_at(60)
    await app.page.evaluate(
        """async () => {
            Object.assign(window, {closedAt: [], isFrozen: false});
            window.WebSocket = class {
                static OPEN = 1;
                readyState = 1;
                constructor() { setTimeout(() => this.onopen()); }
                send(text) {
                    const pong = JSON.stringify({type: "pong", now: Date.now()});
                    if (text.includes("ping") && !isFrozen) setTimeout(() => this.onmessage({data: pong}));
                }
                close() { closedAt.push(Date.now()); }
            };
            const {Arbiter} = await import("/arbiter.js");
            window.start = () => { window.client = new Arbiter(); client.connect(); };
            start();
            client.move("id", "e4", 1).catch(() => {});
        }"""
    )
    await app.page.clock.run_for(10_000)
    assert await app.page.evaluate("closedAt") == []

    await app.page.evaluate("client.close(), start()")
    await app.page.clock.run_for(3_000)
    sent_at = await app.page.evaluate(
        "isFrozen = true, closedAt = [], client.move('id', 'e4', 1), Date.now()"
    )
    await app.page.clock.run_for(3_000)
    assert await app.page.evaluate("closedAt[0]") == sent_at + 2_500


async def test_one_unavailable_costs_no_socket_and_many_do_within_the_grace(visit):
    """On the page's own clock, which the test moves, against a service that says what the test wants."""
    app = await visit("/learn", bypass_csp=True)
    await app.page.clock.install(time=0)
    await app.page.clock.pause_at(60)
    await app.page.evaluate(
        """async () => {
            Object.assign(window, {openedAt: [], refusals: 1, isDown: false});
            window.WebSocket = class {
                static OPEN = 1;
                readyState = 1;
                constructor() {
                    openedAt.push(Date.now());
                    setTimeout(() => (isDown ? this.onclose({code: 1006}) : this.onopen()));
                }
                send(text) {
                    const {type, ref} = JSON.parse(text);
                    let answer = {type: "pong", now: Date.now()};
                    if (type !== "ping")
                        answer = refusals-- > 0 ? {type: "error", code: "unavailable", ref} : {type: "ok", ref};
                    setTimeout(() => this.onmessage?.({data: JSON.stringify(answer)}));
                }
                close() {}
            };
            window.client = new (await import("/arbiter.js")).Arbiter();
            client.move("id", "e4", 1);
        }"""
    )
    await app.page.clock.run_for(10_000)
    assert await app.page.evaluate("[openedAt.length, refusals]") == [1, -1]

    sent_at = await app.page.evaluate(
        "refusals = Infinity, isDown = true, client.move('id', 'e5', 2), Date.now()"
    )
    await app.page.clock.run_for(30_000)
    first, *later = (await app.page.evaluate("openedAt"))[1:]
    assert 1_500 <= first - sent_at < 1_800
    assert max(after - before for before, after in itertools.pairwise([first, *later])) < 1_600


async def test_a_second_watcher_of_a_game_starts_from_a_snapshot_too(visit):
    app = await visit("/learn", bypass_csp=True)
    told = await app.page.evaluate(
        """async () => {
            const sockets = [];
            window.WebSocket = class {
                static OPEN = 1;
                readyState = 1;
                constructor() { sockets.push(this); setTimeout(() => this.onopen()); }
                send() {}
                close() {}
            };
            const client = new (await import("/arbiter.js")).Arbiter();
            const told = {first: [], second: []};
            const game = {id: "g", seq: 1, white: {}, black: {}, chat: []};
            const hear = (event) => sockets[0].onmessage({data: JSON.stringify({game_id: "g", ...event})});
            client.watch("g", (_, event) => told.first.push(event.type));
            await new Promise((resolve) => setTimeout(resolve, 50));
            hear({type: "snapshot", game});
            client.watch("g", (_, event) => told.second.push(event.type));
            hear({type: "chat", seq: 2}); // already on its way
            hear({type: "snapshot", game: {...game, seq: 2}});
            client.close();
            return told;
        }"""
    )
    assert told == {"first": ["snapshot", "chat", "snapshot"], "second": ["snapshot"]}
