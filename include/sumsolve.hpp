// sumsolve for C++17: a header-only layer on sumsolve.h, which documents each function under the same name.
//
// - Every class owns its handle. Games and sums are values; a moved-from object may only be assigned or destroyed.
// - Errors are thrown as sumsolve::Error. A question that reaches a limit is no error: see Answer.
// - An exception from your rules or callback never passes through the library. It is thrown again by the call that
//   led to it; if it arose on a further thread of a solver, that call throws an Error with its text.
// - Without exceptions, an error is treated as one that nobody catches: SUMSOLVE_ON_ERROR(error), which prints it unless
//   you define it first, and then std::terminate. To go on after one, pass handle() to the C function.
//
// Licence: MIT OR Apache-2.0

#ifndef SUMSOLVE_HPP
#define SUMSOLVE_HPP

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sumsolve.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define SUMSOLVE_HAS_EXCEPTIONS 1
#else
#define SUMSOLVE_HAS_EXCEPTIONS 0
#endif

#ifndef SUMSOLVE_ON_ERROR
#define SUMSOLVE_ON_ERROR(error) std::fprintf(stderr, "sumsolve: %s\n", (error).what())
#endif

namespace sumsolve {

// ---------------------------------------------------------------------------------------------------------------------
// Errors and answers
// ---------------------------------------------------------------------------------------------------------------------

class Error : public std::runtime_error {
public:
    Error(sumsolve_status status, const std::string &message, std::optional<std::size_t> offset = std::nullopt)
        : std::runtime_error(message), status_(status), offset_(offset) {}

    sumsolve_status status() const noexcept { return status_; }
    // The place of the fault in the text of a position, in bytes.
    std::optional<std::size_t> offset() const noexcept { return offset_; }

private:
    sumsolve_status status_;
    std::optional<std::size_t> offset_;
};

namespace detail {

[[noreturn]] inline void fail(const Error &error) {
#if SUMSOLVE_HAS_EXCEPTIONS
    throw error;
#else
    SUMSOLVE_ON_ERROR(error);
    std::terminate();
#endif
}

} // namespace detail

enum class StopReason {
    None = SUMSOLVE_STOP_NONE,
    Time = SUMSOLVE_STOP_TIME,
    Nodes = SUMSOLVE_STOP_NODES,
    Callback = SUMSOLVE_STOP_CALLBACK,
    Interrupt = SUMSOLVE_STOP_INTERRUPT,
    Memory = SUMSOLVE_STOP_MEMORY,
};

// A proved answer, or the reason why there is none. It has no conversion to bool, which could be taken for the answer.
template <class T>
class [[nodiscard]] Answer {
public:
    explicit Answer(T value) : value_(std::move(value)) {}
    explicit Answer(StopReason reason) : reason_(reason) {}

    bool is_solved() const noexcept { return value_.has_value(); }
    StopReason stop_reason() const noexcept { return reason_; }

    // Throws an Error with SUMSOLVE_STOPPED if there is no answer.
    T value() const {
        if (!value_) detail::fail(Error(SUMSOLVE_STOPPED, "the search was stopped before it had an answer"));
        return *value_;
    }

private:
    std::optional<T> value_;
    StopReason reason_ = StopReason::None;
};

namespace detail {

// What a callback threw on this thread, on its way round the library.
inline thread_local std::exception_ptr thrown;

inline void rethrow_unless_ok(sumsolve_status status) {
    const std::exception_ptr exception = std::exchange(thrown, nullptr);
    if (exception && status != SUMSOLVE_OK) std::rethrow_exception(exception);
}

inline void check(sumsolve_status status) {
    rethrow_unless_ok(status);
    if (status == SUMSOLVE_OK) return;
    const std::ptrdiff_t offset = sumsolve_last_error_offset();
    if (offset < 0) detail::fail(Error(status, sumsolve_last_error()));
    detail::fail(Error(status, sumsolve_last_error(), static_cast<std::size_t>(offset)));
}

template <auto free>
struct Freer {
    template <class T>
    void operator()(T *pointer) const noexcept { free(pointer); }
};

template <class T, auto free>
using Owned = std::unique_ptr<T, Freer<free>>;

// The output of a C function, which is its last argument.
template <class T, class Function, class... Inputs>
T get(Function function, Inputs... inputs) {
    T output{};
    check(function(inputs..., &output));
    return output;
}

template <class Function, class... Inputs>
std::string text(Function function, Inputs... inputs) {
    return Owned<char, sumsolve_string_free>(get<char *>(function, inputs...)).get();
}

// C would read only up to a NUL, and so take a bad text for another.
inline const char *c_text(const std::string &text) {
    const std::size_t nul = text.find('\0');
    if (nul != std::string::npos) detail::fail(Error(SUMSOLVE_ERROR_SYNTAX, "the text holds a NUL", nul));
    return text.c_str();
}

} // namespace detail

inline std::string version() { return sumsolve_version(); }

// ---------------------------------------------------------------------------------------------------------------------
// Players, outcomes and moves
// ---------------------------------------------------------------------------------------------------------------------

enum class Player { Left = SUMSOLVE_LEFT, Right = SUMSOLVE_RIGHT };

constexpr Player opponent(Player player) { return player == Player::Left ? Player::Right : Player::Left; }

enum class Outcome { L = SUMSOLVE_OUTCOME_L, R = SUMSOLVE_OUTCOME_R, N = SUMSOLVE_OUTCOME_N, P = SUMSOLVE_OUTCOME_P };

inline std::ostream &operator<<(std::ostream &out, Player player) {
    return out << (player == Player::Left ? "Left" : "Right");
}
inline std::ostream &operator<<(std::ostream &out, Outcome outcome) { return out << "LRNP"[static_cast<int>(outcome)]; }

// A move has a meaning only in the position that listed it.
struct Move {
    std::uint64_t code;
    // The game's place in its sum.
    std::uint32_t index;
    Player player;

    friend bool operator==(Move a, Move b) { return a.code == b.code && a.index == b.index && a.player == b.player; }
    friend bool operator!=(Move a, Move b) { return !(a == b); }
};

using Moves = std::vector<Move>;
using CellMove = sumsolve_cell_move;

enum class Scoring { Margin = SUMSOLVE_SCORING_MARGIN, Territory = SUMSOLVE_SCORING_TERRITORY };

enum class Method {
    Combined = SUMSOLVE_METHOD_COMBINED,
    Dfpn = SUMSOLVE_METHOD_DFPN,
    Wpns = SUMSOLVE_METHOD_WPNS,
    AlphaBeta = SUMSOLVE_METHOD_ALPHA_BETA,
    Mcts = SUMSOLVE_METHOD_MCTS,
};

// What is known of the score of the player to move, whether or not a limit was reached.
struct Score {
    std::int64_t lower, upper;
    std::optional<Move> best_move;
    bool is_proved_best;
    StopReason stop_reason;

