"""The tournaments that a release has run keep their standings, and an upgrade does not interrupt one."""

import asyncio
import re
from functools import partial

import pytest

from store.fleet.formats import FORMAT
from tests.releases.released import stored_format
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import Client, eventually, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter, wait_until
from tests.support.tournaments import Event
from tests.tournaments.checkers import Checked, checked_standings

pytestmark = pytest.mark.system

OPTIONS = ("--admin-key", ADMIN_KEY)
PATIENT = {"first_move_ms": 600_000}
TRF_POINTS = slice(80, 84)


async def draw(event, pairing):
    await play(*event.seated(pairing), pairing["game_id"], ["e4", "e5"])
    await event.draw(pairing)


async def a_swiss_with_namesakes(anyone, rounds_played):
    """It has three rounds, with a draw, a win and a bye in each."""
    event = await Event.create(anyone, "swiss", 3, rounds=3, **PATIENT)
    for _ in range(2):
        await event.enter(await anyone.guest("Sam"))
    await event.do("start")
    for number in range(1, rounds_played + 1):
        drawn, won, _ = await event.round(number)
        await draw(event, drawn)
        await event.win(won)
    await (event.end() if rounds_played == 3 else event.round(rounds_played + 1))
    return event


async def an_arena_with_early_draws(anyone):
    event = await Event.create(anyone, "arena", 2, **PATIENT)
    await event.do("start")
    for number, end_game in enumerate([draw, Event.win, draw], 1):
        await end_game(event, *await event.round(number))
    await event.round(4)
    return event


async def a_round_robin_that_two_leave(anyone):
    """After round 1 the first player withdraws, and the second comes no more."""
    event = await Event.create(anyone, "round_robin", 6, first_move_ms=4_000, pause_ms=None)
    leaver, absentee, *_ = event.players.values()
    await event.do("start")
    await event.play_round(1)
    await leaver.post(f"{event.path}/withdraw")
    for number in range(2, 6):
        await event.when(lambda view: view["games_in_play"] == 0)
        await event.do("next-round")
        for pairing in [one for one in await event.round(number) if one["game_id"]]:
            white, black = event.seated(pairing)
            if black is absentee:
                await white.move(pairing["game_id"], "e4")
            elif white is not absentee:
                await event.win(pairing)
    await event.end()
    return event


def figures_in(page):
    return [
        (row["player"]["id"], row["rank"], row["number"], row["points"], row["tiebreaks"], row["games"])
        for row in page["standings"]
    ]


async def assert_they_stand(noted, reader):
    for event, before in noted.items():
        view, crosstable = await reader.get(event.path), await reader.get(f"{event.path}/crosstable")
        assert figures_in(await reader.get(f"{event.path}/standings")) == figures_in(crosstable) == before
        rows = crosstable["standings"]
        assert len({row["player"]["name"] for row in rows}) == len(rows)
        for row in rows:
            assert sum(line["points"] or 0 for line in row["results"]) == row["points"], row
        if view["system"] != "arena":
            trf = await reader.get(f"{event.path}/trf")
            lines = [line for line in trf.splitlines() if line.startswith("001")]
            points = {int(line[4:8]): float(line[TRF_POINTS]) for line in lines}
            complete_rounds = view["round"] - (not view["final"])  # A TRF holds no round that is in play.
            assert points == {
                row["number"]: sum(
                    line["points"] for line in row["results"] if line["round"] <= complete_rounds
                )
                for row in rows
            }
            assert not view["final"] or [one for one in checked_standings(trf) if one.points] == [
                Checked(number, rank, points, tuple(tiebreaks.values()))
                for _, rank, number, points, tiebreaks, _ in before
                if points
            ]


async def archive_three(run_command, server):
    """A tournament can be moved only a moment after its end."""
    moved = []

    async def are_moved():
        moved.extend(
            re.findall(r"(\d+) tournament", await run_command("archive", "--data-dir", server.data_dir))
        )
        return sum(map(int, moved)) == 3

    await eventually(are_moved)


def move_to(server, event):
    event.organiser = event.organiser.on(server)
    event.players = {player_id: player.on(server) for player_id, player in event.players.items()}


