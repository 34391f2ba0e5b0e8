"""Builds the image, and runs it alone, under Compose and as Kubernetes pods. It needs root and Podman."""

import argparse
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.containers.podman import FOLDER, IMAGE, configure, podman
from tests.deploy.stack import SERVICES
from tests.support.programs import DEPLOY, ROOT

HERE = Path(__file__).parent
BUILD = ("build", "--format", "docker", "--layers", "--network", "host", "--pull=never")


def named_images():
    [python] = re.findall(r"PYTHON_IMAGE=(\S+)", (DEPLOY / "Dockerfile").read_text())
    names = {python, *(service["image"] for service in SERVICES.values() if "image" in service)}
    return [f"docker.io/{name}" if "/" in name else f"docker.io/library/{name}" for name in sorted(names)]


def make_stand_in(name, program):
    if not podman("images", "--quiet", "localhost/stand-in-debian"):
        with tempfile.TemporaryDirectory(dir=FOLDER) as root:
            subprocess.run(
                ["debootstrap", "--variant=minbase", "bookworm", root], check=True, capture_output=True
            )
            with subprocess.Popen(["tar", "-c", "-C", root, "."], stdout=subprocess.PIPE) as tar:
                podman("import", "-", "localhost/stand-in-debian", stdin=tar.stdout)
    with tempfile.TemporaryDirectory() as context:
        shutil.copy(ssl.get_default_verify_paths().cafile, Path(context, "authorities.crt"))
        shutil.copy(HERE / "start-postgres.sh", context)
        podman(
            *BUILD, "--file", HERE / "stand-ins.Containerfile", "--target", program, "--tag", name, context
        )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.containers", description=__doc__)
    parser.add_argument("--no-pull", action="store_true", help="use stand-ins without trying a registry")
    options, for_pytest = parser.parse_known_args()
    configure()
    for name in named_images():
        program = name.rpartition("/")[2].partition(":")[0]
        if not options.no_pull and podman("pull", "--quiet", name, check=False):
            print(f"{name}: pulled", flush=True)
        elif program == "grafana":
            print(f"{name}: left out, since Debian has no build of it", flush=True)
        else:
            make_stand_in(name, program)
            print(f"{name}: a stand-in", flush=True)
    podman(*BUILD, "--file", DEPLOY / "Dockerfile", "--tag", IMAGE, ROOT)
    # The containers' bridges, ports and firewall rules then exist only in a network of this run's own.
    pytest = [sys.executable, "-m", "pytest", "-v", HERE, *for_pytest]
    sys.exit(subprocess.run(["unshare", "--net", *pytest], cwd=ROOT).returncode)


main()
