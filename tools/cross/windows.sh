# MinGW and Wine: the libraries, the DLL, the programs and tests, and a match on a Linux server
# shellcheck shell=bash disable=SC2154
#
# LINUX_PROGRAMS=FOLDER takes the Linux end of each match from there, and not from build/bin.
# shellcheck source=tools/cross/support/libraries.sh
source "$root/tools/cross/support/libraries.sh"
# shellcheck source=tools/cross/support/match.sh
source "$root/tools/cross/support/match.sh"

windows_libraries() {
  borrow_headers libcli11-dev libfast-float-dev libutfcpp-dev nlohmann-json3-dev
  once enet -lwinmm -lws2_32
  once sodium --host=x86_64-w64-mingw32 CC=x86_64-w64-mingw32-gcc-posix --disable-ssp
  once protobuf libprotobuf
  once meshoptimizer
  once spdlog
  once googletest
  once draco
  once httplib
  once prometheus ws2_32
}

windows_tests() {
  say "== The pinned hash and the tests, under $(wine --version)"
  wine "$out/build/bin/pinned_hash.exe" || fail 1 "that is not the pinned hash"
  # CTest would start Wine once for each test.
  local program failed=()
  for program in "$out"/build/test-bin/*.exe; do
    say "${program##*/}"
    GTEST_BRIEF=1 wine "$program" || failed+=("${program##*/}")
  done
  ((${#failed[@]} == 0)) || fail 1 "tests failed in ${failed[*]}"
}

windows_dll() {
  say "== The DLL's exports, and the starter in C on the installed package"
  ctest --test-dir "$out/build/tools/cmake/windows_tests/c_api" --tests-regex '^CApi.Exports' \
    --no-tests=error --output-on-failure
  rm -rf "$out/package"
  quietly cmake --install "$out/build" --prefix "$out/package"
  build_tree "$root/docs/examples/starter-c" "$out/starter-c" "${toolchain[@]}"
  WINEPATH=$out/package/bin wine "$out/starter-c/starter-c.exe"
}

windows_server() { exec wine "$out/build/bin/surefoot-server.exe" "$@"; }
windows_client() { wine "$out/build/bin/surefoot-client.exe" "$@"; }
windows_surefoot() { wine "$out/build/bin/surefoot.exe" "$@"; }

windows_matches() {
  local linux=$root/build/bin
  if [[ ${LINUX_PROGRAMS:-} ]]; then
    linux=$(realpath "$LINUX_PROGRAMS")
  else
    (
      unset PKG_CONFIG_LIBDIR
      install_packages "${build_packages[@]}"
      build release surefoot surefoot-server surefoot-client
    )
  fi
  say "== A Windows client on a Linux server"
  play_match "$out/windows-client" "$linux/surefoot" "$linux/surefoot-server" windows_client
  say "== A Linux client on a Windows server"
  play_match "$out/windows-server" windows_surefoot windows_server "$linux/surefoot-client"
}

target_windows() {
  install_packages "${compiler_packages[@]}" "${windows_packages[@]}"
  local prefix=$out/prefix
  local toolchain=(--toolchain "$root/tools/cross/support/mingw.cmake"
    "-DCMAKE_FIND_ROOT_PATH=$prefix;$out/package")
  export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
  windows_libraries
  build_tree "$root" "$out/build" "${toolchain[@]}" -DSUREFOOT_WERROR=ON \
    -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"

  use_wine "$out/wine"
  export WINEPATH=$out/build/bin
  windows_matches
  windows_dll
  windows_tests
}
