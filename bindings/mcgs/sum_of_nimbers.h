// A sum whose games are all nimbers.
#pragma once

#include "cgt_nimber.h"
#include "sumgame.h"

inline std::vector<int> get_nim_heaps(const sumgame &sum) {
    std::vector<int> heaps;
    for (const game *g : sum.subgames()) heaps.push_back(dynamic_cast<const nimber &>(*g).value());
    return heaps;
}

// Whether the player to move wins.
inline bool static_solve(const sumgame &sum) { return nimber::nim_sum(get_nim_heaps(sum)) != 0; }
