// The impartial version of a game. A move carries the colour that owns it.
#pragma once

#include "detail/builtin.h"
#include "global_options.h"

class impartial_game_wrapper : public impartial_game {
public:
    explicit impartial_game_wrapper(game *g, bool owns = false) : _game(g), _owned(owns ? g : nullptr) {}

    game *wrapped_game() const { return _game; }

    using impartial_game::play;
    void play(const move &m) override {
        _game->play(cgt_move::remove_color(m), cgt_move::get_color(m));
        game::play(cgt_move::remove_color(m), cgt_move::get_color(m));
    }
    void undo_move() override {
        game::undo_move();
        _game->undo_move();
    }

    using game::create_move_generator;
    move_generator *create_move_generator() const override {
        return __create_specific_move_generator(global::imp_wrapper_alternate_color());
    }
    // Black's moves and then White's, or with `alternate` one of each in turn.
    move_generator *__create_specific_move_generator(bool alternate) const {
        const std::unique_ptr<move_generator> black(_game->create_move_generator(BLACK));
        const std::unique_ptr<move_generator> white(_game->create_move_generator(WHITE));
        std::vector<move> moves;
        for (bw turn = BLACK; *black || *white; turn = alternate ? opponent(turn) : BLACK) {
            const bw color = (turn == BLACK ? bool(*black) : !*white) ? BLACK : WHITE;
            move_generator &next = color == BLACK ? *black : *white;
            moves.push_back(cgt_move::add_color(next.gen_move(), color));
            ++next;
        }
        return new sumsolve::mcgs::listed_moves(BLACK, std::move(moves));
    }

    game *inverse() const override { return clone(); }
    game *clone() const override {
        auto copy = std::make_unique<impartial_game_wrapper>(_game->clone(), true);
        copy->game::operator=(*this);
        return copy.release();
    }

    void print(std::ostream &out) const override { out << "[impartial_game_wrapper of " << *_game << ']'; }
    void print_move(std::ostream &out, const move &m, ebw) const override {
        _game->print_move(out, cgt_move::remove_color(m), cgt_move::get_color(m));
    }

    sumsolve::Game engine_game() const override { return _game->engine_game().impartial(); }

protected:
    void _init_hash(local_hash &hash) const override { sumsolve::mcgs::hash_text(hash, _identity_of(*_game)); }

private:
    game *_game;
    std::unique_ptr<game> _owned;
};
