// The start of an MCGS program. The engine needs no set-up.
#pragma once

#include "paths.h"

inline void mcgs_init_1(const char *exec_path) {
    sumsolve::mcgs::program_directory = std::filesystem::path(exec_path).parent_path();
}

inline void mcgs_init_2() {}
