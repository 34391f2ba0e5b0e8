"""Making and running each format in the browser, and what its players are told."""

import re

from playwright.async_api import expect

from tests.browser.checks import GAME_CONTROLS, assert_accessible, assert_in_view
from tests.browser.test_tournaments import DIALOG, check, confirm
from tests.browser.visitor import IN_BROWSER, PHONE
from tests.support.tournaments import Event

pytestmark = IN_BROWSER


async def submit_form(host, organiser):
    await host.page.get_by_label("Name", exact=True).fill("Club night")
    await assert_accessible(host.page)
    await host.press("Create the tournament")
    link = await host.page.get_by_label("Invite link").input_value()
    return Event(organiser, await organiser.get(f"/v1/tournaments/{link.rpartition('/')[2]}"))


async def manage(host, item):
    await host.press("Manage")
    await host.press(item)


async def rule_on(host, name, verb):
    await host.page.get_by_role("button", name=name, exact=True).click()
    await host.press(verb)


async def test_a_knockout_from_the_form_through_armageddon(visit, api):
    organiser = await api.guest("Organiser")
    host = await visit("/tournaments/new", guest=organiser, **PHONE)
    await host.page.get_by_label("Knockout", exact=True).check()
    await host.page.get_by_label("Games a match").select_option("4")
    await assert_in_view(host.page, ".choice-system label", [(360, 640)])
    await host.page.get_by_text("More options").click()
    await host.page.get_by_label("third place").check()
    await host.page.get_by_label("Lowest rating").fill("2000")
    event = await submit_form(host, organiser)
    await event.change(first_move_ms=45_000, time_control="7+1")

    guest = await api.guest("ada_1")
    ada = await visit(f"/t/{event.code}", guest=guest, **PHONE)
    ada.excuse("status of 4")
    await ada.sees("For ratings of 2000 or more.")
    await ada.press("Join")
    await ada.sees("needs a rating of at least 2000, and ada_1 has")

    await host.sees("7+1")
    await manage(host, "Change settings")
    await host.page.get_by_label("Games a match").select_option("2")
    await host.page.get_by_text("More options").click()
    await host.page.get_by_label("Lowest rating").fill("")
    await check(host, DIALOG)
    await confirm(host, "Save")
    view = await event.read()
    kept = [view[name] for name in ("games", "third_place", "first_move_ms", "time_control")]
    assert (kept, view["entry"]["min_rating"]) == ([2, True, 45_000, "7+1"], None)

    await ada.press("Join")
    await ada.sees("You are in.")
    await event.enter(guest)
    opponent = await api.guest("Ben")
    await event.enter(opponent)
    await event.do("start")

    async def game(number):
        found = await event.when(lambda one: len(one["pairings"]) == number, "rounds/1")
        await expect(ada.page).to_have_url(f"/game/{found['pairings'][-1]['game_id']}")
        return found["pairings"][-1]

    await event.win(await game(1))
    await expect(ada.status).to_contain_text("The match goes on")
    second = await game(2)
    score = "0 – 1" if second["white"]["id"] == guest.id else "1 – 0"
    await expect(ada.status).to_contain_text(f"{score}Game 2 of 2")
    await expect(ada.page.locator(".event")).to_contain_text("Final · Game 2 of 2")
    await event.win(second)
    decider = await game(3)
    ben = await visit(f"/game/{decider['game_id']}", guest=opponent, **PHONE)
    for player in (ada, ben):
        await expect(player.status).to_contain_text("ArmageddonBlack wins with a draw")
        await check(player, GAME_CONTROLS)
    await event.draw(decider)
    winner = "You win" if decider["black"]["id"] == guest.id else "Ben wins"
    await expect(ada.status.locator("strong").first).to_have_text(f"{winner} the final")
    for player in (ada, ben):
        await assert_in_view(player.page, GAME_CONTROLS)
    await expect(host.page.locator(".particulars button")).to_have_text(["PGN", "CSV", "Embed"])


