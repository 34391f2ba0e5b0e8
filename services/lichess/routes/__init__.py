"""One file for each group of routes."""

from services.lichess.routes import (
    accounts,
    bulk_pairing,
    challenges,
    export,
    play,
    seek,
    tournament_results,
    tournaments,
    watching,
)

ROUTES = [
    route
    for module in (
        accounts,
        challenges,
        seek,
        play,
        export,
        watching,
        bulk_pairing,
        tournaments,
        tournament_results,
    )
    for route in module.routes
]
