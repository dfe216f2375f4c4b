// What the input says about a case, in the texts of the CSV columns.
#pragma once

#include "game.h"
#include "test_case_enums.h"

class csv_row {
public:
    void fill_pre_test_fields(const std::vector<game *> &summands, ebw to_play,
                              const std::optional<std::string> &expected) {
        games = "";
        for (const game *g : summands) *games += (games->empty() ? "" : " ") + g->to_string();
        player = to_play == BLACK ? "B" : to_play == WHITE ? "W" : "IMP";
        expected_result = expected;
    }

    void fill_visitor_fields(const std::vector<std::string> &texts, command_type_enum type, const std::string &hash) {
        comments = "";
        for (const std::string &text : texts) *comments += text;
        command_type = type;
        input_hash = hash;
    }

    std::optional<std::string> games, player, expected_result, comments, input_hash;
    std::optional<command_type_enum> command_type;
};
