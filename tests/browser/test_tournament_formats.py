import re

from playwright.async_api import expect

from tests.browser.checks import assert_accessible, assert_in_view
from tests.browser.test_tournaments import DIALOG, confirm, open_tab
from tests.browser.visitor import IN_BROWSER, PHONE
from tests.services.v1.admin.back_end import BackEnd
from tests.support.processes import ADMIN_KEY
from tests.support.tournaments import Event

pytestmark = IN_BROWSER

PROJECTORS = ((1280, 720), (1920, 1080))


async def on_a_projector(visit, event):
    room = await visit("/learn")
    await room.page.clock.install()
    await room.go(f"/t/{event.code}/projector")
    return room


async def test_a_bracket_is_followed_from_the_seeding_to_a_shared_bronze(visit, api):
    event = await Event.create(api, "knockout", 5, games=1)
    phone = await visit(f"/t/{event.code}", guest=list(event.players.values())[1], **PHONE)
    matches = phone.page.get_by_role("list", name="Quarter-finals").locator(".match")
    await phone.sees("This is the seeding as it stands.")
    await expect(matches.first).to_have_text("Seed 1, Player 1, winnerBye")

    await event.do("start")
    [first] = [pairing for pairing in await event.round(1) if pairing["black"]]
    await event.set_result(first, "1/2-1/2")
    decider = phone.page.get_by_role("link", name=re.compile("in play, Armageddon"))
    await expect(decider).to_have_attribute("href", re.compile("^/game/"))
    await assert_accessible(phone.page)
    await phone.press("Next round")
    await expect(phone.page.locator(".tree h3")).to_have_text(["Semi-finals", "Final"])
    await phone.page.goto("/learn")

    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await open_tab(host, "Pairings")
    await host.sees("wins the match with a draw")
    await host.press("Set the result")
    await host.page.get_by_label("½–½").check()
    await confirm(host, "End the game")
    await open_tab(host, "Bracket")
    await host.sees("Won in Armageddon")
    await event.play_round(2)
    await event.play_round(3)
    await expect(host.page.locator(".podium .medal")).to_have_text(["1", "2", "3", "3"])
    await open_tab(host, "Standings")
    await host.sees("Eliminated: lost a match")

    room = await on_a_projector(visit, event)
    await expect(room.page.locator(".podium li")).to_have_count(4)
    await assert_in_view(room.page, ".projector :is(.match, .podium li)", PROJECTORS)
    await assert_accessible(room.page)


async def test_a_projector_says_why_a_final_that_nobody_came_to_waits(visit, api):
    event = await Event.create(api, "knockout", 2, first_move_ms=1_000)
    await event.do("start")
    waiting = await event.when(lambda view: view["waiting_for"])
    room = await on_a_projector(visit, event)
    await room.sees(waiting["note"])
    await room.sees("Suspended until a player returns")
    await assert_in_view(room.page, ".projector :is(.stage, .match, .scores tr)", PROJECTORS)
    await event.do("finish")
    await room.sees("Finished")
    await expect(room.page.locator(".medal")).to_have_count(0)


async def test_a_large_bracket_opens_at_ones_own_match_and_turns_on_a_projector(visit, api):
    event = await Event.create(api, "knockout", 17)
    second_seed = list(event.players.values())[1]
    phone = await visit(f"/t/{event.code}", guest=second_seed, **PHONE)
    await phone.sees("9–12 of 16")
    await expect(phone.page.locator(".contender.own .name").first).to_have_text("Player 2")
    await phone.page.get_by_label("Find a player").select_option(label="Player 17")
    await phone.sees("1–4 of 16")
    await expect(phone.page.locator(".match:has(.own)").first).to_be_in_viewport(ratio=1)

    await event.do("start")
    last_of_page = await visit(f"/t/{event.code}", guest=list(event.players.values())[4], **PHONE)
    await expect(last_of_page.page.locator(".match:has(.own)").first).to_be_in_viewport(ratio=1)
    room = await on_a_projector(visit, event)
    await room.sees("Matches 1–4 of 16")
    await expect(room.page.locator(".match")).to_have_count(4 + 2 + 1)
    await assert_in_view(room.page, ".projector .match", PROJECTORS)
    await room.page.clock.fast_forward(8_000)
    await room.sees("Matches 5–8 of 16")


