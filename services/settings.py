"""The options of `arbiter serve`. Each is also an `ARBITER_*` variable; the docstrings are its help."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import platformdirs
from cyclopts import Parameter

from clocks import InvalidTimeControl, TimeControl
from clocks.lag import MAX_CREDIT_MS
from games.entries import ChatAudience, Visibility
from games.house_rules import HouseRules
from services.durations import duration_ms, parse_age_ms, parse_duration_ms
from services.errors import CannotStart
from store.app_events.types import DATA_TYPES
from store.keys import DEFAULT_PREFIX

ROLES = ("game", "matchmaker", "timekeeper", "scorekeeper", "computer")
DEFAULT_POOLS = ("3+2", "5+0", "10+0")
DEFAULT_WEBHOOK_TYPES = (
    "game.started",
    "game.finished",
    "turn.waiting",
    # Without the next four, what an app has copied from the three above would go out of date.
    "game.corrected",
    "chat.deleted",
    "player.merged",
    "player.deleted",
)
DEFAULT_NAME_CLAIMS = ("name", "preferred_username", "nickname")
MIN_ADMIN_KEY_CHARACTERS = 32
MAX_MODERATOR_NAME_CHARACTERS = 50
PLAYER_TOKEN = re.compile(r"arb_([0-9a-f]+_)?[0-9a-f]{48}|ey[^.]*\.[^.]*\.[^.]*")  # our token, or a JWT

Words = Annotated[tuple[str, ...], Parameter(consume_multiple=True, show_default=False)]
# A value of this type may hold spaces, so its environment variable is not split at them.
Phrases = Annotated[
    tuple[str, ...], Parameter(show_default=False, env_var_split=lambda _, text, **__: [text])
]


@Parameter(name="*", negative=())
@dataclass(frozen=True, kw_only=True)
class Storage:
    redis_url: str | None = field(default=None, repr=False)
    """redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://. By default a private Redis."""
    database_url: str | None = field(default=None, repr=False)
    """Where finished games go: sqlite:///PATH or postgresql://. By default SQLite in --data-dir. With --redis-url there is no default."""
    data_dir: Path | None = None
    """Where the private Redis and SQLite keep their data. By default the user's data folder."""
    key_prefix: str = DEFAULT_PREFIX
    """What every Redis key starts with."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w.:/-]*", self.key_prefix):
            raise CannotStart("--key-prefix may hold only letters, digits and . : / _ -")

    @property
    def archive_url(self) -> str | None:
        """The archive's URL. With --redis-url alone there is no archive, and games stay in Redis."""
        if self.database_url or self.redis_url:
            return self.database_url
        return f"sqlite:///{self.own_archive_path}"

    @property
    def own_archive_path(self) -> Path:
        return self.data_path / "archive.sqlite"

    @property
    def private_redis_path(self) -> Path | None:
        """The data folder, or None if the operator has a Redis of their own."""
        return None if self.redis_url else self.data_path

    @property
    def data_path(self) -> Path:
        return (self.data_dir or platformdirs.user_data_path("arbiter")).expanduser().absolute()


