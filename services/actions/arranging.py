"""Games that the app's back end starts between two of its players. Bad input raises Refusal."""

import hashlib
import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from clocks import Pair
from games.entries import Arrangement, Settings
from games.errors import Refusal
from games.game import Game
from games.house_rules import HouseRules
from matchmaking import game_settings, meeting
from matchmaking.start import Starter
from rules.pgn.tags import tag_name
from services.players.lookup import get_player
from services.players.metadata import encoded_metadata
from services.players.names import tidy_text
from store.fleet.formats import Formats
from store.games.arranged import arranging_secret
from store.games.commit_loop import Games
from store.players.histories import Histories
from store.players.records import Player, Players
from store.transport.database import Database

MAX_TAGS = 20
MAX_TAG_CHARACTERS = 255
_TAG_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,39}")
# These tags cannot be set, since with another value the PGN would describe a different game.
_FROM_THE_GAME = {"result", "fen", "setup", "variant", "gameid", "termination", "timecontrol"}


@dataclass(frozen=True)
class Arranging:
    _database: Database
    _formats: Formats
    _games: Games
    _players: Players
    _histories: Histories
    _house_rules: HouseRules
    _starter: Starter

    async def chance_for_arranging(self, idempotency_key: str | None) -> random.Random:
        """Returns the request's source of randomness, which repeats under the same idempotency key."""
        if idempotency_key is None:
            return random.SystemRandom()
        secret = await arranging_secret(self._database)
        return random.Random(hashlib.blake2b(idempotency_key.encode(errors="replace"), key=secret).digest())

    async def arrange_game(
        self, game_id: str, player_ids: Pair[str], settings: Settings, arrangement: Arrangement
    ) -> Game:
        """Starts a game between the two players, of whom the first has White.

        Given the same `game_id` again, it returns that game, whatever has become of its players.
        """
        if player_ids[0] == player_ids[1]:
            raise Refusal("same_player", "`white` and `black` must be two players.")
        self._formats.require_for(settings)
        game = await self._games.find(game_id)
        if game is None:
            white, black = [await self._free_to_play(player_id, settings) for player_id in player_ids]
            game = await self._starter.start_between(
                white, black, settings, "arranged", game_id=game_id, arrangement=arrangement
            )
            assert game is not None  # Only a start with a `record` can return None.
        setup = game.setup
        # Erasing a player changes the setup, which can then no longer be compared with the request.
        if all(seat.is_account for seat in setup.seats):
            seated = tuple(seat.id for seat in setup.seats)
            if setup.settings.chat == "off":  # A player's group may have turned it off.
                settings = replace(settings, chat="off")
            # A game from before format 4 lacks `by_admin`.
            stored = setup.arrangement and replace(setup.arrangement, by_admin=True)
            if (seated, setup.settings, stored) != (player_ids, settings, arrangement):
                raise game_settings.key_reused()
        return game

    async def _free_to_play(self, player_id: str, settings: Settings) -> Player:
        player = await get_player(self._players, player_id)
        meeting.require_may_play(player, settings, self._house_rules)
        meeting.require_room_for_games(
            replace(player, live_games=tuple(await self._histories.live(player_id)))
        )
        return player


def checked_arrangement(
    first_move_ms: int | None, tags: Mapping[str, str], metadata: Mapping[str, Any] | None
) -> Arrangement:
    if len(tags) > MAX_TAGS:
        raise Refusal(
            "too_many_items", f"There may be at most {MAX_TAGS} `tags`.", field="tags", limit=MAX_TAGS
        )
    checked_tags = dict(_checked_tag(name, value) for name, value in tags.items())
    return Arrangement(
        first_move_ms,
        tuple(sorted(checked_tags.items())),
        None if metadata is None else encoded_metadata(metadata),
        by_admin=True,
    )


def _checked_tag(name: str, value: str) -> tuple[str, str]:
    if not _TAG_NAME.fullmatch(name):
        raise Refusal(
            "invalid_field",
            f"A tag's name is a letter and up to 39 letters, digits and _: not {name[:50]!r}.",
            field="tags",
        )
    if name.lower() in _FROM_THE_GAME:
        raise Refusal(
            "invalid_field", f"The tag {name} follows from the game, and cannot be set.", field=f"tags.{name}"
        )
    return tag_name(name), tidy_text(value, f"tags.{name}", MAX_TAG_CHARACTERS)
