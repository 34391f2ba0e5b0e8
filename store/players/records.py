"""Players' records: who they are, their ratings and their progress."""

import asyncio
import re
import secrets
from typing import Literal, cast
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from games.emails import name_to_show
from games.entries import ChatAudience, Seat, Visibility
from games.errors import Grounds
from games.rating_categories import RatingCategory
from games.ratings import Rating
from store.fleet.presence import REQUEST_PATIENCE_MS
from store.keys import Key, partition_of
from store.players.bans import Ban, Bans
from store.players.leaderboards import boards_of, scores_of
from store.players.memberships import NO_MEMBERSHIP, Membership, membership_in
from store.players.revocations import last_revoked_ms, place_of_revocation
from store.transport.database import Database
from store.transport.link import Argument, Reply
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

UNUSED_GUEST_TTL_MS = 30 * 86_400_000
GUEST_ID = re.compile(r"[a-z2-7]{20}")

_RATING_FIELDS_OF_FORMAT_3 = 5
_VISIT = Script("visit", durable=False)
_VISITED_KEYS = [kind.value for kind in (Key.PLAYER, Key.PRESENCE, Key.LIVE, Key.TOKENS, Key.AWAITED)]
_REGISTER, _AMEND, _RANK = (Script(name) for name in ("register", "amend", "rank_player"))
_RENAME, _SWAP_FIELD = Script("rename"), Script("swap_field")
_NOTE_EARLY_JWT = Script("note_early_jwt")
_decode_rating = msgspec.msgpack.Decoder(Rating).decode


class Player(Struct, frozen=True):
    id: str
    name: str
    kind: Literal["person", "bot"] = "person"
    secret: bytes = b""  # the key for the ids that are derived from this player's idempotency keys
    created_ms: int = 0
    ratings: dict[RatingCategory, Rating] = {}
    white_surplus: int = 0  # random games as White, less those as Black
    levels_beaten: tuple[int, ...] = ()
    puzzle_days: tuple[int, int] | None = None  # the first and last day of the latest run of solved puzzles
    rematch_offers: tuple[str, ...] = ()  # games in which an offer to or from this player may stand
    banned: bool = False
    live_games: tuple[str, ...] = ()  # the games not yet settled; only `Players.visit` fills this in
    puzzles_solved: bytes = b""  # the solved days, as `services/puzzles/solved.py` encodes them
    puzzle_given_up: int = 0  # the last day whose solution they read before solving it
    parted_from: int = 0  # the `digest_of` the opponent in their last random game that ended unplayed
    parted_ms: int = 0
    named_s: int = 0  # when their name was last given, in a JWT's whole seconds
    is_guest: bool = False
    has_own_token: bool = False  # False for a user of the operator's app, whom a JWT can sign in.
    wants_chat: bool = True
    merged_into: str | None = None  # the account to which this guest's games are passing
    merged_guests: tuple[str, ...] = ()
    revoked_ms: int = 0  # A JWT that was issued before this instant is refused.
    # Only `Players.visit` fills this in, and only for a token that the admin has issued.
    token_expires_ms: int | None = None
    # For each speed, this holds the player's rating before each of their last games. It stays as JSON, since
    # few requests need it decoded.
    trends: dict[str, bytes] = {}
    token_hash: bytes = b""  # This is filled in along with `token_expires_ms`.
    is_anonymous: bool | None = None  # as the identity provider says, or None if no JWT has said
    # These two fields are preferences. None leaves the choice to the server.
    visibility: Visibility | None = None
    chat_audience: ChatAudience | None = None
    early_iat_s: int = 0  # the latest `iat` that still lay in the future when its JWT was accepted
    membership: Membership = NO_MEMBERSHIP
    metadata: bytes = b"null"  # the back end's own JSON, which only the admin is shown
    is_banned_from_rated: bool = False

    def progress(self, speed: RatingCategory) -> int:
        """Returns how far the player's rating has moved over their last `TREND_GAMES` rated games."""
        if speed not in self.trends:
            return 0
        return round(self.ratings[speed].rating) - msgspec.json.decode(self.trends[speed], type=list[int])[0]

    def seat(self, speed: RatingCategory, *, rated: bool) -> Seat:
        rating = self.ratings.get(speed, Rating() if rated else None)
        if rating is None:
            return Seat(self.id, self.name, self.kind)
        return Seat(self.id, self.name, self.kind, round(rating.rating), round(rating.deviation))


