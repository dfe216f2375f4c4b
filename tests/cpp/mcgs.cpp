// bindings/mcgs, as a program written for MCGS uses it.
#include "all_game_headers.h"
#include "bounds.h"
#include "check.h"
#include "file_parser.h"
#include "impartial_sumgame.h"
#include "mcgs_init.h"
#include "sum_of_nimbers.h"
#include "sumgame_helpers.h"

namespace {

using owned = std::unique_ptr<game>;

std::vector<move> moves_of(const game &g, bw color) {
    std::vector<move> moves;
    for (std::unique_ptr<move_generator> next(g.create_move_generator(color)); *next; ++*next)
        moves.push_back(next->gen_move());
    return moves;
}

sumgame sum_of(const std::vector<game *> &games) {
    sumgame sum(BLACK);
    sum.add(games);
    return sum;
}

// Plain minimax, through play and undo alone.
bool wins(game &g, bw color) {
    for (const move m : moves_of(g, color)) {
        assert_restore_game restore(g);
        const hash_t before = g.get_local_hash();
        g.play(m, color);
        CHECK(g.get_local_hash() != before);
        const bool is_refuted = wins(g, opponent(color));
        g.undo_move();
        if (!is_refuted) return true;
    }
    return false;
}

std::string parts_of(const game &g) {
    const split_result parts = g.split();
    if (!parts) return "whole";
    std::string text;
    for (game *part : *parts) text += owned(part)->to_string() + ';';
    return text;
}

template <class Class>
void obeys_the_laws(Class &&g, const std::string &printed) {
    CHECK(g.to_string() == printed);
    const owned inverse(g.inverse()), copy(g.clone());
    CHECK(dynamic_cast<Class *>(inverse.get()) && dynamic_cast<Class *>(copy.get()) && copy->to_string() == printed);
    CHECK(get_sum_outcome(sum_of({&g, inverse.get()})) == P);
    for (const bw color : {BLACK, WHITE}) CHECK(alternating_move_game(g, color).solve() == wins(g, color));
    impartial_game_wrapper impartial(&g);
    CHECK((impartial.search_with_tt() != 0) == wins(impartial, BLACK));
    if (const split_result parts = g.split()) {
        CHECK(sum_rel_game(sum_of(*parts), REL_EQUAL, g));
        for (game *part : *parts) delete part;
    }
    CHECK(g.to_string() == printed);
}

void every_class() {
    obeys_the_laws(amazons("X..|.#O"), "amazons:X..|.#O");
    obeys_the_laws(cannibal_clobber("XX|OO"), "cannibal_clobber:XX|OO");
    obeys_the_laws(clobber("XO.X|O..O"), "clobber:XO.X|O..O");
    obeys_the_laws(clobber_1xn(clobber_1xn::xo(2) + ".XXO"), "clobber_1xn:XOXO.XXO");
    obeys_the_laws(domineering("..#.|..#."), "domineering:..#.|..#.");
    obeys_the_laws(dyadic_rational(6, 16), "dyadic_rational:3/8");
    obeys_the_laws(elephants("X..O.X."), "elephants:X..O.X.");
    obeys_the_laws(fission("...|.X.|..."), "fission:...|.X.|...");
    obeys_the_laws(gen_king_dirt({5, 0, 1}, {EMPTY, EMPTY, WHITE}, {1, 3}), "gen_king_dirt<2, 0, 1>:..O");
    obeys_the_laws(gen_toads({1, 2, 1, 0}, "X..XO."), "gen_toads<1, 2, 1, 0>:X..XO.");
    obeys_the_laws(integer_game(-2), "integer:-2");
    obeys_the_laws(kayles(4), "kayles: 4");
    obeys_the_laws(nimber(3), "nimber:*3");
    obeys_the_laws(nogo("X..|..O"), "nogo:X..|..O");
    obeys_the_laws(nogo_1xn(".XO.."), "nogo_1xn:.XO..");
    obeys_the_laws(sheep({0, 0, 3, -2}, {2, 2}), "sheep: 0 0 | 3 -2 ");
    obeys_the_laws(switch_game(fraction(3, 2), -1), "switch:{3/2 | -1}");
    obeys_the_laws(toppling_dominoes("X#O"), "toppling_dominoes:X#O");
    obeys_the_laws(up_star(-2, true), "up_star:-2*");
    obeys_the_laws(impartial_game_wrapper(new up_star(2, true), true), "[impartial_game_wrapper of up_star:2*]");
    CHECK(gen_toads({1, 1, 1, 0}, "").size() == 0);
    CHECK_THROWS(std::exception, true, clobber("XO|X"));
    CHECK_THROWS(std::exception, true, clobber_1xn("xo"));
    CHECK_THROWS(std::exception, true, nogo_1xn("XO."));
    CHECK_THROWS(std::exception, true, gen_toads({1, 2}, "XO."));
}

void moves_and_states() {
    using namespace cgt_move;
    clobber_1xn row("OXO");
    CHECK(moves_of(row, BLACK) == std::vector{move2_create(1, 2), move2_create(1, 0)});
    row.play(move2_create(1, 0), BLACK);
    CHECK(row.board_as_string() == "X.O" && row.at(1) == EMPTY && get_color(row.last_move()) == BLACK);
    CHECK_THROWS(sumsolve::Error, row.num_moves_played() == 1, row.play(move2_create(0, 1), BLACK));

    const std::string blocked(27, '#');
    CHECK(moves_of(domineering(blocked + ".."), WHITE) == std::vector{move4_create_from_coords({0, 27}, {0, 28})});
    CHECK(moves_of(fission("...|.X."), WHITE) == std::vector{move2_create_from_coords({1, 1})});
    sheep flock("-3 0 0");
    flock.play(move3_create(-2, 0, 2), WHITE);
    CHECK(flock.board() == std::vector{-1, 0, -2} && flock.shape() == int_pair(1, 3) && nogo("").shape() == int_pair(1, 0));
    const std::unique_ptr<move_generator> steps(elephants("X.O").create_move_generator(BLACK));
    CHECK(dynamic_cast<elephants_move_generator &>(*steps).is_move(2, 1, WHITE));

    dyadic_rational number(-3, 2);
    number.play(move2_create(-3, 2), WHITE);
    CHECK(number.p() == -1 && number.q() == 1 && parts_of(number) == "integer:-1;");
    switch_game hot(1, -1);
    CHECK(hot.kind() == SWITCH_KIND_PROPER_NORMALIZED && parts_of(hot) == "whole");
    hot.play(moves_of(hot, BLACK).at(0), BLACK);
    CHECK(hot.value() == 1 && parts_of(hot) == "dyadic_rational:1/1;");
    kayles pins(5);
    pins.play(moves_of(pins, BLACK).at(1));
    CHECK(pins.is_split() && pins.value() == 3 && kayles::static_result(5) == 4);
    CHECK(parts_of(clobber_1xn("XO.XX.OOX")) == "clobber_1xn:XO;clobber_1xn:OOX;" && parts_of(fission(".X.#.X.")) == "whole");
    CHECK(up_star(-3, true).num_ups() == -3 && up_star(0, true).has_star() && !up_star(1, false).has_star());

    impartial_game_wrapper both(new nogo_1xn(".."), true);
    CHECK(get_color(moves_of(both, BLACK).at(1)) == WHITE);
    global::imp_wrapper_alternate_color.set(false);
    CHECK(get_color(moves_of(both, BLACK).at(1)) == BLACK);
}

void sums_and_bounds() {
    nimber three(3), five(5);
    sumgame sum = sum_of({&three, &five});
    CHECK(search_impartial_sumgame(sum) == 6 && static_solve(sum) && sum.solve());
    CHECK_THROWS(std::exception, sum.num_total_games() == 2, sum.pop(&three));
    sum.pop(&five);
    CHECK(sum_rel_zero(sum, REL_FUZZY) && sum_rel_scale_game(sum, REL_LESS, BOUND_SCALE_UP, 1));
    CHECK(sum_rel_sum(sum, REL_GREATER_OR_EQUAL, sum) && !sum_rel_zero(sum, REL_LESS_OR_EQUAL));

    up_star ups(5, false);
    auto bounds = find_bounds(&ups, {{BOUND_SCALE_UP_STAR, -8, 8}, {BOUND_SCALE_UP, -1, 1}, {BOUND_SCALE_UP_STAR, -4, 4}});
    CHECK(bounds[0]->get_lower() == 3 && bounds[0]->get_upper() == 7 && bounds[0]->get_upper_relation() == REL_GREATER);
    CHECK(bounds[1]->get_lower() == 5 && bounds[1]->get_lower_relation() == REL_EQUAL);
    CHECK(bounds[2]->get_lower() == 3 && !bounds[2]->upper_valid());
    switch_game hot(4, -5);
    bounds = find_bounds(&hot, {{BOUND_SCALE_DYADIC_RATIONAL, -8, 8}, {BOUND_SCALE_UP, -8, 8}});
    CHECK(bounds[0]->get_lower() == -41 && bounds[0]->get_upper() == 33 && !bounds[1]->both_valid());
}

void parser() {
    file_parser::silence_warnings = true;
    using parser_ptr = std::unique_ptr<file_parser>;
    parser_ptr p(file_parser::from_string("{version 1.6} [impartial clobber] XO [nimber] 2 /*#1 why */ {B win, N}"));
    CHECK_THROWS(parser_exception, true, p->n_test_cases());
    CHECK(p->parse_chunk() && p->warned_wrong_version() && p->n_test_cases() == 2);
    const auto first = p->get_test_case(0), second = p->get_test_case(1);
    CHECK(dynamic_cast<test_case_solve_bw *>(first.get()) && p->get_test_case_type(1) == COMMAND_TYPE_SOLVE_N);
    CHECK(first->get_csv_row().games == "[impartial_game_wrapper of clobber:XO] nimber:*2");
    CHECK(first->get_csv_row().expected_result == "Win" && second->get_csv_row().comments == "why");
    const std::vector<game *> games = p->get_games();
    CHECK(dynamic_cast<impartial_game_wrapper *>(games.at(0)) && search_impartial_sumgame(sum_of(games)) == 3);
    for (game *g : games) delete g;
    CHECK(!p->parse_chunk());
    CHECK_THROWS(parser_exception, true, p->parse_chunk());

    for (const auto &[text, code] : {std::pair{"XO {B}", MISSING_SECTION_TITLE}, {"[chess] XO {B}", MISSING_SECTION_PARSER},
                                     {"[nimber]] {B}", FAILED_MATCH}, {"{outcome}", FAILED_CASE_COMMAND}})
        CHECK_THROWS(parser_exception, error.code() == code, parser_ptr(file_parser::from_string(text))->parse_chunk());
    CHECK_THROWS(std::ios_base::failure, true, file_parser::from_file(get_test_exec_input_path() / "absent.test"));
}

// A user's game on either base. A stone takes an enemy stone beside it, so it is Clobber.
template <class Base>
class capture : public Base {
public:
    using Base::Base;

