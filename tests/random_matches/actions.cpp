#include "tests/random_matches/actions.hpp"

#include <algorithm>
#include <array>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

// The link.

/// How long to disturb the guest for; zero if its link must be left alone now.
Time disturbance(Match& match, Guest& guest) {
  Dice& dice = match.dice();
  if (!guest.gentle()) return dice.time(20ms, dice.one_of({300ms, 900ms, 900ms, 2000ms, 4500ms}));
  // A client that hears nothing for a second stops predicting, whatever the wait limit.
  const Time longest = std::min<Time>(guest.setup().longest_gap, 800ms);
  const Time duration = dice.time(longest / 2, longest);
  return guest.claim_link(match.rig().now(), duration) ? duration : Time{};
}

Time cut_link(Match& match, Guest& guest, bool up, bool down) {
  const Time duration = disturbance(match, guest);
  if (duration == Time{}) return {};
  match.note("guest ", guest.index(), " loses its ",
             up && down ? "link"
             : up       ? "uplink"
                        : "downlink",
             " for ", duration);
  if (up) guest.player().uplink().cut(duration);
  if (down) guest.player().downlink().cut(duration);
  return duration;
}

void cut_uplink(Match& match, Guest& guest) { cut_link(match, guest, true, false); }
void cut_downlink(Match& match, Guest& guest) { cut_link(match, guest, false, true); }
void cut_both(Match& match, Guest& guest) { cut_link(match, guest, true, true); }

void delay_link(Match& match, Guest& guest) {
  const Time duration = disturbance(match, guest);
  if (duration == Time{}) return;
  const bool up = match.dice().chance(0.5);
  match.note("guest ", guest.index(), up ? "'s uplink" : "'s downlink", " is held for ", duration);
  (up ? guest.player().uplink() : guest.player().downlink()).hold(duration);
}

void freeze_client(Match& match, Guest& guest) {
  const Time duration = disturbance(match, guest);
  if (duration == Time{}) return;
  match.note("guest ", guest.index(), " freezes for ", duration);
  guest.player().freeze(duration);
}

void freeze_server(Match& match, Guest& /*guest*/) {
  match.freeze_server(match.dice().time(20ms, match.dice().chance(0.7) ? 240ms : 1500ms));
}

void resume(Match& match, Guest& guest) {
  if (!guest.gentle() && guest.player().reconnect())
    match.note("guest ", guest.index(), " resumes from a new address");
}

// The player.

void shoot(Match& match, Guest& guest) {
  match.note("guest ", guest.index(), " shoots between frames");
  guest.shoot();
}

void burst(Match& match, Guest& guest) {
  const int shots = match.dice().one_of({6, 20, 80});
  match.note("guest ", guest.index(), " starts a burst of ", shots, " requests");
  guest.start_burst(shots);
}

void hold_through_gap(Match& match, Guest& guest) {
  const auto button = static_cast<std::size_t>(match.dice().below(3));
  match.note("guest ", guest.index(), " holds button ", button);
  guest.hold_button(button, 2s);
  match.after(match.dice().time(0ms, 500ms), [&match, &guest] { cut_uplink(match, guest); });
}

void leave(Match& match, Guest& guest) {
  if (match.dice().chance(0.5)) shoot(match, guest);
  match.note("guest ", guest.index(), " leaves");
  guest.client().leave();
}

// The game.

void join(Match& match, Guest& /*guest*/) { match.join(); }

void kill(Match& match, Guest& guest) {
  if (!match.server().despawn(match.server().character(guest.id()))) return;
  match.note("guest ", guest.index(), " dies");
  const Time delay = match.dice().chance(0.5) ? Time{} : match.dice().time(1ms, 700ms);
  match.after(delay, [&match, &guest] { match.spawn(guest); });
}

void kill_in_outage(Match& match, Guest& guest) {
  const Time outage = cut_link(match, guest, true, match.dice().chance(0.3));
  match.after(match.dice().time(0ms, outage / 2), [&match, &guest] { kill(match, guest); });
}

void edit(Match& match, Guest& guest, Name what, const std::function<void(State&)>& change) {
  const CharacterId character = match.server().character(guest.id());
  State state;
  if (!match.server().state(character, state)) return;
  change(state);
  if (match.server().edit(character, state)) match.note("guest ", guest.index(), " is ", what);
}

void shove(Match& match, Guest& guest) {
  if (match.rig().shove(guest.player())) match.note("guest ", guest.index(), " is shoved");
}

