# Emscripten and Node: movement and the client, with the pinned hash; needs micromamba
# shellcheck shell=bash disable=SC2154
# shellcheck source=tools/cross/support/libraries.sh
source "$root/tools/cross/support/libraries.sh"

target_wasm() {
  install_packages "${compiler_packages[@]}"
  conda_environment "$out/emscripten" emscripten=4.0.9
  # The older Binaryen that comes with that package cannot link optimised programs.
  conda_environment "$out/binaryen" binaryen=121
  export PATH=$out/emscripten/bin:$PATH EM_BINARYEN_ROOT=$out/binaryen

  local prefix=$out/prefix
  local toolchain=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
    -DCMAKE_FIND_ROOT_PATH="$prefix")
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
  borrow_headers libfast-float-dev libutfcpp-dev
  once portable_sodium
  once protobuf libprotobuf-lite
  once googletest

  build_tree "$root/tools/cmake/wasm_tests" "$out/build" "${toolchain[@]}" -DSUREFOOT_WERROR=ON \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG"
  say "== The pinned hash, in Node $(node --version)"
  node "$out/build/pinned_hash.js" || fail 1 "that is not the pinned hash"
  say "== Clients and a server in memory"
  node "$out/build/session_tests.js" --gtest_brief=1
}
