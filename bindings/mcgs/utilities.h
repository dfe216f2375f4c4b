// Small logical helpers.
#pragma once

#include "cgt_basics.h"
#include "int_pair.h"

#define LOGICAL_IMPLIES(p, q) (!(p) || (q))

inline bool logical_iff(bool p, bool q) { return p == q; }

template <class Integer>
constexpr bool is_power_of_2(Integer n) {
    return n > 0 && (n & (n - 1)) == 0;
}
