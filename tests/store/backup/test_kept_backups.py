"""The backups that earlier releases made, which every later one must open whole."""

import json
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import get_args

import jwt
import pytest
from msgspec.structs import replace

from games import log
from games.entries import Entry, Mode
from services.puzzles.daily import has_solved
from services.settings import DEFAULT_WEBHOOK_TYPES
from store.app_events.types import DATA_TYPES
from store.backup.file import BackupFile
from store.backup.keyspace import kind_of
from store.backup.outline import game_id_of
from store.fleet.formats import FORMAT
from store.keys import InBackup, Key
from store.record_format import parse_record
from store.store import open_store
from tests.games.replay import history
from tests.services.v1.admin.back_end import JWT_SECRET, BackEnd
from tests.store.backup.club import without
from tests.store.backup.school import check_the_school_is_back
from tests.support.clients import Client, eventually
from tests.support.operating import bytes_of, new_prefix, output_of
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.topologies import Cluster, Sentinel
from tournaments import entries as tournament_entries
from tournaments import log as tournament_log

FOLDER = Path(__file__).parent
KEPT = sorted(FOLDER.glob("format-*.gz"))
NEWEST = FOLDER / f"format-{FORMAT}.gz"
# What the restore's outage, and the players' absence since, may change in a live game.
OF_THE_MOMENT = {"now", "seq", "cursor", "clock", "abort_at", "claim_win_at"}


def read(path):
    with path.open("rb") as file:
        kept = BackupFile(file)
        return kept.header, list(kept.items())


def without_expiries(path):
    """Or the room would be gone a day after the backup was made."""
    header, items = read(path)
    return bytes_of(header, [replace(item, expires_ms=None) for item in items])


