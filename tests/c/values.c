/* The questions about order and value, through the C ABI. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sumsolve.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, sumsolve_last_error()), exit(1)))
#define OK(call) CHECK((call) == SUMSOLVE_OK)

static bool is(sumsolve_dyadic x, int64_t numerator, uint32_t exponent) {
    return x.numerator == numerator && x.exponent == exponent;
}

int main(void) {
    sumsolve_solver *solver;
    sumsolve_sum *hot, *strip, *simplest;
    sumsolve_thermograph *thermograph;
    sumsolve_comparison comparison;
    sumsolve_dyadic x;
    sumsolve_point foot, *wall;
    sumsolve_move *moves;
    int64_t lower, upper;
    uint64_t stops;
    size_t count;
    char *text;
    bool holds;
    OK(sumsolve_solver_new(NULL, &solver));
    OK(sumsolve_sum_parse("[game] ({{4|1},0|-1})", &hot));
    OK(sumsolve_sum_parse("[clobber_1xn] XXO", &strip));

    OK(sumsolve_solve_compare(solver, hot, strip, &comparison));
    CHECK(comparison == SUMSOLVE_COMPARISON_CONFUSED);
    OK(sumsolve_solve_simplest_equal(solver, strip, &simplest));
    CHECK(!sumsolve_solve_is_at_least(solver, simplest, strip, &holds) && holds);
    CHECK(!sumsolve_solve_are_inverses(solver, simplest, strip, &holds) && !holds);
    CHECK(sumsolve_solve_is_at_least(solver, hot, NULL, &holds) == SUMSOLVE_ERROR_NULL_POINTER);
    CHECK(!sumsolve_solve_undominated_moves(solver, hot, SUMSOLVE_LEFT, &moves, &count) && count == 1);
    sumsolve_moves_free(moves);
    CHECK(!sumsolve_solve_bounds(solver, strip, SUMSOLVE_SCALE_NUMBERS, 3, &lower, &upper) && lower == 0 && upper == 1);
    OK(sumsolve_solve_bounds(solver, hot, SUMSOLVE_SCALE_UPS, 0, &lower, &upper));
    CHECK(lower == INT64_MIN && upper == INT64_MAX);

    OK(sumsolve_solve_canonical_form(solver, hot, 0, &text, &stops));
    CHECK(!strcmp(text, "{4|1||-1}") && stops == 3);
    sumsolve_string_free(text);
    CHECK(sumsolve_solve_canonical_form(solver, hot, 2, &text, NULL) == SUMSOLVE_ERROR_TOO_LARGE);

    CHECK(!sumsolve_solve_stop(solver, hot, SUMSOLVE_RIGHT, &x) && is(x, -1, 0));
    CHECK(!sumsolve_solve_mean(solver, hot, &x) && is(x, 3, 2));
    CHECK(!sumsolve_solve_temperature(solver, hot, &x) && is(x, 7, 2));
    OK(sumsolve_solve_thermograph(solver, hot, &thermograph));
    CHECK(!sumsolve_thermograph_stop(thermograph, SUMSOLVE_LEFT, &x) && is(x, 1, 0));
    CHECK(!sumsolve_thermograph_mast(thermograph, &foot) && is(foot.value, 3, 2) && is(foot.temperature, 7, 2));
    OK(sumsolve_thermograph_wall(thermograph, SUMSOLVE_LEFT, &wall, &count));
    CHECK(count == 3 && is(wall[1].value, 1, 0) && is(wall[1].temperature, 3, 1));
    sumsolve_points_free(wall);
    CHECK(!sumsolve_thermograph_svg(thermograph, &text) && !strncmp(text, "<svg", 4));
    sumsolve_string_free(text);
    OK(sumsolve_thermograph_text(thermograph, &text));
    puts(text);
    sumsolve_string_free(text);

    sumsolve_thermograph_free(thermograph);
    sumsolve_sum_free(simplest);
    sumsolve_sum_free(strip);
    sumsolve_sum_free(hot);
    sumsolve_solver_free(solver);
    return 0;
}
