// A game on one row of cells.
#pragma once

#include "detail/text.h"
#include "game.h"

class strip : public game {
public:
    explicit strip(const std::vector<int> &board) : _board(board) {}
    explicit strip(const std::string &board) : _board(sumsolve::mcgs::colors_in(board)) {}

    int size() const { return static_cast<int>(_board.size()); }
    int at(int point) const { return _board.at(static_cast<std::size_t>(point)); }
    bool checked_is_color(int point, int color) const { return point >= 0 && point < size() && at(point) == color; }

    void play_stone(int point, int color) { replace(point, color); }
    void remove_stone(int point) { replace(point, EMPTY); }
    void replace(int point, int color) { _board.at(static_cast<std::size_t>(point)) = color; }

    std::vector<int> board() const { return _board; }
    const std::vector<int> &board_const() const { return _board; }
    std::string board_as_string() const { return sumsolve::mcgs::color_text(_board); }
    std::vector<int> inverse_board() const { return sumsolve::mcgs::with_colors_swapped(_board); }
    std::vector<int> inverse_mirror_board() const {
        return sumsolve::mcgs::with_colors_swapped(std::vector<int>(_board.rbegin(), _board.rend()));
    }

protected:
    void _init_hash(local_hash &hash) const override {
        for (int point = 0; point < size(); ++point) hash.toggle_value(point, at(point));
    }
    void _set_board(const std::vector<int> &board) { _board = board; }

private:
    std::vector<int> _board;
};
