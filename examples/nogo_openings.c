// Prints the winning opening moves of NoGo on empty 1 x n boards, as cells numbered from 1.
//
// Usage: nogo_openings [[FIRST_N] LAST_N]      (1 and 27 by default)

#include <stdio.h>
#include <stdlib.h>

#include <sumsolve.h>

static void check(sumsolve_status status) {
    if (status != SUMSOLVE_OK) {
        fprintf(stderr, "%s\n", sumsolve_last_error());
        exit(2);
    }
}

static void print_row(sumsolve_solver *solver, int n) {
    char text[32];
    snprintf(text, sizeof text, "[nogo_1xn] .^%d", n);
    sumsolve_sum *board;
    sumsolve_move *moves;
    size_t count;
    check(sumsolve_sum_parse(text, &board));
    check(sumsolve_solve_winning_moves(solver, board, SUMSOLVE_LEFT, &moves, &count));

    printf("1x%d:%s", n, count == 0 ? " none" : "");
    for (size_t i = 0; i < count; i++) {
        char *move; // such as "4_X"
        check(sumsolve_sum_move_text(board, moves[i], &move));
        printf(" %d", atoi(move));
        sumsolve_string_free(move);
    }
    printf("\n");
    fflush(stdout);
    sumsolve_moves_free(moves);
    sumsolve_sum_free(board);
}

int main(int argc, char **argv) {
    int first = argc > 2 ? atoi(argv[1]) : 1;
    int last = argc > 1 ? atoi(argv[argc - 1]) : 27;
    if (argc > 3 || first < 1 || last < first) {
        fprintf(stderr, "usage: %s [[FIRST_N] LAST_N]\n", argv[0]);
        return 2;
    }
    sumsolve_solver *solver;
    check(sumsolve_solver_new(NULL, &solver));
    for (int n = first; n <= last; n++) {
        print_row(solver, n);
    }
    sumsolve_solver_free(solver);
}
