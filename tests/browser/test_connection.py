import asyncio
import json

from playwright.async_api import expect

from tests.browser.checks import assert_in_view
from tests.browser.visitor import IN_BROWSER, friends, play
from tests.support.clients import Client
from tests.support.processes import Arbiter

pytestmark = IN_BROWSER

SERVER_AWAY = ("WebSocket connection to", "net::ERR_")


class Line:
    """Stands between a page and the real server, and loses the frames that a test picks."""

    def __init__(self):
        self.sent, self.lost = [], asyncio.Queue()
        self.loses = lambda message: False
        self._ends = ()

    async def tap(self, page):
        await page.route_web_socket("**/v1/ws", self._connect)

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


async def test_a_game_and_a_seek_outlive_a_killed_server(visit, api, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url))
    white, black = await friends(visit, Client(api.http, server.url), time_control="30+0")
    seeker = await visit(url=server.url)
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


async def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(visit, api):
    white, black, game_id = await api.pair()
    player = await visit(f"/game/{game_id}", guest=white, prepare=(line := Line()).tap)
    await expect(player.status).to_contain_text("Your move")
    line.loses = lambda message: message["type"] != "pong"
    await player.move("e2e4")
    await black.game_when(game_id, lambda game: game["ply"] == 1)
    await black.move(game_id, "e5")
    await expect(player.status).to_contain_text("Sending your move")
    await line.cut()

    await expect(player.moves).to_have_text(["e4", "e5"])
    await play(player, player, "g1f3")
    assert [(move["move"], move["ply"]) for move in line.of_type("move")[:2]] == [("e2e4", 1)] * 2
    assert line.of_type("watch")[-1]["since"]


# This script closes the page's socket, and keeps `onclose` from the page, as a busy browser does for a moment.
UNNOTICED_CLOSE = """
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      window.closeUnnoticed = () => { this.onclose = null; this.close(); };
      send.call(this, text);
    };
"""


async def test_a_move_made_on_a_closing_socket_is_played_without_an_error(visit, api):
    white, black, game_id = await api.pair()
    player = await visit(
        f"/game/{game_id}", guest=white, prepare=lambda page: page.add_init_script(UNNOTICED_CLOSE)
    )
    await expect(player.status).to_contain_text("Your move")
    await player.page.evaluate("closeUnnoticed()")
    await player.move("e2e4")
    await black.game_when(game_id, lambda game: game["ply"] == 1)
    assert player.problems() == []


async def test_a_socket_that_died_in_silence_is_replaced_on_waking(visit, api):
    white, black, game_id = await api.pair()
    player = await visit(f"/game/{game_id}", guest=black, prepare=(line := Line()).tap)
    await expect(player.status).to_contain_text("Waiting")
    sockets = len(line.of_type("auth"))
    line.loses = lambda message: len(line.of_type("auth")) == sockets
    await white.move(game_id, "e4")
    await player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(player.moves).to_have_text(["e4"])
    assert len(line.of_type("auth")) > sockets


async def test_a_clock_shows_no_loss_that_the_server_has_not_declared(visit, api):
    white, black, game_id = await api.pair(time_control="1+0")
    line = Line()

    async def prepare(page):
        await page.clock.install()
        await line.tap(page)

    player = await visit(f"/game/{game_id}", guest=white, prepare=prepare)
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
    player = await visit(guest=guest, prepare=(line := Line()).tap)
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


async def test_a_gap_in_the_events_is_filled(visit, api):
    white, black, game_id = await api.pair()
    spectator = await visit(f"/game/{game_id}", prepare=(line := Line()).tap)
    await expect(spectator.status).to_contain_text("White to move")
    line.loses = lambda message: message["type"] == "move"
    await white.move(game_id, "e4")
    await line.lost.get()
    line.loses = lambda message: False
    await black.move(game_id, "e5")
    await expect(spectator.moves).to_have_text(["e4", "e5"])


async def test_a_token_that_the_server_does_not_know_is_replaced(visit, api):
    player = await visit(guest=Client(api.http, api.url, "from-another-database"))
    player.excuse("status of 401")
    await player.start_local_game()
    await play(player, player, "e2e4")
