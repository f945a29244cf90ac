#include "server/src/session/simulation.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

void count(const RanMove& ran, const State& state, ServerStats& stats) {
  ++(ran.move.filled ? stats.moves_filled : stats.moves_simulated);
  if (ran.result.refused) ++stats.moves_refused;
  if (ran.result.pushed) ++stats.contacts;
  ++stats.mode_ticks[static_cast<std::size_t>(state.get(field::mode)) % stats.mode_ticks.size()];
}

void move_counts(ServerStats& from, ServerStats& to) {
  to.moves_simulated += from.moves_simulated;
  to.moves_filled += from.moves_filled;
  to.moves_refused += from.moves_refused;
  to.contacts += from.contacts;
  for (std::size_t i = 0; i < to.mode_ticks.size(); ++i) to.mode_ticks[i] += from.mode_ticks[i];
  from = {};
}

}  // namespace

Simulation::Simulation(const ServerConfig& config, const MatchClock& clock,
                       const WorldHistory& history, CharacterTable& characters,
                       const Replicator& views, Report report)
    : config_(config),
      clock_(clock),
      history_(history),
      characters_(characters),
      views_(views),
      report_(std::move(report)),
      jobs_(config) {
  for (Job& job : jobs_.all()) job.ran.resize(max_moves_a_tick + 1);
}

void Simulation::run(ServerStats& stats) {
  const auto slots = characters_.slots();
  jobs_.share_out(slots.size(), [&](Job& job, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      if (slot + 2 < end && slots[slot + 2]) slots[slot + 2]->prefetch_self();
      if (slot + 1 < end && slots[slot + 1]) slots[slot + 1]->prefetch_move();
      if (slots[slot]) run_moves(*slots[slot], job);
      // Alone, a job can report at once, and so works in the same few cache lines throughout.
      if (jobs_.single()) report(job);
    }
  });
  for (Job& job : jobs_.all()) {
    report(job);
    move_counts(job.stats, stats);
  }
}

void Simulation::run_moves(Character& character, Job& job) const {
  for (int i = 0; i < max_moves_a_tick; ++i) {
    if (job.to_report == job.ran.size()) job.ran.emplace_back();
    RanMove& ran = job.ran[job.to_report];
    if (!character.prepare(clock_.tick(), clock_.timeline(), history_, ran)) return;
    if (config_.player_contact) views_.find_contacts(character, ran.view, ran.move);
    character.run(history_, ran);
    count(ran, character.state(), job.stats);
    if (config_.observer || ran.result.event_count > 0 || ran.move.request_count > 0 ||
        ran.move.effect_count > 0 || ran.failure || character.agreement().owes_events()) {
      ran.character = character.handle();
      copy_used(history_.rules(), character.state(), ran.state);
      ++job.to_report;
    }
  }
}

void Simulation::report(Job& job) const {
  for (const RanMove& ran : std::span(job.ran).first(job.to_report))
    report_(*characters_.find(ran.character), ran);
  job.to_report = 0;
}

}  // namespace surefoot::detail
