// The match's clock, and running each character's moves.
#include "server/src/session/config.hpp"
#include "server/src/session/session.hpp"
#include "shared/src/protocol/rule_list.hpp"

namespace surefoot::detail {
namespace {

/// A server further behind than this gives up the lost time, which bounds its catching up.
constexpr Time longest_catch_up = 250ms;

Timeline timeline_of(const ServerConfig& config) {
  Timeline timeline{config.tick_rate, std::min(config.snapshot_rate, config.tick_rate)};
  timeline.wait_ticks = timeline.ticks_in(config.wait_limit);
  timeline.rewind_ticks = timeline.ticks_in(config.rewind_limit);
  return timeline;
}

void count(const RanMove& ran, const State& state, ServerStats& stats) {
  ++(ran.move.filled ? stats.moves_filled : stats.moves_simulated);
  if (ran.result.refused) ++stats.moves_refused;
  if (ran.result.pushed) ++stats.contacts;
  ++stats.mode_ticks[static_cast<std::size_t>(state.get(field::mode)) % max_modes];
}

void move_counts(ServerStats& from, ServerStats& to) {
  to.moves_simulated += from.moves_simulated;
  to.moves_filled += from.moves_filled;
  to.moves_refused += from.moves_refused;
  to.contacts += from.contacts;
  for (std::size_t i = 0; i < max_modes; ++i) to.mode_ticks[i] += from.mode_ticks[i];
  from = {};
}

}  // namespace

ServerSession::ServerSession(const Rules& rules, const Level& level, ServerConfig settings)
    : status(check_server(rules, level, settings)),
      config(status ? std::move(settings) : ServerConfig{}),
      timeline(timeline_of(config)),
      history(rules, level, config.tuning.value_or(rules.initial<Scope::tuning>()),
              config.tick_rate),
      shown(rules),
      rule_lines(rule_list(rules)),
      rules_hash(rule_hash(rule_lines)),
      tick(config.first_tick),
      ring(timeline.history_ticks()),
      jobs_(config.parallel_for ? static_cast<std::size_t>(config.jobs) : 1) {
  closed_peers_.fill(PeerId{~std::uint64_t{0}});
  for (Job& job : jobs_) {
    job.ran.resize(max_moves_a_tick + 1);
    job.plain.reserve(max_unreliable_size);
    job.snapshot.mutable_poses()->reserve(max_unreliable_size);
    job.snapshot.mutable_authority()->reserve(max_unreliable_size);
  }
  moves_.mutable_packed()->reserve(max_unreliable_size);
}

void ServerSession::set_time(Time caller_time) {
  if (!origin) origin = caller_time - timeline.time_of(tick);
  now = std::max(now, caller_time - *origin);
  if (const Time due = timeline.time_of(tick + 1); now - due > longest_catch_up) {
    *origin += now - due;
    now = due;
  }
}

bool ServerSession::run_tick() {
  if (now < timeline.time_of(tick + 1)) return false;
  ++tick;
  ++stats.ticks;
  history.forget_before(tick - ring.depth());
  watch_clients();

  share_out(characters.size(), [&](Job& job, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      if (slot + 2 < end && characters[slot + 2]) characters[slot + 2]->prefetch_self();
      if (slot + 1 < end && characters[slot + 1]) characters[slot + 1]->prefetch_move();
      if (characters[slot]) run_moves(slot, job);
      // Alone, a job can report at once, and so works in the same few cache lines throughout.
      if (jobs_.size() == 1) report(job);
    }
  });
  for (Job& job : jobs_) {
    report(job);
    move_counts(job.stats, stats);
  }
  record_poses();
  send_snapshots();
  return true;
}

