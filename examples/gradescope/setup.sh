#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# Each command that is needed, and its package. Add your students' language, such as
# javac:default-jdk-headless, g++:g++ or node:nodejs.
needs=(python3:python3 cc:build-essential)

packages=()
for need in "${needs[@]}"; do
    command -v "${need%%:*}" >/dev/null || packages+=("${need#*:}")
done
if ((${#packages[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"
fi

# The zip holds Parlour's Linux wheel, or else its executable. Nothing is built here.
wheels=(parlour-*linux*.whl)
if [[ -f ${wheels[0]} ]]; then
    python3 -m zipfile --extract "${wheels[0]}" wheel
    mv wheel/*.data/scripts/parlour .
elif [[ ! -f parlour ]]; then
    echo "setup.sh: put parlour's Linux wheel, or its executable as parlour, in the zip" >&2
    exit 1
fi
chmod +x parlour
./parlour --version
