import copy
import math
import pickle
import random
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from own_games import Clobber, Subtraction

import sumsolve
from sumsolve import Cell, CellMove, Comparison, ErrorKind, Game, Outcome, Player, Read, Reader, Ruleset, Scale, Sum

LEFT, RIGHT = Player
ROOT = Path(__file__).parents[3]


def test_the_first_example():
    assert sumsolve.Game("clobber_1xn", "XOXOXO").outcome() is sumsolve.Outcome.P
    assert sumsolve.Game("nimber", "3") + sumsolve.Game("nimber", "5") == sumsolve.Game("nimber", "6")


def test_every_c_function_and_enum_value_has_a_counterpart():
    header = re.sub(r"//.*", "", (ROOT / "include/sumsolve.h").read_text())
    source = "".join(file.read_text() for file in Path(sumsolve.__file__).parent.rglob("*.py"))
    used = set(re.findall(r"\b_?lib\.(\w+)", source))
    used |= {f"sumsolve_{kind}_free" for kind in re.findall(r'\bhandle\("(\w+)"', source)}
    used |= {f"SUMSOLVE_STATISTIC_{name.upper()}" for name in sumsolve.Statistics._fields}
    used |= {f"SUMSOLVE_CASE_{name.upper()}" for name in sumsolve.Case._fields}
    functions = set(re.findall(r"\b(sumsolve_\w+)\(", header))
    assert len(functions) > 100
    # Python's None stands for SUMSOLVE_STOP_NONE, its time limits go to C in microseconds, and it lists in steps.
    unused = (functions | set(re.findall(r"(SUMSOLVE_\w+) =", header))) - used
    # The constructors of one game serve only static linking.
    unused = {name for name in unused if not name.startswith("sumsolve_board_new_")}
    assert unused == {"SUMSOLVE_STOP_NONE", "sumsolve_solver_set_time_limit", "sumsolve_listing_next"}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tutorial.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text())
    assert blocks
    exec("\n".join(block for block in blocks if "distributed" not in block), {})


def test_the_order_is_partial():
    up, star = Game("game", "^"), Game("game", "*")
    assert up > 0 and up >= 0 and -up < 0 and up < Fraction(1, 1024) and not up <= 0
    assert [up < star, up <= star, up == star, up >= star, up > star, up != star] == [False] * 5 + [True]
    assert up.compare(star) is Comparison.CONFUSED
    assert 2 * up > star and up * -2 == -up - up and 0 * up == 0
    assert sum([star, star]) == 0 and 1 - Game("game", "1/4") == Fraction(3, 4)
    assert up not in (None, object()) and up != Fraction(1, 3)
    for misuse in (
        lambda: up == 0.5,
        lambda: up + "^",
        lambda: hash(up),
        lambda: up.solve("B"),
        lambda: Sum("[nim] 1"),
    ):
        with pytest.raises(TypeError):
            misuse()


def test_measures_are_fractions():
    game = Game("game", "{4|1||-1}")
    graph = game.thermograph()
    assert (game.stop(LEFT), game.stop(RIGHT), game.mean(), game.temperature()) == (1, -1, 0.75, 1.75)
    assert (graph.stop(LEFT), graph.stop(RIGHT), graph.mean(), graph.temperature()) == (1, -1, 0.75, 1.75)
    assert type(game.mean()) is Fraction
    assert graph.wall(RIGHT) == [(-2, -1), (0.75, 1.75)]
    assert pickle.loads(pickle.dumps(graph)) == graph != (-game).thermograph()
    assert game.bounds(Scale.numbers(1)) == (-3, 2)
    assert Game("game", "1").bounds(Scale.ups()).upper == math.inf
    assert Game("game", "^*").bounds(Scale.ups_star()) == (1, 1)
    form = Game("domineering", "2x2").canonical_form()
    assert (form.text, form.stops) == ("+-1", 2)
    assert Game("clobber_1xn", "XXO").simplest_equal().text() == "[game] ^"


