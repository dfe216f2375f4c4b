// An alpha-beta search of the few best moves of each position. Random play says little in Amazons, so it has an evaluation.
#pragma once

#include <algorithm>
#include <ctime>

#include "helper.hpp"

class Beam {
public:
    Beam(Helps helps, Helper<Amazons> &helper, std::uint64_t) : helps_(helps), helper_(helper) {}

    Choice search(const Amazons &game, std::clock_t deadline) {
        Node root;
        deadline_ = deadline, is_late_ = false;
        expand(root, game, 3);
        for (int depth = 2; depth < 40 && !is_late_; ++depth) value(root, game, depth, -2 * won, 2 * won);
        return {root.children[0].move, std::nullopt};
    }

private:
    struct Node {
        Move move{};
        // For the player who has made the move.
        float guess = 0;
        bool is_expanded = false;
        // The best comes first. Each depth starts from the order that the last has left.
        std::vector<Node> children;
    };

    static constexpr float won = 1000;
    static constexpr std::size_t width = 8, own_steps = 6, rated_moves = 12;

    static void keep_best(std::vector<Node> &nodes, std::size_t count) {
        const auto end = nodes.begin() + std::min(count, nodes.size());
        std::partial_sort(nodes.begin(), end, nodes.end(), [](const Node &a, const Node &b) { return a.guess > b.guess; });
        nodes.erase(end, nodes.end());
    }

    static Node judged(Amazons game, Move move) {
        game.play(move);
        return {move, -game.lead(), false, {}};
    }

    // Puts the means of the settled regions in place of what the evaluation makes of them.
    void correct(Node &child, Amazons game) {
        game.play(child.move);
        const float before = game.lead(), settled = helper_.settle(game);
        child.guess += before - settled - game.lead();
    }

    // Without ratings it finds the best steps of an amazon, as if she shot no arrow, and then their best arrows.
    void expand(Node &node, const Amazons &game, std::size_t breadth) {
        node.is_expanded = true;
        found_.clear();
        if (helps_.rates) {
            helper_.rate(game, breadth * rated_moves, [&](Move move, float odds) { found_.emplace_back(judged(game, move)).guess += odds / 2; });
        } else {
            steps_.clear();
            game.each_step([&](int from, int to) { steps_.push_back(judged(game, move(from, to, to))); });
            keep_best(steps_, breadth * own_steps);
            for (const Node &step : steps_) game.each_arrow(step.move.from, step.move.to, [&](Move it) { found_.push_back(judged(game, it)); });
        }
        keep_best(found_, breadth * width);
        if (helps_.has_regions) std::for_each(found_.begin(), found_.end(), [&](Node &child) { correct(child, game); });
        keep_best(node.children = found_, found_.size());
        is_late_ = std::clock() >= deadline_;
    }

    // For the mover.
    float value(Node &node, const Amazons &game, int depth, float least, float most) {
        if (!node.is_expanded) {
            const auto wins = helps_.probes ? helper_.probe(game) : std::nullopt;
            if (wins.has_value()) return (*wins ? won : -won) / 2 - node.guess;
            expand(node, game, 1);
        }
        if (node.children.empty()) return -won;
        const auto is_worse = [](const Node &a, const Node &b) { return a.guess < b.guess; };
        if (depth == 1) return std::max_element(node.children.begin(), node.children.end(), is_worse)->guess;
        float best = -2 * won;
        for (auto child = node.children.begin(); child != node.children.end() && best < most && !is_late_; ++child) {
            Amazons after = game;
            after.play(child->move);
            const float own = -value(*child, after, depth - 1, -most, -std::max(least, best));
            if (own > best && !is_late_) best = own, std::rotate(node.children.begin(), child, child + 1);
        }
        return best;
    }

    Helps helps_;
    Helper<Amazons> &helper_;
    std::vector<Node> steps_, found_;
    std::clock_t deadline_ = 0;
    bool is_late_ = false;
};
