// Generalised King Dirt.
#pragma once

#include "detail/builtin.h"

class gen_king_dirt : public sumsolve::mcgs::builtin_grid<gen_king_dirt> {
public:
    static constexpr int PARAM_COUNT = 3, PIDX_BLACK_UNPLACED = 0, PIDX_WHITE_UNPLACED = 1, PIDX_MUST_PLACE = 2;

    using builtin_grid::builtin_grid;
    gen_king_dirt(const std::vector<int> &params, const std::string &board)
        : builtin_grid(sumsolve::mcgs::parse("gen_king_dirt", sumsolve::mcgs::joined(params) + ':' + board)) {}
    gen_king_dirt(const std::vector<int> &params, const std::vector<int> &board, int_pair shape)
        : gen_king_dirt(params, sumsolve::mcgs::grid_text(board, shape)) {}

    int get_black_unplaced() const { return _number(PIDX_BLACK_UNPLACED); }
    int get_white_unplaced() const { return _number(PIDX_WHITE_UNPLACED); }
    bool get_must_place() const { return _number(PIDX_MUST_PLACE) != 0; }
};
