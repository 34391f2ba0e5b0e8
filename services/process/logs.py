"""Logs go to standard error: JSON lines, or plain ones on a terminal."""

import logging
import sys
from collections.abc import Iterator
from typing import TextIO, cast

import structlog
from aiohttp.http import HttpProcessingError
from prometheus_client import REGISTRY
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from services.process.line_writer import LineWriter


def configure_server_logs(level: str) -> LineWriter:
    """A server must never wait for its log. Returns the log's writer: drain it before the process ends."""
    writer = LineWriter(sys.stderr.fileno())
    REGISTRY.register(_DroppedLines(writer))
    configure_logs(level, cast(TextIO, writer))
    logging.captureWarnings(True)
    return writer


def configure_logs(level: str, file: TextIO | None = None) -> None:
    file = file or sys.stderr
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
        logger_factory=structlog.WriteLoggerFactory(file),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(file)
    handler.addFilter(_hide_malformed_requests)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=common,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)  # Its warnings quote request headers.


class _DroppedLines(Collector):
    def __init__(self, writer: LineWriter) -> None:
        self._writer = writer

    def collect(self) -> Iterator[Metric]:
        meaning = "Lines of the log that could not be written"
        yield CounterMetricFamily("arbiter_log_lines_dropped", meaning, self._writer.dropped)


def _hide_malformed_requests(record: logging.LogRecord) -> bool:
    """aiohttp would quote the offending line, and that may be the Authorization header."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
