// Calls sumsolve and the library of other.rs.
#include <stdio.h>
#include <sumsolve.h>

size_t other_catch(size_t length);

int main(void) {
    sumsolve_sum *sum = NULL;
    sumsolve_solver *solver = NULL;
    bool wins = false;
    if (sumsolve_sum_parse("[clobber_1xn] XXO", &sum) || sumsolve_solver_new(NULL, &solver) ||
        sumsolve_solve(solver, sum, SUMSOLVE_LEFT, &wins) || !wins || other_catch(3) != 3)
        return 1;
    sumsolve_solver_free(solver);
    sumsolve_sum_free(sum);
    puts("Both work.");
}
