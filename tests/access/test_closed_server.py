"""A server without guests tells a caller without a token nothing about any player, on any row of the table."""

import pytest

from tests.access.asking import ask
from tests.access.cast import MADE_UP, Cast, kind_of_cast
from tests.access.rules import IN, SIGN_IN
from tests.access.table import OPEN_WITHOUT_GUESTS, TABLE
from tests.support.clients import Client
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter

NOBODY = {"player_id": "nobody", "username": "nobody", "opponent": "nobody"}


@pytest.mark.system
@pytest.mark.timeout(600)
async def test_a_stranger_learns_nothing_and_a_member_is_let_in(http, start, shared_redis, tmp_path):
    options = ["--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY]
    # The players sign up at a service that takes guests, and keep their tokens at the one that takes none.
    sign_up, closed = start(
        Arbiter(tmp_path, shared_redis.url, *options, roles=["game", "matchmaker", "scorekeeper"]),
        Arbiter(tmp_path, shared_redis.url, *options, "--no-guests", roles=["game"]),
    )
    stranger, casts, faults = Client(http, closed.url), {}, []
    for row in TABLE:
        if (needs := kind_of_cast(row)[1]) not in casts:
            casts[needs] = await Cast.gather(stranger.on(sign_up), **dict(needs))
        cast = casts[needs]
        values = await cast.values_for(row) | {"token": "none"}
        for scene in cast.scenes if row.subject else [None]:
            found = await _faults(row, cast, scene, values | (scene.ids if scene else {}), closed, stranger)
            faults += [f"{row.name} ({scene}): {fault}" for fault in found]
    assert not faults, "\n".join(faults)


async def _faults(row, cast, scene, values, closed, stranger):
    answer, faults, visibility = await ask(stranger, row, values), [], scene and scene.visibility
    if any(player.id in answer.text for player in (cast.white, cast.callers["opponent"])):
        faults.append("a stranger was shown a player")
    if row.name not in OPEN_WITHOUT_GUESTS:
        made_up = await ask(stranger, row, values | MADE_UP | NOBODY)
        if answer.verdict != SIGN_IN or made_up != answer:
            faults.append(f"a stranger got {answer}, and for what does not exist {made_up}")
    elif answer.verdict == SIGN_IN and row.expects("stranger", visibility) == IN:
        faults.append("a stranger was turned away")
    for caller in ("spectator", "admin") if row.method == "GET" else ():
        if row.expects(caller, visibility) == IN:
            verdict = (await ask(cast.callers[caller].on(closed), row, values)).verdict
            if verdict == SIGN_IN:
                faults.append(f"the {caller} was turned away")
    return faults
