// An engine's own board, best moves, lines and pondering, through the C++ header and so through the C ABI.

#include <sumsolve.hpp>

#include "check.h"

using namespace sumsolve;

int main() {
    Board board("domineering", 3, 3);
    Solver solver;
    CHECK(solver.probe_board(board, Player::Right) != false);
    const auto best = solver.best_board_move(board, Player::Left);
    CHECK(best.wins == true && best.stop_reason == StopReason::None && best.move->from % 3 == 1);
    board.play(Player::Left, *best.move);
    CHECK(solver.probe_board(board, Player::Right) == false);
    Board copy = board;
    board.undo();
    CHECK(board.game().text() == "...|...|..." && copy.game().text() != board.game().text());
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_ILLEGAL_MOVE, board.play(Player::Right, {2, 3, 0}));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_ARGUMENT, board.set_cells({0, 0}));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_TOO_LARGE, Board("nogo", 19, 20));

    Board strip = Board::from_game(Game("toads_and_frogs", "T..F"));
    strip.play(Player::Left, {0, 1, 0});
    CHECK(solver.solve_board(strip, Player::Right).value() == solver.solve(strip.game(), Player::Right).value());
    CHECK(strip.game().text() == ".T.F" && solver.probe_board(strip, Player::Right).has_value());

    Board rooms = Board::domineering(2, 4);
    rooms.set_bits({0, 0}, {0, 0}, {0x44, 0}, 4);
    Region regions[2];
    CHECK(solver.regions(rooms, regions, 2) == 2 && regions[0].temperature == 1 && regions[1].cells.low == 0x88 && regions[1].mean == 1);

    RatedMove moves[7];
    CHECK(board.rated_moves(Player::Left, moves, 7) == 6 && board.rated_moves(Player::Left, moves, 2) == 2);
    CHECK(moves[0].mv.from % 3 == 1 && board.rated_moves(Player::Left, nullptr, 0) == 0);
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_NULL_POINTER, board.rated_moves(Player::Left, nullptr, 1));

    Board wide("clobber", 2, 2);
    wide.set_bits({1, 2}, {2, 0}, {0, 0}, 64);
    CHECK(wide.game().text() == "XO|.X");
    wide.set_cells({1, 1, 0, 0});
    const auto stuck = solver.best_board_move(wide, Player::Left);
    CHECK(stuck.wins == false && !stuck.move);

    Sum sum = Sum::parse("[clobber_1xn] XOXOXO");
    const Moves line = solver.line(sum, Player::Left).value();
    CHECK(solver.best_move(sum, Player::Left).wins == false && line.size() % 2 == 0);
    for (const Move move : line) sum.play(move);
    CHECK(sum.moves(Player::Left).empty());

    const Board hard("nogo", 9, 9);
    CHECK(solver.estimate(hard, Player::Left) > std::chrono::hours(1));
    solver.ponder(hard.game(), Player::Right);
    CHECK(solver.is_pondering());
    solver.stop_pondering();
    CHECK(!solver.is_pondering());
    solver.set_time_limit(std::chrono::microseconds(200));
    const auto guess = solver.best_board_move(hard, Player::Left);
    CHECK(!guess.wins && guess.move && guess.stop_reason == StopReason::Time);
    solver.ponder(hard.game(), Player::Right);
    std::puts("all checks hold");
}
