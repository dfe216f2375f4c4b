// Reproduces two published results:
//
//   - linear Clobber on (XO)^n is a first-player win for every n but 3;
//   - NoGo on an empty 1 x n board is a second-player win only for n = 1 and n = 4.
//
// Usage: published_results [LAST_CLOBBER_N [LAST_NOGO_N]]      (33 and 30 by default)
// The exit status is 1 if an outcome differs from the published one.

#include <stdio.h>
#include <stdlib.h>

#include <sumsolve.h>

static void check(sumsolve_status status) {
    if (status != SUMSOLVE_OK) {
        fprintf(stderr, "%s\n", sumsolve_last_error());
        exit(2);
    }
}

// Prints the outcome of `run` repeated n times, and says whether it is the expected one.
static bool agrees(sumsolve_solver *solver, const char *ruleset, const char *run, int n,
                   sumsolve_outcome expected) {
    static const char *const winners[] = {"Left", "Right", "the first player", "the second player"};
    char text[32];
    snprintf(text, sizeof text, "%s^%d", run, n);

    sumsolve_game *game;
    sumsolve_sum *sum;
    sumsolve_outcome outcome;
    check(sumsolve_game_parse(ruleset, text, &game));
    check(sumsolve_sum_new(&sum));
    check(sumsolve_sum_add(sum, game));
    check(sumsolve_solve_outcome(solver, sum, &outcome));
    sumsolve_sum_free(sum);
    sumsolve_game_free(game);

    printf("[%s] %-8s %s wins%s\n", ruleset, text, winners[outcome],
           outcome == expected ? "" : "  <- NOT AS PUBLISHED");
    fflush(stdout);
    return outcome == expected;
}

int main(int argc, char **argv) {
    int last_clobber = argc > 1 ? atoi(argv[1]) : 33;
    int last_nogo = argc > 2 ? atoi(argv[2]) : 30;
    if (argc > 3 || last_clobber < 1 || last_nogo < 1) {
        fprintf(stderr, "usage: %s [LAST_CLOBBER_N [LAST_NOGO_N]]\n", argv[0]);
        return 2;
    }

    // One solver for all sizes: what it learns on the short boards serves the long ones.
    sumsolve_solver *solver;
    check(sumsolve_solver_new(NULL, &solver));
    int differences = 0;
    for (int n = 1; n <= last_clobber; n++) {
        sumsolve_outcome published = n == 3 ? SUMSOLVE_OUTCOME_P : SUMSOLVE_OUTCOME_N;
        differences += !agrees(solver, "clobber_1xn", "(XO)", n, published);
    }
    for (int n = 1; n <= last_nogo; n++) {
        sumsolve_outcome published = n == 1 || n == 4 ? SUMSOLVE_OUTCOME_P : SUMSOLVE_OUTCOME_N;
        differences += !agrees(solver, "nogo_1xn", ".", n, published);
    }
    sumsolve_solver_free(solver);

    printf("%d of %d outcomes differ from the published ones.\n", differences, last_clobber + last_nogo);
    return differences != 0;
}
