"""A match of Amazons between OpenSpiel's MCTS bot with sumsolve for the endgame, and the same bot alone.

Needs `pip install open-spiel`. In every position, the two libraries' legal moves are checked to be the same.
"""

import argparse
import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, byref, c_bool, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

SIDE = 10
CELLS = {".": 0, "X": 1, "O": -1, "#": -128}
OK, STOPPED = 0, 1
MARGIN = 0

# From, to and arrow, each row * 10 + column. OpenSpiel takes them as three actions.
Turn = tuple[int, int, int]


class Move(Structure):
    _fields_ = (("code", c_uint64), ("index", c_uint32), ("player", c_int))


class CellMove(Structure):
    _fields_ = (("origin", c_uint32), ("to", c_uint32), ("extra", c_uint32))


class Score(Structure):
    _fields_ = (
        ("lower", c_int64),
        ("upper", c_int64),
        ("best_move", Move),
        ("has_move", c_bool),
        ("is_proved_best", c_bool),
    )


class Endgame:
    """sumsolve, through its C ABI. OpenSpiel's player 0 is X, which is Left."""

    def __init__(self, library: str, milliseconds: int) -> None:
        self.library = ctypes.CDLL(library)
        self.library.sumsolve_last_error.restype = ctypes.c_char_p
        self.solver = c_void_p()
        self.call("solver_new", None, byref(self.solver))
        self.call("solver_set_time_limit", self.solver, c_uint64(milliseconds))

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self.library, f"sumsolve_{name}")(*arguments) not in (OK, STOPPED):
            raise RuntimeError(self.library.sumsolve_last_error().decode())

    @contextmanager
    def game(self, state: Any) -> Iterator[c_void_p]:
        cells = (ctypes.c_int8 * SIDE**2)(*(CELLS[mark] for mark in str(state) if not mark.isspace()))
        game = c_void_p()
        self.call("game_from_cells", b"amazons", c_size_t(SIDE), c_size_t(SIDE), cells, None, c_size_t(0), byref(game))
        try:
            yield game
        finally:
            self.library.sumsolve_game_free(game)

    def turn(self, game: c_void_p, move: Move) -> Turn:
        cells = CellMove()
        self.call("game_move_cells", game, move, byref(cells))
        return cells.origin, cells.to, cells.extra

    def legal_turns(self, state: Any, player: int) -> set[Turn]:
        moves, count = POINTER(Move)(), c_size_t()
        with self.game(state) as game:
            self.call("game_moves", game, player, byref(moves), byref(count))
            turns = {self.turn(game, moves[at]) for at in range(count.value)}
        self.library.sumsolve_moves_free(moves)
        return turns

    def best_turn(self, state: Any, player: int) -> Turn:
        total, score = c_void_p(), Score()
        with self.game(state) as game:
            self.call("sum_new", byref(total))
            self.call("sum_add", total, game)
            self.call("solve_score", self.solver, total, player, MARGIN, byref(score))
            self.library.sumsolve_sum_free(total)
            return self.turn(game, score.best_move)


def their_turns(state: Any) -> set[Turn]:
    turns: set[Turn] = set()
    for origin in state.legal_actions():
        lifted = state.child(origin)
        for to in lifted.legal_actions():
            turns.update((origin, to, arrow) for arrow in lifted.child(to).legal_actions())
    return turns


def play(endgame: Endgame, options: argparse.Namespace, number: int) -> tuple[bool, int]:
    """Whether our side wins, and the positions that were compared. We start the games with even numbers."""
    game, ours = pyspiel.load_game("amazons"), number % 2
    evaluator = pyspiel.RandomRolloutEvaluator(1, number)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, options.simulations, 100, True, number, False)
    state, made = game.new_initial_state(), 0
    while True:
        player = made % 2
        if endgame.legal_turns(state, player) != their_turns(state):
            raise RuntimeError(f"the legal moves differ in\n{state}")
        if state.is_terminal():
            return state.returns()[ours] > 0, made + 1
        if player == ours and str(state).count(".") <= options.endgame:
            for action in endgame.best_turn(state, player):
                state.apply_action(action)
        else:
            for _ in range(3):
                state.apply_action(bot.step(state))
        made += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="target/release/libsumsolve.so")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--simulations", type=int, default=100, help="of the bot, for each action")
    parser.add_argument("--endgame", type=int, default=50, help="the empty cells at which sumsolve takes over")
    parser.add_argument("--milliseconds", type=int, default=50, help="of sumsolve, for each move")
    options = parser.parse_args()
    endgame = Endgame(options.library, options.milliseconds)
    results = [play(endgame, options, number) for number in range(options.games)]
    wins = sum(won for won, _ in results)
    print(f"MCTS with sumsolve {wins}, MCTS alone {options.games - wins}.")
    print(f"The legal moves agreed in all {sum(positions for _, positions in results)} positions.")


if __name__ == "__main__":
    main()
