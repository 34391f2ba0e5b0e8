"""Every instant that a caller gives is in Unix milliseconds, on both APIs."""

import time

import pytest

from tests.support.clients import FOOLS_MATE, eventually, play

ARENA = {"name": "Night", "system": "arena", "time_control": "3+2"}
CLOCK = {"clock.limit": 180, "clock.increment": 2}


@pytest.mark.parametrize(
    ("unit", "each_second"), [("seconds", 1), ("microseconds", 10**6), ("nanoseconds", 10**9)]
)
async def test_an_instant_in_another_unit_is_refused_by_name(back_end, unit, each_second):
    at = (int(time.time()) + 3_600) * each_second
    player, other = await back_end.user(), await back_end.user()
    swiss = (await player.post("/api/swiss/new/club", CLOCK | {"nbRounds": 3}))["id"]
    bulk = CLOCK | {"players": f"{player.token}:{other.token}"}
    searches = ("/v1/admin/games", "/v1/admin/games.pgn", f"/api/games/user/{player.id}")
    for client, method, path, body, field in [
        *((back_end, "GET", path, None, field) for path in searches for field in ("since", "until")),
        (back_end, "PUT", f"/v1/admin/bans/{other.id}", {}, "until"),
        (player, "POST", "/v1/tournaments", ARENA, "starts_at"),
        (player, "POST", "/v1/tournaments/check", ARENA, "starts_at"),
        (player, "PATCH", f"/v1/tournaments/{swiss}", {}, "starts_at"),
        (
            player,
            "POST",
            "/api/tournament",
            {"clockTime": 3, "clockIncrement": 2, "minutes": 20},
            "startDate",
        ),
        (player, "POST", "/api/swiss/new/club", CLOCK | {"nbRounds": 3}, "startsAt"),
        (player, "POST", f"/api/swiss/{swiss}/edit", CLOCK | {"nbRounds": 3}, "startsAt"),
        (player, "POST", f"/api/swiss/{swiss}/schedule-next-round", {}, "date"),
        (player, "POST", "/api/bulk-pairing", bulk, "pairAt"),
        (player, "POST", "/api/bulk-pairing", bulk, "startClocksAt"),
    ]:
        for value, words in ((at, f"looks like {unit}"), (time.time() // 1 + 0.5, ""), ("2026-12-25", "")):
            given = {field: value}
            status, answer = await (
                client.send(method, path, **given)
                if body is None
                else client.send(method, path, body | given)
            )
            assert status == 400, (path, given)
            assert all(part in str(answer) for part in (field, "Unix milliseconds", words)), answer


@pytest.mark.parametrize("typed", [2026, 20261231, 20261231235959])
async def test_a_year_or_a_date_without_its_dashes_is_refused(back_end, typed):
    status, answer = await back_end.send("GET", "/v1/admin/games.pgn", since=typed)
    assert status == 400 and f"Unix milliseconds, and {typed} looks like a" in answer["detail"]


async def test_a_bound_that_is_plainly_meant_is_taken(back_end):
    white, black = await back_end.user(), await back_end.user()
    game_id = await back_end.arrange(white, black)
    await play(white, black, game_id, FOOLS_MATE)
    year_2000_ms, year_9999_ms = 946_684_800_000, 253_402_300_799_000
    ends = (year_9999_ms, 10**15 - 1, 8_640_000_000_000_000, 2**53 - 1, 2**63 - 1)
    for path, query in (
        ("/v1/admin/games.pgn", {"player": white.id}),
        (f"/api/games/user/{white.id}", {"max": 1}),
    ):

        async def finds(path=path, query=query, **bound):
            return game_id in await back_end.get(path, **query, **bound)

        await eventually(finds)
        assert all([await finds(since=start) for start in (0, 1, year_2000_ms)])
        assert all([await finds(until=end) for end in ends])
        assert not any([await finds(until=1), await finds(until=year_2000_ms), await finds(since=ends[-1])])
