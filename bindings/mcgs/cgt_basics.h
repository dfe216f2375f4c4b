// Colours, outcomes and relations. MCGS programs rely on it for the standard headers too.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

const int BLACK = 0, WHITE = 1, EMPTY = 2, BORDER = 3;

typedef int bw;
typedef int ebw;

enum outcome_class { P, N, L, R, U };

enum relation { REL_EQUAL, REL_FUZZY, REL_LESS_OR_EQUAL, REL_LESS, REL_GREATER_OR_EQUAL, REL_GREATER, REL_UNKNOWN };

inline bool is_black_white(int color) { return color == BLACK || color == WHITE; }
inline bool is_empty_black_white(int color) { return color == EMPTY || is_black_white(color); }
inline void assert_black_white([[maybe_unused]] bw color) { assert(is_black_white(color)); }
inline void assert_equal([[maybe_unused]] int a, [[maybe_unused]] int b) { assert(a == b); }

inline bw opponent(bw color) { return BLACK + WHITE - color; }

inline int player_char_to_color(char player) {
    if (player != 'B' && player != 'W') throw std::invalid_argument("a player is B or W");
    return player == 'B' ? BLACK : WHITE;
}

inline int char_to_color(char cell) {
    const std::size_t color = std::string_view("XO.#").find(cell);
    if (color == std::string_view::npos) throw std::invalid_argument("a cell is one of X O . #");
    return static_cast<int>(color);
}

inline char color_to_char(int color) { return std::string_view("XO.#").at(static_cast<std::size_t>(color)); }
