"""Lets a sweep save its work when a cluster or a closed terminal ends it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP has come."""


@contextmanager
def unwinding() -> Iterator[None]:
    """A signal that would end the process at once first ends the block, as Ctrl-C does, and then takes its course."""
    received: list[int] = []

    def handle(number: int, _: object) -> None:
        received.append(number)
        # A further signal must not cut the saving short.
        if len(received) == 1:
            raise Terminated

    is_main = threading.current_thread() is threading.main_thread()
    endings = [one for one in signal.Signals if is_main and one.name in ("SIGTERM", "SIGHUP")]
    fatal = [one for one in endings if signal.getsignal(one) is signal.SIG_DFL]
    try:
        for one in fatal:
            signal.signal(one, handle)
        yield
    finally:
        for one in fatal:
            signal.signal(one, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
