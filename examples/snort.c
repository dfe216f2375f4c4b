// Snort as a user's game: players colour the vertices of a graph, never next to the other's colour.
// `snort ..a.b "[switch_game] 2,-2"` prints the outcome of a path of three plus the switch {2 | -2}.
#include <stdio.h>
#include <string.h>
#include <sumsolve.h>

// A position is a word for each uncoloured vertex: a bit for each neighbour, and two for who may colour it.
static const uint32_t LEFT = 1u << 30, RIGHT = 1u << 31, EDGES = (1u << 30) - 1;
static const char TINTS[] = "#LR.";
#define LOAD(g, n) uint32_t g[26]; int n = (int)(length / 4); memcpy(g, position, length); (void)payload

// Adds the position on the vertices in `set` that somebody may colour, numbered afresh.
static sumsolve_status keep(const uint32_t *g, int n, uint32_t set, sumsolve_reply *reply) {
    uint32_t kept[26], out[26] = {0}, count = 0;
    for (int v = 0; v < n; v++) if (set >> v & 1 && g[v] >= LEFT) kept[count++] = v;
    for (uint32_t v = 0; v < count; v++)
        for (uint32_t w = 0; w < count; w++) out[v] |= (g[kept[v]] & ~EDGES) | (g[kept[v]] >> kept[w] & 1) << w;
    return sumsolve_reply_add(reply, out, 4 * count);
}
// A vertex is `.`, or `L` or `R` if only that player may colour it. Letters name its earlier neighbours.
static sumsolve_status parse(void *payload, const char *text, sumsolve_reply *reply) {
    uint32_t g[26];
    int v = -1;
    for ((void)payload; *text; text++) {
        int w = *text - 'a';
        if (strchr(TINTS, *text) && v < 25) g[++v] = (uint32_t)(strchr(TINTS, *text) - TINTS) << 30;
        else if (w >= 0 && w < v) g[v] |= 1u << w, g[w] |= 1u << v;
        else return sumsolve_reply_fail(reply, "expected a graph such as ..a.b");
    }
    return keep(g, v + 1, ~0u, reply);
}
static sumsolve_status print(void *payload, const uint8_t *position, size_t length, sumsolve_reply *reply) {
    LOAD(g, n);
    char text[26 * 26] = "", *end = text;
    for (int v = 0; v < n; v++) {
        *end++ = TINTS[g[v] >> 30];
        for (int w = 0; w < v; w++) if (g[v] >> w & 1) *end++ = (char)('a' + w);
    }
    return sumsolve_reply_add(reply, text, strlen(text));
}
static sumsolve_status options(void *payload, const uint8_t *position, size_t length, sumsolve_player player,
                               sumsolve_reply *reply) {
    LOAD(g, n);
    uint32_t own = player == SUMSOLVE_LEFT ? LEFT : RIGHT, after[26];
    for (int v = 0; v < n; v++) {
        for (int w = 0; w < n; w++) after[w] = g[w] >> v & 1 ? g[w] & (own | EDGES) : g[w];
        if (g[v] & own) keep(after, n, ~(1u << v), reply);
    }
    return SUMSOLVE_OK;
}
static sumsolve_status negative(void *payload, const uint8_t *position, size_t length, sumsolve_reply *reply) {
    LOAD(g, n);
    for (int v = 0; v < n; v++) g[v] = (g[v] & EDGES) | (g[v] & LEFT) << 1 | (g[v] & RIGHT) >> 1;
    return sumsolve_reply_add(reply, g, length);
}
static sumsolve_status split(void *payload, const uint8_t *position, size_t length, sumsolve_reply *reply) {
    LOAD(g, n);
    for (uint32_t rest = (1u << n) - 1, part; (part = rest & -rest) != 0; rest &= ~part) {
        for (int round = 0; round < n; round++) for (int v = 0; v < n; v++) part |= g[v] * (part >> v & 1);
        keep(g, n, part, reply);
    }
    return SUMSOLVE_OK;
}

int main(int argc, char **argv) {
    sumsolve_rules rules = {.version = SUMSOLVE_RULES_VERSION, .name = "snort", .parse = parse, .print = print,
                            .options = options, .negative = negative, .split = split};
    sumsolve_ruleset *snort = NULL; sumsolve_game *game = NULL; sumsolve_sum *sum = NULL;
    sumsolve_solver *solver = NULL; sumsolve_outcome outcome; size_t checked;
    const char *sample = "..a.b.ac.d";
    bool failed = sumsolve_ruleset_new(&rules, NULL, &snort) || sumsolve_ruleset_check(snort, &sample, 1, &checked) ||
                  sumsolve_ruleset_parse(snort, argc > 1 ? argv[1] : "", &game) ||
                  sumsolve_sum_parse(argc > 2 ? argv[2] : "", &sum) || sumsolve_sum_add(sum, game) ||
                  sumsolve_solver_new(NULL, &solver) || sumsolve_solve_outcome(solver, sum, &outcome);
    failed ? fprintf(stderr, "%s\n", sumsolve_last_error()) : printf("%c\n", "LRNP"[outcome]);
    sumsolve_solver_free(solver), sumsolve_sum_free(sum), sumsolve_game_free(game), sumsolve_ruleset_free(snort);
    return failed;
}
