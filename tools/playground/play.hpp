// The player's side of a match, wherever the server is.
#pragma once

#include <memory>

#include "surefoot/client.hpp"
#include "surefoot/link.hpp"
#include "tools/playground/history.hpp"
#include "tools/playground/looks.hpp"
#include "tools/playground/setup.hpp"
#include "tools/playground/take.hpp"

namespace surefoot::playground {

/// What the player can change. The tuning and the bots count only when hosting.
struct Settings {
  LinkSettings link;
  Tuning tuning;
  int bots = 0;
  bool prediction = true;
  bool ghost = true;
};

Settings initial_settings(const Setup& setup);
Link link_of(const LinkSettings& settings);

/// All that moves in one frame.
struct Cast {
  std::optional<Pose> self;
  std::optional<Pose> ghost;
  std::vector<Pose> others;
  Instant body_time;
  Eye eye;  // of `self`
  std::vector<Look> entities;
  std::deque<Flash> flashes;
};

/// How the server delivers a shove.
enum class ShoveBy { edit, effect };

class Play {
 public:
  explicit Play(const Setup& setup) : take_(setup.config.keys), looks_(setup.config) {}
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;
  virtual ~Play() = default;

  /// Lets time pass. `inputs` holds each state of the controls since the last frame, so that a
  /// quick tap is not lost.
  virtual void advance(Time elapsed, std::span<const Input> inputs, const Settings& settings) = 0;
  virtual const Client& client() const = 0;
  virtual Status request(const Request& request) = 0;
  virtual bool hosting() const = 0;
  /// Has the server knock the player backwards, unannounced.
  virtual Status shove(ShoveBy by) = 0;

  Cast cast(const Settings& settings) const;
  const Take& take() const { return take_; }
  /// The yaw that a spawn or a teleport has given the camera since the last call.
  std::optional<float> new_facing();
  /// Why the session is over; empty until it is.
  const std::string& ended() const { return ended_; }

 protected:
  void handle(const ClientEvent& event);
  /// The instant that the server has reached.
  virtual Instant server_time() const = 0;

  Take take_;
  Looks looks_;
  History truth_;  // the character as the server has it
  std::string ended_;

 private:
  std::optional<float> facing_;
};

/// Hosts a match or joins one, as the options say. The setup must outlive the result.
Result<std::unique_ptr<Play>> start_play(const Setup& setup, const Settings& settings);
Result<std::unique_ptr<Play>> host_match(const Setup& setup, const Settings& settings);
Result<std::unique_ptr<Play>> join_match(const Setup& setup);

}  // namespace surefoot::playground
