"""The types that openapi-typescript makes with its default options, and those of /arbiter.js."""

import shutil
from pathlib import Path

import pytest

from tests.support.node import NODE_FOLDER, node_file
from tests.support.processes import ADMIN_KEY

PROGRAMS = Path(__file__).with_name("programs")


@pytest.mark.system
async def test_both_clients_compile_and_play_a_game(run, tmp_path, app_server, http):
    said = run(node_file(".bin/openapi-typescript"), "openapi.json", "-o", "api.d.ts")
    assert len(said.strip().splitlines()) == 2, said  # It prints only its name and the file that it wrote.
    for name in ("arbiter.js", "arbiter.d.ts"):
        async with http.get(f"{app_server.url}/{name}", raise_for_status=True) as response:
            (tmp_path / name).write_bytes(await response.read())
    shutil.copytree(PROGRAMS, tmp_path, dirs_exist_ok=True)
    shutil.copy(NODE_FOLDER / "package.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_FOLDER / "node_modules")

    options = [
        "--strict",
        "--skipDefaultLibCheck",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "--outDir",
        "built",
    ]
    run(node_file(".bin/tsc"), *options, "generated.ts", "module.ts")
    shutil.copy(tmp_path / "arbiter.js", tmp_path / "built")
    for program in ("generated", "module"):
        run("node", "--experimental-websocket", f"built/{program}.js", app_server.url, ADMIN_KEY)
