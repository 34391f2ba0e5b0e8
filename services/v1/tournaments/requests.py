"""What an organiser sends, and the regulations that follow from it."""

import random
from typing import TYPE_CHECKING, Annotated

from msgspec import UNSET, Meta, UnsetType, defstruct
from msgspec.structs import asdict, fields, replace

from games.errors import Refusal
from games.house_rules import HouseRules
from games.view_types import Instant
from services.edge.instants import given_ms
from services.players.names import tidy_text
from services.v1 import wire
from services.v1.new_games import stored_settings
from tournaments import regulations as limits
from tournaments.entries import Regulations, System
from tournaments.systems.tiebreaks import DEFAULT_TIEBREAKS, read_tiebreaks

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
Places = Annotated[int, Meta(ge=2, le=max(limits.MAX_PLAYERS.values()))]


class TournamentRequest(wire.GameSettings, kw_only=True):
    """With a null `starts_at` or `pause_ms`, the organiser says when. A field of another `system` is ignored."""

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

    def regulations(self, house_rules: HouseRules, chance: random.Random) -> Regulations:
        """Returns the checked regulations that this request asks for. Raises Refusal."""
        settings, system = stored_settings(self, house_rules, chance), self.system
        try:
            is_default = self.tiebreaks is None or system == "arena"
            tiebreaks = (
                DEFAULT_TIEBREAKS[system] if is_default else read_tiebreaks(self.tiebreaks or (), system)
            )
        except ValueError as error:
            raise Refusal("invalid_field", f"`tiebreaks`: {error}", field="tiebreaks") from None
        regulations = Regulations(
            tidy_text(self.name, "name", limits.MAX_NAME_CHARACTERS),
            system,
            settings if settings.keeps_fen or settings.variant == "standard" else replace(settings, fen=None),
            (self.rounds or limits.DEFAULT_ROUNDS) if system == "swiss" else None,
            (self.cycles or 1) if system == "round_robin" else None,
            (self.duration_ms or limits.DEFAULT_DURATION_MS) if system == "arena" else None,
            given_ms(self.starts_at, "starts_at"),
            None if system == "arena" else self.pause_ms,
            self.first_move_ms or limits.default_first_move_ms(settings),
            tuple(tiebreaks),
            self.bots,
            self.max_players,
            opens_chat=settings.chat == "everyone",
        )
        limits.check(regulations)
        return regulations


class TournamentCheckRequest(TournamentRequest, kw_only=True):
    """`players` is how many are expected."""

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
    """After the start, only `name`, `pause_ms`, `rounds`, `max_players` and `held` can change.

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
        "first_move_ms": None if is_default else regulations.first_move_ms,
    }
    return TournamentRequest(**{name: values[name] for name in TournamentRequest.__struct_fields__})
