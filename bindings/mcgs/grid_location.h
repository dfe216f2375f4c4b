// A cell of a grid. Its point is row * columns + column.
#pragma once

#include <array>

#include "int_pair.h"

enum grid_dir { GRID_DIR_UP, GRID_DIR_RIGHT, GRID_DIR_DOWN, GRID_DIR_LEFT };

inline constexpr std::array<grid_dir, 4> GRID_DIRS_CARDINAL = {GRID_DIR_UP, GRID_DIR_RIGHT, GRID_DIR_DOWN, GRID_DIR_LEFT};

class grid_location {
public:
    explicit grid_location(const int_pair &shape, const int_pair &coord = {0, 0}) : _shape(shape), _coord(coord) {}
    grid_location(const int_pair &shape, int point) : grid_location(shape, point_to_coord(point, shape)) {}

    bool valid() const { return coord_in_shape(_coord, _shape); }
    // Row by row.
    void increment_position() {
        if (++_coord.second >= _shape.second) _coord = {_coord.first + 1, 0};
    }

    int get_point() const { return coord_to_point(_coord, _shape); }
    const int_pair &get_coord() const { return _coord; }
    const int_pair &get_shape() const { return _shape; }

    bool get_neighbor_coord(int_pair &neighbor, grid_dir direction) const {
        return get_neighbor_coord(neighbor, _coord, direction, _shape);
    }
    bool get_neighbor_point(int &point, grid_dir direction) const {
        int_pair neighbor;
        if (!get_neighbor_coord(neighbor, direction)) return false;
        point = coord_to_point(neighbor, _shape);
        return true;
    }

    static bool shape_is_empty(const int_pair &shape) { return shape.first == 0 || shape.second == 0; }
    static bool coord_in_shape(const int_pair &coord, const int_pair &shape) {
        return coord.first >= 0 && coord.first < shape.first && coord.second >= 0 && coord.second < shape.second;
    }
    static int coord_to_point(const int_pair &coord, const int_pair &shape) {
        return coord.first * shape.second + coord.second;
    }
    static int_pair point_to_coord(int point, const int_pair &shape) {
        return shape.second == 0 ? int_pair(0, 0) : int_pair(point / shape.second, point % shape.second);
    }
    static bool get_neighbor_coord(int_pair &neighbor, const int_pair &coord, grid_dir direction, const int_pair &shape) {
        const int_pair next(coord.first + (direction == GRID_DIR_DOWN) - (direction == GRID_DIR_UP),
                            coord.second + (direction == GRID_DIR_RIGHT) - (direction == GRID_DIR_LEFT));
        if (!coord_in_shape(next, shape)) return false;
        neighbor = next;
        return true;
    }

private:
    int_pair _shape, _coord;
};
