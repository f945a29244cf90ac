#include "tools/testing/src/soak/soak_player.hpp"

#include <fmt/format.h>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {

void SoakPlayer::fault(const std::string& text) const {
  result_.fault(fmt::format("client {} {}", number_, printable(text, 600)));
}

void SoakPlayer::leave() {
  leaving_ = true;
  seat->session.leave();
}

void SoakPlayer::observe(const Change& change) {
  const std::uint64_t sent = seat->session.stats().requests_sent;
  if (change.kind == Change::Kind::moved && sent != requests_seen_) {
    unanswered_[{change.character, change.tick}] +=
        static_cast<int>(sent - std::exchange(requests_seen_, sent));
  } else if (change.kind == Change::Kind::corrected && !change.causes.explained()) {
    if (first_unexplained_.empty()) first_unexplained_ = explain(change);
    last_unexplained_ = change.tick;
  }
}

void SoakPlayer::handle(const ClientEvent& event) {
  using Kind = ClientEvent::Kind;
  if (event.kind == Kind::outcome) {
    const auto entry = unanswered_.try_emplace({event.character, event.tick}, 0).first;
    if (--entry->second == 0) unanswered_.erase(entry);
  } else if (event.kind == Kind::spawned) {
    client_state_.reset();
  } else if (event.kind == Kind::despawned) {
    client_state_ = event.state;
    last_tick_ = event.tick;
    despawned_by_game_ = !event.finished;
    // A character that the game takes away never runs the moves that were on their way.
    std::erase_if(unanswered_, [&](const auto& entry) {
      const bool moot =
          despawned_by_game_ && entry.first.first == event.character && entry.second > 0;
      if (moot) requests_void_ += static_cast<std::uint64_t>(entry.second);
      return moot;
    });
  } else if (event.kind == Kind::self_check) {
    fault(fmt::format("failed the self-check: {}", event.text));
  } else if (event.kind == Kind::disconnected) {
    over_ = true;
    cut_off_because_ = event.text;
  }
}

void SoakPlayer::judge_requests() const {
  for (const auto& [made, count] : unanswered_) {
    fault(count > 0
              ? fmt::format("lost a request: the one made on tick {} never ran", made.second)
              : fmt::format("doubled a request: the one made on tick {} ran again", made.second));
  }
  const std::uint64_t sent = seat->session.stats().requests_sent - requests_void_;
  if (unanswered_.empty() && sent != requests_run_) {
    fault(fmt::format("{} a request: it sent {} and the server ran {}",
                      sent > requests_run_ ? "lost" : "doubled", sent, requests_run_));
  }
}

void SoakPlayer::judge_last_state(const Rules& rules) {
  if (!client_state_ || !server_state_ || despawned_by_game_) return;
  const std::string difference = differences(rules, *client_state_, *server_state_);
  // The server's last word always corrects a client, so needing it without cause counts too.
  if (difference.empty() && last_unexplained_ != last_tick_) return;
  ++result_.diverged;
  fault("diverged: it ended in another state than the server" +
        (difference.empty() ? "" : ": " + difference));
}

void SoakPlayer::judge(const Rules& rules) {
  const ClientStats& stats = seat->session.stats();
  ClientStats& sum = result_.clients;
  sum.moves_made += stats.moves_made;
  sum.moves_replayed += stats.moves_replayed;
  sum.corrections += stats.corrections;
  sum.unexplained += stats.unexplained;
  sum.requests_sent += stats.requests_sent - requests_void_;
  sum.malformed += stats.malformed;
  ++result_.clients_played;

  if (stats.unexplained > 0) {
    fault(fmt::format(
        "had {} unexplained corrections, so it runs other rules than the server; the first: {}",
        stats.unexplained, first_unexplained_));
  }
  if (!cut_off_because_.empty()) {
    ++result_.dropped;
    fault("was refused or cut off: " + cut_off_because_);
  } else if (!over_) {
    ++result_.diverged;
    fault("diverged: the server never confirmed its last move");
  }
  if (cut_off_because_.empty()) judge_requests();
  judge_last_state(rules);
}

}  // namespace surefoot::detail
