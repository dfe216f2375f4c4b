// Domineering. A move is its two cells, the upper or left one first.
#pragma once

#include "detail/builtin.h"

class domineering : public sumsolve::mcgs::builtin_grid<domineering> {
public:
    using builtin_grid::builtin_grid;
    explicit domineering(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("domineering", board)) {}
    domineering(const std::vector<int> &board, int_pair shape)
        : domineering(sumsolve::mcgs::grid_text(board, shape)) {}

protected:
    std::optional<move> _pack(sumsolve::Move m) const override {
        const std::vector<int_pair> cells = sumsolve::mcgs::cells_in(_game.move_text(m));
        return cgt_move::move4_create_from_coords(cells.at(0), cells.at(1));
    }
};
