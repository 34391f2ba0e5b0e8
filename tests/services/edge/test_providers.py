"""Sign-in with key sets and tokens in the shapes that five providers document, served on loopback."""

import json
import time
from datetime import UTC, datetime, timedelta

import jwt
import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding

from games.errors import RequestError
from services.cli import app
from services.edge import jwt_keys
from services.edge.jwts import JwtVerifier
from services.errors import CannotStart
from tests.services.edge.test_jwt import KEYS, ME, SECRET, bare, jwk, signed, verdict

EMAIL = "zoe.quinn@example.org"
UUID = "3f2b8c1e-5d4a-4b7e-9c60-1a2b3c4d5e6f"
OTHER_RSA_KEY = rsa.generate_private_key(65537, 2048)
DISCOVERY = "/.well-known/openid-configuration"


def certificate(key, subject="securetoken.system.gserviceaccount.com"):
    name, now = x509.Name.from_rfc4514_string(f"CN={subject}"), datetime.now(UTC)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=14))
    return unsigned.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM).decode()


CERTIFICATES = {"first": certificate(OTHER_RSA_KEY), "k": certificate(KEYS["RS256"])}
RSA_KEY = jwk("RS256", kid="k", alg="RS256", use="sig")
AUTH0, FIREBASE = "https://tenant.eu.auth0.com/", "https://securetoken.google.com/chess-app"
COGNITO = "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_Ab12"
SUPABASE, KEYCLOAK = "https://abcd.supabase.co/auth/v1", "https://sso.example.org/realms/club"
# For each: its issuer, its key set, the manual's options, and the claims of its tokens with the name shown.
PROVIDERS = {
    "Auth0": (
        AUTH0,
        {"keys": [RSA_KEY | {"x5t": "dGh1bWI", "x5c": ["".join(CERTIFICATES["k"].splitlines()[1:-1])]}]},
        "--jwt-audience web --jwt-audience ios --jwt-audience https://chess.example.org"
        " --jwt-name-claim name,https://example.org/name,nickname",
        [
            ({"sub": "auth0|64f1", "aud": "web", "name": EMAIL, "nickname": "zoe", "email": EMAIL}, "zoe"),
            ({"sub": "google-oauth2|1048", "aud": "ios", "name": "Zoë Q", "nickname": "zoe"}, "Zoë Q"),
            (
                {
                    "sub": "auth0|64f1",
                    "aud": ["https://chess.example.org", f"{AUTH0}userinfo"],
                    "azp": "web",
                    "https://example.org/name": "Zoë",
                },
                "Zoë",
            ),
        ],
    ),
    "Firebase": (
        FIREBASE,
        CERTIFICATES,
        "--jwt-audience chess-app",
        [
            ({"sub": "kX9dLq2RzT", "user_id": "kX9dLq2RzT", "aud": "chess-app", "name": "Zoë"}, "Zoë"),
            ({"sub": "Mn3", "aud": "chess-app", "firebase": {"sign_in_provider": "anonymous"}}, None),
        ],
    ),
    "Cognito": (
        COGNITO,
        {"keys": [RSA_KEY]},
        "--jwt-audience 4ab1client --jwt-name-claim name,cognito:username,username",
        [
            ({"sub": UUID, "aud": "4ab1client", "token_use": "id", "cognito:username": "zoe"}, "zoe"),
            ({"sub": UUID, "client_id": "4ab1client", "token_use": "access", "username": "zoe"}, "zoe"),
        ],
    ),
    "Supabase": (
        SUPABASE,
        {"keys": [jwk("ES256", kid="k", alg="ES256", use="sig", ext=True, key_ops=["verify"])]},
        "--jwt-audience authenticated --jwt-name-claim user_metadata.full_name,user_metadata.name",
        [
            ({"sub": UUID, "aud": "authenticated", "user_metadata": {"full_name": "Zoë Q"}}, "Zoë Q"),
            ({"sub": UUID, "aud": "authenticated", "email": EMAIL, "user_metadata": {}}, None),
        ],
    ),
    "Keycloak": (
        KEYCLOAK,
        {"keys": [jwk("RS256", kid="e", alg="RSA-OAEP", use="enc"), RSA_KEY]},
        "--jwt-audience chess",
        [
            ({"sub": UUID, "aud": ["chess", "account"], "azp": "app", "preferred_username": "zoe"}, "zoe"),
            ({"sub": UUID, "aud": "chess", "preferred_username": EMAIL}, None),
        ],
    ),
}


@pytest.fixture
async def publish(aiohttp_server, monkeypatch):
    """Serves a key set at /keys and a discovery document for it. Returns the server's address."""
    monkeypatch.setattr(jwt_keys, "JWKS_MIN_INTERVAL_S", 0.01)

    async def serve(issuer, key_set):
        async def answer(request):
            discovery = {"issuer": issuer, "jwks_uri": str(request.url.with_path("/keys"))}
            return web.json_response(discovery if request.path == DISCOVERY else key_set)

        provider = web.Application()
        provider.router.add_get("/{path:.*}", answer)
        return str((await aiohttp_server(provider)).make_url("")).rstrip("/")

    return serve


def verifier_for(*options):
    settings = app.parse_args(["serve", *options])[1].arguments["settings"]
    return JwtVerifier(
        settings.jwt_key, settings.jwt_issuer, settings.jwt_audiences, settings.jwt_name_claims
    )


async def name_in(verifier, token):
    return (await verifier.verify(token, int(time.time() * 1000))).name


