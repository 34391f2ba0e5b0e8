"""A Podman with a store of its own, so that nothing of the machine's is changed."""

import json
import os
import resource
import subprocess

from tests.support.programs import ROOT

FOLDER = ROOT / "build" / "containers"
STORAGE_CONF = FOLDER / "storage.conf"
IMAGE = "localhost/arbiter"
# Podman's and Compose's own limits may be more than the machine allows.
LIMITS = {"nofile": min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 131_072), "nproc": 4_096}


def configure():
    """Every Podman that this process starts then uses the settings, including those that Podman starts."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "containers.conf").write_text(f"""
        [containers]
        default_ulimits = {[f"{name}={most}:{most}" for name, most in LIMITS.items()]}
        log_driver = "k8s-file"
        [network]
        network_backend = "netavark"
        network_config_dir = "{FOLDER}/networks"
        [engine]
        runtime = "runc"
        cgroup_manager = "cgroupfs"
        events_logger = "file"
        tmp_dir = "/run/arbiter-containers/engine"
    """)
    STORAGE_CONF.write_text(f"""
        [storage]
        driver = "overlay"
        graphroot = "{FOLDER}/store"
        runroot = "/run/arbiter-containers/store"
    """)
    os.environ["CONTAINERS_CONF"] = str(FOLDER / "containers.conf")
    os.environ["CONTAINERS_STORAGE_CONF"] = str(STORAGE_CONF)


def podman(*words, check=True, **options):
    done = subprocess.run(["podman", *map(str, words)], capture_output=True, text=True, **options)
    assert not (check and done.returncode), done.stdout[-2_000:] + done.stderr[-2_000:]
    return done.stdout.strip()


def is_healthy(container):
    """Runs the container's health check, which without systemd nothing else does."""
    return subprocess.run(["podman", "healthcheck", "run", container], capture_output=True).returncode == 0


def address_of(container, network, field="IPAddress"):
    return json.loads(podman("inspect", container))[0]["NetworkSettings"]["Networks"][network][field]
