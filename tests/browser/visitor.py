"""Someone at the page, who does only what a person can."""

import itertools
import re

import pytest
from playwright.async_api import expect

from tests.browser.checks import page_is_built

IN_BROWSER = [pytest.mark.system, pytest.mark.asyncio(loop_scope="package")]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PROMOTIONS = {"q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight"}


class Visitor:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".status")
        self.moves = page.locator(".moves button")
        self._errors, self._excused = [], []
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))

    def excuse(self, *texts):
        """Chromium itself logs every failed request, however well the page deals with it."""
        self._excused += texts

    def problems(self):
        return [error for error in self._errors if not any(text in error for text in self._excused)]

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    async def press(self, name):
        await self.button(name).click()

    async def follow(self, name):
        await self.page.get_by_role("link", name=name).first.click()

    async def go(self, path):
        """As a link within the site does, without loading the page again."""
        await self.page.evaluate(
            "async (path) => (await import('/static/js/router.js')).navigate(path)", path
        )
        await page_is_built(self.page)

    async def sees(self, text):
        await expect(self.page.locator("main, dialog, #notices").get_by_text(text).first).to_be_visible()

    async def rename(self, name):
        await self.page.locator(".account").click()
        await self.page.get_by_label("Name", exact=True).fill(name)
        await self.press("Save")
        await expect(self.page.locator(".account")).to_have_text(name)

    async def fill_settings(self, *choices, fen=None):
        await self.page.get_by_text("More options").click()
        for choice in choices:
            await self.page.locator("dialog").get_by_label(re.compile(f"^{re.escape(choice)}")).first.check()
        if fen:
            await self.page.get_by_label("FEN").fill(fen)

    async def start_local_game(self, *choices, fen=None):
        await self.press("Two players")
        await self.fill_settings(*choices, fen=fen)
        await self.press("Start the game")
        await expect(self.status).to_contain_text("to move")

    async def create_room(self, *choices):
        """Returns the invite link."""
        await self.press("Play a friend")
        await self.fill_settings(*choices)
        await self.press("Create the room")
        return await self.page.get_by_label("Invite link").input_value()

    async def color(self):
        return await self.page.locator(".game .board").get_attribute("data-orientation")

    async def game(self):
        """The server's own word on the game that is shown."""
        game_id = self.page.url.rpartition("/")[2]
        return await (await self.page.request.get(f"/v1/games/{game_id}")).json()

    def square(self, name):
        return self.page.locator(f"main > * > .board [data-square={name}]")

    async def sees_pieces(self, **pieces):
        """As a screen reader does, and as drawn: e4="white pawn", e2=None."""
        for name, piece in pieces.items():
            await expect(self.square(name)).to_have_attribute(
                "aria-label", f"{name}, {piece}" if piece else name
            )
            color, _, role = (piece or "").partition(" ")
            look = f"[data-color={color}][data-role={role}]" if piece else ""
            await expect(self.page.locator(f".piece[data-at={name}]{look}")).to_have_count(1 if piece else 0)

    async def sees_marked(self, mark, *names):
        marked = self.page.locator(f"[data-marks~={mark}]")
        await expect(marked).to_have_count(len(names))
        for name in names:
            await expect(marked.and_(self.square(name))).to_have_count(1)

    async def _middle(self, name):
        box = await self.square(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def click(self, *names):
        for name in names:
            await self.page.mouse.click(*await self._middle(name))

    async def tap(self, *names):
        for name in names:
            await self.page.touchscreen.tap(*await self._middle(name))

    async def drag(self, origin, target):
        await self.page.mouse.move(*await self._middle(origin))
        await self.page.mouse.down()
        await self.page.mouse.move(*await self._middle(target), steps=2)
        await self.page.mouse.up()

    async def swipe(self, origin, target):
        """A drag with a finger."""
        device = await self.page.context.new_cdp_session(self.page)
        for kind, name in (("touchStart", origin), ("touchMove", target), ("touchEnd", None)):
            points = [dict(zip("xy", await self._middle(name), strict=True))] if name else []
            await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def move(self, uci):
        await self.drag(uci[:2], uci[2:4])
        if uci[4:]:
            await self.press(PROMOTIONS[uci[4]])


async def play(first, second, moves):
    """Each move is made on its player's board, and awaited on both."""
    plies = await first.moves.count()
    for mover, uci in zip(itertools.cycle((first, second)), moves.split()):
        await mover.move(uci)
        plies += 1
        for visitor in {first, second}:
            await expect(visitor.moves).to_have_count(plies)


async def friends(visit, api, **settings):
    """White and Black, each in a browser, at a new game."""
    *guests, game_id = await api.pair(**settings)
    white, black = [await visit(f"/game/{game_id}", guest=guest, url=api.url) for guest in guests]
    await expect(white.status).to_contain_text("Your move")
    await expect(black.status).to_contain_text("Waiting for your opponent")
    return white, black
