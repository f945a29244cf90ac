// `dedicated_main` for surefoot::dedicated, which reads mesh files.
#include "server/src/dedicated/serve.hpp"
#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "surefoot/dedicated.hpp"

int surefoot::dedicated_main(int argc, const char* const* argv, Game game) {
  return cli::serve_main(argc, argv, std::move(game), cli::import_with_hints);
}
