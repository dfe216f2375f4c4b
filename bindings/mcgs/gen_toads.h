// Generalised Toads and Frogs.
#pragma once

#include "detail/builtin.h"

class gen_toads : public sumsolve::mcgs::builtin_strip<gen_toads> {
public:
    using builtin_strip::builtin_strip;
    gen_toads(const std::vector<int> &params, const std::string &board)
        : builtin_strip(sumsolve::mcgs::parse("gen_toads", sumsolve::mcgs::joined(params) + ':' + board)) {}

    int get_min_slide() const { return _number(0); }
    int get_max_slide() const { return _number(1); }
    int get_max_jump() const { return _number(2); }
    bool get_friendly_jump() const { return _number(3) != 0; }
};
