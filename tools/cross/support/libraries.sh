# Builds the libraries that Surefoot links, for another platform, from Debian's sources. The caller
# sets $prefix, where they are installed, and $toolchain, an array of options for CMake.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tools/cross/support/sources.sh
source "$root/tools/cross/support/sources.sh"

library_flags=-O1

# once NAME [ARGUMENT...] runs library_NAME, unless it has already finished for this prefix.
once() {
  [[ ! -f $prefix/built/$1 ]] || return 0
  say "Building $1"
  "library_$1" "${@:2}"
  mkdir -p "$prefix/built"
  touch "$prefix/built/$1"
}

# configure_library NAME SOURCE [CMAKE_OPTION...]
configure_library() {
  quietly cmake -S "$2" -B "$out/libraries/$1" -G Ninja "${toolchain[@]}" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="$library_flags -DNDEBUG" -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib "${@:3}"
}

# cmake_library NAME SOURCE [CMAKE_OPTION...]
cmake_library() {
  configure_library "$@"
  quietly cmake --build "$out/libraries/$1" --parallel "$jobs" --target install
}

# describe_library MODULE VERSION LINKER_OPTIONS writes its file for pkg-config.
describe_library() {
  mkdir -p "$prefix/lib/pkgconfig"
  printf '%s\n' "Name: $1" "Description: $1" "Version: $2" "Cflags: -I\"$prefix/include\"" \
    "Libs: $3" >"$prefix/lib/pkgconfig/$1.pc"
}

# borrow_headers PACKAGE... copies header-only packages, without the rest of the system's headers.
borrow_headers() {
  install_packages "$@"
  mkdir -p "$prefix"
  # Some version files refuse a target whose pointers have another size.
  dpkg-query -L "$@" | grep -E '^/usr/(include|share/cmake|lib/cmake)/' | grep -v 'Version.cmake$' |
    sed 's|^/usr/||' | tar -C /usr --no-recursion -T - -cf - | tar -C "$prefix" -xf -
}

# library_protobuf RUNTIME builds libprotobuf, or libprotobuf-lite, which is enough for the sessions.
# It installs no CMake package, so that CMake takes the system's protoc, of the same release.
library_protobuf() {
  install_packages protobuf-compiler
  debian_source protobuf
  configure_library protobuf "$sources/protobuf" -Dprotobuf_BUILD_{TESTS,PROTOC_BINARIES}=OFF \
    -Dprotobuf_WITH_ZLIB=OFF
  quietly cmake --build "$out/libraries/protobuf" --parallel "$jobs" --target "$1"
  quietly cmake --install "$out/libraries/protobuf" --component protobuf-headers
  install -D -m 644 "$out/libraries/protobuf/$1.a" "$prefix/lib/libprotobuf.a"
}

# library_sodium CONFIGURE_OPTION...
library_sodium() {
  install_packages autoconf automake libtool make
  debian_source libsodium
  [[ -f $sources/libsodium/configure ]] || quietly autoreconf -fi "$sources/libsodium"
  mkdir -p "$out/libraries/sodium"
  (
    cd "$out/libraries/sodium" || exit
    quietly "$sources/libsodium/configure" --prefix="$prefix" --disable-shared --enable-minimal \
      --disable-dependency-tracking CFLAGS="$library_flags" "$@"
    quietly make -j "$jobs" install
  )
}

library_portable_sodium() {
  debian_source libsodium
  cmake_library portable_sodium "$root/tools/cross/support/portable_sodium" -DSOURCE="$sources/libsodium"
  describe_library libsodium 1.0.18 "-L\"$prefix/lib\" -lsodium"
}

# library_enet [LINKER_OPTION...] builds 1.3.18. Debian 12 has 1.3.17.
library_enet() {
  debian_source enet trixie
  cmake_library enet "$sources/enet"
  describe_library libenet 1.3.18 "-L\"$prefix/lib/static\" -lenet $*"
}

library_draco() {
  debian_source draco
  library_flags=-O0 cmake_library draco "$sources/draco" -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
}

library_meshoptimizer() {
  debian_source meshoptimizer
  cmake_library meshoptimizer "$sources/meshoptimizer"
}

library_spdlog() {
  debian_source fmtlib
  debian_source spdlog
  cmake_library fmt "$sources/fmtlib" -DFMT_{DOC,TEST}=OFF
  cmake_library spdlog "$sources/spdlog" -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
}

library_googletest() {
  install_packages googletest
  library_flags=-O0 cmake_library googletest /usr/src/googletest
}

library_httplib() {
  debian_source cpp-httplib
  cmake_library httplib "$sources/cpp-httplib" -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
}

# library_prometheus SOCKET_LIBRARY
library_prometheus() {
  debian_source prometheus-cpp
  # Debian takes this web server out of the source, and packages it apart.
  debian_source civetweb
  ln -sf "$sources"/civetweb/{include,src} "$sources/prometheus-cpp/3rdparty/civetweb/"
  library_flags=-O0 cmake_library prometheus "$sources/prometheus-cpp" -DGENERATE_PKGCONFIG=ON \
    -DENABLE_{PUSH,COMPRESSION,TESTING}=OFF -Dcivetweb-3rdparty_DIR="$sources/prometheus-cpp/cmake"
  sed -i "s/^Libs:.*/& -l$1/" "$prefix/lib/pkgconfig/prometheus-cpp-pull.pc"
}
