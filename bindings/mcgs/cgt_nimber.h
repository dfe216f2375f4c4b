// A heap of Nim.
#pragma once

#include "detail/builtin.h"

class nimber : public sumsolve::mcgs::builtin_impartial<nimber> {
public:
    using builtin_impartial::builtin_impartial;
    explicit nimber(int value) : builtin_impartial(sumsolve::mcgs::parse("nimber", std::to_string(value))) {}

    int value() const { return _number(0); }

    static int nim_sum(const std::vector<int> &heaps) {
        int sum = 0;
        for (int heap : heaps) sum ^= heap;
        return sum;
    }
};
