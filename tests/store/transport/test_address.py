import pytest

from store.errors import CannotOpen
from store.transport.address import parse_address
from store.transport.connection import TcpConnection, TlsConnection, UnixConnection


@pytest.mark.parametrize(
    ("url", "topology", "seeds", "service", "tls"),
    [
        ("redis://db", "single", [("db", 6379)], "", False),
        (" redis://db:7000\n", "single", [("db", 7000)], "", False),
        ("REDIS://:7000/", "single", [("localhost", 7000)], "", False),
        ("valkeys://[::1]:7000", "single", [("::1", 7000)], "", True),
        ("unix:///run/my%20redis.sock", "single", [("/run/my redis.sock", 0)], "", False),
        ("redis+cluster://[::1],[::2]:2", "cluster", [("::1", 6379), ("::2", 2)], "", False),
        ("redis+sentinel://a, b:5000/games", "sentinel", [("a", 26379), ("b", 5000)], "games", False),
        ("rediss+sentinel://a/games/2", "sentinel", [("a", 26379)], "games", True),
        ("redis+cluster://a:1,b:2,", "cluster", [("a", 1), ("b", 2)], "", False),
        ("rediss+cluster://a/0", "cluster", [("a", 6379)], "", True),
    ],
)
def test_a_url_selects_the_topology(url, topology, seeds, service, tls):
    address = parse_address(url)
    assert (address.topology, list(address.seeds), address.service_name, address.tls) == (
        topology,
        seeds,
        service,
        tls,
    )


@pytest.mark.parametrize(
    ("url", "username", "password", "db"),
    [
        ("redis://:secret@db/3", None, "secret", 3),
        ("redis://me:se%40cret@db", "me", "se@cret", 0),
        ("redis://:se@c/r:[e?t#+@db", None, "se@c/r:[e?t#+", 0),
        ("redis://db?password=secret&db=2", None, "secret", 2),
        ("redis://db/1?password=se@cret", None, "se@cret", 1),
        ("redis://:secret@db?username=me@example.org", "me@example.org", "secret", 0),
        ("redis://db?password=se%2541+c#ret", None, "se%41+c#ret", 0),
        ("unix://:secret@/run/redis.sock?db=1", None, "secret", 1),
    ],
)
def test_a_password_is_read_as_people_paste_it_and_is_never_printed(url, username, password, db):
    address = parse_address(url)
    connection = address.connection(address.seeds[0])
    assert (connection.username, connection.password, connection.db) == (username, password, db)
    assert address.seeds[0][0] in ("db", "/run/redis.sock")
    assert password not in f"{address} {address!r}"


def test_sentinels_have_a_login_of_their_own():
    address = parse_address("redis+sentinel://:data@a/games/2?sentinel_password=watch")
    data, sentinel = (address.connection(("a", 1), to_sentinel=choice) for choice in (False, True))
    assert [(data.password, data.db), (sentinel.password, sentinel.db)] == [("data", 2), ("watch", 0)]


@pytest.mark.parametrize(
    ("url", "kind"),
    [("redis://a", TcpConnection), ("rediss://a", TlsConnection), ("unix:///a", UnixConnection)],
)
def test_the_scheme_selects_the_transport(url, kind):
    address = parse_address(url)
    assert type(address.connection(address.seeds[0])) is kind


@pytest.mark.parametrize(
    ("query", "checks"), [("", True), ("?ssl_check_hostname=false", False), ("?ssl_cert_reqs=none", False)]
)
def test_tls_checks_the_host_name_unless_told_not_to(query, checks):
    assert parse_address(f"rediss://a{query}").connection(("a", 1)).check_hostname is checks


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://:secret@db", "must start with redis://"),
        ("redis://:secret@db:port", "host or port"),
        ("redis://:secret@db:70000", "host or port"),
        ("redis://:secret@a..b", "host or port"),
        ("redis://:secret@db/games", "not a database number"),
        ("redis://:secret@db?db=first", "not a database number"),
        ("redis://:secret@a,b", "redis+cluster://"),
        ("redis+sentinel://:secret@a", "must name the Sentinel service"),
        ("redis+cluster://:secret@a/1", "only database 0"),
        ("redis://:secret@db?ssl_ca_certs=ca.pem", "needs rediss://"),
        ("redis://:secret@db?timeout=3", "not one of db, durable"),
        ("redis://db?password=a&secret=b", "%26"),
        ("redis://:12?secret=a@db", "%3F"),
        ("redis://db&password=secret", "host or port"),
        ("redis://:secret@[db", "host or port"),
        ("redis://:secret@db:0", "host or port"),
        (":secret@db:7000", "must start with redis://"),
        ("/run/redis.sock", "unix://"),
        ("unix:///run/secret@6379.sock", "%40"),
        ("redis://db?password=a&secret", "NAME=VALUE"),
        ("rediss://:secret@db?ssl_cert_reqs=maybe", "none, optional or required"),
        ("rediss://:secret@db?ssl_ca_certs=/no/such.pem", "/no/such.pem"),
        ("unix://:secret@", "path"),
    ],
)
def test_a_bad_url_is_refused_by_its_cause_without_its_password(url, cause):
    with pytest.raises(CannotOpen) as refusal:
        parse_address(url)
    assert cause in str(refusal.value)
    assert "secret" not in str(refusal.value)
