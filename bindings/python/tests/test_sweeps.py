import csv
import io
import itertools
import shutil
import threading
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from own_games import Clobber, Subtraction

from sumsolve import FileError, Game, InputError, Outcome, Player, Ruleset, Status, Stopped, Sum, Table, divide, sweep
from sumsolve.sweeps._questions import QUESTIONS

ROWS = "[clobber_1xn] (XO)^{n}"


def cells(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_three_kinds_of_family():
    expected = [Outcome.N, Outcome.N, Outcome.P, Outcome.N]
    assert sweep(ROWS, n=range(1, 5)).results() == expected
    clobber = Ruleset(Clobber())
    assert sweep(lambda n: clobber.parse("XO" * n), n=iter(range(1, 5))).results() == expected
    assert sweep(iter([Game("nimber", "1"), "[nimber] 2", Sum(), "[nimber] 2"])).results() == expected
    boards = sweep("[domineering] {m}x{n}", "b", m=[1, 2], n=iter([1, 2]))
    assert [(*row.parameters.values(), row.result) for row in boards] == [
        (1, 1, False),
        (1, 2, False),
        (2, 1, True),
        (2, 2, True),
    ]
    assert sweep("[game] ({{n}|0})", "mean", n=[1]).results() == [Fraction(1, 2)]


@pytest.mark.parametrize(
    ("family", "keywords", "words"),
    [
        (ROWS, {}, "no values"),
        (ROWS, {"n": [1], "m": [1]}, "has no {m}"),
        (ROWS, {"n": [1], "timeout": 5}, "no option"),
        (ROWS, {"n": [1], "question": "winner"}, "outcome"),
        (ROWS, {"n": [1], "question": lambda solver, game: 1}, "def"),
        (ROWS, {"n": [1], "time_limit": -1}, "time limit"),
        ([ROWS], {"n": [1]}, "only a template"),
    ],
)
def test_a_mistaken_call_is_refused_before_any_file_is_made(family, keywords, words, tmp_path):
    with pytest.raises(InputError, match=words):
        sweep(family, output=tmp_path / "rows.csv", **keywords)
    assert not list(tmp_path.iterdir())


def test_a_bad_or_stopped_member_is_a_row(tmp_path):
    path, family = tmp_path / "rows.csv", ["[nogo] XZ", "[domineering] 5x5", None, "[nimber] 1"]
    table = sweep(family, node_limit=3, output=path)
    assert [row.status for row in table] == [Status.ERROR, Status.STOPPED, Status.ERROR, Status.SOLVED]
    assert "line 1" in table[0].cause and "node limit" in table[1].cause and "None" in table[2].cause
    assert list(sweep(family, output=path)) == list(table)
    again = sweep(family, output=path, retry=True)
    assert again[1].result is Outcome.P and again[3] == table[3] and path.read_text() == again.to_csv()


def test_a_member_that_could_not_be_made_is_replaced_once_it_can(tmp_path):
    path = tmp_path / "rows.csv"
    assert "ZeroDivisionError" in sweep(lambda n: f"[nimber] {1 // n}", n=[0, 1], output=path)[0].cause
    assert sweep(lambda n: f"[nimber] {n}", n=[0, 1], output=path).to_csv() == path.read_text()


def test_games_that_read_the_same_keep_their_own_results(tmp_path):
    family = [Ruleset(Subtraction(*amounts)).parse("8") for amounts in ([1, 2], [1, 2, 3])]
    assert [sweep(family, "N", output=tmp_path / "rows.csv").results() for _ in range(2)] == [[2, 0]] * 2


def test_an_interrupt_stops_a_function_of_many_short_questions():
    started = threading.Event()

    def endless(solver, position):
        started.set()
        while True:
            solver.outcome(position)

    def family():
        yield "[nimber] 1"
        assert started.wait(60)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(family(), endless)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("sumsolve")]


@pytest.mark.parametrize("question", [question.name for question in QUESTIONS])
def test_each_question_is_read_back(question, tmp_path):
    family = ["[amazons] X..|.#O", "[game] (-3/4 + *2)", "[kayles] 5", "[game] 1/2", "[game] -2"]
    first = sweep(family, question, output=tmp_path / "rows.csv")
    assert any(row.status is Status.SOLVED for row in first)
    assert list(sweep(family, question, output=tmp_path / "rows.csv")) == list(first)


