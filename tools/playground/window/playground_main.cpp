// The playground's frame loop. Like a game, it uses only Surefoot's public headers.
#include <cstdio>
#include <thread>
#include <utility>

#include "tools/playground/saving.hpp"
#include "tools/playground/window/overlay.hpp"
#include "tools/playground/window/panel.hpp"
#include "tools/playground/window/scene.hpp"
#include "tools/playground/window/window.hpp"

namespace surefoot::playground {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Time message_time = 8s;
/// For a display that does not pace us.
constexpr Time shortest_frame = 4ms;

int fail(const Status& status, int exit_status) {
  std::fprintf(stderr, "error: %s\n", status.message().c_str());
  return exit_status;
}

class Playground {
 public:
  explicit Playground(const Setup& setup) : setup_(setup), settings_(initial_settings(setup)) {
    if (setup.config.first_person) camera_.enter_first_person();
  }

  int run() {
    if (const Status status = controls_.bind(setup_); !status) return fail(status, 2);
    if (const Status status = restart(); !status) return fail(status, 2);
    Status status = window_.open(setup_.options.width, setup_.options.height);
    if (status) status = painter_.open(*setup_.level.mesh, setup_.config.show_markers);
    if (!status) return fail(status, 1);
    Wishes wishes;
    for (now_ = Clock::now(); !wishes.quit;) {
      std::this_thread::sleep_until(now_ + shortest_frame);
      const auto before = std::exchange(now_, Clock::now());
      wishes = frame(now_ - before);
      grant(wishes);
    }
    return play_->ended().empty() ? 0 : fail(Status::error(play_->ended()), 1);
  }

 private:
  Status restart() {
    auto started = start_play(setup_, settings_);
    if (started) play_ = std::move(*started);
    return started.status();
  }

  Wishes frame(Time elapsed) {
    const float seconds = std::chrono::duration<float>(elapsed).count();
    Wishes wishes;
    const std::vector<Input> inputs = controls_.read(seconds, camera_, settings_, wishes);
    for (const Request& request : wishes.requests) complain(play_->request(request));
    play_->advance(elapsed, inputs, settings_);
    if (const auto yaw = play_->new_facing()) camera_.face(*yaw);

    const World world = play_->client().world();
    const Cast cast = play_->cast(settings_);
    if (cast.self) {
      watched_ = cast.self->capsule;
      watched_eye_ = cast.eye;
    } else if (watched_.radius == 0) {
      const Spawn spawn = setup_.level.spawns.empty() ? Spawn{} : setup_.level.spawns.front();
      watched_ = capsule_of(spawn_state(world, spawn), *world.tuning);
      watched_eye_ = {plain_eye(watched_)};
    }
    camera_.follow(world, cast.body_time.tick, watched_, watched_eye_, seconds);

    window_.begin_frame();
    painter_.begin(camera_, window_.size().x, window_.size().y);
    draw_scene(painter_, world, cast, camera_);
    show_labels(setup_, world, cast, camera_, painter_);
    if (!controls_.interface_hidden()) {
      show_keys(setup_, controls_.mouse_captured());
      show_status(*play_, cast, settings_, now_ < message_until_ ? message_ : "");
      complain(show_panel(setup_, *play_, settings_, wishes));
    }
    window_.end_frame();
    return wishes;
  }

  void grant(const Wishes& wishes) {
    if (wishes.shove) complain(play_->shove(*wishes.shove));
    if (wishes.save_take) announce(save_take(setup_, play_->take()));
    if (wishes.save_tuning) {
      announce(save_tuning_asset(
          setup_, play_->hosting() ? settings_.tuning : *play_->client().world().tuning));
    }
    if (wishes.restart) {
      complain(restart());
      now_ = Clock::now();
    }
  }

  void show(const std::string& message) {
    message_ = message;
    message_until_ = Clock::now() + message_time;
  }

  void complain(const Status& status) {
    if (!status) show(status.message());
  }

  /// Also on the terminal, where a command can be copied.
  void announce(const Result<std::string>& saved) {
    show(saved ? *saved : "Not saved: " + saved.status().message());
    std::fprintf(saved ? stdout : stderr, "%s\n", message_.c_str());
    std::fflush(stdout);
  }

  const Setup& setup_;
  Settings settings_;
  std::unique_ptr<Play> play_;
  Window window_;
  Painter painter_;
  Controls controls_;
  Camera camera_;
  Capsule watched_;
  Eye watched_eye_;
  Clock::time_point now_, message_until_;
  std::string message_;
};

}  // namespace
}  // namespace surefoot::playground

int surefoot::playground_main(int argc, const char* const* argv, const Game& game,
                              PlaygroundConfig config) {
  playground::Options options{.tick_rate = game.config.tick_rate};
  if (const auto status = playground::parse_options(game.name + "-playground", argc, argv, options))
    return *status;
  const auto setup = playground::load_setup(options, game, std::move(config));
  return setup ? playground::Playground(*setup).run() : playground::fail(setup.status(), 2);
}