async def test_a_releases_tournaments_keep_their_standings(release, start, tmp_path, http):
    if release.stored_format < 3:
        pytest.skip("this release had no tournaments")
    old = start(Arbiter(tmp_path, None, *OPTIONS, program=release.program))
    anyone, admin = Client(http, old.url), BackEnd(http, old.url, ADMIN_KEY)
    events = arena, running_swiss, *_ = await asyncio.gather(
        an_arena_with_early_draws(anyone),
        a_swiss_with_namesakes(anyone, 2),
        a_swiss_with_namesakes(anyone, 3),
        an_arena_with_early_draws(anyone),
        a_round_robin_that_two_leave(anyone),
    )
    await arena.do("finish")
    await arena.win(*await arena.round(4))  # It comes too late to count.
    await arena.end()
    noted = {event: figures_in(await event.read("standings")) for event in events}
    assert [points for _, _, _, points, _, _ in noted[arena]] == [4, 2]
    await asyncio.to_thread(release.output_of, "backup", tmp_path / "backup.gz", "--data-dir", old.data_dir)

    await archive_three(partial(asyncio.to_thread, release.output_of), old)
    old.stop()

    from_archive, from_redis = (Arbiter(tmp_path / name, None, *OPTIONS) for name in (".", "elsewhere"))
    await output_of("restore", tmp_path / "backup.gz", "--data-dir", from_redis.data_dir)
    for server in start(from_archive, from_redis):
        await assert_they_stand(noted, admin.on(server))
    await archive_three(output_of, from_redis)
    await assert_they_stand(noted, admin.on(from_redis))

    move_to(from_archive, running_swiss)
    await running_swiss.play_round(3)
    await running_swiss.end()
    noted[running_swiss] = figures_in(await running_swiss.read("standings"))
    assert sum((await running_swiss.points()).values()) == 9
    await assert_they_stand(noted, admin.on(from_archive))


@pytest.mark.parametrize(
    "old_roles", [["game"], ["game", "matchmaker"]], ids=["new-director", "old-director"]
)
async def test_a_swiss_runs_on_both_releases_and_the_new_rules_wait_for_the_upgrade(
    old_roles, release_before, start, redis, tmp_path, http
):
    new_roles = {"game", "matchmaker", "timekeeper", "scorekeeper"} - set(old_roles[1:])
    old = start(Arbiter(tmp_path, redis.url, *OPTIONS, roles=old_roles, program=release_before.program))
    new = start(Arbiter(tmp_path, redis.url, *OPTIONS, roles=sorted(new_roles)))
    admin = BackEnd(http, new.url, ADMIN_KEY)
    event = await a_swiss_with_namesakes(Client(http, new.url), 1)
    player_path = f"{event.path}/players/{next(iter(event.players))}"
    await event.change(name="Renamed")
    await admin.call("PATCH", player_path, {"name": "Renamed"})

    ordinary = {"name": "Cup", "system": "swiss", "time_control": "5+0"}
    new_settings = {
        "system": "knockout",
        "team_boards": 2,
        "entry": {"min_rating": 1},
        "keep_apart": "school:",
    }
    new_settings |= {"byes": 2, "metadata": {"id": 1}}
    requests = [("POST", "/v1/tournaments", ordinary | {name: value}) for name, value in new_settings.items()]
    requests += [
        ("PATCH", event.path, {"metadata": {"id": 1}}),
        ("PATCH", player_path, {"disqualified": True}),
        ("POST", f"{event.path}/organiser-link", None),
        ("PUT", f"{event.path}/rounds/1/boards/1", {"result": "0-0"}),
    ]
    for request in requests:
        status, problem = await admin.send(*request)
        assert status == 503 and "upgrade" in problem["detail"], request
    assert len((await admin.get("/v1/tournaments"))["tournaments"]) == 1

    await event.play_round(2)
    move_to(old, event)
    await event.play_round(3)
    await event.end()
    await assert_they_stand({event: figures_in(await event.read("standings"))}, admin)
    assert old.errors() == []

    old.stop()
    await asyncio.to_thread(wait_until, lambda: stored_format(redis) == FORMAT, "the format to rise")

    async def makes_a_knockout():
        return (await admin.send(*requests[0]))[0] == 201

    await eventually(makes_a_knockout)
