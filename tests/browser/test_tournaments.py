import asyncio
import itertools
import re

from playwright.async_api import expect

from tests.browser.checks import GAME_CONTROLS, assert_accessible, assert_in_view
from tests.browser.visitor import IN_BROWSER, PHONE
from tests.support.clients import eventually
from tests.support.tournaments import Event

pytestmark = IN_BROWSER

SUMMARY = ".summary :is(.button, input, .stage)"
DIALOG = "dialog .foot .button"
AT_THE_TOURNAMENT = re.compile(r"/t/\w+$")


async def confirm(visitor, verb):
    await visitor.page.locator("dialog").get_by_role("button", name=verb).click()
    await expect(visitor.page.locator("dialog")).to_have_count(0)


async def check(visitor, selector=SUMMARY):
    await assert_in_view(visitor.page, selector)
    await assert_accessible(visitor.page)


async def open_tab(visitor, name):
    await visitor.page.get_by_role("radio", name=name).check()
    await visitor.page.evaluate("scrollTo(0, 0)")


async def create_by_form(host):
    """Returns the invite link."""
    await host.follow("Create")
    await host.page.get_by_label("Players expected").fill("8")
    await host.page.get_by_label("Rounds", exact=True).fill("7")
    await host.sees("this is a round robin")
    await host.press("Create the tournament")
    await host.sees("Give the tournament a name.")
    await check(host, ".foot > *")
    await host.page.get_by_label("Name").fill("<b>Club</b> night")
    await host.page.get_by_label("Rounds", exact=True).fill("2")
    await host.press("Create the tournament")
    return await host.page.get_by_label("Invite link").input_value()


async def test_a_swiss_from_the_form_to_the_podium(visit, api):
    organiser = await api.guest("Organiser")
    host = await visit("/tournaments", guest=organiser)
    link = await create_by_form(host)
    event = Event(organiser, await organiser.get(f"/v1/tournaments/{link.rpartition('/')[2]}"))

    ada = await visit(link, **PHONE)
    await ada.page.get_by_label("Your name").fill("Ada")
    for name in ("Ben", "Cleo", "Dev", "Eve"):
        await event.enter(await api.guest(name))
    await ada.sees("4 players")
    await check(ada)
    await ada.press("Join")  # with the name that was typed before the others came
    await ada.sees("You are in.")

    await host.press("Eve")
    await host.press("Remove")
    await check(host, DIALOG)
    await confirm(host, "Remove")
    await expect(host.page.locator(".standings button")).to_have_count(4)
    await assert_in_view(host.page, SUMMARY)
    await host.press("Start")
    await confirm(host, "Start now")

    await expect(ada.status).to_contain_text("forfeit")
    await expect(ada.page.locator(".event")).to_contain_text("<b>Club</b> nightRound 1 of 2 · Board")
    await expect(ada.page.locator(".actions .button")).to_have_text(["Offer draw", "Resign"])
    await check(ada, GAME_CONTROLS)
    first, second = await event.round(1)
    if first["white"]["id"] in event.players and first["black"]["id"] in event.players:
        first, second = second, first  # Ada's game is the first
    await open_tab(host, "Boards")
    await expect(host.page.locator(".live-game")).to_have_count(2)
    await event.seated(second)[0].move(second["game_id"], "e4")
    await expect(host.page.locator(".live-game .piece[data-at=e4]")).to_have_count(1)
    await check(host)

    rival = event.players[first["black" if first["white"]["name"] == "Ada" else "white"]["id"]]
    await event.win(second)
    await rival.act(first["game_id"], "resign")
    await expect(ada.status).to_contain_text("Back in")
    await assert_in_view(ada.page, GAME_CONTROLS)
    await expect(ada.page.locator(".actions .button")).to_have_text(["Back to the tournament"])
    await ada.follow("Back to the tournament")
    await expect(ada.page.locator(".stage")).to_contain_text(re.compile(r"Round 2 of 2 in.*0:\d\d"))
    await assert_in_view(host.page, SUMMARY)
    await host.press("Hold")
    await confirm(host, "Hold it")
    await ada.sees("On hold")

    await ada.press("Ask for a bye")
    await confirm(ada, "Take the bye")
    await ada.sees("You have a bye in round 2, for no points.")
    await ada.press("Cancel the bye")
    await ada.press("Withdraw")
    await confirm(ada, "Withdraw")
    await ada.press("Return to play")
    await ada.sees("You are in.")

    await open_tab(host, "Pairings")
    await host.press(f"Change the result of {second['white']['name']}")
    await host.page.get_by_label("½–½").check()
    await check(host, DIALOG)
    await confirm(host, "Change the result")
    await expect(ada.page.locator(".standings .points")).to_have_text(["1", "½", "½", "0"])
    await assert_accessible(host.page)

    await host.press("Start round 2")
    await confirm(host, "Start now")
    await expect(ada.page.locator(".event")).to_contain_text("Round 2 of 2")
    await ada.page.clock.install()
    for pairing in await event.round(2):
        await event.set_result(pairing, "0-1" if pairing["black"]["name"] == "Ada" else "1-0")
    await expect(ada.status).to_contain_text("You won")
    await ada.page.clock.fast_forward(8_000)
    await expect(ada.page).to_have_url(AT_THE_TOURNAMENT)
    await expect(ada.page.locator(".podium li").first).to_have_text("1Ada2points")
    await open_tab(ada, "Crosstable")
    await expect(ada.page.locator(".cross .own .score")).to_have_text(["1", "1"])
    await assert_accessible(ada.page)

    for kind in ("PGN", "TRF", "CSV"):
        async with host.page.expect_download() as saving:
            await host.press(kind)
        assert "Ada" in (await (await saving.value).path()).read_text()
    await host.follow("Tournaments")
    await expect(host.page.locator(".list-row").first).to_contain_text("Ended")
    await assert_accessible(host.page)


