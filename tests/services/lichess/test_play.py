import asyncio
from datetime import timedelta

import pytest

from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, User, play, refused
from tests.support.clients import Client
from tests.support.processes import Arbiter


async def test_a_game_is_streamed_from_game_full_to_its_mate(white, bot, second_server):
    game_id, events = white.game_against(bot), bot.events()
    stream = User(bot.native.on(second_server)).bots.stream_game_state(game_id)
    game = next(stream)
    assert (game["type"], game["initialFen"], game["variant"]["name"]) == ("gameFull", "startpos", "Standard")
    assert game["clock"] == {"initial": 300_000, "increment": 3_000}
    assert (game["state"]["moves"], game["state"]["status"]) == ("", "started")
    events.expect("gameStart")

    play(white, bot, game_id, FOOLS_MATE)
    states = [line for line in stream if line["type"] == "gameState"]
    assert list(dict.fromkeys(state["moves"] for state in states)) == [
        " ".join(FOOLS_MATE[:n]) for n in (1, 2, 3, 4)
    ]
    assert (states[-1]["status"], states[-1]["winner"], states[-1]["winc"]) == (
        "mate",
        "black",
        timedelta(seconds=3),
    )
    assert events.expect("gameFinish")["game"]["status"] == {"id": 30, "name": "mate"}
    assert [line["state"]["status"] for line in white.board.stream_game_state(game_id)] == ["mate"]


async def test_a_player_on_a_socket_plays_one_on_the_lichess_api(white, bot):
    socket, events = await white.native.socket(), bot.events()
    await white.native.post("/v1/challenges", {"opponent": bot.id, "color": "white"}, expect=201)
    game_id = events.expect("challenge")["challenge"]["id"]
    bot.bots.accept_challenge(game_id)
    assert (await socket.expect("game_started"))["game"]["black"]["bot"]
    await socket.watch(game_id)
    stream = bot.game_stream(game_id)
    stream.expect("gameFull")

    await socket.do("chat", game_id=game_id, text="Grüße <b>")
    await socket.do("move", game_id=game_id, move="e4")
    stream.expect("chatLine", room="player", username=white.id, text="Grüße <b>")
    stream.expect("gameState", moves="e2e4")
    bot.bots.post_message(game_id, "Only for spectators", spectator=True)
    bot.bots.post_message(game_id, "Hello")
    bot.bots.make_move(game_id, "c7c5")
    await socket.expect("move", san="c5")
    assert [line["text"] for line in bot.board.get_game_chat(game_id)] == ["Grüße <b>", "Hello"]
    bot.bots.resign_game(game_id)
    assert (await socket.expect("finished"))["outcome"]["reason"] == "resignation"
    await socket.close()


async def test_a_repeated_wrong_or_strangers_move_changes_nothing(white, black, bot):
    game_id = white.game_against(black)
    white.board.make_move(game_id, "e2e4")
    with refused(400, "black's turn"):
        white.board.make_move(game_id, "e2e4")
    with refused(400, "e7e4"):
        black.board.make_move(game_id, "e7e4")
    with refused(404, "no seat"):
        bot.bots.make_move(game_id, "e7e5")
    with refused(404, "no seat"):
        next(bot.bots.stream_game_state(game_id))
    [game] = black.games.get_ongoing()
    assert (game["gameId"], game["lastMove"], game["isMyTurn"], game["hasMoved"]) == (
        game_id,
        "e2e4",
        True,
        False,
    )


@pytest.mark.parametrize(
    ("variant", "name", "written"),
    [("fromPosition", "From Position", "e1g1"), ("chess960", "Chess960", "e1h1")],
)
async def test_castling_is_written_as_the_variant_wants(white, black, variant, name, written):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    game_id = white.game_against(black, variant=variant, position=fen)
    white.board.make_move(game_id, "e1h1")
    game = black.game_stream(game_id).next()
    assert (game["variant"]["name"], game["state"]["moves"]) == (name, written)
    assert game["initialFen"].split()[0] == fen.split()[0]


async def test_a_draw_is_offered_declined_and_agreed(white, black):
    game_id = white.game_against(black)
    stream = white.game_stream(game_id)
    stream.expect("gameFull")
    white.board.offer_draw(game_id)
    stream.expect("gameState", wdraw=True)
    black.board.decline_draw(game_id)
    assert "wdraw" not in stream.expect("gameState")
    black.board.offer_draw(game_id)
    stream.expect("gameState", bdraw=True)
    white.board.accept_draw(game_id)
    assert "winner" not in stream.expect("gameState", status="draw")


async def test_bots_agree_a_draw_with_their_moves(white, bot):
    game_id = white.game_against(bot)
    await white.native.post(f"/api/board/game/{game_id}/move/e2e4", offeringDraw="true")
    await bot.native.post(f"/api/bot/game/{game_id}/move/e7e5", offeringDraw="false")
    await white.native.post(f"/api/board/game/{game_id}/move/g1f3", offeringDraw="true")  # too soon to offer
    await bot.native.post(f"/api/bot/game/{game_id}/move/b8c6", offeringDraw="True")
    await bot.native.game_when(game_id, lambda game: game["draw_offer"] == "black")
    await white.native.post(f"/api/board/game/{game_id}/move/f1b5", offeringDraw="1")
    game = await bot.native.game_when(game_id, lambda game: game["outcome"])
    assert (game["outcome"]["reason"], game["ply"]) == ("agreement", 4)


