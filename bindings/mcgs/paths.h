// Where the test inputs are: under the directory of the program, or else under the current one.
#pragma once

#include <filesystem>

namespace sumsolve::mcgs {
inline std::filesystem::path program_directory;
}

inline std::filesystem::path get_test_exec_input_path() {
    const std::filesystem::path beside = sumsolve::mcgs::program_directory / "test/input";
    return std::filesystem::exists(beside) ? beside : "test/input";
}

inline std::filesystem::path get_game_unit_test_input_path() { return get_test_exec_input_path() / "unit_tests"; }
