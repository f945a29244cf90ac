// surefoot-microbench: a sweep, a replay and the codecs, on moves that a bot made on the course.
#include <benchmark/benchmark.h>

#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/protocol/pose_codec.hpp"
#include "surefoot/mesh_level.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t recorded_moves = 3600;
constexpr std::size_t replayed_moves = 30;
constexpr std::size_t moves_in_a_packet = 10;  // a round trip of 150 ms
constexpr std::size_t poses_in_a_snapshot = 64;
constexpr std::size_t snapshot_gap = 12;  // ticks back to the snapshot last acknowledged
constexpr std::size_t input_words = field::buttons.slot + 1;

struct Played {
  Input input;
  std::vector<Request> requests;
  State state;
  PackedPose pose;
};

struct Recording {
  Recording() {
    const State start = spawn_state(world, history.level().spawns.front());
    simulate(world, start, roaming_bot(1), recorded_moves, [&](const Change& change) {
      const Move& move = *change.move;
      const State& state = *change.state;
      moves.push_back({move.input,
                       {move.requests.begin(), move.requests.end()},
                       state,
                       pack_pose(history, CharacterId{1}, state, change.result->capsule,
                                 change.tick, 0, state.get(field::base))});
    });
  }

  WorldHistory history{Rules(), *make_level(builtin_course()), Rules().initial<Scope::tuning>(),
                       60};
  World world = history.at(0);
  std::vector<Played> moves;  // element 0 is tick 1
};

const Recording& recording() {
  static const Recording once;
  return once;
}

// Walks through the recording, leaving `span` moves after each place.
std::size_t next_place(std::size_t place, std::size_t span) {
  return (place + 7) % (recorded_moves - span);
}

void sweep(benchmark::State& run) {
  const Recording& played = recording();
  const Collision& collision = played.history.level().collision;
  std::size_t at = 0;
  for ([[maybe_unused]] auto iteration : run) {
    const State& state = played.moves[at = next_place(at, 0)].state;
    const Sweep path{capsule_of(state, *played.world.tuning),
                     state.get(field::velocity) / 60 - Vec3{0, 0.1F, 0}};
    Hit hit;
    benchmark::DoNotOptimize(
        collision.sweep(collision.user, {static_cast<Tick>(at + 1)}, path, hit));
  }
}
BENCHMARK(sweep);

void replay_30_moves(benchmark::State& run) {
  const Recording& played = recording();
  std::array<State, replayed_moves> saved;
  StepResult result;
  std::size_t at = 0;
  for ([[maybe_unused]] auto iteration : run) {
    State state = played.moves[at = next_place(at, replayed_moves)].state;
    for (std::size_t i = 0; i < replayed_moves; ++i) {
      const Played& move = played.moves[at + 1 + i];
      step(state, {static_cast<Tick>(at + 2 + i), move.input, move.requests}, played.world, result);
      saved[i] = state;
    }
    benchmark::DoNotOptimize(saved);
    if (state != played.moves[at + replayed_moves].state) run.SkipWithError("the replay differs");
  }
}
BENCHMARK(replay_30_moves);

void write_moves(BitWriter& out, std::size_t at) {
  out.clear();
  const auto newest = static_cast<Tick>(at + moves_in_a_packet);
  MoveWriter writer(out, {.count = moves_in_a_packet, .newest = newest}, input_words);
  for (std::size_t i = moves_in_a_packet; i-- > 0;) writer.write({recording().moves[at + i].input});
}

// The bot at different times stands in for different characters.
Baseline baseline_of(std::size_t at, std::size_t character) {
  return {recording().moves[at + 20 * character].pose, snapshot_gap, 60};
}
constexpr std::size_t snapshot_span = 20 * poses_in_a_snapshot + snapshot_gap;

void write_poses(BitWriter& out, std::size_t at) {
  out.clear();
  for (std::size_t i = 0; i < poses_in_a_snapshot; ++i) {
    PoseWriter code;
    write_pose(code, baseline_of(at + snapshot_gap, i).pose, baseline_of(at, i));
    out.pieces(code.pieces());
  }
}

void encode(benchmark::State& run, void (*write)(BitWriter&, std::size_t)) {
  BitWriter out;
  std::size_t at = 0;
  double bytes = 0;
  for ([[maybe_unused]] auto iteration : run) {
    write(out, at = next_place(at, snapshot_span));
    benchmark::DoNotOptimize(out);
    bytes += static_cast<double>(out.bytes().size());
  }
  run.counters["bytes"] = {bytes, benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(encode, 10_moves, write_moves);
BENCHMARK_CAPTURE(encode, 64_poses, write_poses);

bool read_moves(Bytes bytes, std::size_t at) {
  MoveReader reader(bytes, input_words, static_cast<Tick>(at), 0);
  for (std::size_t i = 1; i < moves_in_a_packet; ++i) benchmark::DoNotOptimize(reader.read());
  return reader.read().input == recording().moves[at].input && reader.ok();
}

bool read_poses(Bytes bytes, std::size_t at) {
  BitReader in(bytes);
  for (std::size_t i = 0; i < poses_in_a_snapshot; ++i) {
    benchmark::DoNotOptimize(read_pose(in, baseline_of(at, i)));
  }
  return in.ok();
}

void decode(benchmark::State& run, void (*write)(BitWriter&, std::size_t),
            bool (*read)(Bytes, std::size_t)) {
  std::vector<BitWriter> packets(recorded_moves - snapshot_span);
  for (std::size_t at = 0; at < packets.size(); ++at) write(packets[at], at);
  std::size_t at = 0;
  for ([[maybe_unused]] auto iteration : run) {
    at = next_place(at, snapshot_span);
    if (!read(packets[at].bytes(), at)) run.SkipWithError("the packet did not decode");
  }
}
BENCHMARK_CAPTURE(decode, 10_moves, write_moves, read_moves);
BENCHMARK_CAPTURE(decode, 64_poses, write_poses, read_poses);

}  // namespace
}  // namespace surefoot::detail

BENCHMARK_MAIN();
