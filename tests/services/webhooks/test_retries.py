import asyncio
import base64
import itertools
import time

import pytest
from aiohttp import web
from standardwebhooks import Webhook

from services.cli import app
from services.process.timers import WEBHOOK_RETRY_MS
from services.webhooks.retries import GIVE_UP_AFTER_MS, Backoff, retry_after_ms
from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter

OLD, NEW = ("whsec_" + base64.b64encode(word * 8).decode() for word in (b"old!", b"new!"))


def test_the_waits_grow_from_5_s_to_an_hour_and_no_two_webhooks_keep_step():
    def attempts():
        times = [0]
        while times[-1] <= GIVE_UP_AFTER_MS:
            times.append(Backoff(WEBHOOK_RETRY_MS).next_attempt_ms(times[-1], times[-1]))
        return times

    times = attempts()
    waits = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert 5_000 <= waits[0] <= 6_250
    assert all(later > 1.9 * earlier for earlier, later in itertools.pairwise(waits[:5]))
    assert all(3_600_000 <= wait <= 4_500_000 for wait in waits[8:])
    assert times != attempts()


@pytest.mark.parametrize(
    ("header", "wait_ms"),
    [
        ("30", 30_000),
        (" 1.5 ", 1_500),
        ("Thu, 01 Jan 1970 00:02:00 GMT", 110_000),
        ("Thu Jan  1 00:02:00 1970", 110_000),
        ("-5", 0),
        ("9" * 30, 86_400_000),
        *[(nonsense, None) for nonsense in ("", "soon", "nan", "inf", "Thu, 99 Jan 1970 00:00:00 GMT")],
    ],
)
def test_retry_after_is_seconds_or_a_date(header, wait_ms):
    assert retry_after_ms(header, now_ms=10_000) == wait_ms


@pytest.mark.parametrize(
    ("status", "header", "pause_ms"),
    [
        (429, "60", 60_000),
        (503, "60", 60_000),
        (429, "", 5_000),
        (502, "", 5_000),
        (504, "", 5_000),
        (500, "", 0),
    ],
)
def test_an_overloaded_receiver_gets_a_pause(status, header, pause_ms):
    backoff = Backoff(WEBHOOK_RETRY_MS)
    backoff.note_failure(status, header, now_ms=0)
    assert backoff.is_paused(pause_ms - 1)
    assert not backoff.is_paused(pause_ms)
    assert min(backoff.next_attempt_ms(0, 0), backoff.after_pause_ms(0)) >= pause_ms


@pytest.mark.parametrize(
    ("variable", "secrets"),
    [(f"{OLD},{NEW}", (OLD, NEW)), (f"{OLD} {NEW}\n", (OLD, NEW)), ("two words, more", ("two words, more",))],
)
def test_a_variable_holds_several_secrets_or_one_of_plain_text(variable, secrets, monkeypatch):
    monkeypatch.setenv("ARBITER_WEBHOOK_SECRET", variable)
    assert app.parse_args(["serve"])[1].arguments["settings"].webhook_secrets == secrets


async def test_a_receiver_is_left_alone_as_it_asks(start, shared_redis, tmp_path, http, aiohttp_server):
    calls, answers = [], [(429, {"Retry-After": "1"}), (204, {}), (204, {}), (410, {})]

    async def receive(request):
        for secret in (OLD, NEW):
            Webhook(secret).verify(await request.read(), dict(request.headers))
        calls.append(time.monotonic())
        status, headers = answers.pop(0)
        return web.Response(status=status, headers=headers)

    async def counted(result, count):
        return await eventually(lambda: asyncio.to_thread(lambda: attempts(result) >= count))

    def attempts(result):
        return server.metric("arbiter_webhooks_total", result=result)

    receiver = web.Application()
    receiver.router.add_post("/", receive)
    options = [
        "--key-prefix",
        "retries:",
        "--webhook-url",
        str((await aiohttp_server(receiver)).make_url("/")),
    ]
    options += ["--webhook-secret", OLD, "--webhook-secret", NEW]
    roles, timers = ["game", "scorekeeper"], {"webhook_retry_ms": 50}
    server = start(Arbiter(tmp_path, shared_redis.url, *options, roles=roles, timers=timers))
    player = await Client(http, server.url).guest()

    await player.local_game()
    await counted("failed", 1)
    await player.local_game()  # another webhook waits too
    await counted("delivered", 2)
    assert min(calls[1:]) - calls[0] >= 0.99

    await player.local_game()
    await counted("failed", 2)
    await player.local_game()
    await counted("failed", 6)
    assert len(calls) == 4
    assert "has answered 410" in server.log()
