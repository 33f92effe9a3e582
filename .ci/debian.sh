# shellcheck shell=bash
# For the checks that install what they miss on Debian or Ubuntu.

has() { command -v "$1" >/dev/null; }

apt_install() (
    # Checks run side by side, and a second apt-get would fail.
    exec 9<"${BASH_SOURCE[0]}"
    flock 9
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
)
