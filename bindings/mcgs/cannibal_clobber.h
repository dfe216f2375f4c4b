// Cannibal Clobber.
#pragma once

#include "detail/builtin.h"

class cannibal_clobber : public sumsolve::mcgs::builtin_grid<cannibal_clobber> {
public:
    using builtin_grid::builtin_grid;
    explicit cannibal_clobber(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("cannibal_clobber", board)) {}
    cannibal_clobber(const std::vector<int> &board, int_pair shape)
        : cannibal_clobber(sumsolve::mcgs::grid_text(board, shape)) {}
};
