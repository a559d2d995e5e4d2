#!/bin/bash
# Usage: build-fetched.sh SOURCE COMPILER OUTPUT
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A new repository holds the sources as they are now, committed or not.
git init -q -b main "$work/origin"
cp -r "$1"/{CMakeLists.txt,cmake,include,lib} "$work/origin"
git -C "$work/origin" add .
git -C "$work/origin" -c user.name=test -c user.email=test commit -q -m Sources

cp -r "$1/examples/downstream" "$work/project"
cmake -S "$work/project" -B "$work/build" -G Ninja -DCMAKE_CXX_COMPILER="$2" \
  -DTRANSFORM_EXT_GIT_URL="file://$work/origin"
cmake --build "$work/build" --parallel "$(nproc)"
cp "$work/build/my-opt" "$3"
