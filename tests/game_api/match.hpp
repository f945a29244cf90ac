// A rig on a bad link that keeps every event, and uses the public API alone.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <list>
#include <string>

#include "surefoot/mesh_level.hpp"
#include "surefoot/rig.hpp"
#include "surefoot/step.hpp"

namespace surefoot::story {

using namespace std::chrono_literals;

inline const Link bad_link{.rtt = 150ms, .loss = 0.1};

/// An event that owns what it refers to.
template <class Event>
struct Kept : Event {
  explicit Kept(const Event& event)
      : Event(event),
        data(reinterpret_cast<const char*>(event.bytes.data()), event.bytes.size()),
        words(event.text) {
    this->bytes = {};
    this->text = {};
  }
  template <class T>
  T payload() const {
    return from_bytes<T>(std::as_bytes(std::span(data)));
  }
  std::string data;
  std::string words;
};

template <class Event>
struct Log {
  std::vector<Kept<Event>> of(typename Event::Kind kind) const {
    auto found = all;
    std::erase_if(found, [&](const Event& event) { return event.kind != kind; });
    return found;
  }
  std::vector<Kept<Event>> of(EventId id, typename Event::Kind kind = Event::Kind::step) const {
    auto found = of(kind);
    std::erase_if(found, [&](const Event& event) { return event.id != id; });
    return found;
  }
  std::vector<Kept<Event>> all;
};

using OnClient = ClientEvent::Kind;
using OnServer = ServerEvent::Kind;

/// A player, and what it has been told.
struct Guest : Log<ClientEvent> {
  explicit Guest(Player& seated) : player(seated), client(seated.client()) {}
  State state() const;
  Vec3 position() const { return state().get(field::position); }
  std::uint64_t corrections() const { return client.stats().corrections; }
  std::optional<Pose> sees(CharacterId character) const;

  Player& player;
  Client& client;
  bool loads_levels = true;
};

/// The self-check is on at both ends.
class Match : public Log<ServerEvent> {
 public:
  explicit Match(Game game, const Link& link = bad_link, std::uint64_t seed = 1);

  /// Starts to connect.
  Guest& knock(ClientConfig config = {});
  Guest& knock(const Rules& rules, const Level& level, ClientConfig config = {});
  /// Connects, and waits until the server has run a move or so of its character.
  Guest& join(ClientConfig config = {});
  void play(Guest& guest, Name script);
  void run(Time duration) { rig.run(duration); }

  State state(CharacterId character);
  State state(const Guest& guest) { return state(server.character(guest.client.id())); }
  State state_at(Spawn spawn) { return spawn_state(server.world(), spawn, server.tick()); }
  void edit(const Guest& guest, const std::function<void(State&)>& change);
  /// Succeeds if the ends hold the same state, which needs a character at rest.
  testing::AssertionResult agree(const Guest& guest);

  Rig rig;
  Server& server = rig.server();

 private:
  Game logged(Game game);
  std::list<Guest> guests_;
};

/// A floor 2 km wide with its top at y = 0, and a spawn point at the origin.
LevelDef plain(std::string name = "plain");
/// A game on this level. Add to its rules afterwards, unless the level names their fields.
Game game_on(const LevelDef& def = plain(), const Rules& rules = Rules());
Script script_of(Name text, const Rules& rules);
Bytes bytes_in(Name text);

testing::AssertionResult works(const Status& status);
testing::AssertionResult fails(const Status& status, const std::string& words);
testing::AssertionResult says(const std::string& text, const std::string& words);

}  // namespace surefoot::story
