# shellcheck shell=bash disable=SC2154
# Shared by the stages that write and check the baseline in tests/abi.

# describe_abi FOLDER: writes the two files that make up a baseline.
describe_abi() {
    build_plain_library
    compile "$build" single-file
    abidw --headers-dir include --drop-private-types --drop-undefined-syms --no-corpus-path --no-comp-dir-path \
        --no-show-locs --short-locs --type-id-style hash --out-file "$1/liblope.abi" "$build/src/liblope.so"
    list_enumerators >"$1/enumerators.txt"
}

# abidw sees only the enums that a function mentions, which leaves out flags passed as integers.
list_enumerators() {
    local header=$build/src/packaging/lope.h
    {
        echo '#include <stdio.h>'
        echo 'int main(void) {'
        gcc -E -P "$header" | grep -oP '\bLOPE_\w+' | LC_ALL=C sort -u |
            sed 's/.*/printf("& %lld\\n", (long long)&);/'
        echo '}'
    } | gcc -include "$header" -xc - -o "$build/enumerators"
    "$build/enumerators"
}
