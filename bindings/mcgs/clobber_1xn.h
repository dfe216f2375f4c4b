// Linear Clobber. A move is the pair (from, to).
#pragma once

#include "detail/builtin.h"

class clobber_1xn : public sumsolve::mcgs::builtin_strip<clobber_1xn> {
public:
    using builtin_strip::builtin_strip;
    explicit clobber_1xn(const std::string &board) : builtin_strip(sumsolve::mcgs::parse("clobber_1xn", board)) {}
    explicit clobber_1xn(const std::vector<int> &board) : clobber_1xn(sumsolve::mcgs::color_text(board)) {}

    static std::string xo(int n) {
        std::string board;
        for (int pair = 0; pair < n; ++pair) board += "XO";
        return board;
    }

protected:
    std::optional<move> _pack(sumsolve::Move m) const override { return _from_to(m); }
};
