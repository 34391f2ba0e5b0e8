import asyncio
import base64
import hmac
import itertools
import json
import random
import time

import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from games.errors import RequestError
from services.edge import jwt_keys
from services.edge.jwts import JwtVerifier
from services.errors import CannotStart
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import Arbiter

SECRET = "a secret that only these tests use, long enough for HS512 as well"
USER = {"sub": "user-1", "exp": 2**32}
ME = USER | {"sub": "me"}
KEYS = {
    "RS256": rsa.generate_private_key(65537, 2048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "ES384": ec.generate_private_key(ec.SECP384R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}


def pem(algorithm):
    return KEYS[algorithm].public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def bare(armoured):
    return "".join(armoured.splitlines()[1:-1])


def jwk(algorithm, **fields):
    return jwt.get_algorithm_by_name(algorithm).to_jwk(KEYS[algorithm].public_key(), as_dict=True) | fields


def signed(algorithm="HS256", kid=None, **claims):
    key = KEYS.get(algorithm, SECRET)
    return jwt.encode(USER | claims, key, algorithm, headers={"kid": kid} if kid else None)


def by_hand(header, claims, secret):
    """What a JWT library refuses to make."""
    parts = [base64.urlsafe_b64encode(json.dumps(part).encode()).rstrip(b"=") for part in (header, claims)]
    signature = hmac.digest(secret.encode(), b".".join(parts), "sha256") if secret else b""
    return b".".join([*parts, base64.urlsafe_b64encode(signature).rstrip(b"=")]).decode()


async def verdict(verifier, token):
    """The subject, or the code of the refusal."""
    try:
        return (await verifier.verify(token, int(time.time() * 1000))).subject
    except RequestError as refusal:
        assert refusal.detail.encode()
        return refusal.code


RSA_FORMS = {
    "pem": pem("RS256"),
    "pem on one line": pem("RS256").replace("\n", "\\n"),
    "pem without its armour": bare(pem("RS256")),
    "pkcs1": KEYS["RS256"].public_key().public_bytes(Encoding.PEM, PublicFormat.PKCS1).decode(),
    "openssh": KEYS["RS256"].public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode(),
    "jwk": json.dumps(jwk("RS256")),
    "jwks": json.dumps({"keys": [jwk("RS256", kid="one")]}),
}
RSA_FORMS["pkcs1 without its armour"] = bare(RSA_FORMS["pkcs1"])


@pytest.mark.parametrize("form", RSA_FORMS)
async def test_a_public_key_in_any_form_verifies_and_is_never_a_secret(form, tmp_path):
    (tmp_path / "key").write_text(RSA_FORMS[form] + "\n", encoding="utf-8-sig")
    for option in (RSA_FORMS[form], str(tmp_path / "key")):
        verifier = JwtVerifier(option, None, ())
        assert await verdict(verifier, signed("RS256")) == "user-1"
        confused = by_hand({"alg": "HS256"}, USER, RSA_FORMS[form])
        assert await verdict(verifier, confused) == "unauthorized"


@pytest.mark.parametrize("algorithm", ["HS256", *KEYS])
async def test_a_key_accepts_its_own_algorithm_and_no_other(algorithm):
    verifier = JwtVerifier(pem(algorithm) if algorithm in KEYS else SECRET, None, ())
    tokens = {other: signed(other) for other in ("HS256", "HS512", *KEYS)}
    tokens |= {none: by_hand({"alg": none}, USER, None) for none in ("none", "None", None)}
    tokens["PS256"] = jwt.encode(USER, KEYS["RS256"], "PS256")
    verdicts = {name: await verdict(verifier, token) for name, token in tokens.items()}
    assert verdicts == dict.fromkeys(tokens, "unauthorized") | {algorithm: "user-1"}


async def test_a_jwk_names_another_algorithm():
    key = jwt.get_algorithm_by_name("HS512").to_jwk(SECRET, as_dict=True) | {"alg": "HS512"}
    verifier = JwtVerifier(json.dumps(key), None, ())
    assert await verdict(verifier, signed("HS512")) == "user-1"
    assert await verdict(verifier, signed("HS256")) == "unauthorized"


@pytest.mark.parametrize("algorithm", KEYS)
async def test_every_kind_of_key_is_read_as_bare_base64_and_as_openssh(algorithm):
    openssh = KEYS[algorithm].public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()
    for option in (bare(pem(algorithm)), f"{openssh} ann@laptop"):
        assert await verdict(JwtVerifier(option, None, ()), signed(algorithm)) == "user-1"


@pytest.mark.parametrize(
    "secret",
    [
        "/k3Jx/7q2m5w4b6n2c7r5tdF6d2h7s4j5v3z6a2p4yE=",
        "/k3Jx/7q2m5w4b6n2c7r5tdF6d2h7s4j5v3z6a2p4yEa",
        "{k3Jx!7q2m/5w4b6n2c7r5td.F6d2h7s4j5v3z6a2p4}",
        "MIGHTYlongPassphraseThatStartsLikeAKey",
        "MGEwYjFjMmQzZTRmNWE2YjdjOGQ5ZTBmMWEyYjNjNGQ=",
    ],
)
async def test_a_secret_may_resemble_a_path_or_a_key(secret):
    assert await verdict(JwtVerifier(secret, None, ()), jwt.encode(ME, secret)) == "me"


def test_generated_secrets_are_secrets():
    chance = random.Random(1)
    for size in (24, 32, 48, 64) * 500:
        data = chance.randbytes(size)
        for secret in (data.hex().encode(), base64.b64encode(data), base64.urlsafe_b64encode(data)):
            assert jwt_keys.read_keys(secret.decode()).find(None) == (secret, "HS256")


async def test_a_secret_that_looks_like_a_path_is_read_from_a_file_or_a_jwk(tmp_path):
    secret = "correct/horse-battery/staple-and-more"
    (tmp_path / "secret").write_text(secret)
    for option in (str(tmp_path / "secret"), jwt.get_algorithm_by_name("HS256").to_jwk(secret)):
        assert await verdict(JwtVerifier(option, None, ()), jwt.encode(ME, secret)) == "me"


def private_pem(algorithm):
    return KEYS[algorithm].private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("short", "at least 32 bytes"),
        ("keys/the-public-key-of-production.pem", "neither a file"),
        ("/usr/secrets/the_jwt_key_of_production", "neither a file"),
        ("/usr/Secrets/TheJwtKeyOfProductionServers", "neither a file"),
        ("/unmounted/secrets/the_JWT_key_of_production", "neither a file"),
        ("unmounted/secrets/production/publickey", "neither a file"),
        ("auth.example.org/.well-known/jwks.json", "neither a file"),
        ("auth.example.org/protocol/openid-connect/certs", "neither a file"),
        ("htps://auth.example.org/protocol/openid-connect/certs", "neither a file"),
        ("https://:port/protocol/openid-connect/certs", "host or port"),
        (pem("RS256")[:200], "not an RSA"),
        (pem("RS256")[40:], "not an RSA"),
        *[(bare(pem(algorithm))[:-8], "not an RSA") for algorithm in KEYS],
        (RSA_FORMS["openssh"][:200], "not an RSA"),
        (f'"{RSA_FORMS["openssh"]}"', "not an RSA"),
        (base64.b64encode(pem("RS256").encode()).decode(), "not an RSA"),
        (base64.b64encode(RSA_FORMS["jwks"].encode()).decode(), "not an RSA"),
        (signed(), "not an RSA"),
        (private_pem("ES256"), "private key"),
        *[(bare(private_pem(algorithm)), "private key") for algorithm in KEYS],
        (RSA_FORMS["jwk"][:-20], "holds no key"),
        (f"'{RSA_FORMS['jwk']}'", "holds no key"),
        (RSA_FORMS["jwk"].replace('"', ""), "holds no key"),
        ('{"error": "there is no realm of that name"}', "holds no key"),
    ],
    ids=itertools.count(),
)
def test_a_key_that_others_could_know_is_refused_at_the_start(option, cause):
    with pytest.raises(CannotStart, match=cause) as refusal:
        JwtVerifier(option, None, ())
    assert option[-12:] not in str(refusal.value)


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ({}, "user-1"),
        ({"sub": 42}, "42"),
        ({"aud": ["other", "chess"]}, "user-1"),
        ({"iss": "ap"}, "unauthorized"),
        ({"aud": "other"}, "unauthorized"),
        *[
            ({"sub": subject}, "unauthorized")
            for subject in (None, "", "a\nb", "x" * 256, True, ["a"], "\ud800")
        ],
        *[
            ({"exp": expiry}, "unauthorized")
            for expiry in (None, "soon", float("inf"), float("nan"), 10**400)
        ],
        ({"exp": 1}, "token_expired"),
    ],
    ids=lambda value: ascii(value)[:30],
)
async def test_claims_are_checked(claims, expected):
    token = by_hand({"alg": "HS256"}, USER | {"iss": "app", "aud": "chess"} | claims, SECRET)
    assert await verdict(JwtVerifier(SECRET, "app", ("chess",)), token) == expected


