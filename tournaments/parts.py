"""The parts of a tournament's state: its players and teams, and its rounds with their matches and boards."""

from dataclasses import dataclass, field

from games.entries import Seat
from tournaments.entries import Attendance, Slot
from tournaments.pairing import arena, crosstable
from tournaments.pairing.crosstable import PLAYED, POINTS, Circles, Result


@dataclass(slots=True, eq=False)
class Participant:
    """An entrant, or a co-organiser."""

    index: int
    seat: Seat
    entered_seq: int
    name: str = ""  # the seat's name, numbered if another entrant has it too
    is_named_by_organiser: bool = False
    attendance: Attendance | None = None  # None for a co-organiser who has never entered
    is_listed: bool = False  # The standings list everybody but those who left before the start.
    listed_seq: int = 0  # when `is_listed` last changed
    is_disqualified: bool = False
    # An organiser who shares no group with the player has entered them, and they have not joined since.
    is_drafted: bool = False
    changes: int = 0  # how often the player has changed their attendance or byes
    byes: tuple[int, ...] = ()
    team: "Team | None" = None  # A player who has had a board stays with that team, even if it drops them.
    teams_ever: set["Team"] = field(default_factory=set)
    boards: list["Board"] = field(default_factory=list)
    history: arena.History = field(default_factory=arena.History)

    @property
    def key(self) -> str:
        """The player's key in the pairing systems. Unlike their id, it outlives their account."""
        return str(self.index)

    @property
    def rating(self) -> int | None:
        return self.seat.rating

    @property
    def players(self) -> tuple["Participant", ...]:
        return (self,)

    @property
    def playing(self) -> "Board | None":
        return self.boards[-1] if self.boards and self.boards[-1].is_in_play else None

    @property
    def is_present(self) -> bool:
        return self.attendance == "active" and not self.is_disqualified

    @property
    def is_paused(self) -> bool:
        return self.attendance == "paused" and not self.is_disqualified

    @property
    def seems_cut_off(self) -> bool:
        return self.is_paused

    @property
    def may_play_on(self) -> bool:
        """Whether the player is present, or could come back by joining again."""
        is_barred = self.attendance == "removed" or self.is_disqualified or not self.seat.is_account
        return self.is_listed and not is_barred


@dataclass(slots=True, eq=False)
class Team:
    index: int
    id: str
    name: str = ""
    players: tuple[Participant, ...] = ()  # in board order, with the reserves last
    # From the start on, the players whose ratings seed the team. They are fixed, since the pairing numbers must not move.
    seeded_by: tuple[Participant, ...] = ()
    is_listed: bool = True  # The standings list every team but those that were removed before the start.
    is_removed: bool = False
    matches: list["Match"] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"t{self.index}"

    @property
    def listed_players(self) -> tuple[Participant, ...]:
        return tuple(player for player in self.players if player.is_listed)

    @property
    def is_disqualified(self) -> bool:
        return False  # Only players are disqualified. A team is removed.

    @property
    def is_present(self) -> bool:
        return any(player.is_present for player in self.players)

    @property
    def seems_cut_off(self) -> bool:
        """Whether all who had a game in the team's last leg are paused. Its reserves may well be cut off too."""
        last_leg = [board for match in self.matches[-1:] for leg in match.legs[-1:] for board in leg]
        seated = [one for board in last_leg if board.has_game for one in board.players if one in self.players]
        if seated and all(player.is_paused for player in seated):
            return True
        return not self.is_present and any(player.is_paused for player in self.players)

    @property
    def may_play_on(self) -> bool:
        return not self.is_removed


Competitor = Participant | Team


@dataclass(slots=True, eq=False)
class Board:
    round: int
    number: int  # 0 for a requested bye
    white: Participant  # or the only player, at a bye or against an empty board
    black: Participant | None
    result: Result | None  # The organiser may set the result while the game is still in play.
    has_game: bool
    is_in_play: bool
    slot: Slot | None = None
    counted: bool = True
    is_early_draw: bool = False
    is_corrected: bool = False  # The organiser has set the result.
    game_corrections: int = 0
    game_id: str = ""  # a cache for `Tournament.game_id_of`

    @property
    def players(self) -> tuple[Participant, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def is_armageddon(self) -> bool:
        return self.slot is not None and self.slot.is_armageddon

    def points_by_side(self) -> tuple[float, float]:
        """Returns what the board gives the first and the second competitor of its match."""
        white, black = POINTS[self.result] if self.result else (0, 0)
        return (black, white) if self.slot and self.slot.white_side else (white, black)


def is_void(leg: list[Board]) -> bool:
    """Whether the leg had games, and nobody came to any of them."""
    games = [board for board in leg if board.black is not None]
    return bool(games) and all(board.result == "-/-" and not board.is_corrected for board in games)


@dataclass(slots=True, eq=False)
class Match:
    """A list of boards with a score. A leg is the boards that start together: one, or one for each team board."""

    round: int
    number: int
    sides: tuple[Competitor, ...]  # The first has White in the first game. A bye has only one side.
    bye: Result | None
    most_replays: int  # how many legs that nobody came to are played again
    legs: list[list[Board]] = field(default_factory=list)

    @property
    def counted_legs(self) -> list[list[Board]]:
        replayed = list(filter(is_void, self.legs))[: self.most_replays]
        return [leg for leg in self.legs if leg not in replayed]

    @property
    def boards(self) -> list[Board]:
        return [board for leg in self.legs for board in leg]

    @property
    def is_in_play(self) -> bool:
        return bool(self.legs) and any(board.is_in_play for board in self.legs[-1])

    @property
    def score(self) -> tuple[float, float]:
        """The game points of each side, without an Armageddon game."""
        points = [
            board.points_by_side() for leg in self.counted_legs for board in leg if not board.is_armageddon
        ]
        return sum(first for first, _ in points), sum(second for _, second in points)

    @property
    def result(self) -> Result | None:
        """The result by the score, or None while a board has none.

        A match is a forfeit if no game was played, unless each side has won a board.
        """
        results = [board.result for board in self.boards]
        if self.bye or None in results:
            return self.bye
        first, second = self.score
        is_played = bool(first and second) or not PLAYED.isdisjoint(results)
        if first > second:
            return "1-0" if is_played else "+/-"
        if first < second:
            return "0-1" if is_played else "-/+"
        return "1/2-1/2" if first else "0-0" if is_played else "-/-"


@dataclass(slots=True)
class Round:
    at_ms: int  # when it was paired, or last given more boards
    matches: list[Match]  # Only knockouts and team events have matches.
    kept_apart: Circles
    boards: list[Board] = field(default_factory=list)
    requested_byes: list[Board] = field(default_factory=list)
    started_boards: int = 0  # how many of its boards are known to have their games
    as_played: tuple[crosstable.Board, ...] | None = None  # a cache of this round as the crosstable has it
