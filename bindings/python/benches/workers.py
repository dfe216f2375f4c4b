"""Times a sweep of independent positions on Dask clusters of one worker and of two, each started afresh."""

import argparse
import random
import time
from typing import Any

from distributed import Client, LocalCluster

from sumsolve import sweep

# The marks that cells are drawn from, the rows and the columns. The Domineering boards are all but independent. The
# Clobber boards have small parts in common, which each worker must learn for itself.
FAMILIES = {"domineering": ("......#", 7, 8), "clobber": ("XO", 4, 6)}


def boards(ruleset: str, count: int) -> list[str]:
    chance, (marks, rows, columns) = random.Random(0), FAMILIES[ruleset]
    grids = ("|".join("".join(chance.choices(marks, k=columns)) for _ in range(rows)) for _ in range(count))
    return [f"[{ruleset}] {grid}" for grid in grids]


def timed(workers: int, family: list[str]) -> tuple[float, list[Any]]:
    local: dict[str, Any] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=local
        ) as cluster,
        Client(cluster) as client,
    ):
        start = time.perf_counter()
        table = sweep(family, client=client)
        seconds = time.perf_counter() - start
    busy, nodes = sum(row.seconds for row in table) / seconds, sum(row.nodes for row in table)
    print(f"workers: {workers}, busy on average: {busy:.2f}, nodes: {nodes}, seconds: {seconds:.1f}")
    return seconds, table.results()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=FAMILIES, default="domineering")
    parser.add_argument("--boards", type=int, default=400)
    options = parser.parse_args()
    family = boards(options.ruleset, options.boards)
    (one, first), (two, second) = timed(1, family), timed(2, family)
    if first != second or None in first:
        raise SystemExit("the results differ, or some are missing")
    print(f"two workers are {one / two:.2f} times as fast as one")


if __name__ == "__main__":
    main()
