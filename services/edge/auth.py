"""Finds the player whom a token stands for, and signs up guests."""

from dataclasses import dataclass
from dataclasses import replace as replace_fields

from aiohttp import web
from cachetools import LRUCache
from msgspec.structs import replace

from games.emails import NAMELESS
from games.errors import Refusal
from runtime.errors import Unavailable
from services.edge.jwts import Claims, JwtVerifier, token_expired
from services.players import tokens
from services.players.grouping import Grouping
from services.players.lost_groups import LostGroups
from services.players.names import MAX_NAME_CHARACTERS, tidy_name
from store.players.bans import Bans
from store.players.records import Player, Players
from store.players.revocations import last_revoked_ms
from store.transport.database import Database
from store.transport.time import TimeBase

_REMEMBERED_TOKENS = 10_000


@dataclass(frozen=True, slots=True)
class Identity:
    player: Player
    expires_ms: int | None = None
    # This is False while the player's record is on a shard that is down. The token has still proved their id,
    # which is enough to go on with games on the other shards.
    has_record: bool = True
    is_named_by_token: bool = False

    def require_record(self) -> Player:
        if not self.has_record:
            raise Unavailable(f"the record of player {self.player.id} is out of reach")
        return self.player


def bearer_token(request: web.BaseRequest) -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() == "basic":
        return None  # Basic credentials are meant for a proxy, and a browser adds them to every request.
    if scheme.lower() != "bearer":
        raise Refusal("token_missing", "Send the token as `Authorization: Bearer TOKEN`.")
    return token.strip()


