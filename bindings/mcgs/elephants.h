// Elephants and Rhinos. A move is the pair (from, to).
#pragma once

#include "detail/builtin.h"

class elephants_move_generator : public sumsolve::mcgs::listed_moves {
public:
    elephants_move_generator(bw to_play, const std::array<std::vector<move>, 2> &by_color)
        : listed_moves(to_play, by_color.at(static_cast<std::size_t>(to_play))), _by_color(by_color) {}

    bool is_move(int from, int to, bw color) const {
        const std::vector<move> &moves = _by_color.at(static_cast<std::size_t>(color));
        const auto matches = [&](move m) { return cgt_move::move2_get_coord_1(m) == int_pair(from, to); };
        return std::any_of(moves.begin(), moves.end(), matches);
    }

private:
    std::array<std::vector<move>, 2> _by_color;
};

class elephants : public sumsolve::mcgs::builtin_strip<elephants> {
public:
    using builtin_strip::builtin_strip;
    explicit elephants(const std::string &board) : builtin_strip(sumsolve::mcgs::parse("elephants", board)) {}
    explicit elephants(const std::vector<int> &board) : elephants(sumsolve::mcgs::color_text(board)) {}

protected:
    std::optional<move> _pack(sumsolve::Move m) const override { return _from_to(m); }
    move_generator *_create_move_generator_impl(bw to_play) const override {
        return new elephants_move_generator(to_play, {_moves(BLACK), _moves(WHITE)});
    }
};
