"""Reading from a game's log what it means for a player's rating, and writing their step into it."""

from dataclasses import dataclass

from msgspec.structs import replace

from clocks import with_side
from games.entries import RatingStep, Seat, Settled, Strength
from games.game import FREE_PLIES, Game
from games.log import entries_in, with_entry, with_log
from games.ratings import CENTRE, MAX_DEVIATION, MIN_DEVIATION, Encounter, GivenRating, Rating, after_period
from games.rerating import UNNUMBERED, Result, retaken
from games.summary import Summary, summarise

_USUAL_DEVIATION = 100  # This is assumed for a deleted opponent whose rating the log does not hold.


@dataclass(frozen=True, slots=True)
class RatedGame:
    """A finished game, as one of its players' ratings sees it."""

    result: Result
    step: RatingStep | None  # None until the game is settled, and for a game that was counted before format 4
    seat: Seat
    # Earlier releases noted these two in place of a step: the player's rating before and after the game when
    # it was first counted, and whether the game counted when it was last settled.
    first_told: tuple[int, int] | None
    was_counted: bool

    @property
    def order(self) -> tuple[int, int, str]:
        if self.step is None:
            return UNNUMBERED, self.result.finished_ms, self.result.game_id
        return self.step.number, self.step.at_ms, self.result.game_id


def summary_of(game: Game) -> Summary:
    """Returns the summary of a game, which must be over."""
    summary = summarise(game.log, game.seq)
    assert summary is not None
    return summary


def is_a_step(summary: Summary) -> bool:
    """Returns whether the game has a place in its players' ratings, even if its result does not count."""
    # Earlier releases also rated a game that ended before both had moved, and what they settled stands.
    was_rated = summary.first_settled is not None and summary.first_settled.rating_changes is not None
    return summary.setup.settings.rated and (summary.plies >= FREE_PLIES or was_rated)


def rated_game(summary: Summary, side: int) -> RatedGame:
    score, last = summary.outcome.score, summary.last_settled
    result = Result(
        summary.setup.id,
        summary.finished_ms,
        summary.plies,
        summary.setup.seats[1 - side].strength or _lost_strength(summary, 1 - side),
        None if score is None else float(score[side]),
    )
    was_counted = last is not None and last.rating_changes is not None
    return RatedGame(
        result, summary.step(side), summary.setup.seats[side], _first_told(summary, side), was_counted
    )


def with_step(game: Game, player_id: str, step: RatingStep) -> Game:
    """Returns the game with this step for the player, unless it holds a newer one.

    The cursors change from the rewritten entry on.
    """
    summary, side = summary_of(game), game.find_side(player_id)
    if side is None or summary.last_settled is None:
        return game
    if (old := summary.step(side)) is not None and old.written_ms >= step.written_ms:
        return game
    return _restated(game, summary, side, step)


def with_step_retaken(game: Game, player_id: str) -> Game:
    """Works out the player's step again from the game's present result.

    This is for a step whose rating has been lost, so that no replay can reach it.
    """
    if (side := game.find_side(player_id)) is None:
        return game
    rated = rated_game(summary_of(game), side)
    step = rated.step or RatingStep(UNNUMBERED, rated.result.finished_ms, 0, opening_of(rated, 0))
    return with_step(game, player_id, retaken(step, rated.result))


def without_step(game: Game, side: int) -> Game:
    """Removes one side's step from a settled game that their rating leaves out. The change shown stays."""
    return _restated(game, summary_of(game), side, None)


def with_replayed_steps(entry: Settled, game: Game) -> Settled:
    """Returns the entry that settles a corrected game, with the newest steps that replays left in the log."""
    last = summary_of(game).last_settled
    if last is None or last.steps is None:
        return entry
    white, black = last.steps
    changes = entry.rating_changes and (white.change if white else 0, black.change if black else 0)
    ratings = white.rating if white else None, black.rating if black else None
    return Settled(entry.after_ms, changes, ratings, last.steps)


