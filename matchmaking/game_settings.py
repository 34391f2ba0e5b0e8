"""The settings of a new game, checked and put in their stored form."""

import hashlib
import random
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from clocks import InvalidTimeControl, Pair, TimeControl
from games.entries import ChatAudience, Draws, Settings, Spectating, Variant, Visibility
from games.errors import Refusal
from games.game import Game
from rules import STARTING_FEN, WHITE, Position, RulesError, chess960_fen
from store.players.records import Player

T = TypeVar("T")


def chance_for(player: Player, purpose: str, idempotency_key: str | None) -> random.Random:
    """Returns a request's source of randomness. The same idempotency key gives the same draws."""
    if idempotency_key is None:
        return random.SystemRandom()
    text = f"{purpose} {idempotency_key}".encode(errors="replace")
    return random.Random(hashlib.blake2b(text, key=player.secret).digest())


def parse_time_control(text: str) -> TimeControl:
    try:
        return TimeControl.parse(text)
    except InvalidTimeControl as error:
        raise Refusal("invalid_field", f"`time_control`: {error}.", field="time_control") from None


def checked_settings(
    chance: random.Random,
    *,
    time_control: TimeControl | None = None,
    fen: str | None = None,
    variant: Variant = "standard",
    rated: bool = False,
    draws: Draws = "automatic",
    touch_move: bool = False,
    takebacks: bool = False,
    visibility: Visibility = "unlisted",
    chat: ChatAudience = "players",
    spectators: Spectating = "live",
) -> Settings:
    # This is drawn for every variant, so that later draws do not depend on the settings.
    number = chance.randrange(960)
    keeps_fen = variant == "chess960" and fen is not None
    if fen is not None:
        fen = _playable_fen(fen, variant, draws)
    elif variant == "chess960":
        fen = chess960_fen(number)
    if variant == "standard" and fen == STARTING_FEN:
        fen = None
    if rated and (keeps_fen or (variant == "standard" and fen is not None)):
        raise Refusal(
            "cannot_be_rated",
            "A rated game starts from the usual position, or in Chess960 from a drawn one.",
            field="fen",
        )
    if rated and takebacks:
        raise Refusal("cannot_be_rated", "A rated game cannot have `takebacks`.", field="takebacks")
    return Settings(
        time_control,
        rated,
        variant,
        fen,
        draws,
        touch_move,
        keeps_fen=keeps_fen,
        takebacks=takebacks,
        visibility=visibility,
        chat=chat,
        spectators=spectators,
    )


def with_black_time(settings: Settings, black_initial_ms: int | None) -> Settings:
    """Returns the settings with Black's own starting time, if that differs from White's."""
    control = settings.time_control
    if black_initial_ms is None:
        return settings
    if control is None or control.days:
        raise Refusal(
            "conflicting_field",
            "Black can have a starting time of their own only with a `time_control` of minutes.",
            field="black_initial_ms",
        )
    if black_initial_ms == control.initial_ms:
        return settings
    if settings.rated:
        raise Refusal(
            "cannot_be_rated", "A rated game gives both sides the same time.", field="black_initial_ms"
        )
    return replace(settings, black_initial_ms=black_initial_ms)


def for_rematch(game: Game, chance: random.Random) -> Settings:
    """Returns the same settings, but with a new Chess960 position once each player has had both colours."""
    settings = game.setup.settings
    ends_a_pair = not game.ended_by("aborted") and sum(game.setup.series) % 2 == 1
    if settings.variant != "chess960" or settings.keeps_fen or not ends_a_pair:
        return settings
    others = [fen for fen in _chess960_fens() if fen != settings.fen]
    # Earlier releases did not set `keeps_fen`. But if the game began from none of the 960 starting positions,
    # its creator must have chosen that position, so it is kept.
    return settings if len(others) == len(_chess960_fens()) else replace(settings, fen=chance.choice(others))


@cache
def _chess960_fens() -> tuple[str, ...]:
    return tuple(map(chess960_fen, range(960)))


def seated(creator: T, other: T, creator_side: int | None, chance: random.Random) -> Pair[T]:
    """Returns the two with White first. If the creator chose no side, the sides are drawn by lot."""
    by_lot = chance.randrange(2)
    side = by_lot if creator_side is None else creator_side
    return (creator, other) if side == WHITE else (other, creator)


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "This Idempotency-Key was already used with other settings.")


def _playable_fen(fen: str, variant: Variant, draws: Draws) -> str:
    try:
        position = Position.from_fen(fen, variant == "chess960")
    except RulesError as error:
        raise Refusal(error.code, str(error)) from None
    if ending := position.ending(draws == "claim"):
        raise Refusal(
            "invalid_fen", f"A game cannot start from here: it is already over ({ending.replace('_', ' ')})."
        )
    return position.fen()
