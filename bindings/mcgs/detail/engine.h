// The way from game objects to the engine. game.h includes it.
#pragma once

#include <unordered_map>

#include "../game.h"

namespace sumsolve::mcgs {

inline Player to_player(bw color) {
    if (!is_black_white(color)) throw std::invalid_argument("a player is BLACK or WHITE");
    return color == BLACK ? Player::Left : Player::Right;
}

// Rules on game objects. A position is the number, in decimal, of a clone that is kept here. The engine calls them on
// the one thread that owns them.
class object_rules final : public Rules {
public:
    explicit object_rules(bool is_impartial) : _is_impartial(is_impartial) {}

    std::size_t size() const { return _objects.size(); }

    std::string position_of(const game &g) const {
        std::string identity = game::_identity_of(g);
        auto found = _numbers.find(identity);
        if (found == _numbers.end()) {
            _objects.push_back(std::unique_ptr<game>(g.clone()));
            found = _numbers.emplace(std::move(identity), _objects.size() - 1).first;
        }
        return std::to_string(found->second);
    }

    std::string name() const override { return "mcgs game"; }
    std::string parse(std::string_view text) const override { return std::string(text); }
    std::string print(std::string_view position) const override { return std::string(position); }
    bool is_impartial() const override { return _is_impartial; }

    // Moves are played on a copy, which an exception may leave in any state.
    void options(std::string_view position, Player player, Positions &options) const override {
        const bw color = player == Player::Left ? BLACK : WHITE;
        const std::unique_ptr<game> copy(_object(position).clone());
        const std::unique_ptr<move_generator> moves(copy->create_move_generator(color));
        for (; *moves; ++*moves) {
            copy->play(moves->gen_move(), color);
            options.add(position_of(*copy));
            copy->undo_move();
        }
    }

    std::string negative(std::string_view position) const override {
        return position_of(*std::unique_ptr<game>(_object(position).inverse()));
    }

    void split(std::string_view position, Positions &parts) const override {
        const split_result result = _object(position)._split_impl();
        if (!result) return parts.add(position);
        const std::vector<std::unique_ptr<game>> owned(result->begin(), result->end());
        for (const auto &part : owned) parts.add(position_of(*part));
    }

    std::string normal_form(std::string_view position) const override {
        const std::unique_ptr<game> copy(_object(position).clone());
        copy->normalize();
        return position_of(*copy);
    }

private:
    const game &_object(std::string_view position) const { return *_objects.at(std::stoul(std::string(position))); }

    bool _is_impartial;
    mutable std::vector<std::unique_ptr<game>> _objects;
    mutable std::unordered_map<std::string, std::size_t> _numbers;
};

// The solver behind all MCGS classes on this thread. Its cache carries over from one solve to the next, as MCGS's
// tables do. Set limits or techniques on it as on any other; a solve that is stopped throws.
inline Solver &solver() {
    thread_local Solver solver;
    return solver;
}

inline Game through_callbacks(const game &g) {
    // Past this many clones the next solve starts afresh, so that a long run does not grow for ever.
    constexpr std::size_t MOST_OBJECTS = 1 << 20;
    struct kept_rules {
        std::shared_ptr<object_rules> rules;
        std::optional<Ruleset> ruleset;
    };
    thread_local kept_rules kept[2];
    auto &[rules, ruleset] = kept[g.is_impartial()];
    if (!ruleset || rules->size() > MOST_OBJECTS) {
        if (ruleset) solver().cache().clear();
        ruleset.reset();
        rules = std::make_shared<object_rules>(g.is_impartial());
        ruleset.emplace(rules);
    }
    return ruleset->parse(rules->position_of(g));
}

} // namespace sumsolve::mcgs

inline sumsolve::Game game::engine_game() const { return sumsolve::mcgs::through_callbacks(*this); }
