// A server and a client in one process, talking over ENet on loopback. In a real game each half is
// a program of its own, and the client calls `sf_client_input` on every frame in place of the
// script.
#include <stdio.h>
#include <stdlib.h>
#include <surefoot/surefoot.h>

#ifdef _WIN32
#include <windows.h>
static void sleep_a_millisecond(void) { Sleep(1); }
#else
#include <poll.h>
static void sleep_a_millisecond(void) { poll(NULL, 0, 1); }
#endif

#include "air_jump.h"

static const char moves[] =
    "0    move 1 0\n"
    "0.2  tap jump\n"
    "0.6  tap jump\n"
    "2    end\n";

// One end's socket, and what it saw of the match.
typedef struct End {
  sf_enet enet;
  int air_jumps;
  float highest;
  sf_values last;
} End;

// Stops on an error. Otherwise it says whether the call had something to give.
static int check(sf_result result) {
  if (result < 0) {
    fprintf(stderr, "%s\n", sf_last_error());
    exit(1);
  }
  return result == SF_OK;
}

static sf_result observe(const sf_change* change, void* user) {
  End* end = user;
  sf_vec3 position;
  check(sf_get_vec3(change->values, SF_FIELD_POSITION, &position));
  if (position.y > end->highest) end->highest = position.y;
  return sf_values_copy(end->last, change->values, SF_SCOPE_STATE);
}

static sf_level make_yard(sf_rules rules) {
  const sf_box ground = {.center = {0, -0.5F, 0}, .extent = {60, 1, 60}};
  sf_builder builder;
  sf_level level;
  check(sf_builder_create("yard", &builder));
  check(sf_builder_add_box(builder, &ground, NULL));
  check(sf_level_create(builder, rules, &level));
  check(sf_builder_destroy(builder));
  return level;
}

static sf_server make_server(sf_rules rules, sf_level level, End* end) {
  sf_enet_def socket;
  check(sf_enet_defaults(&socket, sizeof socket));
  socket.address = "127.0.0.1";
  socket.max_peers = 8;
  check(sf_enet_create(&socket, &end->enet));
  check(sf_values_create(rules, &end->last));

  sf_server_def def;
  sf_server server;
  check(sf_server_defaults(&def, sizeof def));
  def.observer = observe;
  def.user = end;
  check(sf_server_create(rules, level, &def, &server));
  return server;
}

static sf_client make_client(sf_rules rules, sf_level level, int32_t port, End* end) {
  check(sf_enet_create(NULL, &end->enet));
  check(sf_values_create(rules, &end->last));

  sf_client_def def;
  sf_client client;
  check(sf_client_defaults(&def, sizeof def));
  check(sf_enet_connect(end->enet, "127.0.0.1", port, &def.peer));
  def.observer = observe;
  def.user = end;
  check(sf_client_create(rules, level, &def, &client));

  sf_pilot_def pilot;
  check(sf_pilot_defaults(&pilot, sizeof pilot));
  pilot.script = moves;
  check(sf_client_set_pilot(client, &pilot));
  return client;
}

static void spawn(sf_server server, sf_rules rules, sf_client_id owner) {
  const sf_spot origin = {{0, 0, 0}, 0};
  const sf_values no_class = {0};
  sf_server_info info;
  sf_values start;
  sf_character_id character;
  check(sf_server_get_info(server, &info, sizeof info));
  check(sf_values_create(rules, &start));
  check(sf_world_spawn_state(info.world, &origin, info.tick, start));
  check(sf_server_spawn(server, start, owner, no_class, &character));
  check(sf_values_destroy(start));
}

static void run_server(sf_server server, sf_rules rules, const AirJump* ability, End* end) {
  sf_packet packet;
  while (check(sf_enet_poll(end->enet, &packet)))
    check(sf_server_receive(server, sf_now(), &packet));
  while (check(sf_server_tick(server, sf_now()))) {
    sf_server_event event;
    while (check(sf_server_poll_event(server, &event, sizeof event))) {
      if (event.kind == SF_SERVER_HELLO) check(sf_server_admit(server, event.client));
      if (event.kind == SF_SERVER_READY) spawn(server, rules, event.client);
      if (event.kind == SF_SERVER_STEP && event.id == ability->event) ++end->air_jumps;
    }
  }
  while (check(sf_server_poll_packet(server, &packet))) check(sf_enet_send(end->enet, &packet));
  check(sf_enet_flush(end->enet));
}

// Returns 0 once the session is over.
static int run_client(sf_client client, const AirJump* ability, End* end) {
  sf_packet packet;
  while (check(sf_enet_poll(end->enet, &packet)))
    check(sf_client_receive(client, sf_now(), &packet));
  check(sf_client_advance(client, sf_now()));
  while (check(sf_client_poll_packet(client, &packet))) check(sf_enet_send(end->enet, &packet));
  check(sf_enet_flush(end->enet));

  sf_client_event event;
  while (check(sf_client_poll_event(client, &event, sizeof event))) {
    if (event.kind == SF_CLIENT_STEP && event.id == ability->event) ++end->air_jumps;
    if (event.kind == SF_CLIENT_DISCONNECTED) {
      if (event.text_size > 0) fprintf(stderr, "%s\n", event.text);
      return 0;
    }
  }
  return 1;
}

static void close_end(const End* end) {
  check(sf_enet_destroy(end->enet));
  check(sf_values_destroy(end->last));
}

int main(void) {
  sf_rules rules;
  AirJump ability;
  check(sf_rules_create(&rules));
  check(air_jump_add(&ability, rules));
  const sf_level level = make_yard(rules);

  End served = {0};
  End predicted = {0};
  sf_enet_info socket;
  const sf_server server = make_server(rules, level, &served);
  check(sf_enet_get_info(served.enet, &socket, sizeof socket));
  const sf_client client = make_client(rules, level, socket.port, &predicted);
  while (run_client(client, &ability, &predicted)) {
    run_server(server, rules, &ability, &served);
    sleep_a_millisecond();
  }

  sf_bool same;
  sf_client_info info;
  check(sf_values_equal(predicted.last, served.last, SF_SCOPE_STATE, &same));
  check(sf_client_get_info(client, &info, sizeof info));
  const int agree = same && served.air_jumps == 1;
  printf("client: %d air jump, to %.2f m\n", predicted.air_jumps, predicted.highest);
  printf("server: %d air jump, to %.2f m\n", served.air_jumps, served.highest);
  printf("%s, with %d corrections.\n", agree ? "Both ends agree" : "The ends DISAGREE",
         (int)info.corrections);

  check(sf_client_destroy(client));
  check(sf_server_destroy(server));
  close_end(&predicted);
  close_end(&served);
  check(sf_level_destroy(level));
  check(sf_rules_destroy(rules));
  return agree ? 0 : 1;
}
