import chess
import pytest

from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, Stream, play, refused
from tests.support.clients import Client

LONG_OPENING = [
    f"{file}{ranks[0]}{file}{ranks[1]}"
    for step in (("23", "76"), ("34", "65"))
    for file in "abcdefgh"
    for ranks in step
]


async def test_a_spectator_gets_every_position_from_the_first_and_then_the_result(white, black, new_user):
    game_id, board = white.game_against(black), chess.Board()
    play(white, black, game_id, LONG_OPENING[:20])
    stream = Stream((await new_user()).games.stream_game_moves(game_id))
    assert_has_required("streamed game", stream.next())
    assert stream.next() == {"fen": board.fen(), "wc": 300, "bc": 300}
    play(white, black, game_id, LONG_OPENING[20:22])
    black.board.resign_game(game_id)
    for move in LONG_OPENING[:22]:
        board.push_uci(move)
        assert_has_required("streamed position", line := stream.next())
        assert (line["lm"], line["fen"]) == (move, board.fen())
    assert line["wc"] > 300  # with its increments
    ending = stream.next()
    assert (ending["status"]["name"], ending["winner"], stream.next()) == ("resign", "white", "ended")


async def test_after_a_takeback_the_stream_begins_again(white, black):
    game_id = white.game_against(black)
    play(white, black, game_id, ["e2e4", "e7e5", "g1f3"])
    stream = Stream(white.games.stream_game_moves(game_id))
    assert [stream.next().get("lm") for _ in range(5)] == [None, None, "e2e4", "e7e5", "g1f3"]
    white.board.offer_takeback(game_id)
    black.board.accept_takeback(game_id)
    assert stream.next()["turns"] == 2
    white.board.make_move(game_id, "d2d4")
    assert [stream.next().get("lm") for _ in range(4)] == [None, "e2e4", "e7e5", "d2d4"]


async def test_a_private_game_is_streamed_only_to_its_players(white, black, bot):
    game_id = await white.native.game_with(black.native, visibility="private")
    with refused(404, "no game"):
        next(bot.games.stream_game_moves(game_id))
    assert next(black.games.stream_game_moves(game_id))["id"] == game_id


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
async def test_a_status_gives_away_only_a_public_games_id(visibility, white, black, bot):
    game_id = await white.native.game_with(black.native, visibility=visibility)

    async def playing_id(asker, **query):
        return (await asker.native.get("/api/users/status", ids=white.id, **query))[0].get("playingId")

    assert await playing_id(bot, withGameIds="true") == (game_id if visibility == "public" else None)
    assert (await playing_id(black, withGameIds="true"), await playing_id(black)) == (game_id, None)


class TestTv:
    @pytest.fixture
    def anyone(self, own_server, http):
        return Client(http, own_server().url)

    async def test_tv_follows_one_public_game_after_another_and_shows_no_other(self, white, black, anyone):
        for hidden in ("private", "unlisted"):
            await white.native.game_with(black.native, visibility=hidden, time_control="3+0", rated=True)
        assert white.tv.get_current_games() == {}
        best, rapid = (
            Stream(white.tv.stream_current_game()),
            Stream(white.tv.stream_current_game_of_channel("rapid")),
        )
        first = await white.native.game_with(black.native, visibility="public", time_control="3+0")
        assert_has_required("tv featured", featured := best.next())
        assert featured["d"]["id"] == first
        channels = white.tv.get_current_games()
        assert {name: shown["gameId"] for name, shown in channels.items()} == {"best": first, "blitz": first}
        assert_has_required("tv channel", channels["best"])
        play(white, black, first, FOOLS_MATE[:2])
        second = await white.native.game_with(black.native, visibility="public", time_control="15+0")
        assert rapid.next()["d"]["id"] == second
        assert [game["id"] for game in white.tv.get_best_ongoing("best")] == [first, second]
        play(white, black, first, FOOLS_MATE[2:])
        moves = [best.next() for _ in FOOLS_MATE]
        assert_has_required("tv fen", moves)
        assert [line["d"]["lm"] for line in moves] == FOOLS_MATE
        assert best.next()["d"]["id"] == second
        with refused(404, "There are best, "):
            white.tv.get_best_ongoing("horde")