    // The score, if the bounds meet.
    std::optional<std::int64_t> exact() const { return lower == upper ? std::optional(lower) : std::nullopt; }
};

// The nim values of an octal game repeat after `length` heaps, from the heap `start` on.
struct Period {
    std::uint32_t start, length;
};

struct RankedMove {
    Move move;
    std::int64_t lower, upper;
};

// What to play, whether or not a limit was reached.
template <class M>
struct BestMove {
    // Whether the player to move wins, if that is proved. If she does, `move` wins.
    std::optional<bool> wins;
    std::optional<M> move;
    StopReason stop_reason;
};

using RatedMove = sumsolve_rated_move;
using Bits = sumsolve_bits;
using Region = sumsolve_region;

namespace detail {

inline std::optional<bool> from_c(sumsolve_verdict verdict) {
    return verdict == SUMSOLVE_VERDICT_UNKNOWN ? std::nullopt : std::optional(verdict == SUMSOLVE_VERDICT_WIN);
}
inline CellMove from_c(CellMove move) { return move; }
inline sumsolve_player to_c(Player player) { return static_cast<sumsolve_player>(player); }
inline sumsolve_move to_c(Move move) { return {move.code, move.index, to_c(move.player)}; }
inline Move from_c(sumsolve_move move) { return {move.code, move.index, static_cast<Player>(move.player)}; }

inline Moves take_moves(sumsolve_move *array, std::size_t count) {
    const Owned<sumsolve_move, sumsolve_moves_free> owned(array);
    Moves moves;
    moves.reserve(count);
    for (std::size_t at = 0; at < count; ++at) moves.push_back(from_c(array[at]));
    return moves;
}

template <class Function, class... Inputs>
Moves moves(Function function, Inputs... inputs) {
    sumsolve_move *array = nullptr;
    const auto count = get<std::size_t>(function, inputs..., &array);
    return take_moves(array, count);
}

// A handle that is copied by its clone function.
template <class T, auto clone, auto free>
class Value {
public:
    // Takes over a handle from the C API.
    explicit Value(T *handle) noexcept : handle_(handle) {}
    Value(const Value &other) : handle_(get<T *>(clone, other.handle())) {}
    Value(Value &&) noexcept = default;
    Value &operator=(Value other) noexcept {
        handle_.swap(other.handle_);
        return *this;
    }

    // For the C API. The object still owns it.
    T *handle() noexcept { return handle_.get(); }
    const T *handle() const noexcept { return handle_.get(); }

private:
    Owned<T, free> handle_;
};

} // namespace detail

// ---------------------------------------------------------------------------------------------------------------------
// Games and sums
// ---------------------------------------------------------------------------------------------------------------------

class Ruleset;
class Sum;

// A position of some ruleset, with play and undo.
class Game : public detail::Value<sumsolve_game, sumsolve_game_clone, sumsolve_game_free> {
public:
    using Value::Value;
    // A position of a built-in ruleset, such as Game("clobber", "XO|OX").
    Game(const std::string &ruleset, const std::string &text)
        : Value(detail::get<sumsolve_game *>(sumsolve_game_parse, detail::c_text(ruleset), detail::c_text(text))) {}
    // The cells are values of sumsolve_cell, row by row.
    static Game from_cells(const std::string &ruleset, std::size_t rows, std::size_t columns,
                           const std::vector<std::int8_t> &cells, const std::vector<std::uint32_t> &parameters = {}) {
        if (cells.size() != rows * columns)
            detail::fail(Error(SUMSOLVE_ERROR_INVALID_ARGUMENT, "the cells do not fit the board"));
        return Game(detail::get<sumsolve_game *>(sumsolve_game_from_cells, detail::c_text(ruleset), rows, columns,
                                                 cells.data(), parameters.data(), parameters.size()));
    }

    std::string ruleset_name() const { return detail::text(sumsolve_game_ruleset_name, handle()); }
    std::string rules_text() const { return detail::text(sumsolve_game_rules_text, handle()); }
    std::string text() const { return detail::text(sumsolve_game_text, handle()); }
    std::string mcgs_text() const { return detail::text(sumsolve_game_mcgs_text, handle()); }
    bool is_impartial() const { return detail::get<bool>(sumsolve_game_is_impartial, handle()); }
    Game impartial() const { return Game(detail::get<sumsolve_game *>(sumsolve_game_impartial, handle())); }
    Game negative() const { return Game(detail::get<sumsolve_game *>(sumsolve_game_negative, handle())); }
    Sum split() const;

    Moves moves(Player player) const { return detail::moves(sumsolve_game_moves, handle(), detail::to_c(player)); }
    std::string move_text(Move move) const {
        return detail::text(sumsolve_game_move_text, handle(), detail::to_c(move));
    }
    Move parse_move(Player player, const std::string &text) const {
        return detail::from_c(
            detail::get<sumsolve_move>(sumsolve_game_parse_move, handle(), detail::to_c(player), detail::c_text(text)));
    }
    CellMove move_cells(Move move) const {
        return detail::get<CellMove>(sumsolve_game_move_cells, handle(), detail::to_c(move));
    }
    Move cell_move(Player player, CellMove cells) const {
        return detail::from_c(detail::get<sumsolve_move>(sumsolve_game_cell_move, handle(), detail::to_c(player), cells));
    }
    void play(Move move) { detail::check(sumsolve_game_play(handle(), detail::to_c(move))); }
    void undo() { detail::check(sumsolve_game_undo(handle())); }
};

// Games played side by side. A game converts to the sum of it alone.
class Sum : public detail::Value<sumsolve_sum, sumsolve_sum_clone, sumsolve_sum_free> {
public:
    using Value::Value;
    Sum() : Value(detail::get<sumsolve_sum *>(sumsolve_sum_new)) {}
    Sum(const Game &game) : Sum() { add(game); }

    // Reads titles and positions, such as "[clobber_1xn] XXO OX [nimber] 2".
    static Sum parse(const std::string &text) {
        return Sum(detail::get<sumsolve_sum *>(sumsolve_sum_parse, detail::c_text(text)));
    }
    // The same, where the names of these rulesets are titles too.
    static Sum parse(const std::string &text, const std::vector<Ruleset> &rulesets);

    void add(const Game &game) { detail::check(sumsolve_sum_add(handle(), game.handle())); }
    void remove(std::size_t index) { detail::check(sumsolve_sum_remove(handle(), index)); }
    std::size_t count() const { return detail::get<std::size_t>(sumsolve_sum_count, handle()); }
    Game game(std::size_t index) const { return Game(detail::get<sumsolve_game *>(sumsolve_sum_game, handle(), index)); }
    std::vector<Game> games() const {
        std::vector<Game> games;
        for (std::size_t index = 0, end = count(); index < end; ++index) games.push_back(game(index));
        return games;
    }

    std::string text() const { return detail::text(sumsolve_sum_text, handle()); }
    bool is_impartial() const { return detail::get<bool>(sumsolve_sum_is_impartial, handle()); }
    Sum negative() const { return Sum(detail::get<sumsolve_sum *>(sumsolve_sum_negative, handle())); }
    Sum split() const { return Sum(detail::get<sumsolve_sum *>(sumsolve_sum_split, handle())); }

    Moves moves(Player player) const { return detail::moves(sumsolve_sum_moves, handle(), detail::to_c(player)); }
    std::string move_text(Move move) const { return detail::text(sumsolve_sum_move_text, handle(), detail::to_c(move)); }
    Move parse_move(Player player, const std::string &text) const {
        return detail::from_c(
            detail::get<sumsolve_move>(sumsolve_sum_parse_move, handle(), detail::to_c(player), detail::c_text(text)));
    }
    void play(Move move) { detail::check(sumsolve_sum_play(handle(), detail::to_c(move))); }
    void undo() { detail::check(sumsolve_sum_undo(handle())); }

