"""Declares the routes of `/v1`. A handler's annotations say how its request is read and described."""

import codecs
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar, get_type_hints

import msgspec
from aiohttp import web

from services.limits import MAX_BODY_BYTES
from services.node import Node
from services.routing.calls import Call
from services.routing.routes import Route, Token, json_response, request_handler
from services.v1 import wire
from services.v1.choices import list_choices
from services.v1.downloads import DOWNLOAD
from services.v1.long_polls import until_dismissed
from services.v1.misfits import refusal_of_misfit

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


class Routes(list[Route]):
    def __call__(
        self,
        method: str,
        path: str,
        *,
        token: Token = "required",
        status: int = 200,
        media_type: str | None = None,
        takes_idempotency_key: bool = False,
        max_body_bytes: int = MAX_BODY_BYTES,
        is_move: bool = False,
        needs_only_id: bool = False,
        for_moderators: bool = False,
        json_or_csv: Any = None,  # the body's type as JSON, if the handler reads it itself since it may be CSV
        refuses: Sequence[str] = (),
        answer: Any = None,  # the answer's type, if the handler writes its JSON itself
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            hints = get_type_hints(handler, include_extras=True)
            route = Route(
                method,
                path,
                handler,
                token,
                status,
                body=json_or_csv or hints.get("body"),
                query=hints.get("query"),
                answer=answer or hints["return"],
                media_type=media_type,
                takes_idempotency_key=takes_idempotency_key,
                max_body_bytes=max_body_bytes,
                is_move=is_move,
                needs_only_id=needs_only_id,
                for_moderators=for_moderators,
                takes_csv=json_or_csv is not None,
                refuses=refuses,
                waits=hints.get("query") is wire.Waiting or (hints.get("body") is bytes and not json_or_csv),
            )
            self.append(route)
            return handler

        return register


def serve(route: Route, node: Node) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    is_raw = route.body is bytes or route.takes_csv
    decoder = None if is_raw else msgspec.json.Decoder(route.body or wire.Nothing)

    async def respond(call: Call) -> web.StreamResponse:
        query, body = _read_query(call.request, route.query or wire.Nothing), call.body
        if decoder is not None:
            body = wire.decode(decoder, body.removeprefix(codecs.BOM_UTF8).strip() or b"{}")
        arguments = {
            name: value for name, value in (("body", body), ("query", query)) if getattr(route, name)
        }
        if route.media_type:
            call.request[DOWNLOAD] = route.media_type
        if call.identity is not None and _is_long_poll(call.request, query):
            async with until_dismissed(call):
                answer = await route.handler(call, **arguments)
        else:
            answer = await route.handler(call, **arguments)
        if isinstance(answer, web.StreamResponse):
            return answer
        status = 202 if isinstance(answer, wire.QueuedView) else route.status
        return json_response(call.as_shown(answer), status)

    return request_handler(route, node, Call, respond)


def _is_long_poll(request: web.Request, query: object) -> bool:
    waits = isinstance(query, wire.Waiting) and query.wait > 0
    return waits and "text/event-stream" not in request.headers.get("Accept", "")


def _read_query(request: web.Request, query_type: Any) -> Any:
    # Empty values are ignored, as are names that start with `_`, which clients add to avoid caches.
    pairs = request.query.items() if request.rel_url.raw_query_string else ()
    given = {name: value for name, value in pairs if value and not name.startswith("_")}
    try:
        return msgspec.convert(given, query_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        choices = list_choices(error, query_type)
        raise refusal_of_misfit(error, f"In the query: {str(error)[:300]}.{choices}") from None
