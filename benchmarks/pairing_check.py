"""Plays seeded Swiss events through the API, and has another program check each round of their TRF.

`python -m benchmarks.pairing_check CHECKER`, where CHECKER takes `--dutch FILE -c`, as bbpPairings does.

As a control, the checker must refuse each file once its first colour is reversed. It takes the players who may
not meet from the file itself, so it does not check that Arbiter chose the right ones.
"""

import argparse
import asyncio
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import uvloop

from services.bench.load import client_session
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import play
from tests.support.processes import ADMIN_KEY, ARBITER, Arbiter, Redis

FEWEST_PLAYERS = 5
EVENTS_AT_ONCE = 5
MOST_SCHOOLS = 8
# Waiting for a no-show is slow. So only every third event does, for one round; other forfeits are declared.
NO_SHOW_ROUND, NO_SHOW_AFTER_MS = 2, 45_000
ENDINGS = {"1-0": 38, "0-1": 31, "draw": 20, "0-0": 1, "white absent": 4, "black absent": 4, "both absent": 2}
FORFEITS = {"white absent": "0-1", "black absent": "1-0", "both absent": "0-0"}
MARKS = {
    "U": "pairing byes",
    "H": "half-point byes",
    "Z": "rounds missed",
    "+": "forfeit wins",
    "-": "forfeit losses",
}


