# Sourced by the scripts of this folder, which then run from the root of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

# need COMMAND_OR_FILE DEBIAN_PACKAGE
need() {
    if [[ ! -e $1 ]] && ! command -v "$1" >/dev/null; then
        step apt-get update
        step apt-get install --yes --no-install-recommends "$2"
    fi
}

# expect TEXT COMMAND...: fails unless the command succeeds and prints just that.
expect() {
    local printed
    printed=$("${@:2}")
    diff <(echo "$1") <(echo "$printed")
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
