// Equal-time matches of one player with and without sumsolve. helper.hpp is the part to copy.
//
//   c++ -std=c++17 -O3 -march=native -Iinclude examples/mcts/match.cpp target/release/libsumsolve.a -o match
//   ./match nogo9 solve+rate alone 400 10 1
#include <cstdio>
#include <map>
#include <sstream>

#include "player.hpp"

struct Match {
    Helps sides[2];
    int games;
    std::chrono::duration<double, std::milli> time;
    std::uint64_t seed;
};

// Totals for one side.
struct Tally {
    double wins = 0, first_proofs = 0, moves = 0, seconds = 0;
};

template <class Game>
std::vector<Move> legal_moves(const Game &game) {
    std::vector<Move> moves;
    return game.moves(moves), moves;
}

// One game after two random moves. A proof that a later one contradicts, or an illegal move, ends the program.
template <class Game>
void play_game(Player<Game> *players, int left_side, Random opening, const Match &match, Tally *tallies) {
    Game game;
    int ply = 0, first_proofs[2] = {0, 0}, sure_winner = -1;
    for (; ply < 2; ++ply) game.play(legal_moves(game)[opening.below(legal_moves(game).size())]);
    for (std::vector<Move> legal; !(legal = legal_moves(game)).empty(); ++ply) {
        const int side = game.mover ^ left_side;
        const std::clock_t start = std::clock();
        const auto [chosen, wins] = players[side].choose(game, match.time);
        tallies[side].seconds += double(std::clock() - start) / CLOCKS_PER_SEC, tallies[side].moves += 1;
        if (wins && !first_proofs[side]) first_proofs[side] = ply;
        if (wins && sure_winner >= 0 && *wins != (sure_winner == side)) throw std::logic_error("two proofs disagree");
        if (sure_winner != !side) sure_winner = wins == true ? side : -1;
        const auto is_chosen = [a = chosen](Move b) { return a.from == b.from && a.to == b.to && a.extra == b.extra; };
        if (std::none_of(legal.begin(), legal.end(), is_chosen)) throw std::logic_error("an illegal move");
        game.play(chosen);
    }
    if (sure_winner == (game.mover ^ left_side)) throw std::logic_error("a proved win was lost");
    tallies[!game.mover ^ left_side].wins += 1;
    for (const int side : {0, 1}) tallies[side].first_proofs += first_proofs[side] ? first_proofs[side] : ply;
}

// Each opening is played twice, with the colours exchanged. Each game starts with empty tables.
template <class Game>
void play_match(const Match &match) {
    Tally tallies[2];
    for (int game = 0; game < match.games; ++game) {
        const std::uint64_t seed = mixed(mixed(match.seed) + game / 2);
        Player<Game> players[2] = {{match.sides[0], mixed(seed + 1)}, {match.sides[1], mixed(seed + 2)}};
        play_game(players, game % 2, Random{seed}, match, tallies);
    }
    // Wilson's interval.
    const double n = match.games, share = tallies[0].wins / n, z = 1.96, middle = (share + z * z / (2 * n)) / (1 + z * z / n);
    const double half = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    std::printf("won %.1f%% (%.1f to %.1f) of %d games; first proof at ply %.1f against %.1f; %.1f ms a move against %.1f\n",
                100 * share, 100 * (middle - half), 100 * (middle + half), match.games, tallies[0].first_proofs / n,
                tallies[1].first_proofs / n, 1e3 * tallies[0].seconds / tallies[0].moves,
                1e3 * tallies[1].seconds / tallies[1].moves);
}

Helps helps_named(const std::string &names) {
    Helps helps;
    bool none;
    const std::map<std::string, bool *> known = {
        {"alone", &none}, {"solve", &helps.solves}, {"probe", &helps.probes}, {"rate", &helps.rates},
        {"regions", &helps.has_regions}, {"negamax", &helps.has_negamax}};
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, '+');) *known.at(name) = true;
    return helps;
}

int main(int count, char **arguments) try {
    const std::map<std::string, void (*)(const Match &)> games = {
        {"nogo7", play_match<NoGo<7>>},
        {"nogo9", play_match<NoGo<9>>},
        {"clobber8", play_match<Clobber<8>>},
        {"clobber10", play_match<Clobber<10>>},
        {"domineering8", play_match<Domineering<8>>},
        {"domineering10", play_match<Domineering<10>>},
        {"amazons10", play_match<Amazons>},
    };
    const std::vector<std::string> given(arguments, arguments + count);
    void (*play)(const Match &) = nullptr;
    Match match{};
    try {
        play = games.at(given.at(1));
        match = {{helps_named(given.at(2)), helps_named(given.at(3))},
                 std::max(std::stoi(given.at(4)), 1),
                 std::chrono::duration<double, std::milli>(std::stod(given.at(5))),
                 std::stoull(given.at(6))};
    } catch (const std::logic_error &) {
        std::fputs("usage: match GAME PLAYER RIVAL GAMES MILLISECONDS SEED\n"
                   "games: nogo7 nogo9 clobber8 clobber10 domineering8 domineering10 amazons10\n"
                   "players: alone, negamax, or any of solve, rate, probe and regions joined by +\n",
                   stderr);
        return 2;
    }
    play(match);
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
