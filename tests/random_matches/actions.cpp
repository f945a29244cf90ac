#include "tests/random_matches/actions.hpp"

#include <algorithm>
#include <array>

#include "tests/random_matches/entity_actions.hpp"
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

/// Sets one field, and checks that no other changes, then or later.
template <class T, Scope S>
void schedule_one(Match& match, const Guest& guest, Field<T, S> field, T value) {
  Server& server = match.server();
  const auto values_on = [&](Tick tick) {
    if constexpr (S == Scope::tuning) {
      return *server.world(tick).tuning;
    } else {
      return *server.world(tick).state;
    }
  };
  const Tick tick = server.tick() + 1 + match.ticks_in(match.dice().one_of({0ms, 100ms, 700ms}));
  const Tick later = tick + match.ticks_in(1s);
  const Values<S> earlier = values_on(tick - 1);
  Values<S> then = values_on(tick);
  Values<S> last = values_on(later);
  if (!server.schedule(tick, field, value)) return;
  match.note("one field is to change on tick ", tick);
  then.set(field, value);
  last.set(field, values_on(later).get(field));
  if (values_on(tick - 1) != earlier || values_on(tick) != then || values_on(later) != last)
    match.fail("one field is scheduled alone", guest, "not for tick ", tick);
}

void schedule_field(Match& match, Guest& guest) {
  const int which = match.dice().below(3);
  if (which == 0) return schedule_one(match, guest, match.game().ferry_start, match.tick());
  schedule_one(match, guest, which == 1 ? field::gravity : field::walk_speed,
               match.dice().between(4, 12));
}

When any_urgency(Match& match) {
  return match.dice().chance(0.2) && !match.setup().quiet ? When::now : When::predicted;
}

void give(Match& match, Guest& guest, const Effect& effect) {
  const When when = any_urgency(match);
  match.note("guest ", guest.index(), " is given ", match.game().rules.name(effect.kind),
             when == When::now ? ", now" : "");
  match.affect(guest, effect, when);
}

Effect any_mark(Match& match) {
  return {match.game().mark, bytes_of(std::int32_t{match.dice().below(10'000)})};
}

void mark(Match& match, Guest& guest) { give(match, guest, any_mark(match)); }
void retune(Match& match, Guest& guest) { give(match, guest, {effect::retune}); }

void launch(Match& match, Guest& guest) {
  const Vec3 way = look_direction(match.dice().between(-180, 180), 40);
  give(match, guest, {effect::launch, bytes_of(way * 7)});
}

void flood(Match& match, Guest& guest) {
  const int count = match.dice().one_of({5, 20, 70});
  match.note("guest ", guest.index(), " is given ", count, " marks");
  for (int i = 0; i < count; ++i) match.affect(guest, any_mark(match), When::predicted);
}

/// Effects meet the start of an outage, a teleport, a death or a departure.
void affect_and_interrupt(Match& match, Guest& guest) {
  mark(match, guest);
  retune(match, guest);
  const auto interrupt =
      match.dice().one_of({cut_uplink, cut_downlink, resume, send_home, kill, leave});
  match.after(match.dice().time(0ms, 200ms), [&match, &guest, interrupt] {
    interrupt(match, guest);
    mark(match, guest);
  });
}

/// A full set of entities meets a correction, an outage, a death or a departure.
void swarm_and_interrupt(Match& match, Guest& guest) {
  release_swarm(match, guest);
  const auto interrupt =
      match.dice().one_of({shove, edit_entity, remove_entity, cut_uplink, resume, kill, leave});
  match.after(match.dice().time(200ms, 1s),
              [&match, &guest, interrupt] { interrupt(match, guest); });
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

/// What a match must be, for an action to happen in it.
struct Needs {
  bool armed = false;
  bool noisy = false;  // not quiet

  bool met_by(const MatchSetup& setup) const {
    return (!armed || setup.armed) && (!noisy || !setup.quiet);
  }
};

constexpr Needs noisy{.noisy = true};

struct Action {
  Name name;
  int weight;
  void (*run)(Match&, Guest&);
  Needs needs = {};
};

constexpr auto actions = std::to_array<Action>({
    {"cut the uplink", 10, cut_uplink, noisy},
    {"cut the downlink", 6, cut_downlink},
    {"cut both ways", 6, cut_both, noisy},
    {"delay the link", 5, delay_link},
    {"freeze a client", 5, freeze_client, noisy},
    {"freeze the server", 2, freeze_server, noisy},
    {"resume", 5, resume},
    {"shoot", 5, shoot},
    {"burst", 3, burst},
    {"hold a button through a gap", 5, hold_through_gap, noisy},
    {"leave", 2, leave},
    {"join", 3, join},
    {"kill", 6, kill},
    {"kill in an outage", 4, kill_in_outage, noisy},
    {"shove", 6, shove, noisy},
    {"teleport", 3, send_home, noisy},
    {"stun", 6, stun, noisy},
    {"schedule a change", 7, schedule_change, noisy},
    {"add and remove a body", 6, build, noisy},
    {"schedule one field", 6, schedule_field, noisy},
    {"mark", 8, mark},
    {"launch", 8, launch},
    {"retune", 6, retune},
    {"flood with effects", 3, flood},
    {"interrupt effects", 8, affect_and_interrupt, noisy},
    {"hide", 5, hide},
    {"kick", 2, kick},
    {"change the level", 1, change_level},
    {"join as the level changes", 1, join_as_level_changes},
    {"release a swarm", 4, release_swarm, {.armed = true}},
    {"place a turret", 6, place_turret, {.armed = true}},
    {"interrupt a swarm", 8, swarm_and_interrupt, {.armed = true, .noisy = true}},
    {"edit an entity", 8, edit_entity, {.armed = true, .noisy = true}},
    {"remove an entity", 6, remove_entity, {.armed = true, .noisy = true}},
});

}  // namespace

void act(Match& match) {
  Guest* guest = match.any_guest();
  if (guest == nullptr) return match.join();
  const auto weight_of = [&](const Action& action) {
    return action.needs.met_by(match.setup()) ? action.weight : 0;
  };
  int total = 0;
  for (const Action& action : actions) total += weight_of(action);
  int roll = match.dice().below(total);
  for (const Action& action : actions) {
    if ((roll -= weight_of(action)) >= 0) continue;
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
