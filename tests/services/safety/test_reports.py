from tests.services.safety.helpers import all_pages


async def report(reporter, player, text="Rude", **more):
    return await reporter.post("/v1/reports", {"player": player.id, "text": text, **more}, expect=201)


async def about(admin, player, **query):
    return await all_pages(admin, "/v1/admin/reports", "reports", player=player.id, limit=1, **query)


async def test_the_operator_works_through_reports(anyone, admin):
    victim, abuser, game_id = await anyone.pair()
    first = await report(victim, abuser, game_id=game_id)
    assert await report(victim, abuser, game_id=game_id) == first
    second = await report(victim, abuser, "Rude again")
    assert [one["text"] for one in await about(admin, abuser)] == ["Rude again", "Rude"]

    closed = await admin.post(f"/v1/admin/reports/{first['id']}/close", {"note": "Warned"})
    assert (closed["status"], closed["note"], closed["reporter"]) == ("closed", "Warned", victim.id)
    assert await admin.post(f"/v1/admin/reports/{first['id']}/close") == closed
    assert await about(admin, abuser, status="closed") == [closed]
    open_ids = [one["id"] for one in await all_pages(admin, "/v1/admin/reports", "reports", status="open")]
    assert (first["id"] in open_ids, second["id"] in open_ids) == (False, True)


async def test_a_report_must_make_sense(anyone):
    me, other, game_id = await anyone.pair()
    third, _, private_id = await anyone.pair(visibility="private")
    for body, refusal in [
        ({"player": me.id}, (400, "invalid_request")),
        ({"player": "nobody"}, (404, "not_found")),
        ({"player": other.id, "text": " \u200b"}, (400, "invalid_request")),
        ({"player": third.id, "game_id": game_id}, (400, "invalid_request")),
        ({"player": third.id, "game_id": private_id}, (404, "not_found")),
    ]:
        assert await me.refusal("POST", "/v1/reports", {"text": "Rude"} | body) == refusal, body


async def test_reports_are_limited_for_each_reporter(anyone):
    flooder, other = await anyone.guest(), await anyone.guest()
    bodies = [{"player": other.id, "text": str(number)} for number in range(21)]
    assert [(await flooder.send("POST", "/v1/reports", body))[0] for body in bodies] == [201] * 20 + [429]
    await report(other, flooder)


async def test_closed_reports_go_with_either_of_their_players(anyone, admin):
    victim, abuser = await anyone.guest(), await anyone.guest()
    for done in (await report(abuser, victim), await report(victim, abuser)):
        await admin.post(f"/v1/admin/reports/{done['id']}/close")
    await abuser.call("DELETE", "/v1/me")
    assert await about(admin, victim) == await about(admin, abuser) == []


async def test_a_report_keeps_its_line_breaks(anyone, admin):
    reporter, accused = await anyone.guest(), await anyone.guest()
    await reporter.post("/v1/reports", {"player": accused.id, "text": " One\r\n\r\n\r\n\ttwo\n"}, expect=201)
    (report,) = (await admin.get("/v1/admin/reports", player=accused.id))["reports"]
    assert report["text"] == "One\n\ntwo"
