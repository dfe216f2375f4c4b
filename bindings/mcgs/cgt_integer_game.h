// An integer.
#pragma once

#include "detail/builtin.h"

class integer_game : public sumsolve::mcgs::builtin<integer_game, game> {
public:
    explicit integer_game(const sumsolve::Game &g) : builtin(g) {}
    explicit integer_game(int value) : builtin(sumsolve::mcgs::parse("integer_game", std::to_string(value))) {}

    int value() const { return _number(0); }
};
