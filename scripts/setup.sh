# shellcheck shell=bash
# What scripts/quickstart, scripts/test and .ci/run share. Source it from the top of the tree.

cores=$(getconf _NPROCESSORS_ONLN)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Usage: missing_packages apt|brew JOB...
missing_packages() {
    local manager=$1 job apt brew program
    shift
    while read -r job apt brew program; do
        [[ -n $job && " $* " == *" $job "* ]] || continue
        if [ -n "$program" ] && command -v "$program" >/dev/null; then continue; fi
        if [ "$manager" = apt ]; then
            [ "$(dpkg-query -W -f '${db:Status-Status}' "$apt" 2>/dev/null)" = installed ] || echo "$apt"
        elif [ "$brew" != - ]; then
            brew list "$brew" >/dev/null 2>&1 || echo "$brew"
        fi
    done <scripts/packages.txt
}

# Usage: install_packages JOB...
install_packages() {
    local manager=apt missing
    command -v apt-get >/dev/null || manager=brew
    if [ $manager = brew ] && ! command -v brew >/dev/null; then
        echo "Found neither apt nor Homebrew. If the build fails, see scripts/packages.txt." >&2
        return
    fi
    read -ra missing <<<"$(missing_packages $manager "$@" | tr '\n' ' ')"
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with $manager: ${missing[*]}"
    if [ $manager = brew ]; then
        brew install "${missing[@]}"
    else
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
}

# Usage: build FOLDER [CMAKE OPTION...]
build() {
    if command -v brew >/dev/null; then
        CMAKE_PREFIX_PATH="$(brew --prefix lua@5.4):$(brew --prefix):${CMAKE_PREFIX_PATH:-}"
        export CMAKE_PREFIX_PATH
    fi
    cmake -S . -B "$@"
    cmake --build "$1" --parallel "$cores"
}
