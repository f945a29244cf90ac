#include "tools/testing/src/soak/shooting.hpp"

#include <utility>

#include "surefoot/step.hpp"

namespace surefoot::detail {
namespace {

constexpr double shots_per_second = 2;
/// Metres either way at the target: enough that many shots graze or miss.
constexpr float aim_error = 0.6F;
constexpr int looks_for_a_target = 4;

}  // namespace

Shooting::Shooting(Rules& rules)
    : request_(rules.add_request("soak_fire", sizeof(Shot), hook<&Shooting::fire>(this))),
      event_(rules.add_event("soak_shot")) {}

void Shooting::fire(Step& step) const { step.emit(event_, step.payload()); }

CharacterId Shooting::trace(const World& world, Tick tick, const Shot& shot, CharacterId shooter,
                            std::size_t count) const {
  const auto hit =
      raycast(world, tick, {.origin = shot.origin, .direction = shot.direction, .ignore = shooter},
              std::span(poses_).first(count));
  return hit ? hit->character : CharacterId{};
}

void Shooting::maybe_fire(const Client& client, const State& state, Random& random,
                          Command& command) {
  const World world = client.world();
  if (!random.chance(shots_per_second / world.tick_rate)) return;
  const std::size_t count = client.poses(poses_);
  const Capsule own = capsule_of(state, *world.tuning);
  const Tick tick = client.tick() + 1;
  for (int look = 0; look < looks_for_a_target && count > 1; ++look) {
    const Pose& target =
        poses_[1 + static_cast<std::size_t>(random.below(static_cast<int>(count) - 1))];
    Shot shot{.origin = own.feet + Vec3{0, own.height - own.radius, 0}};
    const Vec3 to_chest = target.capsule.feet + Vec3{0, target.capsule.height / 2, 0} - shot.origin;
    shot.direction = normalized(to_chest);
    if (trace(world, tick, shot, client.character(), count) == CharacterId{}) continue;

    const auto wobble = [&] { return random.between(-aim_error, aim_error); };
    shot.direction = normalized(to_chest + Vec3{wobble(), wobble(), wobble()});
    shot.number = static_cast<std::uint32_t>(counts_.fired);
    if (command.request(request_, bytes_of(shot))) {
      seen_[shot.number] = trace(world, tick, shot, client.character(), count);
      ++counts_.fired;
    }
    return;
  }
}

void Shooting::judge(const Server& server, const ServerEvent& event) {
  if (event.kind != ServerEvent::Kind::step || event.id != event_) return;
  const auto shot = from_bytes<Shot>(event.bytes);
  const auto seen = seen_.extract(shot.number);
  const CharacterId hit =
      trace(server.world(), event.tick, shot, event.character, server.rewind(event.view, poses_));
  if (hit != CharacterId{}) ++counts_.hit;
  ++(seen && seen.mapped() == hit ? counts_.agreed : counts_.disagreed);
}

ShotCounts Shooting::finish() {
  seen_.clear();
  return std::exchange(counts_, {});
}

}  // namespace surefoot::detail