class EarlierSteps:
    """Reconstructs the steps of games from before format 4. Give `step_of` all a player's games in order."""

    def __init__(self, given: GivenRating | None) -> None:
        """`given` is the last rating that the admin set.

        When that happened was not stored, so it is inferred from the ratings in the games.
        """
        self._given = given
        self._last_rating: int | None = None

    def step_of(self, game: RatedGame) -> RatingStep:
        told_before, told_after = game.first_told or (None, self._last_rating)
        step = game.step or RatingStep(UNNUMBERED, game.result.finished_ms, 0)
        if game.step is None and self._given is not None:
            points = self._given.rating
            if points != self._last_rating and points in (game.seat.rating, told_before):
                step = replace(step, given=self._given)
        if step.given is not None:
            self._given = None
        self._last_rating = told_after
        return step


def opening_of(first: RatedGame, earlier_games: int) -> Rating | None:
    """Returns the rating before a player's oldest stored game, when that game has no step.

    `earlier_games` counts the games before it, which have been deleted.
    """
    points, deviation = first.seat.strength or (CENTRE, MAX_DEVIATION)
    if (points, deviation, earlier_games) == (CENTRE, MAX_DEVIATION, 0):
        return None
    return Rating(float(points), float(deviation), games=earlier_games, played_ms=first.result.finished_ms)


def _restated(game: Game, summary: Summary, side: int, step: RatingStep | None) -> Game:
    """Returns the game with one side's step replaced in its last `Settled` entry."""
    entries, entry = entries_in(game.log, game.seq), summary.last_settled
    assert entry is not None
    seq = max(seq for seq, one in enumerate(entries, 1) if isinstance(one, Settled))
    entry = replace(entry, steps=with_side(entry.steps or (None, None), side, step))
    # While a correction is unsettled, this entry describes the earlier result, so only its step changes.
    if game.settled:
        ratings = with_side((summary.rating_after(0), summary.rating_after(1)), side, step and step.rating)
        changes = entry.rating_changes
        if changes is not None and step is not None:
            changes = with_side(changes, side, step.change)
        entry = replace(entry, rating_changes=changes, ratings=ratings)
    seats = game.setup.seats
    if seats[1 - side].strength is None:
        # A lost strength is inferred from the rating changes, so it is stored before they are replaced.
        opponent = replace(seats[1 - side], hidden_strength=_lost_strength(summary, 1 - side))
        game = with_log(game, replace(game.setup, seats=with_side(seats, 1 - side, opponent)), entries[1:])
    restated = with_entry(game, seq, entry)
    restated.rating_changes = entry.rating_changes if game.settled else None
    return restated


def _first_told(summary: Summary, side: int) -> tuple[int, int] | None:
    """Returns the side's rating before and after the game as it was first settled, if the log has that."""
    first = summary.first_settled
    if first is None or first.rating_changes is None or first.ratings is None:
        return None
    after = first.ratings[side]
    return None if after is None else (after - first.rating_changes[side], after)


def _lost_strength(summary: Summary, side: int) -> Strength:
    """Infers from the rating changes the strength of a player whom a release before format 4 deleted."""
    other, first, score = summary.setup.seats[1 - side].strength, summary.first_settled, summary.first_score
    if other is None or first is None or first.rating_changes is None or score is None:
        return round(CENTRE), round(MAX_DEVIATION)
    changes = first.rating_changes

    def misfit(strength: Strength) -> float:
        error = abs(_change(other, strength, score[1 - side]) - changes[1 - side])
        return error + (abs(_change(strength, other, score[side]) - changes[side]) if told else 0)

    if told := _first_told(summary, side):
        deviations = range(round(MIN_DEVIATION), round(MAX_DEVIATION) + 1, 5)
        return min(((told[0], deviation) for deviation in deviations), key=misfit)
    return min(((other[0] + lead, _USUAL_DEVIATION) for lead in range(-800, 801, 20)), key=misfit)


def _change(player: Strength, opponent: Strength, score: float) -> float:
    return after_period(Rating(*player), [Encounter(*opponent, score)], 0).rating - player[0]
