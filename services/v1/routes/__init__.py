"""The routes of `/v1`, in one file for each resource. A file's docstring is its heading in OpenAPI."""

from services.v1.admin import ADMIN_ROUTES
from services.v1.routes import (
    blocks,
    challenges,
    computer,
    events,
    games,
    leaderboards,
    lookups,
    merges,
    players,
    preferences,
    puzzles,
    reports,
    reviews,
    rooms,
    rules,
    seeks,
    times,
)
from services.v1.tournaments import TOURNAMENT_ROUTES

ROUTES = [
    route
    for module in (
        players,
        leaderboards,
        lookups,
        seeks,
        rooms,
        challenges,
        games,
        events,
        times,
        reviews,
        rules,
        computer,
        puzzles,
    )
    for route in module.routes
]
ROUTES += [route for module in (blocks, reports, preferences, merges) for route in module.routes]
ROUTES += TOURNAMENT_ROUTES + ADMIN_ROUTES
