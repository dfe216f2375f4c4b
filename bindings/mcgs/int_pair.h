// A (row, column) pair, counted from 0.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

typedef std::pair<int, int> int_pair;

template <>
struct std::hash<int_pair> {
    std::size_t operator()(const int_pair &pair) const noexcept {
        const std::uint64_t high = static_cast<std::uint32_t>(pair.first);
        return std::hash<std::uint64_t>()(high << 32 | static_cast<std::uint32_t>(pair.second));
    }
};
