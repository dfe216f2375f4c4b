// A Monte-Carlo tree search with RAVE and a bias for mobility, which backs up proofs.
#pragma once

#include <algorithm>
#include <bitset>
#include <cmath>
#include <ctime>

#include "helper.hpp"

template <class Game>
class Tree {
public:
    Tree(Helps helps, Helper<Game> &helper, std::uint64_t seed) : helps_(helps), helper_(helper), random_{seed} {}

    Choice search(const Game &game, std::clock_t deadline) {
        nodes_.assign(1, Node{});
        expand(0, game);
        for (int round = 1; !nodes_[0].proof && (round % 32 || std::clock() < deadline); ++round) {
            played_[0].reset(), played_[1].reset();
            visit(0, game);
        }
        const Node &root = nodes_[0], *children = &nodes_[root.first];
        const auto is_worse = [](const Node &a, const Node &b) { return std::pair(a.proof, a.visits) < std::pair(b.proof, b.visits); };
        return {std::max_element(children, children + root.count, is_worse)->move,
                root.proof ? std::optional(root.proof < 0) : std::nullopt};
    }

private:
    // Wins and proofs are for the player who has made the move. RAVE counts the trials in which she has made it at any time.
    struct Node {
        Move move{};
        std::int8_t proof = 0;
        std::uint32_t first = 0, count = 0;
        float bias = 0, visits = 0, wins = 0, rave_visits = 20, rave_wins = 10;
    };

    static constexpr float visits_of_a_leaf = 4, rave_horizon = 1000, exploration = 0.06f, rating_weight = 0.15f;

    // Whether the player who has just moved wins one more trial.
    bool visit(std::uint32_t at, Game game) {
        if (!nodes_[at].first && !nodes_[at].proof && nodes_[at].visits >= visits_of_a_leaf) {
            const auto wins = helps_.probes ? helper_.probe(game) : std::nullopt;
            if (wins.has_value()) nodes_[at].proof = *wins ? -1 : 1;
            else expand(at, game);
        }
        const bool wins = nodes_[at].proof ? nodes_[at].proof > 0 : nodes_[at].first ? descend(at, game) : !play_out(game);
        nodes_[at].visits += 1, nodes_[at].wins += wins;
        return wins;
    }

    bool descend(std::uint32_t at, Game &game) {
        const std::uint32_t first = nodes_[at].first, end = first + nodes_[at].count;
        std::uint32_t best = 0;
        float best_score = -INFINITY;
        for (std::uint32_t child = first; child < end; ++child) {
            const Node &it = nodes_[child];
            const float weight = rave_horizon / (rave_horizon + it.rave_visits);
            const float score = (it.wins + weight * it.rave_wins) / (it.visits + weight * it.rave_visits) +
                                (exploration + it.bias) / std::sqrt(it.visits + 1);
            if (score > best_score && !it.proof) best = child, best_score = score;
        }
        if (!best) return nodes_[at].proof = 1, true;
        const int mover = game.mover;
        game.play(nodes_[best].move);
        const bool mover_wins = visit(best, game);
        played_[mover].set(Game::number(nodes_[best].move));
        for (Node *it = &nodes_[first]; it < nodes_.data() + end; ++it) {
            const float is_played = played_[mover][Game::number(it->move)];
            it->rave_visits += is_played, it->rave_wins += is_played * mover_wins;
        }
        if (nodes_[best].proof > 0) nodes_[at].proof = -1;
        return !mover_wins;
    }

    void expand(std::uint32_t at, const Game &game) {
        const std::size_t first = nodes_.size();
        float total = 0;
        const auto add = [&](Move move, float odds) {
            Game after = game;
            after.play(move);
            nodes_.emplace_back().move = move;
            total += nodes_.back().bias = rating_weight * odds + Game::mobility_weight * after.mobility();
        };
        if (helps_.rates) {
            helper_.rate(game, Game::numbers, add);
        } else {
            moves_.clear();
            game.moves(moves_);
            for (const Move move : moves_) add(move, 0);
        }
        Node &node = nodes_[at];
        node.first = first, node.count = nodes_.size() - first, node.proof = !node.count;
        for (std::size_t child = first; child < nodes_.size(); ++child) nodes_[child].bias -= total / node.count;
    }

    // Whether the mover wins. Settled regions are spare moves, of which a fraction is a chance.
    bool play_out(Game &game) {
        const int player = game.mover;
        const int lead = helps_.has_regions ? int(std::floor(helper_.settle(game) + random_.below(256) / 256.0f)) : 0;
        int spare[2] = {0, 0};
        spare[player ^ (lead < 0)] = std::abs(lead);
        for (Move move;;) {
            const int mover = game.mover;
            if (game.choose_at_random(random_, move)) played_[mover].set(Game::number(move)), game.play(move);
            else if (spare[mover]--) game.mover ^= 1;
            else return mover != player;
        }
    }

    Helps helps_;
    Helper<Game> &helper_;
    Random random_;
    std::vector<Node> nodes_;
    std::vector<Move> moves_;
    std::bitset<Game::numbers> played_[2];
};
