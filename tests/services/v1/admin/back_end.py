import secrets
from urllib.parse import quote

import jwt

from tests.support.clients import FOOLS_MATE, SLOW_MATE, Client, play

JWT_SECRET = "a secret that only the tests of the admin API use"
SECOND_KEY = "the-second-admin-key-of-the-test-server"


def player_path(player_id, rest=""):
    return f"/v1/admin/players/{quote(player_id, safe='')}{rest}"


class BackEnd(Client):
    async def user(self, player_id=None, **fields):
        player_id = player_id or f"user-{secrets.token_hex(5)}"
        await self.call("PUT", player_path(player_id), {"name": "A user", **fields})
        return await self.signed_in(player_id)

    async def signed_in(self, player_id, **fields):
        issued = await self.post(player_path(player_id, "/tokens"), fields, expect=201)
        return Client(self.http, self.url, issued["token"], player_id)

    def with_jwt(self, player_id, **claims):
        token = jwt.encode({"sub": player_id, "exp": 2**32, **claims}, JWT_SECRET)
        return Client(self.http, self.url, token, player_id)

    async def arrange(self, white, black, **fields):
        body = {"white": white.id, "black": black.id, "time_control": "5+0", **fields}
        return (await self.post("/v1/admin/games", body, expect=201))["id"]

    async def lost_by_white(self, white, black, **fields):
        """The game, once it is settled."""
        game_id = await self.arrange(white, black, **fields)
        await play(white, black, game_id, SLOW_MATE if fields.get("rated") else FOOLS_MATE)
        return await self.settled(game_id)

    async def settled(self, game_id):
        return await self.game_when(game_id, lambda game: game["settled"])

    async def rule(self, game_id, result, **options):
        await self.post(f"/v1/admin/games/{game_id}/ruling", {"result": result}, **options)
        return await self.settled(game_id)

    async def blitz(self, player):
        return (await self.get(player_path(player.id)))["ratings"]["blitz"]
