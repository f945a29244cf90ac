#include "tools/playground/play.hpp"

#include <utility>

#include "tools/playground/camera.hpp"

namespace surefoot::playground {
namespace {

/// Ourselves, and the most that any server shows.
constexpr std::size_t max_poses = 1025;

Time from_milliseconds(float milliseconds) {
  return std::chrono::round<Time>(std::chrono::duration<double, std::milli>(milliseconds));
}

}  // namespace

Settings initial_settings(const Setup& setup) {
  return {.link = setup.options.link,
          .tuning = setup.tuning,
          .bots = setup.options.bots,
          .ghost = !setup.config.first_person};
}

Link link_of(const LinkSettings& settings) {
  return {.rtt = from_milliseconds(settings.rtt),
          .jitter = from_milliseconds(settings.jitter),
          .loss = settings.loss / 100.0};
}

Cast Play::cast(const Settings& settings) const {
  const Client& session = client();
  Cast cast{.others = std::vector<Pose>(max_poses),
            .body_time = session.body_time(),
            .entities = looks_.entities(session),
            .flashes = looks_.flashes()};
  cast.others.resize(session.poses(cast.others));
  if (cast.others.empty() || cast.others.front().character != session.character()) return cast;
  cast.self = cast.others.front();
  cast.others.erase(cast.others.begin());

  // With no prediction, a client would learn of its own character as it does of the others.
  const World world = session.world();
  session.eye(cast.eye);
  if (!settings.prediction) {
    cast.self = truth_.pose(world, session.remote_time(), cast.body_time);
    if (cast.self) cast.eye.position = plain_eye(cast.self->capsule);
  }
  if (settings.ghost) cast.ghost = truth_.pose(world, server_time(), cast.body_time);
  return cast;
}

std::optional<float> Play::new_facing() { return std::exchange(facing_, std::nullopt); }

void Play::handle(const ClientEvent& event) {
  looks_.handle(event);
  if (event.kind == ClientEvent::Kind::spawned) {
    facing_ = event.state.get(field::facing_yaw);
  } else if (event.kind == ClientEvent::Kind::step && event.id == event::teleported) {
    facing_ = from_bytes<float>(event.bytes);
  } else if (event.kind == ClientEvent::Kind::disconnected && ended_.empty()) {
    ended_ = event.text.empty() ? "you left the match" : event.text;
  }
}

Result<std::unique_ptr<Play>> start_play(const Setup& setup, const Settings& settings) {
  return setup.options.connect.empty() ? host_match(setup, settings) : join_match(setup);
}

}  // namespace surefoot::playground
