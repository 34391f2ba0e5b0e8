"""One file for each group of routes."""

from services.lichess.routes import accounts, challenges, export, play, seek

ROUTES = [route for module in (accounts, challenges, seek, play, export) for route in module.routes]
