#include "client/src/session/handed_over.hpp"

#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/entity_run.hpp"

namespace surefoot::detail {
namespace {

/// At half speed, a tick takes this long.
constexpr std::int64_t slowed_tick = 2 * subticks;
/// A copy that lasts this many seconds is drawn, even if the prediction had removed it.
constexpr std::int64_t longest_covering = 5;
constexpr std::size_t most_handed_over = 8 * max_owned_entities;

}  // namespace

void HandedOver::add(const Entities& predicted, Tick tick, std::span<const std::uint32_t> numbers) {
  const std::int64_t time = copies_.time();
  for (const std::uint32_t number : numbers) {
    if (number > predicted.spawned() || kept_.size() == most_handed_over) continue;
    const EntityId id = entity_id(EntityList::owner(predicted), number);
    Kept& kept = kept_.emplace_back(
        Kept{.now = {.id = id, .position = {}, .velocity = {}},
             .tick = tick,
             .since = time,
             .until = time + longest_covering * history_.tick_rate() * subticks});
    const std::span<const Entity> live = predicted.all();
    if (const auto found = std::ranges::find(live, id, &Entity::id); found != live.end()) {
      kept.now = *found;
      look_ahead(kept);
    }
  }
}

// With no outputs and no list of entities, the hook can neither emit, hit nor spawn.
void HandedOver::look_ahead(Kept& kept) const {
  const Move move{.tick = kept.tick + 1};
  const World world = history_.at(move.tick);
  StepResult result;
  kept.next = kept.now;
  const bool live = EntityRun(move, world, result, nullptr).run(kept.next);
  kept.phase = live ? Kept::Phase::running : Kept::Phase::stopped;
}

void HandedOver::advance() {
  std::size_t count = 0;
  for (Kept& kept : kept_) {
    if (advance(kept)) kept_[count++] = kept;
  }
  kept_.resize(count);
}

bool HandedOver::advance(Kept& kept) {
  const std::int64_t time = copies_.time();
  if (time >= kept.until) return false;
  if (kept.phase == Kept::Phase::vanished) return true;
  while (kept.phase == Kept::Phase::running && time - kept.since >= slowed_tick) {
    kept.now = kept.next;
    kept.since += slowed_tick;
    ++kept.tick;
    look_ahead(kept);
  }
  KeyframedEntity* const copy = copies_.find(kept.now.id);
  if (copy == nullptr) return !kept.had_copy && time < (kept.tick + 1) * subticks;
  kept.had_copy = true;
  if (!copy->visible(time) || copy->age(time) <= kept.now.age) return true;
  copy->ease_from(drawn_position(kept), time);
  return false;
}

Vec3 HandedOver::drawn_position(const Kept& kept) const {
  if (kept.phase != Kept::Phase::running) return kept.now.position;
  const float share = static_cast<float>(copies_.time() - kept.since) / slowed_tick;
  return kept.now.position + (kept.next.position - kept.now.position) * share;
}

std::size_t HandedOver::draw(std::span<Entity> entities) const {
  std::size_t count = 0;
  for (const Kept& kept : kept_) {
    if (kept.phase == Kept::Phase::vanished || count == entities.size()) continue;
    entities[count] = kept.now;
    entities[count++].position = drawn_position(kept);
  }
  return count;
}

}  // namespace surefoot::detail
