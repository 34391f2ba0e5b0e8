"""Each act of a moderator says who did it. `tests/access` checks which routes their key opens."""

import pytest

from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.services.v1.admin.test_feed import read_until
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter

KEYS = {"Ms Lee": "the-key-of-the-first-test-moderator", "Señor Ruiz": "the-key-of-the-second:test-moderator"}
ACTS = ["game.time_added", "chat.deleted", "game.ruled", "report.closed", "ban.set", "ban.lifted"]
METADATA = {"note": "Only for the back end"}


@pytest.fixture(scope="module")
def moderated_server(shared_redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moderated")
    options = ["--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY, "--log-level", "debug"]
    options += ["--database-url", f"sqlite:///{folder}/archive.sqlite"]
    options += [f"--moderator-key={name}:{key}" for name, key in KEYS.items()]
    with Arbiter(folder, shared_redis.url, *options) as arbiter:
        yield arbiter
    assert arbiter.errors() == []
    assert [key for key in KEYS.values() if key in arbiter.log()] == []


@pytest.fixture
def admin(http, moderated_server):
    return BackEnd(http, moderated_server.url, ADMIN_KEY)


def holder(admin, name):
    return BackEnd(admin.http, admin.url, KEYS[name]) if name else admin


async def reported_game(admin, **fields):
    """Returns White, the id of a game in which they have written, their line's `seq`, and the report's id."""
    white, black = await admin.user(**fields), await admin.user(**fields)
    game_id = await admin.arrange(white, black, metadata=METADATA)
    line = await white.act(game_id, "chat", text="Rude")
    report = await black.post(
        "/v1/reports", {"player": white.id, "game_id": game_id, "text": "Rude"}, expect=201
    )
    return white, game_id, line["seq"], report["id"]


async def do_every_act(operator, player, game_id, seq, report_id):
    """Returns the answers, in the order of `ACTS`."""
    game = f"/v1/admin/games/{game_id}"
    return [
        await operator.post(f"{game}/time", {"color": "white", "add_ms": 1_000}),
        await operator.call("DELETE", f"{game}/chat/{seq}"),
        await operator.post(f"{game}/ruling", {"result": "0-1"}),
        await operator.post(f"/v1/admin/reports/{report_id}/close"),
        await operator.call("PUT", f"/v1/admin/bans/{player.id}", {"scope": "chat"}),
        await operator.call("DELETE", f"/v1/admin/bans/{player.id}"),
    ]


@pytest.mark.parametrize("name", [*KEYS, None])
async def test_each_act_is_recorded_under_the_name_of_its_key(name, admin):
    operator, case = holder(admin, name), await reported_game(admin)
    start = (await admin.get("/v1/admin/events", after="latest"))["next"]
    answers = dict(zip(ACTS, await do_every_act(operator, *case), strict=True))

    assert await operator.get("/v1/admin/me") == {"moderator": name}
    assert answers["report.closed"]["moderator"] == answers["ban.set"]["moderator"] == name
    (report,) = (await admin.get("/v1/admin/reports", player=case[0].id))["reports"]
    assert report["moderator"] == name
    for act in ACTS:
        events = await read_until(admin, start, act)
        assert [event["data"]["moderator"] for event in events if event["type"] == act] == [name]


async def test_a_ban_names_whoever_changed_it_last(admin):
    player = await admin.user()
    for name, reason in zip([*KEYS, None], "abc", strict=True):
        await holder(admin, name).call("PUT", f"/v1/admin/bans/{player.id}", {"reason": reason})
        (ban,) = (await admin.get("/v1/admin/bans", player=player.id))["bans"]
        assert (ban["reason"], ban["moderator"]) == (reason, name)


async def test_a_player_is_not_told_which_moderator_acted(admin):
    player, game_id, *_ = case = await reported_game(admin)
    moderator, socket = holder(admin, "Ms Lee"), await player.socket()
    await socket.watch(game_id)
    await do_every_act(moderator, *case)
    await admin.settled(game_id)
    told = [await player.get(f"/v1/games/{game_id}{part}") for part in ("", "/pgn", "/times")]
    told.append(await player.events(game_id))
    await moderator.call("PUT", f"/v1/admin/bans/{player.id}", {"reason": "Rudeness"})
    await socket.closed()
    told += [await player.get("/v1/me", expect=403), await admin.get(player_path(player.id, "/export"))]

    assert all("Rudeness" in str(one) for one in told[-2:])
    assert "Ms Lee" not in str([told, socket.received])


async def test_a_moderator_is_shown_neither_groups_nor_metadata(admin):
    await admin.call("PUT", "/v1/admin/groups/northside", {"closed": True})
    player, game_id, *_ = case = await reported_game(admin, groups=["northside"], metadata=METADATA)
    moderator = holder(admin, "Ms Lee")
    reads = [player_path(player.id), f"/v1/admin/players?q={player.id}"]
    reads += [f"/v1/admin/games/{game_id}", f"/v1/admin/games?player={player.id}"]
    for path in reads:
        assert METADATA["note"] in str(await admin.get(path))
    reads += [f"/v1/games/{game_id}", f"/v1/games/{game_id}/events"]
    answers = [await moderator.get(path) for path in reads]
    assert all(player.id in str(answer) for answer in answers)

    shown = str([answers, await do_every_act(moderator, *case)])
    assert "northside" not in shown and METADATA["note"] not in shown