void send_home(Match& match, Guest& guest) {
  edit(match, guest, "teleported", [](State& state) { teleport(state, {{0, 1, 0}, 90}); });
}

void stun(Match& match, Guest& guest) {
  const auto stunned = match.game().stunned;
  edit(match, guest, "stunned", [=](State& state) { state.set(stunned, true); });
  match.after(match.dice().time(200ms, 2s), [&match, &guest, stunned] {
    edit(match, guest, "no longer stunned", [=](State& state) { state.set(stunned, false); });
  });
}

void schedule_change(Match& match, Guest& /*guest*/) {
  Server& server = match.server();
  const Tick tick = server.tick() + 1 + match.ticks_in(match.dice().one_of({0ms, 100ms, 700ms}));
  if (match.dice().chance(0.5)) {
    WorldState world = *server.world(tick).state;
    world.set(match.game().ferry_start, tick);
    if (server.schedule(tick, world)) match.note("the ferry is to start on tick ", tick);
  } else {
    Tuning tuning = *server.world(tick).tuning;
    tuning.set(field::walk_speed, match.dice().between(3, 6));
    if (server.schedule(tick, tuning)) match.note("walk_speed is to change on tick ", tick);
  }
}

// It appears round or beside the guest, so that it is touched, and goes again a little later.
void build(Match& match, Guest& guest) {
  Server& server = match.server();
  State state;
  if (!server.state(server.character(guest.id()), state)) return;
  const Tick notice = 1 + match.ticks_in(match.dice().one_of({0ms, 100ms, 700ms}));
  const Vec3 place = state.get(field::position) + Vec3{match.dice().between(-1.5F, 1.5F), 0, 0};
  const auto body = server.add_body(server.tick() + notice, {place, {2, 0.8F, 2}, 20});
  if (!body) return;
  match.note("a body is to stand by guest ", guest.index(), " from tick ", server.tick() + notice);
  match.after(match.dice().time(0ms, 2s), [&match, notice, id = *body] {
    const Tick tick = match.server().tick() + notice;
    if (match.server().remove_body(tick, id)) match.note("a body is to go on tick ", tick);
  });
}

void hide(Match& match, Guest& guest) {
  const Guest* other = match.any_guest();
  if (other != &guest)
    match.hide(guest, match.server().character(other->id()), match.dice().chance(0.7));
}

void kick(Match& match, Guest& guest) {
  if (match.server().kick(guest.id(), kick_reason))
    match.note("guest ", guest.index(), " is kicked");
}

void change_level(Match& match, Guest& /*guest*/) { match.change_level(); }

void join_as_level_changes(Match& match, Guest& /*guest*/) {
  match.join();
  match.after(match.dice().time(0ms, 150ms), [&match] { match.change_level(); });
}

struct Action {
  Name name;
  int weight;
  void (*run)(Match&, Guest&);
};

constexpr auto actions = std::to_array<Action>({
    {"cut the uplink", 10, cut_uplink},
    {"cut the downlink", 6, cut_downlink},
    {"cut both ways", 6, cut_both},
    {"delay the link", 5, delay_link},
    {"freeze a client", 5, freeze_client},
    {"freeze the server", 2, freeze_server},
    {"resume", 5, resume},
    {"shoot", 5, shoot},
    {"burst", 3, burst},
    {"hold a button through a gap", 5, hold_through_gap},
    {"leave", 2, leave},
    {"join", 3, join},
    {"kill", 6, kill},
    {"kill in an outage", 4, kill_in_outage},
    {"shove", 6, shove},
    {"teleport", 3, send_home},
    {"stun", 6, stun},
    {"schedule a change", 7, schedule_change},
    {"add and remove a body", 6, build},
    {"hide", 5, hide},
    {"kick", 2, kick},
    {"change the level", 1, change_level},
    {"join as the level changes", 1, join_as_level_changes},
});

}  // namespace

void act(Match& match) {
  Guest* guest = match.any_guest();
  if (guest == nullptr) return match.join();
  int total = 0;
  for (const Action& action : actions) total += action.weight;
  int roll = match.dice().below(total);
  for (const Action& action : actions) {
    if ((roll -= action.weight) >= 0) continue;
    match.count(action.name);
    return action.run(match, *guest);
  }
}

std::vector<Name> action_names() {
  std::vector<Name> names(actions.size());
  std::ranges::transform(actions, names.begin(), &Action::name);
  return names;
}

}  // namespace surefoot::random_match
