"""`prog` under /api, through all that moves a rating."""

from games.rerating import TREND_GAMES
from tests.services.v1.admin.back_end import player_path


async def progress(player):
    return (await player.get("/api/account"))["perfs"]["blitz"]["prog"]


async def test_progress_is_the_change_over_the_last_games(back_end):
    loser, winner = await back_end.guest(), await back_end.user()
    games = [await back_end.lost_by_white(loser, winner, rated=True) for _ in range(TREND_GAMES + 1)]
    lost, won = (sum(game["rating_changes"][color] for game in games[1:]) for color in ("white", "black"))
    assert (await progress(loser), await progress(winner)) == (lost, won)
    assert lost < 0 < won

    before = (await back_end.blitz(winner))["rating"]
    await back_end.rule(games[-1]["id"], "1-0")
    assert await progress(winner) == won + (await back_end.blitz(winner))["rating"] - before < won

    heir, inherited = await back_end.user(), await progress(loser)
    await heir.post("/v1/me/merge", {"guest_token": loser.token})
    assert await progress(heir) == inherited

    await back_end.call("PUT", player_path(winner.id), {"ratings": {"blitz": {"rating": 2200}}})
    assert await progress(winner) == 0
