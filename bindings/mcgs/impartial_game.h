// A game in which both players have the same moves.
#pragma once

#include "game.h"

class impartial_game : public game {
public:
    virtual void play(const move &m) { game::play(m, BLACK); }
    void play(const move &m, bw) override { play(m); }

    using game::create_move_generator;
    virtual move_generator *create_move_generator() const = 0;

    bool is_impartial() const override { return true; }

    // The nim value. The engine sizes its own table.
    int search_with_tt(int /*index_bits*/ = 24) const {
        return static_cast<int>(sumsolve::mcgs::solver().nim_value(engine_game()).value());
    }

protected:
    move_generator *_create_move_generator_impl(bw) const override { return create_move_generator(); }
};
