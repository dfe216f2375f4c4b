// The first program, as it is written for MCGS.
#include <iostream>

#include "clobber_1xn.h"
#include "sumgame.h"

int main() {
    clobber_1xn row("XOXOXO");
    sumgame sum(BLACK);
    sum.add(&row);
    std::cout << "Left wins: " << sum.solve() << '\n';
}
