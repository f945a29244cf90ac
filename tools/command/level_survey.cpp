#include "tools/command/level_survey.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "shared/src/core/random.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot::cli {
namespace {

// Short runs keep each script short. Each starts afresh, as `surefoot sim` does.
constexpr int run_seconds = 20;
constexpr int climb_seconds = 8;
constexpr float cell_size = 2;
constexpr int start_candidates = 8;
constexpr std::size_t max_marker_starts = 100;
constexpr float max_marker_height = 3;

float place_radius(FaultKind kind) { return kind == FaultKind::fell_out ? 10 : 2; }

// Starting where bots have seldom been spreads them far faster than wandering does.
class Frontier {
 public:
  void visit(Vec3 feet) {
    const auto index = [](float at) { return static_cast<int>(std::floor(at / cell_size)); };
    const auto [entry, is_new] =
        indices_.try_emplace({index(feet.x), index(feet.y), index(feet.z)}, cells_.size());
    if (is_new) cells_.emplace_back();
    cells_[entry->second].feet = feet;
    ++cells_[entry->second].visits;
  }

  Vec3 seldom_visited(detail::Random& random) {
    Cell* best = nullptr;
    for (int i = 0; i < start_candidates; ++i) {
      Cell& cell = cells_[random.next() % cells_.size()];
      if (best == nullptr || cell.visits < best->visits) best = &cell;
    }
    return best->feet;
  }

  std::size_t size() const { return cells_.size(); }
  Vec3 place(std::size_t cell) const { return cells_[cell].feet; }

