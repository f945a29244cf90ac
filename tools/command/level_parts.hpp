// A level's surfaces, volumes, markers and other parts, as `level info` lists them.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "surefoot/mesh_level.hpp"

namespace surefoot::cli {

/// An object with a list for each kind of part.
nlohmann::ordered_json parts_json(const LevelDef& def);

/// The same as a line for each part, up to a limit for each kind.
std::string parts_text(const nlohmann::ordered_json& parts);

}  // namespace surefoot::cli
