#include "server/src/session/config.hpp"

#include "shared/src/protocol/pose_codec.hpp"
#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {
namespace {

struct Range {
  const char* name;
  double value;
  std::int64_t min, max;
  const char* unit = "";
};

double milliseconds(Time time) { return std::chrono::duration<double, std::milli>(time).count(); }

}  // namespace

Status check_server(const Rules& rules, const Level& level, const ServerConfig& config) {
  if (Status status = rules.status(); !status) return status;
  if (Status status = check_level(level); !status) return status;
  if (Status status = rules.check(config.tuning.value_or(rules.initial<Scope::tuning>()));
      !status) {
    return status;
  }
  const ClientLimits& limits = config.limits;
  const auto whole = [](auto value) { return static_cast<double>(value); };
  constexpr std::int64_t hour = 3'600'000;
  for (const Range& range : {
           Range{"tick_rate", whole(config.tick_rate), min_tick_rate, max_tick_rate},
           Range{"snapshot_rate", whole(config.snapshot_rate), 1, max_tick_rate},
           Range{"max_clients", whole(config.max_clients), 1, 4000},
           Range{"first_tick", whole(config.first_tick), 0, max_tick / 2},
           Range{"wait_limit", milliseconds(config.wait_limit), 0, 1000, " ms"},
           Range{"rewind_limit", milliseconds(config.rewind_limit), 0, 1000, " ms"},
           Range{"grace_period", milliseconds(config.grace_period), 1000, 120'000, " ms"},
           Range{"effect_limit", milliseconds(config.effect_limit), 0, 2000, " ms"},
           Range{"view_distance", config.view_distance, 1, 1'000'000, " m"},
           Range{"max_in_view", whole(config.max_in_view), 1, max_view_slots},
           Range{"snapshot_bytes", whole(config.snapshot_bytes), 200, max_unreliable_size},
           Range{"name", whole(config.name.size()), 0, max_server_name_size, " bytes"},
           Range{"entity_bytes", whole(config.entity_bytes), 100, 1000},
           Range{"jobs", whole(config.jobs), 1, 256},
           Range{"limits.packets_per_tick", whole(limits.packets_per_tick), 2, 1000},
           Range{"limits.bytes_per_tick", whole(limits.bytes_per_tick), 200, 1'000'000},
           Range{"limits.requests_per_second", whole(limits.requests_per_second), 1, 1000},
           Range{"limits.messages_per_second", whole(limits.messages_per_second), 1, 100'000},
           Range{"limits.message_bytes_per_second", whole(limits.message_bytes_per_second),
                 max_message_size, 100'000'000},
           Range{"limits.handshake_time", milliseconds(limits.handshake_time), 100, hour, " ms"},
           Range{"limits.load_time", milliseconds(limits.load_time), 100, 120'000, " ms"},
       }) {
    if (!(range.value >= whole(range.min) && range.value <= whole(range.max))) {
      return Status::error(StatusCode::invalid_argument,
                           std::string("ServerConfig::") + range.name + " is out of range: use " +
                               std::to_string(range.min) + " to " + std::to_string(range.max) +
                               range.unit);
    }
  }
  if (config.key && !config.unix_time) {
    return Status::error(
        StatusCode::invalid_argument,
        "a server with a key must know when tokens expire: set ServerConfig::unix_time");
  }
  return {};
}

}  // namespace surefoot::detail
