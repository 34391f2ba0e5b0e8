import secrets

from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.support.clients import eventually


class School(BackEnd):
    """The back end of an app that uses groups."""

    async def group(self, **rules):
        group_id = f"school:{secrets.token_hex(4)}"
        await self.set_rules(group_id, **rules)
        return group_id

    async def set_rules(self, group_id, **rules):
        return await self.call("PUT", f"/v1/admin/groups/{group_id}", rules)

    async def members(self, count, *group_ids, **fields):
        return [await self.user(groups=group_ids, **fields) for _ in range(count)]

    async def closed_class(self, count=2, **rules):
        """Returns the pupils of a new closed group."""
        return await self.members(count, await self.group(closed=True, **rules))

    async def regroup(self, player, *group_ids):
        await self.call("PUT", player_path(player.id), {"groups": group_ids})

    async def groups_of(self, player):
        return (await self.get(player_path(player.id)))["groups"]


async def reason_of(caller, method, path, body=None):
    status, problem = await caller.send(method, path, body)
    assert status >= 400, problem
    return problem.get("reason") or problem["code"]


async def status_becomes(caller, path, status):
    async def has_it():
        return (await caller.send("GET", path))[0] == status

    await eventually(has_it)


async def challenges_end(player):
    async def has_none():
        return not (await player.get("/v1/challenges"))["challenges"]

    await eventually(has_none)