class Counting:
    __name__ = "counting"

    def __init__(self):
        self.asked = []

    def __call__(self, solver, position):
        self.asked.append(position.game(0).text())
        return solver.mean(position)


def run(path, heaps=range(-2, 3)):
    question = Counting()
    table = sweep("[dyadic_rational] {é}/4", question, é=heaps, output=path, jobs=1)
    assert table.results() == [Fraction(n, 4) for n in heaps]
    return len(question.asked)


def test_a_file_cut_at_any_byte_resumes(tmp_path):
    path = tmp_path / "rows.csv"
    run(path)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert run(path) == 5 - whole[:length].count(b",v1")
        assert [row["é"] for row in cells(path.read_text())] == ["-2", "-1", "0", "1", "2"]


def test_an_interrupted_sweep_keeps_its_rows(tmp_path):
    def values():
        for n in itertools.count():
            if len(cells(path.read_text())) >= 3:
                raise KeyboardInterrupt
            yield n

    path = tmp_path / "rows.csv"
    with pytest.raises(KeyboardInterrupt):
        run(path, values())
    assert run(path, range(9)) == 6


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").rstrip(),
        lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()),
        lambda text: text + ",,,,,,,,\n\n",
        lambda text: text.replace("\n", ",,\n"),
        lambda text: "\n" + text.replace("\n", "\n \n"),
        lambda text: "\ufeffsep=|\r\n" + text.replace(",", "|"),
        lambda text: "Means,,\n\n" + text,
        lambda text: text.replace("format\n", "format,notes\n").replace("v1\n", 'v1,"odd,\nsee"\n', 1),
    ],
)
def test_a_file_saved_by_a_spreadsheet_resumes(save, tmp_path):
    path = tmp_path / "rows.csv"
    run(path)
    saved = save(path.read_text())
    path.write_bytes(saved.encode())
    assert [run(path, range(-3, 4)), run(path, range(-3, 4))] == [2, 0]
    assert (b"odd,\nsee" in path.read_bytes()) == ("odd" in saved)
    assert path.read_bytes().startswith(saved.partition("é")[0].rstrip('"').encode())


def test_a_released_file_still_loads_and_resumes(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("version-1.csv"), tmp_path))
    before, table = path.read_bytes(), Table.load(path)
    assert [row.status.value for row in table["outcome"]] == ["solved", "solved", "stopped", "error"]
    assert table["value"].results()[:2] == ["1", "{2|-1/2}"] and table["mean"].results()[:2] == [1, None]
    assert sweep("[domineering] 2x{n}", "outcome,value,mean", n=[1, 3, 30, "x"], output=path) == table
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text.replace("counting()", "outcome")[:-9], "the question 'outcome'"),
        (lambda text: text.replace("/4", "/8"), "another family"),
        (lambda text: text.replace("é", "m"), "another family"),
        (lambda text: text.replace("v1", "v2"), "format 'v2'"),
        (lambda text: text.replace("solved", "done"), "line 2"),
        (lambda text: "my thesis", "no line names"),
    ],
)
def test_another_file_is_refused_and_kept(change, words, tmp_path):
    path = tmp_path / "rows.csv"
    run(path)
    path.write_text(other := change(path.read_text()))
    with pytest.raises(FileError, match=words):
        run(path)
    assert path.read_text() == other


def test_a_rounded_result_is_refused(tmp_path):
    path = tmp_path / "rows.csv"
    sweep(["[game] 1/1024"], "mean", output=path)
    path.write_text(path.read_text().replace("0.0009765625", "0.000976563"))
    with pytest.raises(FileError, match="line 2"):
        sweep(["[game] 1/1024"], "mean", output=path)


def test_two_sweeps_do_not_share_a_file(tmp_path):
    def family():
        with pytest.raises(FileError, match="another sweep"):
            sweep([], output=tmp_path / "rows.csv")
        yield "[nimber] 1"

    assert len(sweep(family(), output=tmp_path / "rows.csv")) == 1


