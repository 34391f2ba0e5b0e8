import asyncio

import berserk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.lichess.usernames import player_id_for, user_id_of, username_of
from tests.services.lichess.users import refused
from tests.support.processes import wait_until


@settings(derandomize=True, deadline=None)
@given(
    st.text(min_size=1) | st.sampled_from(["mybot", "MyBot", "ai", "~6169", "k"]),
    st.text() | st.just("MyBot"),
)
def test_a_username_in_any_case_leads_back_to_its_one_player(player_id, name):
    username = username_of(player_id, name)
    assert player_id_for(username) == player_id_for(username.upper()) == player_id
    assert username.lower() == user_id_of(player_id)


async def test_a_guest_who_takes_a_bots_name_keeps_a_username_of_their_own(new_user, bot):
    impostor = await new_user(bot.account.get()["username"])
    game = impostor.game_stream(impostor.game_against(bot)).next()
    assert (game["white"]["name"], game["black"]["name"]) == (impostor.id, bot.id)
    assert game["white"]["displayName"] == bot.id


async def test_an_account_has_what_bots_read(bot, white):
    account = bot.account.get()
    assert (account["id"], account["title"], account["perfs"]["blitz"]["rating"]) == (bot.id, "BOT", 1500)
    assert white.users.get_public_data(bot.id.upper()) == account
    assert "title" not in white.account.get()
    assert (await bot.native.get("/v1/me"))["bot"]


async def test_the_token_test_tells_good_tokens_from_bad(white, server):
    tokens = berserk.Client(base_url=server.url).oauth.test_tokens(white.native.token, "lip_unknown")
    assert tokens["lip_unknown"] is None
    assert tokens[white.native.token]["userId"] == white.id
    assert {"bot:play", "board:play"} <= set(tokens[white.native.token]["scopes"].split(","))


async def test_an_unknown_token_or_user_is_refused(white, server):
    with refused(401, "not known"):
        berserk.Client(berserk.TokenSession("lip_unknown"), base_url=server.url).account.get()
    with refused(404, "no user 'nobody'"):
        white.users.get_public_data("nobody")


async def test_only_an_account_without_games_becomes_a_bot(white, bot):
    game_id = white.game_against(bot)
    with refused(400, "has played"):
        white.account.upgrade_to_bot()
    with refused(400, "for bots"):
        white.bots.make_move(game_id, "e2e4")
    bot.account.upgrade_to_bot()


async def test_a_bot_is_online_while_its_event_stream_is_open(white, bot, http):
    def is_listed():
        return bot.id in [online["id"] for online in white.bots.get_online_bots(512)]

    assert white.users.get_realtime_statuses(bot.id, "nobody") == [
        {"id": bot.id, "name": bot.id, "title": "BOT"}
    ]
    white.game_against(bot)
    async with http.get(f"{bot.native.url}/api/stream/event", headers=bot.native.headers) as stream:
        wait_until(is_listed, "the bot to be listed")
        assert white.users.get_realtime_statuses(bot.id)[0].keys() >= {"online", "playing"}
        stream.close()
    await asyncio.to_thread(wait_until, lambda: not is_listed(), "the bot to go")  # closing needs the loop


@pytest.mark.parametrize(
    "call",
    [
        lambda user: user.account.get_email(),
        lambda user: user.board.go_berserk("abcdefgh"),
        lambda user: user.challenges.add_time_to_opponent_clock("abcdefgh", 15),
        lambda user: user.puzzles.get_daily(),
    ],
)
async def test_what_is_not_supported_says_so(white, call):
    with refused(404, "does not support"):
        call(white)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 400, "not a JSON object"),
        (b"[]", 400, "not a JSON object"),
        (b'{"level": {}}', 400, "single value"),
        (b"level=11", 400, "must be one of"),
        (b"clock.limit=nan", 400, "from 0 to 10800"),
        (b"clock.limit=0&clock.increment=0", 400, "at least 3 seconds"),
        (b"clock.increment=2", 400, "is required"),
        (b"rated=maybe", 400, "true or false"),
        (b"rated=1", 400, "cannot be `rated`"),
        (b"fen=%ff%00", 400, "FEN"),
        (b"--boundary", 400, "multipart"),
        (b"x" * 70_000, 413, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_body_gets_an_error_that_names_the_cause(white, body, status, words):
    answer = await white.native.post("/api/challenge/ai", body, expect=status)
    assert words in str(answer["error"])
