"""The browser client: a page, its modules and its pictures, which use the public API only."""

from services.web.routes import add_routes

__all__ = ["add_routes"]
