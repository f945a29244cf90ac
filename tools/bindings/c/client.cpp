#include "tools/bindings/c/client.hpp"

#include "tools/bindings/c/callbacks.hpp"
#include "tools/bindings/c/ids.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/recording.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

sf_client_def default_client() {
  const ClientConfig config;
  return {.connect_timeout = config.connect_timeout.count(),
          .timeout = config.timeout.count(),
          .ease_time = config.ease_time.count(),
          .recorder_source = 1};
}

ClientConfig client_config(const SharedRules& rules, const sf_client_def* def) {
  const sf_client_def given = read_optional_def(def, default_client());
  const Bytes hello = bytes_at(given.hello, given.hello_size, "hello");
  ClientConfig config{.peer = PeerId{given.peer},
                      .hello = {hello.begin(), hello.end()},
                      .connect_timeout = Time(given.connect_timeout),
                      .timeout = Time(given.timeout),
                      .ease_time = Time(given.ease_time),
                      .self_check = given.self_check != 0};
  config.send_rate = given.send_rate;
  if (given.token != nullptr) config.token = value_of(parse_token(given.token));
  config.observer = with_recorder(*rules, given.recorder, given.recorder_source,
                                  make_observer(rules, given.observer, given.user));
  return config;
}

}  // namespace

ClientObject::ClientObject(SharedRules shared, const Level& level, ClientConfig config)
    : WorldObject(std::move(shared), Use::own),
      client_(&own_.emplace(rules().rules(), level, std::move(config))) {
  check(client_->status());
}

sf_result sf_client_defaults(sf_client_def* def, int32_t size) {
  return give_defaults(def, size, default_client());
}

sf_result sf_client_create(sf_rules rules, sf_level level, const sf_client_def* def,
                           sf_client* client) {
  return guarded([&] {
    sf_client& out = cleared(client);
    const SharedRules shared = share(rules);
    const Level map = level.id != 0 ? level_of(level) : Level{};
    out.id = create<ClientObject>(shared, map, client_config(shared, def));
  });
}

sf_result sf_client_destroy(sf_client client) { return destroy_session<ClientObject>(client.id); }

sf_result sf_client_receive(sf_client client, sf_time now, const sf_packet* packet) {
  return on_client(client, Use::own, [&](Client& it, ClientObject&) {
    it.receive(Time(now), from_c(at(packet, "packet")));
  });
}

sf_result sf_client_input(sf_client client, sf_time now, sf_values values) {
  return on_client(client, Use::own, [&](Client& it, ClientObject& object) {
    const Input input = values_for(object.rules(), values).read<Scope::input>();
    it.input(Time(now), input);
  });
}

sf_result sf_client_request(sf_client client, int32_t request, const void* payload, int32_t size) {
  return on_client(client, Use::own, [&](Client& it, ClientObject& object) {
    const Bytes bytes = payload_at(payload, size);
    check(it.request(known_request(object.rules().rules(), request, bytes), bytes));
  });
}

sf_result sf_client_set_pilot(sf_client client, const sf_pilot_def* pilot) {
  return on_client(client, Use::own, [&](Client& it, ClientObject& object) {
    if (pilot == nullptr) return it.set_pilot({});
    it.set_pilot(PilotPlan(object.shared_rules(), pilot).make(object.permit(), client));
  });
}

sf_result sf_client_advance(sf_client client, sf_time now) {
  return on_client(client, Use::own, [&](Client& it, ClientObject&) { it.advance(Time(now)); });
}

sf_result sf_client_poll_packet(sf_client client, sf_packet* packet) {
  return on_client(client, Use::own,
                   [&](Client& it, ClientObject&) { return poll_packet(it, packet); });
}

sf_result sf_client_poll_event(sf_client client, sf_client_event* event, int32_t size) {
  return on_client(client, Use::own, [&](Client& it, ClientObject& object) {
    const Out out(event, size, "event");
    object.event().recall();
    ClientEvent polled;
    if (!it.poll(polled)) return SF_NONE;
    sf_client_event lent{.id = polled.kind == ClientEvent::Kind::outcome ? number(polled.request)
                                                                         : number(polled.id),
                         .hash = polled.hash,
                         .causes = to_c(polled.causes),
                         .late = polled.late,
                         .finished = polled.finished};
    object.event().lend(polled, lent);
    out.write(lent);
    return SF_OK;
  });
}

