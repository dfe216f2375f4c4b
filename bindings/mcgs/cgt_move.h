// A move is up to four signed parts in 63 bits, from the lowest up. The top bit holds a colour.
#pragma once

#include "cgt_basics.h"
#include "int_pair.h"

typedef std::int64_t move;

namespace sumsolve::mcgs {

template <int shift, int width>
struct field {
    static constexpr std::int64_t HALF = std::int64_t{1} << (width - 1), MASK = 2 * HALF - 1;

    static ::move pack(int part) {
        if (part < -HALF || part >= HALF) throw std::out_of_range("a part does not fit its place in a move");
        return (part & MASK) << shift;
    }
    static int unpack(::move m) { return static_cast<int>((((m >> shift) & MASK) ^ HALF) - HALF); }
};

} // namespace sumsolve::mcgs

namespace cgt_move {

using sumsolve::mcgs::field;

inline move remove_color(move m) { return m & INT64_MAX; }
inline bw get_color(move m) { return m < 0 ? WHITE : BLACK; }
inline move add_color(move m, bw color) { return color == WHITE ? m | INT64_MIN : m; }

inline move move1_create(int a) { return field<0, 32>::pack(a); }
inline int move1_get_part_1(move m) { return field<0, 32>::unpack(m); }
inline void move1_unpack(move m, int &a) { a = move1_get_part_1(m); }

inline move move2_create(int a, int b) { return move1_create(a) | field<32, 31>::pack(b); }
inline int move2_get_part_1(move m) { return move1_get_part_1(m); }
inline int move2_get_part_2(move m) { return field<32, 31>::unpack(m); }
inline int move2_get_from(move m) { return move2_get_part_1(m); }
inline int move2_get_to(move m) { return move2_get_part_2(m); }
inline move move2_create_from_coords(int_pair coord) { return move2_create(coord.first, coord.second); }
inline int_pair move2_get_coord_1(move m) { return {move2_get_part_1(m), move2_get_part_2(m)}; }
inline void move2_unpack(move m, int &a, int &b) { std::tie(a, b) = move2_get_coord_1(m); }

inline move move3_create(int a, int b, int c) {
    return field<0, 22>::pack(a) | field<22, 21>::pack(b) | field<43, 20>::pack(c);
}
inline int move3_get_part_1(move m) { return field<0, 22>::unpack(m); }
inline int move3_get_part_2(move m) { return field<22, 21>::unpack(m); }
inline int move3_get_part_3(move m) { return field<43, 20>::unpack(m); }
inline void move3_unpack(move m, int &a, int &b, int &c) {
    a = move3_get_part_1(m), b = move3_get_part_2(m), c = move3_get_part_3(m);
}

inline move move4_create_from_coords(int_pair a, int_pair b) {
    return field<0, 16>::pack(a.first) | field<16, 16>::pack(a.second) | field<32, 16>::pack(b.first) |
           field<48, 15>::pack(b.second);
}
inline int_pair move4_get_coord_1(move m) { return {field<0, 16>::unpack(m), field<16, 16>::unpack(m)}; }
inline int_pair move4_get_coord_2(move m) { return {field<32, 16>::unpack(m), field<48, 15>::unpack(m)}; }

} // namespace cgt_move
