"""Reading `--jwt-key`, and keeping up with a provider's address. Each key has one algorithm.

An http(s) URL is a provider's address, and a file's name stands for that file's text. A text that looks like
JSON, PEM, OpenSSH or base64 of DER must parse as such, and a text that looks like a path must name a file.
Anything else is a secret. The rule is strict because others can know a public key or a mistyped path, and as
a secret it would let them sign tokens.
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
from urllib.parse import urlsplit

import aiohttp
import jwt
import structlog
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.x509 import Certificate, load_der_x509_certificate, load_pem_x509_certificate

from runtime.errors import Unavailable
from services.errors import CannotStart
from services.settings import is_web_address

MIN_SECRET_BYTES = 32  # RFC 7518, 3.2
JWKS_MAX_AGE_S = 300.0
JWKS_MIN_INTERVAL_S = 1.0  # a stream of unknown keys must not become a stream of fetches
_JWKS_TIMEOUT_S = 3
_CURVE_ALGORITHMS = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}
_NOT_A_PUBLIC_KEY = (
    "--jwt-key looks like a key, but is not an RSA, EC or EdDSA public key or certificate."
    " Give all of it, without quotes or further encoding. Never give Arbiter the private key"
)

# These patterns recognise each format. They also match a quoted or truncated value, so that it is refused.
_JSON = re.compile(r'^\W*\{[\s\\n]*"|\bkty\W*:')
_PEM = re.compile(r"---- ?(BEGIN|END) ?[A-Z]")
_OPENSSH = re.compile(r"\b(ssh|ecdsa)-\S+\s+AAAA")
# DER nests sequences (0x30), each with its length. In a certificate the inner one starts with a version or a
# serial number, and in a key with the id of an algorithm. A PKCS #1 or private key starts with a number.
_DER_CERTIFICATE = re.compile(rb"\x30(\x81.|\x82..)\x30(\x81.|\x82..|[\x20-\x7f])[\xa0\x02]", re.DOTALL)
_DER_KEY = re.compile(
    rb"\x30(\x81.|\x82..|[\x20-\x7f])(\x30[\x05-\x13]\x06|\x02[\x01\x41\x81\x82])", re.DOTALL
)
_ENCODED_TEXT = re.compile(rb'-----BEGIN|\{\s*"[a-z]')  # PEM or JSON that was put in base64, or a token
_LOCATION = re.compile(r"^(\.\.?|~)/|://|/\.well-known/|\.(pem|pub|key|crt|cer|json|jwks?|txt)$", re.I)
# Random base64 may hold slashes too, but it has capitals, and none of the signs . _ -
_PATH = re.compile(r"(?=.*/)(?:[a-z0-9/]+|(?=.*[._-])[\w./-]+)")

Key = tuple[Any, str]  # a key and the name of its algorithm
log = structlog.get_logger()

# RFC 9864 names EdDSA by its curve. PyJWT knows only the older name.
_EDDSA_NAMES = {"Ed25519": ed25519.Ed25519PublicKey, "Ed448": ed448.Ed448PublicKey}
for _name in _EDDSA_NAMES:
    with contextlib.suppress(ValueError):  # PyJWT refuses a name that is registered already.
        jwt.register_algorithm(_name, jwt.get_algorithm_by_name("EdDSA"))


class ProviderUnavailable(Unavailable):
    def __init__(self) -> None:
        super().__init__("the --jwt-key address has given no keys")
        self.detail = "The sign-in provider's keys cannot be fetched for the moment. Send this again."


class Keys:
    """The keys that verify tokens, by their `kid`. A key without a `kid` serves every token."""

    def __init__(self, keys: dict[str | None, Key]) -> None:
        self._keys = keys
        self.origin = ""  # tells whose keys these are: their address, or their certificates' subjects
        self.issuer: str | None = None  # the issuer that a discovery document names

    def find(self, key_id: str | None) -> Key | None:
        if key_id is None and len(self._keys) == 1:
            return next(iter(self._keys.values()))
        return self._keys.get(key_id) or self._keys.get(None)

    async def refresh(self) -> bool:
        """Returns whether the keys may have changed."""
        return False


class FetchedKeys(Keys):
    """The keys at a provider's address. The last good set goes on serving while the address is down."""

    def __init__(self, url: str) -> None:
        super().__init__({})
        self._url = self.origin = url
        self._tried_s = -math.inf
        self._fetching: asyncio.Task[bool] | None = None

    def find(self, key_id: str | None) -> Key | None:
        if time.monotonic() - self._tried_s > JWKS_MAX_AGE_S:
            self._start_fetching()  # The fetch runs in the background, so that no move waits for it.
        return super().find(key_id)

    async def refresh(self) -> bool:
        if not await asyncio.shield(self._start_fetching()):
            # The token may be good, and a client that is told otherwise throws it away.
            raise ProviderUnavailable
        return True

    def _start_fetching(self) -> "asyncio.Task[bool]":
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> bool:
        await asyncio.sleep(max(0, self._tried_s + JWKS_MIN_INTERVAL_S - time.monotonic()))
        self._tried_s = time.monotonic()
        try:
            await self._read_address()
        except Exception as error:
            log.warning(
                "jwks_fetch_failed", cause=type(error).__name__, status=getattr(error, "status", None)
            )
            return False
        return True

    async def _read_address(self) -> None:
        found, issuer = await _get_json(self._url), None
        if "jwks_uri" in found:  # OpenID Connect's discovery document
            if urlsplit(found["jwks_uri"]).scheme not in ("https", urlsplit(self._url).scheme):
                raise ValueError("keys that are found over TLS must be fetched over TLS")
            # Microsoft's document for all tenants has a template in place of an issuer.
            issuer = None if "{" in found["issuer"] else found["issuer"]
            found = await _get_json(found["jwks_uri"])
        is_jwks = "keys" in found
        self._keys = _signing_keys(found, secrets_allowed=False) if is_jwks else _certified_keys(found)
        self.issuer = issuer


