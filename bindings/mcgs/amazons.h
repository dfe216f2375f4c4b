// Amazons.
#pragma once

#include "detail/builtin.h"

class amazons : public sumsolve::mcgs::builtin_grid<amazons> {
public:
    using builtin_grid::builtin_grid;
    explicit amazons(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("amazons", board)) {}
    amazons(const std::vector<int> &board, int_pair shape)
        : amazons(sumsolve::mcgs::grid_text(board, shape)) {}
};
