// Toppling Dominoes. A grey domino is a BORDER.
#pragma once

#include "detail/builtin.h"

class toppling_dominoes : public sumsolve::mcgs::builtin_strip<toppling_dominoes> {
public:
    using builtin_strip::builtin_strip;
    explicit toppling_dominoes(const std::string &board) : builtin_strip(sumsolve::mcgs::parse("toppling_dominoes", board)) {}
    explicit toppling_dominoes(const std::vector<int> &board) : toppling_dominoes(sumsolve::mcgs::color_text(board)) {}

    std::vector<int> current_dominoes() const { return board(); }

protected:
    split_result _split_impl() const override { return std::nullopt; }
};
