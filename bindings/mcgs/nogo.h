// NoGo.
#pragma once

#include "detail/builtin.h"

class nogo : public sumsolve::mcgs::builtin_grid<nogo> {
public:
    using builtin_grid::builtin_grid;
    explicit nogo(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("nogo", board)) {}
    nogo(const std::vector<int> &board, int_pair shape)
        : nogo(sumsolve::mcgs::grid_text(board, shape)) {}
};