def within(old, new):
    """Later releases may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: within(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def notes_on(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


async def check_all_is_back(path, anyone):
    noted = notes_on(path)
    for game in noted["games"]:
        skipped = OF_THE_MOMENT if game["status"] == "active" else {"now"}
        if game["mode"] == "computer" and game["status"] == "active":
            await anyone.game_when(game["id"], lambda restored: restored["ply"] == 1)  # it owed a move
            continue
        expected = {name: value for name, value in game.items() if name not in skipped}
        assert within(expected, await anyone.game(game["id"])) == expected
        assert (await anyone.events(game["id"]))[game["seq"] - 1]["cursor"] == game["cursor"]
        assert "[Result " in await anyone.get(f"/v1/games/{game['id']}/pgn")
    for one in noted["players"]:
        player = Client(anyone.http, anyone.url, one["token"], one["me"]["id"])
        assert within(one["me"], await player.get("/v1/me")) == one["me"]
        assert within(one["career"], await player.get("/v1/me/career")) == one["career"]
        own = [game for game in noted["games"] if player.id in (game["white"]["id"], game["black"]["id"])]
        for status in ("active", "finished"):
            listed = (await player.get("/v1/me/games", status=status))["games"]
            assert {game["id"] for game in listed} == {game["id"] for game in own if game["status"] == status}
        assert player.id in [
            row["id"]
            for row in (await player.get("/v1/leaderboard", speed="blitz", provisional="true"))["players"]
        ]
        assert (await player.post("/v1/seek", {"time_control": "3+2"}))["status"] == "matched"
    assert (await player.get(f"/v1/challenges/{noted['challenge']}"))["opponent"]["id"] == player.id
    assert (await player.post(f"/v1/rooms/{noted['room']}/join"))["time_control"] == "1+0"


async def check_the_club_is_back(noted, admin):
    def holder_of(token):
        if token and token.count(".") == 2:  # The JWTs in the notes of format 3 have no `exp`.
            return admin.with_jwt(jwt.decode(token, JWT_SECRET, ["HS256"])["sub"])
        return Client(admin.http, admin.url, token)

    # Under format 3 anybody saw each game's point, and a corrected game's had the time of its correction.
    history = noted["reads"]["rating history"]
    history |= {"token": noted["reads"]["account"]["token"], "answer": without({"at"}, history["answer"])}

    # These parts are not stored, and have changed since format 3. A TRF now names its last tie-break, TPN.
    del noted["reads"]["its standings"]["answer"]["note"]
    del noted["reads"]["bulk pairing"]["answer"]["startClocksAt"]
    trf = noted["reads"]["its trf"]
    trf["answer"] = trf["answer"].replace("WIN\r", "WIN,TPN\r")

    answers = {}
    for name, asked in noted["reads"].items():
        answers[name] = await holder_of(asked["token"]).get(asked["path"])
        assert within(asked["answer"], answers[name]) == asked["answer"], name
    events = noted["feed"]["events"]
    feed = await admin.get("/v1/admin/events", limit=len(events))
    assert within(noted["feed"], feed) == noted["feed"]

    # What `club.py` did, so that no wrong answer can be noted and then expected.
    game = answers["archived game"]
    assert (game["outcome"]["result"], game["metadata"]) == ("0-1", {"match": 17})
    assert [line["text"] for line in game["chat_lines"]] == ["Good luck"]
    assert answers["its review"]["moves"][2]["judgement"] == "blunder"
    assert answers["corrected game"]["outcome"]["result"] == "1/2-1/2"
    assert len(answers["rating history"]["ratings"]) == answers["account"]["ratings"]["blitz"]["games"] == 2
    points = {row["player"]["id"]: row["points"] for row in answers["its standings"]["standings"]}
    # From format 4, a bye that is asked for in the last round is worth nothing.
    assert points == {"cleo": 0.5, "dan": 0 if "knockout" in answers else 0.5, "eve": 0.5}
    assert (answers["running tournament"]["round"], answers["arena"]["status"]) == (2, "running")
    assert [report["note"] for report in answers["reports"]["reports"]] == [None, "Warned"]
    assert {ban["id"]: ban["scope"] for ban in answers["bans"]["bans"]} == {
        "dan": "chat",
        "no-account": "all",
    } | ({"ned": "rated"} if "cases" in answers else {})
    assert [block["id"] for block in answers["blocks"]["blocks"]] == ["dan"]
    assert (answers["preferences"]["chat"], answers["bot"]["bot"]) == (False, True)

    if knockout := answers.get("knockout"):  # Knockouts and teams came with format 4.
        (final,) = answers["its bracket"]["rounds"][0]["matches"]
        assert (knockout["metadata"], final["decided_by"]) == ({"season": 7}, "armageddon")
        assert [one["name"] for one in answers["team event"]["co_organisers"]] == ["Helper"]
        states = {
            team["id"]: [one["state"] for one in team["players"]] for team in answers["its teams"]["teams"]
        }
        assert states == {"North": ["waiting", "waiting"], "South": ["disqualified", "withdrawn"]}

    if cases := answers.get("cases"):  # So did cases.
        kinds = {case["player"]: (case["kind"], case["status"]) for case in cases["cases"]}
        assert kinds == {"max": ("sandbagging", "closed"), "ned": ("boosting", "open")}
        assert answers["conduct"]["conduct"]["short_losses"] == 4

    assert await admin.with_jwt("no-account").refusal("GET", "/v1/me") == (403, "banned")
    assert await holder_of(noted["revoked_jwt"]).refusal("GET", "/v1/me") == (401, "unauthorized")
    status, _ = await holder_of(noted["issued"]["token"]).send("GET", "/v1/me")
    assert status == (200 if time.time() * 1000 < noted["issued"]["expires_at"] else 401)
    _, again = await admin.send("POST", "/v1/admin/games", noted["arranged_by"], {"Idempotency-Key": "cup"})
    assert again["id"] == game["id"]


async def check_the_waiting_work_is_done(noted, admin):
    async def later_reports():
        events = (await admin.get("/v1/admin/events", after=noted["feed"]["next"]))["events"]
        texts = {event["data"]["text"] for event in events if event["type"] == "report.filed"}
        return texts == {"In the outbox", "Only recorded"}

    resigned = await admin.settled(noted["to_resign"])
    assert (resigned["outcome"]["result"], resigned["outcome"]["reason"]) == ("1-0", "resignation")
    assert (await admin.game_when(noted["agreed"], bool))["white"]["name"] == "Fay"
    assert (await admin.get(f"/v1/games/{noted['to_review']}/review", wait=30))["status"] == "done"
    await eventually(later_reports)


def test_the_newest_backup_holds_one_of_each_thing_that_is_stored():
    """If this fails, add the new thing to `make.py` or `club.py`, and make the backup again."""
    _, items = read(NEWEST)
    saved = {kind for kind in Key if kind.in_backup not in (InBackup.REBUILT, InBackup.LEFT_ALONE)}
    assert {kind_of(item.name) for item in items} == {*saved, "row", "feed-start", "feed-event"}
    told = {event["type"] for event in notes_on(NEWEST)["club"]["feed"]["events"]}
    assert told == {*DATA_TYPES, *DEFAULT_WEBHOOK_TYPES}
    logs = [tournament_log.replay(item.values) for item in items if kind_of(item.name) == Key.TOURNAMENT]
    logged = {type(one.entry) for tournament in logs for one in tournament.recent}
    assert logged == set(get_args(tournament_entries.Entry))
    assert {one.regulations.system for one in logs} == set(get_args(tournament_entries.System))


@pytest.mark.parametrize(
    "path", [path for path in KEPT if "club" in notes_on(path)], ids=lambda path: path.stem
)
async def test_a_backup_with_an_archive_is_restored_to_redis_and_sqlite(
    path, shared_redis, start, tmp_path, http
):
    noted, prefix, database = notes_on(path)["club"], new_prefix(), tmp_path / "archive.sqlite"
    stores = ("--key-prefix", prefix, "--database-url", f"sqlite:///{database}")
    await output_of("restore", "-", "--redis-url", shared_redis.url, *stores, stdin=without_expiries(path))
    with closing(sqlite3.connect(database)) as sql:
        assert sql.execute("SELECT result FROM games WHERE id = ?", [noted["arranged"]]).fetchall() == [
            ("0-1",)
        ]

    options = ("--admin-key", ADMIN_KEY, "--jwt-key", JWT_SECRET, "--feed-retention", "36500d")
    server = start(Arbiter(tmp_path, shared_redis.url, *stores, *options))
    admin = BackEnd(http, server.url, ADMIN_KEY)
    await check_all_is_back(path, Client(http, server.url))  # first, since its clocks are running
    await check_the_club_is_back(noted, admin)
    await check_the_waiting_work_is_done(noted, admin)
    if school := notes_on(path).get("school"):  # Groups and moderators came with format 4.
        await check_the_school_is_back(school, admin)
        bans = (await admin.get("/v1/admin/bans"))["bans"]
        assert {ban["id"]: ban["moderator"] for ban in bans} == {
            "dan": "Ms Lee",
            "ned": None,
            "no-account": None,
        }
    async with open_store(shared_redis.url, prefix) as store:  # the API shows only the past year's puzzles
        assert has_solved(await store.players.find("cleo"), date.fromisoformat(noted["puzzle_solved"]))
        assert await store.puzzles.find("2100-01-01") == "a line that is kept as it is"


async def test_a_running_server_that_knew_of_no_group_hides_the_restored_members(
    shared_redis, start, tmp_path, http
):
    stores = ("--key-prefix", new_prefix(), "--database-url", f"sqlite:///{tmp_path}/archive.sqlite")
    options = ("--admin-key", ADMIN_KEY, "--jwt-key", JWT_SECRET)
    server = start(Arbiter(tmp_path, shared_redis.url, *stores, *options))
    await output_of("restore", "-", "--redis-url", shared_redis.url, *stores, stdin=without_expiries(NEWEST))
    await check_the_school_is_back(notes_on(NEWEST)["school"], BackEnd(http, server.url, ADMIN_KEY))


def test_the_kept_backups_hold_every_kind_of_entry_and_of_game():
    records = [item.values[0] for path in KEPT for item in read(path)[1] if game_id_of(item.name)]
    games = [log.restore(*parse_record(record)) for record in records]
    assert {type(step.entry) for game in games for step in history(game)} == set(get_args(Entry))
    kinds = {(game.setup.mode, game.outcome is None) for game in games}
    assert kinds == {(mode, is_live) for mode in get_args(Mode) for is_live in (True, False)}


@pytest.mark.system
@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
async def test_a_kept_backup_opens_whole_on_a_new_machine(path, start, tmp_path, http):
    server = Arbiter(tmp_path)
    await output_of("restore", "-", "--data-dir", server.data_dir, stdin=without_expiries(path))
    await check_all_is_back(path, Client(http, start(server).url))


@pytest.mark.system
async def test_data_moves_from_one_topology_to_the_next_under_running_services(start, tmp_path, http):
    cluster, sentinel = start(Cluster(tmp_path), Sentinel(tmp_path))
    first, second = ("--key-prefix", new_prefix()), ("--key-prefix", "")
    moved = tmp_path / "moved.gz"
    await output_of("restore", "-", "--redis-url", cluster.url, *first, stdin=without_expiries(KEPT[-1]))
    await output_of("backup", moved, "--redis-url", cluster.url, *first)
    servers = start(Arbiter(tmp_path, cluster.url, *first), Arbiter(tmp_path, sentinel.url, *second))
    await output_of("restore", moved, "--redis-url", sentinel.url, *second)
    for server in servers:
        await check_all_is_back(KEPT[-1], Client(http, server.url))
    async with open_store(cluster.url, first[1]) as store:
        made_ms = read(KEPT[-1])[0].started_ms
        logs = [store.heartbeats.of(one.partitions[0]) for one in store.database.primaries.values()]
        assert [any(span.start_ms <= made_ms < span.end_ms for span in p.outages) for p in logs] == [True] * 3