async def _get_json(url: str) -> Any:
    timeout = aiohttp.ClientTimeout(_JWKS_TIMEOUT_S)
    async with aiohttp.request("GET", url, timeout=timeout, raise_for_status=True) as response:
        return await response.json(content_type=None)


def algorithm_names(key: object, algorithm: str) -> list[str]:
    """Returns the names that a token may give its key's algorithm."""
    curves = [name for name, kind in _EDDSA_NAMES.items() if isinstance(key, kind)]
    return ["EdDSA", *curves] if curves else [algorithm]


def read_keys(option: str) -> Keys:
    """Reads `--jwt-key` by the rule at the top of this module. Errors never quote the value."""
    if (url := option.strip()).lower().startswith(("http://", "https://")):
        if not is_web_address(url):
            raise CannotStart("--jwt-key starts like an address, but its host or port cannot be read")
        return FetchedKeys(url)
    is_file = os.path.isfile(option)  # noqa: PTH113 - Path raises on a long secret
    text = _read_file(option) if is_file else option
    if _JSON.search(text):
        return _keys_in_json(text)
    try:
        public = _public_key_in(text.replace("\\n", "\n").strip())  # A variable often holds PEM on one line.
    except (ValueError, UnsupportedAlgorithm):
        raise CannotStart(_NOT_A_PUBLIC_KEY) from None
    if public is not None:
        return Keys({None: (public, _algorithm_of(public))})
    if _LOCATION.search(text) or _starts_with_a_folder(text) or (not is_file and _PATH.fullmatch(text)):
        raise CannotStart(
            "--jwt-key looks like a path or an address, but is neither a file nor an http(s) URL."
            " If it is a secret, give it as a JWK"
        )
    secret = text.encode(errors="surrogateescape")
    if len(secret) < MIN_SECRET_BYTES:
        raise CannotStart(f"--jwt-key: a secret must be at least {MIN_SECRET_BYTES} bytes long")
    return Keys({None: (secret, "HS256")})


