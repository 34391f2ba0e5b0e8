"""The passwords of the deployments' stores, with the shipped commands run as plain processes."""

import contextlib
import os
import socket
import subprocess

import pytest
import redis
import yaml

from tests.deploy.stack import SERVICES
from tests.support.processes import ARBITER, PATIENCE_S, Arbiter, Process, Redis, free_port
from tests.support.programs import DEPLOY, program

pytestmark = pytest.mark.system
as_root = pytest.mark.skipif(os.getuid() != 0, reason="the script gives its files to other users")
OWNERS = {"password": 70, "pgpass": 10001, "redis-password": 999, "redis.conf": 999, "redis-url": 10001}


def make_passwords(folder, **chosen):
    """Runs the service `password` with the one capability that it has, and returns its files."""
    folder.mkdir(exist_ok=True)
    script = [word.replace("$$", "$") for word in SERVICES["password"]["entrypoint"]]
    env = {"PATH": os.environ["PATH"]} | dict.fromkeys(SERVICES["password"]["environment"], "") | chosen
    subprocess.run(
        [program("setpriv"), "--bounding-set=-all,+chown", *script], cwd=folder, env=env, check=True
    )
    return {path.name: path.read_text().strip() for path in folder.iterdir()}


class ShippedRedis(Process):
    def __init__(self, folder, command, port, env=None):
        self.port = port
        super().__init__([*command, "--port", port, "--bind", "127.0.0.1"], folder / "redis.log", env)

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return "Ready to accept" in self.log()
        return False

    def assert_durable_and_closed(self, password):
        with (
            redis.Redis("127.0.0.1", self.port, protocol=2) as stranger,
            pytest.raises(redis.AuthenticationError),
        ):
            stranger.dbsize()
        with redis.Redis("127.0.0.1", self.port, protocol=2, password=password) as owner:
            assert owner.info("persistence")["aof_enabled"] == 1


def run_arbiter(*words, **env):
    return subprocess.run(
        [ARBITER, *words], env=os.environ | env, capture_output=True, text=True, timeout=PATIENCE_S
    )


@as_root
def test_compose_makes_each_password_once_for_its_own_users(tmp_path):
    first, again, other = (make_passwords(tmp_path / name) for name in ("one", "one", "other"))
    assert first == again and first["pgpass"] == f"*:*:*:arbiter:{first['password']}"
    passwords = {files[name] for files in (first, other) for name in ("password", "redis-password")}
    assert [len(password) for password in passwords] == [48] * 4
    modes = {
        path.name: (path.stat().st_uid, path.stat().st_mode & 0o077) for path in (tmp_path / "one").iterdir()
    }
    assert modes == {name: (owner, 0) for name, owner in OWNERS.items()}


@as_root
def test_a_chosen_password_replaces_redis_s_but_never_postgresql_s(tmp_path):
    make_passwords(tmp_path, POSTGRES_PASSWORD="first")
    files = make_passwords(tmp_path, POSTGRES_PASSWORD="second", REDIS_PASSWORD="chosen")
    assert (files["password"], files["redis-password"]) == ("first", "chosen")
    assert make_passwords(tmp_path) == files


@as_root
def test_compose_s_redis_gains_a_password_in_an_upgrade_and_keeps_its_data(tmp_path):
    secrets, old = tmp_path / "secrets", Redis(tmp_path)
    secrets.mkdir()
    (secrets / "pgpass").write_text("of the release before")
    files = make_passwords(secrets)
    assert files["pgpass"] == "of the release before"
    (secrets / "redis-url").write_text(files["redis-url"].replace("@redis:6379", f"@127.0.0.1:{old.port}"))
    env = {
        name: value.replace("/secrets", str(secrets))
        for name, value in SERVICES["keepers"]["environment"].items()
        if name.startswith("ARBITER_REDIS")
    }
    with old, Arbiter(tmp_path, old.url):
        assert run_arbiter("token", "Kept", **env).returncode == 0

    command = [word.replace("/secrets", str(secrets)) for word in SERVICES["redis"]["command"]]
    with ShippedRedis(old.log_path.parent, command, old.port) as new:
        new.assert_durable_and_closed(files["redis-password"])
        check = (
            SERVICES["redis"]["healthcheck"]["test"][1].replace("$$", "$").replace("/secrets", str(secrets))
        )
        subprocess.run(["sh", "-c", check.replace("redis-cli", f"redis-cli -p {new.port}")], check=True)
        assert '"name":"Kept"' in run_arbiter("admin", "player", "kept", **env).stdout


def test_a_file_of_the_redis_url_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "empty").touch()
    for name, url, cause in (
        ("none", "", "compose up password"),
        ("empty", "", "empty"),
        ("empty", "x", "both"),
    ):
        done = run_arbiter("status", ARBITER_REDIS_URL_FILE=str(tmp_path / name), ARBITER_REDIS_URL=url)
        assert done.returncode == 1 and cause in done.stderr


def test_kubernetes_redis_starts_only_with_a_password(tmp_path):
    stateful_set = next(yaml.safe_load_all((DEPLOY / "kubernetes" / "redis.yaml").read_text()))
    (container,) = stateful_set["spec"]["template"]["spec"]["containers"]
    command = [*container["command"], *container["args"]]
    with ShippedRedis(tmp_path, command, free_port(), {"REDISCLI_AUTH": "chosen"}) as running:
        running.assert_durable_and_closed("chosen")
    env = os.environ | {"REDISCLI_AUTH": ""}
    done = subprocess.run(
        running.command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=PATIENCE_S
    )
    assert done.returncode != 0 and "set REDIS_PASSWORD" in done.stderr
