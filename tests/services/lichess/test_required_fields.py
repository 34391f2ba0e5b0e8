import pytest

from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, play


async def test_accounts_and_challenges(white, bot):
    events = bot.events()
    assert_has_required("user", white.account.get())
    assert_has_required("user", white.users.get_public_data(bot.id))
    assert_has_required("status", white.users.get_realtime_statuses(bot.id))
    assert_has_required("open challenge", white.challenges.create_open())
    challenge = white.challenges.create(bot.id, rated=False)
    assert_has_required("challenge", challenge)
    assert_has_required("challenge", bot.challenges.get_mine()["in"])
    assert_has_required("challenge event", events.expect("challenge"))
    assert_has_required("online bot", list(white.bots.get_online_bots()))
    bot.challenges.decline(challenge["id"])
    assert_has_required("decline event", events.expect("challengeDeclined"))


async def test_a_game_between_players(white, black):
    events, game_id = white.events(), white.game_against(black)
    stream = white.game_stream(game_id)
    assert_has_required("game event", events.expect("gameStart"))
    assert_has_required("gameFull", stream.expect("gameFull"))
    playing = [await player.native.get("/api/account/playing") for player in (white, black)]
    assert_has_required("playing", playing)
    assert [each["nbMyTurn"] for each in playing] == [1, 0]
    black.board.post_message(game_id, "Hello")
    assert_has_required("chatLine", stream.expect("chatLine"))
    assert_has_required("chat", white.board.get_game_chat(game_id))
    play(white, black, game_id, FOOLS_MATE)
    assert_has_required("gameState", stream.expect("gameState"))
    assert_has_required("game event", events.expect("gameFinish"))
    assert_has_required("export", white.games.export(game_id))


async def test_a_game_against_the_computer_without_a_clock(white):
    game_id = white.challenges.create_ai(level=1, color="white")["id"]
    assert_has_required("gameFull", white.game_stream(game_id).expect("gameFull"))
    assert_has_required("playing", await white.native.get("/api/account/playing"))
    assert_has_required("export", white.games.export(game_id))


async def test_an_arena(white):
    arena = white.tournaments.create_arena(3, 2, 20, position="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")
    assert_has_required("arena", arena)
    white.tournaments.join_arena(arena["id"])
    assert_has_required("arena", white.tournaments.get_tournament(arena["id"]))
    assert_has_required("arena result", list(white.tournaments.stream_results(arena["id"], sheet=True)))
    listed = await white.native.get("/api/tournament")
    assert_has_required("arenas", listed)
    assert_has_required("listed arena", listed["created"])
    assert_has_required("listed arena", white.tournaments.tournaments_by_user(white.id))


async def test_a_swiss(white):
    swiss = white.tournaments.create_swiss("team", 300, 3, 5)
    assert_has_required("swiss", swiss)
    assert_has_required("swiss", white.tournaments.edit_swiss(swiss["id"], 180, 0, 3))
    white.tournaments.join_swiss(swiss["id"])
    assert_has_required("swiss result", list(white.tournaments.stream_swiss_results(swiss["id"])))


@pytest.mark.parametrize(("system", "control"), [("arena", "3+2"), ("swiss", "3d"), ("round_robin", "15+10")])
async def test_any_tournament_as_either_kind(white, system, control):
    body = {"name": "Club night", "system": system, "time_control": control}
    created = await white.native.post("/v1/tournaments", body, expect=201)
    assert_has_required("arena", white.tournaments.get_tournament(created["id"]))
    assert_has_required("swiss", white.tournaments.get_swiss(created["id"]))


@pytest.mark.parametrize("perfs", [{"blitz": {"games": 0, "rating": 1500, "rd": 350, "prog": None}}, {}])
def test_the_check_can_fail(perfs):
    with pytest.raises(AssertionError, match=r"perfs\.\*\.prog"):
        assert_has_required("online bot", {"id": "a", "username": "a", "perfs": perfs})
