"""What an organiser sends, and the regulations that follow from it."""

import random
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import UNSET, Meta, UnsetType, defstruct
from msgspec.structs import asdict, fields, replace

from games.errors import Refusal
from games.house_rules import HouseRules
from games.view_types import Instant
from services.edge.instants import given_ms
from services.players.group_ids import checked_group_id
from services.players.metadata import encoded_metadata
from services.players.names import tidy_text
from services.v1 import wire
from services.v1.new_games import stored_settings
from tournaments import regulations as limits
from tournaments.entries import Conditions, Regulations, System
from tournaments.systems import SYSTEMS
from tournaments.systems.in_rounds import InRounds
from tournaments.views import metadata_of

Name = Annotated[str, Meta(examples=["Club night"])]
Rounds = Annotated[int, Meta(ge=1, le=limits.MAX_ROUNDS, description="Of a Swiss. By default 5")]
Cycles = Annotated[int, Meta(ge=1, le=limits.MAX_CYCLES, description="Of a round robin. By default 1")]
Duration = Annotated[
    int, Meta(ge=1_000, le=limits.MAX_DURATION_MS, description="Of an arena. By default an hour")
]
Pause = Annotated[int, Meta(ge=0, le=limits.MAX_WAIT_MS, description="Between rounds")]
FirstMove = Annotated[
    int, Meta(ge=1_000, le=limits.MAX_WAIT_MS, description="By default a minute, or the days for a move")
]
Tiebreaks = Annotated[list[str], Meta(max_length=20, description="FIDE's codes", examples=[["BH/C1", "SB"]])]
Places = Annotated[int, Meta(ge=2, le=limits.MAX_PLAYERS)]
Games = Annotated[
    int, Meta(ge=1, le=4, description="In a knockout's match: 1, 2 or 4. By default 2, and for teams 1")
]
TeamBoards = Annotated[int, Meta(ge=2, le=limits.MAX_TEAM_BOARDS, description="Makes it a team event")]
Byes = Annotated[
    int,
    Meta(ge=0, le=limits.MAX_ROUNDS, description="Requested byes that are worth half a point. By default 1"),
]
KeepApart = Annotated[
    str,
    Meta(description="A Swiss keeps apart those who share a group whose id begins so", examples=["school:"]),
]
Rating = Annotated[int, Meta(ge=1, le=limits.MAX_RATING)]


class EntryConditions(wire.Request):
    """An entrant must meet them all, and be in one of the `groups`. With `by_organiser`, nobody enters themselves."""

    min_rating: Rating | None = None
    max_rating: Rating | None = None
    groups: Annotated[list[str], Meta(max_length=100)] | None = None
    by_organiser: bool = False

    def stored(self) -> Conditions:
        groups = {checked_group_id(typed, "entry.groups") for typed in self.groups or ()}
        return Conditions(self.min_rating, self.max_rating, tuple(sorted(groups)), self.by_organiser)


