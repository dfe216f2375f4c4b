// Bounds of a game on a scale.
#pragma once

#include "cgt_dyadic_rational.h"
#include "cgt_up_star.h"
#include "sumgame.h"

typedef std::int32_t bound_t;

// Index i stands for i ups and a star, for i ups, and for i/8.
enum bound_scale { BOUND_SCALE_UP_STAR, BOUND_SCALE_UP, BOUND_SCALE_DYADIC_RATIONAL };

inline game *get_scale_game(bound_t index, bound_scale scale) {
    if (scale == BOUND_SCALE_DYADIC_RATIONAL) return new dyadic_rational(index, 8);
    return new up_star(index, scale == BOUND_SCALE_UP_STAR);
}

inline game *get_inverse_scale_game(bound_t index, bound_scale scale) { return get_scale_game(-index, scale); }

// `min` and `max` limit only BOUND_SCALE_UP_STAR.
struct bounds_options {
    bounds_options(bound_scale on, bound_t least, bound_t greatest) : scale(on), min(least), max(greatest) {}

    bound_scale scale;
    bound_t min, max;
};

// The greatest index whose game is at most G, and the least whose game is at least G.
class game_bounds {
public:
    game_bounds(std::optional<bound_t> lower, std::optional<bound_t> upper) : _lower(lower), _upper(upper) {}

    bool lower_valid() const { return _lower.has_value(); }
    bool upper_valid() const { return _upper.has_value(); }
    bool both_valid() const { return lower_valid() && upper_valid(); }

    bound_t get_lower() const { return _lower.value(); }
    bound_t get_upper() const { return _upper.value(); }
    relation get_lower_relation() const { return get_lower() == _upper ? REL_EQUAL : REL_LESS; }
    relation get_upper_relation() const { return get_upper() == _lower ? REL_EQUAL : REL_GREATER; }

private:
    std::optional<bound_t> _lower, _upper;
};

typedef std::shared_ptr<game_bounds> game_bounds_ptr;

inline std::vector<game_bounds_ptr> find_bounds(const sumgame &sum, const std::vector<bounds_options> &options) {
    using sumsolve::Scale;
    std::vector<game_bounds_ptr> found;
    for (const bounds_options &option : options) {
        const bool is_limited = option.scale == BOUND_SCALE_UP_STAR;
        const Scale scale = is_limited ? Scale::ups_star() : option.scale == BOUND_SCALE_UP ? Scale::ups() : Scale::numbers(3);
        auto [lower, upper] = sumsolve::mcgs::solver().bounds(sum.engine_sum(), scale).value();
        if (is_limited) {
            lower = std::min<std::int64_t>(lower, option.max);
            upper = std::max<std::int64_t>(upper, option.min);
        }
        const bound_t min = is_limited ? option.min : INT32_MIN, max = is_limited ? option.max : INT32_MAX;
        const auto in_range = [&](std::int64_t index) {
            return min <= index && index <= max ? std::optional(static_cast<bound_t>(index)) : std::nullopt;
        };
        found.push_back(std::make_shared<game_bounds>(in_range(lower), in_range(upper)));
    }
    return found;
}

inline std::vector<game_bounds_ptr> find_bounds(game *g, const std::vector<bounds_options> &options) {
    sumgame sum(BLACK);
    sum.add(g);
    return find_bounds(sum, options);
}
