import asyncio
import json

from playwright.async_api import expect

from tests.browser.checks import assert_in_view
from tests.browser.visitor import IN_BROWSER, friends, play
from tests.support.processes import Arbiter

pytestmark = IN_BROWSER

SERVER_AWAY = ("WebSocket connection to", "net::ERR_")


class Line:
    """Stands between a page and the real server, and loses the frames that a test picks."""

    def __init__(self):
        self.sent, self.lost = [], asyncio.Queue()
        self.loses = lambda message: False
        self._ends = ()

    async def tap(self, visitor):
        await visitor.page.route_web_socket("**/v1/ws", self._connect)
        await visitor.page.reload()

    def _connect(self, page):
        server = page.connect_to_server()
        self._ends = (page, server)

        def upward(frame):
            self.sent.append(json.loads(frame))
            server.send(frame)

        def downward(frame):
            return self.lost.put_nowait(frame) if self.loses(json.loads(frame)) else page.send(frame)

        page.on_message(upward)
        server.on_message(downward)

    async def cut(self):
        self.loses = lambda message: False
        for end in self._ends:
            await end.close(code=4000)

    def of_type(self, kind):
        return [message for message in self.sent if message["type"] == kind]


async def test_a_game_and_a_seek_outlive_a_killed_server(visit, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url))
    white, black = await friends(visit, "30+0", server=server)
    seeker = await visit(server=server)
    await seeker.rename("Seeker")
    await seeker.press("10+0")
    await play(white, black, "e2e4 e7e5")

    server.kill()
    for visitor in (white, black, seeker):
        visitor.excuse(*SERVER_AWAY)
        await expect(visitor.page.locator("#connection")).to_contain_text("Reconnecting")
    await white.move("g1f3")
    await white.sees_pieces(f3="white knight", g1=None)
    await expect(white.status).to_contain_text("Sending your move")
    await expect(black.status).to_contain_text("The clocks shown may be out of date")
    await assert_in_view(black.page, ".status, .clock.unsure, .actions .button")

    server.start()
    for visitor in (white, black):
        await expect(visitor.moves).to_have_text(["e4", "e5", "Nf3"])
        await expect(visitor.page.locator("#connection")).to_be_empty()
    await black.page.reload()
    await expect(black.status).to_contain_text("Your move")
    await play(black, white, "b8c6")

    await white.page.goto("/")
    await white.press("10+0")
    await expect(seeker.status).to_be_visible()


async def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(visit):
    white, black = await friends(visit)
    await (line := Line()).tap(white)
    await expect(white.status).to_contain_text("Your move")
    line.loses = lambda message: message["type"] != "pong"
    await white.move("e2e4")
    await expect(black.moves).to_have_count(1)
    await play(black, black, "e7e5")
    await line.cut()

    await expect(white.moves).to_have_text(["e4", "e5"])
    await play(white, black, "g1f3")
    assert [(move["move"], move["ply"]) for move in line.of_type("move")[:2]] == [("e2e4", 1)] * 2
    assert line.of_type("watch")[-1]["since"]


async def test_a_socket_that_died_in_silence_is_replaced_on_waking(visit):
    white, black = await friends(visit)
    await (line := Line()).tap(black)
    await expect(black.status).to_contain_text("Waiting")
    line.loses = lambda message: len(line.of_type("auth")) == 1
    await play(white, white, "e2e4")
    await black.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(black.moves).to_have_text(["e4"])
    assert len(line.of_type("auth")) > 1


async def test_a_clock_shows_no_loss_that_the_server_has_not_declared(visit, api):
    white, black, game_id = await api.pair(time_control="1+0")
    player = await visit(f"/game/{game_id}", guest=white)
    await player.page.clock.install()
    await (line := Line()).tap(player)
    await white.move(game_id, "e4")
    await black.move(game_id, "e5")
    clock = player.page.get_by_label("White's clock")
    await expect(clock).to_have_class("clock running")
    line.loses = lambda message: True
    await player.page.clock.run_for(4_000)
    await expect(clock).to_have_class("clock unsure")
    shown = await clock.text_content()
    await player.page.clock.fast_forward(90_000)
    await player.page.clock.run_for(100)
    assert await clock.text_content() == shown != "0:00.0"
    await expect(player.status).to_contain_text("Reconnecting")


async def test_a_seek_is_shown_as_the_server_has_it(visit, api):
    guest = await api.guest()
    player = await visit(guest=guest)
    await (line := Line()).tap(player)
    await player.button("3+2").dblclick()
    await player.sees("Looking for an opponent")
    await guest.call("DELETE", "/v1/seek")  # as another tab would
    await player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await player.sees("The search has stopped")
    await player.sees("Pick a clock")

    await player.press("3+2")
    await player.sees("Looking for an opponent")
    line.loses = lambda message: message["type"] == "ok"
    await player.press("Cancel")
    await line.lost.get()
    await player.sees("you may still be paired")
    await line.cut()
    await player.sees("Pick a clock")


async def test_a_gap_in_the_events_is_filled(visit):
    white, black = await friends(visit)
    spectator = await visit(white.page.url)
    await (line := Line()).tap(spectator)
    await expect(spectator.status).to_contain_text("White to move")
    line.loses = lambda message: message["type"] == "move"
    await play(white, black, "e2e4")
    await line.lost.get()
    line.loses = lambda message: False
    await play(black, white, "e7e5")
    await expect(spectator.moves).to_have_text(["e4", "e5"])


async def test_a_token_that_the_server_does_not_know_is_replaced(visit):
    player = await visit()
    player.excuse("status of 401")
    await player.page.evaluate("localStorage.setItem('arbiter.token', 'from-another-database')")
    await player.page.reload()
    await player.start_local_game()
    await play(player, player, "e2e4")
