// Making a server, and running its loop.
#include "tools/bindings/c/server.hpp"

#include <limits>

#include "tools/bindings/c/callbacks.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/recording.hpp"

namespace surefoot::c {
namespace {

sf_server_def default_server() {
  const ServerConfig config;
  return {.tick_rate = config.tick_rate,
          .snapshot_rate = config.snapshot_rate,
          .max_clients = config.max_clients,
          .first_tick = config.first_tick,
          .wait_limit = config.wait_limit.count(),
          .rewind_limit = config.rewind_limit.count(),
          .effect_limit = config.effect_limit.count(),
          .grace_period = config.grace_period.count(),
          .handshake_time = config.limits.handshake_time.count(),
          .load_time = config.limits.load_time.count(),
          .view_distance = config.view_distance,
          .max_in_view = config.max_in_view,
          .snapshot_bytes = config.snapshot_bytes,
          .packets_per_tick = config.limits.packets_per_tick,
          .bytes_per_tick = config.limits.bytes_per_tick,
          .requests_per_second = config.limits.requests_per_second,
          .messages_per_second = config.limits.messages_per_second,
          .message_bytes_per_second = config.limits.message_bytes_per_second,
          .entity_bytes = config.entity_bytes};
}

std::function<std::int64_t()> clock_of(SharedRules rules, sf_clock_fn clock, void* user) {
  return [rules = std::move(rules), clock, user]() -> std::int64_t {
    if (clock == nullptr) {
      const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
      return std::chrono::duration_cast<std::chrono::seconds>(since_1970).count();
    }
    std::int64_t seconds = 0;
    const bool ok =
        call_back("the clock", rules->unwatched(), [&] { return clock(&seconds, user); });
    return ok ? seconds : std::numeric_limits<std::int64_t>::max();
  };
}

}  // namespace

ServerConfig server_config(const SharedRules& rules, const sf_server_def* def) {
  const sf_server_def given = read_optional_def(def, default_server());
  ServerConfig config{.tick_rate = given.tick_rate,
                      .snapshot_rate = given.snapshot_rate,
                      .max_clients = given.max_clients,
                      .first_tick = given.first_tick,
                      .wait_limit = Time(given.wait_limit),
                      .rewind_limit = Time(given.rewind_limit),
                      .grace_period = Time(given.grace_period),
                      .player_contact = given.player_contact != 0,
                      .view_distance = given.view_distance,
                      .max_in_view = given.max_in_view,
                      .snapshot_bytes = given.snapshot_bytes,
                      .limits = {.packets_per_tick = given.packets_per_tick,
                                 .bytes_per_tick = given.bytes_per_tick,
                                 .requests_per_second = given.requests_per_second,
                                 .messages_per_second = given.messages_per_second,
                                 .message_bytes_per_second = given.message_bytes_per_second,
                                 .handshake_time = Time(given.handshake_time),
                                 .load_time = Time(given.load_time)},
                      .self_check = given.self_check != 0,
                      .effect_limit = Time(given.effect_limit)};
  config.name = text_or_empty(given.name);
  config.entity_bytes = given.entity_bytes;
  if (given.tuning.id != 0) config.tuning = values_for(*rules, given.tuning).read<Scope::tuning>();
  if (given.key != nullptr) config.key = value_of(parse_key(given.key));
  config.unix_time = clock_of(rules, given.unix_time, given.user);
  config.observer = with_recorder(*rules, given.recorder, given.recorder_source,
                                  make_observer(rules, given.observer, given.user));
  return config;
}

ServerObject::ServerObject(SharedRules shared, const Level& level, ServerConfig config)
    : WorldObject(std::move(shared), Use::own),
      server_(&own_.emplace(rules().rules(), level, std::move(config))) {
  check(server_->status());
}

sf_server_event ServerObject::lend(const ServerEvent& event) {
  using Kind = ServerEvent::Kind;
  const bool is_effect = event.kind == Kind::effect || event.kind == Kind::hit;
  sf_server_event out{.client = number(event.client),
                      .id = event.kind == Kind::request ? number(event.request)
                            : is_effect                 ? number(event.effect)
                                                        : number(event.id),
                      .applied_on = event.applied_on,
                      .victim = number(event.victim)};
  event_.lend(event, out);
  return out;
}

}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

sf_result sf_server_defaults(sf_server_def* def, int32_t size) {
  return give_defaults(def, size, default_server());
}

sf_result sf_server_create(sf_rules rules, sf_level level, const sf_server_def* def,
                           sf_server* server) {
  return guarded([&] {
    sf_server& out = cleared(server);
    const SharedRules shared = share(rules);
    const Level& map = level_of(level);
    out.id = create<ServerObject>(shared, map, server_config(shared, def));
  });
}

sf_result sf_server_destroy(sf_server server) { return destroy_session<ServerObject>(server.id); }

sf_result sf_server_receive(sf_server server, sf_time now, const sf_packet* packet) {
  return on_server(server, Use::own, [&](Server& it, ServerObject&) {
    it.receive(Time(now), from_c(at(packet, "packet")));
  });
}

sf_result sf_server_tick(sf_server server, sf_time now) {
  return on_server(server, Use::own,
                   [&](Server& it, ServerObject&) { return ok_or_none(it.tick(Time(now))); });
}

sf_result sf_server_poll_packet(sf_server server, sf_packet* packet) {
  return on_server(server, Use::own,
                   [&](Server& it, ServerObject&) { return poll_packet(it, packet); });
}

sf_result sf_server_poll_event(sf_server server, sf_server_event* event, int32_t size) {
  return on_server(server, Use::own, [&](Server& it, ServerObject& object) {
    const Out out(event, size, "event");
    object.recall_event();
    ServerEvent polled;
    if (!it.poll(polled)) return SF_NONE;
    out.write(object.lend(polled));
    return SF_OK;
  });
}

sf_result sf_server_get_info(sf_server server, sf_server_info* info, int32_t size) {
  return on_server(server, Use::read, [&](Server& it, ServerObject& object) {
    const ServerStats& stats = it.stats();
    Out(info, size, "info")
        .write({.world = object.world_handle(),
                .tick = it.tick(),
                .next_tick = it.next_tick().count(),
                .clients = stats.clients,
                .characters = stats.characters,
                .moves_simulated = stats.moves_simulated,
                .moves_filled = stats.moves_filled,
                .moves_refused = stats.moves_refused,
                .requests_run = stats.requests_run,
                .requests_late = stats.requests_late,
                .requests_refused = stats.requests_refused,
                .effects_sent = stats.effects_sent,
                .effects_run = stats.effects_run,
                .effects_forced = stats.effects_forced,
                .effects_dropped = stats.effects_dropped,
                .packets_sent = stats.packets_sent,
                .packets_received = stats.packets_received,
                .bytes_sent = stats.bytes_sent,
                .bytes_received = stats.bytes_received,
                .malformed = stats.malformed,
                .over_limit = stats.over_limit,
                .entities = stats.entities,
                .entities_spawned = stats.entities_spawned,
                .tick_rate = it.world().tick_rate});
  });
}
