"""What a release's own processes stored opens in today's, and play goes on."""

import asyncio
from dataclasses import dataclass

import pytest

from tests.services.v1.admin.back_end import BackEnd
from tests.services.webhooks.test_feed import PAGE
from tests.store.backup.club import without
from tests.store.backup.test_kept_backups import within
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event


@dataclass
class Stored:
    ann: Client
    bob: Client
    finished: dict
    live: dict
    against_computer: str
    room_code: str
    ratings: dict


async def ratings_of(*players):
    return {player.id: (await player.get("/v1/me"))["ratings"]["rapid"] for player in players}


async def fill(anyone):
    ann, bob = await anyone.guest("Ännchen"), await anyone.guest("Bob")
    finished_id = await ann.game_with(bob, time_control="10+0", rated=True)
    await play(ann, bob, finished_id, FOOLS_MATE)
    finished = await anyone.game_when(finished_id, lambda game: game["settled"])
    live_id = await ann.game_with(bob, time_control="10+0", rated=True)
    await play(ann, bob, live_id, FOOLS_MATE[:2])
    await ann.act(live_id, "chat", text="Viel Glück ♞")
    computer = await bob.post("/v1/games", {"mode": "computer", "level": 1, "color": "white"}, expect=201)
    await bob.move(computer["id"], "e4")
    await anyone.game_when(computer["id"], lambda game: game["ply"] == 2)
    room = await ann.post("/v1/rooms", {"time_control": "1+0"}, expect=201)
    live = await anyone.game(live_id)
    return Stored(ann, bob, finished, live, computer["id"], room["code"], await ratings_of(ann, bob))


async def play_on(stored, server):
    ann, bob, live_id = stored.ann.on(server), stored.bob.on(server), stored.live["id"]
    for player_id, rating in (await ratings_of(ann, bob)).items():
        assert rating.items() >= stored.ratings[player_id].items()  # an answer may gain fields
    finished = await ann.game(stored.finished["id"])
    for field in ("moves", "fen", "outcome", "rating_changes", "cursor"):
        assert within(stored.finished[field], finished[field]) == stored.finished[field]

    live = await ann.game(live_id)
    assert (live["status"], live["moves"]) == ("active", stored.live["moves"])
    assert "Viel Glück ♞" in [event.get("text") for event in await ann.events(live_id)]
    await play(ann, bob, live_id, FOOLS_MATE[2:])
    changes = (await ann.game_when(live_id, lambda game: game["settled"]))["rating_changes"]
    assert changes["white"] < 0 < changes["black"]
    ratings = await ratings_of(ann, bob)
    for player, change in (ann, changes["white"]), (bob, changes["black"]):
        assert ratings[player.id]["games"] == 2
        assert ratings[player.id]["rating"] == pytest.approx(
            stored.ratings[player.id]["rating"] + change, abs=1
        )
    history = (await ann.get("/v1/me/games", status="finished"))["games"]
    assert [game["id"] for game in history] == [live_id, finished["id"]]

    await bob.move(stored.against_computer, (await bob.game(stored.against_computer))["legal"][0])
    await bob.game_when(stored.against_computer, lambda game: game["ply"] == 4)
    assert (await bob.post(f"/v1/rooms/{stored.room_code}/join"))["time_control"] == "1+0"


@pytest.mark.system
def test_a_release_and_its_children_run_its_own_code(release):
    where = "import rules.board, services.app; print(rules.board.__file__, services.app.__file__)"
    as_a_child = f"import subprocess, sys; subprocess.run([sys.executable, '-P', '-c', {where!r}])"
    expected = [str(release.folder / file) for file in ("rules/board.py", "services/app.py")]
    assert release.evaluate(where).split() == release.evaluate(as_a_child).split() == expected


@pytest.mark.system
async def test_play_goes_on_from_a_releases_data_folder_and_from_its_backup(release, start, tmp_path, http):
    old = start(Arbiter(tmp_path, program=release.program))
    stored = await fill(Client(http, old.url))
    backup = tmp_path / "backup.gz"
    await asyncio.to_thread(release.output_of, "backup", backup, "--data-dir", old.data_dir)
    old.stop()

    upgraded, restored = Arbiter(tmp_path), Arbiter(tmp_path / "elsewhere")
    await output_of("restore", backup, "--data-dir", restored.data_dir)
    for server in start(upgraded, restored):
        await play_on(stored, server)


