"""The players and games that a row is tried on."""

import secrets
import time
from dataclasses import dataclass

from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.support.clients import Client, eventually
from tests.support.processes import ADMIN_KEY
from tests.support.real_games import win

VISIBILITIES = ("public", "unlisted", "private")
PLAYERS_CHAT = "Between ourselves"
METADATA = "Only for the back end"
MODERATOR_KEY = "the-key-of-the-access-tests-moderator"
KEY_OPTIONS = ("--admin-key", ADMIN_KEY, "--moderator-key", f"Ms Lee:{MODERATOR_KEY}")
# A member's id and name begin with the first of these, and their group's with the second.
MEMBER, SCHOOL = "pupil", "northside"
HANDSHAKE = {"Connection": "Upgrade", "Upgrade": "websocket"}
HANDSHAKE |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
TOURNAMENT = {"name": "Cup", "system": "round_robin", "time_control": "30+0", "first_move_ms": 600_000}
CUP = {"system": "knockout", "team_boards": 2}
_WAYS = {"challenge_id": "challenge", "tournament_id": "tournament"}
MADE_UP = {"game_id": "zzzzzzzz", "code": "ZZZZZZ", "challenge_id": "zzzzzzzz", "tournament_id": "zzzzzzzz"}


@dataclass
class Scene:
    """A game in which White has moved and chatted. `ids` are its own, and that of what led to it."""

    visibility: str
    is_archived: bool
    ids: dict

    def __str__(self):
        return f"{self.visibility}, {'archived' if self.is_archived else 'live'}"


class Cast:
    def __init__(self, stranger):
        self.admin = BackEnd(stranger.http, stranger.url, ADMIN_KEY)
        moderator = Client(stranger.http, stranger.url, MODERATOR_KEY)
        self.callers = {"stranger": stranger, "admin": self.admin, "moderator": moderator}
        self.white, self.closed_group_id, self.scenes = None, None, []
        self.open_streams = []  # A response that nothing refers to would be closed.

    @classmethod
    async def gather(cls, stranger, *, with_games, way, with_bots, in_closed_group=False):
        """With `in_closed_group`, only `outsider` and `rival` are not members. The rival has another closed group."""
        cast, players = cls(stranger), {}
        if in_closed_group:
            cast.closed_group_id = await cast.new_group(SCHOOL, closed=True)
            players["outsider"] = await cast.admin.user()
            players["rival"] = await cast.admin.user(groups=[await cast.new_group("rivals", closed=True)])
        white = cast.white = await cast.new_player()
        players |= {name: await cast.new_player() for name in ("spectator", "blocked", "banned", "opponent")}
        cast.callers |= players
        for player in players.values() if with_bots else ():
            await player.post("/api/bot/account/upgrade")
        await white.call("PUT", f"/v1/me/blocks/{players['blocked'].id}")
        await cast.admin.call("PUT", f"/v1/admin/bans/{players['banned'].id}")
        await cast.admin.call("PUT", player_path(white.id), {"metadata": {"note": METADATA}})
        for is_archived in (True, False) if with_games else ():
            for visibility in VISIBILITIES:
                cast.scenes.append(await cast._scene(visibility, is_archived, way))
        return cast

    async def new_group(self, name, *, closed):
        group_id = f"{name}:{secrets.token_hex(4)}"
        await self.admin.call("PUT", f"/v1/admin/groups/{group_id}", {"name": name, "closed": closed})
        return group_id

    async def set_closed(self, *, closed):
        await self.admin.call("PUT", f"/v1/admin/groups/{self.closed_group_id}", {"closed": closed})

    async def new_player(self):
        if self.closed_group_id is None:
            return await self.callers["stranger"].guest()
        fields = {"name": MEMBER, "groups": [self.closed_group_id], "ratings": {"blitz": 2_000}}
        return await self.admin.user(f"{MEMBER}-{secrets.token_hex(4)}", **fields)

    @property
    def values(self):
        return {
            "player_id": self.white.id,
            "username": self.white.id,
            "opponent": self.callers["opponent"].id,
        }

    async def values_for(self, row):
        return self.values | row.values | (await row.prepare(self) if row.prepare else {})

    async def _scene(self, visibility, is_archived, way):
        white, black = self.white, self.callers["opponent"]
        settings = {"visibility": visibility, "color": "white", "takebacks": True, "chat": "players"}
        if way in ("tournament", "cup"):
            return Scene(visibility, is_archived, await self._tournament(visibility, is_archived, way))
        if way == "open challenge":
            game_id = (await white.post("/api/challenge/open", settings))["id"]
            for player, color in ((white, "white"), (black, "black")):
                await player.post(f"/api/challenge/{game_id}/accept", color=color)
            ids = {"game_id": game_id, "challenge_id": game_id}
        elif way == "challenge":
            made = await white.post("/v1/challenges", settings | {"opponent": black.id}, expect=201)
            await black.post(f"/v1/challenges/{made['id']}/accept")
            ids = {"game_id": made["id"], "challenge_id": made["id"]}
        else:
            code = (await white.post("/v1/rooms", settings, expect=201))["code"]
            ids = {"game_id": (await black.post(f"/v1/rooms/{code}/join"))["id"], "code": code}
        await white.move(ids["game_id"], "e4", 1)
        await white.act(ids["game_id"], "chat", text=PLAYERS_CHAT)
        if is_archived:
            await white.act(ids["game_id"], "abort")
        return Scene(visibility, is_archived, ids)

    async def _tournament(self, visibility, is_over, way):
        """Of one game. White organises it, and plays. A cup is between two teams of one player."""
        white, settings = self.white, TOURNAMENT | {"visibility": visibility, "chat": "players"}
        made = await white.post("/v1/tournaments", settings | (CUP if way == "cup" else {}), expect=201)
        path = f"/v1/tournaments/{made['id']}"
        await self.admin.call("PATCH", path, {"metadata": {"note": METADATA}})
        for team_id, player in (("north", white), ("south", self.callers["opponent"])):
            await player.post(f"/v1/tournaments/{made['code']}/join")
            if way == "cup":
                await white.call("PUT", f"{path}/teams/{team_id}", {"players": [player.id]})
        await white.post(f"{path}/start")

        async def own_game_id():
            return (await white.get(path))["me"]["game_id"]

        game_id = await eventually(own_game_id)
        await white.act(game_id, "chat", text=PLAYERS_CHAT)
        if is_over:
            await white.act(game_id, "resign")
        return {"game_id": game_id, "tournament_id": made["id"]}


