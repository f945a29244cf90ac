// The mesh importer as the programs use it.
#pragma once

#include "surefoot/import.hpp"

namespace surefoot::cli {

/// `import_mesh`, and a hint on standard error if the scale, up axis or naming looks wrong.
Result<std::vector<Triangle>> import_with_hints(const std::filesystem::path& path,
                                                const MeshOptions& options);

}  // namespace surefoot::cli
