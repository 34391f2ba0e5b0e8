import aiohttp

from tests.browser.visitor import IN_BROWSER
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY

pytestmark = IN_BROWSER

# A socket on which the first `ok` after a line of chat is lost, with the connection.
_CONNECT = """async ([url, token]) => {
    window.sockets = 0;
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            if (address.startsWith(url.replace("http", "ws"))) sockets++;
        }
        send(data) {
            super.send(data);
            if (sockets === 1 && JSON.parse(data).type === "chat") this.onmessage = ({data}) => {
                if (JSON.parse(data).type === "ok") this.close();
            };
        }
    };
    window.client = new (await import("/arbiter.js")).Arbiter({url, token});
    window.ban = new Promise((resolve) => client.addEventListener("banned", ({detail}) => resolve(detail.message)));
}"""


async def test_the_module_resends_chat_once_and_waits_out_a_ban(visit, server):
    app = await visit("/learn", bypass_csp=True)
    async with aiohttp.ClientSession() as http:
        white, black, game_id = await Client(http, server.url).pair()
        await app.page.evaluate(_CONNECT, [server.url, white.token])
        await app.page.evaluate("(id) => client.chat(id, 'Hello')", game_id)
        assert await app.page.evaluate("sockets") == 2
        assert [line["text"] for line in (await black.game(game_id))["chat_lines"]] == ["Hello"]

        await Client(http, server.url, ADMIN_KEY).call(
            "PUT", f"/v1/admin/bans/{white.id}", {"reason": "Abuse"}
        )
        assert "Abuse" in await app.page.evaluate("ban")
        assert await app.page.evaluate("[sockets, client.online]") == [2, False]
        assert await app.page.evaluate("client.cancelSeek().catch(({code}) => code)") == "banned"

        await Client(http, server.url, ADMIN_KEY).call("DELETE", f"/v1/admin/bans/{white.id}")
        assert await app.page.evaluate("client.cancelSeek().then(() => [client.banned, client.online])") == [
            None,
            True,
        ]
