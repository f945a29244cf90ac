# The dedicated server. From the project's root:
#   docker build -f tools/deploy/Dockerfile -t surefoot-server .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
      g++ cmake ninja-build pkgconf protobuf-compiler libprotobuf-dev libmeshoptimizer-dev \
      libcli11-dev libcpp-httplib-dev libenet-dev libsodium-dev libspdlog-dev nlohmann-json3-dev \
      libdraco-dev libfast-float-dev libutfcpp-dev prometheus-cpp-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release \
      -DSUREFOOT_COMPONENTS=dedicated -DCMAKE_EXE_LINKER_FLAGS=-s \
    && cmake --build /build --target surefoot-server

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
      libcpp-httplib0.11 libdraco7 libenet7 libfmt9 libmeshoptimizer2d libprometheus-cpp-core1.0 \
      libprometheus-cpp-pull1.0 libprotobuf32 libsodium23 libspdlog1.10 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /build/bin/surefoot-server /usr/local/bin/
USER 65532:65532
EXPOSE 7777/udp
ENTRYPOINT ["surefoot-server", "--bind", "0.0.0.0", "--port", "7777", "--json-logs"]
