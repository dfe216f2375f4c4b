// sumsolve: decides who wins a sum of combinatorial games.
//
// This file is generated from src/ffi. After a change there, refresh it with
//     UPDATE_HEADER=1 cargo test --test header
//
// To ask a question, read games from text, add them to a sum, make a solver,
// and pass the solver and the sum to sumsolve_solve.
//
// Sections
//
// - Statuses, strings and the version
// - Players and outcomes
// - Moves
// - Games
// - Rulesets
// - All positions of a size
// - Sums
// - Caches
// - Databases
// - Solvers and their limits
// - Questions
// - For playing engines
// - An engine's own board
// - Boards of one game
// - Comparing games
// - Stops and thermographs
// - Proofs
// - Dividing a question among processes
// - Operators
// - Options and forms
// - Misere play
// - What a question cost
// - Your own game
// - Your own game on heaps or graphs
// - Reading .test files
//
// Conventions
//
// - A function is named sumsolve_TYPE_VERB. It takes its handle, then its
//   inputs, then its outputs.
// - A call that can fail returns a sumsolve_status. It writes its outputs only
//   with SUMSOLVE_OK, unless its comment says more. Otherwise
//   sumsolve_last_error gives the cause, and the handles stay usable.
// - A pointer must not be NULL unless its comment allows it. NULL pointers and
//   enum values are checked; a pointer that was freed cannot be.
// - Every handle, string and array that a call writes to an output is yours.
//   Free it with its _free function, in any order. Each of those accepts NULL.
// - Strings are UTF-8 and end with a NUL. The library keeps no pointer to one.
// - Any thread may use any handle. Several threads may pass the same game, sum
//   or ruleset as a const argument at once; changing or freeing it needs sole
//   access. Caches and solvers have their own rules below.
// - The library has no global state but the error text of each thread. It never
//   prints, exits or unwinds into its caller.
//
// Licence: MIT OR Apache-2.0

#ifndef SUMSOLVE_H
#define SUMSOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SUMSOLVE_VERSION "0.3.0"

