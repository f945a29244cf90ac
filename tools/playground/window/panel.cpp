#include "tools/playground/window/panel.hpp"

#include <imgui.h>

#include <algorithm>

namespace surefoot::playground {
namespace {

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

double milliseconds(Time time) { return std::chrono::duration<double, std::milli>(time).count(); }

void show_link(const Play& play, LinkSettings& link) {
  if (!play.hosting()) ImGui::TextDisabled("Added to the real link:");
  ImGui::SliderFloat("round trip", &link.rtt, 0, max_rtt, "%.0f ms", clamped);
  ImGui::SliderFloat("jitter", &link.jitter, 0, max_jitter, "%.0f ms", clamped);
  ImGui::SliderFloat("loss", &link.loss, 0, max_loss, "%.0f%%", clamped);
}

void show_measures(const Client& client) {
  const LinkQuality link = client.link();
  ImGui::TextDisabled("ping %.0f ms, lead %.0f ms, %.0f fps", milliseconds(link.round_trip),
                      milliseconds(link.lead), static_cast<double>(ImGui::GetIO().Framerate));
  ImGui::TextDisabled("corrections %s, unexplained %s",
                      std::to_string(client.stats().corrections).c_str(),
                      std::to_string(client.stats().unexplained).c_str());
}

/// A field's legal range is far wider than is useful, so a slider spans a few times `usual`.
/// Ctrl+click types any value.
void show_field(const FieldInfo& info, const Tuning& usual, Tuning& tuning) {
  const char* name = info.name.c_str();
  if (info.type == FieldType::boolean) {
    const TuningField<bool> field{info.slot};
    if (bool value = tuning.get(field); ImGui::Checkbox(name, &value)) tuning.set(field, value);
  } else if (info.type == FieldType::int32) {
    const TuningField<std::int32_t> field{info.slot};
    if (int value = tuning.get(field);
        ImGui::SliderInt(name, &value, static_cast<int>(info.min), static_cast<int>(info.max))) {
      tuning.set(field, value);
    }
  } else if (info.type == FieldType::real) {
    const TuningField<float> field{info.slot};
    const float span = usual.get(field) > 0 ? 4 * usual.get(field) : 10;
    const float top = std::min(static_cast<float>(info.max), span);
    if (float value = tuning.get(field); ImGui::SliderFloat(
            name, &value, static_cast<float>(info.min), top, top < 1 ? "%.3f" : "%.2f")) {
      tuning.set(field, value);
    }
  }
}

Status show_tuning(const Setup& setup, const Play& play, Settings& settings) {
  Tuning tuning = play.hosting() ? settings.tuning : *play.client().world().tuning;
  ImGui::BeginDisabled(!play.hosting());
  if (ImGui::Button("Reset")) tuning = setup.tuning;
  ImGui::SameLine();
  ImGui::TextDisabled(play.hosting() ? "Ctrl+click to type a value" : "The server sets these");
  ImGui::PushItemWidth(100);
  for (const FieldInfo& info : setup.rules.fields(Scope::tuning)) {
    show_field(info, setup.tuning, tuning);
  }
  ImGui::PopItemWidth();
  ImGui::EndDisabled();
  Status status = setup.rules.check(tuning);
  if (status) settings.tuning = tuning;
  return status;
}

}  // namespace

Status show_panel(const Setup& setup, const Play& play, Settings& settings, Wishes& wishes) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x - screen_margin, screen_margin}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({panel_width, 0},
                                      {panel_width, screen.y - 2 * screen_margin});
  ImGui::Begin(
      "panel", nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PushItemWidth(175);
  show_link(play, settings.link);
  if (play.hosting()) ImGui::SliderInt("bots", &settings.bots, 0, max_bots, "%d", clamped);
  ImGui::PopItemWidth();
  ImGui::Checkbox("Prediction (P)", &settings.prediction);
  ImGui::Checkbox("Ghost: you on the server (G)", &settings.ghost);

  const ImVec2 half = {ImGui::GetContentRegionAvail().x / 2 - 4, 0};
  if (ImGui::Button("Shove: edit (X)", half)) wishes.shove = ShoveBy::edit;
  ImGui::SameLine();
  if (ImGui::Button("Shove: effect (V)", half)) wishes.shove = ShoveBy::effect;
  wishes.save_take |= ImGui::Button("Save script (F5)", half);
  ImGui::SameLine();
  wishes.save_tuning |= ImGui::Button("Save tuning (F6)", half);
  wishes.restart |= ImGui::Button("Restart (R)", half);
  show_measures(play.client());

  Status status;
  if (ImGui::CollapsingHeader("Tuning")) status = show_tuning(setup, play, settings);
  ImGui::End();
  return status;
}

}  // namespace surefoot::playground
