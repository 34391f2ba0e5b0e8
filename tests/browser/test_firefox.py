"""The main flows, in the other browser engine that Debian has."""

import socket

import pytest_asyncio

from tests.browser.checks import GAME_CONTROLS, assert_in_view
from tests.browser.firefox import Firefox, Tab
from tests.browser.visitor import IN_BROWSER

pytestmark = IN_BROWSER


@pytest_asyncio.fixture(loop_scope="package")
async def tab(api, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with Firefox(tmp_path, closed.getsockname()[1]) as firefox:
            async with api.http.ws_connect(f"ws://127.0.0.1:{firefox.port}/session") as websocket:
                tab = await Tab(websocket).start()
                yield tab
    assert tab.errors == []


async def test_a_newcomer_is_paired_plays_a_friend_and_looks_round(tab, api):
    other = await api.guest("Ada")
    opponent = await other.socket()
    await tab.goto(api.url)
    await tab.press("3+2")
    await opponent.do("seek", time_control="3+2")
    await tab.find(".actions", "Abort")
    await assert_in_view(tab, GAME_CONTROLS)
    await tab.press("Abort")
    await tab.press("New game")

    room = await other.post(
        "/v1/rooms",
        {
            "color": "black",
            "time_control": "10+0",
            "takebacks": True,
            "fen": "7k/P7/8/8/8/8/6r1/K7 w - - 0 1",
        },
        expect=201,
    )
    await tab.press("", "#code")
    await tab.type(room["code"].lower())
    await tab.press("Join")
    await tab.press("Join the game")
    await tab.drag("a7a8")
    await tab.press("", "[aria-label=Queen]")
    await tab.find(".moves", "a8=Q+")
    game_id = (await other.get(f"/v1/rooms/{room['code']}"))["game_id"]
    await tab.drag("a8g2")  # a premove
    await other.move(game_id, "Kh7")
    await tab.find(".moves", "Qxg2")
    await assert_in_view(tab, GAME_CONTROLS)
    await opponent.do("draw", game_id=game_id, action="offer")
    await opponent.do("takeback", game_id=game_id, action="offer")
    await tab.find(".offer", "take back")
    await tab.press("Resign")
    await tab.find(".question")
    await assert_in_view(tab, GAME_CONTROLS)
    await tab.press("Accept")
    await tab.find(".status", "By agreement")
    await tab.press("Review")
    await tab.find(".evaluation")
    await opponent.do("rematch", game_id=game_id, action="offer")
    await tab.find(".offer", "rematch")
    await assert_in_view(tab, GAME_CONTROLS)
    await opponent.close()

    await tab.press("Puzzle")
    await tab.press("Hint")
    await tab.find("[data-marks~=touched]")
    await assert_in_view(tab, ".puzzle :is(.board, .verdict, .button)")
    await tab.press("My games")
    await tab.find(".game-row", "vs Ada")
    await tab.goto(f"{api.url}/computer")
    await tab.press("White", "label")
    await tab.press("Start the game")
    await tab.drag("e2e4")
    await tab.find(".moves", "e4")
    await tab.find(".moves button:nth-of-type(2)")
