# Sourced by the scripts of this folder, which then run from the root of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
project=$PWD

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

# need COMMAND_OR_FILE DEBIAN_PACKAGE
need() {
    if [[ ! -e $1 ]] && ! command -v "$1" >/dev/null; then
        local apt=(apt-get -o DPkg::Lock::Timeout=600)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        step "${apt[@]}" update
        step "${apt[@]}" install --yes --no-install-recommends "$2"
    fi
}

# need_target TARGET: Rust's standard library for it, from rustup, or else with a whole toolchain from conda-forge.
need_target() {
    if [[ ! -d $(rustc --print target-libdir --target "$1") ]] && ! step timeout 120 rustup target add "$1"; then
        local prefix=$PWD/target/rust-$1
        [[ -d $prefix ]] || step micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
            rust "rust-std-$1>=1.89"
        PATH=$prefix/bin:$PATH
    fi
}

# need_tool NAME: a program that Debian lacks, from conda-forge.
need_tool() {
    local prefix=$PWD/target/$1
    if ! command -v "$1" >/dev/null; then
        [[ -d $prefix ]] || step micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1"
        PATH=$PATH:$prefix/bin
    fi
}

# The first block of README.md in a language.
readme_block() {
    awk -v fence='```'"$1" '$0 == fence { on = 1; next } on && /^```/ { exit } on' "$project/README.md"
}

# expect TEXT COMMAND...: fails unless the command succeeds and prints just that.
expect() {
    local printed
    printed=$("${@:2}")
    diff <(echo "$1") <(echo "$printed")
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
