# The C# package: its tests under .NET and Mono, a game that uses it, a benchmark; needs micromamba
# shellcheck shell=bash disable=SC2154
#
# CSHARP_MONO=0 leaves out Mono. CSHARP_NATIVE=FOLDER uses that CMake tree in place of build/.

csharp_binding=$root/tools/bindings/csharp

csharp_toolchain() {
  conda_environment "$out/dotnet" dotnet-sdk=8
  export DOTNET_ROOT=$out/dotnet/lib/dotnet DOTNET_CLI_HOME=$out/home
  export PATH=$DOTNET_ROOT:$PATH DOTNET_NOLOGO=1 DOTNET_LTTNG=0 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  install_packages python3
  ((!with_mono)) || install_packages mono-devel binutils
}

csharp_native() {
  local targets=(surefoot_c dash-piped-server dash-server dash_steps)
  if [[ ${CSHARP_NATIVE:-} ]]; then
    cmake --build "$native" --parallel "$jobs" --target "${targets[@]}" >&2
  else
    install_packages "${build_packages[@]}"
    build release "${targets[@]}"
  fi
}

# strict_dotnet build|pack PROJECT [OPTION...]
strict_dotnet() {
  quietly dotnet "$@" --configuration Release -warnaserror -p:TreatWarningsAsErrors=true \
    --disable-build-servers
}

# with_native COMMAND...
with_native() { LD_LIBRARY_PATH=$native/lib:$native/test-bin PATH=$native/test-bin:$PATH "$@"; }

# dotnet_run ASSEMBLY runs a program that was built for netstandard2.1.
dotnet_run() { dotnet exec --runtimeconfig "$csharp_binding/runtimeconfig.json" "$@"; }

# Compiles the tests and all that they use, so that Mono can run them with no JIT.
csharp_compile_ahead() {
  local assembly copy
  mkdir -p "$out/aot"
  for assembly in /usr/lib/mono/4.5/{mscorlib,Mono.Security,Facades/netstandard}.dll \
    /usr/lib/mono/4.5/System{,.Configuration,.Core,.Numerics,.Security,.Xml}.dll \
    "$out"/tests/{Surefoot,Tests}.dll; do
    copy=$out/aot/${assembly##*/}
    # Mono's own take long, and change only with Mono.
    if [[ $assembly != "$out"/* && $copy.so -nt $copy ]] && cmp -s "$assembly" "$copy"; then
      continue
    fi
    cp "$assembly" "$copy"
    MONO_PATH=$out/aot quietly mono --aot=full "$copy"
  done
}

csharp_tests() {
  say "== The tests under .NET $(dotnet --list-runtimes | awk '/NETCore/ { print $2 }')"
  # .NET allocates as it binds a native call, and would bind again whenever it recompiled a caller.
  DOTNET_TieredCompilation=0 with_native dotnet_run "$out/tests/Tests.dll"
  ((with_mono)) || return 0
  say "== Under Mono $(mono --version=number)"
  with_native mono --debug "$out/tests/Tests.dll"
  say "== Under Mono, with floats computed as doubles"
  with_native mono --debug --optimize=-float32 "$out/tests/Tests.dll"
  say "== Under Mono, compiled ahead of time, with no JIT"
  csharp_compile_ahead
  MONO_PATH=$out/aot with_native mono --full-aot "$out/aot/Tests.dll"
}

# on_cpp_server COMMAND... runs a client, whose last argument is the port of a C++ server.
on_cpp_server() (
  local log=$out/server.log port=''
  : >"$log"
  # With the longest wait limit, a busy machine is not taken for an outage.
  "$native/test-bin/dash-server" --port 0 --wait-limit 1000 --duration 120 >"$log" 2>&1 &
  local pid=$!
  trap 'kill "$pid" 2>/dev/null || true; wait' EXIT
  until [[ $port ]]; do
    kill -0 "$pid" 2>/dev/null || fail 1 "the server did not start: $(cat "$log")"
    sleep 0.2
    port=$(sed -n 's/^listening on [0-9.]*:\([0-9]*\).*/\1/p' "$log")
  done
  "$@" "$port"
)

# The starter has nothing but the package, for the native library too.
csharp_starter() (
  local game
  game=$(mktemp -d)
  trap 'rm -rf "$game"' EXIT
  cp "$root"/docs/examples/starter-csharp/*.* "$game"
  strict_dotnet pack "$csharp_binding/Surefoot" -p:HostLibrary="$native/lib/libsurefoot.so" \
    --output "$game/packages"
  export NUGET_PACKAGES=$game/restored

  say "== The starter, outside the checkout: on its own server, then on a C++ one"
  strict_dotnet build "$game" --output "$game/net"
  dotnet "$game/net/Starter.dll"
  on_cpp_server dotnet "$game/net/Starter.dll"
  ((with_mono)) || return 0
  say "== The same under Mono, on the C++ server"
  sed -i 's/>net8.0</>netstandard2.1</' "$game/Starter.csproj"
  strict_dotnet build "$game" -p:CopyLocalLockFileAssemblies=true --output "$game/mono"
  cp "$NUGET_PACKAGES"/surefoot/*/runtimes/*/native/libsurefoot.so "$game/mono"
  on_cpp_server mono "$game/mono/Starter.dll"
)

csharp_bench() {
  say "== The benchmark under .NET"
  with_native dotnet_run "$out/bench/Bench.dll"
  ((with_mono)) || return 0
  say "== Under Mono"
  with_native mono "$out/bench/Bench.dll"
}

target_csharp() {
  local with_mono=${CSHARP_MONO:-1} native
  native=$(realpath -m "${CSHARP_NATIVE:-$root/build}")
  csharp_toolchain
  csharp_native
  python3 "$csharp_binding/declare_native.py" --check
  strict_dotnet build "$root/tests/csharp" --output "$out/tests"
  strict_dotnet build "$csharp_binding/Bench" --output "$out/bench"
  csharp_tests
  csharp_starter
  csharp_bench
}
