#include "tools/playground/window/overlay.hpp"

#include <imgui.h>

#include "tools/playground/window/panel.hpp"
#include "tools/playground/window/scene.hpp"

namespace surefoot::playground {
namespace {

constexpr float label_range = 20;  // m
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

/// Centred above a place in the window, on a dark ground so that it reads on any colour.
void write_above(ImVec2 place, float scale, const std::string& text) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  const ImVec2 at = {std::round(place.x - scale * size.x / 2),
                     std::round(place.y - scale * size.y)};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({at.x - 3 * scale, at.y},
                     {at.x + scale * (size.x + 2), at.y + scale * (size.y + 1)},
                     IM_COL32(0, 0, 0, 130), 3);
  list.AddText(nullptr, scale * ImGui::GetFontSize(), at, IM_COL32_WHITE, text.c_str());
}

}  // namespace

void show_labels(const Setup& setup, const World& world, const Cast& cast, const Camera& camera,
                 const Painter& painter) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (cast.self && camera.close_up()) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircleFilled({screen.x / 2, screen.y / 2}, 3.5F, IM_COL32_BLACK);
    list.AddCircleFilled({screen.x / 2, screen.y / 2}, 2, IM_COL32_WHITE);
  }
  if (!setup.config.label) return;
  for (const Pose& pose : cast.others) {
    const Vec3 top = pose.capsule.feet + Vec3{0, pose.capsule.height, 0};
    const Vec3 to = top - camera.eye();
    const auto place = painter.project(top + Vec3{0, 0.2F, 0});
    if (!place || length(to) > label_range ||
        raycast(world, cast.body_time.tick, {camera.eye(), normalized(to), length(to)}, {})) {
      continue;
    }
    write_above({place->x * screen.x, place->y * screen.y}, 1, setup.config.label(pose));
  }
  if (cast.self) write_above({screen.x / 2, screen.y - 50}, 2, setup.config.label(*cast.self));
}

void show_keys(const Setup& setup, bool mouse_captured) {
  int width = 8;
  for (const KeyBinding& binding : setup.config.keys)
    width = std::max(width, static_cast<int>(binding.key.size()));
  const auto key = [width](const char* name, const char* effect) {
    ImGui::TextColored(highlight, "%-*s", width, name);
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
    ImGui::TextUnformatted(play.client().id() == ClientId{} ? "Connecting..."
                                                            : "Waiting to spawn...");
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
