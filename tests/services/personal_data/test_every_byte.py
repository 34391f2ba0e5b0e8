"""A player types a rare word wherever they can. It is then looked for in everything that the server has written."""

import contextlib
import gzip
import json
import sqlite3
import time
import zlib

import msgspec
import pytest

from services.personal_data.export_types import PlayerExport
from store.backup.file import BackupFile
from store.backup.outline import game_id_of
from store.keys import Key
from store.record_format import parse_record
from tests.services.safety.test_records import whole_feed
from tests.services.v1.admin.back_end import JWT_SECRET, BackEnd, player_path
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event

WORD = "Qzxwvjkq"  # Nothing in it repeats, so Redis's compression leaves its first use in a value whole.


@pytest.fixture
def server(start, tmp_path):
    """It has the default stores, and a receiver of webhooks that is down, so that each webhook stays in Redis."""
    options = ["--admin-key", ADMIN_KEY, "--jwt-key", JWT_SECRET, "--webhook-events", "all"]
    options += ["--webhook-url", "http://127.0.0.1:9/", "--webhook-secret", "secret"]
    return start(Arbiter(tmp_path, None, *options, timers={"scrub_interval_s": 0.3}))


@pytest.fixture
def admin(http, server):
    return BackEnd(http, server.url, ADMIN_KEY)


async def type_everywhere(typist, server, admin, http):
    """Returns an opponent, who has written "Well played"."""
    anyone, key = Client(http, server.url), {"Idempotency-Key": WORD}
    other = await anyone.guest("Other")
    await typist.call("PATCH", "/v1/me", {"name": f"{WORD} the first"})
    await admin.call("PUT", "/v1/admin/groups/club", {})
    row = {"id": typist.id, "groups": ["club"], "metadata": {"remark": f"Told {WORD}"}}
    await admin.post("/v1/admin/players", {"players": [row]})

    async def game_with_chat(**settings):
        game_id = await typist.game_with(other, time_control="5+0", **settings)
        await typist.post(f"/v1/games/{game_id}/chat", {"text": f"I am {WORD}"}, headers=key)
        await other.act(game_id, "chat", text="Well played")
        return game_id

    async def tournament():
        event = await Event.create(anyone, organiser=typist, name=f"{WORD} Cup", rounds=1)
        for player in (typist, other, await anyone.guest(), await anyone.guest()):
            await event.enter(player)
        await event.change(name=f"{WORD} Open")
        await event.do("start")
        await event.round(1)
        return event

    async def cup_of_anothers():
        """The typist is its co-organiser, and plays for a team under a name that the organiser has chosen."""
        event = await Event.create(anyone, "knockout", name="Cup", team_boards=2)
        for team_id, player in (("north", await event.appoint(typist)), ("south", other)):
            await event.set_team(team_id, players=[player.id])
        await typist.call("PATCH", "/v1/me", {"name": f"{WORD} of {event.id}"})  # The start takes this name.
        await event.do("start")
        for change in ({"name": f"{WORD} renamed"}, {"disqualified": True}):
            await event.organiser.call("PATCH", f"{event.path}/players/{typist.id}", change)
            await event.set_result((await event.round(1))[0], "1-0" if "name" in change else "0-1")
        await event.end()

    async def finished_game():
        game_id = await game_with_chat(rated=True, visibility="public")
        await play(typist, other, game_id, FOOLS_MATE)
        await admin.settled(game_id)
        return game_id

    archived = await finished_game()
    await typist.post(f"/v1/games/{archived}/review")
    await admin.rule(archived, "1/2-1/2")
    past = await tournament()
    await past.play_round(1)
    await past.end()
    await cup_of_anothers()
    await output_of("archive", "--data-dir", server.data_dir)

    await typist.call("PATCH", "/v1/me", {"name": f"{WORD} the second"})
    await typist.act(await finished_game(), "rematch", action="offer")
    await game_with_chat()
    await tournament()
    await cup_of_anothers()
    await (await Event.create(anyone, name="Only helped")).appoint(typist)
    await typist.local_game()
    await typist.call("PATCH", "/v1/me/preferences", {"visibility": "private", "chat_audience": "players"})
    await typist.post("/v1/games", {"mode": "computer", "color": "white"}, expect=201)
    await typist.post("/v1/rooms", {}, expect=201, headers=key)
    await typist.post("/v1/challenges", {"opponent": other.id}, expect=201)
    await other.post("/v1/challenges", {"opponent": typist.id}, expect=201)
    await typist.post("/api/challenge/open", {"name": WORD})
    report = await typist.post("/v1/reports", {"player": other.id, "text": WORD}, expect=201)
    await admin.post(f"/v1/admin/reports/{report['id']}/close", {"note": f"Told {WORD}"})
    await typist.call("PUT", f"/v1/me/blocks/{(await anyone.guest()).id}")
    await typist.post("/v1/seek", {"time_control": "3+2"})
    return other