def test_play_gives_a_new_value():
    game = Game("clobber_1xn", "XOXO")
    move = game.parse_move(LEFT, "3-2")
    after = game.play(move)
    assert (game.text(), after.text(), after.undo().text()) == ("XOXO", "XX.O", "XOXO")
    assert move in game.moves(LEFT) and game.move_text(move) == "3-2" and game.mcgs_text() == "clobber_1xn:XOXO"
    assert Game("clobber_1xn", "XO.X.OX").split().count() == 2
    assert copy.deepcopy(after).undo().text() == "XOXO"

    total = Sum.parse("[nimber] 1 2")
    assert [total.move_text(move) for move in total.winning_moves(LEFT)] == ["1:*1"]
    assert total.winning_move(LEFT) == total.parse_move(LEFT, "1:*1")
    after = total.play(total.winning_move(LEFT))
    assert after.winning_move(RIGHT) is None and after.undo().text() == total.text() == "[nimber] 1 [nimber] 2"
    assert total.remove(0).text() == str(total.game(-1)) == "[nimber] 2"
    assert total.is_impartial() and total.nim_value() == 3 and len(total.moves(RIGHT)) == 3
    assert len(Game("game", "{0,1|}").undominated_moves(LEFT)) == 1


def test_boards_come_from_cells():
    game = Game.from_cells("amazons", 2, 2, [Cell.LEFT, Cell.EMPTY, Cell.BLOCKED, Cell.RIGHT])
    move = game.cell_move(LEFT, CellMove(0, 1, 0))
    assert game.play(move).text() == "#X|#O" and game.move_cells(move) == (0, 1, 0)
    with pytest.raises(ValueError, match="3 cells do not make"):
        Game.from_cells("amazons", 2, 2, [0] * 3)


@pytest.mark.parametrize(
    ("ruleset", "text", "kind", "words", "offset"),
    [
        ("clober", "XO", ErrorKind.UNKNOWN_RULESET, "clobber", None),
        ("clobber_1xn", "XOZ", ErrorKind.SYNTAX, "Z", 2),
        ("clobber_1xn", "XO\0X", ErrorKind.SYNTAX, "NUL", 2),
    ],
)
def test_errors_carry_the_message(ruleset, text, kind, words, offset):
    with pytest.raises(ValueError, match=words) as caught:
        Game(ruleset, text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), str(error), error.kind, error.offset) == (sumsolve.InputError, str(caught.value), kind, offset)


@pytest.mark.parametrize("ruleset", Ruleset.builtins(), ids=Ruleset.name)
def test_every_game_pickles_and_draws_through_play(ruleset):
    chance, start = random.Random(1), ruleset.parse(ruleset.sample())
    assert ruleset.summary() and pickle.loads(pickle.dumps(ruleset)).name() == ruleset.name()
    for game in start, -start, start.impartial():
        while True:
            twin = pickle.loads(pickle.dumps(game))
            assert str(twin) == str(game) and twin == game
            assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
            if not (moves := game.moves(LEFT) + game.moves(RIGHT)):
                break
            game = game.play(chance.choice(moves))


def test_the_pickled_form_is_stable():
    saved = b"csumsolve\nSum\n((lcsumsolve\nGame\n(Vclobber_1xn\nVXXO\ntRatR."
    total = pickle.loads(saved)
    assert str(total) == "[clobber_1xn] XXO"
    assert re.sub(rb"p\d+\n", b"", pickle.dumps(total, 0)) == saved


def test_a_board_is_drawn_with_its_stones():
    picture = ElementTree.fromstring((Game("amazons", "X.#|.OO") + 1).svg())
    assert [stone.get("fill") for stone in picture.findall(".//{*}circle")] == ["#222", "#fff", "#fff"]
    assert len(Game("domineering", "1000x1000").svg()) < 2000


def test_a_name_stays_text():
    name = "<script>\x1b[2J&"
    game = Ruleset(Subtraction(1, name=name)).parse("3")
    picture = ElementTree.fromstring(game.svg())
    assert "<script>\\x1b[2J&" in picture.itertext() and not picture.findall(".//{*}script")
    with pytest.raises(sumsolve.Error) as caught:
        Game(name, "3")
    assert (str(game) + repr(game) + repr(game + 1) + str(caught.value)).isprintable()
    assert "<circle" not in Ruleset(Clobber()).parse("XO").svg()


def test_the_reader(tmp_path):
    path = tmp_path / "cases.test"
    path.write_text("{version 1.6} /* a row */ [clobber_1xn] XO {B win, W}")
    reader = Reader.open(path)
    total, (black, white) = next(reader)
    assert reader.has_other_version() and len(reader.warnings()) == 1 and list(reader) == []
    assert total.outcome() is Outcome.N
    assert (black.command, black.expected, black.comment, white.expected) == ("B", "Win", "a row", None)
    reader = Reader("[clobber_1xn] (XO)^2 {B}", Read.STRICT)
    with pytest.raises(sumsolve.InputError, match="line 1"):
        next(reader)
    assert reader.mcgs_error() > 0
    with pytest.raises(sumsolve.InputError):
        Ruleset.named("clobber_1xn").parse_strict("xo")
