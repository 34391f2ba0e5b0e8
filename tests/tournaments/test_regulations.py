import pytest

from games.house_rules import HouseRules
from tests.tournaments.hall import regulations_for
from tournaments.regulations import settings_of_games


@pytest.mark.parametrize(("opens_chat", "chat"), [(True, "everyone"), (False, "players")])
def test_later_games_have_an_open_chat_only_if_the_organiser_chose_it(opens_chat, chat):
    regulations = regulations_for("swiss", opens_chat=opens_chat)
    assert regulations.settings.chat == "everyone"
    assert settings_of_games(regulations, HouseRules()).chat == chat
