# shellcheck shell=bash disable=SC2034,SC2154
# What every stage starts with. A stage runs at the top of the checkout, and its name is $0.
source examples/packages.sh
source tests/packages.sh

build=$LOPE_CI_BUILD/$0
cores=$(nproc)
version=$(sed -En "s/^  version: '(.*)',$/\1/p" meson.build)
strict_warnings=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror)

# Stages run side by side, and one must not take another's half-installed package for a whole one.
one_at_a_time() {
    (
        flock 9
        "$@"
    ) 9>"$LOPE_CI_BUILD/install.lock"
}

need() {
    one_at_a_time need_packages gcc libc6-dev meson ninja-build pkg-config python3 git "$@"
}

install_conda_libraries() {
    need_conda jolt jolt-physics=5.5.0
    need_conda sdl3 sdl3
    # SDL3 comes with its own OpenGL, zlib and more, which must not hide the system's.
    mkdir -p "$lope_prefixes/pkgconfig"
    ln -sf ../sdl3/lib/pkgconfig/sdl3.pc "$lope_prefixes/pkgconfig/"
}

need_every_library() {
    need "${test_packages[@]}" "${optional_packages[@]}" "$@"
    one_at_a_time install_conda_libraries
}

# configure FOLDER [MESON OPTION...]
configure() {
    configure_build . "$1" -Dwerror=true -Ddefault_library=static "${@:2}"
}

# compile FOLDER [TARGET...]
compile() {
    ninja -k 0 -j "$cores" -C "$@"
}

# sources PATTERN...: the project's files, with those that are not committed yet.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# refuse RULE OFFENDERS: fails if there are any.
refuse() {
    [[ -z $2 ]] || fail "$1:"$'\n'"$2"
}

# run_tests FOLDER [MESON TEST ARGUMENT...]: builds what the tests need, and prints only failures.
run_tests() {
    meson test --quiet --print-errorlogs -C "$@"
}

# Shared and static.
build_plain_library() {
    CC=gcc configure "$build" -Dauto_features=disabled -Ddefault_library=both -Dbuildtype=debug
    compile "$build" src/liblope.a "src/liblope.so.$version"
}

# check_golden_hashes NAME [MESON OPTION...]
check_golden_hashes() {
    echo "$1"
    configure "$build/$1" -Dauto_features=disabled "${@:2}"
    compile "$build/$1"
    run_tests "$build/$1" golden
}

declared_functions() {
    grep -v '^#' "$1" | tr '\n' ' ' | grep -oP 'LOPE_API[^;(]*?\K\w+(?=\()' | sort -u
}

# Moves to a new folder outside the checkout, which holds a copy of tests/packaging.
enter_scratch_folder() {
    checkout=$PWD
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cp -r tests/packaging/. "$scratch"
    cd "$scratch" || exit
}

# Builds a language's package into $package, and leaves its example and tests in a scratch folder.
build_binding() {
    need clang "${@:2}"
    package=$(src/bindings/build "$1" "$build")
    enter_scratch_folder
    rm -r ./*
    cp -r "$checkout/examples/$1" example
    cp -r "$checkout/tests/bindings/$1" tests
}

# check_busy_scene COMMAND...: it must end as it does from C. The last figure of each line is a time.
check_busy_scene() {
    local ours theirs
    one_at_a_time build_busy_scene
    ours=$("$LOPE_CI_BUILD/busy/tests/bindings/busy")
    theirs=$("$@")
    echo "The busy scene from C: $ours; from $0: $theirs"
    [[ ${ours% *} == "${theirs% *}" ]] || fail "They differ."
}

build_busy_scene() {
    configure_build "$checkout" "$LOPE_CI_BUILD/busy" -Dauto_features=disabled -Ddefault_library=static
    compile "$LOPE_CI_BUILD/busy" tests/bindings/busy
}

# Moves to a scratch folder with lope.c, lope.h and the golden run.
join_library() {
    need
    configure "$build/joined" -Dauto_features=disabled
    compile "$build/joined" single-file
    enter_scratch_folder
    cp "$build"/joined/src/packaging/lope.[ch] .
    cp -r "$checkout/tests/golden" .

    # The test includes lope/LAYER.h, and must get nothing but the one header.
    mkdir lope
    for header in "$checkout"/include/lope/*.h; do
        echo '#include "../lope.h"' >"lope/${header##*/}"
    done
}
