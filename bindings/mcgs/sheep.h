// Battle Sheep. A move is (count, from, to), with a negative count for White.
#pragma once

#include "detail/builtin.h"

class sheep : public sumsolve::mcgs::builtin_grid<sheep, GRID_TYPE_NUMBER> {
public:
    static constexpr int MAX_HERD = 50;

    using builtin_grid::builtin_grid;
    explicit sheep(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("sheep", board)) {}
    sheep(const std::vector<int> &board, int_pair shape)
        : sheep(sumsolve::mcgs::grid_text(board, shape, GRID_TYPE_NUMBER)) {}

protected:
    std::optional<move> _pack(sumsolve::Move m) const override {
        const std::string text = _game.move_text(m);
        const std::vector<int_pair> cells = sumsolve::mcgs::cells_in(text);
        const int count = std::stoi(text.substr(text.rfind('-') + 1));
        return cgt_move::move3_create(m.player == sumsolve::Player::Left ? count : -count,
                                      grid_location::coord_to_point(cells.at(0), shape()),
                                      grid_location::coord_to_point(cells.at(1), shape()));
    }
};
