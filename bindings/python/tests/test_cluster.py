"""On a real cluster of two worker processes."""

import csv
import os
import signal
import subprocess
import time
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster
from own_games import Fatal, Subtraction
from test_command import COMMAND

from sumsolve import FileError, Game, InputError, Player, Ruleset, Solver, Status, Stopped, Sum, divide, sweep

ROW = "[clobber_1xn] (XO)^9"


@pytest.fixture(scope="module")
def cluster_client():
    # Even without a dashboard there is a server for health checks, which must not listen on other interfaces.
    local = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 1}),
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address=None, **local) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def client(cluster_client):
    cluster_client.wait_for_workers(2, timeout=60)
    return cluster_client


def test_workers_keep_their_caches_warm(client):
    # Of three sweeps on two workers, one must find a cache that has met the position.
    nodes = [sweep([ROW], client=client)[0].nodes for _ in range(3)]
    assert min(nodes) < nodes[0] / 10


def test_a_class_that_workers_cannot_import_stays_warm_too(client):
    class AsInANotebook(Subtraction):
        pass

    heaps = Ruleset(AsInANotebook(1, 2))
    rows = [sweep([heaps.parse("200")], "N", client=client)[0] for _ in range(3)]
    assert {row.result for row in rows} == {2} and min(row.nodes for row in rows) < rows[0].nodes / 10


def test_workers_load_a_shared_database(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solver = Solver()
    outcome, cold = solver.outcome(Sum.parse(ROW)), solver.statistics().nodes
    solver.cache().save("shared.db")
    (row,) = sweep([ROW], client=client, database="shared.db")
    assert row.result is outcome and row.nodes < cold / 10
    with pytest.raises(FileError, match="missing"):
        sweep([ROW], client=client, database="missing.db")


def test_workers_save_a_checkpoint_of_quick_rows(client, tmp_path):
    (row,) = sweep([ROW], client=client, checkpoint=tmp_path / "cache.db")
    assert sweep([ROW], database=tmp_path / "cache.db")[0].nodes < row.nodes / 10
    assert not any(
        client.run(lambda dask_worker: [name for name in dask_worker.plugins if "sumsolve" in name]).values()
    )


def test_the_command_and_rows_without_results(client):
    arguments = "[domineering] {n}x{n}", "n=2,x,9", "--node-limit", "100", "--scheduler", client.scheduler.address
    lines = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=True).stdout.splitlines()
    assert {row["n"]: row["status"] for row in csv.DictReader(lines)} == {"2": "solved", "x": "error", "9": "stopped"}


def test_a_winning_move_cancels_the_rest(client):
    assert divide(Game("clobber_1xn", "XOXOXO"), Player.LEFT, client=client) is None
    # Left's second move wins at once. After any other, the search would go on for years.
    amazons = Game("amazons", "..X..X..|........|X......X|........|........|O......O|........|..O..O..")
    total = Game("game", "{0,1000|0}") + amazons
    assert total.move_text(divide(total, Player.LEFT, client=client)) == "0:1000"
    deadline = time.monotonic() + 60
    while any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values()):
        assert time.monotonic() < deadline, "a search is still running"
        time.sleep(0.05)


def test_a_divided_search_takes_many_jobs_and_outlives_a_worker(client):
    board, reports, doomed = Game("cram", "5x7"), [], list(client.run(os.getpid).values())[:1]

    def note(progress):
        reports.append(progress)
        if len(reports) > 10 and doomed:
            os.kill(doomed.pop(), signal.SIGKILL)

    assert divide(board, client=client, job_time=0.002, progress=note) == 1
    assert not doomed and reports[-1].share == 1 and any(0 < one.share < 1 and one.seconds_left for one in reports)


def test_a_stopped_division_goes_on_from_its_checkpoint(client, tmp_path):
    board, nodes = Game("clobber", "chequered:3x8"), []
    keywords = {"client": client, "job_time": 0.01, "progress": lambda progress: nodes.append(progress.nodes)}
    with pytest.raises(Stopped):
        divide(board, Player.LEFT, node_limit=5000, checkpoint=tmp_path / "run.db", **keywords)
    runs = []
    for _ in range(2):
        assert divide(board, Player.LEFT, checkpoint=tmp_path / "run.db", **keywords) is None
        runs.append(nodes[-1])
    assert runs[1] < runs[0] / 100


def test_a_game_of_functions_is_divided_but_has_no_checkpoint(client, tmp_path):
    heap = Ruleset(Subtraction(1, 2)).parse("200")
    assert heap.play(divide(heap, Player.LEFT, client=client)).text() == "198"
    with pytest.raises(InputError, match="given by functions"):
        divide(heap, Player.LEFT, client=client, checkpoint=tmp_path / "run.db")


def test_the_command_divides_a_proof_and_writes_only_the_missing_pieces_again(client, tmp_path):
    checker = Path(os.environ["SUMSOLVE_LIBRARY"]).parents[1] / "sumsolve-check"
    command = [Path(COMMAND).with_name("sumsolve-divide"), "[nogo] 3x5", "B", "--scheduler", client.scheduler.address]

    def run(*arguments):
        return subprocess.run(arguments, capture_output=True, text=True, check=True, cwd=tmp_path).stdout

    assert run(*command, "--proof", "p", "--job-time", "0.01").startswith("Left wins by starting, with ")
    first, *others = pieces = sorted(tmp_path.glob("p.*.proof"))
    times = [piece.stat().st_mtime_ns for piece in others]
    first.unlink()
    run(*command, "--proof", "p")
    assert len(others) > 1 and times == [piece.stat().st_mtime_ns for piece in others]
    assert run(checker, "p", *pieces).strip() == "[nogo] .....|.....|..... {B win}"


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(client, tmp_path):
    before, written = set(client.nthreads()), []

    class Log:
        write = written.append

        def flush(self):
            pass

    table = sweep("[nimber] {n}", Fatal(tmp_path / "killed"), n=range(60), client=client, output=Log())
    assert before - set(client.nthreads())
    assert table.results() == list(range(60))
    assert sorted(int(row["result"]) for row in csv.DictReader(written)) == list(range(60))


def test_a_position_that_kills_every_worker_is_a_row(client):
    table = sweep("[nimber] {n}", Fatal(), n=range(18, 23), client=client)
    assert table.results() == [18, 19, None, 21, 22]
    assert table[2].status is Status.ERROR and "died" in table[2].cause
