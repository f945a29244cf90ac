// The header's numbers are for ever. Where one is passed on as it is, the C++ one must stay equal.
#include "surefoot/client.hpp"
#include "surefoot/import.hpp"
#include "surefoot/server.hpp"
#include "surefoot/surefoot.h"

namespace surefoot::c {
namespace {

template <auto... CppValues, class... Numbers>
constexpr bool are(Numbers... numbers) {
  return ((static_cast<int>(CppValues) == numbers) && ...);
}

using Code = StatusCode;
static_assert(are<Code::failed, Code::invalid_argument, Code::not_found, Code::wrong_state,
                  Code::limit, Code::io, Code::bad_data, Code::mismatch>(
    -SF_FAILED, -SF_INVALID_ARGUMENT, -SF_NOT_FOUND, -SF_WRONG_STATE, -SF_LIMIT, -SF_IO,
    -SF_BAD_DATA, -SF_MISMATCH));
static_assert(are<max_payload, max_move_requests, max_move_events>(SF_MAX_PAYLOAD,
                                                                   SF_MAX_MOVE_REQUESTS,
                                                                   SF_MAX_MOVE_EVENTS));

using Changed = Change::Kind;
using Served = ServerEvent::Kind;
using Heard = ClientEvent::Kind;
static_assert(are<Scope::state, Scope::input, Scope::tuning, Scope::world, Scope::server,
                  Scope::entity>(SF_SCOPE_STATE, SF_SCOPE_INPUT, SF_SCOPE_TUNING, SF_SCOPE_WORLD,
                                 SF_SCOPE_SERVER, SF_SCOPE_ENTITY));
static_assert(
    are<FieldType::boolean, FieldType::int32, FieldType::int64, FieldType::real, FieldType::vec3>(
        SF_TYPE_BOOL, SF_TYPE_INT32, SF_TYPE_INT64, SF_TYPE_FLOAT, SF_TYPE_VEC3));
static_assert(are<Stance::stand, Stance::crouch, Stance::prone>(SF_STANCE_STAND, SF_STANCE_CROUCH,
                                                                SF_STANCE_PRONE));
static_assert(are<flag::jump, flag::crouch, flag::sprint>(SF_FLAG_JUMP, SF_FLAG_CROUCH,
                                                          SF_FLAG_SPRINT));
static_assert(are<mode::walking, mode::falling, mode::slide, mode::prone, mode::swimming,
                  mode::ladder>(SF_MODE_WALKING, SF_MODE_FALLING, SF_MODE_SLIDE, SF_MODE_PRONE,
                                SF_MODE_SWIMMING, SF_MODE_LADDER));
static_assert(are<request::prone>(SF_REQUEST_PRONE));
static_assert(are<effect::launch, effect::retune>(SF_EFFECT_LAUNCH, SF_EFFECT_RETUNE));
static_assert(are<event::jumped, event::landed, event::mode_changed, event::teleported,
                  event::out_of_world, event::entered_volume, event::left_volume>(
    SF_EVENT_JUMPED, SF_EVENT_LANDED, SF_EVENT_MODE_CHANGED, SF_EVENT_TELEPORTED,
    SF_EVENT_OUT_OF_WORLD, SF_EVENT_ENTERED_VOLUME, SF_EVENT_LEFT_VOLUME));
static_assert(
    are<Phase::before_mode, Phase::after_mode, Phase::before_buttons, Phase::before_requests,
        Phase::after_requests>(SF_PHASE_BEFORE_MODE, SF_PHASE_AFTER_MODE, SF_PHASE_BEFORE_BUTTONS,
                               SF_PHASE_BEFORE_REQUESTS, SF_PHASE_AFTER_REQUESTS));
static_assert(are<Naming::none, Naming::godot, Naming::unreal>(SF_NAMING_NONE, SF_NAMING_GODOT,
                                                               SF_NAMING_UNREAL));
static_assert(
    are<PacketKind::unreliable, PacketKind::reliable, PacketKind::message, PacketKind::close>(
        SF_PACKET_UNRELIABLE, SF_PACKET_RELIABLE, SF_PACKET_MESSAGE, SF_PACKET_CLOSE));
static_assert(are<Outcome::applied, Outcome::late, Outcome::expired, Outcome::refused,
                  Outcome::dropped, Outcome::unknown>(SF_OUTCOME_APPLIED, SF_OUTCOME_LATE,
                                                      SF_OUTCOME_EXPIRED, SF_OUTCOME_REFUSED,
                                                      SF_OUTCOME_DROPPED, SF_OUTCOME_UNKNOWN));
static_assert(are<Changed::spawned, Changed::moved, Changed::edited, Changed::corrected,
                  Changed::replayed, Changed::removed>(SF_CHANGE_SPAWNED, SF_CHANGE_MOVED,
                                                       SF_CHANGE_EDITED, SF_CHANGE_CORRECTED,
                                                       SF_CHANGE_REPLAYED, SF_CHANGE_REMOVED));
static_assert(are<Against::everything, Against::level>(SF_AGAINST_EVERYTHING, SF_AGAINST_LEVEL));
static_assert(are<When::predicted, When::now>(SF_WHEN_PREDICTED, SF_WHEN_NOW));
static_assert(
    are<Served::hello, Served::ready, Served::left, Served::interrupted, Served::resumed,
        Served::trailing, Served::message, Served::step, Served::request, Served::refused,
        Served::self_check, Served::effect, Served::delaying, Served::entity, Served::hit>(
        SF_SERVER_HELLO, SF_SERVER_READY, SF_SERVER_LEFT, SF_SERVER_INTERRUPTED, SF_SERVER_RESUMED,
        SF_SERVER_TRAILING, SF_SERVER_MESSAGE, SF_SERVER_STEP, SF_SERVER_REQUEST, SF_SERVER_REFUSED,
        SF_SERVER_SELF_CHECK, SF_SERVER_EFFECT, SF_SERVER_DELAYING, SF_SERVER_ENTITY,
        SF_SERVER_HIT));
static_assert(are<Heard::connected, Heard::disconnected, Heard::interrupted, Heard::resumed,
                  Heard::level, Heard::spawned, Heard::despawned, Heard::step, Heard::cancelled,
                  Heard::outcome, Heard::corrected, Heard::entered, Heard::left, Heard::message,
                  Heard::self_check, Heard::shown, Heard::entity>(
    SF_CLIENT_CONNECTED, SF_CLIENT_DISCONNECTED, SF_CLIENT_INTERRUPTED, SF_CLIENT_RESUMED,
    SF_CLIENT_LEVEL, SF_CLIENT_SPAWNED, SF_CLIENT_DESPAWNED, SF_CLIENT_STEP, SF_CLIENT_CANCELLED,
    SF_CLIENT_OUTCOME, SF_CLIENT_CORRECTED, SF_CLIENT_ENTERED, SF_CLIENT_LEFT, SF_CLIENT_MESSAGE,
    SF_CLIENT_SELF_CHECK, SF_CLIENT_SHOWN, SF_CLIENT_ENTITY));

}  // namespace
}  // namespace surefoot::c
