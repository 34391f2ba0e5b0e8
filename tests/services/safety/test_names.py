import pytest

from games.errors import Refusal
from services.players.names import name_or_guest, tidy_name

BLANK = ["\u200b", "\u3164", "\u2800", "\uffa0 \u115f", "\u2060\u00ad\ufe0f", "\U000e0041", "\u0301"]
POSING = [
    "Computer (Master)",
    "computer",
    "C\u043emputer [1]",
    "Com\u200bputer Master",
    "\uff23omputer level 3",
]


@pytest.mark.parametrize("name", BLANK)
def test_a_name_that_shows_nothing_is_empty(name):
    assert name_or_guest(name).startswith("Guest ")
    with pytest.raises(Refusal, match="empty"):
        tidy_name(name)


@pytest.mark.parametrize("name", POSING)
def test_nobody_passes_for_the_computer(name):
    with pytest.raises(Refusal, match="computer"):
        name_or_guest(name)


@pytest.mark.parametrize(
    "name",
    [
        "Computer Science Club",
        "computers",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
        "\U0001f469\u200d\U0001f680",
        "?",
    ],
)
def test_real_names_are_kept_as_they_are(name):
    assert tidy_name(name) == name


@pytest.mark.parametrize("name", [BLANK[1], POSING[0]])
async def test_neither_a_rename_nor_a_jwt_gives_such_a_name(name, anyone, member):
    guest = await anyone.guest()
    assert await guest.refusal("PATCH", "/v1/me", {"name": name}) == (400, "invalid_request")
    assert (await member(name).get("/v1/me"))["name"] == "Player"


async def test_a_sub_in_mixed_case_is_found_under_api(anyone, member):
    user, asker = member(), await anyone.guest()
    username = (await user.get("/api/account"))["id"]
    assert (await asker.get(f"/api/user/{user.id}"))["id"] == username
    assert [one["id"] for one in await asker.get("/api/users/status", ids=user.id)] == [username]
    assert (await asker.post(f"/api/challenge/{user.id}"))["destUser"]["id"] == username
    await user.get(f"/api/games/user/{user.id}")
