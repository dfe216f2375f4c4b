// sumsolve.hpp, as a C++ program uses it.
#include <sumsolve.hpp>

#include <atomic>
#include <filesystem>
#include <random>
#include <sstream>
#include <thread>

#include "check.h"

using namespace sumsolve;
using namespace std::chrono_literals;

namespace {

const Game HARD("amazons", "..X..X..|........|X......X|........|........|O......O|........|..O..O..");

bool mentions(const std::exception &error, const char *text) {
    return std::string(error.what()).find(text) != std::string::npos;
}

void values() {
    const Game star("nimber", "1"), up("up_star", "1"), half("dyadic_rational", "1/2"), one("integer_game", "1");
    CHECK(half + half == one && one - half == half && -half < half && half <= half && one >= half);
    CHECK(up > Sum() && up + up > star && Game("clobber_1xn", "XXO") == up);
    CHECK(up != star && !(up < star) && !(up > star) && !(up <= star) && !(up >= star));

    Game game("clobber_1xn", "XOXO"), copy = game;
    std::string texts;
    for (const Move move : game.moves(Player::Left)) texts += game.move_text(move) + ' ';
    CHECK(texts == "1-2 3-4 3-2 ");
    game.play(game.parse_move(Player::Left, "3-2"));
    CHECK(game.text() == "XX.O" && copy.text() == "XOXO" && game.mcgs_text() == "clobber_1xn:XX.O");
    copy = game;
    copy.undo();
    CHECK(copy.text() == "XOXO" && game.text() == "XX.O" && copy.impartial().is_impartial());

    Sum sum = Sum::parse("[clobber_1xn] XO.OX [nimber] 2");
    sum += sum;
    sum.remove(2);
    sum.play(sum.parse_move(Player::Right, "2:*1"));
    std::ostringstream out;
    out << sum << ' ' << Outcome::N << ' ' << opponent(Player::Left);
    CHECK(out.str() == "[clobber_1xn] XO.OX [nimber] 2 [nimber] 1 N Right");
    CHECK(sum.split().count() == 4 && sum.game(0).split().count() == 2 && sum.moves(Player::Left).size() == 5);
    sum.undo();
    CHECK(sum.games().back().text() == "2" && version() == SUMSOLVE_VERSION);
    for (const Ruleset &ruleset : Ruleset::builtins())
        CHECK(!ruleset.summary().empty() && Ruleset::named(ruleset.name()).parse(ruleset.sample()).handle());
}

void errors() {
    CHECK_THROWS(Error, error.offset() == 2u, Game("clobber_1xn", "XO?"));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_SYNTAX, Game("clobber_1xn", std::string("XO\0X", 4)));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_UNKNOWN_RULESET && !error.offset(), Game("chess", ""));
    CHECK_THROWS(Error, error.offset() == 0u, Ruleset::named("clobber").parse_strict("xo"));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_ILLEGAL_MOVE, Sum().undo());
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_ARGUMENT, Solver().nim_value(HARD));
}

void questions() {
    Cache cache = Cache::with_capacity(16 << 20);
    Solver solver(cache);
    const Sum heaps = Sum::parse("[nimber] 3 5");
    CHECK(solver.nim_value(heaps).value() == 6 && solver.outcome(heaps).value() == Outcome::N);
    CHECK(heaps.move_text(*solver.winning_move(heaps, Player::Left).value()) == "1:*3");
    CHECK(solver.winning_moves(heaps, Player::Left).value() == Moves{heaps.parse_move(Player::Left, "1:*3")});
    CHECK(!solver.winning_move(heaps - heaps, Player::Left).value());
    for (const std::string &name : techniques()) solver.set_technique(name, false);
    CHECK(!solver.solve(Game("clobber_1xn", "XOXOXO"), Player::Left).value());
    CHECK(solver.statistic(SUMSOLVE_STATISTIC_NODES) > 0);
    cache.clear();
    CHECK(solver.cache().capacity() == 16u << 20 && cache.memory_used() < cache.capacity());
}