@pytest.mark.parametrize("audience", [(), ("chess",)])
@pytest.mark.parametrize(
    "claims",
    [
        {"aud": "billing"},
        {"aud": ["billing"]},
        {"client_id": "billing"},
        {"aud": None, "client_id": "billing"},
    ],
)
async def test_a_token_for_another_service_is_refused_by_naming_the_option(audience, claims):
    with pytest.raises(RequestError, match=r"'billing'.*--jwt-audience") as refusal:
        await JwtVerifier(SECRET, None, audience).verify(signed(**claims), 0)
    assert refusal.value.code == "unauthorized"


async def test_a_token_that_never_expires_is_refused():
    with pytest.raises(RequestError, match="no `exp`"):
        await JwtVerifier(SECRET, None, ()).verify(jwt.encode({"sub": "user-1"}, SECRET), 0)


@pytest.mark.parametrize(("unit", "per_second"), [("milliseconds", 10**3), ("microseconds", 10**6)])
async def test_an_expiry_in_another_unit_is_refused_by_naming_it(unit, per_second):
    verifier = JwtVerifier(SECRET, None, ())
    with pytest.raises(RequestError, match=f"`exp` must be in Unix seconds, and .* looks like {unit}"):
        await verifier.verify(signed(exp=1_800_000_000 * per_second), 0)
    assert await verdict(verifier, signed(exp=253_402_300_799)) == "user-1"  # The year 9999 ends then.


