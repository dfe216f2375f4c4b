// Comparisons. Each asks whether its first argument stands in the relation to the other game.
#pragma once

#include "bounds.h"
#include "sumgame.h"

namespace sumsolve::mcgs {

inline bool relates_to_zero(const Sum &sum, relation wanted) {
    const auto has = [&](Outcome outcome) { return solver().outcome(sum).value() == outcome; };
    switch (wanted) {
    case REL_EQUAL: return has(Outcome::P);
    case REL_FUZZY: return has(Outcome::N);
    case REL_LESS: return has(Outcome::R);
    case REL_GREATER: return has(Outcome::L);
    case REL_LESS_OR_EQUAL: return !solver().solve(sum, Player::Left).value();
    case REL_GREATER_OR_EQUAL: return !solver().solve(sum, Player::Right).value();
    default: throw std::invalid_argument("that relation cannot be tested");
    }
}

} // namespace sumsolve::mcgs

inline outcome_class get_sum_outcome(const sumgame &sum) {
    switch (sumsolve::mcgs::solver().outcome(sum.engine_sum()).value()) {
    case sumsolve::Outcome::L: return L;
    case sumsolve::Outcome::R: return R;
    case sumsolve::Outcome::N: return N;
    default: return P;
    }
}

inline bool sum_rel_zero(const sumgame &sum, relation wanted) {
    return sumsolve::mcgs::relates_to_zero(sum.engine_sum(), wanted);
}

inline bool sum_rel_game(const sumgame &sum, relation wanted, const game &other) {
    return sumsolve::mcgs::relates_to_zero(sum.engine_sum() - other.engine_game(), wanted);
}

inline bool sum_rel_sum(const sumgame &sum, relation wanted, const sumgame &other) {
    return sumsolve::mcgs::relates_to_zero(sum.engine_sum() - other.engine_sum(), wanted);
}

inline bool sum_rel_scale_game(const sumgame &sum, relation wanted, bound_scale scale, bound_t index) {
    return sum_rel_game(sum, wanted, *std::unique_ptr<game>(get_scale_game(index, scale)));
}
