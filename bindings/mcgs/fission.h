// Fission. A move is the cell of its stone. As in MCGS it never splits, though the engine splits it.
#pragma once

#include "detail/builtin.h"

class fission : public sumsolve::mcgs::builtin_grid<fission> {
public:
    using builtin_grid::builtin_grid;
    explicit fission(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("fission", board)) {}
    fission(const std::vector<int> &board, int_pair shape)
        : fission(sumsolve::mcgs::grid_text(board, shape)) {}

protected:
    std::optional<move> _pack(sumsolve::Move m) const override {
        return cgt_move::move2_create_from_coords(sumsolve::mcgs::cells_in(_game.move_text(m)).at(0));
    }
    split_result _split_impl() const override { return std::nullopt; }
};
