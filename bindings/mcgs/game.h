// The base of all games, and of their move generators.
#pragma once

#include <typeinfo>

#include <sumsolve.hpp>

#include "cgt_basics.h"
#include "cgt_move.h"
#include "hashing.h"
#include "utilities.h"

class game;

// No value: the game does not split. No parts: it is 0. The caller deletes the parts.
typedef std::optional<std::vector<game *>> split_result;

// It starts on the first move.
class move_generator {
public:
    explicit move_generator(bw to_play) : _to_play(to_play) {}
    virtual ~move_generator() = default;

    virtual void operator++() = 0;
    virtual operator bool() const = 0;
    virtual move gen_move() const = 0;

    bw to_play() const { return _to_play; }
    bw opponent() const { return ::opponent(_to_play); }

private:
    bw _to_play;
};

namespace sumsolve::mcgs {
class object_rules;
}

class game {
public:
    virtual ~game() = default;

    virtual void play(const move &m, bw to_play) { _played.push_back(cgt_move::add_color(m, to_play)); }
    virtual void undo_move() {
        last_move();
        _played.pop_back();
    }
    // With its colour.
    move last_move() const {
        if (_played.empty()) throw std::logic_error("no move has been played");
        return _played.back();
    }
    int num_moves_played() const { return static_cast<int>(_played.size()); }

    move_generator *create_move_generator(bw to_play) const { return _create_move_generator_impl(to_play); }
    bool has_moves_for(bw to_play) const { return *std::unique_ptr<move_generator>(create_move_generator(to_play)); }
    bool has_moves() const { return has_moves_for(BLACK) || has_moves_for(WHITE); }

    virtual game *inverse() const = 0;
    virtual game *clone() const = 0;
    virtual bool is_impartial() const { return false; }

    // Without the parts in which nobody can move.
    split_result split() const {
        const split_result parts = _split_impl();
        if (!parts) return parts;
        std::vector<game *> alive;
        for (game *part : *parts) {
            if (part->has_moves()) alive.push_back(part);
            else delete part;
        }
        return alive;
    }

    void normalize() { _normalize_impl(); }
    void undo_normalize() { _undo_normalize_impl(); }

    virtual void print(std::ostream &out) const = 0;
    virtual void print_move(std::ostream &out, const move &m, ebw /*to_play*/) const { out << m; }
    std::string to_string() const {
        std::ostringstream out;
        print(out);
        return out.str();
    }

    hash_t get_local_hash() const { return std::hash<std::string>()(_identity_of(*this)); }

    // The present position for the engine. A game that is not built in gets there through callbacks.
    virtual sumsolve::Game engine_game() const;

protected:
    virtual move_generator *_create_move_generator_impl(bw to_play) const = 0;
    virtual void _init_hash(local_hash &hash) const = 0;
    virtual split_result _split_impl() const { return std::nullopt; }
    virtual void _normalize_impl() {}
    virtual void _undo_normalize_impl() {}
    // The engine orders games by itself, and never calls this.
    virtual relation _order_impl(const game * /*other*/) const { return REL_UNKNOWN; }

    // A hash is always made afresh, so code that would update one compiles and is skipped.
    bool _hash_updatable() const { return false; }
    local_hash &_get_hash_ref() const { throw std::logic_error("the hash is not updatable"); }
    void _mark_hash_updated() const {}

    // Equal for two games exactly when their classes and states are.
    static std::string _identity_of(const game &g) {
        local_hash hash;
        g._init_hash(hash);
        return std::string(typeid(g).name()) + '\0' + hash.bytes();
    }

private:
    friend class sumsolve::mcgs::object_rules;

    std::vector<move> _played;
};

inline std::ostream &operator<<(std::ostream &out, const game &g) {
    g.print(out);
    return out;
}

// Asserts, when it goes out of scope, that the game is as it was.
class assert_restore_game {
public:
    explicit assert_restore_game(const game &g) : _game(g), _hash(g.get_local_hash()) {}
    ~assert_restore_game() { assert(std::uncaught_exceptions() > 0 || _game.get_local_hash() == _hash); }

private:
    [[maybe_unused]] const game &_game;
    [[maybe_unused]] hash_t _hash;
};

#include "detail/engine.h"
