"""What a release's own processes stored opens in today's, and play goes on."""

import asyncio
from dataclasses import dataclass

import pytest

from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.operating import output_of
from tests.support.processes import Arbiter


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
        assert finished[field] == stored.finished[field]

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
