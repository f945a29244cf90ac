// A window with OpenGL and Dear ImGui.
#pragma once

#include <SDL.h>

#include "surefoot/status.hpp"

namespace surefoot::playground {

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Status open(int width, int height);
  /// In pixels.
  SDL_Point size() const;
  void begin_frame();
  /// Draws the interface over the scene, and shows both.
  void end_frame();

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace surefoot::playground
