#include "tools/playground/window/window.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

namespace surefoot::playground {

Status Window::open(int width, int height) {
  const auto failure = [](const char* what) {
    return Status::error(std::string(what) + ": " + SDL_GetError());
  };
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure("the playground needs a display");
  // With no display, SDL falls back on drawing to nowhere.
  if (std::string(SDL_GetCurrentVideoDriver()) == "offscreen" &&
      SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    return Status::error("the playground needs a display; tools/demo.sh runs without one");
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  window_ =
      SDL_CreateWindow("Surefoot playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                       height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ == nullptr) return failure("cannot open a window");
  context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) return failure("the playground needs OpenGL 3.2");
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetStyle().WindowRounding = 5;
  ImGui::GetStyle().FrameRounding = 3;
  ImGui::GetStyle().WindowBorderSize = 0;
  ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {0.07F, 0.09F, 0.12F, 0.88F};
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 150");
  return {};
}

Window::~Window() {
  if (context_ != nullptr) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
  }
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

SDL_Point Window::size() const {
  SDL_Point size{};
  SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
  return size;
}

void Window::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame(window_);
  // The backend asks for the global position, which goes stale under X11 when the pointer jumps, as
  // on a remote desktop.
  SDL_Point mouse{};
  SDL_GetMouseState(&mouse.x, &mouse.y);
  if (SDL_GetMouseFocus() == window_) {
    ImGui::GetIO().MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
  }
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);
}

}  // namespace surefoot::playground
