// A game on a rectangle of cells, which hold colours or numbers.
#pragma once

#include "detail/text.h"
#include "game.h"
#include "grid_location.h"

enum grid_type { GRID_TYPE_COLOR, GRID_TYPE_NUMBER };

namespace sumsolve::mcgs {

inline void check_shape(const std::vector<int> &board, int_pair shape) {
    const auto cells = static_cast<std::int64_t>(shape.first) * shape.second;
    if (shape.first < 0 || shape.second < 0 || cells != static_cast<std::int64_t>(board.size()))
        throw std::invalid_argument("the board does not have that shape");
}

inline std::string grid_text(const std::vector<int> &board, int_pair shape, grid_type type = GRID_TYPE_COLOR) {
    check_shape(board, shape);
    std::string text;
    for (int row = 0; row < shape.first; ++row) {
        const std::vector<int> cells(board.begin() + row * shape.second, board.begin() + (row + 1) * shape.second);
        text += (row == 0 ? "" : "|") + (type == GRID_TYPE_COLOR ? color_text(cells) : joined(cells));
    }
    return text;
}

} // namespace sumsolve::mcgs

class grid : public game {
public:
    grid(const std::vector<int> &board, int_pair shape, grid_type type = GRID_TYPE_COLOR)
        : _board(board), _shape(shape), _type(type) {
        sumsolve::mcgs::check_shape(board, shape);
    }
    // Rows joined by |.
    explicit grid(const std::string &board, grid_type type = GRID_TYPE_COLOR) : _type(type) { _read_board(board); }

    int size() const { return static_cast<int>(_board.size()); }
    const int_pair &shape() const { return _shape; }
    int at(int point) const { return _board.at(static_cast<std::size_t>(point)); }
    bool checked_is_color(int point, int color) const { return point >= 0 && point < size() && at(point) == color; }

    void play_stone(int point, int color) { replace(point, color); }
    void remove_stone(int point) { replace(point, EMPTY); }
    void replace(int point, int value) { _board.at(static_cast<std::size_t>(point)) = value; }

    std::vector<int> board() const { return _board; }
    const std::vector<int> &board_const() const { return _board; }
    std::string board_as_string() const { return sumsolve::mcgs::grid_text(_board, _shape, _type); }
    // Colours are swapped, and numbers negated.
    std::vector<int> inverse_board() const {
        if (_type == GRID_TYPE_COLOR) return sumsolve::mcgs::with_colors_swapped(_board);
        std::vector<int> negated = _board;
        for (int &number : negated) number = -number;
        return negated;
    }

protected:
    void _init_hash(local_hash &hash) const override {
        hash.toggle_value(-1, _shape.second);
        for (int point = 0; point < size(); ++point) hash.toggle_value(point, at(point));
    }

    void _read_board(const std::string &text) {
        _board.clear();
        _shape = {0, 0};
        std::istringstream rows(text + '|');
        for (std::string row; std::getline(rows, row, '|'); ++_shape.first) {
            const auto cells = _type == GRID_TYPE_COLOR ? sumsolve::mcgs::colors_in(row) : sumsolve::mcgs::numbers_in(row);
            const int columns = static_cast<int>(cells.size());
            if (_shape.first > 0 && columns != _shape.second) throw std::invalid_argument("the rows differ in length");
            _shape.second = columns;
            _board.insert(_board.end(), cells.begin(), cells.end());
        }
    }

private:
    std::vector<int> _board;
    int_pair _shape;
    grid_type _type;
};