    Sum &operator+=(const Sum &other) {
        for (const Game &game : other.games()) add(game);
        return *this;
    }
    Sum &operator-=(const Sum &other) { return *this += other.negative(); }
};

inline Sum Game::split() const { return Sum(detail::get<sumsolve_sum *>(sumsolve_game_split, handle())); }

inline Game operator-(const Game &game) { return game.negative(); }
inline Sum operator-(const Sum &sum) { return sum.negative(); }
inline Sum operator+(Sum a, const Sum &b) { return std::move(a += b); }
inline Sum operator-(Sum a, const Sum &b) { return std::move(a -= b); }
inline std::ostream &operator<<(std::ostream &out, const Sum &sum) { return out << sum.text(); }

// A board of any game on a grid or a strip, which is changed in place. It starts empty, or as a game.
class Board : public detail::Value<sumsolve_board, sumsolve_board_clone, sumsolve_board_free> {
public:
    using Value::Value;
    Board(const std::string &ruleset, std::size_t rows, std::size_t columns)
        : Value(detail::get<sumsolve_board *>(sumsolve_board_new, detail::c_text(ruleset), rows, columns)) {}
    // A program that makes its boards so, and asks only about boards, links no other game.
    static Board amazons(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_amazons, rows, columns); }
    static Board cannibal_clobber(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_cannibal_clobber, rows, columns); }
    static Board clobber(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_clobber, rows, columns); }
    static Board clobber_1xn(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_clobber_1xn, rows, columns); }
    static Board domineering(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_domineering, rows, columns); }
    static Board elephants(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_elephants, rows, columns); }
    static Board fission(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_fission, rows, columns); }
    static Board konane(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_konane, rows, columns); }
    static Board nogo(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_nogo, rows, columns); }
    static Board nogo_1xn(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_nogo_1xn, rows, columns); }
    static Board sheep(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_sheep, rows, columns); }
    static Board ski_jumps(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_ski_jumps, rows, columns); }
    static Board toads_and_frogs(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_toads_and_frogs, rows, columns); }
    static Board toppling_dominoes(std::size_t rows, std::size_t columns) { return of(sumsolve_board_new_toppling_dominoes, rows, columns); }
    static Board from_game(const Game &game) {
        return Board(detail::get<sumsolve_board *>(sumsolve_board_from_game, game.handle()));
    }

    void set_cells(const std::int8_t *cells, std::size_t count) {
        detail::check(sumsolve_board_set_cells(handle(), cells, count));
    }
    void set_cells(const std::vector<std::int8_t> &cells) { set_cells(cells.data(), cells.size()); }
    void set_bits(Bits left, Bits right, Bits blocked, std::size_t stride) {
        detail::check(sumsolve_board_set_bits(handle(), left, right, blocked, stride));
    }
    void play(Player player, CellMove move) { detail::check(sumsolve_board_play(handle(), detail::to_c(player), move)); }
    void undo() { detail::check(sumsolve_board_undo(handle())); }
    // Writes the best moves into your array, the best first, and returns their number.
    std::size_t rated_moves(Player player, RatedMove *moves, std::size_t capacity) {
        return detail::get<std::size_t>(sumsolve_board_rated_moves, handle(), detail::to_c(player), moves, capacity);
    }
    Game game() const { return Game(detail::get<sumsolve_game *>(sumsolve_board_game, handle())); }

private:
    template <class Function>
    static Board of(Function function, std::size_t rows, std::size_t columns) {
        return Board(detail::get<sumsolve_board *>(function, rows, columns));
    }
};

// ---------------------------------------------------------------------------------------------------------------------
// Your own game
// ---------------------------------------------------------------------------------------------------------------------

// The list that Rules::options or Rules::split fills.
class Positions {
public:
    explicit Positions(sumsolve_reply *reply) noexcept : reply_(reply) {}
    void add(std::string_view position) { detail::check(sumsolve_reply_add(reply_, position.data(), position.size())); }
    // Adds `count` positions that have a NUL between each two.
    void add_all(std::string_view positions, std::size_t count) {
        detail::check(sumsolve_reply_add_all(reply_, positions.data(), positions.size(), count));
    }

private:
    sumsolve_reply *reply_;
};

// The list that the function of Ruleset::of_heaps fills with the moves in one heap. A heap of 0 is no heap.
class HeapOptions {
public:
    void add(std::uint32_t first = 0, std::uint32_t second = 0) {
        pairs_.push_back(first);
        pairs_.push_back(second);
    }
    void add(const std::vector<std::uint32_t> &heaps) { others_.push_back(heaps); }
    void send(sumsolve_reply *reply) const {
        detail::check(sumsolve_reply_add_heaps(reply, pairs_.data(), 2, pairs_.size() / 2));
        for (const auto &heaps : others_) detail::check(sumsolve_reply_add_heaps(reply, heaps.data(), heaps.size(), 1));
    }

private:
    std::vector<std::uint32_t> pairs_;
    std::vector<std::vector<std::uint32_t>> others_;
};

// The vertices in an order under which isomorphic graphs become equal. Vertex k has labels[k].
inline std::vector<std::size_t> graph_order(const std::vector<std::uint32_t> &labels,
                                            const std::vector<std::pair<std::size_t, std::size_t>> &edges) {
    std::vector<std::size_t> ends, order(labels.size());
    for (const auto &[a, b] : edges) ends.insert(ends.end(), {a, b});
    detail::check(sumsolve_graph_order(labels.data(), labels.size(), ends.data(), edges.size(), order.data()));
    return order;
}

// numerator/denominator + ups * up + *nimber. The denominator is a power of two.
struct ExactValue {
    std::int64_t numerator = 0;
    std::uint64_t denominator = 1;
    std::int32_t ups = 0;
    std::uint32_t nimber = 0;
};

namespace detail {

// Set by the default of Rules::negative.
inline thread_local bool lacks_negative = false;

} // namespace detail

// The base of a game of your own. A position is a string of any bytes. The laws, and the threads that call these
// functions, are those of sumsolve_rules. To fail, throw.
class Rules {
public:
    virtual ~Rules() = default;

    virtual std::string name() const = 0;
    virtual std::string parse(std::string_view text) const = 0;
    virtual std::string print(std::string_view position) const = 0;
    virtual void options(std::string_view position, Player player, Positions &options) const = 0;

    virtual std::string negative(std::string_view /*position*/) const {
        detail::lacks_negative = true;
        return {};
    }
    virtual void split(std::string_view position, Positions &parts) const { parts.add(position); }
    virtual std::string normal_form(std::string_view position) const { return std::string(position); }
    virtual std::optional<ExactValue> exact_value(std::string_view /*position*/) const { return std::nullopt; }
    virtual std::optional<std::string> move_text(std::string_view /*position*/, Player, std::size_t /*index*/) const {
        return std::nullopt;
    }
    virtual bool keeps_game_tree() const { return false; }
    virtual bool is_impartial() const { return false; }
};

namespace detail {

// The callbacks for a Rules object. Their payload is a SharedRules.
struct Callbacks {
    using SharedRules = std::shared_ptr<const Rules>;
    using Bytes = const std::uint8_t *;

    static std::string_view view(Bytes position, std::size_t length) {
        return {reinterpret_cast<const char *>(position), length};
    }

    template <class Body>
    static sumsolve_status run(void *payload, sumsolve_reply *reply, Body body) noexcept {
        Positions results(reply);
        return caught(reply, [&] { body(**static_cast<SharedRules *>(payload), results); });
    }

    template <class Body>
    static sumsolve_status caught([[maybe_unused]] sumsolve_reply *reply, Body body) noexcept {
#if SUMSOLVE_HAS_EXCEPTIONS
        try {
            body();
            return SUMSOLVE_OK;
        } catch (const std::exception &error) {
            thrown = std::current_exception();
            return sumsolve_reply_fail(reply, error.what());
        } catch (...) {
            thrown = std::current_exception();
            return sumsolve_reply_fail(reply, "an exception that is not a std::exception");
        }
#else
        body();
        return SUMSOLVE_OK;
#endif
    }

    template <std::string (Rules::*method)(std::string_view) const>
    static sumsolve_status one(void *payload, Bytes position, std::size_t length, sumsolve_reply *reply) {
        return run(payload, reply, [&](auto &rules, auto &out) {
            lacks_negative = false;
            const std::string result = (rules.*method)(view(position, length));
            if (!std::exchange(lacks_negative, false)) out.add(result);
        });
    }

