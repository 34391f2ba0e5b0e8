"""A club that holds one tournament after another, with all that an evening brings."""

import asyncio
import contextlib
import itertools
import random

import aiohttp

from tests.faults.entrant import Absentee, Entrant
from tests.faults.line import PATIENCE_S
from tests.faults.player import TIME_CONTROL
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY

FIRST_MOVE_MS = 8_000
NAME = "Evening"
SETTINGS = {
    "swiss": {"system": "swiss", "rounds": 3, "rated": True},
    "round_robin": {"system": "round_robin", "rated": False},
    "arena": {"system": "arena", "duration_ms": 20_000, "rated": True},
    "knockout": {"system": "knockout", "games": 2, "third_place": True, "rated": True},
    "team_swiss": {"system": "swiss", "team_boards": 2, "rounds": 2, "rated": True},
    "cup": {"system": "knockout", "team_boards": 2, "rated": False},
}
_TEAMS = 3  # The members are dealt out to them in turn.
_LOOK_S = 1.0
_LOOKS_AT_A_WAIT = 3
_RESULTS = ["1-0", "0-1", "1/2-1/2"]


def members_for(event, size):
    """Returns the class of each member. A round robin and the team events stay small, to have few rounds."""
    return {
        "round_robin": [Entrant] * 4,
        # An absentee heads each team, so its reserve moves up.
        "team_swiss": [Absentee] * _TEAMS + [Entrant] * 2 * _TEAMS,
        "cup": [Entrant] * (2 * _TEAMS + 1),
    }.get(event, [Entrant] * size)


