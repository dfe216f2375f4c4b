# For FetchContent and add_subdirectory: builds the libraries with cargo, and defines the targets that
# find_package(sumsolve) defines. To install, see docs/install.md.
cmake_minimum_required(VERSION 3.20)
project(sumsolve LANGUAGES NONE)

find_program(SUMSOLVE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)
set(SUMSOLVE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds sumsolve")
set(SUMSOLVE_RUST_TARGET "$ENV{CARGO_BUILD_TARGET}" CACHE STRING "The Rust target to build for, if not this machine")

set(output "${SUMSOLVE_CARGO_TARGET_DIR}/${SUMSOLVE_RUST_TARGET}/release")
cmake_path(NORMAL_PATH output)
set(static "${output}/${CMAKE_STATIC_LIBRARY_PREFIX}sumsolve${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${output}/${CMAKE_SHARED_LIBRARY_PREFIX}sumsolve${CMAKE_SHARED_LIBRARY_SUFFIX}")

# Always a release build, since an unoptimised search is of no use. Cargo knows when there is nothing to do.
add_custom_target(sumsolve_cargo
    COMMAND "${SUMSOLVE_CARGO}" build --release --locked --lib --no-default-features
            --target-dir "${SUMSOLVE_CARGO_TARGET_DIR}"
            "$<$<BOOL:${SUMSOLVE_RUST_TARGET}>:--target=${SUMSOLVE_RUST_TARGET}>"
    BYPRODUCTS "${static}" "${shared}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

include(bindings/cmake/sumsolve-targets.cmake)
_sumsolve_add_targets(
    "${static}" "${shared}" "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/bindings/mcgs" GLOBAL)
set_target_properties(sumsolve::shared PROPERTIES IMPORTED_NO_SONAME TRUE)
add_dependencies(sumsolve::sumsolve sumsolve_cargo)
add_dependencies(sumsolve::shared sumsolve_cargo)
