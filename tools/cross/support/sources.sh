# Debian's source packages, for libraries that it does not build for a target.
# shellcheck shell=bash disable=SC2154

sources=$root/build-cross/sources

# debian_source PACKAGE [RELEASE] unpacks it into $sources/PACKAGE, once. The release is the
# system's own unless named. It asks the system's Debian mirror, but keeps package lists of its own,
# so that the system's configuration needs no deb-src line.
debian_source() {
  local package=$1 mirror release
  [[ ! -d $sources/$package ]] || return 0
  command -v apt-get >/dev/null || fail 1 "without apt, unpack $package's source as $sources/$package"
  install_packages dpkg-dev debian-archive-keyring
  # shellcheck disable=SC2016
  read -r mirror release < <(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' \
    'Identifier: Packages' 'Label: Debian' 'Component: main' | sort -k2) ||
    fail 1 "apt knows no Debian mirror; run apt-get update"
  release=${2:-$release}

  local state=$sources/apt/$release
  local apt=(apt-get -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state")
  rm -rf "$state/download"
  mkdir -p "$state/lists/partial" "$state/download"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >"$state/sources.list"
  say "Fetching the source of $package from Debian $release"
  quietly "${apt[@]}" update
  (cd "$state/download" && quietly "${apt[@]}" source --only-source "$package")
  mv "$state"/download/*/ "$sources/$package"
  rm -rf "$state/download"
}
