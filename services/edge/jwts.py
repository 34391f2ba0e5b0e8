"""The operator's own JWTs. The key decides the algorithm; a token never does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jwt

from games.emails import holds_email_address
from games.errors import Refusal
from services.edge.instants import unit_complaint
from services.edge.jwt_keys import algorithm_names, read_keys
from services.errors import CannotStart
from services.players.group_ids import MAX_GROUPS_OF_A_PLAYER, read_group_id
from services.players.tokens import MAX_ID_CHARACTERS, is_player_id
from services.settings import DEFAULT_NAME_CLAIMS

_EARLY_LEEWAY_S = 60  # for `nbf` and `iat`: the issuer's clock may be ahead
_MAX_NAME_CLAIM_CHARACTERS = 1_000
# These providers sign every customer's tokens with the same keys, so only the audience tells apps apart.
_SHARES_KEYS = re.compile(
    r"\b(securetoken|googleapis\.com|accounts\.google\.com|appleid\.apple\.com|facebook\.com|id\.twitch\.tv"
    r"|login\.microsoftonline\.com|login\.live\.com|sts\.windows\.net|cognito-identity\.\S*amazonaws\.com)\b",
    re.I,
)


@dataclass(frozen=True)
class Claims:
    subject: str
    name: str | None
    expires_ms: int
    issued_s: int | None = None
    is_anonymous: bool = False  # the provider gave the token to a visitor who proved nothing
    groups: frozenset[str] | None = None  # None if the token does not say


class JwtVerifier:
    def __init__(
        self,
        key: str,
        issuer: str | None,
        audiences: tuple[str, ...],
        name_claims: Sequence[str] = DEFAULT_NAME_CLAIMS,
        groups_claim: str | None = None,
    ) -> None:
        self._keys, self._audiences, self._name_claims = read_keys(key), audiences, name_claims
        self._groups_claim = groups_claim
        self._issuer = issuer or None  # An empty `--jwt-issuer` counts as left out.
        if not self._audiences and _SHARES_KEYS.search(f"{self._keys.origin} {issuer}"):
            raise CannotStart(
                "this provider signs every app's tokens with the same keys, so any app's users could sign in:"
                " set --jwt-audience to your project's or your client's id"
            )

    async def verify(self, token: str, now_ms: int) -> Claims:
        try:
            payload = await self._decode_with_fresh_keys(token)
            expires_ms = int(float(payload["exp"]) * 1000)
            issued_s = int(float(payload["iat"])) if "iat" in payload else None
        except jwt.ExpiredSignatureError:
            raise token_expired() from None
        except jwt.MissingRequiredClaimError as error:
            raise _not_valid(f"it has no `{error.claim}`, so have its issuer add that claim") from None
        except jwt.PyJWTError as error:
            raise _not_valid(str(error)[:100].rstrip(".").encode(errors="replace").decode()) from None
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise _not_valid("it is malformed") from None
        self._require_our_audience(payload)
        if complaint := unit_complaint(float(payload["exp"]), "seconds"):
            raise _not_valid(f"its `exp` {complaint}")
        if expires_ms <= now_ms:
            raise token_expired()
        return Claims(
            _subject_in(payload),
            self._name_in(payload),
            expires_ms,
            issued_s,
            _is_anonymous(payload),
            self._groups_in(payload),
        )

    async def _decode_with_fresh_keys(self, token: str) -> dict[str, Any]:
        try:
            return self._decode(token)
        except (jwt.InvalidKeyError, jwt.InvalidSignatureError):  # some issuers keep the `kid` as they rotate
            if not await self._keys.refresh():
                raise
        return self._decode(token)

    def _decode(self, token: str) -> dict[str, Any]:
        header = jwt.get_unverified_header(token)
        if (found := self._keys.find(header.get("kid"))) is None:
            raise jwt.InvalidKeyError("its `kid` is not in the key set")
        key, algorithm = found
        algorithms = algorithm_names(key, algorithm)
        if header.get("alg") not in algorithms:
            raise jwt.InvalidAlgorithmError(f"it must be signed with {algorithm}")
        return jwt.decode(
            token,
            key,
            algorithms=algorithms,
            issuer=self._issuer or self._keys.issuer,
            leeway=_EARLY_LEEWAY_S,
            options={"verify_aud": False, "verify_sub": False, "require": ["sub", "exp"]},
        )

    def _require_our_audience(self, payload: dict[str, Any]) -> None:
        """A token that names no audience is good only on a server that has none either."""
        claim = "client_id" if payload.get("aud") is None else "aud"  # Cognito's access tokens have no `aud`
        if (claimed := payload.get(claim)) is None:
            if self._audiences:
                raise _not_valid("it has no `aud`, and this server's --jwt-audience asks for one")
            return
        if not any(one in self._audiences for one in (claimed if isinstance(claimed, list) else [claimed])):
            raise _not_valid(
                f"its audience, `{claim}`, is {claimed!a:.100}, which this server's --jwt-audience does not name"
            )

    def _name_in(self, payload: dict[str, Any]) -> str | None:
        for path in self._name_claims:
            name = _claim_at(payload, path)
            if isinstance(name, str) and (name := name[:_MAX_NAME_CLAIM_CHARACTERS].strip()):
                is_address = (
                    holds_email_address(name) or name.lower() == str(payload.get("email", "")).lower()
                )
                if not is_address:
                    return name
        return None

    def _groups_in(self, payload: dict[str, Any]) -> frozenset[str] | None:
        """A claim that cannot be read refuses the token, or its user would be let in without their groups."""
        if not self._groups_claim or (claimed := _claim_at(payload, self._groups_claim)) is None:
            return None
        names = re.split(r"[,\s]+", claimed) if isinstance(claimed, str) else claimed
        if not (isinstance(names, list) and all(type(name) in (str, int) for name in names)):
            raise _not_valid(f"its `{self._groups_claim}` must be a list of groups' ids")
        if len(names) > MAX_GROUPS_OF_A_PLAYER:
            raise _not_valid(f"its `{self._groups_claim}` may name at most {MAX_GROUPS_OF_A_PLAYER} groups")
        # Keycloak names a group by its path. A name that can be no id, such as "Domain Users", is the provider's own.
        ids = (read_group_id(str(name).removeprefix("/").replace("/", ":")) for name in names)
        return frozenset(filter(None, ids))


def token_expired() -> Refusal:
    return Refusal("token_expired", "The token has expired. Get a new one.")


def _claim_at(claims: object, path: str) -> object:
    """Follows a dotted path into the claims. A name may hold dots, as `https://example.org/name` does."""
    if not isinstance(claims, dict):
        return None
    if path in claims:
        return claims[path]
    inner = (
        _claim_at(value, path.removeprefix(f"{name}."))
        for name, value in claims.items()
        if path.startswith(f"{name}.")
    )
    return next((value for value in inner if value is not None), None)


def _is_anonymous(payload: dict[str, Any]) -> bool:
    """Supabase marks an anonymous sign-in with the first claim, and Firebase with the second."""
    return (
        payload.get("is_anonymous") in (True, "true")
        or _claim_at(payload, "firebase.sign_in_provider") == "anonymous"
    )


def _subject_in(payload: dict[str, Any]) -> str:
    # Many apps number their users.
    subject = str(payload["sub"]) if type(payload["sub"]) is int else payload["sub"]
    if not (isinstance(subject, str) and is_player_id(subject)):
        raise _not_valid(f"its `sub` must be 1 to {MAX_ID_CHARACTERS} printable characters")
    return subject


def _not_valid(cause: str) -> Refusal:
    return Refusal("jwt_invalid", f"The JWT is not valid: {cause}.")
