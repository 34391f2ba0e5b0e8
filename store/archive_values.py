"""The values that go into the archive's database, and come out of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from games.entries import Mode
from games.summary import Summary, summarise
from store.record_format import VERSION, parse_record


@dataclass(frozen=True)
class ArchivedGame:
    id: str
    created_ms: int
    record: bytes  # as Redis held it
    expires_ms: int | None = None  # only in a row that a release of format 3 wrote: see archiving/expiries.py
    revision: int = 0  # the revision of the game's row, or 0 while it has no row

    @staticmethod
    def of(record: bytes) -> "ArchivedGame | None":
        """Returns the game that a record holds, or None unless it is settled."""
        summary = summarise(*parse_record(record))
        if summary is None or summary.settled is None:
            return None
        game = ArchivedGame(summary.setup.id, summary.setup.created_ms, record)
        vars(game)["summary"] = summary  # This fills the cached property.
        return game

    @property
    def version(self) -> bytes:
        return self.record[: VERSION.size]

    @cached_property
    def summary(self) -> Summary:
        summary = summarise(*parse_record(self.record))
        assert summary is not None
        return summary

    @property
    def account_ids(self) -> set[str]:
        return {seat.id for seat in self.summary.setup.seats if seat.is_account}


@dataclass(frozen=True, kw_only=True)
class Search:
    """Conditions that must all hold. A game must start at or after `since_ms`, and before `until_ms`."""

    player_id: str | None = None
    mode: Mode | None = None
    tournament_id: str | None = None
    group_id: str | None = None  # One of the players is in this group now. Only `GameSearch` heeds this.
    is_public: Literal[True] | None = None
    since_ms: int | None = None
    until_ms: int | None = None


@dataclass(frozen=True)
class RatingPoint:
    at_ms: int
    game_id: str
    rating: int
    change: int

    @staticmethod
    def of(summary: Summary, side: int) -> "RatingPoint | None":
        """Returns the game's point in the rating history of the player on that side, if it makes one."""
        rating, step = summary.rating_after(side), summary.step(side)
        if summary.settled is None or rating is None or not summary.setup.seats[side].is_account:
            return None
        changes = summary.settled.rating_changes
        # A release before format 4 moved a corrected game's point to the time of the correction.
        at_ms = step.at_ms if step else summary.corrected_ms or summary.finished_ms
        return RatingPoint(at_ms, summary.setup.id, rating, changes[side] if changes else 0)
