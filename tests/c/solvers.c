/* Makes, uses and frees 100,000 solvers, for the leak detector to judge. */
#include <stdio.h>
#include <sumsolve.h>

int main(void) {
    sumsolve_sum *sum;
    if (sumsolve_sum_parse("[clobber_1xn] XXO", &sum)) return 1;
    for (int round = 0; round < 100000; ++round) {
        sumsolve_solver *solver;
        bool wins = false;
        if (sumsolve_solver_new(NULL, &solver) || sumsolve_solve(solver, sum, SUMSOLVE_LEFT, &wins) || !wins) return 1;
        sumsolve_solver_free(solver);
    }
    sumsolve_sum_free(sum);
    puts("all checks hold");
}
