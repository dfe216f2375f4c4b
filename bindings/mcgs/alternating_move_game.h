// One game, with a player to move.
#pragma once

#include "game.h"

class alternating_move_game {
public:
    alternating_move_game(game &g, bw to_play) : _game(g), _to_play(to_play) {}

    bw to_play() const { return _to_play; }
    bw opponent() const { return ::opponent(_to_play); }
    void set_to_play(bw to_play) { _to_play = to_play; }

    // Whether the player to move wins.
    bool solve() const {
        return sumsolve::mcgs::solver().solve(_game.engine_game(), sumsolve::mcgs::to_player(_to_play)).value();
    }

private:
    game &_game;
    bw _to_play;
};
