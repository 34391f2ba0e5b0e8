import re
from pathlib import Path

from tests.browser.visitor import IN_BROWSER
from tests.support.processes import Arbiter

pytestmark = IN_BROWSER

MANUAL = (Path(__file__).parents[2] / "docs" / "web.md").read_text()


async def test_the_manuals_example_runs_on_another_origin(visit, site, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url, "--cors-origin", site.url))
    example = re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1].replace("http://127.0.0.1:8080", server.url)
    app = await visit("/learn", bypass_csp=True)  # stands in for an app, whose policy is its own
    app.excuse("WebSocket connection to")  # the server stops first
    async with app.page.expect_console_message(lambda line: re.fullmatch(r"e4 \S+", line.text)) as printed:
        await app.page.add_script_tag(content=example, type="module")
    assert (await printed.value).type == "log"