async def test_an_issuers_clock_may_be_ahead_but_expiry_is_exact():
    verifier, now_s = JwtVerifier(SECRET, "", ()), time.time()
    assert await verdict(verifier, signed(iat=now_s + 30, nbf=now_s + 30)) == "user-1"
    assert await verdict(verifier, signed(nbf=now_s + 3_600)) == "unauthorized"
    assert await verdict(verifier, signed(exp=now_s - 1)) == "token_expired"


@pytest.mark.parametrize(
    "header",
    [[], {"alg": ["HS256"]}, {"alg": "HS256", "kid": []}, {"alg": "HS256", "crit": ["\ud800"]}],
    ids=ascii,
)
async def test_a_malformed_token_is_refused(header):
    verifier = JwtVerifier(SECRET, None, ())
    assert await verdict(verifier, by_hand(header, USER, SECRET)) == "unauthorized"
    assert await verdict(verifier, "é.\udc80.c") == "unauthorized"


class Provider:
    """Serves a key set, as an identity provider does."""

    def __init__(self):
        self.keys, self.status, self.fetches, self.url = [], 200, 0, None

    async def serve(self, request):
        self.fetches += 1
        return web.json_response({"keys": self.keys}, status=self.status)


@pytest.fixture
async def provider(aiohttp_server, monkeypatch):
    monkeypatch.setattr(jwt_keys, "JWKS_MIN_INTERVAL_S", 0.05)
    provider, app = Provider(), web.Application()
    app.router.add_get("/jwks", provider.serve)
    provider.url = str((await aiohttp_server(app)).make_url("/jwks"))
    return provider