    void play(const move &m, bw to_play) override {
        game::play(m, to_play);
        this->remove_stone(cgt_move::move2_get_from(m));
        this->replace(cgt_move::move2_get_to(m), to_play);
    }
    void undo_move() override {
        const move m = this->last_move();
        game::undo_move();
        this->play_stone(cgt_move::move2_get_from(m), cgt_move::get_color(m));
        this->replace(cgt_move::move2_get_to(m), opponent(cgt_move::get_color(m)));
    }
    void print(std::ostream &out) const override { out << "capture:" << this->board_as_string(); }
    game *clone() const override { return new capture(*this); }
    game *inverse() const override {
        if constexpr (std::is_same_v<Base, strip>) return new capture(this->inverse_board());
        else return new capture(this->inverse_board(), this->shape());
    }

protected:
    move_generator *_create_move_generator_impl(bw to_play) const override { return new generator(*this, to_play); }

    split_result _split_impl() const override {
        const std::string board = this->board_as_string();
        const std::size_t gap = board.find('.');
        if (std::is_same_v<Base, grid> || gap == board.npos) return std::nullopt;
        return std::vector<game *>{new capture(board.substr(0, gap)), new capture(board.substr(gap + 1))};
    }

private:
    // It reads the game as it goes, as MCGS's own generators do.
    class generator : public move_generator {
    public:
        generator(const capture &g, bw to_play) : move_generator(to_play), _game(g) { ++*this; }
        void operator++() override {
            while (++_step < 4 * _game.size() && !_is_capture()) {}
        }
        operator bool() const override { return _step < 4 * _game.size(); }
        move gen_move() const override { return cgt_move::move2_create(_step / 4, _to); }

