// Clobber.
#pragma once

#include "detail/builtin.h"

class clobber : public sumsolve::mcgs::builtin_grid<clobber> {
public:
    using builtin_grid::builtin_grid;
    explicit clobber(const std::string &board) : builtin_grid(sumsolve::mcgs::parse("clobber", board)) {}
    clobber(const std::vector<int> &board, int_pair shape)
        : clobber(sumsolve::mcgs::grid_text(board, shape)) {}
};