async def test_a_team_match_tells_each_player_where_they_stand(visit, api):
    organiser = await api.guest("Organiser")
    earlier = await Event.create(api, players=4, organiser=organiser)
    host = await visit("/tournaments/new", guest=organiser)
    await host.page.get_by_label("Round robin", exact=True).check()
    await host.page.get_by_text("More options").click()
    await host.page.get_by_label("Played by").select_option("2")
    await expect(host.page.get_by_label("Teams expected")).to_be_visible()
    await host.page.get_by_label("Only I enter players").check()
    event = await submit_form(host, organiser)

    ada = await visit(f"/t/{event.code}", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    await ada.sees("The organiser enters the players.")
    await ada.page.get_by_label("Your name").fill("Ada")
    await check(ada)
    await ada.press("Copy my link")
    await ada.sees("Link copied.")
    link = await ada.page.evaluate("navigator.clipboard.readText()")

    await host.press("Enter players")
    await host.press("Enter Player 1")
    await host.sees("Player 1 is entered.")
    await assert_accessible(host.page)
    for typed, name in (("player 2", "Player 2"), (link, "Ada")):
        await host.page.get_by_label("A name, a username").fill(typed)
        await host.page.keyboard.press("Enter")
        await host.sees(f"{name} is entered.")
    await host.page.keyboard.press("Escape")
    await ada.sees("You are in no team yet.")

    ids, ada_id = list(earlier.players), link.rpartition("/")[2]
    for name, players in (("North", [*ids[:2], ada_id]), ("South", ids[2:])):
        await event.set_team(name, name=name, players=players)
    await ada.sees("You are a reserve of North")
    await earlier.players[ids[0]].post(f"{event.path}/withdraw")
    await ada.sees("You play for North.")
    await event.do("start")
    await expect(ada.page.locator(".event")).to_contain_text("Board 2")
    teams = "North (White) against South" if await ada.color() == "white" else "South (White) against North"
    await ada.sees(teams)

    async with host.page.expect_download() as saving:
        await host.press("Teams CSV")
    saved = (await (await saving.value).path()).read_text()
    assert (saved.count("\ufeff"), saved[0], "North" in saved) == (1, "\ufeff", True)


async def test_an_event_that_nobody_came_to_waits_for_its_players_or_its_organiser(visit, api):
    event = await Event.create(api, "swiss", 4, first_move_ms=1_000, rounds=3)
    await event.do("start")
    await event.when(lambda view: view["waiting_for"])
    player = await visit(f"/t/{event.code}", guest=next(iter(event.players.values())), **PHONE)
    await player.sees("Too few players are here to go on.")
    await player.sees("until you press Return to play")
    await check(player)
    await player.press("Return to play")
    await player.sees("waits for the others")
    await expect(player.button("Ask for a bye (½ point)")).to_be_visible()

    host = await visit(f"/t/{event.code}", guest=event.organiser, **PHONE)
    await host.sees("Waiting for players")
    await check(host)
    await host.press("Go on without them")
    await host.sees("gets half a point")
    await confirm(host, "Go on")
    await event.when(lambda view: view["round"] == 2 and view["waiting_for"])
    assert sorted((await event.points()).values()) == [0, 0, 0, 0.5]
    await expect(player.button("Ask for a bye (no points)")).to_be_visible()
    await host.press("Finish now")
    await confirm(host, "Finish it")

    await rule_on(host, "Player 1", "Rename")
    await host.page.locator("dialog").get_by_label("Name").fill("<i>Zoë</i>")
    await confirm(host, "Save")
    await rule_on(host, "<i>Zoë</i>", "Disqualify")
    await confirm(host, "Disqualify")
    await player.sees("The organiser has disqualified you.")
    await rule_on(host, "<i>Zoë</i>", "Reinstate")
    await confirm(host, "Reinstate")
    await expect(player.page.locator(".entry")).to_be_hidden()


async def test_a_swiss_that_most_have_missed_says_that_it_goes_on_unless_it_is_held(visit, api):
    event = await Event.create(api, "swiss", 8, first_move_ms=3_000, rounds=3)
    await event.do("start")
    await event.win((await event.round(1))[0])
    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await event.when(lambda view: view["waiting_for"] == "most_away")
    await host.sees("waits a while for them")
    await host.press("Go on without them")
    await host.sees("starts by itself, with or without them")
    await host.press("Wait")
    await host.press("Hold")
    await confirm(host, "Hold it")
    await host.sees("On hold")
    await expect(host.button("Go on without them")).to_be_hidden()
    await host.press("Resume")
    await host.sees("waits a while for them")


async def test_a_knockout_tells_who_is_out_and_the_organiser_gives_up_on_an_empty_final(visit, api):
    event = await Event.create(api, "knockout", 4, games=1, first_move_ms=1_000)
    await event.do("start")
    first, second = await event.round(1)
    for pairing in (first, second):
        await event.set_result(pairing, "1-0")
    loser = await visit(f"/t/{event.code}", guest=event.seated(first)[1])
    await loser.sees("You are out of the tournament.")
    await expect(loser.page.locator(".entry .button:visible")).to_have_count(0)

    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await host.press("Go on without them")
    await host.sees("The tournament then ends with no winner.")
    await confirm(host, "Go on")
    await expect(loser.page.locator(".stage")).to_contain_text("Finished")


async def test_the_organisers_link_makes_a_fresh_device_an_organiser_of_a_private_event(visit, api):
    event = await Event.create(api, visibility="private")
    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await manage(host, "Organisers and their link")
    await host.press("Make an organiser's link")
    field = host.page.get_by_label("Organiser's link")
    old = await field.input_value()
    await host.press("Replace it")
    await expect(field).not_to_have_value(old)

    phone = await visit(old, **PHONE)
    phone.excuse("status of 4")
    await phone.sees("a newer one has replaced it")
    await phone.press("Open the tournament")
    await expect(phone.button("Join")).to_be_visible()
    await phone.page.goto(await field.input_value())  # Only the fragment differs, so nothing is loaded.
    await expect(phone.button("Manage")).to_be_visible()

    laptop = await visit(await field.input_value())
    await expect(laptop.button("Manage")).to_be_visible()
    addresses = await laptop.page.evaluate("navigation.entries().map(({url}) => url)")
    assert addresses == [f"{api.url}/t/{event.code}"]
    await laptop.follow("Tournaments")
    await expect(laptop.page.locator(".list", has_text="Yours")).to_contain_text("Club night")

    await expect(host.page.locator(".entrants li")).to_have_count(3)
    await assert_accessible(host.page)
    await host.button("Dismiss").first.click()
    await host.page.get_by_role("button", name="Dismiss", exact=True).click()
    await expect(host.page.locator(".entrants li")).to_have_count(2)
    await expect(field).to_have_count(0)
    await expect(phone.button("Manage")).to_be_hidden()


async def test_a_games_page_says_the_result_that_counts(visit, api):
    event = await Event.create(api, "round_robin", 4, pause_ms=None)
    await event.do("start")
    pairing, _ = await event.play_round(1)
    white, black = event.seated(pairing)
    winner = await visit(f"/game/{pairing['game_id']}", guest=white, **PHONE)
    loser = await visit("/tournaments", guest=black)
    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await expect(winner.status).to_contain_text("You won")

    await rule_on(host, pairing["white"]["name"], "Change the result against")
    await host.page.get_by_role("radio", name="0–0").check()
    await confirm(host, "Change the result")
    await expect(winner.status).to_have_text("Counts as 0–0The organiser set the result to 0–0")
    await expect(loser.page.locator(".call")).to_contain_text("The organiser set the result to 0–0")
    await expect(winner.page.locator(".toast")).to_have_count(0)
    await event.set_result(pairing, "0-1", forfeit=True)
    await winner.page.reload()
    await expect(winner.status).to_contain_text(re.compile(r"Counts as a loss.*0–1 by forfeit"))
    await check(winner, GAME_CONTROLS)
    for path, words in (
        ("/games", "Counts as a win"),
        (f"/embed/game/{pairing['game_id']}", "Counts for Black"),
    ):
        await loser.page.goto(path)
        await loser.sees(words)

    await rule_on(host, pairing["black"]["name"], "Remove")
    await host.sees("all of those are annulled")
    await confirm(host, "Remove")
    await winner.page.reload()
    await expect(winner.status).to_contain_text("Annulled")

    arena = await Event.create(api, "arena")
    for player in (white, black):
        await arena.enter(player)
    await arena.do("start")
    [pairing] = await arena.round(1)
    await expect(winner.page).to_have_url(f"/game/{pairing['game_id']}")
    await arena.draw(pairing)
    await expect(winner.status).to_contain_text("a draw before move 10 scores nothing")