    private:
        bool _is_capture() {
            int_pair shape(1, _game.size());
            if constexpr (std::is_same_v<Base, grid>) shape = _game.shape();
            return grid_location(shape, _step / 4).get_neighbor_point(_to, GRID_DIRS_CARDINAL[_step % 4]) &&
                   _game.at(_step / 4) == to_play() && _game.checked_is_color(_to, opponent());
        }

        const capture &_game;
        int _step = -1, _to = 0;
    };
};

// A user's game on the bare base: Black takes one from a count, White two. Thirteen is refused.
class countdown : public game {
public:
    explicit countdown(int count, bw takes_one = BLACK) : _count(count), _takes_one(takes_one) {}

    void play(const move &m, bw to_play) override {
        if (_count == 13) throw std::domain_error("thirteen");
        game::play(m, to_play);
        _count -= cgt_move::move1_get_part_1(m);
    }
    void undo_move() override {
        _count += cgt_move::move1_get_part_1(cgt_move::remove_color(last_move()));
        game::undo_move();
    }
    void print(std::ostream &out) const override { out << "countdown:" << _count; }
    game *clone() const override { return new countdown(*this); }
    game *inverse() const override { return new countdown(_count, opponent(_takes_one)); }

protected:
    move_generator *_create_move_generator_impl(bw to_play) const override {
        const int taken = to_play == _takes_one ? 1 : 2;
        return new sumsolve::mcgs::listed_moves(to_play, std::vector<move>(taken <= _count, cgt_move::move1_create(taken)));
    }
    void _init_hash(local_hash &hash) const override {
        hash.toggle_value(0, _count);
        hash.toggle_value(1, _takes_one);
    }

private:
    int _count;
    bw _takes_one;
};

void users_games() {
    obeys_the_laws(capture<strip>("XOXO.OOX"), "capture:XOXO.OOX");
    obeys_the_laws(capture<grid>("XO|OX"), "capture:XO|OX");
    obeys_the_laws(countdown(7), "countdown:7");

    capture<strip> row(clobber_1xn::xo(7) + "O");
    clobber_1xn same_row(row.board_const());
    capture<grid> board("XOX|OXO");
    clobber same_board(board.board_const(), board.shape());
    CHECK(sum_rel_sum(sum_of({&row, &same_board}), REL_EQUAL, sum_of({&board, &same_row})));
    CHECK(impartial_game_wrapper(&board).search_with_tt() == impartial_game_wrapper(&same_board).search_with_tt());

    countdown unlucky(13);
    CHECK_THROWS(std::domain_error, unlucky.to_string() == "countdown:13", sum_of({&unlucky}).solve());
}

} // namespace

int main(int, char **argv) {
    mcgs_init_1(argv[0]);
    mcgs_init_2();
    every_class();
    moves_and_states();
    sums_and_bounds();
    parser();
    users_games();
    std::puts("all checks hold");
}
