// Every call that the players make of sumsolve. This is the part to copy.
#pragma once

#include <sumsolve.hpp>

#include "games.hpp"

// What a player uses besides its own search.
struct Helps {
    bool solves = false, probes = false, rates = false, has_regions = false, has_negamax = false;
};

struct Choice {
    Move move;
    // Whether the mover wins, if that is proved.
    std::optional<bool> wins;
};

template <class Game>
class Helper {
public:
    // Solves with half the time, unless that looks hopeless. An estimate may be too high.
    Choice solve(const Game &game, std::chrono::duration<double> time) {
        if (solver_.estimate(board(game), mover(game)) >= 3 * time) return {};
        solver_.set_time_limit(time / 2);
        const auto best = solver_.best_board_move(board_, mover(game));
        return {move(best.move->from, best.move->to, best.move->extra), best.wins};
    }

    std::optional<bool> probe(const Game &game) { return solver_.probe_board(board(game), mover(game)); }

    // Visits the `most` best moves, each with the logarithm of its odds against the first.
    template <class Visit>
    void rate(const Game &game, std::size_t most, Visit visit) {
        rated_.resize(most);
        rated_.resize(board(game).rated_moves(mover(game), rated_.data(), most));
        for (const auto &[mv, rating] : rated_) visit(move(mv.from, mv.to, mv.extra), (rating - rated_[0].rating) / 64.0f);
    }

    // Takes the regions whose means are known out of the game, and gives their worth to the mover. Of the hottest she gets half.
    float settle(Game &game) {
        const std::size_t count = solver_.regions(board(game), regions_, std::size(regions_));
        double mean = 0, hottest = 0;
        for (const sumsolve::Region *region = regions_; region < regions_ + count; ++region) {
            if (!region->is_known) continue;
            game.remove(typename Game::Set(Wide(region->cells.high) << 64 | region->cells.low));
            mean += region->mean, hottest = std::max(hottest, region->temperature);
        }
        return float((game.mover ? -mean : mean) + hottest / 2);
    }

private:
    static sumsolve::Player mover(const Game &game) { return game.mover ? sumsolve::Player::Right : sumsolve::Player::Left; }

    sumsolve::Board &board(const Game &game) {
        const auto bits = [](Wide set) { return sumsolve::Bits{std::uint64_t(set), std::uint64_t(set >> 64)}; };
        board_.set_bits(bits(game.pieces[0]), bits(game.pieces[1]), bits(game.blocked), Game::size);
        return board_;
    }

    // One solver serves the whole game: what it has learned of a region holds in every later position.
    sumsolve::Solver solver_;
    sumsolve::Board board_{Game::name, Game::size, Game::size};
    std::vector<sumsolve::RatedMove> rated_;
    sumsolve::Region regions_[128];
};
