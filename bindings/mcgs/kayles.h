// A row of Kayles, or the rows that moves have left of it.
#pragma once

#include "detail/builtin.h"

class kayles : public sumsolve::mcgs::builtin_impartial<kayles> {
public:
    using builtin_impartial::builtin_impartial;
    explicit kayles(int pins) : builtin_impartial(sumsolve::mcgs::parse("kayles", std::to_string(pins))) {}

    // The longest row.
    int value() const {
        const std::vector<int> rows = sumsolve::mcgs::numbers_in(_game.text());
        return rows.empty() ? 0 : *std::max_element(rows.begin(), rows.end());
    }
    bool is_split() const { return _game.split().count() > 1; }

    // The nim value of a row.
    static int static_result(int pins) { return kayles(pins).search_with_tt(); }

protected:
    split_result _split_impl() const override { return _engine_split(); }
};
