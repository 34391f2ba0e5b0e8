import json

import pytest

from tests.services.lichess.users import FOOLS_MATE, play, refused
from tests.support.clients import eventually


async def test_an_accepted_challenge_becomes_a_game_of_the_same_id(white, bot):
    mine, theirs = white.events(), bot.events()
    game_id = white.challenge(bot, rated=True, color="random")
    challenge = theirs.expect("challenge")["challenge"]
    assert challenge["id"] == mine.expect("challenge")["challenge"]["id"] == game_id
    assert challenge["timeControl"] == {"type": "clock", "limit": 300, "increment": 3, "show": "5+3"}
    assert (challenge["speed"], challenge["perf"]["name"], challenge["rated"]) == ("blitz", "Blitz", True)
    assert (challenge["challenger"]["rating"], challenge["destUser"]["title"]) == (1500, "BOT")
    assert bot.challenges.get_mine() == {"in": [challenge], "out": []}
    assert [each["id"] for each in white.challenges.get_mine()["out"]] == [game_id]

    bot.bots.accept_challenge(game_id)
    game = mine.expect("gameStart")["game"]
    assert (game["id"], game["gameId"], game["color"]) == (game_id, game_id, challenge["finalColor"])
    assert (game["hasMoved"], game["secondsLeft"], game["compat"]["board"]) == (False, 300, True)
    assert theirs.expect("gameStart")["game"]["opponent"]["username"] == white.id


async def test_a_decline_reaches_the_challenger_with_its_reason(white, bot):
    events, challenge_id = white.events(), white.challenge(bot)
    events.expect("challenge")
    bot.bots.decline_challenge(challenge_id, "tooFast")
    assert events.expect("challengeDeclined")["challenge"]["declineReasonKey"] == "toofast"
    assert (await white.native.get(f"/v1/challenges/{challenge_id}"))["decline_reason"] == "too_fast"


async def test_a_cancelled_challenge_cannot_be_accepted(white, bot):
    events, challenge_id = bot.events(), white.challenge(bot)
    events.expect("challenge")
    white.challenges.cancel(challenge_id)
    assert events.expect("challengeCanceled")["challenge"]["id"] == challenge_id
    with refused(400, "cancelled"):
        bot.challenges.accept(challenge_id)


async def test_cancelling_just_too_late_aborts_the_game(white, black):
    game_id = white.game_against(black)
    white.challenges.cancel(game_id)
    assert white.games.export(game_id)["status"] == "aborted"


async def test_a_new_event_stream_replays_what_stands_and_ends_the_old_one(white, black):
    game_id, challenge_id = white.game_against(black), white.challenge(black)
    first = black.events()
    first.expect("gameStart")
    second = black.events()
    replayed = {line["type"]: line for line in (second.next(), second.next())}
    assert (replayed["gameStart"]["game"]["id"], replayed["challenge"]["challenge"]["id"]) == (
        game_id,
        challenge_id,
    )
    assert first.ending() == "ended"


async def test_the_first_two_to_accept_an_open_challenge_play(white, black, bot):
    game_id = bot.challenges.create_open(180, 2)["id"]
    await black.native.post(f"/api/challenge/{game_id}/accept", color="black")
    assert (
        "taken"
        in (await white.native.post(f"/api/challenge/{game_id}/accept", color="black", expect=400))["error"]
    )
    white.challenges.accept(game_id)
    game = await white.native.game(game_id)
    assert (game["white"]["id"], game["black"]["id"], game["time_control"]) == (white.id, black.id, "3+2")
    with refused(400, "has been accepted"):
        bot.challenges.accept(game_id)


async def test_the_computer_takes_a_challenge_and_moves(black):
    game_id = black.challenges.create_ai(level=2, color="black")["id"]
    stream = black.game_stream(game_id)
    game = stream.next()
    assert game["white"]["aiLevel"] == 2
    assert (game["speed"], game["state"]["wtime"], "clock" in game) == ("correspondence", 2**31 - 1, False)
    assert len((game["state"]["moves"] or stream.expect("gameState")["moves"]).split()) == 1


async def test_a_challenge_kept_alive_tells_its_answer_and_goes_with_its_request(white, bot, http):
    form = {"clock.limit": "0", "clock.increment": "1", "keepAliveStream": "true"}
    url = f"{white.native.url}/api/challenge/{bot.id}"
    async with http.post(url, data=form, headers=white.native.headers) as response:
        bot.challenges.accept(json.loads(await response.content.readline())["id"])
        assert json.loads(await response.content.read()) == {"done": "accepted"}
    async with http.post(url, data=form, headers=white.native.headers) as response:
        challenge_id = json.loads(await response.content.readline())["id"]
        response.close()

    async def is_cancelled():
        return (await bot.native.get(f"/api/challenge/{challenge_id}/show"))["status"] == "canceled"

    await eventually(is_cancelled)


@pytest.mark.parametrize(
    ("terms", "field"),
    [({"days": 15}, "days"), ({"variant": "atomic"}, "variant"), ({"clock_limit": 99_999}, "clock.limit")],
)
async def test_terms_that_are_not_supported_are_named(white, black, terms, field):
    with refused(400, field):
        white.challenge(black, **terms)


async def test_a_native_rematch_offer_reaches_a_bot_as_a_challenge_with_the_next_games_id(white, bot):
    events, game_id = bot.events(), white.game_against(bot)
    events.expect("gameStart")
    play(white, bot, game_id, FOOLS_MATE)
    await white.native.act(game_id, "rematch", action="offer")
    events.expect("gameFinish")
    offer = events.expect("challenge")["challenge"]
    assert (offer["rematchOf"], offer["challenger"]["id"], offer["finalColor"]) == (
        game_id,
        white.id,
        "black",
    )

    bot.challenges.decline(offer["id"])
    assert events.expect("challengeCanceled")["challenge"]["id"] == offer["id"]
    await white.native.act(game_id, "rematch", action="offer")
    bot.challenges.accept(events.expect("challenge")["challenge"]["id"])
    game = events.expect("gameStart")["game"]
    assert (game["id"], game["color"]) == (offer["id"], "white")


async def test_days_make_a_correspondence_game(white, black):
    challenge = white.challenges.create(black.id, False, days=3, color="white")
    assert challenge["timeControl"] == {"type": "correspondence", "daysPerTurn": 3}
    black.challenges.accept(challenge["id"])
    for game in (white.game_stream(challenge["id"]).expect("gameFull"), white.games.export(challenge["id"])):
        assert (game["speed"], game["daysPerTurn"], "clock" in game) == ("correspondence", 3, False)
    assert (await white.native.game(challenge["id"]))["time_control"] == "3d"
    white.board.abort_game(challenge["id"])


async def test_a_challenge_takes_only_the_rule_that_always_holds(white, black):
    path = f"/api/challenge/{black.id}"
    assert white._r.post(path, data={"rules": "noGiveTime"})["status"] == "created"
    with refused(400, "not 'noAbort'"):
        white._r.post(path, data={"rules": "noGiveTime,noAbort"})
