"""One file for each group of routes."""

from services.lichess.routes import accounts, challenges, export, play, seek, tournament_results, tournaments

ROUTES = [
    route
    for module in (accounts, challenges, seek, play, export, tournaments, tournament_results)
    for route in module.routes
]