    static sumsolve_rules table() {
        sumsolve_rules table{};
        table.version = SUMSOLVE_RULES_VERSION;
        table.parse = [](void *payload, const char *text, sumsolve_reply *reply) {
            return run(payload, reply, [&](auto &rules, auto &out) { out.add(rules.parse(text)); });
        };
        table.print = one<&Rules::print>;
        table.negative = one<&Rules::negative>;
        table.normal_form = one<&Rules::normal_form>;
        table.options = [](void *payload, Bytes position, size_t length, sumsolve_player player, sumsolve_reply *reply) {
            return run(payload, reply, [&](auto &rules, auto &out) {
                rules.options(view(position, length), static_cast<Player>(player), out);
            });
        };
        table.split = [](void *payload, Bytes position, size_t length, sumsolve_reply *reply) {
            return run(payload, reply, [&](auto &rules, auto &out) { rules.split(view(position, length), out); });
        };
        table.exact_value = [](void *payload, Bytes position, size_t length, sumsolve_reply *reply) {
            return run(payload, reply, [&](auto &rules, auto &) {
                const std::optional<ExactValue> value = rules.exact_value(view(position, length));
                if (value) sumsolve_reply_set_value(reply, value->numerator, value->denominator, value->ups, value->nimber);
            });
        };
        table.move_text = [](void *payload, Bytes position, size_t length, sumsolve_player player, size_t index,
                             sumsolve_reply *reply) {
            return run(payload, reply, [&](auto &rules, auto &out) {
                if (auto text = rules.move_text(view(position, length), static_cast<Player>(player), index)) out.add(*text);
            });
        };
        table.free_payload = [](void *payload) noexcept { delete static_cast<SharedRules *>(payload); };
        return table;
    }

    static sumsolve_ruleset *ruleset(SharedRules rules) {
        if (!rules) detail::fail(Error(SUMSOLVE_ERROR_NULL_POINTER, "the rules are null"));
        const std::string name = rules->name();
        sumsolve_rules filled = table();
        filled.name = c_text(name);
        filled.keeps_game_tree = rules->keeps_game_tree();
        filled.is_impartial = rules->is_impartial();
        auto payload = std::make_unique<SharedRules>(std::move(rules));
        auto *handle = get<sumsolve_ruleset *>(sumsolve_ruleset_new, &filled, payload.get());
        payload.release();
        return handle;
    }
};

} // namespace detail

// Positions that are made one at a time.
class Listing {
public:
    explicit Listing(sumsolve_listing *handle) : handle_(handle) {}
    std::optional<Game> next() {
        auto *game = detail::get<sumsolve_game *>(sumsolve_listing_next, handle_.get());
        return game ? std::optional(Game(game)) : std::nullopt;
    }
    // Stopped once it has passed over so many illegal or symmetric positions.
    Answer<std::optional<Game>> next_within(std::uint64_t tries) {
        sumsolve_game *game = nullptr;
        const sumsolve_status status = sumsolve_listing_next_within(handle_.get(), tries, &game);
        if (status == SUMSOLVE_STOPPED) return Answer<std::optional<Game>>(StopReason::Nodes);
        detail::check(status);
        return Answer(game ? std::optional(Game(game)) : std::nullopt);
    }

private:
    detail::Owned<sumsolve_listing, sumsolve_listing_free> handle_;
};

// The rules of one game. Copies are the same ruleset.
class Ruleset {
public:
    explicit Ruleset(sumsolve_ruleset *handle) : handle_(handle, sumsolve_ruleset_free) {}
    // Your own game. The rules live as long as the ruleset, its games and the caches that have met them.
    explicit Ruleset(std::shared_ptr<const Rules> rules) : Ruleset(detail::Callbacks::ruleset(std::move(rules))) {}

    // Your own game on a strip or a grid, from rules such as "game pairs\nBoth: .. -> ## all".
    static Ruleset from_text(const std::string &rules) {
        return Ruleset(detail::get<sumsolve_ruleset *>(sumsolve_ruleset_from_text, detail::c_text(rules)));
    }
    // Your own impartial game on heaps. To fail, `options` throws.
    static Ruleset of_heaps(const std::string &name, std::function<void(std::uint32_t heap, HeapOptions &)> options) {
        using Options = decltype(options);
        const sumsolve_heap_callback call = [](void *payload, std::uint32_t heap, sumsolve_reply *reply) {
            return detail::Callbacks::caught(reply, [&] {
                HeapOptions list;
                (*static_cast<Options *>(payload))(heap, list);
                list.send(reply);
            });
        };
        const sumsolve_free_callback free = [](void *payload) noexcept { delete static_cast<Options *>(payload); };
        auto payload = std::make_unique<Options>(std::move(options));
        auto *made = detail::get<sumsolve_ruleset *>(sumsolve_ruleset_of_heaps, detail::c_text(name), call, payload.get(), free);
        payload.release();
        return Ruleset(made);
    }
    static Ruleset named(const std::string &name) {
        return Ruleset(detail::get<sumsolve_ruleset *>(sumsolve_ruleset_named, detail::c_text(name)));
    }
    static std::vector<Ruleset> builtins() {
        std::vector<Ruleset> all;
        for (std::size_t index = 0; index < sumsolve_ruleset_builtin_count(); ++index)
            all.emplace_back(detail::get<sumsolve_ruleset *>(sumsolve_ruleset_builtin, index));
        return all;
    }

    std::string name() const { return detail::text(sumsolve_ruleset_name, handle()); }
    std::string summary() const { return detail::text(sumsolve_ruleset_summary, handle()); }
    std::string sample() const { return detail::text(sumsolve_ruleset_sample, handle()); }
    // These two are empty unless the rules were given as text.
    std::string text() const { return detail::text(sumsolve_ruleset_text, handle()); }
    std::string marks() const { return detail::text(sumsolve_ruleset_marks, handle()); }
    Game parse(const std::string &text) const {
        return Game(detail::get<sumsolve_game *>(sumsolve_ruleset_parse, handle(), detail::c_text(text)));
    }
    Game parse_strict(const std::string &text) const {
        return Game(detail::get<sumsolve_game *>(sumsolve_ruleset_parse_strict, handle(), detail::c_text(text)));
    }

    // Every legal position of one size, once for each class of symmetric ones.
    Listing positions(const std::string &size, const std::optional<std::string> &marks = std::nullopt) const {
        const char *kept = marks ? detail::c_text(*marks) : nullptr;
        return Listing(detail::get<sumsolve_listing *>(sumsolve_ruleset_positions, handle(), detail::c_text(size), kept));
    }

    // These rules with the library's splits and normal forms, as sumsolve_ruleset_on_grid and _on_graph describe them.
    using Steps = std::vector<std::pair<std::int8_t, std::int8_t>>;
    Ruleset on_grid(char blank, const Steps &left, const Steps &right) const {
        const auto lefts = flat(left), rights = flat(right);
        return Ruleset(detail::get<sumsolve_ruleset *>(sumsolve_ruleset_on_grid, handle(), static_cast<std::uint8_t>(blank),
                                                       lefts.data(), left.size(), rights.data(), right.size()));
    }
    Ruleset on_graph(char blank, std::size_t vertices, const std::vector<std::pair<std::size_t, std::size_t>> &edges) const {
        return Ruleset(detail::get<sumsolve_ruleset *>(sumsolve_ruleset_on_graph, handle(), static_cast<std::uint8_t>(blank),
                                                       vertices, flat(edges).data(), edges.size()));
    }

    // Tests your rules on all that `samples` lead to, and gives the number of positions. Throws if one breaks a law.
    std::size_t check(const std::vector<std::string> &samples) const {
        std::vector<const char *> texts;
        for (const std::string &sample : samples) texts.push_back(detail::c_text(sample));
        return detail::get<std::size_t>(sumsolve_ruleset_check, handle(), texts.data(), texts.size());
    }

    const sumsolve_ruleset *handle() const noexcept { return handle_.get(); }

private:
    template <class T>
    static std::vector<T> flat(const std::vector<std::pair<T, T>> &pairs) {
        std::vector<T> items;
        for (const auto &[first, second] : pairs) items.insert(items.end(), {first, second});
        return items;
    }