def _read_file(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError):
        raise CannotStart("--jwt-key names a file that cannot be read as text") from None


def _starts_with_a_folder(text: str) -> bool:
    """Only the disk can tell a path such as `/Users/Ann/Key` from a secret in base64."""
    first_folder = re.match(r"/?[^/\0]+/", text)
    return first_folder is not None and os.path.isdir(first_folder[0])  # noqa: PTH112 - Path can raise


def _public_key_in(text: str) -> object:
    """Returns None if the text does not look like a key. Raises ValueError if it does, but cannot be read."""
    data = text.encode(errors="replace")
    if _PEM.search(text):
        if "CERTIFICATE-----" in text:
            return load_pem_x509_certificate(data).public_key()
        return serialization.load_pem_public_key(data)
    if _OPENSSH.search(text):
        return serialization.load_ssh_public_key(data)
    first_bytes = base64.b64decode(re.sub(rb"[^A-Za-z0-9+/]", b"", data)[:16].ljust(16, b"A"))
    if _DER_CERTIFICATE.match(first_bytes):
        return load_der_x509_certificate(base64.b64decode(data)).public_key()
    if _DER_KEY.match(first_bytes) or _ENCODED_TEXT.match(first_bytes):
        return serialization.load_der_public_key(base64.b64decode(data))
    return None


def _algorithm_of(key: object) -> str:
    if isinstance(key, rsa.RSAPublicKey):
        return "RS256"
    if isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name in _CURVE_ALGORITHMS:
        return _CURVE_ALGORITHMS[key.curve.name]
    if isinstance(key, (ed25519.Ed25519PublicKey, ed448.Ed448PublicKey)):
        return "EdDSA"
    raise CannotStart(_NOT_A_PUBLIC_KEY)


def _keys_in_json(text: str) -> Keys:
    with contextlib.suppress(ValueError, TypeError, AttributeError):
        found = json.loads(text)
        if "keys" not in found and "kty" not in found:
            keys = Keys(_certified_keys(found))
            keys.origin = " ".join(_certificate(pem).subject.rfc4514_string() for pem in found.values())
            return keys
        if signing := _signing_keys(found if "keys" in found else {"keys": [found]}, secrets_allowed=True):
            return Keys(signing)
    raise CannotStart(
        "--jwt-key looks like a JWK, a JWKS or a set of certificates, but holds no key that can verify a token"
    )


def _certified_keys(certificates: dict[str, str]) -> dict[str | None, Key]:
    """Reads `{kid: certificate}`, as Firebase publishes it. Raises ValueError for anything else."""
    if not certificates:
        raise ValueError("no certificates")
    keys = {key_id: _certificate(pem).public_key() for key_id, pem in certificates.items()}
    return {key_id: (key, _algorithm_of(key)) for key_id, key in keys.items()}


def _certificate(pem: str) -> Certificate:
    return load_pem_x509_certificate(pem.encode())


def _signing_keys(key_set: Any, *, secrets_allowed: bool) -> dict[str | None, Key]:
    keys: dict[str | None, Key] = {}
    for entry in key_set["keys"]:
        # A provider may publish kinds of keys that we cannot use, beside those that we can.
        with contextlib.suppress(jwt.PyJWTError, AttributeError, KeyError, TypeError, NotImplementedError):
            key = jwt.PyJWK(entry, "EdDSA" if entry.get("alg") in _EDDSA_NAMES else None)
            is_secret = key.key_type == "oct"
            usable = secrets_allowed and len(key.key) >= MIN_SECRET_BYTES if is_secret else "d" not in entry
            if usable and key.public_key_use in (None, "sig"):
                keys[key.key_id] = (key.key, key.algorithm_name)
    return keys
