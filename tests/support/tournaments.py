"""A tournament, driven through the public API."""

import asyncio

from tests.support.clients import eventually


class Event:
    """`players` are clients, by id."""

    def __init__(self, organiser, view):
        self.organiser, self.id, self.code, self.players = organiser, view["id"], view["code"], {}
        self.path = f"/v1/tournaments/{self.id}"

    @classmethod
    async def create(cls, anyone, system="swiss", players=0, *, organiser=None, **settings):
        organiser = organiser or await anyone.guest("Organiser")
        body = {"name": "Club night", "system": system, "time_control": "5+0", "pause_ms": 0} | settings
        event = cls(organiser, await organiser.post("/v1/tournaments", body, expect=201))
        for _ in range(players):
            await event.enter(await anyone.guest(f"Player {len(event.players) + 1}"))
        return event

    async def enter(self, player):
        await player.post(f"/v1/tournaments/{self.code}/join")
        self.players[player.id] = player
        return player

    async def appoint(self, player):
        """Makes the player a co-organiser."""
        link = await self.do("organiser-link")
        await player.post(f"/v1/tournaments/{self.code}/organisers", {"key": link["key"]})
        return player

    async def do(self, verb, **body):
        return await self.organiser.post(f"{self.path}/{verb}", body)

    async def change(self, **body):
        return await self.organiser.call("PATCH", self.path, body)

    async def set_team(self, team_id, **body):
        return await self.organiser.call("PUT", f"{self.path}/teams/{team_id}", body)

    async def read(self, part="", **query):
        return await self.organiser.get(f"{self.path}/{part}".rstrip("/"), **query)

    async def when(self, condition, part="", **query):
        async def check():
            status, found = await self.organiser.send("GET", f"{self.path}/{part}".rstrip("/"), **query)
            return found if status == 200 and condition(found) else None

        return await eventually(check)

    async def round(self, number):
        """Its pairings, once there are any."""
        return (await self.when(lambda _: True, f"rounds/{number}"))["pairings"]

    async def board(self, round_number, number):
        """Its pairing, once there is one."""
        return await self.when(bool, f"rounds/{round_number}/boards/{number}")

    async def end(self):
        return await self.when(lambda view: view["final"])

    async def points(self):
        return {row["player"]["id"]: row["points"] for row in (await self.read("standings"))["standings"]}

    async def me(self, player):
        return (await player.get(self.path))["me"]

    def seated(self, pairing):
        return self.players[pairing["white"]["id"]], self.players[pairing["black"]["id"]]

    async def win(self, pairing, color="white"):
        await self.players[pairing["black" if color == "white" else "white"]["id"]].act(
            pairing["game_id"], "resign"
        )

    async def draw(self, pairing):
        for player, action in zip(self.seated(pairing), ("offer", "accept"), strict=True):
            await player.act(pairing["game_id"], "draw", action=action)

    async def play_round(self, number):
        """White wins every game."""
        pairings = await self.round(number)
        await asyncio.gather(*(self.win(pairing) for pairing in pairings if pairing["game_id"]))
        return pairings

    async def set_result(self, pairing, result, **body):
        path = f"{self.path}/rounds/{pairing['round']}/boards/{pairing['board']}"
        return await self.organiser.call("PUT", path, {"result": result, **body})
