import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sumsolve import sweep

COMMAND = str(Path(sys.executable).with_name("sumsolve-sweep"))


def run(*arguments, stdout=subprocess.PIPE):
    return subprocess.run([COMMAND, *map(str, arguments)], stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_a_table_a_plot_and_a_period(tmp_path):
    table, plot = tmp_path / "rows.csv", tmp_path / "rows.svg"
    done = run("[nimber] {n}", "--question", "N", "n=0..20:2", "--output", table, "--plot", plot)
    assert (done.returncode, done.stdout) == (0, "") and "period 2 with saltus 2 from n = 0" in done.stderr
    assert len(table.read_text().splitlines()) == 12 and "<svg" in plot.read_text()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_file_of_positions_or_graphs(encoding, end, tmp_path):
    (tmp_path / "list").write_text("[nimber] 1\n\n[nimber] 1 1\n", encoding, newline=end)
    lines = run("--file", tmp_path / "list", "--jobs", 1).stdout.splitlines()
    assert [line.split(",")[3] for line in lines] == ["result", "N", "P"]
    # A path of four vertices, a complete graph, and the path again.
    (tmp_path / "graphs").write_text(">>graph6<<Ch\nC~\n\n>>sparse6<<:Cdv\n:Cdv\n", encoding, newline=end)
    lines = run("--graphs", "node_kayles", "--file", tmp_path / "graphs", "--question", "N").stdout.splitlines()
    assert [line.split(",")[3] for line in lines] == ["result", "0", "1", "0", "0"]


def test_a_sweep_fails_if_every_row_is_an_error():
    failed = run("[nogo] {n}", "n=Y,Z")
    assert failed.returncode == 2 and failed.stdout.count(",error,") == 2 and "every row" in failed.stderr
    assert run("[nogo] {n}", "n=Z,2x2").returncode == 0


def test_a_limit_of_0_is_none():
    assert ",solved,P," in run("[domineering] 5x5", "--node-limit", 0, "--timeout", 0).stdout


@pytest.mark.parametrize("arguments", [[], ["{n}"], ["{n}", "n=3..1"], ["x", "--\x1b[2J"], ["--file", "\x1b[2J"]])
def test_a_mistake_is_a_message(arguments):
    done = run(*arguments)
    assert done.returncode == 2 and "error: " in done.stderr and "Traceback" not in done.stderr
    assert "\x1b" not in done.stderr


def test_a_closed_pipe_or_a_full_disk_is_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe, open("/dev/full", "w") as full:
        runs = run("[nim] 1", stdout=pipe), run("[nim] 1", stdout=full), run("[nim] 1", "--output", "/dev/full")
    for done, cause in zip(runs, ["Broken pipe", "No space", "No space"], strict=True):
        assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


def test_ctrl_c_stops_the_searches():
    arguments = [COMMAND, "[domineering] {n}x{n}", "n=2,30,31", "--jobs", "2"]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            child.stdout.readline()
            assert "solved" in child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130 and child.stderr.read() == "interrupted\n"
        finally:
            child.kill()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_keeps_the_finished_rows_and_the_checkpoint(ending, tmp_path):
    table, saved = tmp_path / "t.jsonl", tmp_path / "cache.db"
    options = "--output", table, "--checkpoint", saved, "--log", "/dev/stdout"
    with subprocess.Popen(
        [COMMAND, "[nogo] {n}x{n}", "n=4,9", "--question", "B", *options],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as child:
        try:
            assert any("solved" in line for line in child.stdout)
            child.send_signal(ending)
            assert child.wait(60) == (130 if ending == signal.SIGINT else -ending)
        finally:
            child.kill()
    (row,) = map(json.loads, table.read_text().splitlines())
    assert row["result"] is False and sweep([row["position"]], "B", database=saved)[0].nodes < row["nodes"] / 10


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--file list.csv --jobs 1 --jobs 2", "twice"),
        ("--file list.csv --question N --question N", "name of its own"),
        ("--file list.csv --log list.csv", "another file"),
        ("--file list.csv --marks XO", "needs --all"),
        ("--file list.csv --output t.xlsx", ".csv"),
        ("--file list.csv --retry", "none is named"),
        ("--file list.csv n=1..3", "either a family"),
        ("[nim]{n} n=1..3 m=1..2", "{m}"),
        ("--file /dev/null", "asks nothing"),
        ("--graphs snort --file /dev/null --output t.tex", "asks nothing"),
        ("--all nogo 2x2 --marks XO", "asks nothing"),
        ("[nim]1 --plot link.svg", "no plot by sumsolve"),
        ("--file list.csv --output list.csv", "another file"),
        ("--file list.csv --plot link.svg", "another file"),
        ("--file list.csv --output locked", "read-only"),
        ("--file list.csv --plot no/such.svg", "such.svg"),
    ],
)
def test_an_argument_that_is_idle_or_harmful_is_refused_before_the_search(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.csv").write_text("[nimber] 1")
    Path("link.svg").symlink_to("list.csv")
    Path("locked").touch(0o444)
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr
    assert {file.read_text() for file in tmp_path.iterdir()} == {"[nimber] 1", ""} and len(os.listdir()) == 3