    std::shared_ptr<sumsolve_ruleset> handle_;
};

inline Sum Sum::parse(const std::string &text, const std::vector<Ruleset> &rulesets) {
    std::vector<const sumsolve_ruleset *> handles;
    for (const Ruleset &ruleset : rulesets) handles.push_back(ruleset.handle());
    return Sum(detail::get<sumsolve_sum *>(sumsolve_sum_parse_with, detail::c_text(text), handles.data(), handles.size()));
}

// ---------------------------------------------------------------------------------------------------------------------
// Orders, numbers and thermographs
// ---------------------------------------------------------------------------------------------------------------------

enum class Comparison {
    Less = SUMSOLVE_COMPARISON_LESS,
    Equal = SUMSOLVE_COMPARISON_EQUAL,
    Greater = SUMSOLVE_COMPARISON_GREATER,
    Confused = SUMSOLVE_COMPARISON_CONFUSED,
};

// A rising sequence of games, one for each integer k.
struct Scale {
    sumsolve_scale kind;
    std::uint32_t exponent;

    // k / 2^exponent.
    static constexpr Scale numbers(std::uint32_t exponent = 0) { return {SUMSOLVE_SCALE_NUMBERS, exponent}; }
    static constexpr Scale ups() { return {SUMSOLVE_SCALE_UPS, 0}; }
    static constexpr Scale ups_star() { return {SUMSOLVE_SCALE_UPS_STAR, 0}; }
};

// Places on a scale. INT64_MIN is below all of it, and INT64_MAX above.
struct Bounds {
    std::int64_t lower, upper;
};

// The reduced fraction numerator / 2^exponent.
struct Dyadic {
    std::int64_t numerator;
    std::uint32_t exponent;

    constexpr Dyadic(std::int64_t top = 0, std::uint32_t power = 0) : numerator(top), exponent(power) {
        for (; exponent > 0 && numerator % 2 == 0; --exponent) numerator /= 2;
    }
    constexpr Dyadic(sumsolve_dyadic number) : Dyadic(number.numerator, number.exponent) {}

    double to_double() const { return std::ldexp(static_cast<double>(numerator), -static_cast<int>(exponent)); }

    friend bool operator==(Dyadic a, Dyadic b) { return a.numerator == b.numerator && a.exponent == b.exponent; }
    friend bool operator!=(Dyadic a, Dyadic b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, Dyadic number) {
        out << number.numerator;
        if (number.exponent >= 64) return out << "/2^" << number.exponent;
        return number.exponent == 0 ? out : out << '/' << (std::uint64_t{1} << number.exponent);
    }
};

struct Point {
    Dyadic value, temperature;
};

enum class Operator {
    Cool = SUMSOLVE_OPERATOR_COOL,
    Freeze = SUMSOLVE_OPERATOR_FREEZE,
    Heat = SUMSOLVE_OPERATOR_HEAT,
    Overheat = SUMSOLVE_OPERATOR_OVERHEAT,
    NortonMultiply = SUMSOLVE_OPERATOR_NORTON_MULTIPLY,
    OrdinalSum = SUMSOLVE_OPERATOR_ORDINAL_SUM,
    Reduce = SUMSOLVE_OPERATOR_REDUCE,
    Pow = SUMSOLVE_OPERATOR_POW,
    PowTo = SUMSOLVE_OPERATOR_POW_TO,
};

struct CanonicalForm {
    std::string text;
    std::uint64_t stops;

    // The form as a game, whose moves are just its options.
    Game game() const { return Game(detail::get<sumsolve_game *>(sumsolve_game_from_form, detail::c_text(text))); }
    std::vector<Game> options(Player player) const {
        const Game whole = game();
        std::vector<Game> found;
        for (const Move &move : whole.moves(player)) found.emplace_back(whole).play(move);
        return found;
    }

    std::uint64_t birthday() const { return facts().birthday; }
    bool is_number() const { return facts().is_number; }
    bool is_integer() const { return facts().is_integer; }
    bool is_nimber() const { return facts().is_nimber; }
    bool is_infinitesimal() const { return facts().is_infinitesimal; }

private:
    sumsolve_form_facts facts() const { return detail::get<sumsolve_form_facts>(sumsolve_form_describe, detail::c_text(text)); }
};

// A move, who wins the position after it, and that position's canonical form if values were asked for.
struct MoveResult {
    Move move;
    Outcome outcome;
    std::optional<Game> value;
};

// A winning strategy for people to read, and the same as a picture.
struct Strategy {
    std::string text, svg;
};

class Thermograph {
public:
    explicit Thermograph(sumsolve_thermograph *handle) : handle_(handle, sumsolve_thermograph_free) {}

    Dyadic stop(Player player) const {
        return detail::get<sumsolve_dyadic>(sumsolve_thermograph_stop, handle(), detail::to_c(player));
    }
    Dyadic mean() const { return detail::get<sumsolve_point>(sumsolve_thermograph_mast, handle()).value; }
    Dyadic temperature() const { return detail::get<sumsolve_point>(sumsolve_thermograph_mast, handle()).temperature; }
    std::vector<Point> wall(Player player) const {
        sumsolve_point *array = nullptr;
        const auto count = detail::get<std::size_t>(sumsolve_thermograph_wall, handle(), detail::to_c(player), &array);
        const detail::Owned<sumsolve_point, sumsolve_points_free> owned(array);
        std::vector<Point> points;
        for (std::size_t at = 0; at < count; ++at) points.push_back({array[at].value, array[at].temperature});
        return points;
    }
    std::string text() const { return detail::text(sumsolve_thermograph_text, handle()); }
    std::string svg() const { return detail::text(sumsolve_thermograph_svg, handle()); }

    const sumsolve_thermograph *handle() const noexcept { return handle_.get(); }

private:
    std::shared_ptr<sumsolve_thermograph> handle_;
};

// ---------------------------------------------------------------------------------------------------------------------
// Caches and solvers
// ---------------------------------------------------------------------------------------------------------------------

// What has been proved and learned. Copies are the same cache, and any number of threads may use it.
class Cache {
public:
    explicit Cache(sumsolve_cache *handle) : handle_(handle, sumsolve_cache_free) {}
    Cache() : Cache(with_capacity(0)) {}
    static Cache with_capacity(std::size_t bytes) { return Cache(detail::get<sumsolve_cache *>(sumsolve_cache_new, bytes)); }

    void clear() { detail::check(sumsolve_cache_clear(handle())); }
    // Forgets all but the games that were loaded from files.
    void reset() { detail::check(sumsolve_cache_reset(handle())); }
    void save(const std::string &path, const std::string &description = "") const {
        detail::check(sumsolve_cache_save(handle(), path.c_str(), description.c_str()));
    }
    // Adds the cache to a database, and keeps what that holds.
    void checkpoint(const std::string &path, const std::string &description = "") const {
        detail::check(sumsolve_cache_checkpoint(handle(), path.c_str(), description.c_str()));
    }
    // Throws if a save to `path` would be refused.
    static void check_destination(const std::string &path) { detail::check(sumsolve_cache_check_destination(path.c_str())); }
    void load(const std::string &path) { detail::check(sumsolve_cache_load(handle(), path.c_str())); }
    std::size_t capacity() const { return detail::get<std::size_t>(sumsolve_cache_capacity, handle()); }
    std::size_t memory_used() const { return detail::get<std::size_t>(sumsolve_cache_memory_used, handle()); }

    sumsolve_cache *handle() const noexcept { return handle_.get(); }

private:
    std::shared_ptr<sumsolve_cache> handle_;
};

using Bytes = std::vector<std::uint8_t>;

namespace detail {
template <class Function, class... Inputs>
Bytes bytes(Function function, Inputs... inputs) {
    std::uint8_t *data = nullptr;
    const auto length = get<std::size_t>(function, inputs..., &data);
    const std::unique_ptr<std::uint8_t, void (*)(std::uint8_t *)> owner(data, sumsolve_bytes_free);
    return Bytes(data, data + length);
}
}  // namespace detail

