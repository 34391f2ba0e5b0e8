"""What is generated is current, and `/arbiter.js` is fit for React Native. If not, run `make clients`."""

import platform
import shutil
from pathlib import Path

import pytest

from clients.generate.files import generated_files
from services import web
from tests.clients.packages import ROOT, copy_of, run
from tests.support.node import node_file

_SERVED = Path(web.__file__).parent  # The files may be those of an installed wheel.
_FOR_REACT_NATIVE = """
const {transformFileSync} = require("@babel/core");
const options = {presets: [["module:@react-native/babel-preset", {enableBabelRuntime: false}]], configFile: false, babelrc: false};
require("fs").writeFileSync(process.argv[2], transformFileSync(process.argv[1], options).code);
"""
# The module gets React Native's timers and a socket, but no EventTarget, CustomEvent, crypto or URL.
_IN_A_BARE_ENGINE = """
const sent = [], exports = {};
class WebSocket {
  readyState = 1;
  constructor() { setTimeout(() => this.onopen()); }
  send(text) {
    const {type, ref} = JSON.parse(text);
    sent.push(type);
    setTimeout(() => this.onmessage({data: JSON.stringify({type: "ok", ref})}));
  }
  close() {}
}
const globals = {exports, WebSocket, setTimeout, clearTimeout, performance};
require("vm").runInNewContext(require("fs").readFileSync(process.argv[1], "utf8"), globals);
const client = new exports.Arbiter({url: "http://server"});
client.addEventListener("online", ({type}) => sent.push(type));
client.chat("g", "Hello").then(() => (client.close(), console.log(sent.join(" "))));
"""


def test_the_types_and_routes_are_current():
    assert [str(path) for path, source in generated_files().items() if path.read_text() != source] == []


@pytest.mark.system
def test_the_served_module_is_built_from_todays_package(tmp_path):
    package = copy_of("typescript", tmp_path / "clients")
    (tmp_path / "node_modules").symlink_to(node_file("."))
    shutil.copy(ROOT / "rollup.config.js", tmp_path / "rollup.config.mjs")
    run(package, node_file(".bin/tsc"))
    run(tmp_path, node_file(".bin/rollup"), "--config")
    for name in ("arbiter.js", "arbiter.d.ts"):
        assert (tmp_path / "services/web" / name).read_text() == (_SERVED / name).read_text()


@pytest.mark.system
def test_the_module_compiles_for_react_native_and_needs_nothing_that_hermes_lacks(tmp_path):
    transformed, folder = tmp_path / "arbiter.js", node_file(".").parent
    run(folder, "node", "-e", _FOR_REACT_NATIVE, _SERVED / "arbiter.js", transformed)
    hermesc = node_file(
        f"hermes-compiler/hermesc/{'osx' if platform.system() == 'Darwin' else 'linux64'}-bin/hermesc"
    )
    run(tmp_path, hermesc, "-emit-binary", "-out", "arbiter.hbc", transformed)
    assert (tmp_path / "arbiter.hbc").stat().st_size > 10_000
    assert run(folder, "node", "-e", _IN_A_BARE_ENGINE, transformed) == "ping chat online\n"
