// The switch {left | right} of two numbers. Once played, it is a number.
#pragma once

#include "cgt_dyadic_rational.h"

enum switch_kind {
    SWITCH_KIND_PROPER,
    SWITCH_KIND_PROPER_NORMALIZED,
    SWITCH_KIND_RATIONAL,
    SWITCH_KIND_CONVERTIBLE_NUMBER,
};

class switch_game : public sumsolve::mcgs::builtin<switch_game, game> {
public:
    explicit switch_game(const sumsolve::Game &g)
        : builtin(g), _left(sumsolve::mcgs::fraction_in(g.text().substr(0, g.text().find(',')))),
          _right(sumsolve::mcgs::fraction_in(g.text().substr(g.text().find(',') + 1))) {}
    switch_game(const fraction &left, const fraction &right)
        : builtin(sumsolve::mcgs::parse("switch_game", left.to_string() + ',' + right.to_string())), _left(left),
          _right(right) {}

    const fraction &left() const { return _left; }
    const fraction &right() const { return _right; }

    bool is_rational() const { return _game.ruleset_name() != "switch_game"; }
    fraction value() const {
        if (!is_rational()) throw std::logic_error("the switch has not been played");
        return sumsolve::mcgs::fraction_in(_game.text());
    }

    switch_kind kind() const {
        if (is_rational()) return SWITCH_KIND_RATIONAL;
        if (_left <= _right) return SWITCH_KIND_CONVERTIBLE_NUMBER;
        return _left == -_right ? SWITCH_KIND_PROPER_NORMALIZED : SWITCH_KIND_PROPER;
    }

protected:
    split_result _split_impl() const override {
        if (!is_rational()) return std::nullopt;
        return std::vector<game *>{new dyadic_rational(value())};
    }

private:
    fraction _left, _right;
};
