// Objects of the right class for the engine's games.
#pragma once

#include "../all_game_headers.h"

namespace sumsolve::mcgs {

template <class Class>
game *create(const Game &g) {
    return new Class(g);
}

inline std::unique_ptr<game> object_for(const Game &g) {
    static constexpr std::pair<std::string_view, game *(*)(const Game &)> CLASSES[] = {
        {"amazons", create<amazons>},
        {"cannibal_clobber", create<cannibal_clobber>},
        {"clobber", create<clobber>},
        {"clobber_1xn", create<clobber_1xn>},
        {"domineering", create<domineering>},
        {"dyadic_rational", create<dyadic_rational>},
        {"elephants", create<elephants>},
        {"fission", create<fission>},
        {"gen_king_dirt", create<gen_king_dirt>},
        {"gen_toads", create<gen_toads>},
        {"integer_game", create<integer_game>},
        {"kayles", create<kayles>},
        {"nimber", create<nimber>},
        {"nogo", create<nogo>},
        {"nogo_1xn", create<nogo_1xn>},
        {"sheep", create<sheep>},
        {"switch_game", create<switch_game>},
        {"toppling_dominoes", create<toppling_dominoes>},
        {"up_star", create<up_star>},
    };
    const std::string name = g.ruleset_name(), prefix = "impartial ";
    if (name.compare(0, prefix.size(), prefix) == 0) {
        game *partisan = object_for(Game(name.substr(prefix.size()), g.text())).release();
        return std::make_unique<impartial_game_wrapper>(partisan, true);
    }
    for (const auto &[known, make] : CLASSES)
        if (known == name) return std::unique_ptr<game>(make(g));
    throw Error(SUMSOLVE_ERROR_UNKNOWN_RULESET, "MCGS has no class for the game " + name);
}

} // namespace sumsolve::mcgs
