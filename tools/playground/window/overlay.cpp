#include "tools/playground/window/overlay.hpp"

#include <imgui.h>

#include "tools/playground/window/panel.hpp"
#include "tools/playground/window/scene.hpp"

namespace surefoot::playground {
namespace {

const ImVec4 highlight = {1, 0.85F, 0.4F, 1};
constexpr ImGuiWindowFlags label_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                         ImGuiWindowFlags_AlwaysAutoResize |
                                         ImGuiWindowFlags_NoFocusOnAppearing;

void show_character(const Rules& rules, const Pose& pose) {
  constexpr std::array stances = {"stand", "crouch", "prone"};
  const Colour colour = colour_of(pose.mode);
  ImGui::ColorButton("mode", {colour.red, colour.green, colour.blue, 1}, 0, {13, 13});
  ImGui::SameLine();
  ImGui::Text("%s, stance: %s, %.1f m/s", std::string(rules.name(pose.mode)).c_str(),
              stances.at(static_cast<std::size_t>(pose.stance)),
              static_cast<double>(length(horizontal(pose.velocity))));
}

}  // namespace

void show_keys(const Setup& setup, bool mouse_captured) {
  const auto key = [](const char* name, const char* effect) {
    ImGui::TextColored(highlight, "%-8s", name);
    ImGui::SameLine();
    ImGui::TextUnformatted(effect);
  };
  ImGui::SetNextWindowPos({screen_margin, screen_margin});
  ImGui::Begin("keys", nullptr, label_flags);
  if (mouse_captured) {
    key("Esc", "free the mouse");
  } else {
    key("Click", "look with the mouse");
  }
  key("W A S D", "move");
  key("Shift", "sprint");
  key("Space", "jump");
  key("C", "crouch or stand");
  key("C twice", "slide, from a sprint");
  key("Hold C", "lie down, or dive");
  for (const KeyBinding& binding : setup.config.keys)
    key(binding.key.c_str(), std::string(action_name(setup.rules, binding)).c_str());
  key("Wheel", "zoom");
  key("H", "hide all this");
  ImGui::End();
}

void show_status(const Play& play, const Cast& cast, const Settings& settings,
                 const std::string& message) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen_margin, screen.y - screen_margin}, ImGuiCond_Always, {0, 1});
  ImGui::Begin("status", nullptr, label_flags);
  ImGui::PushTextWrapPos(std::max(200.0F, screen.x - panel_width - 4 * screen_margin));
  if (!message.empty()) ImGui::TextColored(highlight, "%s", message.c_str());
  if (!play.ended().empty()) {
    ImGui::TextColored(highlight, "Disconnected: %s. Press R to try again.", play.ended().c_str());
  } else if (!cast.self) {
    ImGui::TextUnformatted("Connecting...");
  } else {
    if (play.client().link().interrupted) ImGui::TextColored(highlight, "The link is down.");
    if (!settings.prediction) {
      ImGui::TextColored(highlight, "Prediction is off: you wait for the server.");
    }
    show_character(*play.client().world().rules, *cast.self);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace surefoot::playground