sf_result sf_client_send(sf_client client, const void* bytes, int32_t size) {
  return on_client(client, Use::read, [&](Client& it, ClientObject&) {
    check(it.send(bytes_at(bytes, size, "bytes")));
  });
}

sf_result sf_client_set_level(sf_client client, sf_level level) {
  return on_client(client, Use::own,
                   [&](Client& it, ClientObject&) { check(it.set_level(Level(level_of(level)))); });
}

sf_result sf_client_reconnect(sf_client client, sf_time now, sf_peer_id peer) {
  return on_client(client, Use::own, [&](Client& it, ClientObject&) {
    check(it.reconnect(Time(now), PeerId{peer}));
  });
}

sf_result sf_client_leave(sf_client client) {
  return on_client(client, Use::own, [](Client& it, ClientObject&) { it.leave(); });
}

sf_result sf_client_get_info(sf_client client, sf_client_info* info, int32_t size) {
  return on_client(client, Use::read, [&](Client& it, ClientObject& object) {
    const ClientStats& stats = it.stats();
    Out(info, size, "info")
        .write({.world = object.world_handle(),
                .tick = it.tick(),
                .next_tick = it.next_tick().count(),
                .body_time = to_c(it.body_time()),
                .remote_time = to_c(it.remote_time()),
                .moves_made = stats.moves_made,
                .moves_replayed = stats.moves_replayed,
                .corrections = stats.corrections,
                .unexplained = stats.unexplained,
                .requests_sent = stats.requests_sent,
                .packets_sent = stats.packets_sent,
                .packets_received = stats.packets_received,
                .bytes_sent = stats.bytes_sent,
                .bytes_received = stats.bytes_received,
                .malformed = stats.malformed,
                .events_missed = stats.events_missed,
                .id = number(it.id()),
                .character = number(it.character()),
                .tick_rate = it.world().tick_rate});
  });
}

sf_result sf_client_link(sf_client client, sf_link* link, int32_t size) {
  return on_client(client, Use::read, [&](Client& it, ClientObject&) {
    Out(link, size, "link").write(to_c(it.link()));
  });
}

sf_result sf_client_read(sf_client client, sf_values values) {
  return on_client(client, Use::read, [&](Client& it, ClientObject& object) {
    ValueView& view = values_for(object.rules(), values);
    return ok_or_none(it.values(view.write<Scope::server>()) &&
                      it.state(view.write<Scope::state>()));
  });
}

sf_result sf_client_eye(sf_client client, sf_eye* eye, int32_t size) {
  return on_client(client, Use::read, [&](Client& it, ClientObject&) {
    const Out out(eye, size, "eye");
    Eye found;
    if (!it.eye(found)) return SF_NONE;
    out.write({to_c(found.position), found.base_yaw});
    return SF_OK;
  });
}

sf_result sf_client_poses(sf_client client, sf_pose* poses, int32_t size, int32_t capacity,
                          int32_t* count) {
  return on_client(client, Use::read, [&](Client& it, ClientObject& object) {
    object.drawn().give(OutArray<sf_pose>{poses, size, capacity, count},
                        [&](std::span<Pose> room) { return it.poses(room); });
  });
}

sf_result sf_client_entities(sf_client client, sf_entity* entities, int32_t size, int32_t capacity,
                             int32_t* count) {
  return on_client(client, Use::read, [&](Client& it, ClientObject& object) {
    object.entities().give(OutArray<sf_entity>{entities, size, capacity, count},
                           [&](std::span<Entity> room) { return it.entities(room); });
  });
}

sf_result sf_client_rewind(sf_client client, const sf_view* view, sf_pose* poses, int32_t size,
                           int32_t capacity, int32_t* count) {
  return on_client(client, Use::read, [&](Client& it, ClientObject& object) {
    const View seen = from_c(at(view, "view"));
    object.rewound().give(OutArray<sf_pose>{poses, size, capacity, count},
                          [&](std::span<Pose> room) { return it.rewind(seen, room); });
    return ok_or_none(it.can_rewind(seen));
  });
}