class PlayerNotice(Struct, frozen=True, array_like=True):
    """A message that is published to a player's connections. They ignore kinds that they do not know."""

    kind: str
    subject: str = ""
    grounds: Grounds | None = None  # Only the notice of a ban has them.

    @classmethod
    def of_ban(cls, ban: Ban) -> "PlayerNotice":
        refusal = ban.refusal()
        return cls("expelled", refusal.detail, refusal.grounds)


def digest_of(player_id: str) -> int:
    """Returns what stands for a player in other players' records, where an id would outlive the account."""
    return crc32(player_id.encode())


def encode_rating(rating: Rating | None) -> bytes:
    """Encodes a rating, and omits format 4's fields if they are unset.

    The bytes then equal those that format 3 writes, which matters because scripts compare ratings as bytes.
    """
    if rating is None:
        return b""
    fields = astuple(rating)
    return msgspec.msgpack.encode(
        fields if any(fields[_RATING_FIELDS_OF_FORMAT_3:]) else fields[:_RATING_FIELDS_OF_FORMAT_3]
    )


def parse_player(player_id: str, flat: list[bytes], live_games: tuple[str, ...] = ()) -> Player | None:
    record = hash_fields(flat)
    if "name" not in record:
        return None

    def suffixes(prefix: str) -> list[str]:
        return [name.removeprefix(prefix) for name in record if name.startswith(prefix)]

    is_anonymous = record["anonymous"] == b"1" if "anonymous" in record else None
    first_day, _, last_day = record.get("puzzle_days", b"").partition(b"-")
    ratings = {
        cast(RatingCategory, speed): _decode_rating(record[f"rating:{speed}"])
        for speed in suffixes("rating:")
    }
    return Player(
        id=player_id,
        name=name_to_show(record["name"].decode()),
        kind="bot" if record["kind"] == b"bot" else "person",
        secret=record["secret"],
        created_ms=int(record["created"]),
        ratings=ratings,
        white_surplus=int(record.get("white_surplus", 0)),
        levels_beaten=tuple(sorted(map(int, suffixes("beaten:")))),
        puzzle_days=(int(first_day), int(last_day)) if last_day else None,
        rematch_offers=tuple(suffixes("offer:")),
        banned="banned" in record,
        is_banned_from_rated="unrated" in record,
        live_games=live_games,
        puzzles_solved=record.get("puzzles_solved", b""),
        puzzle_given_up=int(record.get("puzzle_given_up", 0)),
        parted_from=int(record.get("parted_from", 0)),
        parted_ms=int(record.get("parted_ms", 0)),
        named_s=int(record.get("named_s", 0)),
        # A JWT's `sub` may look like a guest's id, but its record holds no token.
        is_guest=bool(is_anonymous or (record.get("token") and GUEST_ID.fullmatch(player_id))),
        is_anonymous=is_anonymous,
        visibility=cast(Visibility, record.get("visibility", b"").decode()) or None,
        chat_audience=cast(ChatAudience, record.get("chat_audience", b"").decode()) or None,
        has_own_token=bool(record.get("token")),
        wants_chat=record.get("chat") != b"off",
        merged_into=record.get("merged_into", b"").decode() or None,
        merged_guests=tuple(suffixes("merged:")),
        revoked_ms=int(record.get("revoked_ms", 0)),
        early_iat_s=int(record.get("early_iat_s", 0)),
        trends={speed: trend for speed in ratings if (trend := record.get(f"trend:{speed}"))},
        membership=membership_in(record),
        metadata=record.get("metadata", b"null"),
    )


