from pathlib import Path

import chess.pgn
from playwright.async_api import expect

from tests.browser.visitor import IN_BROWSER, PHONE, friends, play

pytestmark = IN_BROWSER

HOSTILE_NAME = "<img src=x onerror=alert(1)>"


async def test_strangers_play_every_special_move_to_mate_and_then_a_rematch(visit):
    one, other = await visit(), await visit()
    for visitor in (one, other):
        await visitor.press("10+0")
    white, black = (one, other) if await one.color() == "white" else (other, one)
    assert await black.color() == "black"

    await play(white, black, "e2e4 e7e6 e4e5 f7f5 e5f6")
    await black.sees_pieces(f6="white pawn", f5=None)
    await play(black, white, "g8h6 f6g7 h6f7 g1f3 h7h5 f1e2 h8h6 e1g1")
    await black.sees_pieces(g1="white king", f1="white rook", h1=None)
    await play(black, white, "e8e7 d2d4 d8e8 c1f4 b8c6 c2c3 c6d8 g7g8n")
    for visitor, result in ((white, "You won"), (black, "You lost")):
        await expect(visitor.status).to_have_text(f"{result}By checkmate")
        await visitor.sees_pieces(g8="white knight")
        await visitor.sees_marked("last", "g7", "g8")
        await visitor.sees_marked("checker", "g8")
        await visitor.sees_marked("checked", "e7")
    announcer = black.page.locator("#announcer")
    await expect(announcer).to_contain_text("White: pawn to g8, promotes to knight, checkmate")

    async with white.page.expect_download() as download:
        await white.press("PGN")
    with Path(await (await download.value).path()).open() as file:  # noqa: ASYNC230
        saved = chess.pgn.read_game(file)
    assert saved.end().board().is_checkmate()

    await black.press("Rematch")
    await white.press("Accept")
    await expect(white.page.locator(".series strong")).to_have_text("1 – 0")
    await expect(black.page.locator(".series strong")).to_have_text("0 – 1")
    assert (await white.color(), await black.color()) == ("black", "white")
    await play(black, white, "d2d4")


async def test_an_invite_link_seats_the_friend_and_later_comers_watch(visit):
    host = await visit()
    link = await host.create_room("Black", "3+2")
    await host.page.reload()
    await host.sees("Waiting for your friend")
    friend = await visit(link, **PHONE)
    await friend.sees("You play the white pieces")
    await friend.press("Join the game")
    assert (await friend.color(), await host.color()) == ("white", "black")
    await play(friend, host, "e2e4")

    spectator = await visit(link)
    await expect(spectator.status).to_contain_text("Black to move")
    await spectator.drag("e7", "e6")
    await play(host, friend, "c7c5")
    await expect(spectator.moves).to_have_text(["e4", "c5"])
    await expect(spectator.page.locator(".actions button")).to_have_count(0)


async def test_a_hostile_name_and_message_stay_text(visit):
    host, friend = await visit(), await visit()
    await host.rename(HOSTILE_NAME)
    link = await host.create_room()
    await friend.page.goto(link)
    await friend.sees(f"{HOSTILE_NAME} invites you")
    await friend.page.goto("/")
    code = link.rpartition("/")[2].lower()
    await friend.page.get_by_label("Have a code?").fill(f" {code[:3]} {code[3:]} ")
    await friend.press("Join")
    await expect(friend.page.locator(".far .name")).to_have_text(HOSTILE_NAME)

    await host.page.get_by_label("Message").fill("<b>hello</b>")
    await host.page.keyboard.press("Enter")
    await friend.sees(f"{HOSTILE_NAME} <b>hello</b>")
    await friend.page.reload()
    await friend.sees(f"{HOSTILE_NAME} <b>hello</b>")
    await friend.page.get_by_role("link", name="My games").click()
    await friend.sees(f"vs {HOSTILE_NAME}")


async def test_a_premove_is_played_if_it_is_legal_and_dropped_if_not(visit, api):
    white, black = await friends(visit, api)
    await black.move("e7e5")
    await black.sees_marked("premove", "e7", "e5")
    await white.move("e2e4")
    await expect(white.moves).to_have_text(["e4", "e5"])

    await black.move("e5d4")
    await black.sees_marked("premove", "e5", "d4")
    await play(white, black, "g1f3")
    await black.sees_marked("premove")
    await expect(black.status).to_contain_text("Your move")


async def test_a_draw_is_declined_and_then_agreed(visit, api):
    white, black = await friends(visit, api, rated=True)
    await play(white, black, "e2e4 e7e5")
    await white.press("Offer draw")
    await black.press("Decline")
    await white.sees("declined the draw")
    await black.press("Offer draw")
    await white.press("Accept")
    await expect(black.status).to_have_text("DrawBy agreement")
    await expect(black.page.locator(".change")).to_have_text(["+0", "+0"])


async def test_a_game_is_aborted_and_resigning_asks_first(visit, api):
    white, black = await friends(visit, api)
    await black.press("Abort")
    await expect(white.status).to_have_text("Game abortedBlack called it off")
    await white.press("Rematch")
    await black.press("Accept")
    white, black = black, white
    await expect(white.status).to_contain_text("Your move")
    await expect(black.status).to_contain_text("Waiting for your opponent")

    await play(white, black, "e2e4 e7e5")
    await white.press("Resign")
    await white.press("Play on")
    await play(white, black, "g1f3")
    await white.press("Resign")
    await white.press("Yes, resign")
    await expect(black.status).to_contain_text("You wonWhite resigned")


async def test_a_cancelled_seek_is_not_paired(visit):
    leaver, one, other = await visit(), await visit(), await visit()
    await leaver.rename("Leaver")
    await leaver.press("5+0")
    await leaver.sees("Looking for an opponent")
    await leaver.press("Cancel")
    await leaver.sees("Pick a clock")
    for visitor in (one, other):
        await visitor.press("5+0")
    assert {await one.color(), await other.color()} == {"white", "black"}
    assert one.page.url == other.page.url