class Auth:
    def __init__(
        self,
        database: Database,
        time: TimeBase,
        players: Players,
        bans: Bans,
        grouping: Grouping,
        lost_groups: LostGroups,
        verifier: JwtVerifier | None,
        *,
        guests_allowed: bool,
    ) -> None:
        self._database, self._time, self._players, self._bans = database, time, players, bans
        self._grouping, self._lost_groups = grouping, lost_groups
        self._verifier, self._guests_allowed = verifier, guests_allowed
        # The hash of each token that has proved good maps to its player's id and its expiry.
        self._proved: LRUCache[bytes, tuple[str, int | None]] = LRUCache(_REMEMBERED_TOKENS)

    async def sign_up(self, name: str) -> tuple[Player, str]:
        if not self._guests_allowed:
            raise Refusal("guests_disabled", "This server takes no guests. Sign in with its own app.")
        for _ in range(16):  # The token decides the player's shard, so draw until that shard is up.
            token = tokens.new_guest_token()
            player_id = tokens.player_id_of(token) or ""
            if self._database.can_reach(player_id):
                break
        await self._players.register(player_id, name, tokens.token_hash(token))
        return Player(player_id, name), token

    async def identify(self, token: str) -> Identity:
        """Returns the token's identity, and notes the player's visit. Raises Refusal."""
        if (player_id := tokens.player_id_of(token)) is not None:
            identity = await self._own_token(player_id, token)
        elif self._verifier is not None and token.count(".") == 2:
            claims = await self._verifier.verify(token, self._time.now_ms())
            if claims.is_anonymous and not self._guests_allowed:
                raise Refusal(
                    "guests_disabled",
                    "This server takes no guests, and this JWT is an anonymous user's. Sign in to an account.",
                )
            self._proved[tokens.token_hash(token)] = claims.subject, None
            identity = await self._their_token(claims)
        else:
            raise _unknown_token()
        if identity.expires_ms is not None and identity.expires_ms <= self._time.now_ms():
            raise token_expired()
        if identity.player.banned:
            await self._bans.require_none(identity.player.id)  # The ban may have run out.
            return replace_fields(identity, player=replace(identity.player, banned=False))
        return identity

    def last_known(self, token: str) -> str | None:
        """Returns the token's player id, as far as is known without Redis. Never grant access by it."""
        if tokens.is_guest_token(token):
            return tokens.player_id_of(token)
        proved = self._proved.get(tokens.token_hash(token))
        return proved[0] if proved else None

    async def _own_token(self, player_id: str, token: str) -> Identity:
        digest, proves_itself = tokens.token_hash(token), tokens.is_guest_token(token)
        try:
            player = await self._players.visit(player_id, digest)
        except Unavailable:
            if (proves_itself or digest in self._proved) and self._has_other_shards():
                _, expires_ms = self._proved.get(digest, (player_id, None))
                return Identity(Player(player_id, ""), expires_ms, has_record=False)
            raise
        self._proved.pop(digest, None)
        if player is None:
            raise _unknown_token()
        if not proves_itself:
            self._proved[digest] = player_id, player.token_expires_ms
        return Identity(player, player.token_expires_ms)

    async def _their_token(self, claims: Claims) -> Identity:
        players, name = self._players, _name_in(claims)
        early_iat_s = _early_iat_s(claims, self._time.now_ms())
        try:
            player = await players.visit(claims.subject, b"")
            # Without this check, a user who chooses their `sub` could become any guest or bot.
            if player and player.has_own_token:
                raise Refusal("jwt_invalid", "The JWT's `sub` is the id of a guest or of a named player.")
            if player is None:
                # The ban is checked first, so that a banned player's erased record is not made again.
                await self._bans.require_none(claims.subject)
                _require_not_revoked(claims, await last_revoked_ms(self._database, claims.subject))
                await self._lost_groups.require_none(has_claim=claims.groups is not None)
                # A member gets their name only after their groups, so that no outsider is ever shown it.
                await players.register(claims.subject, name if name and not claims.groups else NAMELESS, b"")
                player = await players.visit(claims.subject, b"")
            if player and early_iat_s > player.early_iat_s:
                player = await players.note_early_jwt(player, early_iat_s)
            if player:
                _require_not_revoked(claims, player.revoked_ms)
            if player and claims.groups is not None:
                player = await self._grouping.take_claim(player, claims.groups, claims.issued_s)
            if player and name:
                player = await self._with_newest_name(player, name, claims.issued_s)
            if player:
                player = await self._as_guest_or_account(player, claims)
        except Unavailable:
            # A token whose `iat` is in the future would survive a revocation unless it is noted in the
            # record. So without the record it is refused until that time.
            if self._has_other_shards() and not early_iat_s:
                return Identity(Player(claims.subject, name or ""), claims.expires_ms, has_record=False)
            raise
        if player is None:
            raise Unavailable(f"player {claims.subject} is still being deleted")
        return Identity(player, claims.expires_ms, is_named_by_token=name is not None)

    async def _with_newest_name(self, player: Player, name: str, issued_s: int | None) -> Player:
        """Takes the name from the token, unless the stored name came from a newer one.

        Another device may still hold a token from before a rename. A token without `iat` counts as new.
        """
        given_s = player.named_s if issued_s is None else issued_s
        is_news = given_s > player.named_s or (given_s == player.named_s and name != player.name)
        if is_news and await self._players.rename(player.id, name, given_s):
            return replace(player, name=name, named_s=given_s)
        return player

    async def _as_guest_or_account(self, player: Player, claims: Claims) -> Player:
        """An anonymous user is a guest until they sign in for real. No older token undoes that."""
        becomes_guest = claims.is_anonymous and player.is_anonymous is None
        becomes_account = player.is_anonymous and not claims.is_anonymous
        if not (becomes_guest or becomes_account):
            return player
        await self._players.set_anonymous(player.id, is_anonymous=becomes_guest)
        return replace(player, is_guest=becomes_guest, is_anonymous=becomes_guest)

    def _has_other_shards(self) -> bool:
        return len(self._database.primaries) > 1


def _early_iat_s(claims: Claims, now_ms: int) -> int:
    """Returns the token's `iat` if that is in the future, as when the issuer's clock is ahead, or else 0."""
    issued_s = claims.issued_s or 0
    return issued_s if issued_s * 1000 > now_ms else 0


def _require_not_revoked(claims: Claims, revoked_ms: int) -> None:
    if (claims.issued_s or 0) * 1000 < revoked_ms:
        raise Refusal("token_revoked", "This player's tokens were revoked. A JWT needs a later `iat`.")


def _name_in(claims: Claims) -> str | None:
    """Returns the token's name, cut to length, or None if it is unusable.

    A bad name is no reason to refuse the token, since the user cannot mend their app's claim.
    """
    try:
        return tidy_name((claims.name or "").strip()[:MAX_NAME_CHARACTERS])
    except Refusal:
        return None


def _unknown_token() -> Refusal:
    return Refusal(
        "token_unknown", "This token is not known. It may have expired, or its player been deleted."
    )
