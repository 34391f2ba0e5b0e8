"""The admin API, for the app's back end. One file for each resource; each route has `token="admin"`."""

from services.v1.admin import (
    bans,
    chat,
    events,
    games,
    groups,
    player_lists,
    players,
    reports,
    searches,
    status,
)

ADMIN_ROUTES = [
    route
    for module in (players, player_lists, groups, games, bans, reports, chat, searches, events, status)
    for route in module.routes
]
