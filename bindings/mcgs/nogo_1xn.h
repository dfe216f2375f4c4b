// Linear NoGo.
#pragma once

#include "detail/builtin.h"

class nogo_1xn : public sumsolve::mcgs::builtin_strip<nogo_1xn> {
public:
    using builtin_strip::builtin_strip;
    explicit nogo_1xn(const std::string &board) : builtin_strip(sumsolve::mcgs::parse("nogo_1xn", board)) {}
    explicit nogo_1xn(const std::vector<int> &board) : nogo_1xn(sumsolve::mcgs::color_text(board)) {}
};