@pytest.mark.parametrize("new_kid", ["new", "old"])
async def test_a_rotated_key_works_at_once_and_the_old_one_stops(provider, new_kid):
    provider.keys, verifier = [jwk("ES256", kid="old")], JwtVerifier(provider.url, None, ())
    assert [await verdict(verifier, signed("ES256", "old")) for _ in range(3)] == ["user-1"] * 3
    assert provider.fetches == 1
    key = ec.generate_private_key(ec.SECP256R1())
    provider.keys = [
        jwt.get_algorithm_by_name("ES256").to_jwk(key.public_key(), as_dict=True) | {"kid": new_kid}
    ]
    assert await verdict(verifier, jwt.encode(ME, key, "ES256", {"kid": new_kid})) == "me"
    assert await verdict(verifier, signed("ES256", "old")) == "unauthorized"


async def test_a_withdrawn_key_stops_when_the_set_is_old(provider, monkeypatch):
    provider.keys, verifier = [jwk("RS256", kid="old")], JwtVerifier(provider.url, None, ())
    assert await verdict(verifier, signed("RS256", "old")) == "user-1"
    provider.keys = []
    monkeypatch.setattr(jwt_keys, "JWKS_MAX_AGE_S", 0)

    async def is_refused():
        return await verdict(verifier, signed("RS256", "old")) == "unauthorized"

    assert await eventually(is_refused)


async def test_while_the_provider_is_down_known_keys_serve_and_others_are_told_to_retry(provider):
    provider.keys, verifier = [jwk("RS256", kid="old")], JwtVerifier(provider.url, None, ())
    assert await verdict(verifier, signed("RS256", "old")) == "user-1"
    provider.status = 500
    assert await verdict(verifier, signed("ES256", "new")) == "unavailable"
    assert await verdict(verifier, signed("RS256", "old")) == "user-1"


async def test_many_unknown_keys_make_one_fetch(provider):
    provider.keys, verifier = [jwk("RS256", kid="old")], JwtVerifier(provider.url, None, ())
    verdicts = await asyncio.gather(*(verdict(verifier, signed(kid=str(number))) for number in range(50)))
    assert (set(verdicts), provider.fetches) == ({"unauthorized"}, 1)


async def test_only_public_signing_keys_are_taken_from_an_address(provider):
    secret = jwt.get_algorithm_by_name("HS256").to_jwk(SECRET, as_dict=True) | {"kid": "HS256"}
    odd = [
        {"kty": "new"},
        {"kty": "RSA", "alg": "none"},
        "text",
        secret,
        jwk("RS256", kid="RS256", use="enc"),
    ]
    provider.keys, verifier = [*odd, jwk("EdDSA", kid="EdDSA")], JwtVerifier(provider.url, None, ())
    verdicts = [await verdict(verifier, signed(name, name)) for name in ("HS256", "RS256", "EdDSA")]
    assert verdicts == ["unauthorized", "unauthorized", "user-1"]


