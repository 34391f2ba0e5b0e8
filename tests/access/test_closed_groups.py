"""Whoever is outside a closed group learns nothing of its members, on any row of the table."""

from functools import partial

import pytest

from tests.access.asking import ask
from tests.access.cast import MEMBER, METADATA, PLAYERS_CHAT, SCHOOL
from tests.access.rules import IN
from tests.access.table import TABLE
from tests.access.walking import Stage, archiving_server, faults_in
from tests.support.clients import eventually

NOT_MEMBERS = ("stranger", "outsider", "rival")
# Any other value that a cast gives a row is taken for a member's, so a new kind of id is checked unasked.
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
    assert await stage.cursors() == before, "an outsider has changed a game"

    # The rest shows that the same requests do find something, for a member and once the groups are open.
    reads = [row for row in TABLE if row.method == "GET"]
    await stage.walk(reads, partial(_withheld_in, secrets), ["spectator"])
    await stage.walk(reads, _groups_shown_in, ["moderator"])
    await _set_closed(stage, closed=False)
    await stage.walk([row for row in reads if row.lists_players], partial(_awaited_in, secrets), ["outsider"])
    await _set_closed(stage, closed=True)
    for member in ("spectator", "opponent"):
        await stage.walk(TABLE, faults_in, [member])


async def _set_closed(stage, *, closed):
    for cast in stage.casts.values():
        await cast.admin.call("PUT", f"/v1/admin/groups/{cast.closed_group_id}", {"closed": closed})


async def _requests_for(row, cast):
    """Yields each scene, with the values for its request and those of them that stand for what is hidden."""
    values = await cast.values_for(row)
    for scene in cast.scenes if row.subject else [None]:
        filled = values | (scene.ids if scene else {})
        names = row.placeholders & filled.keys() - {*row.values, *_NO_SECRET}
        yield scene, filled, {name: filled[name] for name in names}


async def _ask_twice(client, row, values, named):
    """Returns the answer, with made-up ids in the place of those that were sent, and the answer for those ids."""
    values = values | {"token": client.token or "none"}
    made_up = {name: ("Z" if real == real.upper() else "z") * len(real) for name, real in named.items()}
    answer = await ask(client, row, values)
    for name, real in named.items():
        answer = answer.with_id(real, made_up[name])
    return answer, await ask(client, row, values | made_up) if named else answer


def _among(secrets, answer):
    """A cursor or a Lichess username may hold an id in hex."""
    text = f"{answer.text} {answer.headers}"
    return sorted(secret for secret in secrets if secret in text or secret.encode().hex() in text)


async def _leaks_in(secrets, row, cast, callers):
    faults = []
    async for scene, values, named in _requests_for(row, cast):
        for caller in callers:
            answer, missing = await _ask_twice(cast.callers[caller], row, values, named)
            if answer != missing:
                faults.append(f"{row.name} as {caller} ({scene}): got {answer}, and not {missing}")
            if shown := _among(secrets, answer):
                faults.append(f"{row.name} as {caller} ({scene}): was shown {shown} in {answer}")
    return faults


async def _withheld_in(secrets, row, cast, callers):
    (member,), faults = callers, []
    async for scene, values, named in _requests_for(row, cast):
        if row.expects(member, scene and scene.visibility) != IN:
            continue
        answer, missing = await _ask_twice(cast.callers[member], row, values, named)
        if named and answer == missing:
            faults.append(f"{row.name} ({scene}): a member was answered as for what is missing: {answer}")
        # The TV is the same for all, so it shows not even a member the games of their group.
        if row.lists_players and "/tv/" not in row.name and not _among(secrets, answer):
            faults.append(f"{row.name}: a member was shown nothing of their group: {answer}")
    return faults


async def _groups_shown_in(row, cast, callers):
    faults = []
    async for scene, values, named in _requests_for(row, cast):
        for caller in callers:
            answer, _ = await _ask_twice(cast.callers[caller], row, values, named)
            if shown := _among({SCHOOL, METADATA}, answer):
                faults.append(f"{row.name} as {caller} ({scene}): was shown {shown}")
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
