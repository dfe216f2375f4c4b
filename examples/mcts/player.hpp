// A player: a search of its own, and before that a try at solving the position.
#pragma once

#include "beam.hpp"
#include "negamax.hpp"
#include "tree.hpp"

template <class Game>
class Player {
public:
    Player(Helps helps, std::uint64_t seed) : helps_(helps), search_(helps, helper_, seed) {}

    // A move in a position that has one, within so much processor time.
    Choice choose(const Game &game, std::chrono::duration<double> time) {
        const std::clock_t start = std::clock(), ticks = static_cast<std::clock_t>(time.count() * CLOCKS_PER_SEC);
        Choice choice{};
        if (helps_.has_negamax) choice.wins = negamax_.solve(game, start + ticks / 2, choice.move);
        if (helps_.solves) choice = helper_.solve(game, time);
        // In a lost position, sumsolve's move is the hardest to refute.
        if (choice.wins == true || (choice.wins == false && helps_.solves)) return choice;
        return search_.search(game, start + ticks);
    }

private:
    Helps helps_;
    Helper<Game> helper_;
    std::conditional_t<std::is_same_v<Game, Amazons>, Beam, Tree<Game>> search_;
    Negamax<Game> negamax_;
};
