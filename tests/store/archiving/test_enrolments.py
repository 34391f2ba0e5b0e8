"""Groups and lists of players beside deletions, and beside a release that knows neither."""

import pytest

from games.errors import Refusal
from services.wiring import Actions
from store.players.groups import Group
from store.players.users import UserChange


async def test_a_list_that_names_a_half_erased_player_stores_nothing(store):
    users = Actions(store).registering
    await store.deletions.begin(await users.register_user(UserChange("gone")))
    with pytest.raises(Refusal, match="Row 3: This player is still being deleted"):
        await users.register_all({2: UserChange("new"), 3: UserChange("gone")})
    assert await store.players.find("new") is None and not await store.groups.are_changing()


async def test_a_waiting_row_does_not_bring_back_a_player_who_was_deleted_since(store):
    users = Actions(store).registering
    await users.register_user(UserChange("gone"))
    enrolment_id = await store.enrolments.begin([UserChange("gone", "Gone"), UserChange("new")])
    await Actions(store).app_users.delete_user("gone")
    await users.enrol(enrolment_id)
    assert [bool(await store.players.find(one)) for one in ("gone", "new")] == [False, True]


async def test_before_format_4_nothing_about_groups_is_stored(store):
    store.formats.in_use, actions = 3, Actions(store)
    for change in (
        actions.grouping.save_group(Group("north")),
        actions.registering.register_user(UserChange("pupil", metadata=b"{}")),
        actions.registering.register_all({1: UserChange("pupil")}),
    ):
        with pytest.raises(Refusal, match="upgrade to stored format 4"):
            await change
    assert (await store.groups.find("north"), await store.players.find("pupil")) == (None, None)
