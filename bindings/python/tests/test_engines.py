"""The calls for playing engines."""

import subprocess
import sys
from pathlib import Path

import pytest

from sumsolve import Board, Cell, CellMove, Game, InputError, Player, Solver, StopReason

LEFT, RIGHT = Player.LEFT, Player.RIGHT


def test_a_board_is_played_on_in_place():
    board, solver = Board("domineering", 3, 3), Solver()
    best = solver.best_board_move(board, LEFT)
    assert best.wins is True and best.move in [rated.move for rated in board.rated_moves(LEFT, 2)]
    board.play(LEFT, best.move)
    copy = board.copy()
    board.undo()
    assert solver.probe_board(copy, RIGHT) is False
    assert board.game().text() == "...|...|..." and len(board.rated_moves(LEFT)) == 6
    with pytest.raises(InputError):
        board.play(RIGHT, CellMove(2, 3))
    with pytest.raises(TypeError):
        solver.probe_board(board.game(), LEFT)


def test_cells_and_bits_set_the_same_position():
    board = Board("amazons", 2, 2)
    board.set_bits(1, 1 << 65, 2, 64)
    assert board.game().text() == "X#|.O"
    board.set_cells([Cell.RIGHT, Cell.EMPTY, Cell.BLOCKED, Cell.LEFT])
    assert board.game().text() == "O.|#X"


def test_a_line_ends_with_the_loser_stuck():
    game = Game("clobber_1xn", "XOXOXO")
    line = game.line(LEFT)
    assert game.best_move(LEFT).wins is False and len(line) % 2 == 0
    for move in line:
        game = game.play(move)
    assert game.moves(LEFT) == []


def test_regions_have_their_cells_means_and_temperatures():
    regions = Solver().regions(Board.from_game(Game("domineering", "..#.|..#.")))
    assert regions == [([0, 1, 4, 5], -1, 1, 0, 1), ([3, 7], 1, 1, 1, 0)]


def test_any_game_with_cells_has_a_board():
    board, solver = Board.from_game(Game("konane", "XO.O.")), Solver()
    assert {rated.move for rated in board.rated_moves(LEFT)} == {CellMove(0, 2), CellMove(0, 4)}
    assert solver.solve_board(board, LEFT) is True and solver.probe_board(board, LEFT) is True
    assert len(Board("nogo", 19, 19).rated_moves(LEFT)) == 361
    with pytest.raises(InputError):
        Board.from_game(Game("kayles", "5"))


def test_a_hopeless_board_still_gets_a_move():
    board, solver = Board("nogo", 9, 9), Solver(time_limit=0.0002)
    assert solver.estimate(board, LEFT) > 3600
    solver.ponder(board.game(), RIGHT)
    assert solver.is_pondering()
    best = solver.best_board_move(board, LEFT)
    assert (best.wins, best.stop_reason, solver.is_pondering()) == (None, StopReason.TIME, False)
    board.play(LEFT, best.move)


def test_a_program_may_end_while_it_ponders_on_its_own_rules():
    program = """
import sumsolve
from own_games import Clobber
solver = sumsolve.Solver()
solver.ponder(sumsolve.Ruleset(Clobber()).parse("XO" * 80), sumsolve.Player.LEFT)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parent, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_child_that_is_forked_while_pondering_can_search():
    program = """
import os, sumsolve
solver, board = sumsolve.Solver(), sumsolve.Game("domineering", "5x5")
solver.ponder(sumsolve.Game("nogo", "9x9"), sumsolve.Player.LEFT)
if os.fork() == 0:
    print(solver.is_pondering(), sumsolve.Solver(solver.cache()).outcome(board), solver.outcome(board))
    solver.ponder(board, sumsolve.Player.LEFT)
else:
    print(os.wait()[1], solver.is_pondering())
"""
    done = subprocess.run([sys.executable, "-W", "ignore", "-c", program], capture_output=True, text=True, timeout=600)
    assert (done.stdout, done.stderr) == ("False P P\n0 True\n", "")