async def test_a_no_show_is_told_why_they_are_paused(visit, api):
    event = await Event.create(api, "swiss", 2, first_move_ms=1_000, pause_ms=None)
    await event.do("start")
    await event.when(lambda view: view["phase"] == "waiting")
    [pairing] = await event.round(1)
    absent = await visit(f"/t/{event.code}", guest=event.seated(pairing)[0])
    await absent.sees("You are paused, because you made no first move within 1 second.")
    await assert_in_view(absent.page, f"{SUMMARY}, .masthead nav a")
    await absent.press("Return to play")
    await absent.sees("You are in.")


async def test_a_private_arena_takes_a_player_from_game_to_game_until_they_stop(visit, api):
    event = await Event.create(api, "arena", 1, visibility="private")
    [rival] = event.players.values()
    ada = await visit(f"/t/{event.code.lower()}")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Join")
    await ada.sees("You are in.")
    socket = await rival.socket()
    await event.do("start")
    first = (await socket.expect("game_started"))["game_id"]
    await expect(ada.page).to_have_url(f"/game/{first}")
    await rival.act(first, "resign")
    second = (await socket.expect("game_started"))["game_id"]
    await expect(ada.page).to_have_url(f"/game/{second}")
    await ada.sees("forfeit")
    await ada.press("Make this my last game")
    await expect(ada.button("Play on after this game")).to_be_visible()
    await event.when(lambda page: page["standings"][0]["state"] == "withdrawn", "standings")
    await socket.close()


async def test_a_projector_turns_its_own_pages_and_the_organiser_ends_it(visit, api):
    event = await Event.create(api, "round_robin", 12)
    await event.do("start")
    room = await visit("/learn", guest=event.organiser)
    await room.page.clock.install()
    await room.go(f"/t/{event.code}/projector")
    await expect(room.page.locator(".live-game")).to_have_count(6)
    sizes = ((1024, 768), (1920, 1080))
    await expect(room.page.locator(".standings tbody tr")).to_have_count(10)
    await assert_in_view(room.page, ".projector :is(.stage, .scores tr, .live-game)", sizes)
    await assert_accessible(room.page)
    await room.page.clock.fast_forward(8_000)
    await room.sees("11–12 of 12")

    await room.follow("Tournament page")
    await room.press("Manage")
    await room.press("Finish now")
    await confirm(room, "Finish it")
    await room.sees("still in play will count")

    other = await Event.create(api, organiser=event.organiser)
    await room.go(f"/t/{other.code}")
    await room.press("Manage")
    await room.press("Cancel the tournament")
    await confirm(room, "Cancel it")
    await room.sees("Cancelled")


async def test_the_module_reads_a_tournament_at_a_pace_and_misses_no_event_in_a_reconnect(visit, api):
    event = await Event.create(api, "arena")
    guests = await asyncio.gather(*(api.guest() for _ in range(12)))
    app = await visit("/learn")
    await app.page.evaluate(
        """async (code) => {
            const {Arbiter} = await import("/arbiter.js");
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (data) {
                if (data.includes("watch_tournament")) window.socket = this;
                send.call(this, data);
            };
            window.calls = [];
            new Arbiter().watchTournament(code, ({players}, events) =>
                calls.push({players, atMs: performance.now(), seqs: events.map(({seq}) => seq)}));
        }""",
        event.code,
    )

    async def until(condition):
        await eventually(lambda: app.page.evaluate(condition))

    await until("Boolean(window.socket)")
    for guest in guests[:6]:
        await event.enter(guest)
    await until("calls.at(-1).players === 6")
    await app.page.evaluate("socket.close()")
    for guest in guests[6:]:
        await event.enter(guest)
    last_seq = (await event.read())["seq"]
    await until(f"calls.some(({{seqs}}) => seqs.includes({last_seq}))")

    calls = await app.page.evaluate("calls")
    assert [seq for call in calls for seq in call["seqs"]] == list(range(last_seq - 11, last_seq + 1))
    assert calls[-1]["players"] == 12
    pauses_ms = [later["atMs"] - earlier["atMs"] for earlier, later in itertools.pairwise(calls)]
    assert sum(pause_ms < 990 for pause_ms in pauses_ms) <= 2  # a new socket is not kept waiting


async def test_the_standings_say_whose_round_robin_games_do_not_count(visit, api):
    event = await Event.create(api, "round_robin", 4, pause_ms=None)
    await event.do("start")
    await event.play_round(1)
    watcher = await visit(f"/t/{event.code}")
    await next(iter(event.players.values())).post(f"{event.path}/withdraw")
    await watcher.sees("before completing half of theirs: Player 1.")
