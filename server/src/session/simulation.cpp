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
  to.entities += from.entities;  // a fall wraps round
  to.entities_spawned += from.entities_spawned;
  for (std::size_t i = 0; i < to.mode_ticks.size(); ++i) to.mode_ticks[i] += from.mode_ticks[i];
  from = {};
}

}  // namespace

Simulation::Simulation(const ServerConfig& config, const MatchClock& clock,
                       const WorldHistory& history, CharacterTable& characters, Replicator& views,
                       const LastPoses& poses, Report report)
    : config_(config),
      clock_(clock),
      history_(history),
      characters_(characters),
      views_(views),
      report_(std::move(report)),
      jobs_(config) {
  for (Job& job : jobs_.all()) {
    job.ran.resize(max_moves_a_tick + 1);
    job.surroundings = std::make_unique<MoveSurroundings>(history, views, poses);
  }
}

std::size_t Simulation::run(ServerStats& stats) {
  const auto slots = characters_.slots();
  jobs_.share_out(slots.size(), [&](Job& job, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      prefetch_ahead(slots.subspan(slot, end - slot));
      if (!slots[slot]) continue;
      run_moves(*slots[slot], job);
      views_.note_pose(*slots[slot]);
      // Alone, a job can report at once, and so works in the same few cache lines throughout.
      if (jobs_.single()) report(job);
    }
  });
  std::size_t queries = 0;
  for (Job& job : jobs_.all()) {
    report(job);
    move_counts(job.stats, stats);
    queries += job.surroundings->take_query_count();
  }
  return queries;
}

// Each step reads what the one before it fetched, a character earlier.
void Simulation::prefetch_ahead(std::span<const Pooled<Character>> rest) const {
  const auto ahead = [&](std::size_t by) { return by < rest.size() ? rest[by].get() : nullptr; };
  if (const Character* const character = ahead(4)) character->prefetch_self();
  if (const Character* const character = ahead(3); character != nullptr && character->owner()) {
    const Entities* const entities = character->entities();
    character->prefetch_move();
    if (entities != nullptr) prefetch(entities, 2 * sizeof(Entity));
    if (config_.player_contact || entities != nullptr)
      views_.viewer(character->owner()).prefetch_self();
  }
  if (const Character* const character = ahead(2)) prefetch_view(*character);
  if (const Character* const character = ahead(1); character != nullptr && config_.player_contact) {
    if (const std::optional<std::int64_t> snapshot = character->moves().next_snapshot())
      views_.viewer(character->owner()).prefetch_contacts(views_.ring(), *snapshot);
  }
}

void Simulation::prefetch_view(const Character& character) const {
  const bool flies = character.entities() != nullptr && !character.entities()->all().empty();
  if (!flies && !config_.player_contact) return;
  if (const std::optional<std::int64_t> snapshot = character.moves().next_snapshot()) {
    const Viewer& viewer = views_.viewer(character.owner());
    flies ? viewer.prefetch_frames(*snapshot) : viewer.prefetch_sent(*snapshot);
  }
}

void Simulation::run_moves(Character& character, Job& job) const {
  for (int i = 0; i < max_moves_a_tick; ++i) {
    if (job.to_report == job.ran.size()) job.ran.emplace_back();
    RanMove& ran = job.ran[job.to_report];
    if (!character.prepare(clock_.tick(), clock_.timeline(), history_, ran)) return;
    run_move(character, ran, job);
    const StepOutputs& outputs = job.surroundings->outputs();
    if (config_.observer || ran.result.event_count > 0 || ran.move.request_count > 0 ||
        ran.move.effect_count > 0 || ran.failure || character.agreement().owes_events() ||
        outputs.event_count + outputs.hit_count > 0) {
      keep(character, outputs, ran);
      ++job.to_report;
    }
  }
}

void Simulation::run_move(Character& character, RanMove& ran, Job& job) const {
  if (config_.player_contact) views_.find_contacts(character, ran.view, ran.move);
  Others& others = job.surroundings->others_for(character, ran);
  if (config_.observer || config_.self_check) {
    ran.answers.clear();
    others.log_to(&ran.answers);
  }
  const Entities* const entities = character.entities();
  const EntityList::Mark before =
      entities != nullptr ? EntityList::mark(*entities) : EntityList::Mark();
  character.run(history_, ran, others, job.surroundings->outputs());
  count(ran, character.state(), job.stats);
  if (entities == nullptr) return;
  job.stats.entities += std::uint64_t{entities->all().size()} - before.count;
  job.stats.entities_spawned += entities->spawned() - before.spawned;
}

void Simulation::keep(const Character& character, const StepOutputs& outputs, RanMove& ran) const {
  ran.character = character.handle();
  copy_used(history_.rules(), character.state(), ran.state);
  ran.entity_events.assign(outputs.events.data(), outputs.events.data() + outputs.event_count);
  ran.hits.assign(outputs.hits.data(), outputs.hits.data() + outputs.hit_count);
  if (config_.observer && character.entities() != nullptr)
    ran.entities.assign(1, *character.entities());
}

void Simulation::report(Job& job) const {
  for (const RanMove& ran : std::span(job.ran).first(job.to_report))
    report_(*characters_.find(ran.character), ran);
  job.to_report = 0;
}

}  // namespace surefoot::detail
