"""A server with a cast for every row, and the walk through the table."""

import asyncio
from dataclasses import dataclass

from tests.access.asking import NOT_FOUND, ask
from tests.access.cast import KEY_OPTIONS, MADE_UP, METADATA, PLAYERS_CHAT, SCHOOL, Cast, kind_of_cast
from tests.access.rules import IN, MISSING, OUTSIDERS
from tests.access.table import TABLE
from tests.support.clients import Client, eventually
from tests.support.operating import new_prefix
from tests.support.processes import Arbiter

_ROWS_AT_ONCE = 8


def archiving_server(folder, redis):
    options = ["--key-prefix", new_prefix(), *KEY_OPTIONS, "--archive-after", "1s"]
    options += ["--database-url", f"sqlite:///{folder / 'archive.sqlite'}"]
    return Arbiter(folder, redis.url, *options, roles=["game", "matchmaker", "scorekeeper"])


@dataclass
class Stage:
    casts: dict

    @classmethod
    async def set_up(cls, http, server, *, in_closed_group=False):
        kinds, stranger = dict.fromkeys(map(kind_of_cast, TABLE)), Client(http, server.url)
        casts = await _in_turns(
            Cast.gather(stranger, **dict(needs), in_closed_group=in_closed_group) for _, needs in kinds
        )
        to_archive = sum(scene.is_archived for cast in casts for scene in cast.scenes)

        async def are_archived():
            return await asyncio.to_thread(server.metric, "arbiter_archive_moves_total") == to_archive

        await eventually(are_archived)
        return cls(dict(zip(kinds, casts, strict=True)))

    async def walk(self, rows, find_faults, callers):
        found = await _in_turns(find_faults(row, self.casts[kind_of_cast(row)], callers) for row in rows)
        faults = [fault for of_row in found for fault in of_row]
        assert not faults, "\n".join(faults)

    async def cursors(self):
        """They change with any change to a game."""
        return [
            (await cast.admin.game(scene.ids["game_id"]))["cursor"]
            for cast in self.casts.values()
            for scene in cast.scenes
        ]


async def _in_turns(works):
    turns = asyncio.Semaphore(_ROWS_AT_ONCE)

    async def in_turn(work):
        async with turns:
            return await work

    return await asyncio.gather(*map(in_turn, works))


async def faults_in(row, cast, callers):
    """Returns how the answers to these callers differ from what the row says."""
    values = await cast.values_for(row)
    return [
        fault
        for scene in (cast.scenes if row.subject else [None])
        for caller in callers
        for fault in await _try(row, cast, scene, caller, values)
    ]


async def _try(row, cast, scene, caller, values):
    client, faults = cast.callers[caller], []
    values = values | {"token": client.token or "none"} | (scene.ids if scene else {})
    answer, expected = await ask(client, row, values), row.expects(caller, scene and scene.visibility)
    verdict, is_hidden = answer.verdict, scene and scene.visibility == "private" and caller in OUTSIDERS
    if scene and (is_hidden or verdict == NOT_FOUND):
        made_up = await ask(client, row, values | MADE_UP)
        is_alike = made_up == answer.with_id(values[row.subject], MADE_UP[row.subject])
        if is_hidden and not is_alike:
            faults.append(f"can tell it from a missing game: {answer} and {made_up}")
        if verdict == NOT_FOUND and not is_alike:
            verdict = IN  # the game was found, and something within it was not
    if (MISSING if verdict == NOT_FOUND else verdict) != expected:
        faults.append(f"expected {expected}, got {verdict}: {answer.status} {answer.text[:200]}")
    if PLAYERS_CHAT in answer.text and caller in OUTSIDERS:
        faults.append("was shown the players' chat")
    if METADATA in answer.text and caller != "admin":
        faults.append("was shown metadata")
    if SCHOOL in answer.text and caller != "admin" and (caller == "moderator" or not row.names_groups):
        faults.append("was shown a player's group")
    for other in cast.scenes:
        is_named = any(name in answer.text for name in other.ids.values())
        if is_named and other is not scene and other.visibility != "public" and caller in OUTSIDERS:
            faults.append(f"was told what leads to a game ({other})")
        if row.lists_public and verdict == IN and str(other) == "public, live" and not is_named:
            faults.append("was not shown the public game")
    return [f"{row.name} as {caller}{f' ({scene})' if scene else ''}: {fault}" for fault in faults]