async def test_a_cup_is_made_into_teams_by_the_editor_and_played_to_its_podium(visit, api):
    event = await Event.create(api, "knockout", 4, team_boards=2)
    host = await visit(f"/t/{event.code}", guest=event.organiser, **PHONE)
    host.excuse("status of 400", "status of 422")
    await host.sees("4 players in no team")
    await host.press("Add a team")
    await host.page.get_by_label("Team name").fill("<b>North</b>")
    await host.button("Add Player 1").focus()
    for _ in range(3):
        await host.page.keyboard.press("Enter")
    await host.button("Move Player 3 up").focus()
    for _ in range(2):
        await host.page.keyboard.press("Enter")
    await assert_in_view(host.page, DIALOG)
    await assert_accessible(host.page)
    await confirm(host, "Save")
    await expect(host.page.locator(".teams .squad")).to_have_text(
        re.compile("Player 3.*Player 1.*Reserves: .Player 2")
    )

    await host.press("Add a team")
    await host.page.get_by_label("Team name").fill("<b>north</b>")
    await host.press("Add Player 4")
    await host.press("Save")
    await host.sees("Another team has the name")
    await host.page.get_by_label("Team name").fill("South")
    await confirm(host, "Save")
    await expect(host.page.locator(".teams tbody tr")).to_have_count(2)
    await assert_accessible(host.page)

    await event.do("start")
    await open_tab(host, "Pairings")
    await host.sees("Empty board")
    top = await event.board(1, 1)
    await event.win(top, "white" if top["white"]["name"] == "Player 4" else "black")
    await event.win(await event.board(1, 3), "white")
    await expect(host.page.locator(".podium li")).to_have_text(["1SouthWinner", "2<b>North</b>Runner-up"])
    await expect(host.page.locator(".pairings .result:is(td)")).to_have_text(
        ["1–1", "0–1", "1–0forfeit", "0–1Armageddon"]
    )
    await assert_accessible(host.page)
    await open_tab(host, "Players")
    await expect(host.page.locator(".standings:not(.teams) tbody tr").first).to_contain_text("South")


async def test_a_league_takes_a_group_as_a_team_and_is_shown_on_a_projector(visit, api):
    back_end = BackEnd(api.http, api.url, ADMIN_KEY)
    await back_end.call("PUT", "/v1/admin/groups/club:east", {"name": "East"})
    members = [await back_end.user(groups=["club:east"]) for _ in range(2)]
    event = await Event.create(api, "round_robin", 3, organiser=members[0], team_boards=2)
    ids = list(event.players)
    event.players |= {member.id: member for member in members}
    for name, players in (("West", ids[:2]), ("Spare", ids[2:])):
        await event.set_team(name, players=players)
    host = await visit(f"/t/{event.code}", guest=event.organiser)
    await host.press("Edit Spare")
    await host.press("Remove the team")
    await confirm(host, "Remove")
    await host.press("Add a team")
    await host.page.get_by_role("combobox", name="Players").select_option("club:east")
    await confirm(host, "Save")
    await expect(host.page.locator(".teams .name")).to_have_count(2)
    await host.sees("East")
    await back_end.send("DELETE", "/v1/admin/groups/club:east")  # Other tests want a site without groups.
    await host.page.goto("/learn")

    await event.do("start")
    first, second = await event.round(1)
    await event.win(first, "white")
    await event.win(second, "black")
    room = await on_a_projector(visit, event)
    await expect(room.page.locator(".podium .plinth")).to_have_text(["2match points", "0match points"])
    await expect(room.page.locator(".teams .game-points")).to_have_text(["2", "0"])
    await assert_in_view(room.page, ".projector :is(.scores tr, .podium li, .plinth, .legend)", PROJECTORS)
    await assert_accessible(room.page)
    await room.page.clock.fast_forward(8_000)
    await room.sees("In no team")
