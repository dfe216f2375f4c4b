// The one option that shows in results: the order of an impartial wrapper's moves.
#pragma once

namespace sumsolve::mcgs {

class flag {
public:
    constexpr explicit flag(bool value) : _value(value) {}
    bool operator()() const { return _value; }
    void set(bool value) { _value = value; }

private:
    bool _value;
};

} // namespace sumsolve::mcgs

namespace global {
inline sumsolve::mcgs::flag imp_wrapper_alternate_color(true);
}
