// Reads and writes the numbers and cells in the engine's texts.
#pragma once

#include "../cgt_basics.h"
#include "../int_pair.h"

namespace sumsolve::mcgs {

// A minus sign belongs to a number unless it joins two, as in the move "3-4".
inline std::vector<int> numbers_in(const std::string &text) {
    std::vector<int> numbers;
    for (std::size_t at = 0, length = 0; (at = text.find_first_of("-0123456789", at)) != text.npos; at += length + 1) {
        numbers.push_back(std::stoi(text.substr(at, 12), &length));
    }
    return numbers;
}

inline std::string joined(const std::vector<int> &numbers) {
    std::string text;
    for (int number : numbers) text += (text.empty() ? "" : ",") + std::to_string(number);
    return text;
}

// The cells at the start of a move such as "a1-b2-3", as (row, column). Column "aa" follows "z".
inline std::vector<int_pair> cells_in(const std::string &text) {
    std::vector<int_pair> cells;
    std::istringstream in(text);
    for (std::string name; std::getline(in, name, '-') && name[0] >= 'a';) {
        int column = 0;
        std::size_t at = 0;
        for (; name[at] >= 'a'; ++at) column = 26 * column + name[at] - 'a' + 1;
        cells.emplace_back(std::stoi(name.substr(at)) - 1, column - 1);
    }
    return cells;
}

// A position without its parameters.
inline std::string board_in(const std::string &text) { return text.substr(text.find(':') + 1); }

inline std::vector<int> colors_in(const std::string &text) {
    std::vector<int> colors;
    for (char cell : text) colors.push_back(char_to_color(cell));
    return colors;
}

inline std::string color_text(const std::vector<int> &colors) {
    std::string text;
    for (int color : colors) text += color_to_char(color);
    return text;
}

inline std::vector<int> with_colors_swapped(std::vector<int> colors) {
    for (int &color : colors) color = is_black_white(color) ? ::opponent(color) : color;
    return colors;
}

} // namespace sumsolve::mcgs