#ifdef __cplusplus
extern "C" {
#endif

// -----------------------------------------------------------------------------
// Statuses, strings and the version
// -----------------------------------------------------------------------------

// What came of a call. Later versions may add errors.
typedef enum {
    // The call did its job and wrote its outputs.
    SUMSOLVE_OK = 0,
    // Not an error: a question reached a limit before its answer.
    SUMSOLVE_STOPPED = 1,
    // A pointer that must not be NULL is NULL.
    SUMSOLVE_ERROR_NULL_POINTER = 2,
    // An enum value or index is out of range, the question does not apply
    // to this sum, or the solver is busy.
    SUMSOLVE_ERROR_INVALID_ARGUMENT = 3,
    // A text does not have the expected shape.
    SUMSOLVE_ERROR_SYNTAX = 4,
    // The rules forbid the position.
    SUMSOLVE_ERROR_INVALID_POSITION = 5,
    // No ruleset has this name.
    SUMSOLVE_ERROR_UNKNOWN_RULESET = 6,
    // The move is not legal here, or there is no move to undo.
    SUMSOLVE_ERROR_ILLEGAL_MOVE = 7,
    // An exact result does not fit the library's numbers.
    SUMSOLVE_ERROR_OVERFLOW = 8,
    // The input or the result is past a stated limit.
    SUMSOLVE_ERROR_TOO_LARGE = 9,
    // A user's ruleset reported a failure or broke a law.
    SUMSOLVE_ERROR_RULESET = 10,
    // Reading or writing failed.
    SUMSOLVE_ERROR_IO = 11,
    // A file is not a whole database of a known version.
    SUMSOLVE_ERROR_DATABASE = 12,
    // A bug in the library. Free the handles that the call was changing.
    SUMSOLVE_ERROR_INTERNAL = 13,
} sumsolve_status;

// The cause of this thread's last status other than SUMSOLVE_OK, or "". The
// text belongs to the library and lasts until the thread's next such status.
const char *sumsolve_last_error(void);

// If that error was in the text of one position, its byte offset there.
// Otherwise -1.
ptrdiff_t sumsolve_last_error_offset(void);

// Frees a string that the library wrote to a `char **` output.
void sumsolve_string_free(char *string);

// The version of the library in use, such as "1.2.3". Do not free it.
// SUMSOLVE_VERSION is the version of this header.
const char *sumsolve_version(void);

// -----------------------------------------------------------------------------
// Players and outcomes
// -----------------------------------------------------------------------------

// One of the two players.
typedef enum {
    // Black, X, vertical. Positive values favour her.
    SUMSOLVE_LEFT = 0,
    // White, O, horizontal.
    SUMSOLVE_RIGHT = 1,
} sumsolve_player;

// Who wins a game with best play.
typedef enum {
    // Left, whoever starts.
    SUMSOLVE_OUTCOME_L = 0,
    // Right, whoever starts.
    SUMSOLVE_OUTCOME_R = 1,
    // The player who starts.
    SUMSOLVE_OUTCOME_N = 2,
    // The player who does not start.
    SUMSOLVE_OUTCOME_P = 3,
} sumsolve_outcome;

// -----------------------------------------------------------------------------
// Moves
//
// A move is a plain value with a meaning only in the position that listed
// it. Every function that takes one checks that it is legal.
// -----------------------------------------------------------------------------

// A move in a game, or in one game of a sum.
typedef struct {
    // Tells the move from the player's others in that game. Do not store
    // it: it may change between versions of the library.
    uint64_t code;
    // The game's place in its sum, from 0. The functions on one game set it
    // to 0 and ignore it.
    uint32_t index;
    // Who makes the move.
    sumsolve_player player;
} sumsolve_move;

// Frees an array of moves.
void sumsolve_moves_free(sumsolve_move *moves);

// -----------------------------------------------------------------------------
// Games
//
// A game is a position of some ruleset, in the coordinates that it was
// written in. The same player may move several times in a row.
// -----------------------------------------------------------------------------

// A position, with the moves that were played to reach it.
typedef struct sumsolve_game sumsolve_game;

// Reads a position of a built-in ruleset, such as "clobber" and "XO|OX". The
// name may follow the words "negative" and "impartial".
sumsolve_status sumsolve_game_parse(const char *ruleset, const char *text, sumsolve_game **game);

// The canonical form that prints as `text`, with just its options for moves.
// The ruleset "game" reads a name such as "1*" as a sum, which is equal but
// has further moves.
sumsolve_status sumsolve_game_from_form(const char *text, sumsolve_game **game);

// A copy, which can undo the same moves.
sumsolve_status sumsolve_game_clone(const sumsolve_game *game, sumsolve_game **copy);

// Frees a game.
void sumsolve_game_free(sumsolve_game *game);

// The name under which sumsolve_game_parse reads the game's text.
sumsolve_status sumsolve_game_ruleset_name(const sumsolve_game *game, char **name);

// As sumsolve_ruleset_text, for the game's own ruleset.
sumsolve_status sumsolve_game_rules_text(const sumsolve_game *game, char **text);

// The position as text that reads back.
sumsolve_status sumsolve_game_text(const sumsolve_game *game, char **text);

// The position as MCGS prints it, such as "clobber_1xn:XXO".
sumsolve_status sumsolve_game_mcgs_text(const sumsolve_game *game, char **text);

// Whether the rules give both players the same moves.
sumsolve_status sumsolve_game_is_impartial(const sumsolve_game *game, bool *impartial);

// The impartial version, in which either player may make either player's
// moves.
sumsolve_status sumsolve_game_impartial(const sumsolve_game *game, sumsolve_game **impartial);

// The game with the roles of the players exchanged.
sumsolve_status sumsolve_game_negative(const sumsolve_game *game, sumsolve_game **negative);

// Every legal move of `player`, in MCGS's order of generation.
sumsolve_status sumsolve_game_moves(const sumsolve_game *game,
                                    sumsolve_player player,
                                    sumsolve_move **moves,
                                    size_t *count);

// The text of a move, such as "a1-b1".
sumsolve_status sumsolve_game_move_text(const sumsolve_game *game, sumsolve_move mv, char **text);

// The legal move of `player` with this text.
sumsolve_status sumsolve_game_parse_move(const sumsolve_game *game,
                                         sumsolve_player player,
                                         const char *text,
                                         sumsolve_move *mv);

// Makes a move.
sumsolve_status sumsolve_game_play(sumsolve_game *game, sumsolve_move mv);

// Takes back the last move.
sumsolve_status sumsolve_game_undo(sumsolve_game *game);

// -----------------------------------------------------------------------------
// Rulesets
// -----------------------------------------------------------------------------

// The rules of one game, such as Clobber. It never changes.
typedef struct sumsolve_ruleset sumsolve_ruleset;

// How many rulesets are built in.
size_t sumsolve_ruleset_builtin_count(void);

// The built-in ruleset at `index`, from 0.
sumsolve_status sumsolve_ruleset_builtin(size_t index, sumsolve_ruleset **ruleset);

// The built-in ruleset with this name. The error for an unknown one gives the
// nearest name.
sumsolve_status sumsolve_ruleset_named(const char *name, sumsolve_ruleset **ruleset);

// A game of your own on a strip or a grid, from rules such as
// "game pairs\nBoth: .. -> ## all". docs/rules.md has the language. An error
// names its line and column; it is SUMSOLVE_ERROR_RULESET if play may go on for
// ever.
sumsolve_status sumsolve_ruleset_from_text(const char *text, sumsolve_ruleset **ruleset);

// Frees the handle. The games that were read through it stay valid.
void sumsolve_ruleset_free(sumsolve_ruleset *ruleset);

// The name, as in a section title.
sumsolve_status sumsolve_ruleset_name(const sumsolve_ruleset *ruleset, char **name);

// One line that says what the game is.
sumsolve_status sumsolve_ruleset_summary(const sumsolve_ruleset *ruleset, char **summary);

// The text of a small position.
sumsolve_status sumsolve_ruleset_sample(const sumsolve_ruleset *ruleset, char **text);

// The rules without comments, if they were given as text, and else "".
sumsolve_status sumsolve_ruleset_text(const sumsolve_ruleset *ruleset, char **text);

// For such rules, the marks that a position may hold, such as ".XO#". Else "".
sumsolve_status sumsolve_ruleset_marks(const sumsolve_ruleset *ruleset, char **marks);

// Reads a position.
sumsolve_status sumsolve_ruleset_parse(const sumsolve_ruleset *ruleset,
                                       const char *text,
                                       sumsolve_game **game);

// Reads a position, and refuses the spellings that MCGS refuses.
sumsolve_status sumsolve_ruleset_parse_strict(const sumsolve_ruleset *ruleset,
                                              const char *text,
                                              sumsolve_game **game);

// -----------------------------------------------------------------------------
// All positions of a size
// -----------------------------------------------------------------------------

// Positions that are made one at a time.
typedef struct sumsolve_listing sumsolve_listing;

// Every legal position of one size, once for each class of symmetric ones.
// `size` is "4x5" for a grid, "8" for a strip, either after the game's
// parameters and a colon; or a number of vertices. Unless `marks` is NULL, it
// limits what the cells may hold, as "XO" does.
sumsolve_status sumsolve_ruleset_positions(const sumsolve_ruleset *ruleset,
                                           const char *size,
                                           const char *marks,
                                           sumsolve_listing **listing);

// The next position, or NULL after the last.
sumsolve_status sumsolve_listing_next(sumsolve_listing *listing, sumsolve_game **game);

// The same, or SUMSOLVE_STOPPED once it has passed over `tries` illegal or
// symmetric positions, of which billions may come in a row. The next call goes
// on from there. 0 means no limit.
sumsolve_status sumsolve_listing_next_within(sumsolve_listing *listing,
                                             uint64_t tries,
                                             sumsolve_game **game);

// Frees a listing. Its games stay valid.
void sumsolve_listing_free(sumsolve_listing *listing);

// -----------------------------------------------------------------------------
// Sums
//
// A sum is games played side by side: a move is a move in any one of them.
// It holds copies of its games, in the order that they were added.
// -----------------------------------------------------------------------------

// A list of games, with the moves that were played in it.
typedef struct sumsolve_sum sumsolve_sum;

// The empty sum, which is 0.
sumsolve_status sumsolve_sum_new(sumsolve_sum **sum);

// Reads titles and positions in the input language, without a command:
// "[clobber_1xn] XXO OX [nimber] 2". An error names its line and column.
sumsolve_status sumsolve_sum_parse(const char *text, sumsolve_sum **sum);

// The same, where the names of `count` rulesets of your own are titles too.
sumsolve_status sumsolve_sum_parse_with(const char *text,
                                        const sumsolve_ruleset *const *rulesets,
                                        size_t count,
                                        sumsolve_sum **sum);

// A copy, which can undo the same moves.
sumsolve_status sumsolve_sum_clone(const sumsolve_sum *sum, sumsolve_sum **copy);

// Frees a sum.
void sumsolve_sum_free(sumsolve_sum *sum);

// Adds a copy of `game` at the end.
sumsolve_status sumsolve_sum_add(sumsolve_sum *sum, const sumsolve_game *game);

// Takes out the game at `index`. Later games move down, and the moves played
// in it can no longer be undone.
sumsolve_status sumsolve_sum_remove(sumsolve_sum *sum, size_t index);

// The number of games.
sumsolve_status sumsolve_sum_count(const sumsolve_sum *sum, size_t *count);

// A copy of the game at `index`, from 0.
sumsolve_status sumsolve_sum_game(const sumsolve_sum *sum, size_t index, sumsolve_game **game);

// The sum as text that sumsolve_sum_parse reads back.
sumsolve_status sumsolve_sum_text(const sumsolve_sum *sum, char **text);

// Whether every game is impartial.
sumsolve_status sumsolve_sum_is_impartial(const sumsolve_sum *sum, bool *impartial);

// The sum of the games' negatives.
sumsolve_status sumsolve_sum_negative(const sumsolve_sum *sum, sumsolve_sum **negative);

// The independent parts of a game, without those in which nobody can move. A
// game that does not fall apart gives itself.
sumsolve_status sumsolve_game_split(const sumsolve_game *game, sumsolve_sum **parts);

// The parts of all the games. A solver splits by itself, and does not need
// this.
sumsolve_status sumsolve_sum_split(const sumsolve_sum *sum, sumsolve_sum **parts);

// Every legal move of `player`, game by game.
sumsolve_status sumsolve_sum_moves(const sumsolve_sum *sum,
                                   sumsolve_player player,
                                   sumsolve_move **moves,
                                   size_t *count);

// The text of a move. In a sum of two games or more it starts with the index
// and a colon: "1:a1-b1".
sumsolve_status sumsolve_sum_move_text(const sumsolve_sum *sum, sumsolve_move mv, char **text);

// The legal move of `player` with this text.
sumsolve_status sumsolve_sum_parse_move(const sumsolve_sum *sum,
                                        sumsolve_player player,
                                        const char *text,
                                        sumsolve_move *mv);

// Makes a move.
sumsolve_status sumsolve_sum_play(sumsolve_sum *sum, sumsolve_move mv);

// Takes back the last move that was made through sumsolve_sum_play.
sumsolve_status sumsolve_sum_undo(sumsolve_sum *sum);

// -----------------------------------------------------------------------------
// Caches
//
// A cache keeps what has been proved and learned. It starts at a few
// kilobytes and grows to its cap; there it forgets, and never fails. Any
// number of threads may use one cache at once.
// -----------------------------------------------------------------------------

// A handle to a cache.
typedef struct sumsolve_cache sumsolve_cache;

// An empty cache with a cap of `capacity` bytes. 0 means the default, 1 GiB.
sumsolve_status sumsolve_cache_new(size_t capacity, sumsolve_cache **cache);

// Frees the handle. The cache lives on until its last solver is freed.
void sumsolve_cache_free(sumsolve_cache *cache);

// Forgets everything.
sumsolve_status sumsolve_cache_clear(sumsolve_cache *cache);

// The cap in bytes.
sumsolve_status sumsolve_cache_capacity(sumsolve_cache *cache, size_t *bytes);

// The bytes in use.
sumsolve_status sumsolve_cache_memory_used(sumsolve_cache *cache, size_t *bytes);

// -----------------------------------------------------------------------------
// Databases
//
// A database is a saved cache. It makes searches shorter, and never changes
// an answer. The file is the same on every machine, and later versions of
// the library read it. Paths are UTF-8.
// -----------------------------------------------------------------------------

// Saves all that the cache holds, with a `description` for people to read.
// The file is replaced in one step, so a failure or a kill leaves an old one
// whole. Solvers may go on meanwhile. A symbolic link is followed. Only a
// database or an empty file is replaced, and neither if it is read-only.
sumsolve_status sumsolve_cache_save(sumsolve_cache *cache,
                                    const char *path,
                                    const char *description);

// Adds all that the cache holds to a database, which need not exist. Unlike
// sumsolve_cache_save, this keeps what the file holds, even if the cache is
// too small for that. Threads and processes that share the file take turns.
sumsolve_status sumsolve_cache_checkpoint(sumsolve_cache *cache,
                                          const char *path,
                                          const char *description);

// Gives SUMSOLVE_ERROR_IO if a save to `path` would be refused, before there
// is work to lose. It leaves no file.
sumsolve_status sumsolve_cache_check_destination(const char *path);

// Adds a saved cache to this one. A file that is empty, cut short, altered
// or newer is refused with SUMSOLVE_ERROR_DATABASE, and none of it is used.
sumsolve_status sumsolve_cache_load(sumsolve_cache *cache, const char *path);

// Forgets everything but the games that were loaded from files.
sumsolve_status sumsolve_cache_reset(sumsolve_cache *cache);

// -----------------------------------------------------------------------------
// Solvers and their limits
//
// A solver holds limits, switches and statistics on top of a cache, and
// answers one question at a time. Each limit applies to each question anew.
// While a solver is busy, its callback and other threads may only interrupt
// it; any other call on it gives SUMSOLVE_ERROR_INVALID_ARGUMENT.
// -----------------------------------------------------------------------------

// A solver.
typedef struct sumsolve_solver sumsolve_solver;

// Called about once a millisecond during a search, on the thread that asked
// the question, with the nodes searched so far. Return true to stop. It must
// return: no exception or longjmp may leave it.
typedef bool (*sumsolve_callback)(void *payload, uint64_t nodes);

// A solver on `cache`, which others may share. With NULL it gets a private
// cache with the default cap.
sumsolve_status sumsolve_solver_new(sumsolve_cache *cache, sumsolve_solver **solver);

// Frees a solver, which must not be busy.
void sumsolve_solver_free(sumsolve_solver *solver);

// A new handle to the solver's cache.
sumsolve_status sumsolve_solver_cache(sumsolve_solver *solver, sumsolve_cache **cache);

// Limits the time of each question. 0, the default, means no limit.
sumsolve_status sumsolve_solver_set_time_limit(sumsolve_solver *solver,
                                               uint64_t milliseconds);

// The same in microseconds. The clock is read about every 50.
sumsolve_status sumsolve_solver_set_time_limit_us(sumsolve_solver *solver,
                                                  uint64_t microseconds);

// The same for a clock that may have run out: with 0 or less, each question
// stops at once.
sumsolve_status sumsolve_solver_set_time_left_us(sumsolve_solver *solver,
                                                 int64_t microseconds);

// Limits the processor time that any one thread spends on each question, which
// then stops with SUMSOLVE_STOP_TIME. 0, the default, means no limit. On
// Windows and in WebAssembly it goes by the clock.
sumsolve_status sumsolve_solver_set_cpu_limit_us(sumsolve_solver *solver,
                                                 uint64_t microseconds);

// Limits the nodes of each question. 0, the default, means no limit.
sumsolve_status sumsolve_solver_set_node_limit(sumsolve_solver *solver, uint64_t nodes);

// Sets the callback, or with NULL removes it. `payload` is only passed on to
// it, and may be NULL.
sumsolve_status sumsolve_solver_set_callback(sumsolve_solver *solver,
                                             sumsolve_callback callback,
                                             void *payload);

// Leaves at least this long before each call of the callback, for hosts in
// which a call is costly or takes a lock. The default is 0.
sumsolve_status sumsolve_solver_set_callback_interval(sumsolve_solver *solver,
                                                      uint64_t milliseconds);

// Sets how many threads share one search: 1, the default, or more.
sumsolve_status sumsolve_solver_set_threads(sumsolve_solver *solver, size_t threads);

// Stops the question being searched, or else the next one. It is safe from
// any thread and from a signal handler, and so never sets the error text.
sumsolve_status sumsolve_solver_interrupt(sumsolve_solver *solver);

// Withdraws an interrupt that has not stopped a question yet.
sumsolve_status sumsolve_solver_reset_interrupt(sumsolve_solver *solver);

// Switches a technique of the search, such as "learning", on or off. All are
// on by default, and none changes an answer.
sumsolve_status sumsolve_solver_set_technique(sumsolve_solver *solver,
                                              const char *name,
                                              bool on);

// How many techniques there are.
size_t sumsolve_technique_count(void);

// The name of the technique at `index`, from 0.
sumsolve_status sumsolve_technique_name(size_t index, char **name);

// -----------------------------------------------------------------------------
// Questions
//
// Each gives a proved answer, or SUMSOLVE_STOPPED if a limit comes first.
// What a stopped search proved stays in the cache, so asking again goes on
// from there. The sum is not changed.
// -----------------------------------------------------------------------------

// Whether `player` wins `sum` by moving first.
sumsolve_status sumsolve_solve(sumsolve_solver *solver,
                               const sumsolve_sum *sum,
                               sumsolve_player player,
                               bool *wins);

// Learns each part of `sum` and all its positions now, as a search would if
// they were hot. No question needs this: it serves to build a database.
sumsolve_status sumsolve_solver_learn(sumsolve_solver *solver, const sumsolve_sum *sum);

// The outcome class.
sumsolve_status sumsolve_solve_outcome(sumsolve_solver *solver,
                                       const sumsolve_sum *sum,
                                       sumsolve_outcome *outcome);

// Whether `player` wins by moving first, and if so with which move. `mv` is
// written only then.
sumsolve_status sumsolve_solve_winning_move(sumsolve_solver *solver,
                                            const sumsolve_sum *sum,
                                            sumsolve_player player,
                                            bool *wins,
                                            sumsolve_move *mv);

// Every winning move of `player`, in the order of sumsolve_sum_moves.
sumsolve_status sumsolve_solve_winning_moves(sumsolve_solver *solver,
                                             const sumsolve_sum *sum,
                                             sumsolve_player player,
                                             sumsolve_move **moves,
                                             size_t *count);

// The nim value. Every game of the sum must be impartial.
sumsolve_status sumsolve_solve_nim_value(sumsolve_solver *solver,
                                         const sumsolve_sum *sum,
                                         uint32_t *value);

// The proved period of the nim values of one octal or subtraction game, and
// the first heap that is repeated. For some codes only a limit ends it.
sumsolve_status sumsolve_solve_period(sumsolve_solver *solver,
                                      const sumsolve_sum *sum,
                                      uint32_t *start,
                                      uint32_t *length);

// -----------------------------------------------------------------------------
// For playing engines
//
// Boards as arrays, moves as cell numbers, scores, and what to play.
// Cells are numbered row by row from 0. A bound that is not known is
// INT64_MIN or INT64_MAX.
// -----------------------------------------------------------------------------

// How a margin is searched for.
typedef enum {
    // The default: the solver's own search, helped by a short alpha-beta.
    SUMSOLVE_METHOD_COMBINED = 0,
    // Depth-first proof-number search.
    SUMSOLVE_METHOD_DFPN = 1,
    // Weak proof-number search.
    SUMSOLVE_METHOD_WPNS = 2,
    // Iterative-deepening alpha-beta. It only proposes a move.
    SUMSOLVE_METHOD_ALPHA_BETA = 3,
    // Monte-Carlo tree search. It only proposes a move.
    SUMSOLVE_METHOD_MCTS = 4,
} sumsolve_method;

// A way to say by how much the player to move wins.
typedef enum {
    // The most free moves that she can give the opponent and still win.
    SUMSOLVE_SCORING_MARGIN = 0,
    // For one Amazons board: the moves that can be made alone once the other
    // player is stuck.
    SUMSOLVE_SCORING_TERRITORY = 1,
} sumsolve_scoring;

// What is proved for the player to move.
typedef enum {
    // Nothing.
    SUMSOLVE_VERDICT_UNKNOWN = 0,
    // She wins.
    SUMSOLVE_VERDICT_WIN = 1,
    // She loses.
    SUMSOLVE_VERDICT_LOSS = -1,
} sumsolve_verdict;

// What the cells of a board hold, each as an int8_t.
typedef enum {
    // An empty cell.
    SUMSOLVE_CELL_EMPTY = 0,
    // A piece of Left's. In Battle Sheep, n is a stack of n.
    SUMSOLVE_CELL_LEFT = 1,
    // A piece of Right's. In Battle Sheep, -n is a stack of n.
    SUMSOLVE_CELL_RIGHT = -1,
    // An arrow, a hole or whatever else the game writes as '#'.
    SUMSOLVE_CELL_BLOCKED = -128,
} sumsolve_cell;

// A move on a board.
typedef struct {
    // The cell that a piece leaves, or the first that a placement covers.
    uint32_t from;
    // The cell that it reaches, or the last that is covered.
    uint32_t to;
    // The arrow's cell in Amazons, the stone that splits in Fission, the
    // number of sheep that move, or 1 for a domino that falls to the right.
    // Otherwise 0.
    uint32_t extra;
} sumsolve_cell_move;

// What is known of the score of the player to move.
typedef struct {
    // Proved: the score is at least this.
    int64_t lower;
    // Proved: the score is at most this.
    int64_t upper;
    // The best move so far, if she has a move.
    sumsolve_move best_move;
    // Whether she has one.
    bool has_move;
    // Whether it is proved to reach the score.
    bool is_proved_best;
} sumsolve_score;

// A move, with proved bounds on the score that it reaches.
typedef struct {
    // The move.
    sumsolve_move mv;
    // It reaches at least this.
    int64_t lower;
    // It reaches at most this.
    int64_t upper;
} sumsolve_ranked_move;

// What to play, and what is proved.
typedef struct {
    // A winning move, the one that is hardest to refute, or if nothing is
    // proved the most promising that is not refuted yet.
    sumsolve_move mv;
    // For the player to move.
    sumsolve_verdict verdict;
    // Whether she has a move.
    bool has_move;
} sumsolve_best_move;

// A position of a built-in board game from its rows * columns cells. The
// `parameters` are the numbers that the game's text has before a colon; most
// games take NULL and 0.
sumsolve_status sumsolve_game_from_cells(const char *ruleset,
                                         size_t rows,
                                         size_t columns,
                                         const int8_t *cells,
                                         const uint32_t *parameters,
                                         size_t parameter_count,
                                         sumsolve_game **game);

// The cells of a legal move in a partisan board game.
sumsolve_status sumsolve_game_move_cells(const sumsolve_game *game,
                                         sumsolve_move mv,
                                         sumsolve_cell_move *cells);

// The legal move of `player` with these cells.
sumsolve_status sumsolve_game_cell_move(const sumsolve_game *game,
                                        sumsolve_player player,
                                        sumsolve_cell_move cells,
                                        sumsolve_move *mv);

// Chooses how margins are searched for.
sumsolve_status sumsolve_solver_set_method(sumsolve_solver *solver, sumsolve_method method);

// Proved bounds on `player`'s margin, from the rules' own bounds and the
// cache. It never searches, and ignores the limits. To probe from many
// threads, give each a solver on one cache.
sumsolve_status sumsolve_probe(sumsolve_solver *solver,
                               const sumsolve_sum *sum,
                               sumsolve_player player,
                               int64_t *lower,
                               int64_t *upper);

// `player`'s score by starting, and a best move. Unlike other outputs,
// `score` is written on SUMSOLVE_STOPPED too, with what is known by then.
sumsolve_status sumsolve_solve_score(sumsolve_solver *solver,
                                     const sumsolve_sum *sum,
                                     sumsolve_player player,
                                     sumsolve_scoring scoring,
                                     sumsolve_score *score);

// sumsolve_solve_score, and then the score of every legal move, best first.
// All outputs are written on SUMSOLVE_STOPPED too, and `moves` must be freed.
sumsolve_status sumsolve_solve_ranked_moves(sumsolve_solver *solver,
                                            const sumsolve_sum *sum,
                                            sumsolve_player player,
                                            sumsolve_scoring scoring,
                                            sumsolve_score *score,
                                            sumsolve_ranked_move **moves,
                                            size_t *count);

// Frees an array of ranked moves.
void sumsolve_ranked_moves_free(sumsolve_ranked_move *moves);

// The move for `player` to play. In a lost position it is the one after which
// the least share of the replies wins, judged with a bounded effort. `best`
// is written on SUMSOLVE_STOPPED too.
sumsolve_status sumsolve_solve_best_move(sumsolve_solver *solver,
                                         const sumsolve_sum *sum,
                                         sumsolve_player player,
                                         sumsolve_best_move *best);

// A whole game of best moves, which `player` starts. So she wins if `count`
// is odd. Each move belongs to the position that those before it lead to.
sumsolve_status sumsolve_solve_line(sumsolve_solver *solver,
                                    const sumsolve_sum *sum,
                                    sumsolve_player player,
                                    sumsolve_move **moves,
                                    size_t *count);

// Starts to think on another thread while `opponent` is to move in a copy of
// `sum`, and returns at once. What it proves stays in the cache. The solver's
// next search ends it, and so does freeing the solver. Your own rules are
// called on that thread.
//
// The child of a fork lacks the thread. There, stop the pondering before any
// other use of the cache: that empties the child's cache, which the thread may
// have left half written.
sumsolve_status sumsolve_solver_ponder(sumsolve_solver *solver,
                                       const sumsolve_sum *sum,
                                       sumsolve_player opponent);

// Ends that, and waits for its thread.
sumsolve_status sumsolve_solver_stop_pondering(sumsolve_solver *solver);

// Whether it is still at work.
sumsolve_status sumsolve_solver_is_pondering(sumsolve_solver *solver, bool *is_pondering);

// -----------------------------------------------------------------------------
// An engine's own board
//
// A board of any game on a grid or a strip, which is changed in place. A call
// that fails leaves it unchanged. Give each thread a board of its own.
//
// Amazons, Clobber, Domineering and NoGo have a tuned board if it has at least
// 2 rows, 2 to 63 columns and at most 128 cells. Setting that, playing on it
// and probing it allocate nothing.
// -----------------------------------------------------------------------------

// A board.
typedef struct sumsolve_board sumsolve_board;

// A set of cells.
typedef struct {
    // Bits 0 to 63.
    uint64_t low;
    // Bits 64 to 127.
    uint64_t high;
} sumsolve_bits;

// A move, and a guess at how good it is.
typedef struct {
    // The move.
    sumsolve_cell_move mv;
    // Only differences within one position have a meaning: 64 more is about
    // e times as likely to be the best move.
    int32_t rating;
} sumsolve_rated_move;

// A part of a board that no move elsewhere changes. Its numbers are exact, and
// count moves for Left.
typedef struct {
    // Bit n stands for cell n, if that is in play. A board that is not tuned is
    // one region, and has none.
    sumsolve_bits cells;
    // Left gets at least this there even if Right starts. It may be -INFINITY.
    double lower;
    // She gets at most this even if she starts. It may be INFINITY.
    double upper;
    // If it is known. The means of regions add up.
    double mean;
    // If it is known: starting there gains no more than this.
    double temperature;
    // Whether those two are.
    bool is_known;
} sumsolve_region;

// What to play on a board, and what is proved.
typedef struct {
    // As in sumsolve_best_move.
    sumsolve_cell_move mv;
    // For the player to move.
    sumsolve_verdict verdict;
    // Whether she has a move.
    bool has_move;
} sumsolve_best_board_move;

// A board of up to 361 empty cells, for a built-in game without parameters.
sumsolve_status sumsolve_board_new(const char *ruleset,
                                   size_t rows,
                                   size_t columns,
                                   sumsolve_board **board);

// A board with the rules, the size and the position of any game that has cells,
// but not of the impartial version of one.
sumsolve_status sumsolve_board_from_game(const sumsolve_game *game, sumsolve_board **board);

// A copy of a board, with its moves to undo.
sumsolve_status sumsolve_board_clone(const sumsolve_board *board, sumsolve_board **copy);

// Frees a board.
void sumsolve_board_free(sumsolve_board *board);

// Sets all the cells, and forgets the moves that were played. `count` must be
// the board's rows times its columns.
sumsolve_status sumsolve_board_set_cells(sumsolve_board *board, const int8_t *cells, size_t count);

// The same from bitboards, in which row r and column c have the bit
// r * stride + c. Other bits are ignored. Dominoes are blocked cells.
sumsolve_status sumsolve_board_set_bits(sumsolve_board *board,
                                        sumsolve_bits left,
                                        sumsolve_bits right,
                                        sumsolve_bits blocked,
                                        size_t stride);

// Makes a move, if it is legal.
sumsolve_status sumsolve_board_play(sumsolve_board *board,
                                    sumsolve_player player,
                                    sumsolve_cell_move mv);

// Takes back the last move.
sumsolve_status sumsolve_board_undo(sumsolve_board *board);

// The position as a new game, for any other question.
sumsolve_status sumsolve_board_game(const sumsolve_board *board, sumsolve_game **game);

// Writes the best of `player`'s legal moves into your array of `capacity`
// items, the best first, and their number into `count`. The ratings
// prove nothing.
sumsolve_status sumsolve_board_rated_moves(sumsolve_board *board,
                                           sumsolve_player player,
                                           sumsolve_rated_move *moves,
                                           size_t capacity,
                                           size_t *count);

// Whether `player` wins by starting, if counting tells, or sumsolve_solve_board
// or sumsolve_solve_best_board_move has come across that. It never searches.
// On a tuned board it takes well under a microsecond when it finds nothing.
sumsolve_status sumsolve_probe_board(sumsolve_solver *solver,
                                     const sumsolve_board *board,
                                     sumsolve_player player,
                                     sumsolve_verdict *verdict);

// A guess at the time that solving the board takes, without a search. Half of
// such boards take less. It goes by the speed of the solver's latest searches.
sumsolve_status sumsolve_estimate(sumsolve_solver *solver,
                                  const sumsolve_board *board,
                                  sumsolve_player player,
                                  double *seconds);

// Writes the regions of a board into your array of `capacity` items, and their
// number into `count`. 128 are always enough, and fewer give
// SUMSOLVE_ERROR_INVALID_ARGUMENT if they are not. It is meant for an
// evaluation, and ignores the limits. A small region is learned when it is
// first met, within about 0.1 ms, and costs one look-up from then on.
sumsolve_status sumsolve_regions(sumsolve_solver *solver,
                                 const sumsolve_board *board,
                                 sumsolve_region *regions,
                                 size_t capacity,
                                 size_t *count);

// sumsolve_solve on a board. It chooses no move, and leaves its answer for
// sumsolve_probe_board.
sumsolve_status sumsolve_solve_board(sumsolve_solver *solver,
                                     const sumsolve_board *board,
                                     sumsolve_player player,
                                     bool *wins);

// sumsolve_solve_best_move on a board. `best` is written on SUMSOLVE_STOPPED
// too.
sumsolve_status sumsolve_solve_best_board_move(sumsolve_solver *solver,
                                               const sumsolve_board *board,
                                               sumsolve_player player,
                                               sumsolve_best_board_move *best);

// -----------------------------------------------------------------------------
// Boards of one game
//
// Each is sumsolve_board_new for one game. A program that makes its boards so,
// and asks only about boards, links no other game if it is linked statically
// with --gc-sections. A strip has one row.
// -----------------------------------------------------------------------------

// Amazons.
sumsolve_status sumsolve_board_new_amazons(size_t rows, size_t columns, sumsolve_board **board);

// Cannibal Clobber.
sumsolve_status sumsolve_board_new_cannibal_clobber(size_t rows,
                                                    size_t columns,
                                                    sumsolve_board **board);

// Clobber.
sumsolve_status sumsolve_board_new_clobber(size_t rows, size_t columns, sumsolve_board **board);

// Clobber on a strip.
sumsolve_status sumsolve_board_new_clobber_1xn(size_t rows, size_t columns, sumsolve_board **board);

// Domineering.
sumsolve_status sumsolve_board_new_domineering(size_t rows, size_t columns, sumsolve_board **board);

// Elephants and Rhinos.
sumsolve_status sumsolve_board_new_elephants(size_t rows, size_t columns, sumsolve_board **board);

// Fission.
sumsolve_status sumsolve_board_new_fission(size_t rows, size_t columns, sumsolve_board **board);

// Konane.
sumsolve_status sumsolve_board_new_konane(size_t rows, size_t columns, sumsolve_board **board);

// NoGo.
sumsolve_status sumsolve_board_new_nogo(size_t rows, size_t columns, sumsolve_board **board);

// NoGo on a strip.
sumsolve_status sumsolve_board_new_nogo_1xn(size_t rows, size_t columns, sumsolve_board **board);

// Battle Sheep.
sumsolve_status sumsolve_board_new_sheep(size_t rows, size_t columns, sumsolve_board **board);

// Ski Jumps.
sumsolve_status sumsolve_board_new_ski_jumps(size_t rows, size_t columns, sumsolve_board **board);

// Toads and Frogs.
sumsolve_status sumsolve_board_new_toads_and_frogs(size_t rows,
                                                   size_t columns,
                                                   sumsolve_board **board);

// Toppling Dominoes.
sumsolve_status sumsolve_board_new_toppling_dominoes(size_t rows,
                                                     size_t columns,
                                                     sumsolve_board **board);

// -----------------------------------------------------------------------------
// Comparing games
//
// These are questions too, under the same limits.
// -----------------------------------------------------------------------------

// How G stands to H.
typedef enum {
    // G < H.
    SUMSOLVE_COMPARISON_LESS = 0,
    // G = H.
    SUMSOLVE_COMPARISON_EQUAL = 1,
    // G > H.
    SUMSOLVE_COMPARISON_GREATER = 2,
    // None of those: the player who starts wins G - H.
    SUMSOLVE_COMPARISON_CONFUSED = 3,
} sumsolve_comparison;

// A rising sequence of games, one for each integer k.
typedef enum {
    // k / 2^exponent.
    SUMSOLVE_SCALE_NUMBERS = 0,
    // k ups.
    SUMSOLVE_SCALE_UPS = 1,
    // k ups plus star.
    SUMSOLVE_SCALE_UPS_STAR = 2,
} sumsolve_scale;

// Whether `g` >= `h`, by one search.
sumsolve_status sumsolve_solve_is_at_least(sumsolve_solver *solver,
                                           const sumsolve_sum *g,
                                           const sumsolve_sum *h,
                                           bool *holds);

// How `g` stands to `h`, by two searches.
sumsolve_status sumsolve_solve_compare(sumsolve_solver *solver,
                                       const sumsolve_sum *g,
                                       const sumsolve_sum *h,
                                       sumsolve_comparison *comparison);

// Whether `g` + `h` = 0.
sumsolve_status sumsolve_solve_are_inverses(sumsolve_solver *solver,
                                            const sumsolve_sum *g,
                                            const sumsolve_sum *h,
                                            bool *holds);

// The moves of `player` to her undominated options, in the order of
// sumsolve_sum_moves. Of the moves to equal options, the first is given.
sumsolve_status sumsolve_solve_undominated_moves(sumsolve_solver *solver,
                                                 const sumsolve_sum *sum,
                                                 sumsolve_player player,
                                                 sumsolve_move **moves,
                                                 size_t *count);

// The greatest k whose game on `scale` is at most `sum`, and the least k whose
// game is at least `sum`. INT64_MIN stands for a bound below the whole scale,
// and INT64_MAX for one above it. `exponent` is at most 64, and counts only on
// the scale of numbers.
sumsolve_status sumsolve_solve_bounds(sumsolve_solver *solver,
                                      const sumsolve_sum *sum,
                                      sumsolve_scale scale,
                                      uint32_t exponent,
                                      int64_t *lower,
                                      int64_t *upper);

// The simplest equal game that the engine finds with a fixed amount of work:
// one "game" expression for all that it could learn, then the parts that it
// could not.
sumsolve_status sumsolve_solve_simplest_equal(sumsolve_solver *solver,
                                              const sumsolve_sum *sum,
                                              sumsolve_sum **simplest);

// The canonical form in CGSuite's notation, which sumsolve_game_from_form
// reads, and its number of stops. `stops` may be NULL.
//
// Gives SUMSOLVE_ERROR_TOO_LARGE if this form, or one on the way to it, has
// more than `max_size` leaves. 0 means the default of 10000.
sumsolve_status sumsolve_solve_canonical_form(sumsolve_solver *solver,
                                              const sumsolve_sum *sum,
                                              uint64_t max_size,
                                              char **text,
                                              uint64_t *stops);

// -----------------------------------------------------------------------------
// Stops and thermographs
//
// All numbers are exact. One whose numerator does not fit gives
// SUMSOLVE_ERROR_OVERFLOW.
// -----------------------------------------------------------------------------

// The stops of a game cooled by each temperature from -1 upwards.
typedef struct sumsolve_thermograph sumsolve_thermograph;

// The reduced fraction numerator / 2^exponent.
typedef struct {
    // Odd, unless the exponent is 0.
    int64_t numerator;
    // From 0 to 64.
    uint32_t exponent;
} sumsolve_dyadic;

// A corner of a thermograph's wall.
typedef struct {
    // The wall's value.
    sumsolve_dyadic value;
    // At least -1.
    sumsolve_dyadic temperature;
} sumsolve_point;

// The number that play reaches if `player` starts. It takes a few searches,
// and no thermograph.
sumsolve_status sumsolve_solve_stop(sumsolve_solver *solver,
                                    const sumsolve_sum *sum,
                                    sumsolve_player player,
                                    sumsolve_dyadic *stop);

// The mean.
sumsolve_status sumsolve_solve_mean(sumsolve_solver *solver,
                                    const sumsolve_sum *sum,
                                    sumsolve_dyadic *mean);

// The temperature: -1 for an integer, and -1/q for a reduced fraction p/q.
sumsolve_status sumsolve_solve_temperature(sumsolve_solver *solver,
                                           const sumsolve_sum *sum,
                                           sumsolve_dyadic *temperature);

// The whole thermograph.
sumsolve_status sumsolve_solve_thermograph(sumsolve_solver *solver,
                                           const sumsolve_sum *sum,
                                           sumsolve_thermograph **thermograph);

// Frees a thermograph.
void sumsolve_thermograph_free(sumsolve_thermograph *thermograph);

// The value of `player`'s wall at temperature 0.
sumsolve_status sumsolve_thermograph_stop(const sumsolve_thermograph *thermograph,
                                          sumsolve_player player,
                                          sumsolve_dyadic *stop);

// The foot of the mast: the game's mean and its temperature.
sumsolve_status sumsolve_thermograph_mast(const sumsolve_thermograph *thermograph,
                                          sumsolve_point *foot);

// The corners of `player`'s wall, by rising temperature: its point at -1, then
// each point where its slope changes. Above the last it is vertical.
sumsolve_status sumsolve_thermograph_wall(const sumsolve_thermograph *thermograph,
                                          sumsolve_player player,
                                          sumsolve_point **points,
                                          size_t *count);

// Frees an array of points.
void sumsolve_points_free(sumsolve_point *points);

// Both walls as MCGS prints them: "L: (1, -1) (0, 0) R: (0, -1)".
sumsolve_status sumsolve_thermograph_text(const sumsolve_thermograph *thermograph, char **text);

// An SVG document with both walls, the stops and the mast.
sumsolve_status sumsolve_thermograph_svg(const sumsolve_thermograph *thermograph, char **svg);

// -----------------------------------------------------------------------------
// Proofs
//
// A proof is a file that the separate program sumsolve-check can confirm.
// -----------------------------------------------------------------------------

// Answers `command` about `sum`, and writes a proof of the answer to `path`.
// The command is one that docs/proofs.md lists, such as "B", "outcome" or
// "value"; any other is refused before the search, as is a game that is given
// by callbacks. `result` is worded as on the command line, such as "Win"; free
// it with sumsolve_string_free. The file appears only on success, and replaces
// nothing but a proof or an empty file. A call that is stopped leaves its work
// in a folder beside `path`, and the next goes on from there.
sumsolve_status sumsolve_solve_prove(sumsolve_solver *solver,
                                     const sumsolve_sum *sum,
                                     const char *command,
                                     const char *path,
                                     char **result);

// The same for each of `count` sums, in one proof. With `pieces` above 0 it
// proves only the first moves of each answer, and shares the positions that
// they lead to among at most so many input files, PATH.1.test and so on. The
// checker takes the proofs of those together with this one.
sumsolve_status sumsolve_solve_prove_all(sumsolve_solver *solver,
                                         const sumsolve_sum *const *sums,
                                         size_t count,
                                         const char *command,
                                         size_t pieces,
                                         const char *path);

// -----------------------------------------------------------------------------
// Dividing a question among processes
//
// A division hands out the jobs of one question, and passes the costly
// results on. Jobs and reports are bytes for the host to carry. Each worker
// has a solver with a cache that serves no other question. It takes a job,
// asks the whole question, and sends its report back. The question is stopped
// when the job is done, until one worker gets the answer. Workers are trusted,
// as a database is. One thread at a time may use a division.
// -----------------------------------------------------------------------------

// The centre of a divided question.
typedef struct sumsolve_division sumsolve_division;

// A division that keeps up to `capacity` bytes of results, or with 0 a GiB.
// A job is meant to take at least `job_microseconds`, which should be many
// times what it takes to send one. `checkpoint` is NULL, or a database to go
// on from, which need not exist. A game that is given by callbacks has none.
sumsolve_status sumsolve_division_new(size_t capacity,
                                      uint64_t job_microseconds,
                                      const char *checkpoint,
                                      sumsolve_division **division);

// Frees a division, and saves nothing.
void sumsolve_division_free(sumsolve_division *division);

// The next job of the worker with this number; free it with
// sumsolve_bytes_free. Its length is 0 if there is none until another worker
// has reported. Once the question is answered, a job only brings its worker
// the latest results.
sumsolve_status sumsolve_division_job(sumsolve_division *division,
                                      uint32_t worker,
                                      uint8_t **bytes,
                                      size_t *length);

// Takes a worker's report on its job.
sumsolve_status sumsolve_division_report(sumsolve_division *division,
                                         uint32_t worker,
                                         const uint8_t *bytes,
                                         size_t length);

// Gives a worker up. Its job goes to others.
sumsolve_status sumsolve_division_lose(sumsolve_division *division, uint32_t worker);

// The work that has gone into the current search, and a guess at what is
// left, in one unit.
sumsolve_status sumsolve_division_work(const sumsolve_division *division,
                                       uint64_t *done,
                                       uint64_t *left);

// Adds what has been reported to the checkpoint, if there is one.
sumsolve_status sumsolve_division_save(sumsolve_division *division);

// Takes a job. Until the report, a long search does only that part of its
// question, and is then stopped as if by its node limit.
sumsolve_status sumsolve_solver_take_job(sumsolve_solver *solver,
                                         const uint8_t *bytes,
                                         size_t length);

// Ends the solver's job, and says what has come of it. Free the report with
// sumsolve_bytes_free.
sumsolve_status sumsolve_solver_report(sumsolve_solver *solver,
                                       uint8_t **bytes,
                                       size_t *length);

// Frees a job or a report.
void sumsolve_bytes_free(uint8_t *bytes);

// -----------------------------------------------------------------------------
// Operators
//
// These are questions too. Where the answer is a game, `max_size`, `text` and
// `stops` are as in sumsolve_solve_canonical_form.
// -----------------------------------------------------------------------------

// What is done to a game G. The definitions are CGSuite's, and all but the
// ordinal sum work on the canonical form of G.
typedef enum {
    // G cooled by the operand, a number above -1.
    SUMSOLVE_OPERATOR_COOL = 0,
    // G cooled by its temperature. No operand.
    SUMSOLVE_OPERATOR_FREEZE = 1,
    // G heated by the operand.
    SUMSOLVE_OPERATOR_HEAT = 2,
    // G overheated from the first operand to the second.
    SUMSOLVE_OPERATOR_OVERHEAT = 3,
    // Norton's product of G and the operand, which is the unit.
    SUMSOLVE_OPERATOR_NORTON_MULTIPLY = 4,
    // G:H for the operand H, with the options of G as it is written.
    SUMSOLVE_OPERATOR_ORDINAL_SUM = 5,
    // The reduced canonical form. No operand.
    SUMSOLVE_OPERATOR_REDUCE = 6,
    // G.Pow(x) for G = {0|H} and the operand x, a number from 1 on.
    SUMSOLVE_OPERATOR_POW = 7,
    // G.PowTo(x) for the operand x, a number from 0 on.
    SUMSOLVE_OPERATOR_POW_TO = 8,
} sumsolve_operator;

// The canonical form of what an operator makes of `sum` and `count` operands.
sumsolve_status sumsolve_solve_apply(sumsolve_solver *solver,
                                     const sumsolve_sum *sum,
                                     sumsolve_operator which,
                                     const sumsolve_sum *const *operands,
                                     size_t count,
                                     uint64_t max_size,
                                     char **text,
                                     uint64_t *stops);

// The atomic weight. Gives SUMSOLVE_ERROR_INVALID_ARGUMENT if there is none.
sumsolve_status sumsolve_solve_atomic_weight(sumsolve_solver *solver,
                                             const sumsolve_sum *sum,
                                             uint64_t max_size,
                                             char **text,
                                             uint64_t *stops);

// The maximal incentives of `*player` in the canonical form, or those of both
// players if it is NULL. Each is one game of `incentives`.
sumsolve_status sumsolve_solve_incentives(sumsolve_solver *solver,
                                          const sumsolve_sum *sum,
                                          const sumsolve_player *player,
                                          uint64_t max_size,
                                          sumsolve_sum **incentives);

// -----------------------------------------------------------------------------
// Options and forms
//
// A canonical form travels as its text. sumsolve_game_from_form gives a game
// whose moves lead to just its options.
// -----------------------------------------------------------------------------

// What kind of game a canonical form is.
typedef struct {
    // The height of its tree.
    uint64_t birthday;
    // Whether it is a number.
    bool is_number;
    // Whether it is an integer.
    bool is_integer;
    // Whether it is a nimber, as 0 is.
    bool is_nimber;
    // Whether both its stops are 0.
    bool is_infinitesimal;
} sumsolve_form_facts;

// A move, and who wins the position after it.
typedef struct {
    // The move.
    sumsolve_move mv;
    // The move wins if this is the mover, or SUMSOLVE_OUTCOME_P.
    sumsolve_outcome outcome;
} sumsolve_move_result;

// The facts of the canonical form that prints as `text`.
sumsolve_status sumsolve_form_describe(const char *text, sumsolve_form_facts *facts);

// The game whose options are the canonical forms of these sums, each within
// `max_size` as in sumsolve_solve_canonical_form.
sumsolve_status sumsolve_solve_game_of_options(sumsolve_solver *solver,
                                               const sumsolve_sum *const *left,
                                               size_t left_count,
                                               const sumsolve_sum *const *right,
                                               size_t right_count,
                                               uint64_t max_size,
                                               sumsolve_game **game);

// Every move of `player` in the order of sumsolve_sum_moves, with the outcome
// after it. Unless `values` is NULL, it gets one game for each move: the
// canonical form after it, within `max_size`.
sumsolve_status sumsolve_solve_move_results(sumsolve_solver *solver,
                                            const sumsolve_sum *sum,
                                            sumsolve_player player,
                                            uint64_t max_size,
                                            sumsolve_sum **values,
                                            sumsolve_move_result **results,
                                            size_t *count);

// The strategy of whoever wins when `player` starts, for people to read. It
// answers the loser's first `depth` moves, and gives a reason for each position
// that is left. `svg` may be NULL, or gets the same as a picture. Free both
// with sumsolve_string_free.
sumsolve_status sumsolve_solve_strategy(sumsolve_solver *solver,
                                        const sumsolve_sum *sum,
                                        sumsolve_player player,
                                        size_t depth,
                                        char **svg,
                                        char **text);

// Frees an array of moves with their results.
void sumsolve_move_results_free(sumsolve_move_result *results);

// -----------------------------------------------------------------------------
// Misere play
//
// The player who cannot move wins. These are questions too.
// -----------------------------------------------------------------------------

// Whether `player` wins `sum` by moving first, if the player who cannot move
// wins.
sumsolve_status sumsolve_solve_misere(sumsolve_solver *solver,
                                      const sumsolve_sum *sum,
                                      sumsolve_player player,
                                      bool *wins);

// The outcome class under misere play.
sumsolve_status sumsolve_solve_misere_outcome(sumsolve_solver *solver,
                                              const sumsolve_sum *sum,
                                              sumsolve_outcome *outcome);

// Every move with which `player` wins, in the order of sumsolve_sum_moves. A
// player who cannot move wins, and has none.
sumsolve_status sumsolve_solve_misere_winning_moves(sumsolve_solver *solver,
                                                    const sumsolve_sum *sum,
                                                    sumsolve_player player,
                                                    sumsolve_move **moves,
                                                    size_t *count);

// The size of the Nim heap beside which an impartial sum is lost by starting.
sumsolve_status sumsolve_solve_misere_nim_value(sumsolve_solver *solver,
                                                const sumsolve_sum *sum,
                                                uint32_t *value);

// The genus of an impartial sum, such as "4^146". Free it with
// sumsolve_string_free.
sumsolve_status sumsolve_solve_genus(sumsolve_solver *solver,
                                     const sumsolve_sum *sum,
                                     char **text);

// The misere canonical form of an impartial sum in CGSuite's notation, such as
// "*[2#0]". It may name `max_size` heaps, or 10000 for 0. Free it with
// sumsolve_string_free.
sumsolve_status sumsolve_solve_misere_value(sumsolve_solver *solver,
                                            const sumsolve_sum *sum,
                                            uint64_t max_size,
                                            char **text);

// -----------------------------------------------------------------------------
// What a question cost
// -----------------------------------------------------------------------------

// A measure of the work done on one question. Later versions may add some.
typedef enum {
    // Positions searched, side searches included.
    SUMSOLVE_STATISTIC_NODES = 0,
    // The part of those that was spent on learning.
    SUMSOLVE_STATISTIC_LEARNING_NODES = 1,
    // Look-ups in the table that found a result.
    SUMSOLVE_STATISTIC_TABLE_HITS = 2,
    // Look-ups in the table that found none.
    SUMSOLVE_STATISTIC_TABLE_MISSES = 3,
    // Parts that the cache knew.
    SUMSOLVE_STATISTIC_TERM_HITS = 4,
    // Parts that it did not know.
    SUMSOLVE_STATISTIC_TERM_MISSES = 5,
    // Terms whose values were learned.
    SUMSOLVE_STATISTIC_TERMS_LEARNED = 6,
    // The longest line of play.
    SUMSOLVE_STATISTIC_MAX_DEPTH = 7,
    // The most terms in one position.
    SUMSOLVE_STATISTIC_MAX_TERMS = 8,
    // The time taken.
    SUMSOLVE_STATISTIC_MICROSECONDS = 9,
    // Options that were tested for dominance while terms were learned.
    SUMSOLVE_STATISTIC_OPTIONS_EXAMINED = 10,
    // The options that were left of those.
    SUMSOLVE_STATISTIC_OPTIONS_KEPT = 11,
    // A guess at the share of the search's work that was done, in millionths.
    SUMSOLVE_STATISTIC_PROVED_MILLIONTHS = 12,
    // A guess at how much longer a stopped search would take, or 0 if it was
    // too short for one.
    SUMSOLVE_STATISTIC_MICROSECONDS_LEFT = 13,
} sumsolve_statistic;

// Why a question gave SUMSOLVE_STOPPED. Later versions may add reasons.
typedef enum {
    // It was not stopped.
    SUMSOLVE_STOP_NONE = 0,
    // The time limit passed.
    SUMSOLVE_STOP_TIME = 1,
    // The node limit was reached.
    SUMSOLVE_STOP_NODES = 2,
    // The callback asked for it.
    SUMSOLVE_STOP_CALLBACK = 3,
    // sumsolve_solver_interrupt asked for it.
    SUMSOLVE_STOP_INTERRUPT = 4,
    // One line of play does not fit the cap of the cache.
    SUMSOLVE_STOP_MEMORY = 5,
} sumsolve_stop_reason;

// One measure of the solver's last question, whether it was answered or
// stopped.
sumsolve_status sumsolve_solver_statistic(sumsolve_solver *solver,
                                          sumsolve_statistic statistic,
                                          uint64_t *value);

// Why the solver's last question was stopped.
sumsolve_status sumsolve_solver_stop_reason(sumsolve_solver *solver,
                                            sumsolve_stop_reason *reason);

// -----------------------------------------------------------------------------
// Your own game
//
// A game is a table of callbacks. A position is a string of bytes in an
// encoding of your choice, with no alignment, and must hold all that play
// depends on. Every line of play must end; the player who cannot move loses.
//
// A callback puts its result in a reply, and must give the same result for
// the same arguments, since results are remembered. Any status but SUMSOLVE_OK
// stops the question that caused the call, with SUMSOLVE_ERROR_RULESET. Its
// arguments last until it returns, and no exception or longjmp may leave it.
//
// Callbacks run on the threads that use the ruleset, its games, or a cache that
// has met them, and on the further threads of a solver that has been given
// some. With more than one such thread, they run at the same time. They may call
// the library, but not on a solver or cache that is in use.
// -----------------------------------------------------------------------------

// The layout of sumsolve_rules in this header. Later libraries accept it too.
#define SUMSOLVE_RULES_VERSION 1

// Where a callback puts its result. If a call on it fails, so does the
// callback, whatever it returns.
typedef struct sumsolve_reply sumsolve_reply;

// A callback that reads a text.
typedef sumsolve_status (*sumsolve_text_callback)(void *payload,
                                                  const char *text,
                                                  sumsolve_reply *reply);

// A callback on a position.
typedef sumsolve_status (*sumsolve_position_callback)(void *payload,
                                                      const uint8_t *position,
                                                      size_t length,
                                                      sumsolve_reply *reply);

// A callback on one player's moves in a position.
typedef sumsolve_status (*sumsolve_player_callback)(void *payload,
                                                    const uint8_t *position,
                                                    size_t length,
                                                    sumsolve_player player,
                                                    sumsolve_reply *reply);

// A callback on the move to the option at `index`, from 0.
typedef sumsolve_status (*sumsolve_move_callback)(void *payload,
                                                  const uint8_t *position,
                                                  size_t length,
                                                  sumsolve_player player,
                                                  size_t index,
                                                  sumsolve_reply *reply);

// A callback that frees a payload.
typedef void (*sumsolve_free_callback)(void *payload);

// The rules of a game. Zero the fields that you do not set.
typedef struct {
    // SUMSOLVE_RULES_VERSION.
    uint32_t version;
    // The name of the game.
    const char *name;
    // Adds the position with this text. If it fails, the text is refused with
    // SUMSOLVE_ERROR_INVALID_POSITION if it returned that, and else with
    // SUMSOLVE_ERROR_SYNTAX.
    sumsolve_text_callback parse;
    // Adds UTF-8 text, without a NUL, that parses back to the position.
    sumsolve_position_callback print;
    // Adds the position after each legal move of the player.
    sumsolve_player_callback options;
    // Optional. Adds the position with the roles of the players exchanged. If it
    // adds none, a negative is the same position under the name "negative NAME".
    sumsolve_position_callback negative;
    // Optional. Adds independent parts whose sum equals the position; adding
    // none says that it is 0. No part may allow a longer line of play.
    sumsolve_position_callback split;
    // Optional. Adds an equal position that stands for many, such as the least
    // of the mirror images. It may not allow a longer line of play.
    sumsolve_position_callback normal_form;
    // Optional. Calls sumsolve_reply_set_value if the value is known without
    // search. It is never used for the impartial version of a partisan game.
    sumsolve_position_callback exact_value;
    // Optional. Adds the text of a move. If it adds none, the move is named by
    // the printed position that it leaves.
    sumsolve_move_callback move_text;
    // Optional. Called once, when no ruleset, game, sum or cache needs the
    // payload any more, on the thread that lets go of it last.
    sumsolve_free_callback free_payload;
    // Whether splits, normal forms and negatives keep the very game tree, and
    // not just its value. Only then does the impartial version use them.
    bool keeps_game_tree;
    // Whether both players always have the same moves. Then only Left's are
    // asked for, negatives never are, and exact values must be nimbers.
    bool is_impartial;
} sumsolve_rules;

// A ruleset with a copy of `rules`. `payload` is passed on to each callback,
// and may be NULL. If this call fails, `free_payload` is not called.
sumsolve_status sumsolve_ruleset_new(const sumsolve_rules *rules,
                                     void *payload,
                                     sumsolve_ruleset **ruleset);

// A copy of your ruleset with the library's splits and normal forms, for
// positions that are grids: a byte for each cell, and rows joined by '|'. A
// `blank` cell takes no part in play, like one that is off the board.
//
// A step is two numbers: rows down, and columns to the right. Cells that no chain
// of either player's steps joins must be independent, and each turn or mirror
// that maps each player's steps to themselves must keep the game.
sumsolve_status sumsolve_ruleset_on_grid(const sumsolve_ruleset *ruleset,
                                         uint8_t blank,
                                         const int8_t *left_steps,
                                         size_t left_count,
                                         const int8_t *right_steps,
                                         size_t right_count,
                                         sumsolve_ruleset **copy);

// The same for positions that have a byte for each vertex of one graph. `ends`
// has two vertices for each edge. Vertices that no path joins, but through
// `blank` ones, must be independent, and each automorphism must keep the game.
sumsolve_status sumsolve_ruleset_on_graph(const sumsolve_ruleset *ruleset,
                                          uint8_t blank,
                                          size_t vertex_count,
                                          const size_t *ends,
                                          size_t edge_count,
                                          sumsolve_ruleset **copy);

// Tests your ruleset on `count` texts and all that they lead to. Gives
// SUMSOLVE_ERROR_RULESET, and names the position, if the parts do not sum to
// the whole, a negative, normal form or exact value is wrong, or play goes
// round in a cycle. Otherwise writes how many positions were checked.
sumsolve_status sumsolve_ruleset_check(const sumsolve_ruleset *ruleset,
                                       const char *const *samples,
                                       size_t count,
                                       size_t *checked);

// Adds a copy of a position or a text. `bytes` may be NULL if `length` is 0.
sumsolve_status sumsolve_reply_add(sumsolve_reply *reply, const void *bytes, size_t length);

// Adds `count` positions at once, with a NUL between each two and none within one.
// That is quicker from a language whose calls are dear.
sumsolve_status sumsolve_reply_add_all(sumsolve_reply *reply,
                                       const void *bytes,
                                       size_t length,
                                       size_t count);

// Replies with the value numerator/denominator + ups * up + *nimber. The
// denominator is a power of two.
sumsolve_status sumsolve_reply_set_value(sumsolve_reply *reply,
                                         int64_t numerator,
                                         uint64_t denominator,
                                         int32_t ups,
                                         uint32_t nimber);

// Makes the callback fail with this cause. Gives SUMSOLVE_ERROR_RULESET, for
// the callback to return.
sumsolve_status sumsolve_reply_fail(sumsolve_reply *reply, const char *cause);

// -----------------------------------------------------------------------------
// Your own game on heaps or graphs
//
// The rules for callbacks are those of the section above.
// -----------------------------------------------------------------------------

// A callback that calls sumsolve_reply_add_heaps for the moves in one heap.
typedef sumsolve_status (*sumsolve_heap_callback)(void *payload,
                                                  uint32_t heap,
                                                  sumsolve_reply *reply);

// An impartial game on heaps, whose positions are texts such as "40" or "3 5".
// Its nim values are tabulated, with one call of `options` for each heap from
// 1 on. `free_payload` may be NULL, and is not called if this call fails.
sumsolve_status sumsolve_ruleset_of_heaps(const char *name,
                                          sumsolve_heap_callback options,
                                          void *payload,
                                          sumsolve_free_callback free_payload,
                                          sumsolve_ruleset **ruleset);

// Adds `count` moves. `heaps` holds, move by move, the `width` heaps that each
// leaves. They must be smaller than the heap that is moved in; 0 is no heap.
sumsolve_status sumsolve_reply_add_heaps(sumsolve_reply *reply,
                                         const uint32_t *heaps,
                                         size_t width,
                                         size_t count);

// Writes the `vertices` of a graph to `order`, so that isomorphic graphs become
// equal when order[k] is given the number k. It serves a normal form. Vertex k
// has labels[k], which an isomorphism must keep, and `ends` holds two vertices
// for each of the `edges`.
sumsolve_status sumsolve_graph_order(const uint32_t *labels,
                                     size_t vertices,
                                     const size_t *ends,
                                     size_t edges,
                                     size_t *order);

// -----------------------------------------------------------------------------
// Reading .test files
//
// A reader takes the input language block by block. A block is a sum and its
// cases, one for each command.
// -----------------------------------------------------------------------------

// A flag: refuse all that MCGS refuses, the additions to its language included.
#define SUMSOLVE_READ_STRICT 1

// A flag: the input must start with a version line.
#define SUMSOLVE_READ_REQUIRE_VERSION 2

// A flag: a version other than 1.7 is an error instead of a warning.
#define SUMSOLVE_READ_EXACT_VERSION 4

// A text that belongs to a case. Later versions may add some.
typedef enum {
    // The command, such as "winning moves B".
    SUMSOLVE_CASE_COMMAND = 0,
    // The test type, such as "Solve BW".
    SUMSOLVE_CASE_TYPE = 1,
    // "B", "W", or "IMP" if the command names no player.
    SUMSOLVE_CASE_PLAYER = 2,
    // The expected result, such as "Win", or "" if there is none.
    SUMSOLVE_CASE_EXPECTED = 3,
    // The comments, on one line.
    SUMSOLVE_CASE_COMMENT = 4,
    // MCGS's hash of the case as written, in 16 hexadecimal digits.
    SUMSOLVE_CASE_INPUT_HASH = 5,
} sumsolve_case_field;

// A sum and its cases.
typedef struct sumsolve_block sumsolve_block;

// An input that is being read.
typedef struct sumsolve_reader sumsolve_reader;

// A reader on a copy of `length` bytes. `flags` is 0 or SUMSOLVE_READ_ flags
// joined by |.
sumsolve_status sumsolve_reader_new(const void *bytes,
                                    size_t length,
                                    uint32_t flags,
                                    sumsolve_reader **reader);

// A reader on a file.
sumsolve_status sumsolve_reader_open(const char *path, uint32_t flags, sumsolve_reader **reader);

// Makes the name of a ruleset of your own a title, from the next one that is
// read. The reader keeps what it needs, so the handle may be freed.
sumsolve_status sumsolve_reader_add_ruleset(sumsolve_reader *reader,
                                            const sumsolve_ruleset *ruleset);

// Frees a reader. Its blocks stay valid.
void sumsolve_reader_free(sumsolve_reader *reader);

// The next block, or NULL at the end of the input. An error names its line and
// column, and ends the input.
sumsolve_status sumsolve_reader_next(sumsolve_reader *reader, sumsolve_block **block);

// The warnings of the last sumsolve_reader_next, each ended by a newline.
sumsolve_status sumsolve_reader_warnings(const sumsolve_reader *reader, char **text);

// Whether a version line other than that of 1.7 has been read.
sumsolve_status sumsolve_reader_has_other_version(const sumsolve_reader *reader, bool *other);

// The number that MCGS 1.7 gives the error that ended the input, or else 0.
sumsolve_status sumsolve_reader_mcgs_error(const sumsolve_reader *reader, uint32_t *number);

// Frees a block.
void sumsolve_block_free(sumsolve_block *block);

// A copy of the block's sum.
sumsolve_status sumsolve_block_sum(const sumsolve_block *block, sumsolve_sum **sum);

// The number of cases.
sumsolve_status sumsolve_block_case_count(const sumsolve_block *block, size_t *count);

// One text of the case at `index`, from 0.
sumsolve_status sumsolve_block_case_text(const sumsolve_block *block,
                                         size_t index,
                                         sumsolve_case_field field,
                                         char **text);

#ifdef __cplusplus
}
#endif

#endif