async def test_a_server_follows_a_key_set(provider, start, shared_redis, tmp_path, http):
    options = ["--key-prefix", "jwks:", "--jwt-key", provider.url]
    server = start(Arbiter(tmp_path, shared_redis.url, *options, roles=["game"]))
    for algorithm in ("RS256", "ES256"):
        provider.keys = [jwk(algorithm, kid=algorithm)]
        assert (await Client(http, server.url, signed(algorithm, algorithm)).get("/v1/me"))["id"] == "user-1"
    guest = await Client(http, server.url).guest("Visitor")
    impostor = Client(http, server.url, signed("ES256", "ES256", sub=guest.id, name="Impostor"))
    assert await impostor.refusal("GET", "/v1/me") == (401, "unauthorized")
    assert (await guest.get("/v1/me"))["name"] == "Visitor"


@pytest.fixture(scope="module")
def members_only(shared_redis, tmp_path_factory):
    options = ["--key-prefix", "jwt:", "--no-guests", "--jwt-issuer", "app", "--jwt-audience", "chess"]
    options += ["--log-level", "debug"]
    folder = tmp_path_factory.mktemp("jwt")
    with Arbiter(folder, shared_redis.url, *options, env={"ARBITER_JWT_KEY": SECRET}) as server:
        yield server
    assert server.errors() == []
    assert SECRET not in server.log()
    assert "eyJ" not in server.log()  # how every JWT starts


@pytest.fixture
def member(http, members_only):
    def with_claims(sub, **claims):
        token = signed(**{"sub": sub, "iss": "app", "aud": "chess"} | claims)
        return Client(http, members_only.url, token, sub)

    return with_claims


async def test_an_apps_users_play_a_rated_game_without_signing_up(member):
    players = [member("auth0|64f {a}:b", name="Zoë"), member("someone@example.org")]
    request = {"time_control": "3+2", "rated": True}
    answers = await asyncio.gather(*(player.post("/v1/seek", request, wait=30) for player in players))
    game = await players[0].game(answers[0]["game_id"])
    assert {game[color]["name"] for color in ("white", "black")} == {"Zoë", "Player"}
    white, black = sorted(players, key=lambda player: player.id != game["white"]["id"])
    await play(white, black, game["id"], FOOLS_MATE)
    await white.game_when(game["id"], lambda game: game["settled"])
    assert [
        leader["id"] for leader in (await white.get("/v1/leaderboard", provisional="true"))["players"]
    ] == [
        black.id,
        white.id,
    ]


async def test_guests_and_other_apps_tokens_are_refused(member, http, members_only):
    assert await Client(http, members_only.url).refusal("POST", "/v1/players") == (403, "guests_disabled")
    assert await member("a", iss="other").refusal("GET", "/v1/me") == (401, "unauthorized")
    assert await member("a", aud="other").refusal("GET", "/v1/me") == (401, "unauthorized")
    assert await member("a", exp=1).refusal("GET", "/v1/me") == (401, "token_expired")


@pytest.mark.parametrize("claims", [{"is_anonymous": True}, {"firebase": {"sign_in_provider": "anonymous"}}])
async def test_an_anonymous_user_is_refused_as_any_guest_is(member, http, members_only, claims):
    visitor, socket = member("visitor", **claims), await Client(http, members_only.url).socket()
    assert await visitor.refusal("GET", "/v1/leaderboard") == (403, "guests_disabled")
    await visitor.get("/api/account", expect=403)
    assert (await socket.ask("auth", token=visitor.token))["code"] == "guests_disabled"
    await member("host").get("/v1/players/visitor", expect=404)
    await socket.close()


