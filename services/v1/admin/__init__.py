"""The admin API, for the app's back end. One file for each resource; each route has `token="admin"`."""

from services.v1.admin import (
    bans,
    cases,
    chat,
    events,
    fair_play,
    games,
    groups,
    player_lists,
    players,
    reports,
    searches,
    status,
)

_OF_SAFETY = (bans, reports, cases, fair_play, chat)
ADMIN_ROUTES = [
    route
    for module in (players, player_lists, groups, games, *_OF_SAFETY, searches, events, status)
    for route in module.routes
]
