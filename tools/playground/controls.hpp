// The keyboard and mouse, as input for the character and wishes for the program.
#pragma once

#include <SDL.h>

#include <bitset>
#include <vector>

#include "tools/playground/camera.hpp"
#include "tools/playground/play.hpp"

namespace playground {

/// One-off actions, from a key or a button.
struct Wishes {
  bool quit = false, shove = false, restart = false, save_take = false, save_tuning = false;
};

class Controls {
 public:
  /// Takes the waiting events, and gives each state that the controls passed through.
  std::vector<Input> read(float seconds, Camera& camera, Settings& settings, Wishes& wishes);
  bool mouse_captured() const { return captured_; }
  bool interface_hidden() const { return hidden_; }

 private:
  void press(const SDL_Keysym& key, Settings& settings, Wishes& wishes);
  void use_mouse(const SDL_Event& event, Camera& camera);
  void capture(bool on);
  float axis(SDL_Scancode more, SDL_Scancode less) const;
  Input input(const Camera& camera) const;

  std::bitset<SDL_NUM_SCANCODES> down_;
  bool captured_ = false;
  bool hidden_ = false;
};

}  // namespace playground