class TournamentRequest(wire.GameSettings, kw_only=True):
    """With a null `starts_at` or `pause_ms`, the organiser says when. A field of another `system` is ignored.

    Only the admin may give `metadata`.
    """

    name: Name
    system: System
    time_control: wire.TimeControlText
    rounds: Rounds | None = None
    cycles: Cycles | None = None
    duration_ms: Duration | None = None
    starts_at: Instant | None = None
    pause_ms: Pause | None = limits.DEFAULT_PAUSE_MS
    first_move_ms: FirstMove | None = None
    tiebreaks: Tiebreaks | None = None
    bots: bool = False
    max_players: Places | None = None
    games: Games | None = None
    third_place: bool = False
    team_boards: TeamBoards | None = None
    entry: EntryConditions | None = None
    keep_apart: KeepApart | None = None
    byes: Byes | None = None
    metadata: dict[str, Any] | None = None

    def regulations(self, house_rules: HouseRules, chance: random.Random) -> Regulations:
        """Returns the checked regulations that this request asks for. Raises Refusal."""
        settings, system = stored_settings(self, house_rules, chance), SYSTEMS[self.system]
        try:
            tiebreaks = system.tiebreaks(self.tiebreaks, of_teams=self.team_boards is not None)
        except ValueError as error:
            raise Refusal("invalid_field", f"`tiebreaks`: {error}", field="tiebreaks") from None
        regulations = Regulations(
            tidy_text(self.name, "name", limits.MAX_NAME_CHARACTERS),
            self.system,
            settings if settings.keeps_fen or settings.variant == "standard" else replace(settings, fen=None),
            rounds=None,
            cycles=None,
            duration_ms=None,
            starts_ms=given_ms(self.starts_at, "starts_at"),
            pause_ms=self.pause_ms if isinstance(system, InRounds) else None,
            first_move_ms=self.first_move_ms or limits.default_first_move_ms(settings),
            tiebreaks=tiebreaks,
            bots=self.bots,
            max_players=self.max_players,
            opens_chat=settings.chat == "everyone",
            team_boards=self.team_boards,
            entry=(self.entry or EntryConditions()).stored(),
            metadata=None if self.metadata is None else encoded_metadata(self.metadata),
        )
        given = asdict(self) | {
            "keep_apart": checked_group_id(self.keep_apart, "keep_apart") if self.keep_apart else None
        }
        defaults = system.defaults(of_teams=self.team_boards is not None)
        own = {name: default if given[name] is None else given[name] for name, default in defaults.items()}
        regulations = replace(regulations, **own)
        limits.check(regulations)
        return regulations


class TournamentCheckRequest(TournamentRequest, kw_only=True):
    """`players` is how many are expected. In a team event it counts the teams."""

    players: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None


if TYPE_CHECKING:
    _AnySettings = wire.Request
else:
    # This type has each field of a new tournament, but any of them may be left out.
    _AnySettings = defstruct(
        "_AnySettings",
        [(field.name, field.type | UnsetType, UNSET) for field in fields(TournamentRequest)],
        bases=(wire.Request,),
        kw_only=True,
    )


class TournamentChanges(_AnySettings, kw_only=True):
    """After the start, only `name`, `pause_ms`, `rounds`, `max_players`, `metadata` and `held` can change.

    While the tournament is `held`, nothing starts by itself. Games in play go on, and so does an arena's
    time.
    """

    held: bool | UnsetType = UNSET

    def applied_to(self, old: Regulations, house_rules: HouseRules) -> Regulations:
        """Returns the regulations with these changes, checked as a new tournament's are. Raises Refusal."""
        changes = {name: value for name, value in asdict(self).items() if value is not UNSET}
        held = changes.pop("held", old.held)
        wanted = replace(_request_for(old), **changes).regulations(house_rules, random.SystemRandom())
        # A limit that is newer than the tournament must not count as a change, which its start would forbid.
        kept = {name: getattr(old.settings, name) for name in ("visibility", "chat") if name not in changes}
        wanted = replace(wanted, settings=replace(wanted.settings, **kept))
        return replace(wanted, held=held, opens_chat=(wanted if "chat" in changes else old).opens_chat)


def _request_for(regulations: Regulations) -> TournamentRequest:
    """Returns the request that would create these regulations.

    A `first_move_ms` that equals the default is left out, so that it follows a change of the time control.
    """
    settings = regulations.settings
    is_default = regulations.first_move_ms == limits.default_first_move_ms(settings)
    values = asdict(settings) | asdict(regulations)
    values |= {
        "time_control": str(settings.time_control),
        "starts_at": regulations.starts_ms,
        "entry": EntryConditions(**asdict(regulations.entry)),
        "metadata": metadata_of(regulations),
        "first_move_ms": None if is_default else regulations.first_move_ms,
    }
    return TournamentRequest(**{name: values[name] for name in TournamentRequest.__struct_fields__})