@Parameter(name="*", negative=())
@dataclass(frozen=True, kw_only=True)
class ServerSettings(Storage):
    host: str = "127.0.0.1"
    """The address that players connect to."""
    port: int = 8080
    """The port that players connect to. 0 takes a free one."""
    ops_host: str = "127.0.0.1"
    """The address of /metrics, /healthz and /readyz."""
    ops_port: int | None = None
    """The port of /metrics, /healthz and /readyz. By default the one after --port."""
    role: Words = ()
    """game, matchmaker, timekeeper, scorekeeper or computer. By default all."""
    workers: int = 1
    """How many processes serve players on the one port."""
    pools: Words = ()
    """The time controls of random games, or `any`. By default 3+2, 5+0 and 10+0."""
    invite_url: str | None = None
    """The link that invites to a room, with {code} in it. By default this server's own page."""
    no_rate_limits: bool = False
    """Lifts the limits on rates and connections, for load tests."""
    cors_origin: Words = ()
    """An origin whose pages may call the API, or `*`."""
    trusted_proxies: Words = ()
    """Addresses or networks whose X-Forwarded-For is believed."""
    retention: str | None = None
    """How long a finished game is kept, as in 90d, 6mo or 1y. By default for ever."""
    max_lag_credit: str = "1s"
    """The most that one move is credited for network lag, up to 1s. 0 turns it off."""
    archive_after: str = "10m"
    """How long a settled game stays in Redis, if there is a database. From 1s."""
    jwt_key: str | None = field(default=None, repr=False)
    """Accepts your own JWTs: a secret, a PEM public key, a file that holds either, or the URL of a key set."""
    jwt_issuer: str | None = None
    """The `iss` that a JWT must have."""
    jwt_audience: Phrases = ()
    """The `aud` that a JWT must have. Repeat it, or use commas, for several apps."""
    jwt_name_claim: Words = ()
    """Where a JWT has the name, as in user_metadata.name. By default name, preferred_username, nickname."""
    jwt_groups_claim: str | None = None
    """Where a JWT lists its user's groups, as in groups or app_metadata.groups."""
    admin_key: Words = field(default=(), repr=False)
    """Opens the admin API to whoever sends it. At least 32 characters. Repeat it to rotate."""
    moderator_key: Phrases = field(default=(), repr=False)
    """NAME:KEY. Opens only reports, bans and rulings, and each act records the name. Repeat it, or use commas."""
    no_guests: bool = False
    """Closes guest sign-up."""
    no_rated_guests: bool = False
    """Only accounts play rated games."""
    default_visibility: Visibility = HouseRules().default_visibility
    """For a game that does not say: public is listed, unlisted needs its id, private is for its players."""
    default_chat: ChatAudience = HouseRules().default_chat
    """Who reads the chat of a game that does not say."""
    max_visibility: Visibility = HouseRules().max_visibility
    """No game or tournament is more open than this, whatever its creator asks for."""
    max_chat: ChatAudience = HouseRules().max_chat
    """No game's chat is more open than this, whatever its creator asks for."""
    webhook_url: str | None = field(default=None, repr=False)
    """Gets the events of --webhook-events."""
    webhook_secret: Phrases = field(default=(), repr=False)
    """Signs the webhooks: whsec_ and base64, or any text. Repeat it to rotate."""
    webhook_events: Words = ()
    """The types that are sent, or `all`. By default starts, ends, waiting turns, corrections, merges and deletions."""
    feed_turns: bool = False
    """Puts turn.waiting in the event feed. That is the default with --admin-key and a database."""
    no_feed_turns: bool = False
    """Leaves turn.waiting out of the feed unless a webhook sends it."""
    feed_retention: str = "30d"
    """How long an event stays in the feed."""
    uci_engine: str | None = None
    """A UCI engine that plays levels 9 and 10, and is the default --analysis-engine."""
    analysis_engine: str | None = None
    """The UCI engine for reviews and screening, or `own`. By default Stockfish, if it is installed."""
    screening_budget: str = "20m"
    """The most engine time that one process of the computer role spends on screening in an hour."""
    engine_processes: int = 2
    """How many moves the computer role thinks about at once."""
    hold_format: bool = False
    """Keeps the previous release's stored format until `arbiter upgrade` is run, so that you can go back."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least that is logged."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for option, port in (("--port", self.port), ("--ops-port", self.ops_port_number)):
            if not 0 <= port <= 65535:
                raise CannotStart(f"{option} must be from 0 to 65535, not {port}")
        for option, count in (("--workers", self.workers), ("--engine-processes", self.engine_processes)):
            if not 1 <= count <= 256:
                raise CannotStart(f"{option} must be from 1 to 256, not {count}")
        if self.workers > 1 and "game" not in self.roles:
            raise CannotStart("--workers adds game services, so it needs the game role")
        if self.invite_url and "{code}" not in self.invite_url:
            raise CannotStart("--invite-url must hold {code}, as in https://example.org/join/{code}")
        describes_jwts = self.jwt_issuer or self.jwt_audiences or self.jwt_name_claim or self.jwt_groups_claim
        if describes_jwts and not self.jwt_key:
            raise CannotStart(
                "--jwt-issuer, --jwt-audience, --jwt-name-claim and --jwt-groups-claim need --jwt-key"
            )
        if self.feed_turns and self.no_feed_turns:
            raise CannotStart("Give --feed-turns or --no-feed-turns, not both")
        if self.webhook_url and not is_web_address(self.webhook_url):
            raise CannotStart("--webhook-url must be an http:// or https:// address")
        if self.webhook_url and not self.webhook_secrets:
            raise CannotStart("--webhook-url needs --webhook-secret, with which its calls are signed")
        # Each of these properties checks its option, so reading them makes a bad value fail at the start.
        _ = self.roles, self.pool_controls, self.proxy_networks, self.retention_ms, self.cors_origins
        _ = self.archive_after_ms, self.feed_retention_ms, self.webhook_types
        _ = self.max_lag_credit_ms, self.admin_keys, self.moderators, self.screening_budget_ms

    @property
    def ops_port_number(self) -> int:
        return self.ops_port if self.ops_port is not None else self.port and self.port + 1

    @cached_property
    def house_rules(self) -> HouseRules:
        return HouseRules(
            self.default_visibility,
            self.default_chat,
            not self.no_rated_guests,
            self.max_visibility,
            self.max_chat,
        )

    @cached_property
    def admin_keys(self) -> tuple[str, ...]:
        keys = tuple(_split(self.admin_key))
        for key in keys or self.admin_key:
            _require_usable_key(key, "--admin-key")
        return keys

    @cached_property
    def moderators(self) -> dict[str, str]:
        """Maps each moderator's key to their name."""
        names: dict[str, str] = {}
        for given in (part for value in self.moderator_key for part in value.split(",") if part.strip()):
            name, colon, key = (part.strip() for part in given.partition(":"))
            if not (colon and 0 < len(name) <= MAX_MODERATOR_NAME_CHARACTERS and name.isprintable()):
                raise CannotStart(
                    f"--moderator-key needs NAME:KEY, with a name of up to {MAX_MODERATOR_NAME_CHARACTERS} characters"
                )
            _require_usable_key(key, "--moderator-key")
            if key in self.admin_keys or names.setdefault(key, name) != name:
                raise CannotStart(
                    "--moderator-key needs a key that neither the admin nor another moderator has"
                )
        return names

    @cached_property
    def roles(self) -> tuple[str, ...]:
        named = [word.lower() for word in _split(self.role)]
        if unknown := [word for word in named if word not in ROLES]:
            raise CannotStart(f"--role must be one of {', '.join(ROLES)}, not {unknown[0]!r}")
        return tuple(role for role in ROLES if role in named or not named)

    @cached_property
    def pool_controls(self) -> tuple[TimeControl, ...]:
        try:
            named = [TimeControl.parse(word) for word in _split(self.pools) if word != "any"]
        except InvalidTimeControl as error:
            raise CannotStart(f"--pools: {error}") from None
        if any(control.days for control in named):
            raise CannotStart(
                "--pools: days for each move are for rooms and challenges, and cannot be a pool"
            )
        return tuple(dict.fromkeys(named or map(TimeControl.parse, DEFAULT_POOLS)))

    @property
    def allows_any_pool(self) -> bool:
        return "any" in _split(self.pools)

    @cached_property
    def proxy_networks(self) -> tuple[IPv4Network | IPv6Network, ...]:
        try:
            return tuple(ip_network(word, strict=False) for word in _split(self.trusted_proxies))
        except ValueError as error:
            raise CannotStart(f"--trusted-proxies: {error}") from None

    @cached_property
    def cors_origins(self) -> tuple[str, ...]:
        origins = tuple(word.rstrip("/").lower() for word in _split(self.cors_origin))
        if bad := [origin for origin in origins if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/]+", origin)]:
            raise CannotStart(
                f"--cors-origin must be * or an origin such as https://example.org, not {bad[0]!r}"
            )
        return origins

    @property
    def jwt_audiences(self) -> tuple[str, ...]:
        # An audience may itself hold a comma, so each value counts both whole and in parts.
        parts = (part.strip() for audience in self.jwt_audience for part in audience.split(","))
        return tuple(filter(None, dict.fromkeys([*self.jwt_audience, *parts])))

    @property
    def jwt_name_claims(self) -> tuple[str, ...]:
        return tuple(_split(self.jwt_name_claim)) or DEFAULT_NAME_CLAIMS

    @property
    def webhook_secrets(self) -> tuple[str, ...]:
        """A plain secret may hold commas or spaces, so only a value of `whsec_` words is split."""
        secrets: list[str] = []
        for value in filter(None, self.webhook_secret):
            words = _split([value])
            secrets += words if words and all(word.startswith("whsec_") for word in words) else [value]
        return tuple(secrets)

    @cached_property
    def webhook_types(self) -> tuple[str, ...]:
        known, named = (
            tuple(dict.fromkeys((*DEFAULT_WEBHOOK_TYPES, *DATA_TYPES))),
            [word.lower() for word in _split(self.webhook_events)],
        )
        if unknown := [word for word in named if word not in (*known, "all")]:
            raise CannotStart(
                f"--webhook-events must be all, or among {', '.join(known)}: not {unknown[0]!r}"
            )
        return known if "all" in named else tuple(named) or DEFAULT_WEBHOOK_TYPES

    @property
    def sent_webhook_types(self) -> tuple[str, ...]:
        return self.webhook_types if self.webhook_url else ()

    @property
    def wants_turns(self) -> bool:
        serves_feed = bool(self.admin_keys and self.archive_url)
        sends_turns = "turn.waiting" in self.sent_webhook_types
        return self.feed_turns or (serves_feed and not self.no_feed_turns) or sends_turns

    @cached_property
    def feed_retention_ms(self) -> int:
        return parse_age_ms(self.feed_retention, "--feed-retention")

    @cached_property
    def retention_ms(self) -> int | None:
        return parse_age_ms(self.retention, "--retention") if self.retention else None

    @cached_property
    def archive_after_ms(self) -> int:
        return parse_duration_ms(self.archive_after, "--archive-after")

    @cached_property
    def screening_budget_ms(self) -> int:
        return parse_duration_ms(self.screening_budget, "--screening-budget")

    @cached_property
    def max_lag_credit_ms(self) -> int:
        credit_ms = duration_ms(self.max_lag_credit)
        if credit_ms is None or credit_ms > MAX_CREDIT_MS:
            raise CannotStart(
                f"--max-lag-credit must be from 0 to 1s, with its unit, as in 300ms, not {self.max_lag_credit!r}"
            )
        return credit_ms


def _require_usable_key(key: str, option: str) -> None:
    if len(key) < MIN_ADMIN_KEY_CHARACTERS or _split([key]) != [key]:
        raise CannotStart(
            f"{option} needs at least {MIN_ADMIN_KEY_CHARACTERS} characters, with no space or comma:"
            " `openssl rand -hex 32` makes one"
        )
    if not (key.isascii() and key.isprintable()):
        raise CannotStart(f"{option} is sent in a header, so it must be in ASCII")
    if PLAYER_TOKEN.fullmatch(key):
        raise CannotStart(f"{option} must not be a player's token or a JWT")


def _split(values: Iterable[str]) -> list[str]:
    """A list may come as repeated options, or with commas or spaces."""
    return [word for value in values for word in re.split(r"[,\s]+", value) if word]


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
