"""A match of Amazons between OpenSpiel's MCTS bot with sumsolve for the endgame, and the same bot alone.

Needs the packages `sumsolve` and `open-spiel`.
In every position, the two libraries' legal moves are checked to be the same.
"""

import argparse
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

from sumsolve import Cell, Game, Player, Solver

SIDE = 10
CELLS = {".": Cell.EMPTY, "X": Cell.LEFT, "O": Cell.RIGHT, "#": Cell.BLOCKED}
# OpenSpiel's player 0 is X.
PLAYERS = Player.LEFT, Player.RIGHT

# From, to and arrow, each row * 10 + column. OpenSpiel takes them as three actions.
Turn = tuple[int, int, int]


def board(state: Any) -> Game:
    return Game.from_cells("amazons", SIDE, SIDE, (CELLS[mark] for mark in str(state) if not mark.isspace()))


def our_turns(game: Game, player: Player) -> set[Turn]:
    return {game.move_cells(move) for move in game.moves(player)}


def best_turn(solver: Solver, game: Game, player: Player) -> Turn:
    move = solver.score(game, player).best_move
    assert move is not None, "the game is not over"
    return game.move_cells(move)


def their_turns(state: Any) -> set[Turn]:
    turns: set[Turn] = set()
    for origin in state.legal_actions():
        lifted = state.child(origin)
        for to in lifted.legal_actions():
            turns.update((origin, to, arrow) for arrow in lifted.child(to).legal_actions())
    return turns


def play(solver: Solver, options: argparse.Namespace, number: int) -> tuple[bool, int]:
    """Whether our side wins, and the positions that were compared. We start the games with even numbers."""
    game, ours = pyspiel.load_game("amazons"), number % 2
    evaluator = pyspiel.RandomRolloutEvaluator(1, number)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, options.simulations, 100, True, number, False)
    state, made = game.new_initial_state(), 0
    while True:
        position, player = board(state), PLAYERS[made % 2]
        if our_turns(position, player) != their_turns(state):
            raise RuntimeError(f"the legal moves differ in\n{state}")
        if state.is_terminal():
            return state.returns()[ours] > 0, made + 1
        if player is PLAYERS[ours] and str(state).count(".") <= options.endgame:
            for action in best_turn(solver, position, player):
                state.apply_action(action)
        else:
            for _ in range(3):
                state.apply_action(bot.step(state))
        made += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--simulations", type=int, default=100, help="of the bot, for each action")
    parser.add_argument("--endgame", type=int, default=50, help="the empty cells at which sumsolve takes over")
    parser.add_argument("--milliseconds", type=int, default=50, help="of sumsolve, for each move")
    options = parser.parse_args()
    solver = Solver(time_limit=options.milliseconds / 1000)
    results = [play(solver, options, number) for number in range(options.games)]
    wins = sum(won for won, _ in results)
    print(f"MCTS with sumsolve {wins}, MCTS alone {options.games - wins}.")
    print(f"The legal moves agreed in all {sum(positions for _, positions in results)} positions.")


if __name__ == "__main__":
    main()
