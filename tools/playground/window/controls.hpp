// The keyboard and mouse, as input for the character and wishes for the program.
#pragma once

#include <SDL.h>

#include <bitset>
#include <map>
#include <optional>
#include <vector>

#include "tools/playground/camera.hpp"
#include "tools/playground/play.hpp"

namespace surefoot::playground {

/// One-off actions, from a key or a button.
struct Wishes {
  bool quit = false, restart = false, save_take = false, save_tuning = false;
  std::optional<ShoveBy> shove;
  std::vector<Request> requests;
};

class Controls {
 public:
  /// Takes the game's keys. Fails if one has no such name.
  Status bind(const Setup& setup);
  /// Takes the waiting events, and gives each state that the controls passed through.
  std::vector<Input> read(float seconds, Camera& camera, Settings& settings, Wishes& wishes);
  bool mouse_captured() const { return captured_; }
  bool interface_hidden() const { return hidden_; }

 private:
  /// Returns false if the game has no use for the key.
  bool use_game_key(int code, bool down, Wishes& wishes);
  void press(const SDL_Keysym& key, Settings& settings, Wishes& wishes);
  void use_mouse(const SDL_Event& event, Camera& camera);
  void capture(bool on);
  float axis(SDL_Scancode more, SDL_Scancode less) const;
  Input input(const Camera& camera) const;

  struct GameKey {
    KeyBinding binding;
    bool down = false;
  };

  Input initial_;
  std::multimap<int, GameKey> game_keys_;  // by scancode; the mouse's buttons follow those
  std::bitset<SDL_NUM_SCANCODES> down_;
  bool captured_ = false;
  bool hidden_ = false;
};

}  // namespace surefoot::playground
