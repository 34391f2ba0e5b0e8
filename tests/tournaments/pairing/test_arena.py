import random
from itertools import accumulate

import pytest

from tournaments.pairing.arena import History, Ranking, Score, pair_free
from tournaments.pairing.crosstable import Board, Standing

NEW = History()
THREE_WHITES = History("x", 3, 3)


def pairs(free, others_playing=True, since_ms=None):
    return [
        "".join(sorted(board.players))
        for board in pair_free(list(free.items()), others_playing, since_ms or {})
    ]


def after_a_game(white, black):
    return {white: NEW.after(black, white=True), black: NEW.after(white, white=False)}


def test_points_double_after_two_wins_until_a_game_is_not_won():
    outcomes = ["win", "win", "win", "draw", "win", "draw", "win", "win", "loss", "win"]
    scores = list(accumulate(outcomes, Score.after, initial=Score()))
    assert [score.points for score in scores] == [0, 2, 4, 8, 10, 12, 13, 15, 17, 17, 19]
    assert scores[-1] == Score(points=19, games=10, wins=7, streak=1)


@pytest.mark.parametrize(("players", "expected"), [("", []), ("a", []), ("abcd", ["ab", "cd"])])
def test_neighbours_in_the_standings_meet(players, expected):
    assert pairs(dict.fromkeys(players, NEW)) == expected


def test_four_who_come_free_together_change_opponents():
    assert pairs(after_a_game("a", "b") | after_a_game("c", "d")) == ["ac", "bd"]
    assert pairs({"a": NEW, "b": NEW} | after_a_game("c", "d")) == ["ac", "bd"]


def test_two_play_again_only_if_no_other_is_free():
    assert pair_free(list(after_a_game("a", "b").items()), True, {}) == [Board("b", "a")]
    assert pairs(after_a_game("a", "b") | {"c": NEW}) == ["ac"]


def test_the_one_who_came_free_last_waits():
    assert pairs(dict.fromkeys("abc", NEW), since_ms={"a": 9, "b": 5, "c": 1}) == ["bc"]


def test_a_fourth_white_is_given_only_if_nobody_else_can_come():
    both = dict.fromkeys("ab", THREE_WHITES)
    assert pairs(both) == []
    assert pairs(both, others_playing=False) == ["ab"]
    assert pair_free([*both.items(), ("c", NEW), ("d", NEW)], True, {}) == [Board("c", "a"), Board("d", "b")]


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 9, 20, 101])
def test_a_long_arena_keeps_its_promises(size):
    chance = random.Random(size)
    histories = {f"p{number}": NEW for number in range(size)}
    free_since, colours = dict.fromkeys(histories, 0), dict.fromkeys(histories, "")
    ranking, playing = Ranking(), []
    for player in histories:
        ranking.put(player, Score())
    for now in range(1, 600):
        for board in [board for board in playing if chance.random() < 0.3]:
            playing.remove(board)
            outcomes = chance.choice([("win", "loss"), ("draw", "draw"), ("loss", "win")])
            for player, outcome in zip(board.players, outcomes, strict=True):
                ranking.put(player, ranking.score(player).after(outcome))
                free_since[player] = now
        free = [(player, histories[player]) for player in ranking.in_order(free_since)]
        for board in pair_free(free, bool(playing), free_since):
            playing.append(board)
            for player, opponent in (board.players, board.players[::-1]):
                assert histories[player].last_opponent != opponent or len(free) == 2
                histories[player] = histories[player].after(opponent, player == board.white)
                colours[player] += "w" if player == board.white else "b"
                del free_since[player]
        assert len(free_since) <= 1 or {abs(histories[player].colour_run) for player in free_since} == {3}
    for had in colours.values():
        assert len(had) > 80 and "wwww" not in had and "bbbb" not in had
        assert abs(had.count("w") - had.count("b")) <= 6


def test_the_ranking_is_what_sorting_gives():
    chance, ranking, scores, numbers = random.Random(1), Ranking(), {}, {}
    for _ in range(500):
        player = f"p{chance.randrange(30)}"
        if chance.random() < 0.1:
            ranking.remove(player)
            scores.pop(player, None)
        else:
            scores[player] = scores.get(player, Score()).after(chance.choice(["win", "draw", "loss"]))
            numbers.setdefault(player, len(numbers) + 1)
            ranking.put(player, scores[player])
        order = sorted(scores, key=lambda one: (-scores[one].points, -scores[one].wins, numbers[one]))
        assert ranking.in_order(scores) == order and len(ranking) == len(order)
        assert [ranking.place(one) for one in order] == list(range(len(order)))
        assert ranking.page(2, 5) == [
            Standing(rank, numbers[one], one, scores[one].points, {"WIN": scores[one].wins})
            for rank, one in enumerate(order[2:7], 3)
        ]


def test_a_copy_goes_its_own_way():
    ranking = Ranking()
    ranking.put("a", Score())
    ranking.copy().put("b", Score(2, 1, 1, 1))
    assert (len(ranking), ranking.place("a"), "b" in ranking) == (1, 0, False)
