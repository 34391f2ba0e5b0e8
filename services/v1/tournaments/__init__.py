"""The routes under `/v1/tournaments`."""

from services.v1.tournaments import (
    boards,
    co_organisers,
    downloads,
    entering,
    events,
    organising,
    standings,
    teams,
)

TOURNAMENT_ROUTES = [
    route
    for module in (organising, co_organisers, entering, standings, teams, boards, downloads, events)
    for route in module.routes
]
