#!/usr/bin/env bash
# Set-up goes to conda-forge where apt's versions are too old. Apt and conda are stand-ins here.
# shellcheck disable=SC2317
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
# shellcheck source=scripts/setup.sh
. "$(dirname "$0")/../../scripts/setup.sh"

say() { :; }
install_with_conda() { echo conda; }
missing_apt_packages() { :; }
apt-get() { :; }
dpkg-query() { [ -n "$installed" ] && [ "${*: -1}" = libfmt-dev ] && echo "installed $installed"; }
apt-cache() { [ "$2" != libfmt-dev ] || echo "  Candidate: $offered"; }

installed='' offered=8.1.1+ds1-2
[ "$(need build)" = conda ]
installed=8.1.1+ds1-2 offered=9.1.0
[ "$(need build)" = conda ]
installed='' offered=10.1.1+ds1-4
[ "$(need build)" = '' ]