class Club:
    """A member organises. Every request is sent again, to each service in turn, until it is answered."""

    def __init__(self, event, members, urls, seed, journal):
        self.event, self.members, self.tournament_id = event, members, None
        self._regulars = [member for member in members if not isinstance(member, Absentee)]
        self.leaving, self.is_idle = False, False  # lets this tournament end, and holds no other
        self._urls, self._journal = list(urls), journal
        self._chance = random.Random(f"{seed} {event}")
        self._organiser = self._regulars[0].client
        self._admin = Client(self._organiser.http, None, ADMIN_KEY)

    async def run(self):
        for edition in itertools.count(1):
            await self._hold(edition)
            while not all(member.is_idle for member in self.members):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            if self.leaving:
                break
        self.is_idle = True

    async def _hold(self, edition):
        previous_id = self.tournament_id
        body = {"name": f"{NAME} {edition}", "time_control": TIME_CONTROL}
        body |= {"pause_ms": 500, "first_move_ms": FIRST_MOVE_MS} | SETTINGS[self.event]
        view = await self._ask(self._organiser, "POST", "/v1/tournaments", body, key=f"evening-{edition}")
        self.tournament_id, path = view["id"], f"/v1/tournaments/{view['id']}"
        self._journal.entrants[view["id"]] = []
        for member in self.members:
            member.tournament_id = view["id"]
        latecomer, leaver = self._chance.sample(self._regulars, 2)
        for member in self.members:
            if member is not latecomer or self.event not in ("swiss", "arena"):
                await self._join(member)
        if view["team_boards"]:
            await self._make_teams()
        await self._ask(self._organiser, "POST", f"{path}/start")

        # One each second, or as soon after as it can be done. Each returns whether it was.
        if view["system"] == "knockout":
            # Nothing is corrected, since the checker could not tell which score a match's next game followed.
            deeds = [lambda: self._withdraw(leaver)] * (edition > 1)
        else:
            deeds = [lambda: self._join(latecomer), lambda: self._set_a_result(previous_id)]
            deeds += [lambda: self._ask_for_a_bye(latecomer)] * (self.event == "swiss")
            deeds += [
                lambda: self._set_a_result(view["id"]),
                lambda: self._withdraw(leaver),
                self._rule_on_a_game,
            ]
        deeds += [lambda: self._join(leaver)] * (edition % 2)
        looks_at_a_wait = 0
        while not (view := await self._ask(self._organiser, "GET", path))["final"]:
            await asyncio.sleep(_LOOK_S)
            if self.leaving and (view["ends_at"] or 0) > view["now"]:
                await self._ask(self._organiser, "POST", f"{path}/finish")
            elif deeds and await deeds[0]():
                del deeds[0]
            await self._call_back_the_paused()
            looks_at_a_wait = looks_at_a_wait + 1 if view["waiting_for"] else 0
            if looks_at_a_wait >= _LOOKS_AT_A_WAIT:
                self._journal.rounds_called.append([view["id"], view["round"] + 1])
                await self._ask(self._organiser, "POST", f"{path}/next-round", {"round": view["round"] + 1})

    async def _make_teams(self):
        teams = {f"t{at}": [member.client.id for member in self.members[at::_TEAMS]] for at in range(_TEAMS)}
        self._journal.teams[self.tournament_id] = teams
        for team_id, players in teams.items():
            path = f"/v1/tournaments/{self.tournament_id}/teams/{team_id}"
            await self._ask(self._organiser, "PUT", path, {"players": players})

    async def _join(self, member):
        if await self._ask(member.client, "POST", f"/v1/tournaments/{self.tournament_id}/join"):
            self._journal.entrants[self.tournament_id].append(member.client.id)
        return True

    async def _withdraw(self, member):
        self._journal.withdrawals.append([self.tournament_id, member.client.id])
        await self._ask(member.client, "POST", f"/v1/tournaments/{self.tournament_id}/withdraw")
        return True

    async def _ask_for_a_bye(self, member):
        bye = {"round": self._chance.choice([2, 3])}
        await self._ask(member.client, "POST", f"/v1/tournaments/{self.tournament_id}/bye", bye)
        return True

    async def _call_back_the_paused(self):
        for member in self.members:
            if any(map(member.is_seated_at, (game_id for game_id, _ in self._journal.no_shows))):
                member.may_be_paused = True
            elif member.may_be_paused:
                me = (await self._ask(member.client, "GET", f"/v1/tournaments/{self.tournament_id}"))["me"]
                member.may_be_paused = me is not None and me["state"] == "playing"
                if me and me["state"] == "paused":
                    await self._join(member)

    async def _set_a_result(self, tournament_id):
        """Of a game that is over or in play. An earlier tournament has to come back from the archive for it."""
        games = await self._uncorrected_games(tournament_id) if tournament_id else []
        if games := [game for game in games if game["ply"] >= 2]:
            game = self._chance.choice(games)
            path = "/v1/tournaments/{id}/rounds/{round}/boards/{board}".format(**game["tournament"])
            result = self._another_result(game)
            # An organiser is refused a result that favours their own side. Otherwise the admin's is a repeat.
            setters = (self._organiser, self._admin)
            if any([await self._ask(setter, "PUT", path, {"result": result}) for setter in setters]):
                self._journal.results_set[game["id"]] = result
        return bool(games) or not tournament_id

    async def _rule_on_a_game(self):
        """One that its players have left, so that what they saw is the game as it was played."""
        for game in await self._uncorrected_games(self.tournament_id):
            is_left = not any(member.is_seated_at(game["id"]) for member in self.members)
            if game["settled"] and game["outcome"]["reason"] == "resignation" and is_left:
                result, path = self._another_result(game), f"/v1/admin/games/{game['id']}/ruling"
                self._journal.rulings[game["id"]] = {"result": result, "was": game["outcome"]}
                await self._ask(self._admin, "POST", path, {"result": result})
                return True
        return False

    async def _uncorrected_games(self, tournament_id):
        page = await self._ask(self._organiser, "GET", f"/v1/tournaments/{tournament_id}/games")
        corrected = self._journal.results_set.keys() | self._journal.rulings.keys()
        return [game for game in page["games"] if game["id"] not in corrected]

    def _another_result(self, game):
        return self._chance.choice([one for one in _RESULTS if one != (game["outcome"] or {}).get("result")])

    async def _ask(self, client, method, path, body=None, *, key=None):
        """None if the tournament has gone too far for it."""
        headers = {"Idempotency-Key": key} if key else {}
        while True:
            caller = Client(client.http, self._urls[0], client.token)
            with contextlib.suppress(aiohttp.ClientError, OSError):
                async with asyncio.timeout(PATIENCE_S + 5):  # some answers wait 5 s for the director
                    status, answer = await caller.send(method, path, body, headers)
                if status < 300:
                    return answer
                if status == 409 and answer["code"] == "not_allowed":
                    return None
                if status != 503:
                    self._journal.errors.append([method, path, answer])
                    await asyncio.sleep(_LOOK_S)
            self._urls.append(self._urls.pop(0))
            await asyncio.sleep(0.2)
