// A fraction as written, not reduced.
#pragma once

#include "detail/text.h"
#include "utilities.h"

class fraction {
public:
    fraction(int top, int bottom = 1) : _top(top), _bottom(bottom) {
        if (!is_power_of_2(bottom)) throw std::invalid_argument("a denominator is a power of two");
    }

    int top() const { return _top; }
    int bottom() const { return _bottom; }
    std::string to_string() const { return std::to_string(_top) + '/' + std::to_string(_bottom); }

    bool equals_verbatim(const fraction &other) const { return _top == other._top && _bottom == other._bottom; }
    fraction operator-() const { return {-_top, _bottom}; }

    friend bool operator<(const fraction &a, const fraction &b) {
        return std::int64_t{a._top} * b._bottom < std::int64_t{b._top} * a._bottom;
    }
    friend bool operator>(const fraction &a, const fraction &b) { return b < a; }
    friend bool operator<=(const fraction &a, const fraction &b) { return !(b < a); }
    friend bool operator>=(const fraction &a, const fraction &b) { return !(a < b); }
    friend bool operator==(const fraction &a, const fraction &b) { return a <= b && b <= a; }
    friend bool operator!=(const fraction &a, const fraction &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, const fraction &f) { return out << f.to_string(); }

private:
    int _top, _bottom;
};

namespace sumsolve::mcgs {

// From "3/4" or "2".
inline fraction fraction_in(const std::string &text) {
    const std::vector<int> numbers = numbers_in(text);
    return {numbers.at(0), numbers.size() > 1 ? numbers[1] : 1};
}

} // namespace sumsolve::mcgs
