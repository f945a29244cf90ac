#include "tools/playground/window/controls.hpp"

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <utility>

namespace surefoot::playground {
namespace {

constexpr float degrees_per_count = 0.12F;
constexpr float arrow_degrees_per_second = 120;
constexpr int max_events = 4096;  // in one frame

int code_of_mouse(int button) { return SDL_NUM_SCANCODES + button; }

int code_named(const std::string& name) {
  for (const auto& [known, button] :
       {std::pair("Mouse left", SDL_BUTTON_LEFT), std::pair("Mouse middle", SDL_BUTTON_MIDDLE),
        std::pair("Mouse right", SDL_BUTTON_RIGHT)}) {
    if (SDL_strcasecmp(name.c_str(), known) == 0) return code_of_mouse(button);
  }
  return SDL_GetScancodeFromName(name.c_str());
}

}  // namespace

Status Controls::bind(const Setup& setup) {
  initial_ = setup.rules.initial<Scope::input>();
  for (const KeyBinding& binding : setup.config.keys) {
    const int code = code_named(binding.key);
    if (code == SDL_SCANCODE_UNKNOWN) {
      return Status::error("no key is called \"" + binding.key +
                           R"(": use a name such as "E", "Left Ctrl" or "Mouse left")");
    }
    game_keys_.emplace(code, GameKey{binding});
  }
  return {};
}

bool Controls::use_game_key(int code, bool down, Wishes& wishes) {
  for (auto [each, end] = game_keys_.equal_range(code); each != end; ++each) {
    GameKey& key = each->second;
    key.down = down;
    if (const auto* request = std::get_if<Request>(&key.binding.action); request != nullptr && down)
      wishes.requests.push_back(*request);
  }
  return game_keys_.contains(code);
}

float Controls::axis(SDL_Scancode more, SDL_Scancode less) const {
  return static_cast<float>(down_[more]) - static_cast<float>(down_[less]);
}

// Movement goes by the keys' places, so it suits any layout.
Input Controls::input(const Camera& camera) const {
  Input input = initial_;
  input.set(field::forward, axis(SDL_SCANCODE_W, SDL_SCANCODE_S));
  input.set(field::right, axis(SDL_SCANCODE_D, SDL_SCANCODE_A));
  input.set(field::yaw, camera.yaw);
  input.set(field::pitch, camera.pitch);
  hold(input, flag::jump, down_[SDL_SCANCODE_SPACE]);
  hold(input, flag::crouch, down_[SDL_SCANCODE_C]);
  hold(input, flag::sprint, down_[SDL_SCANCODE_LSHIFT] || down_[SDL_SCANCODE_RSHIFT]);
  for (const auto& [code, key] : game_keys_) {
    if (const Flag* button = std::get_if<Flag>(&key.binding.action); button != nullptr && key.down)
      hold(input, *button);
  }
  return input;
}

void Controls::capture(bool on) {
  captured_ = SDL_SetRelativeMouseMode(on ? SDL_TRUE : SDL_FALSE) == 0 && on;
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = captured_ ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
}

void Controls::press(const SDL_Keysym& key, Settings& settings, Wishes& wishes) {
  settings.prediction ^= key.sym == SDLK_p;
  settings.ghost ^= key.sym == SDLK_g;
  hidden_ ^= key.sym == SDLK_h;
  if (key.sym == SDLK_x) wishes.shove = ShoveBy::edit;
  if (key.sym == SDLK_v) wishes.shove = ShoveBy::effect;
  wishes.restart |= key.sym == SDLK_r;
  wishes.save_take |= key.sym == SDLK_F5;
  wishes.save_tuning |= key.sym == SDLK_F6;
}

void Controls::use_mouse(const SDL_Event& event, Camera& camera) {
  if (!captured_ && ImGui::GetIO().WantCaptureMouse) return;
  if (event.type == SDL_MOUSEWHEEL) camera.zoom(static_cast<float>(event.wheel.y));
  if (event.type == SDL_MOUSEMOTION && captured_) {
    camera.turn(-degrees_per_count * static_cast<float>(event.motion.xrel),
                -degrees_per_count * static_cast<float>(event.motion.yrel));
  }
}

std::vector<Input> Controls::read(float seconds, Camera& camera, Settings& settings,
                                  Wishes& wishes) {
  // A frame after the click, since only then is it known whether the panel took it.
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().WantCaptureMouse)
    capture(true);
  std::vector<Input> inputs;
  SDL_Event event;
  for (int i = 0; i < max_events && SDL_PollEvent(&event) != 0; ++i) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    use_mouse(event, camera);
    wishes.quit |= event.type == SDL_QUIT;
    const bool pressed = event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput;
    if ((pressed || event.type == SDL_KEYUP) && event.key.repeat == 0) {
      const SDL_Keysym& key = event.key.keysym;
      if (pressed && key.sym == SDLK_ESCAPE) capture(false);
      if (!use_game_key(key.scancode, pressed, wishes)) {
        down_[key.scancode] = pressed;
        if (pressed) press(key, settings, wishes);
      }
      inputs.push_back(input(camera));
    } else if (const bool clicked = event.type == SDL_MOUSEBUTTONDOWN && captured_;
               clicked || event.type == SDL_MOUSEBUTTONUP) {
      use_game_key(code_of_mouse(event.button.button), clicked, wishes);
      inputs.push_back(input(camera));
    }
  }
  const float turn = arrow_degrees_per_second * seconds;
  camera.turn(turn * axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
              turn * axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) / 2);
  inputs.push_back(input(camera));
  return inputs;
}

}  // namespace surefoot::playground
