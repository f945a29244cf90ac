// The client program's command line.
#pragma once

#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/world_options.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot::cli {

struct ClientOptions {
  WorldOptions world{.load_mesh = import_with_hints};
  std::string connect;
  std::string script;
  int count = 1;
  std::uint64_t seed = 1;
  double duration = 0;  // seconds; 0 for no end
  int send_rate = 0;    // every tick
  std::vector<std::string> tokens;
  std::string report;
  std::string trace;
  std::string record;
  bool json_logs = false;

  void add(Command& command);
};

struct Endpoint {
  std::string address;
  std::uint16_t port = 0;
};

/// Reads "ADDRESS:PORT".
Result<Endpoint> parse_endpoint(Name text);

/// The pilot, ended after this many seconds of moves if it has not ended by then.
Pilot lasting(Pilot pilot, double seconds);

}  // namespace surefoot::cli
