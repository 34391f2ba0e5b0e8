"""The regulations of a new arena or Swiss, from a form."""

import random

from msgspec.structs import replace

from games.entries import ChatAudience, Settings, Variant
from games.house_rules import HouseRules
from matchmaking.game_settings import checked_settings
from rules import STARTING_FEN
from services.lichess.forms import BadField, Form
from services.lichess.game_settings import audience_of, spectators_of, time_control_of
from services.players.names import tidy_text
from tournaments import regulations as limits
from tournaments.entries import Conditions, Regulations, System
from tournaments.systems import SYSTEMS

_MINUTE_MS = 60_000
# These are special values of `roundInterval`.
_WHEN_THE_ORGANISER_SAYS = 99_999_999
_AUTOMATIC = -1
# These fields cannot be ignored, since each would keep somebody out, change who plays whom, or tell the
# players something.
_UNSUPPORTED = (
    "description",
    "password",
    "teamBattleByTeam",
    "forbiddenPairings",
    "manualPairings",
    "conditions",  # This is how JSON would nest the fields below.
    "conditions.allowList",
    "conditions.accountAge",
    "conditions.teamMember.teamId",
    "conditions.nbRatedGame.nb",
)
_NEVER_TRUE = ("berserkable", "conditions.playYourGames", "conditions.titled")
_TEAM_MEMBERS = "20"
_CHAT_FOR: dict[str, ChatAudience] = {"0": "off", _TEAM_MEMBERS: "players", "30": "everyone"}


