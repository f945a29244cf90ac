// What hooks do with entities and with other characters.
#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/ids.hpp"
#include "tools/bindings/c/step.hpp"

using namespace surefoot;
using namespace surefoot::c;

Step& StepObject::character() const {
  require(character_ != nullptr, "that is for a character's hook, not an entity's", SF_WRONG_STATE);
  return *character_;
}

EntityStep& StepObject::entity() const {
  require(entity_ != nullptr, "that is for an entity's hook, not a character's", SF_WRONG_STATE);
  return *entity_;
}

sf_values StepObject::lend_spawned(KindId kind, EntityValues& fields) {
  return {spawned_.emplace(entity_view(values_.rules(), kind, fields)).loan.id()};
}

sf_values StepObject::lend_listed(const Entity& entity) {
  Lent& lent = listed_.emplace(ValueView(values_.rules()));
  lent.view.show(&entity.fields);
  lent.view.set_kind(entity.kind);
  return {lent.loan.id()};
}

sf_values StepObject::lend_shown(const Seen& other) {
  Lent& lent = shown_.emplace(ValueView(values_.rules()));
  lent.view.show(&other.shown);
  return {lent.loan.id()};
}

void StepObject::set_others(std::span<const Seen> others) {
  Loan::for_each(handle_type, [](void* step) {
    static_cast<StepObject*>(step)->others_ = {};
    static_cast<StepObject*>(step)->shown_.reset();
  });
  others_ = others;
}

void StepObject::set_hit(const Seen* other) {
  Loan::for_each(handle_type, [](void* step) {
    static_cast<StepObject*>(step)->hit_ = nullptr;
    static_cast<StepObject*>(step)->shown_.reset();
  });
  hit_ = other;
}

const Seen* StepObject::other(std::int32_t index) const {
  if (index == SF_OTHER_HIT) return hit_;
  return index >= 0 && index < count_of(others_) ? &others_[static_cast<std::size_t>(index)]
                                                 : nullptr;
}

namespace {

Against against_of(std::int32_t against) {
  return enum_of(against, Against::level, "one of SF_AGAINST_");
}

/// Runs `query`, and writes what it met if the caller wants that.
template <class Query>
sf_result give_impact(StepObject& step, sf_impact* wanted, std::int32_t size, const Query& query) {
  sf_impact unwanted;
  const Out out =
      wanted != nullptr ? Out(wanted, size, "impact") : Out(&unwanted, sizeof unwanted, "impact");
  const std::optional<Impact> impact = query();
  step.set_hit(impact ? impact->other : nullptr);
  if (!impact) return SF_NONE;
  out.write({.fraction = impact->fraction,
             .point = to_c(impact->point),
             .normal = to_c(impact->normal),
             .character = impact->other != nullptr ? number(impact->other->character) : 0,
             .body = number(impact->body),
             .surface = number(impact->surface)});
  return SF_OK;
}

std::span<const Seen> others_near(Step& step, Vec3 point, float radius) {
  return step.others_within(point, radius);
}

// An entity asks only about its own centre.
std::span<const Seen> others_near(EntityStep& step, Vec3 point, float radius) {
  const Vec3 position = step.position();
  step.set_position(point);
  const auto others = step.others_within(radius);
  step.set_position(position);
  return others;
}

}  // namespace

sf_result sf_step_spawn(sf_step step, int32_t kind, sf_vec3 position, sf_vec3 velocity,
                        sf_values* fields) {
  return in_hook(step, [&](StepObject& object) {
    const KindId id = known_kind(object.rules(), kind);
    EntityValues* const spawned =
        object.visit([&](auto& it) { return it.spawn(id, from_c(position), from_c(velocity)); });
    if (fields != nullptr) {
      *fields = spawned != nullptr ? object.lend_spawned(id, *spawned) : sf_values{};
    }
    return ok_or_none(spawned != nullptr);
  });
}

sf_result sf_step_others_within(sf_step step, sf_vec3 point, float radius, int32_t* count) {
  return in_hook(step, [&](StepObject& object) {
    std::int32_t& out = at(count, "count");
    const auto others =
        object.visit([&](auto& it) { return others_near(it, from_c(point), radius); });
    object.set_others(others);
    out = count_of(others);
  });
}

sf_result sf_step_other(sf_step step, int32_t index, sf_pose* pose, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    const Out out(pose, size, "pose");
    const Seen* other = object.other(index);
    if (other != nullptr) out.write(pose_of(*other, object.lend_shown(*other)));
    return ok_or_none(other != nullptr);
  });
}

sf_result sf_step_trace(sf_step step, sf_vec3 origin, sf_vec3 delta, float radius, int32_t against,
                        sf_impact* impact, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    const Cast cast{from_c(origin), from_c(delta), radius, against_of(against)};
    return give_impact(object, impact, size,
                       [&] { return object.visit([&](auto& it) { return it.trace(cast); }); });
  });
}

sf_result sf_step_apply(sf_step step, sf_character_id victim, int32_t effect, const void* payload,
                        int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    const Bytes bytes = payload_at(payload, size);
    const EffectId id = known_effect(object.rules(), effect, bytes);
    object.visit([&](auto& it) { it.apply(CharacterId{victim}, id, bytes); });
  });
}

sf_result sf_step_entity_at(sf_step step, int32_t index, sf_entity* entity, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    const Out out(entity, size, "entity");
    const auto all = object.character().entities();
    require(index >= 0, "the index is negative");
    if (index >= count_of(all)) return SF_NONE;
    const Entity& found = all[static_cast<std::size_t>(index)];
    out.write(entity_of(found, object.lend_listed(found)));
    return SF_OK;
  });
}

sf_result sf_step_entity(sf_step step, sf_entity* entity, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    Out(entity, size, "entity").write(entity_of(object.entity().entity(), object.values()));
  });
}

sf_result sf_step_set_position(sf_step step, sf_vec3 position) {
  return in_hook(step, [&](StepObject& object) { object.entity().set_position(from_c(position)); });
}

sf_result sf_step_set_velocity(sf_step step, sf_vec3 velocity) {
  return in_hook(step, [&](StepObject& object) { object.entity().set_velocity(from_c(velocity)); });
}

sf_result sf_step_move_entity(sf_step step, float radius, int32_t against, sf_impact* impact,
                              int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    return give_impact(object, impact, size,
                       [&] { return object.entity().move(radius, against_of(against)); });
  });
}

sf_result sf_step_apply_to_owner(sf_step step, int32_t effect, const void* payload, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    EntityStep& it = object.entity();
    const Bytes bytes = payload_at(payload, size);
    return ok_or_none(it.apply_to_owner(known_effect(object.rules(), effect, bytes), bytes));
  });
}

sf_result sf_step_remove(sf_step step) {
  return in_hook(step, [](StepObject& object) { object.entity().remove(); });
}
