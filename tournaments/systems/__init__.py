"""The systems of play, with a module for each. All other code asks them through `SystemOfPlay`."""

from tournaments.entries import System
from tournaments.state import Tournament
from tournaments.systems.arena import Arena
from tournaments.systems.in_rounds import InRounds
from tournaments.systems.interface import SystemOfPlay
from tournaments.systems.knockout import Knockout
from tournaments.systems.round_robin import RoundRobin
from tournaments.systems.swiss import Swiss

SYSTEMS: dict[System, SystemOfPlay] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "arena": Arena(),
    "knockout": Knockout(),
}


def system_of(tournament: Tournament) -> SystemOfPlay:
    return SYSTEMS[tournament.regulations.system]


def has_rounds(tournament: Tournament) -> bool:
    """Whether the tournament is played in rounds. Otherwise it runs for a fixed time."""
    return isinstance(system_of(tournament), InRounds)
