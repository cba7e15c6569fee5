# shellcheck shell=bash
# Sourced by the other scripts: checks for cargo, and on Debian or Ubuntu installs what is missing.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$project/target}
[[ $target == /* ]] || target=$PWD/$target
missing=()

fail() {
    echo "error: $*" >&2
    exit 1
}

# Prints the comment at the top of the calling script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
    exit 2
}

has() { command -v "$1" >/dev/null; }

is_linux() { [[ $(uname) == Linux ]]; }

is_debian() { is_linux && has apt-get && has dpkg-query; }

# want PACKAGE...: notes those that are not installed.
want() {
    is_debian || return 0
    local package
    for package; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
}

want_linker() {
    has cc || want build-essential
}

# Mesa's drivers include lavapipe, which draws on the CPU.
want_vulkan() {
    want libvulkan1
    [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] ||
        compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null ||
        compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ||
        want mesa-vulkan-drivers
}

# winit loads these when it opens a window.
want_x_client() {
    want libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
}

install_missing() {
    ((${#missing[@]})) || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
    if ((EUID != 0)); then
        has sudo || fail "ask an administrator to run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    # One unreachable source fails the update, but need not fail the install.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
}

# A new rustup is not on the PATH until the next login.
has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
has cargo || fail "cargo was not found. Install Rust 1.95 or later from https://rustup.rs"

# Mesa looks for a Wayland display each time it starts, and prints an error if XDG_RUNTIME_DIR is
# unset, as it is on most servers. A whole path that is no socket lets the search fail quietly.
if is_linux && [[ -z ${XDG_RUNTIME_DIR:-}${WAYLAND_DISPLAY:-} ]]; then export WAYLAND_DISPLAY=/dev/null; fi
