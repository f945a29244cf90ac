// A guest draws the entities that the server has, once each and no longer than they last, and hears
// each of their events once.
#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class ShownEntityLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void server_ticked() override {
    const Tick tick = match().tick();
    const std::span<const Entity> live = match().entities();
    if (live.size() > few) crowded_on_ = tick;
    for (const Entity& entity : live)
      lives_.try_emplace(entity.id, Life{entity.kind, entity.maker, tick}).first->second.last =
          tick;
    live_.resize(live.size());
    std::ranges::transform(live, live_.begin(), &Entity::id);
  }

  void match_event(const ServerEvent& event) override {
    if (event.kind != ServerEvent::Kind::entity) return;
    const EventKey key{event.entity, event.tick, event.id};
    ++emitted_[key];
    for (auto& [guest, viewer] : viewers_) {
      if (match().server().character(viewer.client) != CharacterId{})
        viewer.due.push_back({key, event.character, match().server().tick()});
    }
  }

  void removed(EntityId id) override {
    if (id != EntityId{}) return;
    live_.clear();
    for (auto& [guest, viewer] : viewers_) viewer.due.clear();
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    Viewer& viewer = viewers_[guest.index()];
    viewer.client = guest.id();
    if (event.kind == ClientEvent::Kind::spawned) viewer.own.insert(event.character);
    // The event ledger has those of a guest's own entities.
    if (event.kind != ClientEvent::Kind::entity || viewer.own.contains(event.character)) return;
    const EventKey key{event.entity, event.tick, event.id};
    if (++viewer.heard[key] > emitted_[key]) {
      match().fail("an entity's event comes at most once", guest, "entity ", event.entity,
                   " emitted ", emitted_[key], " on tick ", event.tick);
    }
  }

  void frame(const Guest& guest) override {
    if (!match().setup().armed || guest.disconnect_reason()) return;
    Viewer& viewer = viewers_[guest.index()];
    const Tick settled = settled_by(guest, enough());
    ++viewer.frame;
    for (const Entity& entity : match().drawn_by(guest)) check_drawn(guest, entity, settled);
    check_none_missing(guest, settled);
    check_events_due(guest, settled);
    note_snapshot(guest);
  }

 private:
  /// So many fit the least budget, and none need wait.
  static constexpr std::size_t few = 10;

  using EventKey = std::tuple<EntityId, Tick, EventId>;
  struct Life {
    KindId kind{};
    CharacterId maker{};
    Tick first = 0, last = 0;  // of the server's ticks after which it was there
  };
  struct DueEvent {
    EventKey key;
    CharacterId maker{};
    Tick server_tick = 0;
  };
  struct Viewer {
    ClientId client{};
    std::set<CharacterId> own;
    /// The ticks of the last few that it has taken.
    std::deque<Tick> snapshots;
    int frame = 0;
    std::map<EntityId, int> drawn_in;      // the last frame
    std::map<EntityId, Tick> flies_until;  // if its character goes now, and no copy comes
    std::map<EventKey, int> heard;
    std::deque<DueEvent> due;
  };

  /// Snapshots: half a second's, and enough to outlast a run of losses and to send a backlog.
  std::size_t enough() const {
    constexpr int backlog_bytes = 3000;
    const ServerConfig& config = match().setup().config;
    return static_cast<std::size_t>(std::max({std::min(config.snapshot_rate, config.tick_rate) / 2,
                                              6, backlog_bytes / config.entity_bytes}));
  }

  /// The tick before the guest's last `count` snapshots, and before what it draws.
  Tick settled_by(const Guest& guest, std::size_t count) {
    const std::deque<Tick>& taken = viewers_[guest.index()].snapshots;
    return std::min(taken.size() >= count ? taken[taken.size() - count] : -1,
                    guest.client().remote_time().tick - match().ticks_in(100ms));
  }

  /// When the drawn time would catch up with a predicted entity that flew on at half speed.
  Tick caught_up_by(const Guest& guest) {
    const std::deque<Tick>& taken = viewers_[guest.index()].snapshots;
    Tick drawn = guest.client().remote_time().tick;
    if (!taken.empty()) drawn = std::min(drawn, taken.back() + match().ticks_in(500ms));
    return 2 * (guest.client().tick() + 1) - drawn;
  }

  bool roomy_since(Tick tick) const {
    return !crowded_on_ || *crowded_on_ < tick - match().ticks_in(2s);
  }

  // Another ledger keeps this field at the server's tick.
  void note_snapshot(const Guest& guest) {
    std::deque<Tick>& snapshots = viewers_[guest.index()].snapshots;
    ServerValues values;
    if (!guest.client().values(values)) return;
    const Tick tick = values.get(match().game().private_tick);
    if (!snapshots.empty() && tick <= snapshots.back()) return;
    snapshots.push_back(tick);
    if (snapshots.size() > 2 * enough()) snapshots.pop_front();
  }

  void check_drawn(const Guest& guest, const Entity& entity, Tick settled) {
    Viewer& viewer = viewers_[guest.index()];
    const int last_frame = std::exchange(viewer.drawn_in[entity.id], viewer.frame);
    if (last_frame == viewer.frame)
      match().fail("no entity is drawn twice", guest, "entity ", entity.id);
    if (entity.maker != CharacterId{} && entity.maker == guest.client().character()) {
      viewer.flies_until[entity.id] = caught_up_by(guest);
      return;
    }

    const auto found = lives_.find(entity.id);
    if (found == lives_.end()) {
      // One that it predicted may have ended on the tick that spawned it.
      if (!viewer.own.contains(entity.maker)) match().fail(real, guest, "entity ", entity.id);
      return;
    }
    const Life& life = found->second;
    // In a full view, a removal that was lost may wait a round trip to be sent again.
    const Tick known = roomy_since(life.last) ? settled : settled_by(guest, 2 * enough());
    if (life.last < known - 1 &&
        guest.client().remote_time().tick > viewer.flies_until[entity.id]) {
      match().fail("no entity outlives its removal", guest, "entity ", entity.id, " of character ",
                   life.maker, " went after tick ", life.last, ", and it is drawing tick ",
                   guest.client().remote_time().tick);
    }
    if (viewer.own.contains(life.maker)) return match().count("a lost character's entity drawn");
    match().count("another's entity drawn");
    if (entity.kind != life.kind || entity.maker != life.maker)
      match().fail(real, guest, "entity ", entity.id, " has another kind or maker");
    if (last_frame != 0 && last_frame < viewer.frame - 1 && roomy_since(life.first))
      match().fail("an entity does not flicker", guest, "entity ", entity.id, " came back");
  }

  void check_none_missing(const Guest& guest, Tick settled) {
    Viewer& viewer = viewers_[guest.index()];
    if (guest.client().character() == CharacterId{} || !roomy_since(settled)) return;
    for (const EntityId id : live_) {
      const Life& life = lives_[id];
      if (life.first >= settled || viewer.own.contains(life.maker)) continue;
      match().count("another's entity was due");
      if (viewer.drawn_in[id] != viewer.frame)
        match().fail("others' entities are drawn", guest, "not ", id, ", from tick ", life.first);
    }
  }

  void check_events_due(const Guest& guest, Tick settled) {
    Viewer& viewer = viewers_[guest.index()];
    for (; !viewer.due.empty() && viewer.due[0].server_tick < settled; viewer.due.pop_front()) {
      const auto& [key, maker, server_tick] = viewer.due[0];
      if (viewer.own.contains(maker) || !roomy_since(server_tick)) continue;
      match().count("another's entity's event was due");
      if (!viewer.heard.contains(key)) {
        match().fail("others' entities are heard", guest, "not ", std::get<EntityId>(key),
                     " on tick ", std::get<Tick>(key));
      }
    }
  }

  static constexpr Name real = "a drawn entity is real";

  std::map<EntityId, Life> lives_;
  std::vector<EntityId> live_;
  std::optional<Tick> crowded_on_;
  std::map<EventKey, int> emitted_;
  std::map<std::size_t, Viewer> viewers_;  // by guest
};

}  // namespace

std::unique_ptr<Ledger> shown_entity_ledger(Match& match) {
  return std::make_unique<ShownEntityLedger>(match);
}

}  // namespace surefoot::random_match
