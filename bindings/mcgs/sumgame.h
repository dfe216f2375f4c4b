// A sum of games, with a player to move. It borrows its games, and may outlive them.
#pragma once

#include "alternating_move_game.h"
#include "game.h"

class sumgame {
public:
    explicit sumgame(bw to_play) : _to_play(to_play) {}

    bw to_play() const { return _to_play; }
    bw opponent() const { return ::opponent(_to_play); }
    void set_to_play(bw to_play) { _to_play = to_play; }

    void add(game *g) { _games.push_back(g); }
    void add(const std::vector<game *> &games) { _games.insert(_games.end(), games.begin(), games.end()); }
    void pop(const game *g) {
        if (_games.empty() || _games.back() != g) throw std::invalid_argument("that game is not the last of the sum");
        _games.pop_back();
    }
    void pop(const std::vector<game *> &games) {
        for (auto g = games.rbegin(); g != games.rend(); ++g) pop(*g);
    }

    int num_total_games() const { return static_cast<int>(_games.size()); }
    game *subgame(int index) const { return _games.at(static_cast<std::size_t>(index)); }
    const std::vector<game *> &subgames() const { return _games; }

    // Whether the player to move wins.
    bool solve() const { return sumsolve::mcgs::solver().solve(engine_sum(), sumsolve::mcgs::to_player(_to_play)).value(); }

    // The present position for the engine.
    sumsolve::Sum engine_sum() const {
        sumsolve::Sum sum;
        for (const game *g : _games) sum.add(g->engine_game());
        return sum;
    }

private:
    std::vector<game *> _games;
    bw _to_play;
};

// Asserts, when it goes out of scope, that the sum has the games and the player that it had.
class assert_restore_sumgame {
public:
    explicit assert_restore_sumgame(const sumgame &sum) : _sum(sum), _before(sum) {}
    ~assert_restore_sumgame() {
        assert(std::uncaught_exceptions() > 0 ||
               (_sum.subgames() == _before.subgames() && _sum.to_play() == _before.to_play()));
    }

private:
    [[maybe_unused]] const sumgame &_sum;
    sumgame _before;
};
