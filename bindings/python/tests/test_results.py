"""Each type of result compares and adds as a user would expect, or raises `TypeError`."""

import copy
import operator
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from sumsolve import CanonicalForm, ErrorKind, ExactValue, Game, Outcome, Player, Scale, Solver, Sum, sweep


def form(text: str) -> CanonicalForm:
    return Game("game", text).canonical_form()


def test_a_canonical_form_is_a_value() -> None:
    assert Game("clobber_1xn", "XOXOXO").canonical_form() == 0
    assert form("10") > form("2") and max(form("v"), form("1")).text == "1"
    assert form("^") + form("v") == 0 == sum([form("*"), form("*")]) and 2 * form("1/4") == Fraction(1, 2)
    assert (-form("{2|1}")).text == "{-1|-2}" and form("*") == Game("nimber", "1")
    assert form("*") != 0 and not form("*") >= 0 and not form("*") <= 0 and form("0") != Fraction(1, 3)
    assert len({form("1/2"), form("{0|1}"), Fraction(1, 2), form("{1,{2|0}|-1}"), form("{{2|0},1|-1}")}) == 2
    hot = form("{2|1}")
    assert pickle.loads(pickle.dumps(hot)) == hot and hot.play(hot.moves(Player.LEFT)[0]).text == "2"


def test_a_canonical_form_plays_as_that_form() -> None:
    found = form("{1|1}")
    ways = [
        found,
        copy.deepcopy(found),
        form("1*").cool(0),
        form("{1*|-5}").play(form("{1*|-5}").moves(Player.LEFT)[0]),
    ]
    ways += [-form("-1*"), found + 0, Sum.parse(str(found + 0)), Game("game", "{1|1}.Cool(0)")]
    for one in [*ways, *pickle.loads(pickle.dumps(ways))]:
        assert [one.move_text(move) for move in one.moves(Player.LEFT)] == ["1"] and one.misere_outcome() is Outcome.R
    assert (
        found.text == "1*" and found.ordinal_sum(1).text == "1^*" and found.ordinal_sum(1) == Game("game", "{1,1*|1}")
    )
    assert [len(one.moves(Player.RIGHT)) for one in form("{2*|0}").incentives(Player.RIGHT)] == [1]
    assert len(form("1*100").moves(Player.LEFT)) == 100 and len(Game("game", "1*").moves(Player.LEFT)) == 2


def test_a_member_of_an_enumeration_equals_its_name() -> None:
    outcome = Game("nimber", "1").outcome()
    assert outcome == "N" and outcome != "P" and outcome in {"N", "L"} and outcome != Outcome.P
    assert ErrorKind.SYNTAX == "SYNTAX" and outcome not in (None,)


def test_what_has_no_meaning_raises() -> None:
    game = Game("game", "{2|1}")
    score, ranked = Solver().ranked_moves(game, Player.LEFT)
    table = sweep("[nimber] {n}", n=range(1, 9))
    records = [game.bounds(Scale.numbers()), score, ranked[0], ranked[0].move, ExactValue(1), Solver().statistics()]
    records += [game.thermograph(), game.thermograph().wall(Player.LEFT)[0], table, table[0], table.periods()[0]]
    for result in [*records, game.outcome(), game.compare(game), Player.LEFT]:
        assert result == result and (result != result) is False
        for other in 0, "<":
            for operation in operator.eq, operator.ne:
                with pytest.raises(TypeError):
                    operation(other, result)
        for operation in operator.lt, operator.ge, operator.add:
            with pytest.raises(TypeError):
                operation(result, result)
        with pytest.raises(TypeError):
            operator.mul(2, result)
    for left, right in (game, "{2|1}"), (form("0"), "0"), (game, Outcome.L), (Outcome.L, Player.LEFT):
        with pytest.raises(TypeError):
            operator.eq(left, right)
    assert table == sweep("[nimber] {n}", n=range(1, 9)) != table[1:]


@pytest.mark.parametrize(
    ("ruleset", "text", "shown"),
    [
        ("nimber", "3", "*3"),
        ("nim", "3 4", "*3 + *4"),
        ("kayles", "7", "7 pins"),
        ("up_star", "2", "2·↑"),
        ("up_star", "-1,*", "↓*"),
        ("up_star", "*", "*"),
        ("switch_game", "3/2,-1", "{3/2 | -1}"),
        ("integer_game", "3", "3"),
    ],
)
def test_a_picture_shows_a_number_only_for_a_number(ruleset: str, text: str, shown: str) -> None:
    assert list(ElementTree.fromstring(Game(ruleset, text).svg()).itertext()) == [ruleset, shown]
