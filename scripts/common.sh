# shellcheck shell=sh
# Sourced by the scripts beside it, which first set $root to the checkout.

venv="${root:?}/.venv"

fail() {
    echo "$*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null 2>&1
}

# Fails quietly where there is no apt, or no way to become root.
apt_install() {
    have apt-get || return 1
    as_root=""
    if [ "$(id -u)" != 0 ]; then
        have sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; } || return 1
        as_root=sudo
    fi
    echo "Installing $* with apt" >&2
    $as_root apt-get update -qq >&2 &&
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >&2
}

find_python() {
    # A distribution's Python is built with optimizations that one from pyenv lacks.
    if [ -z "${PYTHON:-}" ] && [ "$(uname)" = Linux ] &&
        /usr/bin/python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
    then
        echo /usr/bin/python3
        return
    fi
    for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Python 3.11 or later was not found. Install it, or set PYTHON to its path."
}

make_venv() {
    python=$(find_python) || exit 1
    # Debian ships Python without the part that puts pip in a virtual environment.
    "$python" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ||
        fail "This Python cannot make virtual environments. Install python3-venv."
    "$python" -m venv --clear "$venv"
}

# `install_project` or `install_project dev`. Does nothing until the dependencies change.
install_project() {
    stamp="$venv/installed${1:+-$1}"
    wanted=$({ echo "$root" && cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Installing into $venv" >&2
    # A virtual environment that was moved, or whose Python is gone, has a pip that cannot start.
    "$venv/bin/pip" --version 2>/dev/null | grep -qF "$venv" || make_venv
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}" >&2) || exit 1
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$venv/installed"
}

# Leaves PostgreSQL's server programs where tests/support/postgres.py looks for them.
install_postgres() {
    PATH="$PATH:$venv/postgresql/bin"
    for initdb in initdb /usr/lib/postgresql/*/bin/initdb; do
        have "$initdb" && return
    done
    apt_install postgresql && return
    for conda in micromamba mamba conda; do
        if have "$conda"; then
            "$conda" create --yes --quiet --prefix "$venv/postgresql" \
                --override-channels --channel conda-forge postgresql >&2 && return
        fi
    done
    fail "PostgreSQL 15 or later was not found, and could not be installed with apt or conda." \
        "Install it (on macOS: brew install postgresql), and put initdb on PATH."
}