async def fill_archive(admin, release, data_dir):
    """Returns the paths that read it all, each with its caller."""
    ann, bob = [await admin.user(name, name=name.title(), ratings={"blitz": 1600}) for name in ("ann", "bob")]
    game_id = await admin.arrange(ann, bob, rated=True, visibility="private", metadata={"match": 17})
    await bob.act(game_id, "chat", text="Viel Glück ♞")
    await play(ann, bob, game_id, FOOLS_MATE)
    await admin.settled(game_id)
    assert (await ann.post(f"/v1/games/{game_id}/review", wait=30))["status"] == "done"
    event = await Event.create(admin, organiser=ann, rounds=1)
    for player in (ann, bob):
        await event.enter(player)
    await event.do("start")
    await event.play_round(1)
    await event.end()
    await ann.call("PUT", "/v1/me/blocks/bob")
    await ann.post("/v1/reports", {"player": "bob", "game_id": game_id, "text": "Rude"}, expect=201)

    async def is_all_archived():
        await asyncio.to_thread(release.output_of, "archive", "--data-dir", data_dir)
        status = await admin.get("/v1/admin/status")
        is_quiet = not (status["feed"]["backlog"] or status["queues"]["tournament"]["filed"])
        return is_quiet and status["archive"]["games"] == 2

    await eventually(is_all_archived)
    own = [f"/v1/games/{game_id}{part}" for part in ("", "/review", "/times", "/pgn")]
    own += [f"{event.path}{part}" for part in ("", "/standings", "/crosstable", "/trf")]
    own += ["/v1/me", "/v1/me/games", "/v1/me/blocks", "/v1/players/ann/ratings?speed=blitz"]
    admins = [f"/v1/admin/games/{game_id}", "/v1/admin/reports", "/v1/admin/events"]
    return [(ann, path) for path in own] + [(admin, path) for path in admins]


async def answers_to(requests, server):
    unstable = {"now", "online", "invite_url", "url"}
    return {path: without(unstable, await caller.on(server).get(path)) for caller, path in requests}


@pytest.mark.system
async def test_a_releases_archive_reviews_tournaments_blocks_and_feed_open_whole(
    release, start, tmp_path, http
):
    if release.stored_format < 3:
        pytest.skip("this release stored none of them")
    options = (None, "--admin-key", ADMIN_KEY, "--no-feed-turns")
    old = start(Arbiter(tmp_path, *options, program=release.program))
    requests = await fill_archive(BackEnd(http, old.url, ADMIN_KEY), release, old.data_dir)
    stored, backup = await answers_to(requests, old), tmp_path / "backup.gz"
    assert {"game.finished", "tournament.finished"} < {
        one["type"] for one in stored["/v1/admin/events"]["events"]
    }
    await asyncio.to_thread(release.output_of, "backup", backup, "--data-dir", old.data_dir)
    old.stop()

    # A TRF is not stored, and now names its last tie-break.
    (trf_path,) = (path for path in stored if path.endswith("/trf"))
    stored[trf_path] = stored[trf_path].replace("WIN\r", "WIN,TPN\r").replace("KS\r", "KS,TPN\r")
    upgraded, restored = Arbiter(tmp_path, *options), Arbiter(tmp_path / "elsewhere", *options)
    await output_of("restore", backup, "--data-dir", restored.data_dir)
    for server in start(upgraded, restored):
        assert within(stored, await answers_to(requests, server)) == stored
        # A generated client must be able to read the events that the release stored.
        PAGE.validate(await requests[-1][0].on(server).get("/v1/admin/events"))

    await output_of("prune", "--older-than", "1s", "--yes", "--data-dir", upgraded.data_dir)
    feed = str(await requests[-1][0].on(upgraded).get("/v1/admin/events"))
    assert "game.finished" in feed and not [
        words for words in ("Glück", "Qh4", "Club night") if words in feed
    ]
