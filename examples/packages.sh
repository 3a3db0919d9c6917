# shellcheck shell=bash
# Sourced by the scripts that build lope: finds or installs packages, and sets up a build folder.

# Where `.ci/run` puts the libraries that Debian lacks. A build uses them if they are there.
lope_prefixes=${LOPE_PREFIXES:-${XDG_CACHE_HOME:-$HOME/.cache}/lope}

# The one that sees the python3 packages, whatever else is on the path.
# shellcheck disable=SC2034
debian_python=/usr/bin/python3

# Asks for what a package provides, so that a copy from anywhere else counts too.
has_package() {
    case $1 in
    gcc) command -v cc ;;
    g++) command -v c++ ;;
    ninja-build) command -v ninja ;;
    libc6-dev) echo '#include <stdio.h>' | cc -E - ;;
    libcmocka-dev | libjansson-dev | libsdl2-dev | libbullet-dev | libgl-dev)
        local module=${1#lib}
        pkg-config --exists "${module%-dev}"
        ;;
    libenet-dev) pkg-config --exists libenet ;;
    libtinygltf-dev | libtinyobjloader-dev) local module=${1#lib} && pkg-config --exists "${module%-dev}" ;;
    libglu1-mesa-dev) pkg-config --exists glu ;;
    libsdl2-ttf-dev) pkg-config --exists SDL2_ttf ;;
    nodejs) command -v node ;;
    emscripten) command -v emcc ;;
    xvfb) command -v Xvfb ;;
    *) command -v "$1" || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed ]] ;;
    esac >/dev/null 2>&1
}

# Installs those of these Debian packages that are missing. Fails, naming them, where it cannot.
need_packages() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Missing packages, by their Debian names: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # One dead source in the system's list fails the update, though the install may still work.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null && return 0
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
}

# The same, for packages that the build can do without.
want_packages() {
    need_packages "$@" || echo "Going on without them." >&2
}

need_build_tools() {
    need_packages gcc libc6-dev meson ninja-build pkg-config
}

# need_conda FOLDER PACKAGE
need_conda() {
    [[ -f $lope_prefixes/$1/$2.installed ]] && return 0
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is missing. It installs $2 from conda-forge." >&2
        return 1
    fi
    echo "Installing $2 in $lope_prefixes/$1"
    rm -rf "${lope_prefixes:?}/$1"
    micromamba create --quiet --yes --prefix "$lope_prefixes/$1" --channel conda-forge "$2" >/dev/null
    touch "$lope_prefixes/$1/$2.installed"
}

# .NET 9 is the last that comes with the reference assemblies of .NET Standard 2.1.
need_dotnet() {
    need_conda dotnet dotnet-sdk=9
    export DOTNET_ROOT=$lope_prefixes/dotnet/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    PATH=$DOTNET_ROOT:$PATH
}

# Installs what the lock file in this folder lists, unless that has been done.
need_node_modules() {
    cmp -s package-lock.json node_modules/.installed && return 0
    npm ci --silent --no-audit --no-fund
    cp package-lock.json node_modules/.installed
}

# configure_build SOURCE BUILD [MESON OPTION...]
# Configures again if BUILD exists, to find what was installed since. Prints only on failure.
configure_build() {
    local source=$1 build=$2 log options=()
    shift 2
    # Meson ignores the project's default for a language whose compiler appears only on a later run.
    [[ -f $build/build.ninja ]] && options+=(--reconfigure -Dcpp_std=c++17)
    [[ -d $lope_prefixes/jolt ]] && options+=("-Dcmake_prefix_path=$lope_prefixes/jolt")
    [[ -d $lope_prefixes/pkgconfig ]] &&
        options+=("-Dpkg_config_path=$lope_prefixes/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}")
    log=$(meson setup "$build" "$source" ${options[@]+"${options[@]}"} "$@" 2>&1) && return 0
    echo "$log" >&2
    return 1
}

# build_release SOURCE BUILD PROGRAM [MESON OPTION...]
# Builds one program, named by its path within BUILD. Prints one line, and more only on failure.
build_release() {
    local source=$1 build=$2 program=$3 log
    shift 3
    echo "Building $(basename "$program") in $build" >&2
    configure_build "$source" "$build" --buildtype=release -Ddefault_library=static "$@" || return 1
    log=$(ninja -C "$build" -j "$(getconf _NPROCESSORS_ONLN)" "$program" 2>&1) && return 0
    echo "$log" >&2
    return 1
}
