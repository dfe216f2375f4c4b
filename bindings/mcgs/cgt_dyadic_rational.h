// A number p/q, always reduced. A move is the pair (p, q) before it.
#pragma once

#include "cgt_integer_game.h"
#include "fraction.h"

class dyadic_rational : public sumsolve::mcgs::builtin<dyadic_rational, game> {
public:
    explicit dyadic_rational(const sumsolve::Game &g) : builtin(g) {}
    explicit dyadic_rational(const fraction &f) : builtin(sumsolve::mcgs::parse("dyadic_rational", f.to_string())) {}
    dyadic_rational(int p, int q) : dyadic_rational(fraction(p, q)) {}

    fraction get_fraction() const { return sumsolve::mcgs::fraction_in(_game.text()); }
    int p() const { return get_fraction().top(); }
    int q() const { return get_fraction().bottom(); }

protected:
    // The second part has room for -2^30, but not for 2^30.
    std::optional<move> _pack(sumsolve::Move) const override {
        return cgt_move::move2_create(p(), q() == 1 << 30 ? -q() : q());
    }
    split_result _split_impl() const override {
        if (q() != 1) return std::nullopt;
        return std::vector<game *>{new integer_game(p())};
    }
};