# This notice makes each of the player's sockets check that its client is still there.
ROLL_CALL = PlayerNotice("roll_call")
RESULT_SET = "result_set"  # The subject of such a notice is a tournament's id, a round and a board.
REMATCH_OFFERED = "rematch_offered"  # The subject is a finished game's id.
GAME_RESULT = "game_result"  # The subject is a game's id and the instant of its result.


class Players:
    def __init__(self, database: Database, time: TimeBase, bans: Bans) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._bans = bans

    def channel_of(self, player_id: str) -> str:
        return self._keys.of(Key.PLAYER, player_id)

    async def register(
        self, player_id: str, name: str, token_hash: bytes, *, bot: bool = False, expires: bool = True
    ) -> bool:
        """Creates a player. Returns False if the id is taken.

        With `expires`, the record is deleted after a month without use, unless the player has played.
        """
        partition, now_ms = partition_of(player_id), self._time.now_ms()
        fields: list[Argument] = ["name", name, "token", token_hash, "kind", "bot" if bot else "person"]
        fields += ["secret", secrets.token_bytes(16), "created", now_ms]
        revocations, id_digest = place_of_revocation(self._keys, player_id)
        keys = [self.channel_of(player_id), self._keys.of(Key.BAN, player_id), revocations]
        keys += [self._keys.at(partition, kind) for kind in (Key.KEPT_GROUPS, Key.MEMBERS)]
        keys.append(self._keys.due(partition, "regroup"))
        takes_jwts = not token_hash
        if takes_jwts and (revoked_ms := await last_revoked_ms(self._database, player_id)):
            fields += ["revoked_ms", revoked_ms]
        arguments = (UNUSED_GUEST_TTL_MS if expires else "", player_id, id_digest, now_ms, *fields)
        return bool(await self._database.run(partition, _REGISTER, keys, *arguments))

    async def keep(self, player_id: str) -> None:
        """Stops a player's record from expiring, because they have stored something that would outlast it."""
        await self._call(player_id, "PERSIST")

    async def visit(self, player_id: str, token_hash: bytes) -> Player | None:
        """Notes that a player is present and returns them, or returns None if the token is not theirs.

        An empty hash stands for a token that was verified elsewhere.
        """
        found = await self._visit(player_id, token_hash)
        player = (
            parse_player(player_id, found[0], tuple(game.decode() for game in found[1])) if found else None
        )
        if player and len(found) > 2:
            return replace(player, token_expires_ms=int(found[2]), token_hash=token_hash)
        return player

    async def holds_token(self, player_id: str, token_hash: bytes) -> bool:
        """Returns whether the player holds this admin-issued token. Unlike `visit`, it notes no presence."""
        tokens = self._keys.of(Key.TOKENS, player_id)
        return await self._database.call(partition_of(player_id), "ZSCORE", tokens, token_hash) is not None

    def note_visit(self, player_id: str) -> None:
        """Notes only that the player is here, and waits for nothing."""
        self._visit(player_id, b"").cancel()  # Cancelling drops only the reply. The script is still sent.

    async def find(self, player_id: str) -> Player | None:
        return parse_player(player_id, await self._call(player_id, "HGETALL"))

    async def rename(self, player_id: str, name: str, given_s: int | None = None) -> bool:
        """Gives a player a name as of `given_s`, which is now by default.

        Returns False if the player is gone, or has a name that was given later.
        """
        if given_s is None:
            return bool(
                await self._run(player_id, _AMEND, "name", name, "named_s", self._time.now_ms() // 1000)
            )
        return bool(await self._run(player_id, _RENAME, name, given_s))

    async def note_early_jwt(self, player: Player, issued_s: int) -> Player | None:
        """Notes the `iat` of a JWT that is used before that time, so that a later revocation covers it.

        Returns the player with any revocation since they were read, or None if they have been deleted.
        """
        revoked_ms: int | None = await self._run(player.id, _NOTE_EARLY_JWT, issued_s)
        return None if revoked_ms is None else replace(player, early_iat_s=issued_s, revoked_ms=revoked_ms)

    async def mark_as_bot(self, player_id: str) -> None:
        await self._run(player_id, _AMEND, "kind", "bot")
        await self.notify(player_id, PlayerNotice("became_bot"))

    async def set_wants_chat(self, player_id: str, *, wants_chat: bool) -> None:
        await self._run(player_id, _AMEND, "chat", "on" if wants_chat else "off")

    async def set_audience(self, player_id: str, choices: dict[str, str | None]) -> None:
        """`choices` holds a `visibility`, a `chat_audience` or both. None withdraws a choice."""
        await self._run(player_id, _AMEND, *(part or "" for choice in choices.items() for part in choice))

    async def set_anonymous(self, player_id: str, *, is_anonymous: bool) -> None:
        await self._run(player_id, _AMEND, "anonymous", int(is_anonymous))

    async def record_level_beaten(self, player_id: str, level: int) -> None:
        await self._run(player_id, _AMEND, f"beaten:{level}", 1)

    async def record_puzzle_days(self, player_id: str, first_day: int, last_day: int) -> None:
        await self._run(player_id, _AMEND, "puzzle_days", f"{first_day}-{last_day}")

    async def swap_puzzles_solved(self, player_id: str, expected: bytes, solved: bytes) -> bytes | None:
        """Replaces the player's solved days if they are as `expected`, and returns None.

        If another request has changed them, returns what is stored instead.
        """
        keys = [self.channel_of(player_id)]
        stored: bytes | None = await self._database.run(
            partition_of(player_id), _SWAP_FIELD, keys, "puzzles_solved", expected, solved
        )
        return stored

    async def record_puzzle_given_up(self, player_id: str, day: int) -> None:
        await self._run(player_id, _AMEND, "puzzle_given_up", day)

    async def note_rematch_offer(self, player_id: str, game_id: str) -> None:
        await self._run(player_id, _AMEND, f"offer:{game_id}", 1)

    async def forget_rematch_offer(self, player_id: str, game_id: str) -> None:
        await self._call(player_id, "HDEL", f"offer:{game_id}")

    async def notify(self, player_id: str, notice: PlayerNotice) -> None:
        await self._call(player_id, "SPUBLISH", msgspec.msgpack.encode(notice))

    async def ban(self, ban: Ban) -> None:
        await self._bans.impose(ban, msgspec.msgpack.encode(PlayerNotice.of_ban(ban)))

    async def unban(self, player_id: str, moderator: str | None = None) -> bool:
        was_banned = await self._bans.lift(player_id, moderator=moderator)
        if player := await self.find(player_id):
            await self.rank(player)
        return was_banned

    async def rank(self, player: Player) -> None:
        """Puts a player on the leaderboards, unless they are banned."""
        for category, rating in player.ratings.items():
            await self.rank_in(player.id, category, rating)

    async def rank_in(self, player_id: str, category: RatingCategory, rating: Rating | None) -> None:
        """Ranks a player in a category with this rating, unless their rating has changed meanwhile."""
        partition = partition_of(player_id)
        keys = [self.channel_of(player_id), *boards_of(self._keys, partition, category)]
        await self._database.run(
            partition, _RANK, keys, player_id, category, encode_rating(rating), *scores_of(rating)
        )

    def _visit(self, player_id: str, token_hash: bytes) -> Reply:
        partition, now_ms = partition_of(player_id), self._time.now_ms()
        tag = self._keys.at(partition, "")
        keys = [f"{tag}{kind}:{player_id}" for kind in _VISITED_KEYS]
        keys.append(self._keys.due(partition, "presence"))
        arguments = (player_id, token_hash, now_ms, now_ms + REQUEST_PATIENCE_MS, UNUSED_GUEST_TTL_MS)
        return self._database.run(partition, _VISIT, keys, *arguments)

    def _call(self, player_id: str, verb: str, *arguments: Argument) -> "asyncio.Future[list[bytes]]":
        return self._database.call(partition_of(player_id), verb, self.channel_of(player_id), *arguments)

    def _run(self, player_id: str, script: Script, *arguments: Argument) -> "asyncio.Future[int]":
        return self._database.run(partition_of(player_id), script, [self.channel_of(player_id)], *arguments)
