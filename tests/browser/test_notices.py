"""No notice covers a square or a clock."""

from playwright.async_api import expect

from tests.browser.checks import SIZES, assert_in_view, at_each_size
from tests.browser.test_connection import SERVER_AWAY
from tests.browser.test_in_view import LONG_NAME
from tests.browser.visitor import IN_BROWSER, PHONE
from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.processes import ADMIN_KEY, Arbiter

pytestmark = IN_BROWSER

# A notice that lets clicks through still hides what is under it, so its box is tested too.
_FAULTS = """async (selector) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const middleOf = (one) => {
        const {left, top, right, bottom} = one.getBoundingClientRect();
        return [(left + right) / 2, (top + bottom) / 2];
    };
    const boxes = shown("#connection:not(:empty), .toast, .call").map((one) => one.getBoundingClientRect());
    const faults = shown("main > * > .board [data-square], .player .clock").filter((one) => {
        const [x, y] = middleOf(one);
        const isHit = one.closest(".board, .clock").contains(document.elementFromPoint(x, y));
        return !isHit || boxes.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom);
    }).map((one) => one.dataset.square ?? "a clock");
    const frame = document.getElementById("notices").getBoundingClientRect();
    const isInSight = (one) => middleOf(one)[1] < Math.min(frame.bottom, innerHeight) && frame.top >= 0;
    return shown(selector).some(isInSight) ? faults : [...faults, "the notice is out of sight"];
}"""


async def assert_covers_nothing(visitor, selector, cause=None, sizes=SIZES):
    """A toast passes, so its `cause` is called again at each size."""
    async for size in at_each_size(visitor.page, sizes):
        if cause:
            await cause()
        await expect(visitor.page.locator(selector).first).to_be_attached()
        assert await visitor.page.evaluate(_FAULTS, selector) == [], (size, selector)


async def test_cards_toasts_and_the_banner_leave_a_live_game_clear(visit, api, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY))
    api, operator = api.on(server), Client(api.http, server.url, ADMIN_KEY)
    white, black = await api.guest(), await api.guest(LONG_NAME)
    game_id = await white.game_with(black, time_control="30+0")
    await play(white, black, game_id, ["e4", "e5"])
    player = await visit(f"/game/{game_id}", guest=white, url=server.url)
    await player.sees("Your move")
    for _ in range(2):
        await white.game_with(black, time_control="30+0")
        await assert_covers_nothing(player, ".call")
    await black.act(game_id, "draw", action="offer")
    await assert_covers_nothing(player, ".call")

    async def chat():
        await black.act(game_id, "chat", text="A very long line. " * 25)

    await assert_covers_nothing(
        player, ".toast .speaker", chat, SIZES[:2]
    )  # A desktop shows the chat itself.
    more = {"color": "white", "add_ms": 1_000}
    await assert_covers_nothing(
        player, ".toast", lambda: operator.post(f"/v1/admin/games/{game_id}/time", more)
    )
    player.excuse(*SERVER_AWAY)
    server.kill()
    await expect(player.page.locator(".toast")).to_have_count(0)
    await assert_covers_nothing(player, "#connection:not(:empty)")


async def test_a_challenge_leaves_a_finished_game_and_the_puzzle_clear(visit, api):
    guest, other, game_id = await api.pair(time_control="5+0")
    await play(guest, other, game_id, FOOLS_MATE)
    await (await api.guest(LONG_NAME)).post("/v1/challenges", {"opponent": guest.id}, expect=201)
    player = await visit(guest=guest)
    for path in (f"/game/{game_id}", "/puzzle"):
        await player.go(path)
        await assert_covers_nothing(player, ".call")


async def test_a_long_line_of_chat_leaves_its_field_on_a_phones_screen(visit, api):
    white, black, game_id = await api.pair()
    player = await visit(f"/game/{game_id}", guest=white, **PHONE)
    await player.press("Go to the chat")
    await black.act(game_id, "chat", text="W" * 500)
    await expect(player.page.get_by_role("log")).to_contain_text("WWW")
    await assert_in_view(player.page, ".chat form", [PHONE["viewport"].values()])