async def everything_written(server, admin):
    """The bytes of the data folder, the feed and a new backup, with all that is compressed in them unpacked."""
    backup = server.data_dir.parent / "new.gz"
    await output_of("backup", backup, "--data-dir", server.data_dir)
    places = {
        "feed": json.dumps(await whole_feed(admin)).encode(),
        "backup": gzip.decompress(backup.read_bytes()),
    }
    with backup.open("rb") as file:
        for item in BackupFile(file).items():
            if game_id_of(item.name) or item.name.startswith("row:"):
                places[item.name] = parse_record(item.values[0])[0]
            elif item.name == Key.OUTBOX:
                places[item.name] = b"".join(zlib.decompress(one.partition(b" ")[2]) for one in item.values)
    with contextlib.closing(sqlite3.connect(server.data_dir / "archive.sqlite")) as sql:
        places |= {
            f"table:{id}": zlib.decompress(log) for id, log in sql.execute("SELECT id, log FROM tournaments")
        }
        places |= {
            f"table:{id}": parse_record(log)[0] for id, log in sql.execute("SELECT id, record FROM games")
        }
    for path in server.data_dir.rglob("*"):
        with contextlib.suppress(FileNotFoundError):  # Redis has just replaced it.
            places[path.name] = path.read_bytes() if path.is_file() else b""
    return places


async def wait_until_gone(words, server, admin):
    holders = None

    async def is_gone():
        nonlocal holders
        places = await everything_written(server, admin)
        holders = [
            (word, name) for word in words for name, content in places.items() if word.encode() in content
        ]
        return not holders

    with contextlib.suppress(TimeoutError):
        await eventually(is_gone)
    assert holders == []


async def test_a_deleted_player_is_exported_whole_and_then_leaves_no_byte(server, admin, http):
    typist = admin.with_jwt(f"id-{WORD[::-1]}", iat=int(time.time()))
    other = await type_everywhere(typist, server, admin, http)
    holders = [
        name
        for name, content in (await everything_written(server, admin)).items()
        if WORD.encode() in content
    ]
    assert {"feed", "backup"} < set(holders) and any(name.startswith("appendonly") for name in holders)

    export = msgspec.convert(await admin.get(player_path(typist.id, "/export")), PlayerExport)
    assert {"chat.posted", "game.finished", "report.filed"} <= {event.type for event in export.events}
    assert all(
        [export.games, export.tournaments, export.invitations, export.reports, export.blocks, export.groups]
    )
    assert f"Told {WORD}" not in str(export)
    assert "tournament.result_set" in {event.type for event in export.events}
    helped, cup, *_ = export.tournaments
    assert (helped.organiser, helped.points, helped.team) == (True, None, None)
    assert (cup.organiser, cup.entered_as, cup.team, cup.disqualified) == (
        True,
        f"{WORD} renamed",
        "north",
        True,
    )

    # A player who deletes themselves cannot shed a closed group, and even so no byte of theirs may stay.
    await admin.call("PUT", "/v1/admin/groups/club", {"closed": True})
    await typist.call("DELETE", "/v1/me")
    await wait_until_gone([WORD, typist.id], server, admin)
    assert "Well played" in json.dumps(await other.get("/v1/me/games"))
    assert {one["name"] for one in (await admin.get("/v1/tournaments"))["tournaments"]} == {
        "Tournament",
        "Cup",
        "Only helped",
    }


@pytest.mark.system
async def test_what_a_guest_typed_is_handed_over_and_goes_with_their_account(server, admin, http):
    guest, account = await Client(http, server.url).guest(), await admin.user(name="Heir")
    await type_everywhere(guest, server, admin, http)
    before = await admin.get(player_path(guest.id, "/export"))

    await account.post("/v1/me/merge", {"guest_token": guest.token})

    async def is_merged():
        return (await admin.send("GET", player_path(guest.id)))[0] == 404

    await eventually(is_merged)
    after = await admin.get(player_path(account.id, "/export"))
    for field in ("games", "tournaments", "blocks", "groups"):
        assert [one["id"] for one in after[field]] == [one["id"] for one in before[field]]
    for field in ("organiser", "points", "team", "disqualified"):
        assert [one[field] for one in after["tournaments"]] == [one[field] for one in before["tournaments"]]
    assert after["reports"] == before["reports"]
    for field in ("ratings", "visibility", "chat_audience"):
        assert after["player"][field] == before["player"][field]

    await account.call("DELETE", "/v1/me")
    await wait_until_gone([WORD, guest.id, account.id], server, admin)
