// The state of a game, as its _init_hash tells it.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>

typedef std::uint64_t hash_t;

// It keeps the elements themselves, so that two states are never taken for one.
class local_hash {
public:
    template <class Position, class Value>
    void toggle_value(Position position, Value value) {
        const auto [at, is_new] = _elements.emplace(static_cast<hash_t>(position), static_cast<hash_t>(value));
        if (!is_new) _elements.erase(at);
    }

    // Equal for two states exactly when their elements are.
    std::string bytes() const {
        std::string bytes;
        for (const auto &[position, value] : _elements)
            for (hash_t word : {position, value}) {
                for (; word >= 128; word >>= 7) bytes += static_cast<char>(word | 128);
                bytes += static_cast<char>(word);
            }
        return bytes;
    }

    hash_t get_value() const { return std::hash<std::string>()(bytes()); }

private:
    std::set<std::pair<hash_t, hash_t>> _elements;
};
