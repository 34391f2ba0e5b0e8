"""For test_tournaments.py, which says what this does."""

import asyncio
import json
import sys

from arbiter_client import Arbiter, remaining_ms


async def play(client, game):
    if game["black_initial_ms"]:
        await client.move(game, game["legal"][0])


async def hear_news(client, seen):
    async for news in client.news():
        if news["type"] == "result_set":
            break
        if news["type"] == "game_started":
            game = news["game"]
            seen["clocks"].append(
                [remaining_ms(game["clock"], color, client.now_ms()) for color in ("white", "black")]
            )
            if game["tournament"]["board"] == 1:
                await client.resign(game["id"])
    return news


async def main(url, token, cup_id, league_id):
    seen = {"clocks": [], "rounds": []}
    async with Arbiter(url, token) as client:
        result_set = asyncio.create_task(hear_news(client, seen))
        client.watch_turns(lambda game: play(client, game))
        await anext(news async for news in client.news() if news["type"] == "hello")
        async for cup, events in client.watch_tournament(cup_id):
            seen["rounds"] += [event["round"] for event in events if event["type"] == "tournament_round"]
            if cup["me"] is None:
                await client.api.join_tournament(cup_id)
            elif any(event.get("state") == "disqualified" for event in events):
                break

        place, api = await result_set, client.api
        seen["result"] = (await api.get_board(cup_id, place["round"], place["board"]))["result"]
        (final,) = (await api.get_bracket(cup_id))["rounds"][0]["matches"]
        seen["armageddon"] = [game["armageddon"] for game in final["games"]]
        seen["teams"] = [
            [team["name"], team["game_points"]] for team in (await api.get_teams(league_id))["teams"]
        ]
        seen["score"] = sorted((await api.get_round(league_id, 1))["matches"][0]["score"])
    print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