// The centre of a question that several processes work on. The C header says how it is used.
class Division {
public:
    Division(std::size_t capacity, std::chrono::microseconds job_time, const char *checkpoint = nullptr)
        : handle_(detail::get<sumsolve_division *>(sumsolve_division_new, capacity,
                                                   static_cast<std::uint64_t>(job_time.count()), checkpoint),
                  sumsolve_division_free) {}

    // Empty if there is none until another worker has reported.
    Bytes job(std::uint32_t worker) { return detail::bytes(sumsolve_division_job, handle_.get(), worker); }
    void report(std::uint32_t worker, const Bytes &report) {
        detail::check(sumsolve_division_report(handle_.get(), worker, report.data(), report.size()));
    }
    void lose(std::uint32_t worker) { detail::check(sumsolve_division_lose(handle_.get(), worker)); }
    // The work so far, and a guess at what is left.
    std::pair<std::uint64_t, std::uint64_t> work() const {
        std::uint64_t done = 0;
        const auto left = detail::get<std::uint64_t>(sumsolve_division_work, handle_.get(), &done);
        return {done, left};
    }
    void save() { detail::check(sumsolve_division_save(handle_.get())); }

private:
    std::unique_ptr<sumsolve_division, void (*)(sumsolve_division *)> handle_;
};

// The names that Solver::set_technique takes.
inline std::vector<std::string> techniques() {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < sumsolve_technique_count(); ++index)
        names.push_back(detail::text(sumsolve_technique_name, index));
    return names;
}

// Limits, switches and statistics on top of a cache. It answers one question at a time.
class Solver {
public:
    // Gets the nodes searched so far, and returns true to stop.
    using Callback = std::function<bool(std::uint64_t nodes)>;
    // Any duration converts to it.
    using Microseconds = std::chrono::duration<double, std::micro>;

    Solver() : handle_(detail::get<sumsolve_solver *>(sumsolve_solver_new, nullptr)) {}
    explicit Solver(const Cache &cache) : handle_(detail::get<sumsolve_solver *>(sumsolve_solver_new, cache.handle())) {}

    Cache cache() const { return Cache(detail::get<sumsolve_cache *>(sumsolve_solver_cache, handle())); }

    // Rounded up to whole microseconds. With 0 or less, each question stops at once.
    void set_time_limit(Microseconds limit) {
        const std::uint64_t whole = rounded_up(limit);
        detail::check(whole > 0 ? sumsolve_solver_set_time_limit_us(handle(), whole)
                                : sumsolve_solver_set_time_left_us(handle(), 0));
    }
    void set_time_limit(std::nullopt_t) { detail::check(sumsolve_solver_set_time_limit(handle(), 0)); }
    // The processor time of any one thread. It is at least a microsecond.
    void set_cpu_limit(Microseconds limit) {
        const std::uint64_t whole = rounded_up(limit);
        detail::check(sumsolve_solver_set_cpu_limit_us(handle(), whole + (whole == 0)));
    }
    void set_cpu_limit(std::nullopt_t) { detail::check(sumsolve_solver_set_cpu_limit_us(handle(), 0)); }
    // A limit of 0 counts as 1.
    void set_node_limit(std::optional<std::uint64_t> nodes) {
        detail::check(sumsolve_solver_set_node_limit(handle(), nodes ? *nodes + (*nodes == 0) : 0));
    }
    void set_callback(Callback callback) {
        auto kept = callback ? std::make_unique<Callback>(std::move(callback)) : nullptr;
        detail::check(sumsolve_solver_set_callback(handle(), kept ? poll : nullptr, kept.get()));
        callback_ = std::move(kept);
    }
    void set_callback_interval(std::chrono::milliseconds interval) {
        const auto milliseconds = static_cast<std::uint64_t>(interval.count() > 0 ? interval.count() : 0);
        detail::check(sumsolve_solver_set_callback_interval(handle(), milliseconds));
    }
    void set_threads(std::size_t threads) { detail::check(sumsolve_solver_set_threads(handle(), threads)); }
    void set_technique(const std::string &name, bool on) {
        detail::check(sumsolve_solver_set_technique(handle(), detail::c_text(name), on));
    }
    // Safe from any thread and from a signal handler.
    void interrupt() const noexcept { sumsolve_solver_interrupt(handle()); }
    void reset_interrupt() { detail::check(sumsolve_solver_reset_interrupt(handle())); }
    std::uint64_t statistic(sumsolve_statistic which) const {
        return detail::get<std::uint64_t>(sumsolve_solver_statistic, handle(), which);
    }

    // Whether `player` wins by moving first.
    Answer<bool> solve(const Sum &sum, Player player) {
        return ask<bool, bool>(sumsolve_solve, sum.handle(), detail::to_c(player));
    }
    Answer<Outcome> outcome(const Sum &sum) { return ask<Outcome, sumsolve_outcome>(sumsolve_solve_outcome, sum.handle()); }
    // Learns each part of the sum now, for a database. The answer is true unless a limit stops it.
    Answer<bool> learn(const Sum &sum) {
        return answer(sumsolve_solver_learn(handle(), sum.handle()), [] { return true; });
    }
    Answer<std::uint32_t> nim_value(const Sum &sum) {
        return ask<std::uint32_t, std::uint32_t>(sumsolve_solve_nim_value, sum.handle());
    }
    Answer<Period> period(const Sum &sum) {
        Period found{};
        return answer(sumsolve_solve_period(handle(), sum.handle(), &found.start, &found.length), [&] { return found; });
    }
    Answer<std::optional<Move>> winning_move(const Sum &sum, Player player) {
        bool wins = false;
        sumsolve_move move{};
        return answer(sumsolve_solve_winning_move(handle(), sum.handle(), detail::to_c(player), &wins, &move),
                      [&] { return wins ? std::optional(detail::from_c(move)) : std::nullopt; });
    }
    Answer<Moves> winning_moves(const Sum &sum, Player player) { return list(sumsolve_solve_winning_moves, sum, player); }
    Answer<Moves> undominated_moves(const Sum &sum, Player player) {
        return list(sumsolve_solve_undominated_moves, sum, player);
    }

    void set_method(Method method) {
        detail::check(sumsolve_solver_set_method(handle(), static_cast<sumsolve_method>(method)));
    }
    // The lower and the upper bound on the margin.
    std::pair<std::int64_t, std::int64_t> probe(const Sum &sum, Player player) {
        std::pair<std::int64_t, std::int64_t> found;
        detail::check(sumsolve_probe(handle(), sum.handle(), detail::to_c(player), &found.first, &found.second));
        return found;
    }
    Score score(const Sum &sum, Player player, Scoring scoring = Scoring::Margin) {
        sumsolve_score found{};
        const auto kind = static_cast<sumsolve_scoring>(scoring);
        return scored(sumsolve_solve_score(handle(), sum.handle(), detail::to_c(player), kind, &found), found);
    }
    std::pair<Score, std::vector<RankedMove>> ranked_moves(const Sum &sum, Player player, Scoring scoring = Scoring::Margin) {
        sumsolve_score found{};
        sumsolve_ranked_move *array = nullptr;
        std::size_t count = 0;
        const auto status = sumsolve_solve_ranked_moves(handle(), sum.handle(), detail::to_c(player),
                                                        static_cast<sumsolve_scoring>(scoring), &found, &array, &count);
        const detail::Owned<sumsolve_ranked_move, sumsolve_ranked_moves_free> owned(array);
        std::vector<RankedMove> moves;
        for (auto *at = array; at != array + count; ++at) moves.push_back({detail::from_c(at->mv), at->lower, at->upper});
        return {scored(status, found), std::move(moves)};
    }

