// The host's own rules for four games on square bitboards. Nothing here uses sumsolve.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

__extension__ typedef unsigned __int128 Wide;

// SplitMix64.
inline std::uint64_t mixed(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

struct Random {
    std::uint64_t state;
    int below(int n) { return static_cast<int>((mixed(state += 0x9E3779B97F4A7C15) >> 32) * n >> 32); }
};

// Cells are numbered row by row from 0.
struct Move {
    std::uint8_t from, to, extra;
};

inline int count(std::uint64_t set) { return __builtin_popcountll(set); }
inline int count(Wide set) { return count(std::uint64_t(set)) + count(std::uint64_t(set >> 64)); }
inline int first(std::uint64_t set) { return __builtin_ctzll(set); }
inline int first(Wide set) { return std::uint64_t(set) ? first(std::uint64_t(set)) : 64 + first(std::uint64_t(set >> 64)); }

inline int nth(std::uint64_t set, int n) {
#ifdef __BMI2__
    return first(std::uint64_t(__builtin_ia32_pdep_di(std::uint64_t(1) << n, set)));
#endif
    int cell = 0;
    for (int half = 32; half; half /= 2) {
        const int below = count(set >> cell & ((std::uint64_t(1) << half) - 1)), is_above = -(n >= below);
        n -= below & is_above, cell += half & is_above;
    }
    return cell;
}
inline int nth(Wide set, int n) {
    const int low = count(std::uint64_t(set));
    return n < low ? nth(std::uint64_t(set), n) : 64 + nth(std::uint64_t(set >> 64), n - low);
}

inline Move move(int from, int to, int extra = 0) { return {std::uint8_t(from), std::uint8_t(to), std::uint8_t(extra)}; }

// What the games share. Player 0 is Left. A game's `mobility` is the lead of the player who has just moved, and a move has a
// `number` that it keeps from one position to the next.
template <int N>
struct Square {
    using Set = std::conditional_t<N * N <= 64, std::uint64_t, Wide>;
    static constexpr int size = N;
    static constexpr Set all = ~Set(0) >> (8 * sizeof(Set) - N * N), first_column = all / ((Set(1) << N) - 1);

    static Set bit(int cell) { return Set(1) << cell; }
    static Set north(Set set) { return set >> N; }
    static Set south(Set set) { return set << N & all; }
    static Set west(Set set) { return (set & ~first_column) >> 1; }
    static Set east(Set set) { return set << 1 & all & ~first_column; }
    static Set beside(Set set) { return north(set) | south(set) | west(set) | east(set); }
    static int any_of(Set set, Random &random) { return nth(set, random.below(count(set))); }

    Set pieces[2] = {0, 0}, blocked = 0;
    int mover = 0;

    Set empty() const { return all & ~(pieces[0] | pieces[1] | blocked); }

    void remove(Set cells) { pieces[0] &= ~cells, pieces[1] &= ~cells, blocked |= cells; }

    static constexpr int numbers = N * N;
    static int number(Move move) { return move.from; }

    std::uint64_t key() const {
        std::uint64_t key = mover + 1;
        for (const Set set : {pieces[0], pieces[1], blocked})
            for (unsigned at = 0; at < 8 * sizeof(Set); at += 64) key = mixed(key ^ std::uint64_t(set >> at)) + 1;
        return key;
    }
};

template <int N>
struct Clobber : Square<N> {
    using S = Square<N>;
    using Set = typename S::Set;
    static constexpr const char *name = "clobber";
    static constexpr int steps[4] = {-N, 1, N, -1};

    Clobber() {
        for (int cell = 0; cell < N * N; ++cell) this->pieces[(cell / N + cell % N) % 2] |= S::bit(cell);
    }

    // The stones that can capture, for each step.
    std::array<Set, 4> captors() const {
        const Set own = this->pieces[this->mover], enemy = this->pieces[!this->mover];
        return {own & S::south(enemy), own & S::west(enemy), own & S::north(enemy), own & S::east(enemy)};
    }

    void moves(std::vector<Move> &out) const {
        const auto sets = captors();
        for (int way = 0; way < 4; ++way)
            for (Set set = sets[way]; set; set &= set - 1) out.push_back(move(first(set), first(set) + steps[way]));
    }

    void play(Move move) {
        this->pieces[this->mover] ^= S::bit(move.from) | S::bit(move.to);
        this->pieces[this->mover ^= 1] ^= S::bit(move.to);
    }

    bool choose_at_random(Random &random, Move &chosen) const {
        const auto sets = captors();
        const int total = count(sets[0]) + count(sets[1]) + count(sets[2]) + count(sets[3]);
        if (!total) return false;
        int way = 0, n = random.below(total);
        while (n >= count(sets[way])) n -= count(sets[way++]);
        const int from = nth(sets[way], n);
        return chosen = move(from, from + steps[way]), true;
    }

    // Both have the same number of moves, so it counts the stones that have one.
    static constexpr float mobility_weight = 0.1f;
    int mobility() const {
        const Set own = this->pieces[this->mover], enemy = this->pieces[!this->mover];
        return count(enemy & S::beside(own)) - count(own & S::beside(enemy));
    }

    static constexpr int numbers = 4 * N * N;
    static int number(Move move) { return 4 * move.from + 2 * (move.to > move.from) + (move.to / N == move.from / N); }
};

template <int N>
struct Domineering : Square<N> {
    using S = Square<N>;
    using Set = typename S::Set;
    static constexpr const char *name = "domineering";

    Set places() const { return this->empty() & (this->mover ? S::west(this->empty()) : S::north(this->empty())); }
    Move at(int cell) const { return move(cell, cell + (this->mover ? 1 : N)); }

    void moves(std::vector<Move> &out) const {
        for (Set set = places(); set; set &= set - 1) out.push_back(at(first(set)));
    }

    void play(Move move) { this->blocked |= S::bit(move.from) | S::bit(move.to), this->mover ^= 1; }

    // A domino that the opponent cannot block is kept for last.
    bool choose_at_random(Random &random, Move &chosen) const {
        const Set set = places(), open = exposed(this->mover), hot = set & (open | (this->mover ? S::west(open) : S::north(open)));
        return set && (chosen = at(S::any_of(hot ? hot : set, random)), true);
    }

    // The cells that the opponent of `player` could cover.
    Set exposed(int player) const {
        const Set empty = this->empty();
        return empty & (player ? S::north(empty) | S::south(empty) : S::west(empty) | S::east(empty));
    }

    // A cell that one player alone can cover is half a move of hers.
    static constexpr float mobility_weight = 0.15f;
    int mobility() const { return count(exposed(this->mover)) - count(exposed(!this->mover)); }
};

template <int N>
struct NoGo : Square<N> {
    using S = Square<N>;
    using Set = typename S::Set;
    static constexpr const char *name = "nogo";

    // A point that is illegal stays so.
    Set legal[2] = {S::all, S::all};

    // Those of a block, or at least two of them.
    static Set liberties(Set block, Set stones, Set empty) {
        for (;;) {
            const Set near = S::beside(block), free = near & empty;
            if (free & (free - 1) || !(near & stones & ~block)) return free;
            block |= near & stones;
        }
    }

    void moves(std::vector<Move> &out) const {
        for (Set set = legal[this->mover]; set; set &= set - 1) out.push_back(move(first(set), first(set)));
    }

    void play(Move move) {
        const int player = this->mover;
        const Set stone = S::bit(move.to);
        this->pieces[player] |= stone, this->mover ^= 1;
        const Set empty = this->empty();
        // Nobody may take a block's last liberty; its owner may, if that leaves her others.
        Set doubtful = S::beside(stone) & empty;
        for (Set near = (S::beside(stone) & this->pieces[!player]) | stone; near; near &= near - 1) {
            const int owner = (near & -near) == stone ? player : !player;
            const Set free = liberties(near & -near, this->pieces[owner], empty);
            if (!(free & (free - 1))) legal[!owner] &= ~free, doubtful |= free;
        }
        for (const int owner : {0, 1}) {
            legal[owner] &= empty;
            for (Set eye = doubtful & legal[owner] & ~S::beside(empty); eye; eye &= eye - 1)
                if (!liberties(eye & -eye, this->pieces[owner], empty & ~(eye & -eye))) legal[owner] &= ~(eye & -eye);
        }
    }

    // A point that is hers alone is kept for last.
    bool choose_at_random(Random &random, Move &chosen) const {
        const Set own = legal[this->mover], shared = legal[0] & legal[1];
        if (!own) return false;
        const int point = S::any_of(shared ? shared : own, random);
        return chosen = move(point, point), true;
    }

    static constexpr float mobility_weight = 0.5f;
    int mobility() const { return count(legal[!this->mover]) - count(legal[this->mover]); }

    void remove(Set cells) { legal[0] &= ~cells, legal[1] &= ~cells; }
};

struct Amazons : Square<10> {
    static constexpr const char *name = "amazons";

    Amazons() {
        for (const int cell : {60, 69, 93, 96}) pieces[0] |= bit(cell), pieces[1] |= bit(99 - cell);
    }

    // The cells in one direction, by steps that double (Kogge and Stone). `open` lacks those at which a step would wrap round.
    template <int Step>
    static Set ray(Set from, Set open) {
        const auto moved = [](Set set, int times) { return Step > 0 ? set << Step * times : set >> -Step * times; };
        const Set two = open & moved(open, 1), four = two & moved(two, 2);
        from |= moved(from, 1) & open, from |= moved(from, 2) & two, from |= moved(from, 4) & four, from |= moved(from, 1) & open;
        return moved(from, 1) & open;
    }

    static Set reach(Set from, Set empty) {
        const Set eastern = empty & ~first_column, western = empty & ~(first_column << 9);
        return ray<10>(from, empty) | ray<-10>(from, empty) | ray<1>(from, eastern) | ray<11>(from, eastern) |
               ray<-9>(from, eastern) | ray<-1>(from, western) | ray<9>(from, western) | ray<-11>(from, western);
    }

    static Set around(Set set) {
        const Set row = set | west(set) | east(set);
        return row | north(row) | south(row);
    }

    template <class Visit>
    void each_step(Visit visit) const {
        for (Set from = pieces[mover]; from; from &= from - 1)
            for (Set to = reach(from & -from, empty()); to; to &= to - 1) visit(first(from), first(to));
    }

    template <class Visit>
    void each_arrow(int from, int to, Visit visit) const {
        for (Set arrow = reach(bit(to), empty() | bit(from)); arrow; arrow &= arrow - 1) visit(move(from, to, first(arrow)));
    }

    void moves(std::vector<Move> &out) const {
        each_step([&](int from, int to) { each_arrow(from, to, [&](Move move) { out.push_back(move); }); });
    }

    void play(Move move) { pieces[mover] ^= bit(move.from) | bit(move.to), blocked |= bit(move.extra) & ~bit(move.to), mover ^= 1; }

    // The cells that the mover reaches first by such steps, less the opponent's; the ties; and the first again, with near cells
    // counting more.
    template <class Step>
    std::array<float, 3> race(Step step) const {
        Set open = empty(), own = pieces[mover], enemy = pieces[!mover];
        float lead = 0, ties = 0, near = 0;
        for (float weight = 1; own | enemy; weight /= 2) {
            own = own ? step(own) & open : 0, enemy = enemy ? step(enemy) & open : 0;
            lead += count(own) - count(enemy), ties += count(own & enemy), open &= ~(own | enemy);
            near += weight * (count(own) - count(enemy));
        }
        return {lead, ties, near};
    }

    // Her lead in cells. While many are contested, nearness by a king's steps and room to move count too (after Lieberum).
    float lead() const {
        const Set open = empty();
        const auto [queens, ties, near] = race([&](Set from) { return reach(from, open); });
        if (!ties) return queens;
        const float share = std::min(0.7f, ties / 25.0f), kings = race(around)[0];
        float cramp = 0;
        for (const int player : {0, 1})
            for (Set set = pieces[player]; set; set &= set - 1)
                cramp += (player == mover ? -12.0f : 12.0f) / (3 + count(around(around(set & -set) & open) & open));
        return (1 - share) * (queens + 0.2f * ties) + share * (0.7f * kings + 0.3f * near + 2 * cramp);
    }
};
