"""While the archive is down, what is private still gets the very answer that a made-up id gets."""

import asyncio

import pytest

from services.lichess.rematches import next_id
from tests.access.asking import ask
from tests.access.cast import MADE_UP, Cast, kind_of_cast
from tests.access.table import TABLE
from tests.support.clients import Client, eventually
from tests.support.operating import new_prefix
from tests.support.postgresql import Postgres
from tests.support.processes import ADMIN_KEY, Arbiter


@pytest.mark.system
@pytest.mark.timeout(600)
async def test_outsiders_cannot_tell_and_players_are_told_to_wait(http, start, shared_redis, tmp_path):
    async def are_archived():
        with shared_redis.client() as client:
            ids = [scene.ids for cast in casts.values() for scene in cast.scenes if scene.is_archived]
            keys = [f"game:{one['game_id']}" for one in ids]
            keys += [f"tournament:{one['tournament_id']}" for one in ids if "tournament_id" in one]
            return not any(key.decode().endswith(tuple(keys)) for key in client.keys(f"{prefix}*"))

    rows, prefix = [row for row in TABLE if row.subject], new_prefix()
    with Postgres("--fsync=off") as postgres:
        options = ["--key-prefix", prefix, "--admin-key", ADMIN_KEY, "--archive-after", "1s"]
        options += ["--database-url", postgres.url]
        warm = start(
            Arbiter(tmp_path, shared_redis.url, *options, roles=["game", "matchmaker", "scorekeeper"])
        )
        cold = start(Arbiter(tmp_path, shared_redis.url, *options, roles=["game"]))  # it has cached no game
        kinds = dict.fromkeys(kind_of_cast(row)[1] for row in rows)
        casts = {needs: await Cast.gather(Client(http, warm.url), **dict(needs)) for needs in kinds}
        await eventually(are_archived)
        await asyncio.to_thread(postgres.kill)

        faults = [
            fault
            for row in rows
            for server in (cold, warm)
            for fault in await _told_apart(row, casts[kind_of_cast(row)[1]], server)
        ]
        assert not faults, "\n".join(faults)
        for cast in casts.values():
            archived, live = (scene.ids for scene in cast.scenes if scene.visibility == "private")
            player, outsider = cast.white.on(cold), cast.callers["spectator"].on(cold)
            for path in ("/v1/games/{game_id}", "/game/export/{game_id}"):
                await player.get(path.format(**archived), expect=503)
                await player.get(path.format(**live))
            if "tournament_id" in archived:
                await player.get(f"/v1/tournaments/{archived['tournament_id']}", expect=503)
            rematches = (f"/api/challenge/{next_id(ids['game_id'])}/accept" for ids in (archived, MADE_UP))
            assert {(await outsider.send("POST", path))[0] for path in rematches} == {503}
        for server in (cold, warm):
            server.stop()


async def _told_apart(row, cast, server):
    faults = []
    for scene in (scene for scene in cast.scenes if scene.visibility == "private"):
        values = cast.values | row.values | scene.ids
        for caller in ("stranger", "spectator"):
            client = cast.callers[caller].on(server)
            answer, made_up = await ask(client, row, values), await ask(client, row, values | MADE_UP)
            if made_up != answer.with_id(values[row.subject], MADE_UP[row.subject]):
                faults.append(f"{row.name} as {caller} ({scene}): {answer} and {made_up}")
    return faults