    BestMove<Move> best_move(const Sum &sum, Player player) {
        return chosen<Move, sumsolve_best_move>(sumsolve_solve_best_move, sum.handle(), player);
    }
    Answer<Moves> line(const Sum &sum, Player player) { return list(sumsolve_solve_line, sum, player); }
    void ponder(const Sum &sum, Player opponent) {
        detail::check(sumsolve_solver_ponder(handle(), sum.handle(), detail::to_c(opponent)));
    }
    void stop_pondering() { detail::check(sumsolve_solver_stop_pondering(handle())); }
    bool is_pondering() const { return detail::get<bool>(sumsolve_solver_is_pondering, handle()); }

    // Whether `player` wins by moving first, if that is known without a search. Compare it with true or false.
    std::optional<bool> probe_board(const Board &board, Player player) const {
        return detail::from_c(
            detail::get<sumsolve_verdict>(sumsolve_probe_board, handle(), board.handle(), detail::to_c(player)));
    }
    std::chrono::duration<double> estimate(const Board &board, Player player) const {
        return std::chrono::duration<double>(
            detail::get<double>(sumsolve_estimate, handle(), board.handle(), detail::to_c(player)));
    }
    Answer<bool> solve_board(const Board &board, Player player) {
        return ask<bool, bool>(sumsolve_solve_board, board.handle(), detail::to_c(player));
    }
    BestMove<CellMove> best_board_move(const Board &board, Player player) {
        return chosen<CellMove, sumsolve_best_board_move>(sumsolve_solve_best_board_move, board.handle(), player);
    }

    Answer<bool> is_at_least(const Sum &g, const Sum &h) {
        return ask<bool, bool>(sumsolve_solve_is_at_least, g.handle(), h.handle());
    }
    Answer<bool> are_inverses(const Sum &g, const Sum &h) {
        return ask<bool, bool>(sumsolve_solve_are_inverses, g.handle(), h.handle());
    }
    Answer<Comparison> compare(const Sum &g, const Sum &h) {
        return ask<Comparison, sumsolve_comparison>(sumsolve_solve_compare, g.handle(), h.handle());
    }
    Answer<Bounds> bounds(const Sum &sum, Scale scale) {
        Bounds found{};
        return answer(sumsolve_solve_bounds(handle(), sum.handle(), scale.kind, scale.exponent, &found.lower, &found.upper),
                      [&] { return found; });
    }
    Answer<Sum> simplest_equal(const Sum &sum) {
        return ask<Sum, sumsolve_sum *>(sumsolve_solve_simplest_equal, sum.handle());
    }
    // A `max_size` of 0 means the default.
    Answer<CanonicalForm> canonical_form(const Sum &sum, std::uint64_t max_size = 0) {
        return form(sumsolve_solve_canonical_form, sum.handle(), max_size);
    }
    Answer<CanonicalForm> apply(const Sum &sum, Operator which, const std::vector<Sum> &operands = {},
                                std::uint64_t max_size = 0) {
        const auto code = static_cast<sumsolve_operator>(which);
        return form(sumsolve_solve_apply, sum.handle(), code, handles(operands).data(), operands.size(), max_size);
    }
    // The game whose options are the canonical forms of these sums.
    Answer<Game> game_of_options(const std::vector<Sum> &left, const std::vector<Sum> &right, std::uint64_t max_size = 0) {
        sumsolve_game *game = nullptr;
        return answer(sumsolve_solve_game_of_options(handle(), handles(left).data(), left.size(), handles(right).data(),
                                                     right.size(), max_size, &game),
                      [&] { return Game(game); });
    }
    Answer<std::vector<MoveResult>> move_results(const Sum &sum, Player player, bool values = false, std::uint64_t max_size = 0) {
        sumsolve_sum *forms = nullptr;
        sumsolve_move_result *array = nullptr;
        std::size_t count = 0;
        const auto status = sumsolve_solve_move_results(handle(), sum.handle(), detail::to_c(player), max_size,
                                                        values ? &forms : nullptr, &array, &count);
        return answer(status, [&] {
            const detail::Owned<sumsolve_move_result, sumsolve_move_results_free> owned(array);
            const auto games = values ? Sum(forms).games() : std::vector<Game>();
            std::vector<MoveResult> rows;
            for (std::size_t at = 0; at < count; ++at) {
                const auto value = values ? std::optional(games[at]) : std::nullopt;
                rows.push_back({detail::from_c(array[at].mv), static_cast<Outcome>(array[at].outcome), value});
            }
            return rows;
        });
    }
    // That of whoever wins when `player` starts. It answers the loser's first `depth` moves.
    Answer<Strategy> strategy(const Sum &sum, Player player, std::size_t depth = 2) {
        char *text = nullptr, *svg = nullptr;
        return answer(sumsolve_solve_strategy(handle(), sum.handle(), detail::to_c(player), depth, &svg, &text), [&] {
            const detail::Owned<char, sumsolve_string_free> own_text(text), own_svg(svg);
            return Strategy{text, svg};
        });
    }
    Answer<CanonicalForm> atomic_weight(const Sum &sum, std::uint64_t max_size = 0) {
        return form(sumsolve_solve_atomic_weight, sum.handle(), max_size);
    }
    // Without a player, those of both.
    Answer<std::vector<Game>> incentives(const Sum &sum, std::optional<Player> player = {}, std::uint64_t max_size = 0) {
        const sumsolve_player code = detail::to_c(player.value_or(Player::Left));
        sumsolve_sum *list = nullptr;
        return answer(sumsolve_solve_incentives(handle(), sum.handle(), player ? &code : nullptr, max_size, &list),
                      [&] { return Sum(list).games(); });
    }
    Answer<bool> misere(const Sum &sum, Player player) {
        return ask<bool, bool>(sumsolve_solve_misere, sum.handle(), detail::to_c(player));
    }
    Answer<Outcome> misere_outcome(const Sum &sum) {
        return ask<Outcome, sumsolve_outcome>(sumsolve_solve_misere_outcome, sum.handle());
    }
    Answer<Moves> misere_winning_moves(const Sum &sum, Player player) {
        return list(sumsolve_solve_misere_winning_moves, sum, player);
    }
    Answer<std::uint32_t> misere_nim_value(const Sum &sum) {
        return ask<std::uint32_t, std::uint32_t>(sumsolve_solve_misere_nim_value, sum.handle());
    }
    Answer<std::string> genus(const Sum &sum) { return words(sumsolve_solve_genus, sum.handle()); }
    Answer<std::string> misere_value(const Sum &sum, std::uint64_t max_size = 0) {
        return words(sumsolve_solve_misere_value, sum.handle(), max_size);
    }

    // Answers a command such as "outcome", and writes a proof of the answer to `path`.
    Answer<std::string> prove(const Sum &sum, const std::string &command, const std::string &path) {
        return words(sumsolve_solve_prove, sum.handle(), command.c_str(), path.c_str());
    }

    // The same for several sums. With `pieces` it proves only the first moves, and writes so many input files for the rest.
    Answer<bool> prove_all(const std::vector<Sum> &sums, const std::string &command, const std::string &path,
                           std::size_t pieces = 0) {
        std::vector<const sumsolve_sum *> all;
        for (const Sum &sum : sums) all.push_back(sum.handle());
        const auto status = sumsolve_solve_prove_all(handle(), all.data(), all.size(), command.c_str(), pieces, path.c_str());
        return answer(status, [] { return true; });
    }

    // Writes the regions of a board into your array, and returns their number.
    std::size_t regions(const Board &board, Region *regions, std::size_t capacity) {
        return detail::get<std::size_t>(sumsolve_regions, handle(), board.handle(), regions, capacity);
    }

    // Takes a job of a Division. Until the report, a long search does only that part of its question.
    void take_job(const Bytes &job) { detail::check(sumsolve_solver_take_job(handle(), job.data(), job.size())); }
    Bytes report() { return detail::bytes(sumsolve_solver_report, handle()); }

