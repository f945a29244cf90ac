#include "tools/bindings/c/ids.hpp"

#include "shared/src/sim/effect_log.hpp"
#include "shared/src/sim/requests.hpp"
#include "tools/bindings/c/convert.hpp"

namespace surefoot::c {
namespace {

template <class Id>
Id declared(const Rules& rules, Id id, const char* sort) {
  if (!rules.name(id).empty()) return id;
  fail(SF_INVALID_ARGUMENT, std::string("there is no ") + sort + " " + std::to_string(number(id)) +
                                ": use an id from sf_rules_add_" + sort);
}

}  // namespace

Flag known_flags(const Rules& rules, std::int32_t flags) {
  auto rest = static_cast<std::uint32_t>(flags);
  do {
    const std::uint32_t higher = rest & (rest - 1);
    declared(rules, Flag{rest ^ higher}, "flag");
    rest = higher;
  } while (rest != 0);
  return flag_of(flags);
}

ModeId known_mode(const Rules& rules, std::int32_t mode) {
  return declared(rules, ModeId{mode}, "mode");
}

EventId known_event(const Rules& rules, std::int32_t event) {
  return declared(rules, EventId{event}, "event");
}

KindId known_kind(const Rules& rules, std::int32_t kind) {
  return declared(rules, KindId{kind}, "kind");
}

RequestId known_request(const Rules& rules, std::int32_t request, Bytes payload) {
  const RequestId id = declared(rules, RequestId{request}, "request");
  // A script or the roaming bot may well make one that these rules disable.
  if (detail::RuleTables::of(rules).find(id) != nullptr)
    check(detail::check_request(rules, id, payload));
  return id;
}

EffectId known_effect(const Rules& rules, std::int32_t effect, Bytes payload) {
  const EffectId id = declared(rules, EffectId{effect}, "effect");
  check(detail::check_effect(rules, id, payload));
  return id;
}

}  // namespace surefoot::c