void databases() {
    const auto path = std::filesystem::temp_directory_path() / ("sumsolve-" + std::to_string(std::random_device()()));
    const Game strip("nogo_1xn", ".^8");
    Solver first, second;
    CHECK(first.learn(strip).value());
    first.cache().save(path.string());
    second.cache().load(path.string());
    second.cache().reset();
    CHECK(second.learn(strip).value() && second.statistic(SUMSOLVE_STATISTIC_NODES) == 0);
    std::filesystem::resize_file(path, 100);
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_DATABASE, second.cache().load(path.string()));
    std::filesystem::remove(path);
}

void analysis() {
    Solver solver;
    const Sum hot = Sum::parse("[switch_game] 3,-1/2"), ups = Game("up_star", "5");
    CHECK(solver.compare(hot, ups).value() == Comparison::Confused && solver.are_inverses(hot, -hot).value());
    CHECK(solver.stop(hot, Player::Right).value() == Dyadic(-2, 2) && solver.mean(hot).value().to_double() == 1.25);
    CHECK(solver.bounds(ups, Scale::ups_star()).value().lower == 3 && solver.bounds(hot, Scale::numbers(1)).value().upper == 7);
    CHECK(solver.undominated_moves(Game("clobber_1xn", "XO") + Game("nimber", "1"), Player::Left).value().size() == 1);
    CHECK(solver.simplest_equal(hot + ups).value() == hot + ups);
    const CanonicalForm form = solver.canonical_form(hot).value();
    CHECK(form.stops == 2 && Game("game", form.text) == hot);

    const Thermograph graph = solver.thermograph(hot).value();
    std::ostringstream out;
    out << graph.stop(Player::Left) << ' ' << graph.mean() << ' ' << graph.wall(Player::Left).at(0).temperature;
    CHECK(out.str() == "3 5/4 -1" && graph.temperature() == solver.temperature(hot).value());
    CHECK(graph.text().find("L: (4, -1)") == 0 && graph.svg().find("<svg") != std::string::npos);
}

void limits() {
    Solver solver;
    const auto reason = [&] { return solver.solve(HARD, Player::Left).stop_reason(); };
    solver.set_time_limit(0us);
    CHECK(reason() == StopReason::Time && !solver.outcome(HARD).is_solved());
    CHECK_THROWS(Error, error.status() == SUMSOLVE_STOPPED, solver.outcome(HARD).value());
    solver.set_time_limit(std::chrono::hours::max());
    solver.set_node_limit(5);
    CHECK(reason() == StopReason::Nodes);
    solver.set_time_limit(std::nullopt);
    solver.set_node_limit(std::nullopt);

    solver.set_callback([](std::uint64_t) { return true; });
    solver = Solver(std::move(solver));
    CHECK(reason() == StopReason::Callback);
    solver.set_callback([](std::uint64_t) -> bool { throw 7; });
    CHECK_THROWS(int, error == 7, reason());
    solver.set_callback(nullptr);

    std::thread other([&] { solver.interrupt(); });
    CHECK(reason() == StopReason::Interrupt);
    other.join();
}

// A row of n counters, written in unary. Either player takes one or two from an end.
struct Subtraction : Rules {
    mutable std::atomic<int> failures{0};
    std::size_t period = 3;

    std::string name() const override { return "subtraction"; }
    std::string parse(std::string_view text) const override { return std::string(std::stoul(std::string(text)), '\0'); }
    std::string print(std::string_view position) const override { return std::to_string(position.size()); }
    std::string negative(std::string_view position) const override { return std::string(position); }
    void options(std::string_view position, Player, Positions &options) const override {
        if (position.size() == 4 && failures > 0 && failures-- > 0) throw std::domain_error("unlucky four");
        for (std::size_t taken = 1; taken <= 2 && taken <= position.size(); ++taken) options.add(position.substr(taken));
    }
    std::optional<ExactValue> exact_value(std::string_view position) const override {
        if (position.size() < 20) return std::nullopt;
        return ExactValue{0, 1, 0, static_cast<std::uint32_t>(position.size() % period)};
    }
    std::optional<std::string> move_text(std::string_view, Player, std::size_t index) const override {
        return "take " + std::to_string(index + 1);
    }
};

