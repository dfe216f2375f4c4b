// The kinds of command in a .test file.
#pragma once

enum command_type_enum {
    COMMAND_TYPE_SOLVE_BW,
    COMMAND_TYPE_SOLVE_N,
    COMMAND_TYPE_WINNING_MOVES,
    COMMAND_TYPE_THERMOGRAPH,
};
