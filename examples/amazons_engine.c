// A tiny Amazons engine that keeps its own board, and hands the endgame to sumsolve.
//
// Both sides play at random until few cells are empty. From then on X asks sumsolve, with 50 ms a move.
// Usage: amazons_engine [GAMES]

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sumsolve.h>

enum { SIDE = 10, CELLS = SIDE * SIDE, ENDGAME = 50, MOST_MOVES = 8192 };

static void check(sumsolve_status status) {
    if (status == SUMSOLVE_OK || status == SUMSOLVE_STOPPED) return;
    fprintf(stderr, "%s\n", sumsolve_last_error());
    exit(1);
}

// The empty cells that a queen on `cell` can reach.
static int reach(const int8_t *board, uint32_t cell, uint32_t *found) {
    int count = 0;
    for (int way = 0; way < 9; way++) {
        const int down = way / 3 - 1, right = way % 3 - 1;
        int row = (int)cell / SIDE + down, column = (int)cell % SIDE + right;
        for (; way != 4 && row >= 0 && row < SIDE && column >= 0 && column < SIDE; row += down, column += right) {
            if (board[row * SIDE + column] != SUMSOLVE_CELL_EMPTY) break;
            found[count++] = (uint32_t)(row * SIDE + column);
        }
    }
    return count;
}

static size_t own_moves(int8_t *board, int8_t piece, sumsolve_cell_move *moves) {
    size_t count = 0;
    uint32_t targets[4 * SIDE], arrows[4 * SIDE];
    for (uint32_t from = 0; from < CELLS; from++) {
        if (board[from] != piece) continue;
        board[from] = SUMSOLVE_CELL_EMPTY;
        for (int to = reach(board, from, targets); to-- > 0;)
            for (int arrow = reach(board, targets[to], arrows); arrow-- > 0;)
                moves[count++] = (sumsolve_cell_move){from, targets[to], arrows[arrow]};
        board[from] = piece;
    }
    return count;
}

// X's move. A search that reaches its limit still gives one.
static sumsolve_cell_move endgame_move(sumsolve_solver *solver, const int8_t *board, sumsolve_score *score) {
    sumsolve_game *game;
    sumsolve_sum *sum;
    sumsolve_cell_move move;
    check(sumsolve_game_from_cells("amazons", SIDE, SIDE, board, NULL, 0, &game));
    check(sumsolve_sum_new(&sum));
    check(sumsolve_sum_add(sum, game));
    check(sumsolve_solve_score(solver, sum, SUMSOLVE_LEFT, SUMSOLVE_SCORING_MARGIN, score));
    check(sumsolve_game_move_cells(game, score->best_move, &move));
    sumsolve_sum_free(sum);
    sumsolve_game_free(game);
    return move;
}

static bool x_wins_a_game(sumsolve_solver *solver, int turn) {
    static sumsolve_cell_move moves[MOST_MOVES];
    int8_t board[CELLS] = {0};
    board[60] = board[69] = board[93] = board[96] = SUMSOLVE_CELL_LEFT;
    board[3] = board[6] = board[30] = board[39] = SUMSOLVE_CELL_RIGHT;
    bool is_won = false;
    for (int empty = CELLS - 8;; empty--, turn ^= 1) {
        const int8_t piece = turn == 0 ? SUMSOLVE_CELL_LEFT : SUMSOLVE_CELL_RIGHT;
        const size_t count = own_moves(board, piece, moves);
        if (count == 0) return turn == 1;
        sumsolve_cell_move move = moves[(size_t)rand() % count];
        if (turn == 0 && empty <= ENDGAME) {
            sumsolve_score score;
            move = endgame_move(solver, board, &score);
            if (score.lower >= 0 && !is_won)
                printf("With %d cells empty, X's margin is at least %" PRId64 ".\n", empty, score.lower);
            is_won |= score.lower >= 0;
        }
        board[move.from] = SUMSOLVE_CELL_EMPTY;
        board[move.to] = piece;
        board[move.extra] = SUMSOLVE_CELL_BLOCKED;
    }
}

int main(int argc, char **argv) {
    const int games = argc > 1 ? atoi(argv[1]) : 10;
    int wins = 0;
    // One solver for all moves: what it learns of a region serves each later position.
    sumsolve_solver *solver;
    check(sumsolve_solver_new(NULL, &solver));
    check(sumsolve_solver_set_time_limit(solver, 50));
    for (int game = 0; game < games; game++) wins += x_wins_a_game(solver, game % 2);
    printf("X won %d of %d games.\n", wins, games);
    sumsolve_solver_free(solver);
    return 0;
}
