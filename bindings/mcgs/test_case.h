// One command of a .test file.
#pragma once

#include "csv_row.h"

class i_test_case {
public:
    explicit i_test_case(csv_row row) : _row(std::move(row)) {}
    virtual ~i_test_case() = default;

    csv_row &get_csv_row() { return _row; }
    const csv_row &get_csv_row() const { return _row; }

private:
    csv_row _row;
};

// A B or W command.
class test_case_solve_bw : public i_test_case {
public:
    using i_test_case::i_test_case;
};
