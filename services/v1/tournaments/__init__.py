"""The routes under `/v1/tournaments`."""

from services.v1.tournaments import (
    boards,
    co_organisers,
    downloads,
    entering,
    events,
    fair_play,
    organising,
    standings,
    teams,
)

TOURNAMENT_ROUTES = [
    route
    for module in (
        organising,
        co_organisers,
        entering,
        standings,
        teams,
        boards,
        downloads,
        events,
        fair_play,
    )
    for route in module.routes
]
