# conda-forge's newest g++, CMake and libraries; needs micromamba
# shellcheck shell=bash disable=SC2154
# shellcheck source=tools/cross/support/libraries.sh
source "$root/tools/cross/support/libraries.sh"

target_newest() {
  [[ $(uname -sm) == "Linux x86_64" ]] || fail 1 "newest needs Linux on x86-64"
  local env=$out/env
  # Without a lower bound, the solver takes an old spdlog to get the newest fmt.
  conda_environment "$env" gxx_linux-64 cmake ninja pkgconf cli11 cpp-httplib draco fast_float \
    gmock gtest libprotobuf libsodium meshoptimizer nlohmann_json prometheus-cpp 'spdlog>=1.17' utfcpp
  # conda-forge has no ENet.
  install_packages "${compiler_packages[@]}"
  local prefix=$out/prefix toolchain=(-DCMAKE_POSITION_INDEPENDENT_CODE=ON)
  once enet

  export PATH=$env/bin:$PATH CXX=$env/bin/x86_64-conda-linux-gnu-g++
  export PKG_CONFIG=$env/bin/pkgconf PKG_CONFIG_LIBDIR=$env/lib/pkgconfig:$prefix/lib/pkgconfig
  export CMAKE_PREFIX_PATH=$env:$out/package
  local options=("-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local" -DCMAKE_BUILD_RPATH="$env/lib"
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF
    # This linker looks for what libsurefoot.so needs only where it is told to.
    "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath-link,$env/lib")
  say "$("$CXX" --version | head -1), $(cmake --version | head -1), $(protoc --version)"

  build_tree "$root" "$out/build" "${options[@]}" -DSUREFOOT_WERROR=ON \
    -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"
  # The tests need every part, so a package that was not found leaves none, which is an error.
  ctest --test-dir "$out/build" --parallel "$jobs" --progress --output-on-failure --no-tests=error \
    --timeout 600

  say "== Games on the installed package"
  rm -rf "$out/package"
  quietly cmake --install "$out/build" --prefix "$out/package"
  build_tree "$root/tools/cmake/consumer" "$out/consumer" "${options[@]}" \
    "-DLINKS=movement;client;server;enet;assets;import;recording;dedicated;testing"
  "$out/consumer/consumer"
  local example=$root/docs/examples/asset_version
  build_tree "$example" "$out/asset_version" "${options[@]}"
  "$out/asset_version/asset_version" --dry-run "$example/rifle.weapon.txtpb"
}