void ServerSession::run_moves(std::size_t slot, Job& job) {
  Character& character = *characters[slot];
  for (int i = 0; i < max_moves_a_tick; ++i) {
    if (job.reported == job.ran.size()) job.ran.emplace_back();
    RanMove& ran = job.ran[job.reported];
    if (!character.prepare(tick, timeline, history, ran)) return;
    if (character.owner != nullptr) {
      ran.view.client = character.owner_id;
      if (Frame frame; config.player_contact && ran.view.held != 0 &&
                       within_rewind(character.owner->viewer->timeline(), ran.view) &&
                       character.owner->viewer->frame(ring, ran.view.snapshot, frame)) {
        find_contacts(history, frame, character.id, ran.move);
      }
    }
    character.run(history, ran);
    count(ran, character.state(), job.stats);
    if (config.observer || ran.result.event_count > 0 || ran.move.request_count > 0 ||
        ran.failure) {
      ran.slot = slot;
      ran.state = character.state();
      ++job.reported;
    }
  }
}

void ServerSession::report(Job& job) {
  for (const RanMove& ran : std::span(job.ran).first(job.reported)) {
    const Character& character = *characters[ran.slot];
    const Tick at = ran.move.tick;
    if (config.observer) {
      const Move move = ran.move.move();
      config.observer({Change::Kind::moved,
                       character.id,
                       ran.view.client,
                       at,
                       history.at(at),
                       &ran.state,
                       &move,
                       nullptr,
                       {},
                       &ran.result});
    }
    for (std::size_t i = 0; i < ran.move.request_count; ++i) report_request(character, ran, i);
    for (const StepEvent& emitted : std::span(ran.result.events).first(ran.result.event_count)) {
      events.push({.kind = ServerEvent::Kind::step,
                   .client = ran.view.client,
                   .character = character.id,
                   .tick = at,
                   .id = emitted.id,
                   .bytes = emitted.payload.bytes(),
                   .state = ran.state,
                   .input = ran.move.input,
                   .view = ran.view});
    }
    if (ran.failure) {
      events.push({.kind = ServerEvent::Kind::self_check,
                   .client = ran.view.client,
                   .character = character.id,
                   .tick = ran.failure->tick,
                   .text = ran.failure->text});
    }
  }
  job.reported = 0;
}

void ServerSession::report_request(const Character& character, const RanMove& ran,
                                   std::size_t index) {
  const Request& request = ran.move.requests[index];
  const Tick made = character.requests()[ran.first_request + index].tick;
  const bool late = made < ran.move.tick;
  const bool granted = ran.result.granted[index];
  ++stats.requests_run;
  if (late) ++stats.requests_late;
  if (!granted) ++stats.requests_refused;
  Outcome outcome = late ? Outcome::late : Outcome::applied;
  if (!granted) outcome = request.expired ? Outcome::expired : Outcome::refused;
  events.push({.kind = ServerEvent::Kind::request,
               .client = ran.view.client,
               .character = character.id,
               .tick = ran.move.tick,
               .request = request.kind,
               .outcome = outcome});
  if (character.owner == nullptr) return;
  outcome_.set_character(static_cast<std::uint32_t>(character.id));
  outcome_.set_tick(made);
  outcome_.set_kind(static_cast<std::int32_t>(request.kind));
  outcome_.set_outcome(static_cast<std::int32_t>(outcome));
  send_control(*character.owner, wire::OUTCOME, outcome_);
}

void ServerSession::record_poses() {
  ring.begin(tick, characters.size(), tick - timeline.snapshot_ticks() + 1);
  for (std::size_t slot = 0; slot < characters.size(); ++slot) {
    if (characters[slot] && characters[slot]->finished()) remove(*characters[slot]);
    const Character* character = characters[slot].get();
    if (character == nullptr) {
      ring.put_nobody(slot);
      continue;
    }
    const Tick trail = character->has_moved() ? tick - character->tick() : 0;
    ring.put(slot,
             pack_pose(history, shown, character->id, character->state(), tick - trail, trail,
                       character->drawn_base(history)),
             character->state().get(field::position));
  }
}

void ServerSession::notify(Change::Kind kind, const Character& character) const {
  if (!config.observer) return;
  config.observer({kind, character.id, character.owner_id, character.tick(),
                   history.at(character.tick()), &character.state()});
}

}  // namespace surefoot::detail
