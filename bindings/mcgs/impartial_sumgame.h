// The nim value of a sum of impartial games.
#pragma once

#include "impartial_game.h"
#include "sumgame.h"

inline int search_impartial_sumgame(const sumgame &sum) {
    return static_cast<int>(sumsolve::mcgs::solver().nim_value(sum.engine_sum()).value());
}
