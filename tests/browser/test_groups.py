"""Groups, as the admin, a moderator and a pupil meet them."""

import re
import secrets

import pytest
from playwright.async_api import expect

from tests.browser.admin import DIALOG_ACTIONS, MARKUP, MASTHEAD, check, confirm
from tests.browser.visitor import IN_BROWSER
from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.support.clients import play
from tests.support.processes import ADMIN_KEY, Arbiter

pytestmark = IN_BROWSER
MODERATOR, MODERATOR_KEY = "Ms <b>Lee", "the-key-of-a-moderator-of-the-test-server"
ESTABLISHED = {"blitz": {"rating": 1_200, "deviation": 60, "games": 30}}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A server apart from `site`, so that the other tests show the pages as they are without groups."""
    keys = ("--admin-key", ADMIN_KEY, "--moderator-key", f"{MODERATOR}:{MODERATOR_KEY}")
    with Arbiter(tmp_path_factory.mktemp("school"), None, *keys) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def back_end(api, school):
    return BackEnd(api.http, school.url, ADMIN_KEY)


async def new_group(back_end, **fields):
    return (await back_end.call("PUT", f"/v1/admin/groups/class:{secrets.token_hex(3)}", fields))["id"]


async def test_the_admin_makes_fills_edits_and_deletes_a_group(open_admin, back_end):
    club = await new_group(back_end)
    pupil = await back_end.user(name="Ada", groups=[club], metadata={"note": MARKUP})
    others = [await back_end.user() for _ in range(2)]
    for white in (pupil, others[0]):
        await back_end.arrange(white, others[1])
    path = "/v1/admin/groups/école:north"

    async def groups_of_pupil():
        return (await back_end.get(player_path(pupil.id)))["groups"]

    admin = await open_admin("/admin/groups", url=back_end.url)
    page = admin.page
    admin.excuse("status of 404")
    await check(admin, f"{MASTHEAD}, main header .button")
    await admin.press("New group")
    await page.get_by_label("Id, which").fill(club)
    await page.get_by_label("Name, which").fill(MARKUP)
    await page.get_by_label(re.compile("^Closed")).check()
    await admin.press("Make the group")
    await admin.sees("A group already has that id")
    await check(admin, DIALOG_ACTIONS)
    await page.get_by_label("Id, which").fill("école:north")
    await confirm(admin, "Make the group")
    await expect(page.locator("h1")).to_have_text(MARKUP)
    assert (await page.reload()).status == 200

    await admin.press("Add a member")
    await page.get_by_label("The player's id").fill("a-slip")
    await page.keyboard.press("Enter")
    await admin.sees("No player has that id")
    await page.get_by_label("The player's id").fill(pupil.id)
    await confirm(admin, "Add")
    assert await groups_of_pupil() == [club, "école:north"]
    await check(admin, ".view > header .button")

    await admin.press("Edit")
    await page.get_by_label("Members may chat").uncheck()
    await confirm(admin, "Save")
    rules = {"closed": True, "chat": False, "may_organise": True}
    assert await back_end.get(path) == {"id": "école:north", "name": MARKUP, "players": 1, **rules}

    await admin.follow("The members' games")
    await expect(page.locator(".game-row strong")).to_have_text(["Ada", "A user"])
    await check(admin, "main input, main .button")
    await admin.follow("Players")
    await expect(page.locator("h1")).to_have_text("Players")
    await page.get_by_label("Group").fill(club)
    await admin.press("Find")
    await expect(page.locator(".list-row strong")).to_have_text(["Ada"])
    await admin.follow("Ada")
    await expect(page.locator("main pre")).to_contain_text(MARKUP)
    await page.locator(".list-row", has_text=club).get_by_role("button", name="Remove").click()
    await confirm(admin, "Remove")
    assert await groups_of_pupil() == ["école:north"]
    await admin.press("Add to a group")
    await page.get_by_label("The group's id").fill(club)
    await confirm(admin, "Add")

    await admin.follow("école:north")
    await admin.press("Delete")
    await admin.sees("they can then chat and be seen and met by outsiders")
    await confirm(admin, "Delete the group")
    await expect(page.locator("h1")).to_have_text("Groups")
    await back_end.get(path, expect=404)
    assert await groups_of_pupil() == [club]


async def test_a_list_arrives_in_its_own_encoding_and_a_bad_row_is_named(open_admin, back_end):
    group = await new_group(back_end)
    admin = await open_admin(f"/admin/players?group={group}", url=back_end.url)
    admin.excuse("status of 400")

    async def choose(second_group):
        text = f"Class 4\r\nID;Name;Groups\r\nlisted-1;Zoë;{group}\r\nlisted-2;Åke;{second_group}\r\n"
        file = {"name": "class.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
        await admin.page.get_by_label("CSV file").set_input_files(file)

    await admin.press("Upload a list")
    await choose("a-slip")
    await admin.page.locator(DIALOG_ACTIONS).click()
    await admin.sees("Row 4: There is no group 'a-slip'. Make the group first. Nothing was stored.")
    await check(admin, f"{DIALOG_ACTIONS}, dialog .problem")
    await choose(group)
    await confirm(admin, "Upload")
    await admin.sees("Stored 2 players")
    assert sorted(await admin.page.locator(".list-row strong").all_inner_texts()) == ["Zoë", "Åke"]


async def test_a_moderator_settles_a_report_and_is_offered_nothing_else(open_admin, back_end):
    """A request that the key may not make would be logged as an error, which fails the test."""
    group = await new_group(back_end, closed=True)
    accused, reporter = [await back_end.user(name=name, groups=[group]) for name in ("Rudy", "Ada")]
    game_id = await back_end.arrange(accused, reporter, visibility="private")
    await play(accused, reporter, game_id, ["e4", "e5"])
    await accused.act(game_id, "chat", text="A rude word")
    report = {"player": accused.id, "game_id": game_id, "text": "He was rude"}
    await reporter.post("/v1/reports", report, expect=201)

    moderator = await open_admin("/admin", key=MODERATOR_KEY, url=back_end.url)
    page = moderator.page
    await moderator.sees("He was rude")
    await page.reload()
    await expect(page.locator(".masthead")).to_contain_text(f"Signed in as {MODERATOR}")
    await expect(page.locator(".masthead nav a:visible")).to_have_text(
        ["Players", "Games", "Reports", "Cases", "Bans"]
    )
    await check(moderator, f"{MASTHEAD}, #moderator")

    await page.locator(".report").get_by_role("link", name="Game").click()
    await expect(page.locator(".said")).to_contain_text("A rude word")
    await moderator.press("Delete")
    await confirm(moderator, "Delete")
    await moderator.sees("Nothing is written here")
    await moderator.press("Rule")
    await page.get_by_label("0–1").check()
    await moderator.press("Continue")
    await confirm(moderator, "End the game")
    await moderator.sees("Black wins")
    await moderator.sees(f"by {MODERATOR}")

    await moderator.follow("Rudy")
    await expect(page.locator(".view > header .button")).to_have_text(["Ban"])
    await moderator.press("Ban")
    await moderator.press("Continue")
    await confirm(moderator, "Ban")
    await expect(page.locator(".view > .problem")).to_contain_text(f"by {MODERATOR}")
    await moderator.press("Close")
    await confirm(moderator, "Close the report")
    await expect(page.locator(".report")).to_contain_text(f"by {MODERATOR}")
    await moderator.follow("Bans")
    await expect(page.locator(".list-row", has_text="Lift")).to_contain_text(f"by {MODERATOR}")
    await moderator.press("Lift")
    await confirm(moderator, "Lift the ban")
    await moderator.sees("Nobody is banned")

    for view in ("players", "games"):
        await moderator.go(f"/admin/{view}?group={group}&status=all")
        await moderator.sees("Rudy")
        await expect(page.locator("main input")).to_have_count(1)
        await expect(moderator.button("Upload")).to_have_count(0)
    await moderator.go("/admin/groups")
    await moderator.sees("For the admin only")


async def test_a_pupil_has_a_leaderboard_and_is_told_what_their_group_forbids(visit, back_end):
    group = await new_group(back_end, name=MARKUP, closed=True, chat=False, may_organise=False)
    ada = await back_end.user(name="Ada", groups=[group])
    await back_end.user(name="Classmate", groups=[group], ratings=ESTABLISHED)
    outsider = await back_end.user(name="Outsider", ratings=ESTABLISHED)
    body = {"name": "Open", "system": "swiss", "rounds": 3, "time_control": "5+0", "visibility": "public"}
    tournament = await outsider.post("/v1/tournaments", body, expect=201)

    pupil = await visit("/leaderboard", guest=ada, url=back_end.url)
    page, names = pupil.page, pupil.page.locator(".ranking tbody a")
    await expect(names).to_have_text(["Classmate"])
    await check(pupil, "main select, .ranking")
    await page.get_by_label("Group").select_option(value=group)
    await page.reload()
    await expect(page.get_by_label("Group")).to_have_value(group)
    await pupil.go(f"/player/{ada.id}")
    await pupil.follow(MARKUP)
    await expect(names).to_have_text(["Classmate"])

    await pupil.go("/settings")
    await pupil.sees("your group has no chat")
    await pupil.sees("hidden from people outside your group")
    await pupil.go("/tournaments")
    await pupil.sees("No tournament")
    await expect(page.get_by_role("link", name="Create")).to_have_count(0)
    await pupil.go("/tournaments/new")
    await pupil.sees("Your group does not let its players organise")
    pupil.excuse("status of 409")
    await pupil.go(f"/t/{tournament['code']}")
    await pupil.press("Join")
    await pupil.sees("You can play only with your own group")


async def test_chat_is_refused_in_a_game_older_than_the_rule_and_absent_from_the_next(visit, back_end):
    group = await new_group(back_end)
    ada, ben = [await back_end.user(groups=[group]) for _ in range(2)]
    pupil = await visit(f"/game/{await back_end.arrange(ada, ben)}", guest=ada, url=back_end.url)
    await pupil.page.get_by_label("Message").fill("Hello")
    await pupil.page.wait_for_load_state("networkidle")
    await back_end.call("PUT", f"/v1/admin/groups/{group}", {"chat": False})
    await pupil.press("Send")
    await pupil.sees("Your group has no chat")
    await pupil.page.reload()
    await pupil.sees("Your group has no chat")
    await expect(pupil.page.get_by_label("Message")).to_be_hidden()

    await pupil.go(f"/game/{await back_end.arrange(ben, ada)}")
    await expect(pupil.status).to_contain_text("Waiting for your opponent")
    await expect(pupil.page.get_by_label("Message")).to_be_hidden()


async def test_what_is_watched_goes_when_its_players_group_closes(visit, back_end):
    group = await new_group(back_end)
    white, black = [await back_end.user(groups=[group]) for _ in range(2)]
    game_id = await back_end.arrange(white, black, visibility="public")
    body = {"name": "Class cup", "system": "swiss", "rounds": 3, "time_control": "5+0"}
    code = (await white.post("/v1/tournaments", body, expect=201))["code"]
    await black.post(f"/v1/tournaments/{code}/join")
    at_game, at_tournament = [
        await visit(path, url=back_end.url) for path in (f"/game/{game_id}", f"/t/{code}")
    ]
    at_tournament.excuse("status of 404")
    await expect(at_game.status).to_contain_text("to move")
    await at_tournament.sees("Class cup")

    await back_end.call("PUT", f"/v1/admin/groups/{group}", {"closed": True})
    await at_tournament.sees("No such tournament")
    await at_game.sees("You can no longer watch this game")
