// `dedicated_main` for surefoot::dedicated_cooked, which leaves out the mesh importer.
#include "server/src/dedicated/serve.hpp"
#include "shared/src/loading/world_options.hpp"
#include "surefoot/dedicated.hpp"

int surefoot::dedicated_main(int argc, const char* const* argv, Game game) {
  return cli::serve_main(argc, argv, std::move(game), cli::refuse_mesh);
}