    Answer<Dyadic> stop(const Sum &sum, Player player) {
        return ask<Dyadic, sumsolve_dyadic>(sumsolve_solve_stop, sum.handle(), detail::to_c(player));
    }
    Answer<Dyadic> mean(const Sum &sum) { return ask<Dyadic, sumsolve_dyadic>(sumsolve_solve_mean, sum.handle()); }
    Answer<Dyadic> temperature(const Sum &sum) {
        return ask<Dyadic, sumsolve_dyadic>(sumsolve_solve_temperature, sum.handle());
    }
    Answer<Thermograph> thermograph(const Sum &sum) {
        return ask<Thermograph, sumsolve_thermograph *>(sumsolve_solve_thermograph, sum.handle());
    }

    sumsolve_solver *handle() const noexcept { return handle_.get(); }

private:
    static std::uint64_t rounded_up(Microseconds limit) {
        const double wanted = limit.count();
        return static_cast<std::uint64_t>(wanted > 1e18 ? 1e18 : wanted > 0 ? std::ceil(wanted) : 0);
    }

    static bool poll(void *callback, std::uint64_t nodes) noexcept {
#if SUMSOLVE_HAS_EXCEPTIONS
        try {
            return (*static_cast<Callback *>(callback))(nodes);
        } catch (...) {
            detail::thrown = std::current_exception();
            return true;
        }
#else
        return (*static_cast<Callback *>(callback))(nodes);
#endif
    }

    // `result` reads the outputs of the question that gave `status`.
    template <class Result>
    auto answer(sumsolve_status status, Result result) -> Answer<decltype(result())> {
        if (status != SUMSOLVE_STOPPED) {
            detail::check(status);
            return Answer<decltype(result())>(result());
        }
        detail::rethrow_unless_ok(status);
        const auto reason = detail::get<sumsolve_stop_reason>(sumsolve_solver_stop_reason, handle());
        return Answer<decltype(result())>(static_cast<StopReason>(reason));
    }

    template <class M, class Best, class Function, class Subject>
    BestMove<M> chosen(Function function, const Subject *subject, Player player) {
        Best best{};
        const auto reason = answer(function(handle(), subject, detail::to_c(player), &best), [] { return true; }).stop_reason();
        return {detail::from_c(best.verdict), best.has_move ? std::optional(detail::from_c(best.mv)) : std::nullopt, reason};
    }

    Score scored(sumsolve_status status, const sumsolve_score &found) {
        const StopReason reason = answer(status, [] { return true; }).stop_reason();
        const auto move = found.has_move ? std::optional(detail::from_c(found.best_move)) : std::nullopt;
        return {found.lower, found.upper, move, found.is_proved_best, reason};
    }

    template <class T, class Output, class Function, class... Inputs>
    Answer<T> ask(Function function, Inputs... inputs) {
        Output output{};
        return answer(function(handle(), inputs..., &output), [&] { return static_cast<T>(output); });
    }

    template <class Function, class... Inputs>
    Answer<CanonicalForm> form(Function function, Inputs... inputs) {
        char *text = nullptr;
        std::uint64_t stops = 0;
        return answer(function(handle(), inputs..., &text, &stops),
                      [&] { return CanonicalForm{detail::Owned<char, sumsolve_string_free>(text).get(), stops}; });
    }

    template <class Function, class... Inputs>
    Answer<std::string> words(Function function, Inputs... inputs) {
        char *text = nullptr;
        return answer(function(handle(), inputs..., &text),
                      [&] { return std::string(detail::Owned<char, sumsolve_string_free>(text).get()); });
    }

    static std::vector<const sumsolve_sum *> handles(const std::vector<Sum> &sums) {
        std::vector<const sumsolve_sum *> found;
        for (const Sum &sum : sums) found.push_back(sum.handle());
        return found;
    }

    template <class Function>
    Answer<Moves> list(Function function, const Sum &sum, Player player) {
        sumsolve_move *moves = nullptr;
        std::size_t count = 0;
        return answer(function(handle(), sum.handle(), detail::to_c(player), &moves, &count),
                      [&] { return detail::take_moves(moves, count); });
    }

    std::unique_ptr<Callback> callback_;
    detail::Owned<sumsolve_solver, sumsolve_solver_free> handle_;
};

// Comparisons of values, each a search by a new solver without limits. The order is partial: where two games are
// confused, only != holds. To set limits or keep what is learned, ask a Solver of your own.
inline bool operator>=(const Sum &a, const Sum &b) { return Solver().is_at_least(a, b).value(); }
inline bool operator<=(const Sum &a, const Sum &b) { return b >= a; }
inline bool operator==(const Sum &a, const Sum &b) { return Solver().compare(a, b).value() == Comparison::Equal; }
inline bool operator!=(const Sum &a, const Sum &b) { return !(a == b); }
inline bool operator>(const Sum &a, const Sum &b) { return Solver().compare(a, b).value() == Comparison::Greater; }
inline bool operator<(const Sum &a, const Sum &b) { return b > a; }

// ---------------------------------------------------------------------------------------------------------------------
// Reading .test files
// ---------------------------------------------------------------------------------------------------------------------

// The texts of one command, as sumsolve_case_field describes them.
struct Case {
    std::string command, type, player;
    std::optional<std::string> expected;
    std::string comment, input_hash;
};

struct Block {
    Sum sum;
    std::vector<Case> cases;
};

class Reader {
public:
    // `flags` is 0 or SUMSOLVE_READ_ flags joined by |.
    explicit Reader(std::string_view input, std::uint32_t flags = 0)
        : handle_(detail::get<sumsolve_reader *>(sumsolve_reader_new, input.data(), input.size(), flags)) {}
    static Reader open(const std::string &path, std::uint32_t flags = 0) {
        return Reader(detail::get<sumsolve_reader *>(sumsolve_reader_open, detail::c_text(path), flags));
    }

    // Makes its name a title, from the next one that is read.
    void add_ruleset(const Ruleset &ruleset) { detail::check(sumsolve_reader_add_ruleset(handle_.get(), ruleset.handle())); }

    // Nothing at the end of the input.
    std::optional<Block> next() {
        const detail::Owned<sumsolve_block, sumsolve_block_free> read(
            detail::get<sumsolve_block *>(sumsolve_reader_next, handle_.get()));
        if (!read) return std::nullopt;
        Block block{Sum(detail::get<sumsolve_sum *>(sumsolve_block_sum, read.get())), {}};
        const auto count = detail::get<std::size_t>(sumsolve_block_case_count, read.get());
        for (std::size_t index = 0; index < count; ++index) {
            const auto text = [&](auto field) { return detail::text(sumsolve_block_case_text, read.get(), index, field); };
            const std::string expected = text(SUMSOLVE_CASE_EXPECTED);
            block.cases.push_back({text(SUMSOLVE_CASE_COMMAND), text(SUMSOLVE_CASE_TYPE), text(SUMSOLVE_CASE_PLAYER),
                                   expected.empty() ? std::nullopt : std::optional(expected),
                                   text(SUMSOLVE_CASE_COMMENT), text(SUMSOLVE_CASE_INPUT_HASH)});
        }
        return block;
    }

    std::string warnings() const { return detail::text(sumsolve_reader_warnings, handle_.get()); }
    bool has_other_version() const { return detail::get<bool>(sumsolve_reader_has_other_version, handle_.get()); }
    std::uint32_t mcgs_error() const { return detail::get<std::uint32_t>(sumsolve_reader_mcgs_error, handle_.get()); }

private:
    explicit Reader(sumsolve_reader *handle) : handle_(handle) {}

    detail::Owned<sumsolve_reader, sumsolve_reader_free> handle_;
};

} // namespace sumsolve

#endif
