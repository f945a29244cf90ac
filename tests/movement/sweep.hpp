// Seeded characters and headings, for trying one situation in many shapes and sizes.
#pragma once

#include <sstream>
#include <string>

#include "shared/src/core/random.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {

/// One draw of the things that a fix must not depend on.
struct Variant {
  explicit Variant(int seed) : random(static_cast<std::uint64_t>(seed)) {
    constexpr std::array rates = {20, 30, 60, 60, 120, 240};
    tick_rate = rates[static_cast<std::size_t>(random.below(rates.size()))];
    radius = random.chance(0.3) ? 0.35F : random.between(0.12F, 0.9F);
    yaw = random.chance(0.3) ? 0 : random.between(-50, 50);
  }

  /// A walker of this size, rate and heading. Change its tuning further before `respawn`.
  Walker walker(const LevelDef& def, Vec3 at = {}) const {
    Walker made(def, at);
    made.tick_rate = tick_rate;
    made.tuning.set(field::radius, radius);
    for (const auto height : {field::stand_height, field::crouch_height, field::prone_height}) {
      made.tuning.set(height, std::max(made.tuning.get(height), 2 * radius));
    }
    made.look(yaw).respawn(at);
    return made;
  }

  int ticks(float seconds) const {
    return static_cast<int>(seconds * static_cast<float>(tick_rate));
  }

  std::string text() const {
    std::ostringstream out;
    out << tick_rate << " Hz, radius " << radius << ", yaw " << yaw;
    return out.str();
  }

  detail::Random random;
  int tick_rate = 60;
  float radius = 0.35F;
  float yaw = 0;
};

/// Steps that begin at z = -3 and climb along -Z. With a short run they are a wall with set-backs.
inline LevelDef stairs(float rise, float run, int count) {
  LevelDef def = flat();
  for (int i = 0; i < count; ++i) {
    const auto n = static_cast<float>(i);
    add_block(def, {-100, n * rise, -100}, {100, (n + 1) * rise, -3 - n * run});
  }
  return def;
}

}  // namespace surefoot::test
