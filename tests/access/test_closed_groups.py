"""Whoever is outside a closed group learns nothing of its members, on any row of the table."""

import asyncio
import contextlib
from functools import partial

import pytest

from tests.access.asking import ask
from tests.access.cast import MEMBER, METADATA, PLAYERS_CHAT, SCHOOL, Cast
from tests.access.rules import IN, NO_TOKEN_READ
from tests.access.table import TABLE
from tests.access.walking import Stage, archiving_server, faults_in
from tests.support.clients import Client, eventually, play
from tests.support.processes import PATIENCE_S

NOT_MEMBERS = ("stranger", "outsider", "rival")
# Any other value that a cast gives a row is taken for a member's, so a new kind of id is checked without being listed here.
_NO_SECRET = ("puzzle_id", "guest_token", "players")


@pytest.mark.system
@pytest.mark.timeout(600)
async def test_members_are_missing_to_all_but_each_other(http, start, shared_redis, tmp_path):
    server = start(archiving_server(tmp_path, shared_redis))
    stage = await Stage.set_up(http, server, in_closed_group=True)
    ids = {one for cast in stage.casts.values() for scene in cast.scenes for one in scene.ids.values()}
    secrets = {MEMBER, SCHOOL, METADATA, PLAYERS_CHAT, *ids}
    before = await stage.cursors()
    await stage.walk(TABLE, partial(_leaks_in, secrets), NOT_MEMBERS)
    # Where no key counts, a moderator is one more outsider.
    keyless = [row for row in TABLE if row.rule is NO_TOKEN_READ]
    await stage.walk(keyless, partial(_leaks_in, secrets), ["moderator"])
    assert await stage.cursors() == before, "an outsider has changed a game"

    # The rest shows that the same requests do find something, for a member and once the groups are open.
    reads = [row for row in TABLE if row.method == "GET"]
    await stage.walk(reads, partial(_withheld_in, secrets), ["spectator"])
    for cast in stage.casts.values():
        await cast.set_closed(closed=False)
    await stage.walk([row for row in reads if row.lists_players], partial(_awaited_in, secrets), ["outsider"])
    for cast in stage.casts.values():
        await cast.set_closed(closed=True)
    await stage.walk(TABLE, faults_in, ["spectator"])
    await stage.walk(TABLE, faults_in, ["opponent"])
    await stage.walk([row for row in TABLE if row not in keyless], faults_in, ["moderator"])


@pytest.mark.system
async def test_an_outsiders_streams_leave_a_group_that_closes(http, start, shared_redis, tmp_path):
    stranger = Client(http, start(archiving_server(tmp_path, shared_redis)).url)
    cast = await Cast.gather(
        stranger, with_games=True, way="tournament", with_bots=False, in_closed_group=True
    )
    await cast.set_closed(closed=False)
    ids = next(scene.ids for scene in cast.scenes if str(scene) == "public, live")
    white_id = (await cast.admin.game(ids["game_id"]))["white"]["id"]
    members = sorted([cast.white, cast.callers["opponent"]], key=lambda member: member.id != white_id)
    await play(*members, ids["game_id"], ["e4", "e5"])
    # The TV turns to this game only if it must, since it prefers one whose clock is running.
    *_, other_game_id = await stranger.pair(visibility="public")

    outsider, socket = cast.callers["outsider"], await cast.callers["outsider"].socket()
    await socket.do("watch", game_id=ids["game_id"])
    await socket.do("watch_tournament", tournament_id=ids["tournament_id"])
    streams = []
    for row in TABLE:
        if row.never_ends and row.rule["spectator"] == IN and (row.subject or row.lists_players):
            url = outsider.url + row.name.split()[1].format(**ids, **row.values)
            streams.append((row, await http.get(url, headers=outsider.headers | row.headers)))
            await _read_until(streams[-1][1], MEMBER)

    rests = asyncio.gather(*(stream.content.read() for row, stream in streams if row.subject))
    await cast.set_closed(closed=True)
    await socket.expect("error", reason="no_such_game", game_id=ids["game_id"])
    await cast.white.call("PATCH", f"/v1/tournaments/{ids['tournament_id']}", {"name": "Renamed"})
    await socket.expect("error", reason="no_such_tournament")
    assert "Renamed" not in str(socket.received)
    assert "Renamed" not in str(await asyncio.wait_for(rests, PATIENCE_S))
    for row, stream in streams:
        if not row.subject:
            await _read_until(stream, other_game_id)
        stream.close()
    await socket.close()


async def _read_until(stream, text):
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            async for line in stream.content:
                if text in line.decode():
                    return
    pytest.fail(f"{stream.url} never said {text}")


async def _answers_to(row, cast, caller, values):
    """Yields each scene, its answer with made-up ids in the place of the real ones, and those ids' own answer.

    The last is None if the request names nothing of a member's.
    """
    client, missing = cast.callers[caller], {}
    for scene in cast.scenes if row.subject else [None]:
        real = values | (scene.ids if scene else {})
        names = sorted(row.placeholders & real.keys() - {*row.values, *_NO_SECRET})
        made_up = {name: ("Z" if name == "code" else "z") * len(real[name]) for name in names}
        real["token"], key = client.token or "none", str(made_up)
        answer = await ask(client, row, real)
        for name in names:
            answer = answer.with_id(real[name], made_up[name])
        if names and key not in missing:
            missing[key] = await ask(client, row, real | made_up)
        yield scene, answer, missing.get(key)


def _among(secrets, answer):
    """A cursor or a Lichess username may hold an id in hex."""
    text = f"{answer.text} {answer.headers}"
    return sorted(secret for secret in secrets if secret in text or secret.encode().hex() in text)


async def _leaks_in(secrets, row, cast, callers):
    values, faults = await cast.values_for(row), []
    secrets = secrets | {values[name] for name in values.keys() - {*row.values, *_NO_SECRET}}
    for caller in callers:
        async for scene, answer, missing in _answers_to(row, cast, caller, values):
            if missing not in (None, answer):
                faults.append(f"{row.name} as {caller} ({scene}): got {answer}, and not {missing}")
            if shown := _among(secrets, answer):
                faults.append(f"{row.name} as {caller} ({scene}): was shown {shown} in {answer}")
    return faults


async def _withheld_in(secrets, row, cast, callers):
    (member,), faults = callers, []
    async for scene, answer, missing in _answers_to(row, cast, member, await cast.values_for(row)):
        if row.expects(member, scene and scene.visibility) != IN:
            continue
        if answer == missing:
            faults.append(f"{row.name} ({scene}): a member was answered as for what is missing: {answer}")
        # The TV is the same for all, so it shows not even a member the games of their group.
        if row.lists_players and "/tv/" not in row.name and not _among(secrets, answer):
            faults.append(f"{row.name}: a member was shown nothing of their group: {answer}")
    return faults


async def _awaited_in(secrets, row, cast, callers):
    """It waits, since a list may be a moment old."""

    async def are_shown():
        return all([_among(secrets, await ask(cast.callers[one], row, row.values)) for one in callers])

    try:
        await eventually(are_shown)
    except TimeoutError:
        return [f"{row.name}: it shows no player of an open group either"]
    return []
