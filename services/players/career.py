"""The ladder of computer levels that a player climbs."""

from engine.levels import LEVELS, MASTER_LEVEL
from store.players.records import Player


def unlocked_level(player: Player) -> int:
    """A win unlocks the next level. Beating Master unlocks both Grandmasters."""
    best = max(player.levels_beaten, default=0)
    return len(LEVELS) if best >= MASTER_LEVEL else best + 1