async def test_whoever_follows_a_link_without_a_token_sees_the_moves_and_not_the_players(
    member, members_only
):
    white, black = member("ada@example.org", name="Ada"), member("bo@example.org", name="Bo")
    game_id = await white.game_with(black, takebacks=True)
    stranger, path = Client(white.http, members_only.url), f"/v1/games/{game_id}/events"
    socket = await stranger.socket()
    seen = [await socket.watch(game_id), await stranger.game(game_id)]
    async with white.http.get(stranger.url + path, headers={"Accept": "text/event-stream"}) as stream:
        await white.move(game_id, "e4")
        await white.act(game_id, "takeback", action="offer")
        await black.act(game_id, "takeback", action="accept")  # watchers are told of it by a snapshot
        while len(seen) < 4:
            if b'"snapshot"' in (line := await stream.content.readline()):
                seen.append(json.loads(line.removeprefix(b"data: "))["game"])
    await socket.expect("move", san="e4")
    seen.append((await socket.expect("snapshot"))["game"])
    await socket.do("watch", game_id=game_id, since=0)
    seen += [(await socket.expect("snapshot"))["game"], (await stranger.events(game_id))[-1]["game"]]
    assert {game[color]["id"] for game in seen for color in ("white", "black")} == {"anonymous"}
    assert (await member("onlooker").game(game_id))["white"]["name"] == "Ada"
    await socket.close()


async def test_the_name_follows_the_token_and_is_free_without_one(member):
    assert (await member("named", name="Old").get("/v1/me"))["name"] == "Old"
    renamed = member("named", name="N" * 80)
    assert (await renamed.get("/v1/me"))["name"] == "N" * 50
    assert await renamed.refusal("PATCH", "/v1/me", {"name": "Mine"}) == (409, "not_allowed")
    await member("named").call("PATCH", "/v1/me", {"name": "Mine"})
    assert (await member("named").get("/v1/me"))["name"] == "Mine"


async def test_a_deleted_user_comes_back_as_a_new_player(member):
    user = member("leaver")
    await user.local_game()
    await user.call("DELETE", "/v1/me")
    assert await user.refusal("GET", "/v1/me/games") == (401, "unauthorized")
    returned = member("leaver", iat=int(time.time()) + 2)
    assert (await returned.get("/v1/me/games"))["games"] == []


async def test_a_proxys_basic_password_is_not_taken_for_a_token(member, http, members_only):
    game_id, behind_proxy = await member("host").local_game(), {"Authorization": "Basic YTpi"}
    visitor = Client(http, members_only.url)
    assert (await visitor.get(f"/v1/games/{game_id}", headers=behind_proxy))["id"] == game_id
    assert await visitor.refusal("GET", "/v1/me", headers=behind_proxy) == (401, "unauthorized")


async def test_a_socket_closes_as_its_token_expires_unless_it_is_renewed(member):
    expiring, renewed = await member("brief").socket(), await member("brief").socket()
    brief = member("brief", exp=time.time() + 3).token
    await renewed.do("auth", token=brief)
    await renewed.do("auth", token=member("brief", exp=time.time() + 600).token)
    await expiring.do("auth", token=brief)
    await expiring.expect("error", code="token_expired")
    assert await expiring.closed() == 1008
    assert (await renewed.ask("auth", token=member("another").token))["code"] == "not_allowed"
    await renewed.do("ping")
    await renewed.close()


async def test_the_newest_name_wins(member):
    now_s = int(time.time())

    async def name_after(name, age_s):
        return (await member("renamed", name=name, iat=now_s - age_s).get("/v1/me"))["name"]

    assert [await name_after(*token) for token in (("A", 90), ("B", 80), ("A", 90))] == ["A", "B", "B"]
    assert [await name_after(*token) for token in (("B", 60), ("C", 70))] == ["B", "B"]
    await member("renamed").call("PATCH", "/v1/me", {"name": "Mine"})
    assert [await name_after(*token) for token in (("B", 60), ("D", -30))] == ["Mine", "D"]


async def test_a_user_whose_name_is_an_email_address_chooses_another(member):
    user = member("auth0|mail", name="zoe@example.org")
    assert (await user.get("/v1/me"))["name"] == "Player"
    assert await user.refusal("PATCH", "/v1/me", {"name": "zoe@example.org"}) == (400, "invalid_request")
    await user.call("PATCH", "/v1/me", {"name": "Zoë"})
    assert (await user.get("/v1/me"))["name"] == "Zoë"
