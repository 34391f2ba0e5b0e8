"""`POST /v1/admin/players` stores all of a list, or none of it."""

import asyncio

import pytest

from services.v1.csv_import import MAX_ROWS
from store.keys import LOBBY
from store.store import open_store
from tests.services.groups.school import School
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import eventually
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter

LISTS = "/v1/admin/players"


@pytest.fixture
def school(http, app_server):
    return School(http, app_server.url, ADMIN_KEY)


async def upload(admin, data, content_type="text/csv"):
    headers = {"Authorization": f"Bearer {admin.token}", "Content-Type": content_type}
    async with admin.http.post(admin.url + LISTS, data=data, headers=headers) as response:
        return response.status, await response.json(content_type=None)


async def test_csv_and_json_store_the_same_and_an_empty_cell_changes_nothing(school):
    group = await school.group(closed=True)
    text = f"Class 5b\r\n\r\nID;Name;Groups;Blitz;metadata.year\r\nlisted-1;山田太郎;{group};1.200;5\r\n"
    status, stored = await upload(school, text.encode("cp932"), "text/csv; charset=shift_jis")
    assert status == 200, stored
    row = {"id": "listed-2", "name": "山田太郎", "groups": [group], "metadata": {"year": "5"}}
    answer = await school.post(LISTS, {"players": [row | {"ratings": {"blitz": 1200}}]})
    for player in stored["players"] + answer["players"]:
        assert player == await school.get(player_path(player["id"]))
        assert player == player | row | {"id": player["id"]}
        assert player["ratings"]["blitz"]["rating"] == 1200

    _, renamed = await upload(school, b"id,name,groups,blitz,metadata.year\nlisted-1,Taro,,,")
    assert renamed["players"] == [stored["players"][0] | {"name": "Taro"}]


@pytest.mark.parametrize(
    ("last_row", "field"),
    [
        ("bad,Bob,never-made,", "groups"),
        ("bad,bob@example.org,,", "name"),
        ("bad,Bob,,9000", "ratings"),
        ("bad,Bob,,high", "blitz"),
        ("never-stored,Bob,,", "id"),
    ],
)
async def test_a_bad_row_is_named_and_nothing_is_stored(last_row, field, school):
    text = f"Class 5b\nid,name,groups,blitz\nnever-stored,Ann,,\n\n{last_row}\n"
    status, problem = await upload(school, text.encode())
    assert (status, problem["reason"], problem["row"], problem["field"]) == (400, "invalid_row", 5, field)
    assert problem["detail"].startswith("Row 5: ")
    assert await school.refusal("GET", player_path("never-stored")) == (404, "not_found")


async def test_a_list_in_json_is_refused_whole_for_a_bad_row_or_one_too_many(school):
    good = [{"id": f"unstored-{number}"} for number in range(MAX_ROWS + 1)]
    _, problem = await school.send("POST", LISTS, {"players": [good[0], {"id": "bad", "name": 5}]})
    assert (problem["reason"], problem["row"]) == ("invalid_row", 2)
    _, problem = await school.send("POST", LISTS, {"players": good})
    assert problem["reason"] == "too_many_items"
    assert await school.refusal("GET", player_path("unstored-0")) == (404, "not_found")


@pytest.mark.system
async def test_another_process_finishes_the_list_of_one_that_is_killed(shared_redis, start, tmp_path, http):
    prefix = new_prefix()
    options = ("--key-prefix", prefix, "--admin-key", ADMIN_KEY)
    doomed, survivor = start(*(Arbiter(tmp_path, shared_redis.url, *options) for _ in range(2)))
    admin = School(http, doomed.url, ADMIN_KEY)
    group = await admin.group(closed=True)
    rows = [{"id": f"pupil-{n}", "name": f"Pupil {n}", "groups": [group]} for n in range(MAX_ROWS)]

    async with open_store(shared_redis.url, prefix) as store:

        async def stored_count():
            return (await store.memberships.counts([group]))[0]

        async def is_finished():
            return not await store.database.call(LOBBY, "ZCARD", store.database.keys.due(LOBBY, "enrol"))

        request = asyncio.ensure_future(admin.post(LISTS, {"players": rows}))
        await eventually(stored_count)
        doomed.kill()
        await asyncio.gather(request, return_exceptions=True)
        assert 0 < await stored_count() < MAX_ROWS

        await eventually(is_finished)
        players = await asyncio.gather(*(store.players.find(row["id"]) for row in rows))
    assert [(one.name, one.membership.closed_groups) for one in players] == [
        (row["name"], {group}) for row in rows
    ]
    assert survivor.errors() == []
