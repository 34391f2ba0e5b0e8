"""Logs go to standard error: JSON lines, or plain ones on a terminal."""

import logging
import sys

import structlog
from aiohttp.http import HttpProcessingError


def configure_logs(level: str) -> None:
    common: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    # Neither kind of traceback shows local variables, which may hold tokens.
    rendering: list[structlog.typing.Processor] = (
        [
            structlog.dev.ConsoleRenderer(
                exception_formatter=structlog.dev.plain_traceback, repr_native_str=True
            )
        ]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*common, *rendering],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.addFilter(_hide_malformed_requests)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=common,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)  # Its warnings quote request headers.


def _hide_malformed_requests(record: logging.LogRecord) -> bool:
    """aiohttp would quote the offending line, and that may be the Authorization header."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
