"""That no key or token reaches the log is also checked as `app_server` stops, after all the tests here."""

import asyncio
import contextlib
import hmac

import pytest

from games.errors import Refusal
from services.edge.admin_keys import AdminKeys
from services.limits import Limits
from services.settings import ServerSettings
from services.v1.admin import ADMIN_ROUTES
from tests.services.v1.admin.back_end import SECOND_KEY
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, wait_until


def admin_keys():
    return AdminKeys([ADMIN_KEY, SECOND_KEY], {}, Limits(enabled=True))


@pytest.mark.parametrize("token", [ADMIN_KEY, SECOND_KEY, ADMIN_KEY[:-1], ADMIN_KEY + "x", "x", "é\udc80"])
def test_every_token_is_compared_with_every_key_in_constant_time(monkeypatch, token):
    lengths, compare = [], hmac.compare_digest
    monkeypatch.setattr(
        hmac, "compare_digest", lambda *pair: lengths.append([*map(len, pair)]) or compare(*pair)
    )
    assert bool(admin_keys().holder_of(token, "address")) == (token in (ADMIN_KEY, SECOND_KEY))
    assert lengths == [[32, 32], [32, 32]]


def test_after_twenty_wrong_keys_an_address_learns_nothing_and_locks_nobody_else_out():
    keys = admin_keys()
    assert keys.holder_of(ADMIN_KEY, "back end")
    for address in ("stranger", "back end"):
        assert not any(keys.holder_of(f"wrong {number}", address) for number in range(20))
    for token, address in (("wrong", "stranger"), (ADMIN_KEY, "stranger"), ("wrong", "back end")):
        with pytest.raises(Refusal, match="Too many wrong keys"):
            keys.holder_of(token, address)
    assert keys.holder_of(ADMIN_KEY, "back end") and keys.holder_of(ADMIN_KEY, "newcomer")


def test_the_back_ends_own_address_cannot_guess_for_ever():
    keys = admin_keys()

    def try_often(token):
        for _ in range(600):
            with contextlib.suppress(Refusal):
                keys.holder_of(token, "back end")

    assert keys.holder_of(ADMIN_KEY, "back end")
    try_often("undefined")
    assert keys.holder_of(ADMIN_KEY, "back end")
    try_often(ADMIN_KEY.upper())
    with pytest.raises(Refusal, match="Too many wrong keys"):
        keys.holder_of(ADMIN_KEY, "back end")


async def test_a_wrong_key_is_refused_and_then_limited(back_end):
    await back_end.get("/v1/admin/live")
    mistaken = Client(back_end.http, back_end.url, ADMIN_KEY[:-1] + "?")
    refusals = [await mistaken.refusal("GET", "/v1/admin/live") for _ in range(25)]
    assert (refusals[0], refusals[-1]) == ((401, "unauthorized"), (429, "rate_limited"))
    await back_end.get("/v1/admin/live")


async def test_a_key_in_the_wrong_place_is_neither_logged_nor_sent_back(back_end, app_server):
    anyone = Client(back_end.http, back_end.url)
    answers = [
        await back_end.send("GET", "/v1/me"),
        await back_end.send("GET", "/api/account"),
        await back_end.send("POST", "/v1/admin/games", b"{"),
        await anyone.send("GET", "/v1/admin/status", key=ADMIN_KEY),
        await anyone.send("GET", f"/v1/admin/{ADMIN_KEY}"),
        await anyone.send("GET", "/v1/admin/status", headers={"Authorization": ADMIN_KEY}),
    ]
    socket = await anyone.socket()
    assert (await socket.ask("auth", token=ADMIN_KEY))["code"] == "unauthorized"
    await socket.close()
    await anyone.send("GET", "/v1/admin/status", headers={"X-Request-Id": "last-request"})
    assert [status for status, _ in answers] == [401, 401, 400, 401, 404, 401]
    await asyncio.to_thread(wait_until, lambda: "last-request" in app_server.log(), "the log")
    assert "/v1/admin/status" in app_server.log()
    for text in (
        str(answers),
        str(socket.received),
        app_server.log(),
        repr(ServerSettings(admin_key=(ADMIN_KEY,))),
    ):
        assert ADMIN_KEY not in text


def test_every_admin_route_needs_the_key():
    assert {route.token for route in ADMIN_ROUTES} == {"admin"}


def test_the_back_end_may_ask_far_more_than_a_player_but_not_for_more_of_the_loop():
    limits = Limits(enabled=True)
    for _ in range(20_000):
        limits.admit_admin("acts")
    limits.work_by_player.spend("downloads", 5)
    with pytest.raises(Refusal, match="costly"):
        limits.admit_admin("downloads")
