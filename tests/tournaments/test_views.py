import pytest

from games.house_rules import HouseRules
from tests.tournaments.hall import Hall
from tournaments.views import tournament_view


@pytest.mark.parametrize(("opens_chat", "shown"), [(True, "everyone"), (False, "players")])
def test_a_tournament_shows_the_chat_that_its_next_games_will_have(opens_chat, shown):
    hall = Hall("swiss", 4, start=False, opens_chat=opens_chat)
    assert hall.tournament.regulations.settings.chat == "everyone"
    assert tournament_view(hall.tournament, HouseRules(), hall.now_ms, "").chat == shown
