"""For `make.py`: what is stored about groups, among players of their own, and the checks of it after a restore."""

import time

from store.players.users import UserChange
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import eventually
from tests.support.tournaments import Event

SCHOOL = "school:north"
SCHOOL_PATH = f"/v1/admin/groups/{SCHOOL}"


class School:
    """A closed group. Ida beats Jon, Kim deletes her account, and Lea is on a list that is still to be stored."""

    def __init__(self, club):
        self.club, self.admin, self.notes = club, club.admin, {"hidden": ["/v1/players/ida"]}

    async def make_past(self):
        """What is then archived."""
        club, admin = self.club, self.admin
        await admin.call("PUT", SCHOOL_PATH, {"name": "North School", "closed": True, "chat": False})
        await admin.call("PUT", "/v1/admin/groups/last-year", {"may_organise": False})
        self.ida = await club.account("ida", groups=[SCHOOL], metadata={"class": "5b"})
        self.jon = await club.account("jon", groups=[SCHOOL, "last-year"])
        await admin.call("DELETE", "/v1/admin/groups/last-year")
        game = await admin.lost_by_white(self.jon, self.ida, rated=True, visibility="public")
        self.notes["hidden"].append(f"/v1/games/{game['id']}")
        event = await self._tournament()
        await event.do("start")
        await event.play_round(1)
        await event.end()
        await eventually(lambda: club.has_concluded(event.id))

    async def make_present(self):
        """What stays in Redis."""
        await self._tournament()
        await (await self.club.account("kim", groups=[SCHOOL])).call("DELETE", "/v1/me")

    async def leave_work(self):
        """With no server running."""
        await self.club.store.enrolments.begin([UserChange("lea", "Lea", groups=frozenset([SCHOOL]))])

    async def _tournament(self):
        event = await Event.create(self.club.anyone, organiser=self.ida, rounds=1, visibility="public")
        for player in (self.ida, self.jon):
            await event.enter(player)
        self.notes["hidden"].append(event.path)
        return event


async def check_the_school_is_back(noted, admin):
    async def member_ids():
        return [one["id"] for one in (await admin.get(f"{SCHOOL_PATH}/players"))["players"]]

    async def leader_ids(caller, **query):
        board = await caller.get("/v1/leaderboard", speed="blitz", provisional="true", **query)
        return [row["id"] for row in board["players"]]

    async def has_lea():
        return (await admin.send("GET", player_path("lea")))[1].get("name") == "Lea"

    jon, outsider = admin.with_jwt("jon"), admin.with_jwt("cleo")
    for path in noted["hidden"]:
        assert await outsider.refusal("GET", path) == (404, "not_found"), path
        await jon.get(path)
    assert {"ida", "jon"}.isdisjoint(await leader_ids(outsider))
    assert await leader_ids(jon, group=SCHOOL) == ["ida", "jon"]
    assert (await admin.get(player_path("ida")))["metadata"] == {"class": "5b"}
    assert (await admin.get(player_path("jon")))["groups"] == [SCHOOL]

    await eventually(has_lea)
    assert await member_ids() == ["ida", "jon", "lea"]
    await admin.with_jwt("kim", iat=int(time.time())).get("/v1/me")
    assert (await admin.get("/v1/admin/groups"))["groups"] == [
        {"id": SCHOOL, "name": "North School", "closed": True, "chat": False, "may_organise": True}
        | {"players": len(["ida", "jon", "kim", "lea"])}
    ]
    assert await outsider.refusal("GET", "/v1/players/kim") == (404, "not_found")
