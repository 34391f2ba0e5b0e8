"""The entry point of a `--workers` child. It reads its settings from stdin, and stops when stdin closes."""

import os
import pickle
import signal
import socket
import sys
import threading

from services.app import run
from services.process.listening import take_port


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGINT)


if __name__ == "__main__":
    settings, ops_descriptor = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    public = take_port(settings.host, settings.port, "--port", shared=True)
    run(settings, public, socket.socket(fileno=ops_descriptor), is_worker=True)
