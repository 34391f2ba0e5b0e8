"""Makes the kept backup of a new format, and notes what the API said of it.

    python -m tests.store.backup.make tests/store/backup/format-4

Make the newest again when something new is stored. Never make one again that a release has shipped: its worth
is that an earlier release wrote it.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import aiohttp

from clocks import TimeControl
from games import commands
from games.entries import Arrangement, Ruling, Settings, TournamentBoard
from services.wiring import Actions
from store.games.records import Queued
from store.store import open_store
from tests.services.v1.admin.back_end import JWT_SECRET
from tests.store.backup.club import MODERATOR_KEY, Club
from tests.store.backup.school import School
from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter, Redis

ROLES = ["game", "matchmaker", "timekeeper", "scorekeeper"]  # the computer's moves are made here


async def finished_games(store, ann, bob):
    rated = await ann.game_with(bob, time_control="5+3", rated=True)
    await ann.act(rated, "chat", text="Viel Glück ♞")
    await play(ann, bob, rated, FOOLS_MATE)
    await ann.act(rated, "rematch", action="offer")
    await bob.act(rated, "rematch", action="decline")
    await bob.act(rated, "rematch", action="offer")
    rematch = (await ann.act(rated, "rematch", action="accept"))["rematch_game"]
    await play(bob, ann, rematch, ["e4", "e5"])
    await bob.act(rematch, "draw", action="offer")
    await ann.act(rematch, "draw", action="decline")
    refused = Queued(b"12345678", store.time.now_ms(), commands.Draw(bob.id, "accept"))
    await store.records.enqueue(rematch, refused)
    await ann.act(rematch, "draw", action="offer")
    await bob.act(rematch, "draw", action="accept")
    await ann.act(rematch, "rematch", action="offer")  # lapses with her next game

    flagged = await ann.local_game(time_control="0.05+0")
    await play(ann, ann, flagged, ["d4", "d5"])
    aborted = await ann.local_game(variant="chess960")
    await ann.act(aborted, "abort")
    paired = await random_game(ann, bob)
    await bob.act(paired, "resign")
    return [rated, rematch, flagged, aborted, paired, await career_win(store, ann)]


async def career_win(store, ann):
    body = {"mode": "computer", "career": True, "color": "black"}
    game_id = (await ann.post("/v1/games", body, expect=201))["id"]
    for ply, uci, reply in ((1, "f2f3", "e5"), (3, "g2g4", "Qh4#")):
        await store.games.commit(game_id, commands.ComputerMove(uci, ply, 20), store.time.now_ms())
        await ann.move(game_id, reply)
    return game_id


async def random_game(ann, bob):
    seek = {"time_control": "10+0", "rated": True}
    await ann.post("/v1/seek", seek)
    return (await bob.post("/v1/seek", seek, wait=30))["game_id"]


async def taken_back(ann, bob):
    game_id = await ann.game_with(bob, time_control="3d", takebacks=True)
    await play(ann, bob, game_id, ["e4", "e5", "Nf3"])
    await ann.act(game_id, "takeback", action="offer")
    await bob.act(game_id, "takeback", action="decline")
    await bob.move(game_id, "Nc6")
    await bob.act(game_id, "takeback", action="offer")
    await ann.act(game_id, "takeback", action="accept")
    await bob.refused(game_id, "moves", move="Nc6", ply=4)
    return game_id


async def live_games(store, ann, bob):
    friendly = await ann.game_with(bob, time_control="3+2", touch_move=True, draws="claim")
    await ann.post(f"/v1/games/{friendly}/moves", {"move": "e4"}, headers={"Idempotency-Key": "one"})
    await bob.move(friendly, "c5")
    await store.games.credit_delay(friendly, ann.id, (store.time.now_ms(), store.time.now_ms() + 100))
    await ann.act(friendly, "touch", square="g1")
    await ann.act(friendly, "touch", square="c5")
    await bob.act(friendly, "draw", action="offer")
    await (await ann.socket()).close()
    await bob.game_when(friendly, lambda game: game["claim_win_at"])
    local = await bob.local_game(fen="8/4P3/8/8/8/k7/8/K6R w - - 0 60")
    await bob.move(local, "e8=N")
    computer = (await bob.post("/v1/games", {"mode": "computer", "color": "black"}, expect=201))["id"]
    return [friendly, local, computer, await taken_back(ann, bob), await random_game(ann, bob)]


async def arranged_games(store, ann, bob):
    """For each mode that others start: one whose ruling was corrected, and a live one with added time."""
    players = [await store.players.find(one.id) for one in (ann, bob)]
    settings, finished, live = Settings(TimeControl.parse("30+0")), [], []
    for mode, board in (("arranged", None), ("tournament", TournamentBoard("club", 1, 2))):
        arrangement = Arrangement(60_000, (("Event", "Club night"),), b'{"table": 2}', board)
        for games in (finished, live):
            games.append(
                (
                    await Actions(store).starter.start_between(
                        *players, settings, mode, arrangement=arrangement
                    )
                ).id
            )
            await play(ann, bob, games[-1], ["c4", "g6"])
        await store.games.commit(live[-1], commands.AddTime(1, 15_000), store.time.now_ms())
        for winner in (0, 1):
            await store.games.commit(finished[-1], commands.Rule(winner, Ruling()), store.time.now_ms())
            await ann.game_when(finished[-1], lambda game: game["settled"])
    return finished, live


async def make(stem, server, computer, redis_url, database_url):
    stores = ("--redis-url", redis_url, "--database-url", database_url)
    async with aiohttp.ClientSession() as http, open_store(redis_url, database_url=database_url) as store:
        anyone = Client(http, server.url)
        club = Club(anyone, store)
        school = School(club)
        with computer:
            await club.make_past()
        await school.make_past()
        print(await output_of("archive", *stores))
        bot_token = await output_of("token", "KeptBot", "--bot", *stores)
        await club.make_present(Client(http, server.url, bot_token.strip()))
        await school.make_present()
        ann, bob, gone = [await anyone.guest(name) for name in ("Ännchen", "Bob", "Gone")]
        finished = [*await finished_games(store, ann, bob), await gone.game_with(bob)]
        await gone.call("DELETE", "/v1/me")
        for game_id in finished:
            await anyone.game_when(game_id, lambda game: game["settled"])
        ruled, extended = await arranged_games(store, ann, bob)
        finished, live = finished + ruled, extended + await live_games(store, ann, bob)
        server.kill()
        await asyncio.sleep(2.5)
        server.start()
        room = await ann.post("/v1/rooms", {"time_control": "1+0"}, expect=201)
        challenge = await ann.post("/v1/challenges", {"opponent": bob.id}, expect=201)
        await store.puzzles.add("2100-01-01", "6k1/5ppp/8/8/8/8/8/R3K3", "a line that is kept as it is")
        await club.read_all()
        answers = {
            "players": [
                {"token": one.token, "me": await one.get("/v1/me"), "career": await one.get("/v1/me/career")}
                for one in (ann, bob)
            ],
            "games": [await anyone.game(game_id) for game_id in finished + live],
            "room": room["code"],
            "challenge": challenge["id"],
        }
        server.kill()
        await club.leave_work()
        await school.leave_work()
        print(await output_of("backup", f"{stem}.gz", *stores))
        return answers | {"club": club.notes, "school": school.notes}


if __name__ == "__main__":
    # `arbiter backup` does not replace the file of another store.
    Path(f"{sys.argv[1]}.gz").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder, Redis(folder) as redis:
        sqlite_url = f"sqlite:///{folder}/archive.sqlite"
        options = ("--database-url", sqlite_url, "--admin-key", ADMIN_KEY, "--jwt-key", JWT_SECRET)
        options += ("--moderator-key", f"Ms Lee:{MODERATOR_KEY}")
        thinker = Arbiter(folder, redis.url, *options, roles=["computer"])
        with Arbiter(folder, redis.url, *options, roles=ROLES) as arbiter:
            noted = asyncio.run(make(sys.argv[1], arbiter, thinker, redis.url, sqlite_url))
    Path(f"{sys.argv[1]}.json").write_text(json.dumps(noted, ensure_ascii=False) + "\n", encoding="utf-8")