def kind_of_cast(row):
    """Rows share their games. One that may change a player has players of its own."""
    with_games = row.method in ("GET", "HEAD") or row.subject is not None
    needs = {
        "with_games": with_games,
        "way": row.way or _WAYS.get(row.subject, "room"),
        "with_bots": "/api/bot/game/" in row.name,
    }
    return None if with_games and not row.lets_outsiders_join else id(row), tuple(needs.items())


async def an_open_room(cast):
    return {"code": (await cast.white.post("/v1/rooms", expect=201))["code"]}


async def a_pending_challenge(cast):
    body = {"opponent": cast.callers["opponent"].id}
    return {"challenge_id": (await cast.white.post("/v1/challenges", body, expect=201))["id"]}


async def an_open_challenge(cast):
    return {"challenge_id": (await cast.white.post("/api/challenge/open", {"visibility": "public"}))["id"]}


async def an_empty_arena(cast):
    arena = TOURNAMENT | {"system": "arena", "visibility": "public"}
    return {"tournament_id": (await cast.white.post("/v1/tournaments", arena, expect=201))["id"]}


async def an_invitation(cast):
    """A private tournament's code, which serves as its id."""
    private = TOURNAMENT | {"visibility": "private"}
    return {"tournament_id": (await cast.white.post("/v1/tournaments", private, expect=201))["code"]}


async def an_invitational(cast):
    """Its organiser enters the players."""
    settings = TOURNAMENT | {"visibility": "public", "entry": {"by_organiser": True}}
    return {"tournament_id": (await cast.white.post("/v1/tournaments", settings, expect=201))["id"]}


async def an_organisers_link(cast):
    invitation = await an_invitation(cast)
    link = await cast.white.post(f"/v1/tournaments/{invitation['tournament_id']}/organiser-link")
    return invitation | {"key": link["key"]}


async def a_group(cast):
    """One that White is in."""
    group_id = cast.closed_group_id or await cast.new_group("club", closed=False)
    await cast.admin.call("PUT", player_path(cast.white.id), {"groups": [group_id]})
    return {"group_id": group_id}


async def an_online_bot(cast):
    bot = await cast.new_player()
    await bot.post("/api/bot/account/upgrade")
    cast.open_streams.append(await bot.http.get(f"{bot.url}/api/stream/event", headers=bot.headers))

    async def is_listed():
        async with bot.http.get(f"{bot.url}/api/bot/online", headers=bot.headers) as response:
            return bot.id in await response.text()

    await eventually(is_listed)
    return {}


async def a_puzzle(cast):
    return {"puzzle_id": (await cast.white.get("/v1/puzzles/daily"))["id"]}


async def a_report(cast):
    report = {"player": cast.callers["opponent"].id, "text": "Rude"}
    return {"report_id": (await cast.white.post("/v1/reports", report, expect=201))["id"]}


async def a_case(cast):
    booster, loser = await cast.new_player(), await cast.new_player()
    for _ in range(4):
        await win(booster, loser, await cast.admin.arrange(booster, loser, rated=True), ["e4", "e5"])
    return {"case_id": (await cast.admin.get("/v1/admin/cases", player=booster.id))["cases"][0]["id"]}


async def a_guest(cast):
    return {"guest_token": (await cast.white.guest()).token}


async def a_pair(cast):
    return {"players": ":".join([(await cast.new_player()).token for _ in range(2)])}


async def a_bulk_pairing(cast):
    """The opponent's, and still to start."""
    form = await a_pair(cast) | {"days": 1, "pairAt": int(time.time() + 3_600) * 1_000}
    return {"bulk_id": (await cast.callers["opponent"].post("/api/bulk-pairing", form))["id"]}
