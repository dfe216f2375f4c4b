// The functions for playing engines, through the C++ header and so through the C ABI.

#include <sumsolve.hpp>

#include "check.h"

using namespace sumsolve;

int main() {
    const Game game = Game::from_cells("amazons", 3, 4, {0, 1, -1, SUMSOLVE_CELL_BLOCKED, 0, 0, 0, 0, 0, 0, 0, 0});
    CHECK(game.text() == ".XO#|....|....");
    const Move move = game.cell_move(Player::Left, {1, 9, 4});
    CHECK(game.move_text(move) == "b1-b3-a2" && game.move_cells(move).to == 9);
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_ILLEGAL_MOVE, game.cell_move(Player::Left, {1, 2, 1}));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_POSITION, Game::from_cells("amazons", 1, 1, {5}));
    sumsolve_game *none = nullptr;
    const std::int8_t cell = 0;
    CHECK(sumsolve_game_from_cells("amazons", SIZE_MAX, 2, &cell, nullptr, 0, &none) == SUMSOLVE_ERROR_TOO_LARGE);
    CHECK(sumsolve_game_from_cells("amazons", 2, 2, nullptr, nullptr, 0, &none) == SUMSOLVE_ERROR_NULL_POINTER);

    Solver solver;
    solver.set_node_limit(1);
    const auto [early, unranked] = solver.ranked_moves(game, Player::Right);
    CHECK(early.stop_reason == StopReason::Nodes && early.best_move && early.lower <= 0 && early.upper > 0);
    CHECK(unranked.size() == game.moves(Player::Right).size());
    solver.set_node_limit(std::nullopt);
    solver.set_method(Method::Wpns);
    const Score margin = solver.score(game, Player::Right);
    CHECK(margin.lower == 0 && margin.upper == 0 && margin.is_proved_best && margin.stop_reason == StopReason::None);
    CHECK(solver.probe(Game("amazons", "X...#.O"), Player::Left) == std::pair<std::int64_t, std::int64_t>(1, 1));
    const auto [territory, ranked] = solver.ranked_moves(game, Player::Right, Scoring::Territory);
    CHECK(territory.lower == 2 && ranked.front().lower == 2 && ranked.back().upper < 2);
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_ARGUMENT,
                 solver.score(Game("nimber", "1"), Player::Left, Scoring::Territory));
    std::puts("all checks hold");
}
