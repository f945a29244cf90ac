#include "tools/testing/src/soak/soak_player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {

void SoakPlayer::fault(const std::string& text) const {
  result_.fault(fmt::format("client {} {}", number_, printable(text, 600)));
}

void SoakPlayer::play(Seat& seat, Pilot pilot) {
  seat_ = &seat;
  Client& client = seat.client();
  client.set_pilot([this, &client, pilot = std::move(pilot)](const World& world, Tick tick,
                                                             const State& state, Command& command) {
    if (plan_.script && !script_) {
      script_.emplace(*plan_.script, *world.rules, tick, state);
      scripted_character_ = client.character();
    }
    requests_.note_sent(client.stats().requests_sent);
    pilot(world, tick, state, command);
    requests_.note_asked(std::min(command.request_count, max_move_requests));
  });
}

void SoakPlayer::leave() {
  leaving_ = true;
  seat_->client().leave();
}

void SoakPlayer::observe_client(const Change& change) {
  predictions_.observe_client(change);
  if (change.kind != Change::Kind::corrected) return;
  result_.correction_m_max = std::max(result_.correction_m_max, change.distance);
  if (!change.causes.edit) {
    ++result_.corrections_without_edit;
    result_.link_correction_m_max = std::max(result_.link_correction_m_max, change.distance);
  }
  if (!change.causes.explained() && first_unexplained_.empty())
    first_unexplained_ = explain(change);
}

void SoakPlayer::observe_server(const Change& change) {
  predictions_.observe_server(change);
  if (script_ && change.character == scripted_character_) script_->observe_server(change);
  if (change.kind == Change::Kind::removed) last_on_server_ = *change.state;
}

void SoakPlayer::handle(const ClientEvent& event) {
  using Kind = ClientEvent::Kind;
  requests_.handle(event);
  if (event.kind == Kind::despawned && event.finished) {
    last_on_client_ = event.state;
  } else if (event.kind == Kind::self_check) {
    fault(fmt::format("failed the self-check: {}", event.text));
  } else if (event.kind == Kind::disconnected) {
    disconnected_ = true;
    disconnect_reason_ = event.text;
  }
}

void SoakPlayer::add_counters() const {
  const ClientStats& stats = seat_->client().stats();
  ClientStats& sum = result_.clients;
  sum.moves_made += stats.moves_made;
  sum.moves_replayed += stats.moves_replayed;
  sum.corrections += stats.corrections;
  sum.unexplained += stats.unexplained;
  sum.requests_sent += requests_.made();
  sum.malformed += stats.malformed;
  result_.requests_dropped += requests_.dropped();
  result_.moves_exact += predictions_.exact_moves();
  ++result_.clients_played;
}

std::string SoakPlayer::divergence() const {
  if (!predictions_.divergence().empty()) return predictions_.divergence();
  if (!disconnected_) return "the server never confirmed its last move";
  if (!last_on_client_ || !last_on_server_) return {};
  const std::string fields = differences(plan_.game.rules, *last_on_client_, *last_on_server_);
  return fields.empty() ? "" : "it ended in another state than the server: " + fields;
}

void SoakPlayer::judge_script(const ScriptCheck& script) const {
  result_.script_ticks += script.ticks_compared();
  result_.script_error_m_max = std::max(result_.script_error_m_max, script.farthest());
  const std::optional<Tick> tick = script.first_difference();
  if (!tick) return;
  ++result_.script_differed;
  if (plan_.strict) {
    fault(fmt::format("left its script's offline path on tick {}, by up to {:.2f} m", *tick,
                      script.farthest()));
  }
}

void SoakPlayer::judge() {
  const ClientStats& stats = seat_->client().stats();
  requests_.note_sent(stats.requests_sent);
  add_counters();
  if (stats.unexplained > 0) {
    fault(fmt::format(
        "had {} unexplained corrections, so it runs other rules than the server; the first: {}",
        stats.unexplained, first_unexplained_));
  }
  if (!disconnect_reason_.empty()) {
    ++result_.dropped;
    fault("was refused or cut off: " + disconnect_reason_);
  } else if (const std::string text = requests_.fault(); !text.empty()) {
    fault(text);
  }
  if (const std::string text = divergence(); !text.empty()) {
    ++result_.diverged;
    fault("diverged: " + text);
  }
  if (script_) judge_script(*script_);
}

}  // namespace surefoot::detail