@pytest.mark.parametrize("way", ["discovery", "address", "file"])
@pytest.mark.parametrize("provider", PROVIDERS)
async def test_its_users_sign_in_by_name_and_another_apps_do_not(provider, way, publish, tmp_path):
    issuer, key_set, options, tokens = PROVIDERS[provider]
    url = await publish(issuer, key_set)
    (tmp_path / "keys").write_text(json.dumps(key_set, indent=2))
    key = {"discovery": url + DISCOVERY, "address": f"{url}/keys", "file": str(tmp_path / "keys")}[way]
    named_issuer = [] if way == "discovery" else ["--jwt-issuer", issuer]
    verifier = verifier_for("--jwt-key", key, *named_issuer, *options.split())
    algorithm = "ES256" if provider == "Supabase" else "RS256"
    for claims, name in tokens:
        claims = claims | {"iss": issuer, "iat": int(time.time()), "exp": int(time.time()) + 3_600}
        assert await verdict(verifier, signed(algorithm, "k", **claims)) == claims["sub"]
        assert await name_in(verifier, signed(algorithm, "k", **claims)) == name
        for other in ({"aud" if "aud" in claims else "client_id": "another-app"}, {"iss": issuer + "x"}):
            assert await verdict(verifier, signed(algorithm, "k", **claims | other)) == "unauthorized"


@pytest.mark.parametrize(
    "claims",
    [
        {},
        {"aud": None},
        {"aud": []},
        {"aud": "ches"},
        {"aud": {"chess": 1}},
        {"aud": "x", "client_id": "chess"},
    ],
)
async def test_a_token_for_no_audience_of_ours_is_refused(claims):
    assert await verdict(JwtVerifier(SECRET, None, ("chess",)), signed(**claims)) == "unauthorized"


def test_a_variable_holds_several_audiences_with_commas(monkeypatch):
    monkeypatch.setenv("ARBITER_JWT_AUDIENCE", "web, My App")
    settings = app.parse_args(["serve", "--jwt-key", SECRET])[1].arguments["settings"]
    assert {"web", "My App"} <= set(settings.jwt_audiences)
    assert "App" not in settings.jwt_audiences


@pytest.mark.parametrize(
    ("key", "issuer"),
    [
        ("http://127.0.0.1:1/robot/v1/metadata/x509/securetoken@system.gserviceaccount.com", None),
        (json.dumps(CERTIFICATES), None),
        (json.dumps(RSA_KEY), FIREBASE),
        (json.dumps(RSA_KEY), "https://accounts.google.com"),
        (json.dumps(RSA_KEY), "https://appleid.apple.com"),
        (json.dumps(RSA_KEY), f"https://login.microsoftonline.com/{UUID}/v2.0"),
    ],
    ids=range(6),
)
def test_keys_that_sign_for_every_app_need_an_audience(key, issuer):
    with pytest.raises(CannotStart, match="--jwt-audience"):
        JwtVerifier(key, issuer, ())
    assert JwtVerifier(key, issuer, ("chess-app",))


@pytest.mark.parametrize("algorithm", ["RS256", "ES256"])
async def test_a_certificate_is_read_as_pem_and_as_bare_base64(algorithm):
    armoured = certificate(KEYS[algorithm], "app")
    for option in (armoured, armoured.replace("\n", "\\n"), bare(armoured)):
        assert await verdict(JwtVerifier(option, None, ()), signed(algorithm)) == "user-1"


async def test_every_certificate_counts_under_its_own_id():
    verifier = JwtVerifier(json.dumps(CERTIFICATES), None, ("app",))
    claims = ME | {"aud": "app"}
    assert await verdict(verifier, jwt.encode(claims, OTHER_RSA_KEY, "RS256", {"kid": "first"})) == "me"
    assert await verdict(verifier, jwt.encode(claims, OTHER_RSA_KEY, "RS256", {"kid": "k"})) == "unauthorized"


@pytest.mark.parametrize("published_as", ["EdDSA", "Ed25519"])
async def test_ed25519_goes_by_either_name(published_as, publish):
    url = await publish("app", {"keys": [jwk("EdDSA", kid="k", alg=published_as)]})
    verifier = JwtVerifier(f"{url}/keys", None, ())
    tokens = [jwt.encode(ME, KEYS["EdDSA"], name, {"kid": "k"}) for name in ("EdDSA", "Ed25519", "Ed448")]
    assert [await verdict(verifier, token) for token in tokens] == ["me", "me", "unauthorized"]


@pytest.mark.parametrize("served", [{}, [], {"error": "no such realm"}, {"jwks_uri": "file:///keys"}])
async def test_an_address_that_gives_no_keys_is_named_as_the_cause(served, publish):
    verifier = JwtVerifier(f"{await publish('app', served)}/keys", None, ("app",))
    with pytest.raises(RequestError) as refusal:
        await verifier.verify(signed("RS256", "k"), 0)
    assert (refusal.value.code, "provider's keys" in refusal.value.detail) == ("unavailable", True)


def test_a_discovery_document_in_a_file_is_not_taken_for_a_secret():
    with pytest.raises(CannotStart, match="holds no key"):
        JwtVerifier(json.dumps({"issuer": KEYCLOAK, "jwks_uri": f"{KEYCLOAK}/certs"}), None, ("chess",))


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": f"Zoë <{EMAIL.upper()}>"}, None),
        ({"name": "a" * 60 + "@example.org"}, None),
        ({"name": "zoe@localhost", "email": "Zoe@localhost"}, None),
        ({"name": " ", "preferred_username": ["zoe"], "nickname": "P@trick"}, "P@trick"),
        ({"name": "Zoë @ home"}, "Zoë @ home"),
    ],
)
async def test_an_email_address_is_no_name(claims, name):
    assert await name_in(JwtVerifier(SECRET, None, ()), signed(**claims)) == name