async def test_saying_yes_to_a_draw_claims_one_that_is_due(white, black):
    game_id = await white.native.game_with(black.native, draws="claim")
    play(white, black, game_id, ["g1f3", "g8f6", "f3g1", "f6g8"] * 2)
    white.board.offer_draw(game_id)
    assert (await white.native.game(game_id))["outcome"]["reason"] == "threefold_repetition"


async def test_a_game_can_be_aborted_only_at_its_start(white, bot):
    early, late = white.game_against(bot), white.game_against(bot)
    play(white, bot, late, FOOLS_MATE[:2])
    bot.bots.abort_game(early)
    assert white.games.export(early)["status"] == "aborted"
    with refused(400, "too late"):
        bot.bots.abort_game(late)


async def test_a_bots_line_that_does_not_fit_in_the_chat_is_dropped_without_an_error(white, bot):
    game_id = white.game_against(bot)
    for _ in range(100):
        await white.native.act(game_id, "chat", text="Hi")
        await bot.native.act(game_id, "chat", text="Hi")
    assert "100" in (await bot.native.post(f"/api/bot/game/{game_id}/chat", {"text": "Hi"}))["dropped"]
    with refused(400, "at most 100"):
        white.board.post_message(game_id, "Hi")


async def test_a_second_stream_of_a_seat_ends_the_first_on_any_service(white, black, second_server):
    game_id = white.game_against(black)
    first, opponents = white.game_stream(game_id), black.game_stream(game_id)
    first.expect("gameFull")
    opponents.expect("gameFull")
    second = User(white.native.on(second_server)).game_stream(game_id)
    assert first.ending() == "ended"
    white.board.make_move(game_id, "e2e4")
    opponents.expect("gameState", moves="e2e4")
    second.expect("gameState", moves="e2e4")


async def leave_a_game(white, black, http):
    """Returns the game, and the stream of White, whose opponent has gone on their own turn."""
    game_id = white.game_against(black)
    stream = white.game_stream(game_id)
    play(white, black, game_id, FOOLS_MATE[:3])
    async with http.get(
        f"{black.native.url}/api/board/game/stream/{game_id}", headers=black.native.headers
    ) as gone:
        await gone.content.readline()
        gone.close()
    line = await asyncio.to_thread(stream.expect, "opponentGone", gone=True)  # closing needs the loop
    assert 0 < line["claimWinInSeconds"] <= 60
    return game_id, stream


async def test_a_player_hears_that_the_opponent_has_gone_and_come_back(white, black, http):
    game_id, stream = await leave_a_game(white, black, http)
    with refused(400, "more seconds"):
        white.board.claim_victory(game_id)
    black.game_stream(game_id)
    stream.expect("opponentGone", gone=False)


class TestWithAShortWaitToClaim:
    @pytest.fixture
    def anyone(self, own_server, http):
        return Client(http, own_server(claim_win_ms=6_000).url)

    async def test_victory_or_a_draw_is_claimed_once_the_stream_says_that_it_can_be(
        self, white, black, bot, http
    ):
        drawn_id, drawn_stream = await leave_a_game(white, bot, http)
        claim_draw = f"/api/board/game/{drawn_id}/claim-draw"
        assert "more seconds" in (await white.native.post(claim_draw, expect=400))["error"]
        game_id, stream = await leave_a_game(white, black, http)
        assert_has_required("opponentGone", drawn_stream.expect("opponentGone", claimWinInSeconds=0))
        for _ in range(2):
            await white.native.post(claim_draw)
        assert "winner" not in drawn_stream.expect("gameState", status="timeout")
        assert (await white.native.game(drawn_id))["outcome"]["result"] == "1/2-1/2"
        stream.expect("opponentGone", claimWinInSeconds=0)
        white.board.claim_victory(game_id)
        stream.expect("gameState", status="timeout", winner="white")


@pytest.mark.system
async def test_a_quiet_stream_is_kept_alive_with_blank_lines(white, http):
    async with http.get(f"{white.native.url}/api/stream/event", headers=white.native.headers) as stream:
        assert (stream.content_type, stream.headers["Transfer-Encoding"]) == (
            "application/x-ndjson",
            "chunked",
        )
        assert [await stream.content.readline() for _ in range(2)] == [b"\n", b"\n"]


@pytest.mark.parametrize("ending", ["kill", pytest.param("stop", marks=pytest.mark.system)])
async def test_a_game_whose_stream_goes_with_its_service_is_announced_again(
    white, bot, start, shared_redis, tmp_path, ending
):
    doomed = start(Arbiter(tmp_path, shared_redis.url, roles=["game"]))
    events, game_id = bot.events(), white.game_against(bot)
    events.expect("gameStart")
    stream = User(bot.native.on(doomed)).game_stream(game_id)
    stream.expect("gameFull")
    getattr(doomed, ending)()
    assert stream.ending() == "cut"
    assert events.expect("gameStart")["game"]["id"] == game_id


async def test_a_takeback_is_offered_declined_and_accepted(white, black):
    game_id = white.game_against(black)
    play(white, black, game_id, ["e2e4", "e7e5", "g1f3"])
    stream = black.game_stream(game_id)
    stream.expect("gameFull")
    black.board.offer_takeback(game_id)
    stream.expect("gameState", btakeback=True)
    white.board.decline_takeback(game_id)
    white.board.offer_takeback(game_id)
    stream.expect("gameState", wtakeback=True)
    black.board.accept_takeback(game_id)
    assert "wtakeback" not in stream.expect("gameState", moves="e2e4 e7e5")
    white.board.make_move(game_id, "g1f3")
    stream.expect("gameState", moves="e2e4 e7e5 g1f3")
    white.board.resign_game(game_id)
