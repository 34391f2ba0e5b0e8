"""A game and a tournament's standings, framed by another site."""

import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalSite
from playwright.async_api import expect

from tests.browser.checks import assert_accessible, assert_in_view
from tests.browser.test_in_view import LONG_NAME
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import play
from tests.support.real_games import SPANISH
from tests.support.tournaments import Event

pytestmark = IN_BROWSER

SMALL = ((300, 300), (300, 480), (640, 360))


@pytest_asyncio.fixture(loop_scope="package")
async def paste():
    """Puts a line into a page of another origin, and returns the frame that it makes."""
    lines = []

    async def serve(_):
        return web.Response(text=f"<!doctype html>{lines[-1]}", content_type="text/html")

    async def show(visitor, line):
        lines.append(line)
        await visitor.page.goto(str(club.make_url("/")))
        return visitor.page.frame_locator("iframe")

    app = web.Application()
    app.router.add_get("/{any:.*}", serve)
    async with LocalSite(app) as club:
        yield show


async def offered_line(visitor):
    await visitor.press("Embed")
    await assert_accessible(visitor.page)
    return await visitor.page.get_by_label("The line to paste").input_value()


async def test_a_games_line_shows_a_delayed_board_without_the_players_token(visit, api, paste):
    white, black, game_id = await api.pair(time_control="10+0", spectators="delayed")
    player = await visit(f"/game/{game_id}", guest=white)
    frame = await paste(player, await offered_line(player))
    await play(white, black, game_id, SPANISH[:9])
    await expect(frame.locator(".piece[data-at=f3]")).to_have_count(1)
    await expect(frame.locator("main")).to_contain_text("Three moves behind")
    await expect(frame.locator(".piece[data-at=b8]")).to_have_count(1)
    await black.act(game_id, "resign")
    await expect(frame.locator("main")).to_contain_text("White wins")


async def test_a_tournaments_line_shows_live_standings(visit, api, paste):
    event = await Event.create(api, players=2, rounds=1)
    host = await visit(f"/t/{event.code}", guest=event.organiser)
    frame = await paste(host, await offered_line(host))
    await event.enter(await api.guest("Latecomer"))
    await expect(frame.locator("tbody")).to_contain_text("Latecomer")


async def test_nothing_private_is_shown_even_to_its_player(visit, api):
    white, _, game_id = await api.pair(visibility="private")
    event = await Event.create(api, organiser=white, visibility="private")
    player = await visit(guest=white)
    player.excuse("status of 404", "status of 401")
    for path in (f"/embed/game/{game_id}", "/embed/game/nosuch", f"/embed/t/{event.code}"):
        await player.page.goto(path)
        await player.sees("is private, or does not exist")


async def test_no_other_page_can_be_framed(visit, api, paste):
    visitor = await visit()
    for path in ("/", "/admin", "/docs", "/embed/nothing"):
        async with visitor.page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            await paste(visitor, f"<iframe src='{api.url}{path}'></iframe>")
    visitor.excuse("frame-ancestors", "status of 404")


async def test_both_fit_300_px(visit, api):
    white, black = await api.guest(LONG_NAME), await api.guest(LONG_NAME)
    game_id = await white.game_with(black, time_control="10+0")
    event = await Event.create(api, players=3, name=LONG_NAME)
    await event.enter(white)
    await event.do("start")
    visitor = await visit()
    for path, selector in (
        (f"/embed/game/{game_id}", ".live-game"),
        (f"/embed/t/{event.code}", ".stage, thead"),
    ):
        await visitor.page.goto(path)
        await expect(visitor.page.locator(selector).first).to_be_visible()
        await assert_in_view(visitor.page, selector, SMALL)
        await assert_accessible(visitor.page)
