"""What the table cannot show of tournaments: co-organisers, and the players and groups that an organiser names."""

import json

import pytest

from tests.access.asking import ask
from tests.access.cast import CUP, KEY_OPTIONS, MEMBER, METADATA, SCHOOL, Cast
from tests.access.rules import IN, ITS_ORGANISER, NOT_YOURS
from tests.access.table import TOURNAMENTS
from tests.services.safety.test_records import whole_feed
from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter
from tests.support.tournaments import Event

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Arbiter(tmp_path_factory.mktemp("access"), None, *KEY_OPTIONS) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def cast(http, server):
    return Cast(Client(http, server.url))


@pytest.fixture
def anyone(cast):
    return cast.callers["stranger"]


@pytest.mark.parametrize("visibility", ["public", "private"])
async def test_a_co_organiser_may_do_all_that_the_organiser_may_until_dismissed(visibility, cast, anyone):
    event = await Event.create(anyone, players=1, visibility=visibility, **CUP)
    await event.change(entry={"by_organiser": True})
    await cast.admin.call("PATCH", event.path, {"metadata": {"note": METADATA}})
    dismissed, helper = await event.appoint(await anyone.guest()), await event.appoint(await anyone.guest())
    await event.organiser.call("DELETE", f"{event.path}/organisers/{dismissed.id}")
    values = {"tournament_id": event.id, "player_id": next(iter(event.players))}
    for row in (row for row in TOURNAMENTS if row.rule is ITS_ORGANISER):
        refused = await ask(dismissed, row, values | row.values)
        assert refused.verdict == (NOT_YOURS if visibility == "public" else "not_found"), row.name
        answer = await ask(helper, row, values | row.values)
        assert answer.verdict == IN or "no_such_team" in answer.text or "no_such_board" in answer.text, (
            row.name
        )
        assert METADATA not in answer.text
    assert await helper.refusal("PATCH", event.path, {"metadata": None}) == (403, "not_admin")
    assert (event.id in str(await dismissed.get("/v1/tournaments", limit=100))) == (visibility == "public")


async def test_the_key_of_an_organisers_link_is_in_its_own_answer_and_nowhere_else(server, cast, anyone):
    event, helper, retry = await Event.create(anyone), await anyone.guest(), {"Idempotency-Key": "one"}
    key = (await event.organiser.post(f"{event.path}/organiser-link", headers=retry))["key"]
    answers = [
        await helper.send("POST", f"{event.path}/organisers", {"key": f"{key}?"}, retry),
        await helper.post(f"{event.path}/organisers", {"key": key}, headers=retry),
        await cast.admin.get(f"{event.path}/events", since=0),
        await cast.admin.get("/v1/tournaments"),
        await whole_feed(cast.admin),
        server.log(),
    ]
    assert answers[1]["organising"] and key not in json.dumps(answers)
    stored = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    assert event.code.encode() in stored and key.encode() not in stored


async def test_an_organiser_cannot_tell_a_hidden_player_or_anothers_group_from_a_missing_one(cast, anyone):
    closed_id, open_id = [await cast.new_group(SCHOOL, closed=closed) for closed in (True, False)]
    hidden = await cast.admin.user(name=MEMBER, groups=[closed_id])
    await cast.admin.user(groups=[open_id])
    event = await Event.create(anyone, entry={"by_organiser": True}, **CUP)

    async def answers_naming(name):
        requests = [
            ("PUT", "teams/north", {"group": name}),
            ("PUT", "teams/north", {"players": [name]}),
            ("PUT", f"players/{name}", None),
            ("PATCH", f"players/{name}", {"name": "Renamed"}),
            ("DELETE", f"organisers/{name}", None),
        ]
        answers = [
            await event.organiser.send(verb, f"{event.path}/{part}", body) for verb, part, body in requests
        ]
        return [(status, str(one.get("detail")).replace(name, "")) for status, one in answers]

    missing = await answers_naming("missing")
    assert [status for status, _ in missing] == [404, 404, 404, 404, 200]
    for name in (hidden.id, closed_id, open_id):
        assert await answers_naming(name) == missing


async def test_an_organiser_enters_nobody_who_has_blocked_them(cast, anyone):
    group_id = await cast.new_group("club", closed=False)
    organiser, friend, blocker = [await cast.admin.user(groups=[group_id]) for _ in range(3)]
    await blocker.call("PUT", f"/v1/me/blocks/{organiser.id}")
    event = await Event.create(anyone, organiser=organiser, entry={"by_organiser": True}, **CUP)
    for part, body in (
        (f"players/{blocker.id}", None),
        ("teams/north", {"players": [friend.id, blocker.id]}),
        ("teams/north", {"group": group_id}),
    ):
        _, problem = await organiser.send("PUT", f"{event.path}/{part}", body)
        assert "A game with this player is not available" in problem["detail"]
    assert (await event.read())["players"] == 0


async def test_an_organiser_cannot_test_a_strangers_groups_by_entering_them(cast, anyone):
    group_id, answers = await cast.new_group("club", closed=False), []
    for player in (await cast.admin.user(groups=[group_id]), await cast.admin.user()):
        event = await Event.create(anyone, entry={"by_organiser": True})
        await event.organiser.send(
            "PATCH", event.path, {"entry": {"by_organiser": True, "groups": [group_id]}}
        )
        status, answer = await event.organiser.send("PUT", f"{event.path}/players/{player.id}")
        answers.append((status, answer.get("reason")))
    assert answers[0] == answers[1]


async def test_no_outsider_is_shown_a_co_organiser_of_a_closed_group(cast, anyone):
    group_id = await cast.new_group(SCHOOL, closed=True)
    event = await Event.create(anyone, visibility="public")
    member = await cast.admin.user(name=MEMBER, groups=[group_id])
    key = (await event.do("organiser-link"))["key"]
    assert await member.refusal("POST", f"{event.path}/organisers", {"key": key}) == (409, "not_allowed")

    newcomer = await event.appoint(await cast.admin.user(name=MEMBER))
    assert MEMBER in str(await anyone.get("/v1/tournaments"))
    await cast.admin.call("PUT", f"/v1/admin/players/{newcomer.id}", {"groups": [group_id]})

    async def is_hidden():
        return MEMBER not in str([await anyone.send("GET", path) for path in (event.path, "/v1/tournaments")])

    await eventually(is_hidden)


async def test_a_co_organiser_who_joins_a_closed_group_locks_no_creator_out(cast, anyone):
    event, group_id = await Event.create(anyone), await cast.new_group(SCHOOL, closed=True)
    helper = await event.appoint(await cast.admin.user())
    await cast.admin.call("PUT", f"/v1/admin/players/{helper.id}", {"groups": [group_id]})
    await event.organiser.call("DELETE", f"{event.path}/organisers/{helper.id}")
