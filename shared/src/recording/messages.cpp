#include "shared/src/recording/messages.hpp"

#include "proto/recording.pb.h"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/assets/migrate.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/recording/header.hpp"

namespace surefoot::detail {
namespace {

Result<Level> build_level(schema::Level& geometry, const Rules& rules) {
  if (const auto migration = migrate(builtin_registry(), geometry); !migration) {
    return migration.status();
  }
  auto def = level_from_message(geometry, {}, {});
  if (!def) return def.status();
  return make_level(std::move(*def), rules);
}

}  // namespace

std::string header_frame(const Rules& rules) {
  schema::RecordingFrame frame;
  *frame.mutable_header() = describe(rules);
  return frame.SerializeAsString();
}

std::string level_frame(const Level& level) {
  schema::RecordingFrame frame;
  schema::RecordedLevel& recorded = *frame.mutable_level();
  recorded.set_hash(level.hash);
  recorded.set_name(level.name);
  recorded.set_kill_height(level.kill_height);
  if (level.mesh) {
    add_stamp(level_feature(), *recorded.mutable_geometry());
    level_to_message(*level.mesh, *recorded.mutable_geometry());
    recorded.mutable_geometry()->clear_name();
  }
  return frame.SerializeAsString();
}

std::string end_frame() {
  schema::RecordingFrame frame;
  frame.set_end(true);
  return frame.SerializeAsString();
}

ReplayLevel read_level(schema::RecordedLevel& recorded, const Rules& rules,
                       std::span<const Level> given) {
  for (const Level& level : given) {
    if (level.hash == recorded.hash()) return {level};
  }
  ReplayLevel result;
  const std::string name = "the level \"" + printable(recorded.name(), 60) + "\"";
  if (!recorded.has_geometry()) {
    result.problem = name + " is a game's own collision, which that game must pass to replay()";
  } else if (const auto built = build_level(*recorded.mutable_geometry(), rules)) {
    result.level = *built;
  } else {
    result.problem = name + " cannot be built: " + built.status().message();
  }
  result.level.name = recorded.name();
  result.level.hash = recorded.hash();
  result.level.kill_height = recorded.kill_height();
  return result;
}

}  // namespace surefoot::detail