def arena_of(form: Form, house_rules: HouseRules, now_ms: int) -> Regulations:
    if not form.flag("streakable", default=True):
        raise BadField("streakable", "cannot be false on this server")
    minutes = form.number("minutes", 1, limits.MAX_DURATION_MS // _MINUTE_MS)
    if minutes is None:
        raise BadField("minutes", "is required")
    wait_minutes = form.number("waitMinutes", 0, limits.MAX_NOTICE_MS // _MINUTE_MS)
    after_wait_ms = now_ms + round(_MINUTE_MS * (5 if wait_minutes is None else wait_minutes))
    settings = _settings(form, house_rules, "clockTime", "clockIncrement", unit_s=60)
    if not form.flag("hasChat", default=True):
        settings = replace(settings, chat="off")
    starts_ms = form.instant_ms("startDate") or after_wait_ms
    return replace(_regulations(form, "arena", settings, starts_ms), duration_ms=round(minutes * _MINUTE_MS))


def swiss_of(form: Form, house_rules: HouseRules, now_ms: int) -> Regulations:
    settings = _settings(form, house_rules, "clock.limit", "clock.increment", unit_s=1)
    starts_ms = form.instant_ms("startsAt") or now_ms + 10 * _MINUTE_MS
    regulations = _regulations(form, "swiss", settings, starts_ms)
    return replace(regulations, rounds=_rounds(form), pause_ms=_pause_ms(form, limits.DEFAULT_PAUSE_MS))


def edited_swiss(form: Form, house_rules: HouseRules, old: Regulations) -> Regulations:
    """Returns the regulations of a Swiss after an edit. What the form leaves out stays as it is."""
    _refuse_unsupported(form)
    new = _settings(form, house_rules, "clock.limit", "clock.increment", unit_s=1, old=old.settings)
    # berserk sends the default `chatFor` with every edit, which must not open a chat that was turned off.
    sets_chat = form.text("chat") is not None or form.text("chatFor") not in (None, _TEAM_MEMBERS)
    changed = ["time_control", "rated", "variant", "fen", "keeps_fen"]
    changed += ["chat"] if sets_chat else []
    changed += [name for name in ("visibility", "spectators") if form.text(name)]
    return replace(
        old,
        name=tidy_text(form.text("name") or old.name, "name", limits.MAX_NAME_CHARACTERS),
        settings=replace(old.settings, **{name: getattr(new, name) for name in changed}),
        rounds=old.rounds and _rounds(form),
        starts_ms=form.instant_ms("startsAt") or old.starts_ms,
        pause_ms=_pause_ms(form, old.pause_ms),
        bots=form.flag("conditions.bots", default=old.bots),
        opens_chat=new.chat == "everyone" if sets_chat else old.opens_chat,
        entry=_conditions(form, old.entry),
    )


def _settings(
    form: Form,
    house_rules: HouseRules,
    limit: str,
    increment: str,
    *,
    unit_s: int,
    old: Settings | None = None,
) -> Settings:
    """Reads the games' settings. In an edit, `old` gives the variant, position and `rated` if they are left out."""
    if (control := time_control_of(form, limit, increment, unit_s=unit_s)) is None:
        raise BadField(limit, "is required")
    named = form.choice(
        "variant", ["standard", "chess960", "fromPosition"], old.variant if old else "standard"
    )
    variant: Variant = "chess960" if named == "chess960" else "standard"
    fen, (visibility, chat) = form.text("position"), audience_of(form, house_rules)
    if fen is None and old and old.fen and old.variant == variant:
        # Games from a position are never rated. berserk sends `rated=true` with every edit, so that is no error.
        fen, rated = old.fen, False
    else:
        is_usual = fen is None or (fen == STARTING_FEN and variant == "standard")
        rated = form.flag("rated", default=is_usual and (old.rated if old else variant == "standard"))
    if form.text("chatFor") is not None:
        chat = house_rules.chat_for(_CHAT_FOR[form.choice("chatFor", _CHAT_FOR, _TEAM_MEMBERS)])
    settings = checked_settings(
        random.SystemRandom(),
        time_control=control,
        fen=fen,
        variant=variant,
        rated=rated,
        visibility=visibility,
        chat=chat,
        spectators=spectators_of(form),
    )
    # Without a given position, a Chess960 tournament draws its positions as it goes.
    return settings if fen else replace(settings, fen=None)


def _refuse_unsupported(form: Form) -> None:
    form.forbid(*_UNSUPPORTED)
    form.forbid_true(*_NEVER_TRUE)


def _regulations(form: Form, system: System, settings: Settings, starts_ms: int) -> Regulations:
    _refuse_unsupported(form)
    name = form.text("name") or f"{settings.time_control} {system.capitalize()}"
    return Regulations(
        name=tidy_text(name, "name", limits.MAX_NAME_CHARACTERS),
        system=system,
        settings=settings,
        rounds=None,
        cycles=None,
        duration_ms=None,
        starts_ms=starts_ms,
        pause_ms=None,
        first_move_ms=limits.DEFAULT_FIRST_MOVE_MS,
        tiebreaks=SYSTEMS[system].tiebreaks(None, of_teams=False),
        bots=form.flag("conditions.bots"),
        max_players=None,
        opens_chat=settings.chat == "everyone",
        entry=_conditions(form, Conditions()),
    )


def _conditions(form: Form, old: Conditions) -> Conditions:
    least, most = (
        form.number(f"conditions.{end}Rating.rating", 1, limits.MAX_RATING) for end in ("min", "max")
    )
    return replace(
        old,
        min_rating=old.min_rating if least is None else round(least),
        max_rating=old.max_rating if most is None else round(most),
    )


def _rounds(form: Form) -> int:
    rounds = form.number("nbRounds", 1, limits.MAX_ROUNDS)
    if rounds is None or not rounds.is_integer():
        raise BadField("nbRounds", f"must be a whole number from 1 to {limits.MAX_ROUNDS}")
    return int(rounds)


def _pause_ms(form: Form, default_ms: int | None) -> int | None:
    if form.text("roundInterval") == str(_WHEN_THE_ORGANISER_SAYS):
        return None
    if form.text("roundInterval") == str(_AUTOMATIC):
        return limits.DEFAULT_PAUSE_MS
    seconds = form.number("roundInterval", 0, limits.MAX_WAIT_MS // 1000)
    return default_ms if seconds is None else round(seconds * 1000)
