"""Works out a player's rating from their rated games, both in play and after a correction.

Each rated game is a numbered step in its player's rating. The game's log holds that step, with the exact
rating before it. Counting a game adds a step. A correction works the steps out again, from the corrected one
on, with the results that now stand. So a rating is always what those results would have given in play.
"""

from collections import deque
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from games.entries import RatingStep, Strength
from games.ratings import Encounter, GivenRating, Rating, after_game, floored

TREND_GAMES = 12
# Every game that was counted before format 4 has this number. Those games come first, in order of time.
UNNUMBERED = 0


@dataclass(frozen=True, slots=True)
class Result:
    """What one game means for the rating of one of its players."""

    game_id: str
    finished_ms: int
    plies: int
    opponent: Strength
    # A void or aborted game has no score. It keeps its step, since a ruling may give it one.
    score: float | None


class Gap(Struct, frozen=True, array_like=True):
    """The ratings before and after a run of games that have been deleted. A stored format."""

    before: Rating | None
    after: Rating | None


class Rewrite(Struct, frozen=True, array_like=True):
    """A replay that is not yet written into all of its games. A stored format.

    Those games may hold old steps or new ones, so this keeps what the next replay could not learn from them.
    """

    first_number: int
    opening: Rating | None
    gaps: dict[int, Gap]  # keyed by the number of the step that follows the gap


class Ledger(Struct, frozen=True, array_like=True):
    """How far a player's steps in one rating category have got. A stored format."""

    last_number: int = UNNUMBERED
    last_ms: int = 0
    # This rises with each counted game and each replay, which is how a late writer is recognised.
    written_ms: int = 0
    replayed_ms: int = 0  # the `written_ms` of the latest replay
    given: GivenRating | None = None  # the rating that the admin has set since the last step, if any
    rewrite: Rewrite | None = None
    # A game that ended before this belongs to an earlier record of the player's, which Redis has lost.
    since_ms: int = 0


@dataclass(frozen=True)
class Standing:
    """All that a player's record holds of their rating in one category."""

    rating: Rating | None
    ledger: Ledger
    trend: tuple[int, ...] = ()  # their rating before each of their last `TREND_GAMES` games


def counted(standing: Standing, result: Result, now_ms: int) -> tuple[Standing, RatingStep]:
    """Returns the standing after one more game, and that game's step."""
    ledger = standing.ledger
    ledger = replace(
        ledger,
        last_number=ledger.last_number + 1,
        # A rating history is ordered by time alone, so each step must be later than the last.
        last_ms=max(result.finished_ms, ledger.last_ms + 1),
        written_ms=max(now_ms, ledger.written_ms + 1),
    )
    place = RatingStep(ledger.last_number, ledger.last_ms, ledger.written_ms, given=ledger.given)
    step, rating = _taken(place, standing.rating, result)
    trend = standing.trend if result.score is None else (*standing.trend, _points(standing.rating))
    return Standing(rating, replace(ledger, given=None), trend[-TREND_GAMES:]), step


def with_given(standing: Standing, given: GivenRating, now_ms: int) -> Standing:
    """Returns the standing once the admin has set the rating."""
    ledger = replace(standing.ledger, given=given.following(standing.ledger.given))
    return Standing(given.over(standing.rating, now_ms), ledger)


def retaken(step: RatingStep, result: Result) -> RatingStep:
    """Returns the step that another result gives from the same earlier rating."""
    return _taken(replace(step, written_ms=step.written_ms + 1), step.before, result)[0]


class Replay:
    """Works out a player's steps again. Give `take` their games in order, and then ask for `standing`."""

    def __init__(self, ledger: Ledger, first_number: int, opening: Rating | None) -> None:
        """`opening` is the rating before the first game that is replayed, whose step is `first_number`."""
        self._rewrite = Rewrite(first_number, opening, dict(ledger.rewrite.gaps) if ledger.rewrite else {})
        self._rating = opening
        self._last: tuple[RatingStep, Result] | None = None
        self._trend: deque[int] = deque(maxlen=TREND_GAMES)
        self._was_given = False

    def take(self, old: RatingStep, result: Result) -> RatingStep:
        """Returns the step that replaces this game's `old` one."""
        before = self._rating_before(old.number, old.before, old.given, self._rewrite.gaps)
        step, self._rating = _taken(old, before, result)
        self._last = old, result
        if old.given is not None:
            self._trend.clear()
            self._was_given = True
        if result.score is not None:
            self._trend.append(_points(before))
        return step

    def standing(self, old: Standing, now_ms: int) -> Standing:
        """Returns the standing that replaces `old`. Every game up to that standing must have been taken."""
        ledger, gaps = old.ledger, dict(self._rewrite.gaps)
        rating = self._rating_before(ledger.last_number + 1, old.rating, ledger.given, gaps)
        written_ms = max(now_ms, ledger.written_ms + 1)
        rewrite = replace(self._rewrite, gaps=gaps)
        ledger = replace(ledger, written_ms=written_ms, replayed_ms=written_ms, rewrite=rewrite)
        if ledger.given is not None or rating is None:
            return Standing(rating, ledger)
        games_replayed = (old.rating or Rating()).games - (rewrite.opening or Rating()).games
        earlier = () if self._was_given else old.trend[: max(0, len(old.trend) - games_replayed)]
        return Standing(rating, ledger, (*earlier, *self._trend)[-TREND_GAMES:])

    def _rating_before(
        self, number: int, as_it_was: Rating | None, given: GivenRating | None, gaps: dict[int, Gap]
    ) -> Rating | None:
        rating = self._rating
        if self._last is not None and number > self._last[0].number + 1:
            step, result = self._last
            gap = gaps.setdefault(number, Gap(_after(step.before, result, step.score, step), as_it_was))
            rating = _across(gap, rating)
        return rating if given is None else given.over(rating, (as_it_was or Rating()).played_ms)


def _across(gap: Gap, rating: Rating | None) -> Rating | None:
    """Estimates what the deleted games in the gap would have made of this rating.

    The deleted games keep their effect, and only a share of the replay's change carries past them. That share
    is the earlier rating's weight in the later one. Glicko weighs a rating by 1 / deviation squared.
    """
    if gap.after is None or gap.after == gap.before:
        return rating
    old, new = gap.before or Rating(), rating or Rating()
    weight = min(1.0, (gap.after.deviation / old.deviation) ** 2)
    points = floored(gap.after.rating + weight * (new.rating - old.rating), gap.after)
    return replace(gap.after, rating=points, games=max(0, gap.after.games + new.games - old.games))


def _taken(place: RatingStep, before: Rating | None, result: Result) -> tuple[RatingStep, Rating | None]:
    after = _after(before, result, result.score, place)
    change = _points(after) - _points(before)
    return replace(place, before=before, score=result.score, change=change), after


def _after(before: Rating | None, result: Result, score: float | None, place: RatingStep) -> Rating | None:
    if score is None:
        return before
    # Earlier releases counted a short game in full, and a replay does not take those points away.
    is_limited, encounter = place.number != UNNUMBERED, Encounter(*result.opponent, score)
    return after_game(before or Rating(), encounter, result.plies, place.at_ms, limits_short_gains=is_limited)


def _points(rating: Rating | None) -> int:
    return round((rating or Rating()).rating)