void own_game() {
    auto rules = std::make_shared<Subtraction>();
    {
        const Ruleset ruleset(rules);
        const Game eight = ruleset.parse("8");
        Solver solver;
        rules->failures = 1;
        CHECK_THROWS(std::domain_error, mentions(error, "unlucky four"), solver.outcome(eight));
        CHECK_THROWS(std::invalid_argument, true, ruleset.parse("many"));
        CHECK(eight.move_text(solver.winning_moves(eight, Player::Left).value().at(0)) == "take 2");
        CHECK(eight == Game("nimber", "2") && ruleset.parse("100000") == Game("clobber_1xn", "XO"));
        CHECK(solver.nim_value(eight.impartial()).value() == 2 && ruleset.check({"25"}) == 26);
        CHECK(solver.bounds(eight, Scale::ups()).value().upper == 1);
        CHECK(solver.thermograph(eight + Game("switch_game", "2,0")).value().temperature() == 1);

        rules->failures = 1000;
        solver.set_threads(2);
        CHECK_THROWS(std::exception, mentions(error, "unlucky four"), solver.outcome(Ruleset(rules).parse("18")));
        rules->failures = 0;
        rules->period = 4;
        CHECK_THROWS(Error, mentions(error, "at \"20\": its exact value is wrong"), Ruleset(rules).check({"25"}));
    }
    CHECK(rules.use_count() == 1);
}

void operators() {
    Solver solver;
    const Sum board = Game("domineering", "2x2"), up = Game("game", "^"), one = Game("game", "1");
    CHECK(solver.apply(board, Operator::Cool, {one}).value().text == "*");
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_ARGUMENT, solver.apply(board, Operator::Heat));
    CHECK(solver.atomic_weight(up).value().text == "1" && solver.incentives(up, Player::Left).value().at(0).text() == "v");
    CHECK(!solver.misere(one, Player::Left).value() && solver.misere_outcome(Sum()).value() == Outcome::N);
    CHECK(solver.period(Game("octal", "0.77:1")).value().start == 71);
    const Game row("kayles", "5");
    CHECK(solver.genus(row).value() == "4^146" && solver.misere_nim_value(row).value() == 1);
    CHECK(solver.misere_value(row).value() == "*[2[2]321]" && solver.misere_winning_moves(row, Player::Left).value().size() == 2);
    const CanonicalForm square = solver.apply(up, Operator::Pow, {Game("game", "2")}).value();
    CHECK(square.birthday() == 3 && square.is_infinitesimal() && !square.is_number() && square.options(Player::Right).size() == 1);
    CHECK(solver.game_of_options({one, up}, {}).value().text() == "{1,^|}");
    const auto results = solver.move_results(board, Player::Left, true).value();
    CHECK(results.size() == 2 && results[1].outcome == Outcome::L && results[1].value->text() == "1");
    const Strategy strategy = solver.strategy(Game("nim", "3 5"), Player::Left).value();
    CHECK(strategy.text.find("copy the opponent") != std::string::npos && strategy.svg.rfind("<svg ", 0) == 0);

    const Ruleset nim = Ruleset::of_heaps("nim", [](std::uint32_t heap, HeapOptions &options) {
        if (heap == 50) throw std::range_error("mine");
        for (std::uint32_t left = 0; left < heap; ++left) options.add(left);
    });
    CHECK(solver.nim_value(nim.parse("9 5")).value() == 12);
    CHECK_THROWS(std::range_error, error.what() == std::string("mine"), solver.nim_value(nim.parse("60")));
    CHECK(graph_order({0, 0, 0}, {{0, 1}, {0, 2}}).at(2) == 0);
    Listing rows = Ruleset::named("clobber_1xn").positions("1", "O");
    CHECK(rows.next().value().text() == "O" && !rows.next() && !rows.next_within(1).value());
    CHECK(!Ruleset::named("nogo").positions("6x6", "XO").next_within(100).is_solved());

    const Game form = solver.canonical_form(Game("game", "{1|1}")).value().game();
    CHECK(form.moves(Player::Left).size() == 1 && solver.misere_outcome(form).value() == Outcome::R);
    CHECK(solver.incentives(Game("game", "{1|0}")).value().at(0).moves(Player::Left).size() == 1);
}

