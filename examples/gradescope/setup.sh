#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# Each command that is needed, and its package. Add your students' language, such as
# javac:default-jdk-headless, g++:g++ or node:nodejs.
needs=(python3:python3 cc:build-essential)

install_missing() {
    local packages=()
    for need in "$@"; do
        command -v "${need%%:*}" >/dev/null || packages+=("${need#*:}")
    done
    if ((${#packages[@]})); then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"
    fi
}

install_missing "${needs[@]}"

# The zip holds either a Linux build of parlour, or its source as `cargo package` writes it.
if [[ ! -f parlour ]]; then
    crates=(parlour-*.crate)
    if [[ ! -f ${crates[0]} ]]; then
        echo "setup.sh: put parlour, or parlour-VERSION.crate, in the autograder's zip" >&2
        exit 1
    fi
    export PATH="$HOME/.cargo/bin:$PATH"
    if ! command -v cargo >/dev/null; then
        install_missing curl:curl
        curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs |
            sh -s -- -y --profile minimal
    fi
    build=$(mktemp -d)
    trap 'rm -rf "$build"' EXIT
    tar -xzf "${crates[0]}" -C "$build" --strip-components=1
    cargo install --locked --path "$build" --root "$build/installed"
    cp "$build/installed/bin/parlour" .
fi
chmod +x parlour
./parlour --version