class Event:
    def __init__(self, admin, seed, size, counts):
        self.admin, self.seed, self.size, self.counts = admin, seed, size, counts
        self.chance = random.Random(seed)
        self.rounds = min(self.chance.randint(5, 9), size - 2)
        self.has_no_shows = seed % 3 == 0
        self.schools = self.chance.randint(2, MOST_SCHOOLS) if seed % 4 == 0 else 0
        self.entered, self.away, self.disqualified = {}, set(), set()

    async def play(self):
        """Returns its TRF."""
        regulations = {"name": f"Event {self.seed}", "system": "swiss", "time_control": "5+0"}
        regulations |= {
            "rounds": self.rounds,
            "pause_ms": None,
            "byes": 1 + self.seed % 2,
            "keep_apart": "school:" if self.schools else None,
            "first_move_ms": NO_SHOW_AFTER_MS if self.has_no_shows else 600_000,
        }
        self.path = (
            f"/v1/tournaments/{(await self.admin.post('/v1/tournaments', regulations, expect=201))['id']}"
        )
        await self._enter(self.size - self.chance.randint(1, self.size // 5))
        for number in range(1, self.rounds + 1):
            if number > 1:
                await self._come_and_go(number)
            if not await self._pair(number):
                self.counts["events that ran out of pairings"] += 1
                break
            pairings = (await self.admin.get(f"{self.path}/rounds/{number}"))["pairings"]
            games = [
                (one, self.chance.choices([*ENDINGS], ENDINGS.values())[0])
                for one in pairings
                if one["black"]
            ]
            await asyncio.gather(*(self._end(pairing, ending) for pairing, ending in games))
            await self._when(lambda now: now["games_in_play"] == 0)
        await self._when(lambda now: False)
        return await self.admin.get(f"{self.path}/trf")

    async def _pair(self, number):
        """Returns whether the round could be paired. If it waits for those who are away, it is told to go on."""
        await self.admin.post(f"{self.path}/{'start' if number == 1 else 'next-round'}", {})
        now = await self._when(lambda now: now["round"] == number or now["waiting_for"])
        if now["waiting_for"]:
            self.counts["rounds that waited"] += 1
            await self.admin.post(f"{self.path}/next-round", {})
            now = await self._when(lambda now: now["round"] == number)
        return now["round"] == number

    async def _when(self, condition):
        async with asyncio.timeout(180):
            while not (condition(now := await self.admin.get(self.path)) or now["final"]):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        return now

    async def _enter(self, count):
        for _ in range(count):
            rating = {"blitz": self.chance.randint(900, 2400)}
            groups = [f"school:{self.chance.randrange(self.schools)}"] if self.schools else []
            player = await self.admin.user(f"e{self.seed}-{len(self.entered)}", ratings=rating, groups=groups)
            await player.post(f"{self.path}/join")
            self.entered[player.id] = player

    async def _come_and_go(self, number):
        for player in self.entered.values():
            lot = self.chance.random()
            if player.id in self.disqualified:
                continue
            if player.id in self.away:
                if lot < 0.5:
                    await player.post(f"{self.path}/join")
                    self.away.remove(player.id)
                    self.counts["returns"] += 1
            elif lot < 0.02:
                await player.post(f"{self.path}/withdraw")
                self.away.add(player.id)
                self.counts["withdrawals"] += 1
            elif lot < 0.06:
                await player.post(f"{self.path}/bye", {"round": number})
            elif lot < 0.065:
                await self.admin.call("PATCH", f"{self.path}/players/{player.id}", {"disqualified": True})
                self.disqualified.add(player.id)
                self.counts["disqualifications"] += 1
        missing = self.size - len(self.entered)
        late = missing if number >= min(4, self.rounds) else self.chance.randint(0, missing)
        await self._enter(late)
        self.counts["late entries"] += late

    async def _end(self, pairing, ending):
        white, black = (self.entered[pairing[color]["id"]] for color in ("white", "black"))
        game_id = pairing["game_id"]
        board = f"{self.path}/rounds/{pairing['round']}/boards/{pairing['board']}"
        await white.game_when(game_id, bool)
        if ending not in FORFEITS:
            await play(white, black, game_id, ["e4", "e5"])
            if ending == "draw":
                await white.act(game_id, "draw", action="offer")
                await black.act(game_id, "draw", action="accept")
            elif ending == "0-0":
                await white.act(game_id, "resign")
                await self.admin.call("PUT", board, {"result": "0-0"})
                self.counts["games lost by both"] += 1
            else:
                await (black if ending == "1-0" else white).act(game_id, "resign")
        elif self.has_no_shows and pairing["round"] == NO_SHOW_ROUND:
            if ending == "black absent":
                await white.move(game_id, "e4")
            elif ending == "white absent":
                await black.game_when(game_id, bool)  # Black wins by forfeit only after coming to the game.
            absent = {"white absent": [white], "black absent": [black], "both absent": [white, black]}[ending]
            self.away.update(player.id for player in absent)
            self.counts["no-shows"] += len(absent)
        else:
            await self.admin.call("PUT", board, {"result": FORFEITS[ending], "forfeit": True})


def check(checker, path):
    """The number of rounds that the checker read, and its complaint about each that it would pair otherwise."""
    run = subprocess.run([checker, "--dutch", path, "-c"], capture_output=True, text=True, timeout=300)
    before, *rounds = re.split(r".*Round #\d+\n", run.stdout)
    if run.returncode or before or not rounds:
        raise SystemExit(f"The checker did not read {path}: {run.stdout}{run.stderr}")
    return len(rounds), {number: said for number, said in enumerate(rounds, 1) if said.strip()}


def judge(checker, trf, path, counts):
    # A checker that accepts the file with the colours of the draw reversed proves nothing.
    path.write_text(trf.replace("152 W", "152 B").replace("white1", "black1"), "utf-8", newline="")
    assert 1 in check(checker, path)[1], "the checker accepted a wrong pairing"
    if kept_apart := re.findall(r"^260 +(\d+)", trf, re.MULTILINE):
        path.write_text(re.sub(r"(?m)^260 .*\n", "", trf), "utf-8", newline="")
        counts["rounds that kept schoolmates apart"] += len(set(kept_apart))
        counts["rounds refused without record 260"] += len(check(checker, path)[1])
    path.write_text(trf, "utf-8", newline="")
    rounds, complaints = check(checker, path)
    sheets = [line[98::10] for line in trf.splitlines() if line.startswith("001")]
    assert {len(sheet) for sheet in sheets} == {rounds}, "the checker skipped a round"
    marks = Counter("".join(sheets))
    counts.update({name: marks[mark] for mark, name in MARKS.items()})
    counts.update({"events": 1, "games played": marks["1"] + marks["="] // 2, "rounds checked": rounds})
    counts["rounds refused"] += len(complaints)
    print(f"{path.name}: {len(sheets)} players, {rounds} rounds, {len(complaints)} refused", flush=True)
    for number, said in complaints.items():
        print(f"Round {number}:\n{said}")


async def run(options, url, folder):
    counts, places = Counter(), asyncio.Semaphore(EVENTS_AT_ONCE)

    async def play_and_judge(admin, index):
        size = FEWEST_PLAYERS + index * (options.most_players - FEWEST_PLAYERS) // max(1, options.events - 1)
        async with places:
            event = Event(admin, options.seed + index, size, counts)
            trf = await event.play()
        judge(options.checker, trf, folder / f"event-{event.seed}.trf", counts)

    async with client_session() as http:
        admin = BackEnd(http, url, ADMIN_KEY)
        for school in range(MOST_SCHOOLS):
            await admin.call("PUT", f"/v1/admin/groups/school:{school}", {})
        await asyncio.gather(*(play_and_judge(admin, index) for index in range(options.events)))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", type=Path)
    parser.add_argument("--program", type=Path, default=ARBITER, help="the `arbiter` to check")
    parser.add_argument("--events", type=int, default=50, help="their sizes rise evenly")
    parser.add_argument("--most-players", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first event")
    parser.add_argument("--keep", type=Path, help="a folder for the TRF files")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Redis(scratch) as redis:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        with Arbiter(
            scratch, redis.url, "--admin-key", ADMIN_KEY, program=options.program.resolve()
        ) as arbiter:
            try:
                counts = uvloop.run(run(options, arbiter.url, folder))
            finally:
                for error in (errors := arbiter.errors())[:5]:
                    print("The server logged:", error)
    print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    raise SystemExit(bool(counts["rounds refused"] or errors))


if __name__ == "__main__":
    main()
