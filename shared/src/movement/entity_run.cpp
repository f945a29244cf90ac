#include "shared/src/movement/entity_run.hpp"

#include <limits>

#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot {
namespace detail {
namespace {

/// A moving entity is a ball of at least this radius, m, so that it can stop a skin short of a
/// wall.
constexpr float smallest_ball = 0.01F;

}  // namespace

EntityRun::EntityRun(const Move& move, const World& world, StepResult& result, State* owner,
                     Nursery* nursery)
    : move_(move),
      world_(world),
      rules_(RuleTables::of(*world.rules)),
      result_(result),
      owner_(owner),
      nursery_(nursery),
      reach_(world, move.tick, move.others, move.outputs) {}

bool EntityRun::run(Entity& entity) {
  const RuleTables::EntityKind* kind = rules_.find(entity.kind);
  if (kind == nullptr) return false;
  entity_ = &entity;
  removed_ = false;
  if (kind->run.call != nullptr) kind->run.call(step_, kind->run.user);
  if (owner_before_) check_owner();
  if (entity.age < std::numeric_limits<std::int32_t>::max()) ++entity.age;
  clear_unused(rules_, entity);
  if (removed_) return false;
  if (is_sane(rules_, entity)) return entity.position.y >= world_.level->kill_height;
  result_.refused = true;
  return false;
}

void EntityRun::check_owner() {
  if (!is_sane(rules_, *owner_) || rules_.find(owner_->get(field::mode)) == nullptr ||
      static_cast<std::uint32_t>(owner_->get(field::stance)) > static_cast<int>(Stance::prone)) {
    owner_before_->restore(*owner_);
    result_.refused = true;
  }
  owner_before_.reset();
  result_.capsule.feet = owner_->get(field::position);
}

void run_entities(State& owner, const Move& move, const World& world, StepResult& result) {
  const RuleTables& rules = RuleTables::of(*world.rules);
  EntityRun run(move, world, result, &owner);
  std::uint32_t gone = 0;
  // Those that are spawned meanwhile go after these, and so wait for the next move.
  const std::span<Entity> due = EntityList::live(*move.entities);
  for (std::size_t i = 0; i < due.size(); ++i) gone |= run.run(due[i]) ? 0 : 1U << i;
  const std::span<Entity> all = EntityList::live(*move.entities);
  for (std::size_t i = due.size(); i < all.size(); ++i) {
    clear_unused(rules, all[i]);
    if (is_sane(rules, all[i])) continue;
    gone |= 1U << i;
    result.refused = true;
  }
  if (gone != 0) EntityList::remove(*move.entities, gone);
}

EntityValues* spawn_owned(const RuleTables& rules, Entities* entities, KindId kind, Vec3 position,
                          Vec3 velocity) {
  const std::optional<Entity> entity = new_entity(rules, kind, position, velocity);
  Entity* const added =
      entity && entities != nullptr ? EntityList::spawn(*entities, *entity) : nullptr;
  return added != nullptr ? &added->fields : nullptr;
}

}  // namespace detail

const Entity& EntityStep::entity() const { return *run_.entity_; }

void EntityStep::set_position(Vec3 position) { run_.entity_->position = position; }

void EntityStep::set_velocity(Vec3 velocity) { run_.entity_->velocity = velocity; }

EntityValues& EntityStep::fields() { return run_.entity_->fields; }

Tick EntityStep::tick() const { return run_.move_.tick; }

int EntityStep::tick_rate() const { return run_.world_.tick_rate; }

float EntityStep::dt() const { return 1 / static_cast<float>(std::max(tick_rate(), 1)); }

const Tuning& EntityStep::tuning() const { return *run_.world_.tuning; }

const WorldState& EntityStep::world() const { return *run_.world_.state; }

std::optional<Impact> EntityStep::move(float radius, Against against) {
  return run_.reach_.move(
      {position(), velocity() * dt(), std::max(detail::smallest_ball, radius), against},
      run_.entity_->position);
}

std::optional<Impact> EntityStep::trace(const Cast& cast) { return run_.reach_.trace(cast); }

std::span<const Seen> EntityStep::others_within(float radius) {
  return run_.reach_.others_within(position(), radius);
}

State* EntityStep::owner() {
  if (run_.owner_ != nullptr && !run_.owner_before_)
    run_.owner_before_.emplace(*run_.world_.rules, *run_.owner_);
  return run_.owner_;
}

bool EntityStep::apply_to_owner(EffectId kind, Bytes payload) {
  if (run_.owner_before_) run_.check_owner();
  State* const state = owner();
  return state != nullptr &&
         detail::Mover(*state, run_.move_, run_.world_, run_.result_).run_alone({kind, payload});
}

void EntityStep::apply(CharacterId victim, EffectId kind, Bytes payload) {
  if (!run_.reach_.apply({entity().id, entity().kind, position(), victim, {kind, payload}}))
    run_.result_.refused = true;
}

void EntityStep::emit(EventId id, Bytes payload) {
  run_.reach_.emit({entity().id, entity().kind, position(), {id, payload}});
}

EntityValues* EntityStep::spawn(KindId kind, Vec3 position, Vec3 velocity) {
  if (run_.nursery_ == nullptr)
    return detail::spawn_owned(run_.rules_, run_.move_.entities, kind, position, velocity);
  std::optional<Entity> child = detail::new_entity(run_.rules_, kind, position, velocity);
  if (!child) return nullptr;
  child->maker = entity().maker;
  Entity* const added = run_.nursery_->add(*child);
  return added != nullptr ? &added->fields : nullptr;
}

void EntityStep::remove() { run_.removed_ = true; }

}  // namespace surefoot
