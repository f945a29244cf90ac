// The asset rewriter: whatever loads must upgrade, and the result must be up to date.
#include <cstdio>
#include <cstdlib>

#include "proto/assets.pb.h"
#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"

namespace {

using namespace surefoot;

// Surefoot's own steps change little, so this one changes, adds and removes at every depth.
Status rearrange(schema::Level& level) {
  if (level.has_kill_height()) level.add_triangles(level.kill_height());
  level.clear_kill_height();
  level.set_name(level.name() + "#\"");
  if (level.boxes_size() > 0)
    level.mutable_water()->AddAllocated(level.mutable_boxes()->ReleaseLast());
  for (auto& spawn : *level.mutable_spawns()) spawn.set_yaw(spawn.yaw() + 1);
  for (auto& platform : *level.mutable_platforms()) {
    for (float& size : *platform.mutable_size()) size *= 2;
    platform.add_path()->add_at(1);
    platform.clear_spin();
  }
  return {};
}

void upgrade(const AssetRegistry& registry, Name bytes, const char* name,
             const google::protobuf::Message& prototype) {
  const auto first = detail::upgraded_bytes(registry, bytes, name, prototype);
  // This is how the rewriter gives up. Other errors quote the input, which may hold any words.
  bool sound = !first.status().message().ends_with("which drops its comments");
  if (const auto& upgraded = *first) {
    const auto second = detail::upgraded_bytes(registry, *upgraded, name, prototype);
    sound = second && !*second;
  }
  if (sound) return;
  std::fprintf(stderr, "%s did not upgrade cleanly\n", name);
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Name bytes(reinterpret_cast<const char*>(data), size);
  const AssetRegistry& builtin = detail::builtin_registry();
  upgrade(builtin, bytes, "a.ability.txtpb", schema::Ability());
  upgrade(builtin, bytes, "a.tuning.txtpb", schema::Tuning());
  upgrade(builtin, bytes, "a.level.txtpb", schema::Level());
  upgrade(builtin, bytes, "a.level.binpb", schema::Level());

  AssetRegistry restless;
  if (!restless.add({std::string(32, 'a'),
                     "Restless",
                     schema::Level::descriptor(),
                     {migration_step(rearrange)}})) {
    std::abort();
  }
  upgrade(restless, bytes, "b.level.txtpb", schema::Level());
  return 0;
}
