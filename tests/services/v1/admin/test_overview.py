import json

from services.actions.live_figures import MoveDelay, delay_of
from store.fleet.roster import MoveFigures
from tests.support.clients import SLOW_MATE, eventually, play
from tests.support.operating import output_of


async def test_a_private_archived_game_is_found_exported_read_and_corrected(back_end):
    white, black = await back_end.user(name="Findable Zoë"), await back_end.user()
    game_id = await back_end.arrange(white, black, rated=True, visibility="private", metadata={"match": 1})
    await white.act(game_id, "chat", text="Good luck")
    await play(white, black, game_id, SLOW_MATE)
    live_id = await back_end.arrange(black, white)
    await eventually(lambda: _archive_holds_all(back_end))

    page = await back_end.get("/v1/admin/games", player=white.id, limit=1)
    rest = await back_end.get("/v1/admin/games", player=white.id, cursor=page["next"])
    assert [(game["id"], game["metadata"]) for game in page["games"] + rest["games"]] == [
        (live_id, None),
        (game_id, {"match": 1}),
    ]
    assert rest["next"] is None
    pgn = await back_end.get("/v1/admin/games.pgn", status="finished", mode="arranged")
    assert game_id in pgn and live_id not in pgn
    assert await back_end.get("/v1/admin/games.pgn", until=1) == ""
    assert [
        player["id"] for player in (await back_end.get("/v1/admin/players", q="findable zoe"))["players"]
    ] == [white.id]
    assert len((await back_end.get(f"/v1/games/{game_id}/times"))["moves"]) >= 2
    assert "Good luck" in str((await back_end.get(f"/v1/admin/games/{game_id}"))["chat_lines"])

    assert (await back_end.rule(game_id, "1-0"))["rating_changes"] == {"white": 162, "black": -162}
    assert [(await back_end.blitz(player))["rating"] for player in (white, black)] == [1662, 1338]


async def _archive_holds_all(back_end):
    status = await back_end.get("/v1/admin/status")
    return status["archive"]["games"] and not any(
        status["queues"][kind]["filed"] for kind in ("settle", "archive")
    )


async def test_without_a_database_the_download_fails_before_its_headers(admin):
    for path in ("/v1/admin/games", "/v1/admin/games.pgn"):
        assert await admin.refusal("GET", path) == (501, "needs_database")
        await admin.get(path, status="active", until=1)


async def test_the_status_is_that_of_the_command(back_end, app_server):
    printed = json.loads(await output_of("status", "--json", "--data-dir", app_server.data_dir))
    answered = await back_end.get("/v1/admin/status")
    assert answered.keys() == printed.keys()
    for field in ("roles", "topology", "problems", "format"):
        assert answered[field] == printed[field]


async def test_live_figures_count_the_moves_of_other_processes(admin, anyone, second_server):
    white, black, game_id = await anyone.pair(time_control="5+0")
    await play(white.on(second_server), black.on(second_server), game_id, ["e4", "e5"])
    await white.move(game_id, "Nf3")
    elsewhere = second_server.metric("arbiter_moves_total")

    async def has_counted_them():
        figures = await admin.get("/v1/admin/live")
        processes = (await admin.get("/v1/admin/status"))["processes"]
        counts = [process["moves"]["stored"] for process in processes]
        return elsewhere in counts and figures["moves"] == sum(counts) > elsewhere and figures

    figures = await eventually(has_counted_them)
    assert figures["processes"] >= 2 and figures["complete"]
    assert figures["live_games"] == figures["queues"]["deadline"]["filed"] >= 1
    assert figures["moves_per_s"] > 0 and figures["move_delay"]["mean_ms"] > 0


def test_the_delay_is_of_all_moves_together():
    quick, slow = MoveFigures(delay_counts=(98,), delay_sum_ms=49), MoveFigures(0, 0, (0, 0, 0, 2), 16)
    assert delay_of([quick, MoveFigures(), slow]) == MoveDelay(0.65, 1, 10)
    assert delay_of([MoveFigures(delay_counts=(0,) * 11 + (1,), delay_sum_ms=9_000)]).p99_ms == 2_500
    assert delay_of([MoveFigures()]) is None
