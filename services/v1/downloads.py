"""Offers each download as plain text too, since generated clients drop a body of an unknown media type."""

from aiohttp import web

PLAIN_TEXT = "text/plain"
DOWNLOAD = web.RequestKey("download", str)  # the media type that the route declares


def media_types_of(media_type: str) -> list[str]:
    return [media_type] if media_type.startswith("text/") else [media_type, PLAIN_TEXT]


async def label_as_accepted(request: web.Request, response: web.StreamResponse) -> None:
    """Labels a download as plain text if the client accepts only that.

    This is a hook for `on_response_prepare`, since a stream sends its headers before its handler returns.
    """
    media_type = request.get(DOWNLOAD)
    if media_type and response.headers.get("Content-Type", "").startswith(media_type):
        response.headers.add("Vary", "Accept")
        if request.headers.get("Accept") == PLAIN_TEXT:
            response.headers["Content-Type"] = f"{PLAIN_TEXT}; charset=utf-8"
