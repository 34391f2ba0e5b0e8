"""The verbs of `arbiter admin` that set up a school."""

import json

import pytest

from tests.support.clients import Client
from tests.support.operating import error_of, new_prefix, output_of
from tests.support.processes import Arbiter

OPEN_GAME = ("start", "ida", "jon", "--visibility", "public", "--chat", "everyone")


@pytest.fixture
def there(shared_redis):
    return "--redis-url", shared_redis.url, "--key-prefix", new_prefix()


@pytest.fixture
def ask(there):
    async def run(*words, **options):
        return list(map(json.loads, (await output_of("admin", *words, *there, **options)).splitlines()))

    return run


def ids(items):
    return [item["id"] for item in items]


async def test_a_school_is_set_up_before_its_server_starts(ask, there, start, tmp_path, http):
    await ask("set-group", "north", "--closed", "--no-may-organise")
    await ask("set-group", "chess")
    assert await ask("set-group", "north", "--name", "North School") == [
        {"id": "north", "name": "North School", "closed": True, "chat": True, "may_organise": False}
        | {"players": 0}
    ]
    pupils = tmp_path / "pupils.csv"
    pupils.write_text("Class 5b\nID;Name;Groups\nida;Ida;north\njon;Jon;north\n", "utf-8-sig")
    assert ids(await ask("import-list", pupils)) == ["ida", "jon"]
    (kim,) = await ask("register", "kim", "--group", "north", "--group", "chess", "--metadata", '{"year": 5}')
    assert (kim["groups"], kim["metadata"]) == (["chess", "north"], {"year": 5})
    assert [(one["id"], one["players"]) for one in await ask("groups")] == [("chess", 1), ("north", 3)]
    await ask("register", "kim", "--no-groups")
    assert ids(await ask("members", "north")) == ["ida", "jon"]
    assert ids(await ask("players", "JO", "--group", "north")) == ["jon"]

    limits = {"ARBITER_MAX_VISIBILITY": "private", "ARBITER_MAX_CHAT": "off"}
    (first,) = await ask(*OPEN_GAME, env=limits)
    assert (first["visibility"], first["chat"]) == ("private", "off")

    database = ("--database-url", f"sqlite:///{tmp_path}/archive.sqlite")
    server = start(
        Arbiter(tmp_path, *there[1:], *database, "--max-visibility", "unlisted", "--max-chat", "players")
    )
    assert ids(await ask("games", "--group", "north", *database)) == [first["id"]]
    assert await ask("games", "--group", "chess", *database) == []
    (second,) = await ask(*OPEN_GAME, *database)
    assert (second["visibility"], second["chat"]) == ("unlisted", "players")
    outsider = await Client(http, server.url).guest()
    assert await outsider.refusal("GET", "/v1/players/ida") == (404, "not_found")
    await ask("delete-group", "north")
    assert (await outsider.get("/v1/players/ida"))["name"] == "Ida"


async def test_what_was_mistyped_is_named_and_nothing_is_stored(ask, there):
    pupils = b"id,name,groups\nida,Ida,\n\njon,Jon,nroth\n"
    for words, cause in [
        (["import-list", "-"], "Row 4: There is no group 'nroth'"),
        (["import-list", "-", "--encoding", "klingon"], "is not an encoding"),
        (["import-list", "missing.csv"], "missing.csv cannot be read"),
        (["register", "ida", "--group", "nroth"], "no group 'nroth'"),
        (["register", "ida", "--group", "north", "--no-groups"], "cannot go together"),
        (["games", "--group", "nroth"], "no group 'nroth'"),
        (["members", "nroth"], "no group 'nroth'"),
        (["set-group", "two words"], "A group's id"),
    ]:
        assert cause in await error_of("admin", *words, *there, stdin=pupils)
    assert await ask("players") == await ask("groups") == []
