"""Prints the cost of a call on a known position, and how a search fares beside a busy Python thread."""

import threading
import time
import timeit
from collections.abc import Callable

from sumsolve import Game, Player, Solver


def warm_calls() -> None:
    row, board, solver = Game("clobber_1xn", "(XO)^10"), Game("domineering", "5x5"), Solver()
    calls: dict[str, Callable[[], object]] = {
        "solver.solve(row)": lambda: solver.solve(row, Player.LEFT),
        "row.solve()": lambda: row.solve(Player.LEFT),
        "row.outcome()": row.outcome,
        "board.outcome()": board.outcome,
        'Game("clobber_1xn", "XOXOXO").outcome()': lambda: Game("clobber_1xn", "XOXOXO").outcome(),
    }
    for name, call in calls.items():
        call()
        print(f"{name:42}{min(timeit.repeat(call, number=1000, repeat=30)) * 1000:6.1f} µs")


def search_seconds() -> float:
    start = time.perf_counter()
    Solver().outcome(Game("clobber_1xn", "(XO)^38"))
    return time.perf_counter() - start


def beside_a_busy_thread() -> None:
    def spin() -> None:
        while not done.is_set():
            pass

    alone, done = search_seconds(), threading.Event()
    threading.Thread(target=spin, daemon=True).start()
    print(f"a search takes {alone:.2f} s alone, and {search_seconds():.2f} s beside a busy thread")
    done.set()


if __name__ == "__main__":
    warm_calls()
    beside_a_busy_thread()
