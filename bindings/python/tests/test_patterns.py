"""Conjectures about values, filters, and what tells why a position is won."""

import pickle
from fractions import Fraction

import pytest

from sumsolve import Game, InputError, Outcome, Player, Table, sweep
from sumsolve.sweeps.command import main

LEFT, RIGHT = Player.LEFT, Player.RIGHT


def test_values_that_gain_a_number_are_tested_further_by_comparison():
    (period,) = sweep("[toads_and_frogs] T^{n}...FF", "value", n=range(3, 11)).periods()
    assert (period.period, period.saltus, period.is_exact) == (1, 1, True)
    assert period.test(range(20, 23)).results() == [True] * 3


def test_a_saltus_may_be_a_game_and_a_test_may_refute_it():
    table = sweep(lambda n: Game("game", f"{{2|1}}+^{min(n, 9)}+*{n % 2}"), "value", n=range(1, 9))
    (period,) = table.periods()
    assert str(period) == "period 1 with saltus ^* from n = 1, borne out by 6 results"
    assert period.test([9, 10]).results() == [True, False]
    with pytest.raises(InputError, match="says nothing"):
        period.predict(0)
    with pytest.raises(InputError, match="pickled"):
        pickle.loads(pickle.dumps(table)).periods()[0].test([9])


def test_a_period_may_hold_up_to_an_infinitesimal():
    (period,) = sweep("[game] ({n}/2+Tiny({n}))", "value", n=range(1, 9)).periods()
    assert (period.saltus, period.is_exact) == (Fraction(1, 2), False)
    assert period.test([30]).results() == [True]
    assert sweep("[game] (Tiny({n}))", "value", n=range(1, 9)).periods() == []


def test_leaves_follow_formulas():
    table = sweep(lambda n: Game("game", f"{{{2 * n + 1}|1/{2**n}}}" if n > 2 else "*"), "value", n=range(11))
    (formula,) = table.formulas()
    assert (formula.start, formula.texts()) == (3, ["{(2·n+1)|(1/8·(1/2)^(n-3))}"])
    assert formula.test([15, 20]).results() == [True, True]
    assert f"Suggested: {formula}" in repr(table)

    (formula,) = sweep(lambda n: Game("game", f"{{{n}|0}}" if n % 2 else f"-{n}"), "value", n=range(1, 13)).formulas()
    assert formula.texts() == ["{(n)|0}", "(-n)"] and formula.predict(41) == Game("game", "{41|0}")
    assert sweep("[kayles] {n}", "value", n=range(1, 14)).formulas() == []


def test_a_period_of_nim_values_is_tested_too(tmp_path):
    table = sweep("[subtraction] 1,{k}:{n}", "N", k=[2], n=range(12), output=tmp_path / "n.csv")
    assert table.periods()[0].test([100, 101]).results() == [True, True]
    assert sweep("[kayles] {n}", "N", n=range(1, 20)).periods() == []
    with pytest.raises(InputError, match="family"):
        Table.load(tmp_path / "n.csv").periods()[0].test([100])


def test_a_filter_keeps_only_what_passes(tmp_path, capsys):
    table = sweep("[nim] {n}", "N", n=[1, 5, "x", 2, 7], keep=lambda value: value > 4, output=tmp_path / "n.csv")
    assert table.results() == Table.load(tmp_path / "n.csv").results() == [5, None, 7]
    assert main(["[domineering] 2x{n}", "n=1..5", "--question", "temperature", "--keep", ">=1"]) == 0
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()] == ["n", "2", "3"]


def test_moves_print_as_their_texts_and_come_with_results():
    board = Game("clobber_1xn", "XXOX")
    assert repr(board.moves(LEFT)) == "[2-3, 4-3]" and str(pickle.loads(pickle.dumps(board.moves(LEFT)[0]))) == "2-3"
    table = board.move_results(RIGHT, values=True)
    assert [(row.outcome, row.value.text, row.wins) for row in table] == [
        (Outcome.P, "0", True),
        (Outcome.N, "*", False),
    ]
    assert repr(table).splitlines()[2].split() == ["3-2", "N", "no", "*"] and table._repr_html_().count("<svg") == 2


def test_a_strategy_prints_as_text_and_shows_as_a_picture():
    board = Game("domineering", "3x4")
    shallow, deep = board.strategy(LEFT, 0), board.strategy(LEFT)
    assert repr(deep).startswith("Left loses by starting.") and deep._repr_svg_().startswith("<svg ")
    assert "see 2" in deep.text and "see 2" not in shallow.text


def test_forms_have_options_and_kinds():
    square = Game("game", "^").pow(2)
    assert (square.birthday, square.is_number, square.is_infinitesimal) == (3, False, True)
    assert Game.from_options(square.options(LEFT), square.options(RIGHT)) == square
    assert Game.from_options([0, Fraction(1, 2)], [Game("domineering", "2x1")]).text() == "{0,1/2|1}"


def test_misere_values():
    row = Game("kayles", "5")
    assert (row.genus(), row.misere_nim_value(), row.misere_value()) == ("4^146", 1, "*[2[2]321]")
    assert len(row.misere_winning_moves(LEFT)) == 2
    assert sweep("[kayles] {n}", "misere N", n=range(4)).results() == [1, 0, 2, 3]


def test_an_octal_game_has_a_proved_period():
    assert Game("octal", "0.07:1").period() == (53, 34)
