"""The routes under `/v1/tournaments`."""

from services.v1.tournaments import boards, downloads, entering, events, organising, standings

TOURNAMENT_ROUTES = [
    route
    for module in (organising, entering, standings, boards, downloads, events)
    for route in module.routes
]
