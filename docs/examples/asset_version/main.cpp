// Loads a game's own assets through two changes of meaning, and upgrades their files.
#include <cstdio>
#include <surefoot/migration.hpp>

#include "weapon.pb.h"

namespace {

surefoot::Status range_in_metres(game::Weapon& weapon) {
  weapon.set_range(weapon.range() / 100);
  return {};
}

surefoot::Status rate_as_interval(game::Weapon& weapon) {
  if (weapon.has_rounds_per_minute()) weapon.set_seconds_per_shot(60 / weapon.rounds_per_minute());
  weapon.clear_rounds_per_minute();
  return {};
}

surefoot::Feature weapon_feature() {
  return {.guid = "0d6f3a52-91c4-4e7b-8a35-c2f7b1e94d08",
          .name = "Weapon",
          .type = game::Weapon::descriptor(),
          .steps = {surefoot::migration_step(range_in_metres),    // version 0
                    surefoot::migration_step(rate_as_interval)},  // version 1
          .ranges = {
              {"range", 0, 2000}, {"rounds_per_minute", 1, 6000}, {"seconds_per_shot", 0.01, 60}}};
}

surefoot::Status process(const surefoot::AssetRegistry& registry, const char* path, bool dry_run) {
  game::Weapon weapon;
  if (auto status = surefoot::load_asset(registry, path, weapon); !status) return status;
  const auto was_old = surefoot::upgrade_asset(registry, path, weapon, dry_run);
  if (!was_old) return was_old.status();
  const char* const change = dry_run ? "out of date" : "upgraded";
  std::printf("%s reaches %g m, fires every %g s; %s\n", path, weapon.range(),
              weapon.seconds_per_shot(), *was_old ? change : "up to date");
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const bool dry_run = argc > 1 && surefoot::Name(argv[1]) == "--dry-run";
  surefoot::AssetRegistry registry;
  surefoot::Status status = registry.add(weapon_feature());
  for (int i = dry_run ? 2 : 1; status && i < argc; ++i)
    status = process(registry, argv[i], dry_run);
  if (!status) std::fprintf(stderr, "%s\n", status.message().c_str());
  return status ? 0 : 2;
}
