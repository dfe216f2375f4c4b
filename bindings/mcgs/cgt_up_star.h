// A multiple of up, with or without a star.
#pragma once

#include "detail/builtin.h"

class up_star : public sumsolve::mcgs::builtin<up_star, game> {
public:
    explicit up_star(const sumsolve::Game &g) : builtin(g) {}
    up_star(int ups, bool star) : builtin(sumsolve::mcgs::parse("up_star", std::to_string(ups) + (star ? ",*" : ""))) {}

    int num_ups() const { return sumsolve::mcgs::numbers_in(to_string()).at(0); }
    bool has_star() const { return to_string().back() == '*'; }
};