 private:
  struct Cell {
    Vec3 feet;
    Tick visits = 0;
  };
  std::map<std::array<int, 3>, std::size_t> indices_;
  std::vector<Cell> cells_;
};

// The bot asks for prone only by holding crouch, so its inputs are the whole story.
std::string script_of(const Rules& rules, const std::vector<Input>& inputs) {
  std::string script;
  Input before = rules.initial<Scope::input>();
  for (std::size_t tick = 0; tick < inputs.size(); ++tick) {
    const Input& now = inputs[tick];
    const std::string time = std::to_string(tick) + "t ";
    const auto write_pair = [&](Name verb, InputField<float> a, InputField<float> b) {
      if (now.get(a) == before.get(a) && now.get(b) == before.get(b)) return;
      script.append(time).append(verb).append(" ").append(exact_text(now.get(a)));
      script.append(" ").append(exact_text(now.get(b))).append("\n");
    };
    write_pair("move", field::forward, field::right);
    write_pair("look", field::yaw, field::pitch);
    for (const Flag button : {flag::jump, flag::crouch, flag::sprint}) {
      if (held(now, button) == held(before, button)) continue;
      script.append(time).append(held(now, button) ? "press " : "release ");
      script.append(rules.name(button)).append("\n");
    }
    before = now;
  }
  return script + std::to_string(inputs.size()) + "t end\n";
}

struct Run {
  Vec3 spawn;
  std::vector<Input> inputs;
  std::optional<Fault> fault;
};

void add_fault(const Rules& rules, const Fault& fault, const Run& run, Survey& survey) {
  ++survey.faults[static_cast<std::size_t>(fault.kind)];
  std::size_t of_this_kind = 0;
  for (FaultPlace& place : survey.places) {
    if (place.fault.kind != fault.kind) continue;
    ++of_this_kind;
    if (length(place.fault.where - fault.where) > place_radius(fault.kind)) continue;
    ++place.count;
    const bool better = fault.depth > place.fault.depth ||
                        (fault.depth == place.fault.depth && fault.tick < place.fault.tick);
    if (better) place = {fault, place.count, run.spawn, script_of(rules, run.inputs)};
    return;
  }
  if (of_this_kind < max_places_of_a_kind) {
    survey.places.push_back({fault, 1, run.spawn, script_of(rules, run.inputs)});
  }
}

Run play_run(const World& world, const LevelGauge& gauge, Vec3 spawn, const Pilot& bot,
             Frontier& frontier, Survey& survey) {
  Run run{spawn};
  const State start = spawn_state(world, {spawn});
  LevelJudge judge(gauge, start);
  const Pilot pilot = [&](const World& now, Tick tick, const State& state,
                          surefoot::Command& command) {
    bot(now, tick, state, command);
    command.last = run.fault.has_value() || judge.killed();
  };
  simulate(world, start, pilot, run_seconds * world.tick_rate, [&](const Change& moved) {
    if (run.fault || judge.killed()) return;
    const State& state = *moved.state;
    run.inputs.push_back(moved.move->input);
    run.fault = judge.judge(moved);
    ++survey.ticks;
    ++survey.mode_ticks[static_cast<std::size_t>(state.get(field::mode))];
    const bool could_spawn = state.get(field::mode) == mode::walking &&
                             state.get(field::stance) == Stance::stand &&
                             state.get(field::base) == BodyId{};
    if (could_spawn && !run.fault) frontier.visit(state.get(field::position));
  });
  return run;
}

Run try_climb(const World& world, const LevelGauge& gauge, Vec3 spawn, float yaw) {
  Run run{spawn};
  const State start = spawn_state(world, {spawn});
  LevelJudge judge(gauge, start);
  bool over = false;
  const Pilot bot = climbing_bot(yaw);
  const Pilot pilot = [&](const World& now, Tick tick, const State& state,
                          surefoot::Command& command) {
    bot(now, tick, state, command);
    command.last = command.last || over;
  };
  simulate(world, start, pilot, climb_seconds * world.tick_rate, [&](const Change& moved) {
    over = over || moved.state->get(field::teleports) != start.get(field::teleports);
    if (over) return;
    run.inputs.push_back(moved.move->input);
    run.fault = judge.judge_climb(moved);
    over = run.fault.has_value();
  });
  return run;
}

// A roaming bot turns away from most walls, so each place that one found gets a climber of its own.
void try_walls(const World& world, const LevelGauge& gauge, Vec3 feet, Survey& survey) {
  for (const float yaw : walls_near(gauge, *world.tuning, feet)) {
    const Run run = try_climb(world, gauge, feet, yaw);
    ++survey.climbs_tried;
    if (run.fault) add_fault(*world.rules, *run.fault, run, survey);
  }
}

// The spawns, and then the markers: a gate's exit or a pickup may be where no bot would roam to. A
// marker may stand for anything, so one in a wall or high in the air is passed over.
std::vector<Spawn> starts_of(const World& world, const LevelGauge& gauge) {
  std::vector<Spawn> starts = world.level->spawns;
  const std::size_t most = starts.size() + max_marker_starts;
  const float radius = world.tuning->get(field::radius);
  const float height = world.tuning->get(field::stand_height);
  for (const Marker& marker : world.level->markers) {
    if (starts.size() == most) break;
    const Vec3 raised = marker.position + Vec3{0, 0.05F, 0};
    if (gauge.clearance({raised, radius, height}, 1) > 0 &&
        gauge.crosses(raised, raised - Vec3{0, max_marker_height, 0})) {
      starts.push_back({marker.position});
    }
  }
  return starts;
}

}  // namespace

Survey survey_level(const World& world, Tick ticks, std::uint64_t seed,
                    const std::function<void(double)>& progress) {
  const LevelGauge gauge(world.level->mesh->triangles);
  const std::vector<Spawn> spawns = starts_of(world, gauge);
  detail::Random random(seed);
  Frontier frontier;
  Survey survey;
  for (std::size_t runs = 0; survey.ticks < ticks; ++runs) {
    const bool from_spawn = runs < spawns.size() || frontier.size() == 0;
    const Vec3 spawn =
        from_spawn ? spawns[runs % spawns.size()].position : frontier.seldom_visited(random);
    const Run run = play_run(world, gauge, spawn, roaming_bot(random.next()), frontier, survey);
    if (run.fault) add_fault(*world.rules, *run.fault, run, survey);
    while (survey.cells_visited < frontier.size()) {
      try_walls(world, gauge, frontier.place(survey.cells_visited++), survey);
    }
    if (progress) progress(static_cast<double>(survey.ticks) / static_cast<double>(ticks));
  }
  std::stable_sort(survey.places.begin(), survey.places.end(),
                   [](const FaultPlace& a, const FaultPlace& b) {
                     return std::pair(a.fault.kind, b.count) < std::pair(b.fault.kind, a.count);
                   });
  return survey;
}

std::string exact_text(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr};
}

}  // namespace surefoot::cli
