#include <cmath>

#include "proto/assets.pb.h"
#include "shared/src/assets/kinds.hpp"

namespace surefoot {
namespace {

constexpr double frames_a_second = 60;
constexpr double max_hit_stop_seconds = 600;

Status count_hit_stop_in_frames(schema::Ability& ability) {
  // Reflection, because the accessors of a deprecated field draw a warning.
  const auto* seconds = schema::Ability::descriptor()->FindFieldByName("hit_stop_time");
  const auto* reflection = schema::Ability::GetReflection();
  if (!reflection->HasField(ability, seconds)) return {};
  // A decimal that is half a frame rounds up, even if its nearest double lies just below.
  const double frames = reflection->GetDouble(ability, seconds) * frames_a_second + 1e-9;
  ability.set_hit_stop_frames(static_cast<int>(std::lround(frames)));
  reflection->ClearField(&ability, seconds);
  return {};
}

}  // namespace

Feature detail::ability_feature() {
  return {.guid = "bbd7d3c8-272e51bf-f9f327ea-686c53ae",
          .name = "Ability",
          .type = schema::Ability::descriptor(),
          .steps = {migration_step(count_hit_stop_in_frames)},
          .ranges = {{"damage", 0, 1e6},
                     {"hit_stop_time", 0, max_hit_stop_seconds},
                     {"hit_stop_frames", 0, max_hit_stop_seconds * frames_a_second}}};
}

Result<Ability> load_ability(const std::filesystem::path& path) {
  schema::Ability ability;
  Status status = detail::expect_kind(path, detail::AssetKind::ability);
  if (status) status = load_asset(detail::builtin_registry(), path, ability);
  if (!status) return status;
  return Ability{ability.damage(), ability.hit_stop_frames()};
}

}  // namespace surefoot
