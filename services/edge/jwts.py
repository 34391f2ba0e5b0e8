"""The operator's own JWTs. The key decides the algorithm; a token never does."""

import asyncio
import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import jwt
import structlog
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from cryptography.x509 import load_pem_x509_certificate

from games.refusal import Refusal
from services.errors import CannotStart
from store.errors import Unavailable

MIN_SECRET_BYTES = 32  # RFC 7518, 3.2
MAX_SUBJECT_CHARACTERS = 255
_EARLY_LEEWAY_S = 60  # for `nbf` and `iat`: the issuer's clock may be ahead
_JWKS_MAX_AGE_S = 300
_JWKS_MIN_INTERVAL_S = 2  # a stream of unknown key ids must not become a stream of fetches
_JWKS_TIMEOUT_S = 3
_CURVE_ALGORITHMS = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}

Key = tuple[Any, str]  # with its one algorithm
log = structlog.get_logger()


@dataclass(frozen=True)
class Claims:
    subject: str
    name: str | None
    expires_ms: int | None


class JwtVerifier:
    def __init__(self, key: str, issuer: str | None, audience: str | None) -> None:
        self._issuer, self._audience = issuer, audience
        self._keys = _KeySet(key) if key.startswith(("http://", "https://")) else _fixed_key(key)

    async def verify(self, token: str, now_ms: int) -> Claims:
        try:
            keys = self._keys
            key, algorithm = (
                await keys.find(jwt.get_unverified_header(token)) if isinstance(keys, _KeySet) else keys
            )
            payload = jwt.decode(
                token,
                key,
                algorithms=[algorithm],
                issuer=self._issuer,
                audience=self._audience,
                leeway=_EARLY_LEEWAY_S,
                options={"verify_aud": self._audience is not None, "verify_sub": False, "require": ["sub"]},
            )
            expires_ms = int(float(payload["exp"]) * 1000) if "exp" in payload else None
        except jwt.ExpiredSignatureError:
            raise token_expired() from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            cause = str(error).rstrip(".")[:100] if isinstance(error, jwt.PyJWTError) else "it is malformed"
            raise Refusal("unauthorized", f"The JWT is not valid: {cause}.") from None
        if expires_ms is not None and expires_ms <= now_ms:
            raise token_expired()
        subject, name = payload["sub"], payload.get("name")
        subject = str(subject) if type(subject) is int else subject  # many apps number their users
        if not (
            isinstance(subject, str) and 0 < len(subject) <= MAX_SUBJECT_CHARACTERS and subject.isprintable()
        ):
            raise Refusal(
                "unauthorized", f"The JWT's `sub` must be 1 to {MAX_SUBJECT_CHARACTERS} printable characters."
            )
        return Claims(subject, name if isinstance(name, str) else None, expires_ms)


def token_expired() -> Refusal:
    return Refusal("token_expired", "The token has expired. Get a new one.")


def _fixed_key(text: str) -> Key:
    if os.path.isfile(text):  # noqa: PTH113 - Path raises on text that is too long for a name
        try:
            text = Path(text).read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeError):
            raise CannotStart("--jwt-key names a file that cannot be read as text") from None
    elif text.startswith(("/", "./", "../")) and text.endswith((".pem", ".pub", ".key", ".crt")):
        # Taken as a secret, a mistyped path would be one that anybody could guess.
        raise CannotStart("--jwt-key names a file that does not exist")
    if "-----BEGIN" in text:
        return _public_key(text.replace("\\n", "\n").encode())
    if len(text.encode()) < MIN_SECRET_BYTES:
        raise CannotStart(f"--jwt-key: a secret must be at least {MIN_SECRET_BYTES} bytes long")
    return text, "HS256"


def _public_key(pem: bytes) -> Key:
    with contextlib.suppress(ValueError, KeyError, UnsupportedAlgorithm):
        key = (
            load_pem_x509_certificate(pem).public_key() if b"CERTIFICATE" in pem else load_pem_public_key(pem)
        )
        if isinstance(key, rsa.RSAPublicKey):
            return key, "RS256"
        if isinstance(key, ec.EllipticCurvePublicKey):
            return key, _CURVE_ALGORITHMS[key.curve.name]
        if isinstance(key, (ed25519.Ed25519PublicKey, ed448.Ed448PublicKey)):
            return key, "EdDSA"
    raise CannotStart(
        "--jwt-key is not an RSA, EC or EdDSA public key in PEM. Never give Arbiter the private key"
    )


class _KeySet:
    """A JWKS address. The last good set goes on serving while the address is down."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._keys: dict[str | None, Key] = {}
        self._tried_s = -float("inf")
        self._fetching: asyncio.Task[None] | None = None

    async def find(self, header: dict[str, Any]) -> Key:
        key_id, age_s = header.get("kid"), time.monotonic() - self._tried_s
        if age_s > (_JWKS_MAX_AGE_S if key_id in self._keys else _JWKS_MIN_INTERVAL_S):
            self._tried_s, self._fetching = time.monotonic(), asyncio.create_task(self._fetch())
        if key_id not in self._keys and self._fetching is not None:
            await asyncio.shield(self._fetching)
        if not self._keys:
            raise Unavailable("the JWKS address has not answered")
        if key_id not in self._keys:
            raise jwt.InvalidKeyError("its key is not in the key set")
        return self._keys[key_id]

    async def _fetch(self) -> None:
        try:
            timeout = aiohttp.ClientTimeout(_JWKS_TIMEOUT_S)
            async with aiohttp.request("GET", self._url, timeout=timeout, raise_for_status=True) as response:
                found = jwt.PyJWKSet.from_dict(await response.json(content_type=None)).keys
        except Exception as error:
            log.warning("jwks_fetch_failed", cause=type(error).__name__)
            return
        signing = [key for key in found if key.public_key_use in (None, "sig") and key.key_type != "oct"]
        self._keys = {key.key_id: (key.key, key.algorithm_name) for key in signing}
        if len(signing) == 1:
            self._keys[None] = (signing[0].key, signing[0].algorithm_name)
