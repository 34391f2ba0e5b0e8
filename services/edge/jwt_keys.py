"""Reading `--jwt-key`, and keeping up with a JWKS address. Each key has one algorithm.

Whatever is not recognised is taken for a secret. So all that anybody else could know must be recognised or
refused: a public key in any form, a mistyped path, an address. As a secret it would let them sign tokens.
"""

import asyncio
import base64
import contextlib
import json
import math
import os
import re
import time
from pathlib import Path
from typing import Any

import aiohttp
import jwt
import structlog
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.x509 import load_der_x509_certificate, load_pem_x509_certificate

from services.errors import CannotStart
from store.errors import Unavailable

MIN_SECRET_BYTES = 32  # RFC 7518, 3.2
JWKS_MAX_AGE_S = 300.0
JWKS_MIN_INTERVAL_S = 1.0  # a stream of unknown keys must not become a stream of fetches
_JWKS_TIMEOUT_S = 3
_CURVE_ALGORITHMS = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}
_PATH_OR_ADDRESS = re.compile(r"^(\.\.?|~)/|://|/\.well-known/|\.(pem|pub|key|crt|cer|json|jwks?|txt)$", re.I)

Key = tuple[Any, str]  # with its algorithm
log = structlog.get_logger()


class Keys:
    """By their `kid`. One that has none serves every token."""

    def __init__(self, keys: dict[str | None, Key]) -> None:
        self._keys = keys

    def find(self, key_id: str | None) -> Key | None:
        if key_id is None and len(self._keys) == 1:
            return next(iter(self._keys.values()))
        return self._keys.get(key_id) or self._keys.get(None)

    async def refresh(self) -> bool:
        """Whether the keys may have changed."""
        return False


class FetchedKeys(Keys):
    """The last good set goes on serving while the address is down."""

    def __init__(self, url: str) -> None:
        super().__init__({})
        self._url = url
        self._tried_s = -math.inf
        self._fetching: asyncio.Task[bool] | None = None

    def find(self, key_id: str | None) -> Key | None:
        if time.monotonic() - self._tried_s > JWKS_MAX_AGE_S:
            self._start_fetching()  # in the background, so that no move waits for it
        return super().find(key_id)

    async def refresh(self) -> bool:
        if not await asyncio.shield(self._start_fetching()):
            # The token may be good, and a client that is told otherwise throws it away.
            raise Unavailable("the JWKS address has not answered")
        return True

    def _start_fetching(self) -> "asyncio.Task[bool]":
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> bool:
        await asyncio.sleep(max(0, self._tried_s + JWKS_MIN_INTERVAL_S - time.monotonic()))
        self._tried_s = time.monotonic()
        try:
            timeout = aiohttp.ClientTimeout(_JWKS_TIMEOUT_S)
            async with aiohttp.request("GET", self._url, timeout=timeout, raise_for_status=True) as response:
                self._keys = _signing_keys(await response.json(content_type=None), secrets_allowed=False)
        except Exception as error:
            log.warning(
                "jwks_fetch_failed", cause=type(error).__name__, status=getattr(error, "status", None)
            )
            return False
        return True


def read_keys(option: str) -> Keys:
    if option.strip().lower().startswith(("http://", "https://")):
        return FetchedKeys(option.strip())
    text = _read_file(option) if os.path.isfile(option) else option  # noqa: PTH113 - Path raises on a long secret
    if text.lstrip().startswith(("{", "[")) and '"kty"' in text:
        return Keys(_keys_in_json(text))
    if (public := _parse_public_key(text)) is not None or "-----BEGIN" in text:
        return Keys({None: (public, _algorithm_of(public))})
    if _looks_like_a_location(text):
        raise CannotStart(
            "--jwt-key looks like a path or an address, but is neither a file nor an http(s) URL"
        )
    if len(text.encode(errors="surrogateescape")) < MIN_SECRET_BYTES:
        raise CannotStart(f"--jwt-key: a secret must be at least {MIN_SECRET_BYTES} bytes long")
    return Keys({None: (text.encode(errors="surrogateescape"), "HS256")})


def _read_file(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError):
        raise CannotStart("--jwt-key names a file that cannot be read as text") from None


def _looks_like_a_location(text: str) -> bool:
    """A secret in base64 may hold slashes too, but does not start with the name of a folder."""
    first_folder = re.match(r"/?[^/\0]+/", text)
    return bool(_PATH_OR_ADDRESS.search(text) or (first_folder and os.path.isdir(first_folder[0])))  # noqa: PTH112


def _parse_public_key(text: str) -> object:
    """PEM, also with `\\n` for its line ends or without its first and last lines; a certificate; OpenSSH."""
    data = text.replace("\\n", "\n").strip().encode(errors="replace")
    readers = (
        lambda: serialization.load_pem_public_key(data),
        lambda: load_pem_x509_certificate(data).public_key(),
        lambda: serialization.load_der_public_key(base64.b64decode(data)),
        lambda: load_der_x509_certificate(base64.b64decode(data)).public_key(),
        lambda: serialization.load_ssh_public_key(data),
    )
    for read in readers:
        with contextlib.suppress(ValueError, UnsupportedAlgorithm):
            return read()
    return None


def _algorithm_of(key: object) -> str:
    if isinstance(key, rsa.RSAPublicKey):
        return "RS256"
    if isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name in _CURVE_ALGORITHMS:
        return _CURVE_ALGORITHMS[key.curve.name]
    if isinstance(key, (ed25519.Ed25519PublicKey, ed448.Ed448PublicKey)):
        return "EdDSA"
    raise CannotStart("--jwt-key is not an RSA, EC or EdDSA public key. Never give Arbiter the private key")


def _keys_in_json(text: str) -> dict[str | None, Key]:
    with contextlib.suppress(ValueError, TypeError):
        found = json.loads(text)
        if keys := _signing_keys(found if "keys" in found else {"keys": [found]}, secrets_allowed=True):
            return keys
    raise CannotStart("--jwt-key looks like a JWK or a JWKS, but holds no key that can verify a token")


def _signing_keys(key_set: Any, *, secrets_allowed: bool) -> dict[str | None, Key]:
    keys: dict[str | None, Key] = {}
    for entry in key_set["keys"]:
        # A provider may publish kinds of keys that we cannot use, beside those that we can.
        with contextlib.suppress(jwt.PyJWTError, AttributeError, KeyError, NotImplementedError):
            key = jwt.PyJWK(entry)
            is_secret = key.key_type == "oct"
            usable = secrets_allowed and len(key.key) >= MIN_SECRET_BYTES if is_secret else "d" not in entry
            if usable and key.public_key_use in (None, "sig"):
                keys[key.key_id] = (key.key, key.algorithm_name)
    return keys
