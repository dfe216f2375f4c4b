// Reads .test files block by block, with the engine's reader in its strict mode.
#pragma once

#include "detail/objects.h"
#include "test_case.h"

enum parser_exception_code {
    PARSER_OK = 0,
    WRONG_VERSION_COMMAND = 1,
    MISSING_VERSION_COMMAND = 2,
    MISSING_SECTION_TITLE = 3,
    MISSING_SECTION_PARSER = 4,
    DUPLICATE_GAME_PARSER = 5,
    FAILED_MATCH = 6,
    FAILED_GAME_TOKEN_PARSE = 7,
    FAILED_CASE_COMMAND = 8,
    PARSE_CHUNK_CALLER_ERROR = 9,
    BAD_COMMENT_FORMAT = 10,
};

class parser_exception : public std::runtime_error {
public:
    parser_exception(const std::string &why, parser_exception_code code) : std::runtime_error(why), _code(code) {}
    parser_exception_code code() const noexcept { return _code; }

private:
    parser_exception_code _code;
};

class file_parser {
public:
    // Whether to keep the warning about another version off stderr.
    static inline bool silence_warnings = false;

    static file_parser *from_file(const std::string &path) {
        try {
            return new file_parser(sumsolve::Reader::open(path, SUMSOLVE_READ_STRICT | SUMSOLVE_READ_REQUIRE_VERSION));
        } catch (const sumsolve::Error &error) {
            throw std::ios_base::failure(error.what());
        }
    }
    static file_parser *from_string(const std::string &text) {
        return new file_parser(sumsolve::Reader(text, SUMSOLVE_READ_STRICT));
    }

    // Advances one block. False at the end of the input.
    bool parse_chunk() {
        if (_finished) throw parser_exception("the input has ended", PARSE_CHUNK_CALLER_ERROR);
        const bool had_warned = warned_wrong_version();
        _block.reset();
        _finished = true;
        try {
            _block = _reader.next();
        } catch (const sumsolve::Error &error) {
            if (_reader.mcgs_error() == 0) throw;
            throw parser_exception(error.what(), static_cast<parser_exception_code>(_reader.mcgs_error()));
        }
        if (!silence_warnings && !had_warned && warned_wrong_version()) std::cerr << "WARNING: " << _reader.warnings();
        _finished = !_block;
        return !_finished;
    }

    bool warned_wrong_version() const { return _reader.has_other_version(); }

    int n_test_cases() const { return static_cast<int>(_current().cases.size()); }

    command_type_enum get_test_case_type(int index) const {
        const std::string &type = _case(index).type;
        if (type == "Solve BW") return COMMAND_TYPE_SOLVE_BW;
        if (type == "Solve N") return COMMAND_TYPE_SOLVE_N;
        return type == "Winning Moves" ? COMMAND_TYPE_WINNING_MOVES : COMMAND_TYPE_THERMOGRAPH;
    }

    std::shared_ptr<i_test_case> get_test_case(int index) const {
        const sumsolve::Case &read = _case(index);
        const std::vector<game *> games = get_games();
        const std::vector<std::unique_ptr<game>> owned(games.begin(), games.end());
        csv_row row;
        row.fill_pre_test_fields(games, read.player == "IMP" ? EMPTY : player_char_to_color(read.player[0]), read.expected);
        row.fill_visitor_fields({read.comment}, get_test_case_type(index), read.input_hash);
        if (row.command_type == COMMAND_TYPE_SOLVE_BW) return std::make_shared<test_case_solve_bw>(row);
        return std::make_shared<i_test_case>(row);
    }

    // The caller deletes them.
    std::vector<game *> get_games() const {
        std::vector<game *> games;
        for (const sumsolve::Game &g : _current().sum.games()) games.push_back(sumsolve::mcgs::object_for(g).release());
        return games;
    }

    // Prints the block's sum and commands.
    void print_ast() const {
        std::cout << _current().sum << '\n';
        for (const sumsolve::Case &read : _current().cases) std::cout << '\t' << read.command << '\n';
    }

private:
    explicit file_parser(sumsolve::Reader reader) : _reader(std::move(reader)) {}

    const sumsolve::Block &_current() const {
        if (!_block) throw parser_exception("no block has been read", PARSE_CHUNK_CALLER_ERROR);
        return *_block;
    }
    const sumsolve::Case &_case(int index) const { return _current().cases.at(static_cast<std::size_t>(index)); }

    sumsolve::Reader _reader;
    std::optional<sumsolve::Block> _block;
    bool _finished = false;
};