void reader() {
    Reader reader("{version 1.4} /* note */ [nimber] 3 {N 3, B} [nimber] 1 {X}");
    const Block block = reader.next().value();
    const Case &first = block.cases.at(0);
    CHECK(block.sum.text() == "[nimber] 3" && block.cases.size() == 2 && !block.cases[1].expected);
    CHECK(first.command == "N" && first.type == "Solve N" && first.player == "IMP" && first.expected == "3");
    CHECK(first.comment == "note" && first.input_hash == "0E051B07453C0053");
    CHECK(reader.has_other_version() && reader.warnings().find("version 1.4") != std::string::npos);
    CHECK_THROWS(Error, mentions(error, "line 1") && reader.mcgs_error() == 8, reader.next());
    CHECK(!reader.next() && Reader::open("examples/tour.test").next());
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_IO, Reader::open("examples/absent.test"));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_INVALID_ARGUMENT, Reader("", 64));
    CHECK_THROWS(Error, mentions(error, "version"), Reader("{version 1.4}", SUMSOLVE_READ_EXACT_VERSION).next());
}

// Left takes a counter from a row, and Right has no move.
struct OnlyOptions : Rules {
    std::string name() const override { return "counters"; }
    std::string parse(std::string_view text) const override { return std::string(text); }
    std::string print(std::string_view row) const override { return std::string(row); }
    void options(std::string_view row, Player player, Positions &options) const override {
        for (std::size_t at = 0; at < row.size(); ++at)
            if (player == Player::Left && row[at] == 'o') options.add(std::string(row).replace(at, 1, "#"));
    }
};

void options_alone() {
    const Ruleset bare(std::make_shared<OnlyOptions>());
    CHECK(Solver().canonical_form(bare.parse("oo#o").negative()).value().text == "-3");
    CHECK(bare.on_grid('#', {{0, 1}}, {}).parse("oo#o").split().text() == "[counters] oo [counters] o");
    CHECK(bare.on_graph('#', 3, {{0, 2}}).parse("ooo").split().text() == "[counters] o#o [counters] #o#");
}

void rules_as_text() {
    const Ruleset pairs = Ruleset::from_text("game pairs // Cram\nBoth: ..->## all");
    CHECK(pairs.text() == "game pairs\nBoth: .. -> ## all\n" && pairs.marks() == ".#" && Ruleset::named("nim").text().empty());
    CHECK(pairs.parse("2x2").rules_text() == pairs.text());
    CHECK(Solver().nim_value(Sum::parse("[pairs] .^4 [nimber] 1", {pairs})).value() == 3);
    Reader reader("[pairs] 2x2 {N}");
    reader.add_ruleset(pairs);
    CHECK(reader.next().value().sum.text() == "[pairs] ..|..");
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_SYNTAX && mentions(error, "line 2, column 1"), Ruleset::from_text("game g\nX"));
    CHECK_THROWS(Error, error.status() == SUMSOLVE_ERROR_RULESET, Ruleset::from_text("game g\nBoth: X. -> .X all"));
}

} // namespace

int main() {
    values();
    errors();
    questions();
    databases();
    analysis();
    limits();
    own_game();
    operators();
    reader();
    options_alone();
    rules_as_text();
    std::puts("all checks hold");
}
