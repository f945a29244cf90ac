// Short ways to call the C API, and a match in memory on virtual time.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "surefoot/surefoot.h"

inline bool operator==(sf_vec3 a, sf_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

namespace surefoot::c_test {

inline constexpr sf_time millisecond = 1'000'000;

/// Fails the test on an error. Returns false for that, and for `SF_NONE`.
inline bool ok(sf_result result, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  if (result < 0) ADD_FAILURE_AT(file, line) << sf_last_error();
  return result == SF_OK;
}

inline testing::AssertionResult fails(sf_result result, sf_result code, const std::string& words) {
  const std::string message = sf_last_error();
  if (result == code && message.find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it gave " << result << ", with: " << message;
}

template <class Def>
Def defaults(sf_result (*fill)(Def*, int32_t)) {
  Def def;
  ok(fill(&def, sizeof def));
  return def;
}

template <class Handle, class Info>
Info info_of(sf_result (*get_info)(Handle, Info*, int32_t), Handle handle) {
  Info info{};
  ok(get_info(handle, &info, sizeof info));
  return info;
}

template <class T>
T get(sf_result (*getter)(sf_values, sf_field, T*), sf_values values, sf_field field) {
  T value{};
  ok(getter(values, field, &value));
  return value;
}

inline bool same_state(sf_values a, sf_values b) {
  sf_bool equal = 0;
  ok(sf_values_equal(a, b, SF_SCOPE_STATE, &equal));
  return equal != 0;
}

/// A callback and its user pointer, from a lambda.
template <class... Args>
struct Callback {
  std::function<sf_result(Args...)> body;
  static sf_result call(Args... args, void* user) {
    return static_cast<Callback*>(user)->body(args...);
  }
};
using HookCall = Callback<sf_step, sf_values>;

/// Rules and a flat level. It destroys all that it made.
class Kit : public testing::Test {
 protected:
  Kit() {
    ok(sf_rules_create(&rules));
    ok(sf_builder_create("flat", &builder));
    const sf_box ground{{0, -0.5F, 0}, {200, 1, 200}};
    ok(sf_builder_add_box(builder, &ground, nullptr));
    keep(sf_rules_destroy, rules);
    keep(sf_builder_destroy, builder);
  }
  // A test may have destroyed any of them already.
  ~Kit() override {
    for (const auto& destroy : destroyers_) destroy();
  }

  template <class Handle>
  Handle keep(sf_result (*destroy)(Handle), Handle handle) {
    destroyers_.emplace_back([=] { destroy(handle); });
    return handle;
  }

  /// A user pointer for `HookCall::call`.
  void* hook(std::function<sf_result(sf_step, sf_values)> body) {
    return &hooks_.emplace_back(HookCall{std::move(body)});
  }
  void on_move(std::function<sf_result(sf_step, sf_values)> body,
               int32_t phase = SF_PHASE_AFTER_MODE) {
    ok(sf_rules_add_hook(rules, phase, HookCall::call, hook(std::move(body))));
  }

  sf_field add_field(const char* name, int32_t scope, int32_t type, double initial = 0,
                     bool shown = false, int32_t kind = -1) {
    sf_field_def def = defaults(sf_field_defaults);
    def.name = name;
    def.scope = scope;
    def.type = type;
    def.initial = initial;
    def.shown = shown;
    def.kind = kind;
    sf_field field = 0;
    ok(sf_rules_add_field(rules, &def, &field));
    return field;
  }
  sf_field tuning_field(const char* name) {
    sf_field_info info{};
    ok(sf_rules_find_field(rules, SF_SCOPE_TUNING, name, &info, sizeof info));
    return info.field;
  }

  sf_values values() {
    sf_values made;
    ok(sf_values_create(rules, &made));
    return keep(sf_values_destroy, made);
  }
  sf_level level() {
    sf_level made;
    ok(sf_level_create(builder, rules, &made));
    return keep(sf_level_destroy, made);
  }
  sf_world world() {
    sf_world made;
    ok(sf_world_create(rules, level(), {}, 60, &made));
    return keep(sf_world_destroy, made);
  }
  /// A character at rest.
  sf_values standing(sf_world in, sf_vec3 position = {}) {
    const sf_values made = values();
    const sf_spot spot{position, 0};
    ok(sf_world_spawn_state(in, &spot, 0, made));
    return made;
  }
  static sf_result step(sf_world in, sf_values character, sf_move_result* result = nullptr,
                        const std::vector<sf_action>& requests = {}) {
    sf_move_def move = defaults(sf_move_defaults);
    move.tick = 1;
    move.requests = requests.data();
    move.request_count = static_cast<int32_t>(requests.size());
    return sf_world_step(in, character, &move, result, sizeof *result);
  }

  sf_rules rules{};
  sf_builder builder{};

 private:
  std::deque<HookCall> hooks_;
  std::vector<std::function<void()>> destroyers_;
};

/// A server and its clients. Packets take 40 ms each way, and every seventh unreliable one is lost.
class MatchKit : public Kit {
 protected:
  void start(const sf_server_def* def = nullptr) {
    ok(sf_server_create(rules, level(), def, &server));
    keep(sf_server_destroy, server);
  }
  /// Client `n`, from 0, spawns at x = 5 n.
  sf_client connect(sf_client_def def = defaults(sf_client_defaults), bool knows_level = true) {
    sf_client client;
    ok(sf_client_create(rules, knows_level ? level() : sf_level{}, &def, &client));
    clients_.push_back(keep(sf_client_destroy, client));
    return client;
  }
  sf_client join(const sf_client_def& def = defaults(sf_client_defaults)) {
    const sf_client client = connect(def);
    run(1000);
    EXPECT_NE(character(client), 0U);
    return client;
  }
  static sf_client_info info(sf_client client) { return info_of(sf_client_get_info, client); }
  sf_server_info info() const { return info_of(sf_server_get_info, server); }
  static sf_character_id character(sf_client client) { return info(client).character; }

  void run(int milliseconds) {
    for (const sf_time end = now + milliseconds * millisecond; now < end; now += 5 * millisecond) {
      for (; !flying_.empty() && flying_.front().due <= now; flying_.pop_front())
        deliver(flying_.front());
      for (std::size_t i = 0; i < clients_.size(); ++i) run_client(i);
      while (ok(sf_server_tick(server, now))) handle_events();
      for (sf_packet packet; ok(sf_server_poll_packet(server, &packet));)
        post(packet, packet.peer, false);
    }
  }

  sf_server server{};
  sf_time now = 0;
  sf_values spawn_class{};
  std::function<void(const sf_server_event&)> on_server_event = [](const sf_server_event&) {};
  std::function<void(sf_client, const sf_client_event&)> on_client_event =
      [](sf_client, const sf_client_event&) {};

 private:
  struct Flight {
    sf_time due;
    sf_peer_id peer;
    bool to_server;
    int32_t kind;
    std::string bytes;
  };

  void post(const sf_packet& packet, sf_peer_id peer, bool to_server) {
    if (packet.kind == SF_PACKET_UNRELIABLE && ++unreliable_ % 7 == 0) return;
    const auto* bytes = static_cast<const char*>(packet.bytes);
    flying_.push_back(
        {now + 40 * millisecond, peer, to_server, packet.kind, {bytes, bytes + packet.size}});
  }
  void deliver(const Flight& flight) {
    const sf_packet packet{flight.to_server ? flight.peer : 0, flight.bytes.data(),
                           static_cast<int32_t>(flight.bytes.size()), flight.kind};
    ok(flight.to_server ? sf_server_receive(server, now, &packet)
                        : sf_client_receive(clients_[flight.peer - 1], now, &packet));
  }
  void run_client(std::size_t index) {
    const sf_client client = clients_[index];
    ok(sf_client_advance(client, now));
    for (sf_packet packet; ok(sf_client_poll_packet(client, &packet));)
      post(packet, index + 1, true);
    for (sf_client_event event; ok(sf_client_poll_event(client, &event, sizeof event));) {
      on_client_event(client, event);
    }
  }
  void handle_events() {
    for (sf_server_event event; ok(sf_server_poll_event(server, &event, sizeof event));) {
      on_server_event(event);
      if (event.kind == SF_SERVER_HELLO) ok(sf_server_admit(server, event.client));
      if (event.kind != SF_SERVER_READY) continue;
      const sf_values start = standing(info().world, {5.0F * static_cast<float>(spawned_++), 0, 0});
      sf_character_id spawned = 0;
      ok(sf_server_spawn(server, start, event.client, spawn_class, &spawned));
    }
  }

  std::vector<sf_client> clients_;
  std::deque<Flight> flying_;
  int unreliable_ = 0;
  int spawned_ = 0;
};

}  // namespace surefoot::c_test
