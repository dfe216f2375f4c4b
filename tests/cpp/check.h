// Checks that stay on whatever NDEBUG says.
#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(__FILE__, __LINE__, #__VA_ARGS__))

// `condition` may look at the exception, as `error`.
#define CHECK_THROWS(Type, condition, ...)                         \
    try {                                                          \
        (void)(__VA_ARGS__);                                       \
        fail(__FILE__, __LINE__, "no exception: " #__VA_ARGS__);   \
    } catch ([[maybe_unused]] const Type &error) {                 \
        CHECK(condition);                                          \
    }

[[noreturn]] inline void fail(const char *file, int line, const char *text) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, text);
    std::_Exit(1);
}
