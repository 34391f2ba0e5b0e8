import re

import pytest

from services.commands.token import token
from services.errors import CannotStart
from store.store import open_store
from tests.services.lichess.users import User, refused, run_token
from tests.support.clients import Client


async def test_a_name_keeps_its_token_until_it_is_replaced(server, shared_redis, http):
    def user_of(result):
        assert re.fullmatch(r"\w+\n", result.stdout), result.stderr
        return User(Client(http, server.url, result.stdout.strip(), "deep-pawn"))

    first = user_of(run_token("Deep-Pawn", "--bot", "--redis-url", shared_redis.url))
    again = run_token("deep-pawn", "--redis-url", shared_redis.url)
    assert (again.returncode, again.stdout) == (1, "")
    assert "--replace" in again.stderr
    account = first.account.get()
    assert (account["id"], account["username"], account["title"]) == ("deep-pawn", "Deep-Pawn", "BOT")

    first.challenges.create_ai(level=1, color="white")
    events, socket = first.events(), await first.native.socket()
    events.expect("gameStart")
    second = user_of(run_token("deep-pawn", "--replace", "--redis-url", shared_redis.url))
    assert (events.ending(), await socket.closed()) == ("ended", 1008)
    with refused(401, "not known"):
        first.account.get()
    assert second.account.get() == account


async def test_a_user_of_the_operators_app_is_never_taken_over(shared_redis):
    async with open_store(shared_redis.url) as store:
        await store.players.register("app-user", "App user", b"")
        result = run_token("App-User", "--replace", "--bot", "--redis-url", shared_redis.url)
        assert (result.returncode, result.stdout) == (1, "")
        assert "JWT" in result.stderr
        assert (await store.players.find("app-user")).kind == "person"


async def test_a_guest_is_never_taken_over(white):
    with pytest.raises(CannotStart, match="guest's id"):
        token(white.id, replace=True)


@pytest.mark.parametrize(
    "name", ["", "x", "two words", "bötchen", "x" * 31, "_bot", "bot\n", "AI", "computer"]
)
def test_a_name_that_clients_could_not_use_is_refused(name):
    with pytest.raises(CannotStart, match="name"):
        token(name)
