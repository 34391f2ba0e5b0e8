import shutil

import aiohttp
import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browser.admin import sign_in
from tests.browser.visitor import DESKTOP, Visitor
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, PATIENCE_S, Arbiter

UNUSED_FEATURES = [
    # The address bar's own pages cost more processor time than ours do.
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Our list replaces Playwright's, so these repeat what matters in it.
    "AimEnabled",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
QUIET_FLAGS = [
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A server as a newcomer starts it: every role, the default pools and a Redis of its own."""
    timers = {"claim_win_ms": 1_000}
    with Arbiter(tmp_path_factory.mktemp("site"), None, "--admin-key", ADMIN_KEY, timers=timers) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest_asyncio.fixture(loop_scope="package")
async def api(site):
    """For the other side of a game, which costs far less through the API than in a second browser."""
    async with aiohttp.ClientSession() as http:
        yield Client(http, site.url)


@pytest.fixture
def operator(api):
    return Client(api.http, api.url, ADMIN_KEY)


@pytest_asyncio.fixture(scope="package", loop_scope="package")
async def chromium():
    program = shutil.which("chromium")
    assert program, "these tests need `chromium` on PATH"
    expect.set_options(timeout=PATIENCE_S * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="package")
async def visit(
    chromium, site, start
):  # Naming `start` makes the pages close before a test's own server stops.
    """Opens a path in a browser profile of its own, perhaps a known `guest`'s. Its console must stay free of errors."""
    visitors = []

    async def open_page(path="/", url=site.url, guest=None, prepare=None, **device):
        if guest:
            stored = [{"name": "arbiter.token", "value": guest.token}]
            device["storage_state"] = {
                "cookies": [],
                "origins": [{"origin": url, "localStorage": stored}],
            }
        context = await chromium.new_context(base_url=url, reduced_motion="reduce", **(DESKTOP | device))
        context.set_default_timeout(PATIENCE_S * 1000)
        visitors.append(Visitor(await context.new_page()))
        if prepare:
            await prepare(visitors[-1].page)
        await visitors[-1].page.goto(path)
        return visitors[-1]

    yield open_page
    problems = [problem for visitor in visitors for problem in visitor.problems()]
    for visitor in visitors:
        await visitor.page.context.close()
    assert problems == []


@pytest.fixture
def open_admin(visit):
    async def open_signed_in(path, key=ADMIN_KEY, **options):
        operator = await visit(path, **options)
        operator.excuse("status of 401")  # which is how the page learns that the server has a key
        operator.excuse(
            "status of 501"
        )  # which is how it learns that the server has no database, and so no feed
        await sign_in(operator, key)
        await expect(operator.button("Sign out")).to_be_visible()
        return operator

    return open_signed_in
