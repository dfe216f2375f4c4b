// The classes of the built-in games: each object holds a game of the engine, and asks it everything.
#pragma once

#include "../grid.h"
#include "../impartial_game.h"
#include "../strip.h"
#include "text.h"

namespace sumsolve::mcgs {

class listed_moves : public move_generator {
public:
    listed_moves(bw to_play, std::vector<::move> moves) : move_generator(to_play), _moves(std::move(moves)) {}

    void operator++() override { ++_at; }
    operator bool() const override { return _at < _moves.size(); }
    ::move gen_move() const override { return _moves.at(_at); }

private:
    std::vector<::move> _moves;
    std::size_t _at = 0;
};

// MCGS's constructors take what its files take, and also an empty board after parameters.
inline Game parse(const char *name, const std::string &text) {
    const Ruleset ruleset = Ruleset::named(name);
    return !text.empty() && text.back() == ':' ? ruleset.parse(text) : ruleset.parse_strict(text);
}

inline void hash_text(local_hash &hash, const std::string &text) {
    for (std::size_t at = 0; at < text.size(); ++at) hash.toggle_value(at, text[at]);
}

// `Self` is the game's class, and has a constructor from a Game.
template <class Self, class Base>
class builtin : public Base {
public:
    void play(const ::move &m, bw to_play) override {
        _game.play(_decode(m, to_play));
        game::play(m, to_play);
        _changed();
    }
    void undo_move() override {
        game::undo_move();
        _game.undo();
        _changed();
    }

    game *inverse() const override { return new Self(_game.negative()); }
    game *clone() const override { return new Self(static_cast<const Self &>(*this)); }

    void print(std::ostream &out) const override { out << _game.mcgs_text(); }
    void print_move(std::ostream &out, const ::move &m, ebw to_play) const override {
        out << _game.move_text(_decode(m, to_play == WHITE ? WHITE : BLACK));
    }

    Game engine_game() const override { return _game; }

protected:
    template <class... Arguments>
    explicit builtin(const Game &g, const Arguments &...for_base) : Base(for_base...), _game(g) {}

    // MCGS's packing of a move, for the games whose moves programs take apart.
    virtual std::optional<::move> _pack(Move) const { return std::nullopt; }
    virtual void _changed() {}

    std::vector<::move> _moves(bw to_play) const {
        std::vector<::move> moves;
        for (const Move m : _game.moves(to_player(to_play))) moves.push_back(_encode(m));
        return moves;
    }
    move_generator *_create_move_generator_impl(bw to_play) const override {
        return new listed_moves(to_play, _moves(to_play));
    }

    void _init_hash(local_hash &hash) const override { hash_text(hash, _game.mcgs_text()); }

    split_result _engine_split() const {
        const std::vector<Game> parts = _game.split().games();
        if (parts.size() == 1 && parts[0].text() == _game.text()) return std::nullopt;
        std::vector<game *> objects;
        for (const Game &part : parts) objects.push_back(new Self(part));
        return objects;
    }

    // The number at `index` in the text of the position.
    int _number(std::size_t index) const { return numbers_in(_game.text()).at(index); }

    Game _game;

private:
    ::move _encode(Move m) const { return _pack(m).value_or(static_cast<::move>(m.code)); }

    Move _decode(::move packed, bw to_play) const {
        for (const Move m : _game.moves(to_player(to_play)))
            if (_encode(m) == packed) return m;
        throw Error(SUMSOLVE_ERROR_ILLEGAL_MOVE, "that is not a legal move in " + _game.mcgs_text());
    }
};

template <class Self>
class builtin_strip : public builtin<Self, strip> {
public:
    explicit builtin_strip(const Game &g) : builtin<Self, strip>(g, board_in(g.text())) {}

protected:
    void _changed() override { this->_set_board(colors_in(board_in(this->_game.text()))); }
    split_result _split_impl() const override { return this->_engine_split(); }

    // The cells, from 0, of a move "from-to".
    ::move _from_to(Move m) const {
        const std::vector<int> cells = numbers_in(this->_game.move_text(m));
        return cgt_move::move2_create(cells.at(0) - 1, cells.at(1) - 1);
    }
};

template <class Self, grid_type type = GRID_TYPE_COLOR>
class builtin_grid : public builtin<Self, grid> {
public:
    explicit builtin_grid(const Game &g) : builtin<Self, grid>(g, board_in(g.text()), type) {}

protected:
    void _changed() override { this->_read_board(board_in(this->_game.text())); }
    split_result _split_impl() const override { return this->_engine_split(); }
};

template <class Self>
class builtin_impartial : public builtin<Self, impartial_game> {
public:
    explicit builtin_impartial(const Game &g) : builtin<Self, impartial_game>(g) {}

    using builtin<Self, impartial_game>::play;
    void play(const ::move &m) override { play(m, BLACK); }

    using game::create_move_generator;
    move_generator *create_move_generator() const override { return this->_create_move_generator_impl(BLACK); }
};

} // namespace sumsolve::mcgs