def test_users_text_stays_text(tmp_path):
    family = ["=1+1", "+A1", "-A1", "@SUM(1)", "'x", "\t=1", "<img src=x>$\\bad$\x1b[2J\n", "[game] -3/4"]
    table = sweep("{p}", "mean", p=family, output=tmp_path / "rows.csv")
    text = (tmp_path / "rows.csv").read_text()
    suspect = [cell for row in cells(text) for cell in row.values() if cell.lstrip().startswith(tuple("=+-@"))]
    assert suspect == ["-0.75"]
    assert (text + repr(table)).replace("\n", "").isprintable()
    assert {element.tag for element in ElementTree.fromstring(table._repr_html_()).iter()} <= {
        *("table", "tr", "th", "td", "code")
    }
    table.plot(tmp_path / "plot.svg")
    assert not ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}img")
    assert list(sweep("{p}", "mean", p=family, output=tmp_path / "rows.csv")) == list(table)


def periods(table):
    return [(period.start, period.period, period.saltus) for period in table.periods()]


def test_periods():
    # Guy and Smith: Kayles has period 12, with its last exception at 70.
    assert periods(sweep("[kayles] {n}", "nim_value", n=range(121))) == [(71, 12, 0)]
    assert periods(sweep("[dyadic_rational] {n}/4", "mean", n=range(0, 30, 3))) == [(0, 3, Fraction(3, 4))]
    assert periods(sweep([f"[nimber] {n ^ 1}" for n in range(12)], "N")) == [(0, 2, 2)]
    assert periods(sweep([f"[nimber] {n * n}" for n in range(12)], "N")) == []
    # A result past a gap can bear a period out, or refute it.
    assert periods(sweep([f"[nimber] {n}" for n in "01010101?1"], "N")) == [(0, 2, 0)]
    assert periods(sweep([f"[nimber] {n}" for n in "01010101?0"], "N")) == []
    rulesets = {k: Ruleset(Subtraction(*range(1, k + 1))) for k in (2, 3)}
    table = sweep(lambda k, n: rulesets[k].parse(str(n)), "N", k=rulesets, n=range(12))
    assert [(period.fixed, period.period) for period in table.periods()] == [({"k": 2}, 3), ({"k": 3}, 4)]


def test_the_data_frame_the_plot_and_the_bar(tmp_path, capsys):
    table = sweep("[nimber] {n}", "N", n=range(-1, 3), progress=True)
    assert "4/4" in capsys.readouterr().err
    frame = table.to_pandas()
    assert frame["n"].tolist() == [-1, 0, 1, 2] and frame["result"].dtype == "Int64" and frame["result"].sum() == 3
    assert table.plot(tmp_path / "a.svg").lines[0].get_xydata().tolist() == [[0, 0], [1, 1], [2, 2]]
    grid = sweep("[domineering] {m}x{n}", m=[1, 2], n=[1, 2]).plot(tmp_path / "b.png")
    assert {text.get_position(): text.get_text() for text in grid.texts} == {
        (0, 0): "P",
        (1, 0): "R",
        (0, 1): "L",
        (1, 1): "N",
    }
    sweep([]).plot(tmp_path / "c.svg")


@pytest.mark.parametrize("name", ["plot.svg", "plot.png", "plot.pdf"])
def test_a_plot_replaces_only_a_plot(name, tmp_path):
    table, path = sweep("[nimber] {n}", "N", n=range(3)), tmp_path / name
    table.plot(path)
    first = path.read_bytes()
    table[:1].plot(path)
    assert path.read_bytes() != first
    path.write_text("my notes")
    with pytest.raises(InputError, match="not be written over"):
        table.plot(path)
    assert path.read_text() == "my notes"


def test_dividing_on_threads():
    for n, player in itertools.product(range(6), Player):
        game = Game("clobber_1xn", "XO" * n)
        assert divide(game, player) in (game.winning_moves(player) or [None])
    with pytest.raises(Stopped):
        divide(Game("domineering", "12x12"), Player.LEFT, node_limit=3)
