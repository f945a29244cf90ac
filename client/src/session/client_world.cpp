#include "client/src/session/client_world.hpp"

#include "shared/src/protocol/word_codec.hpp"
#include "shared/src/sim/timeline.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// Well over what a server keeps: its waiting changes, and one for each tick of history.
constexpr std::size_t max_changes = 4096;

}  // namespace

ClientWorld::ClientWorld(const Rules& rules, const Level& level)
    : history_(rules, level, rules.initial<Scope::tuning>(), Timeline{}.tick_rate) {}

void ClientWorld::take_welcome(const wire::Welcome& welcome) {
  history_.set_tick_rate(welcome.tick_rate());
  epoch_ = welcome.epoch();
}

template <Scope S>
bool ClientWorld::add(const wire::Scheduled& change, Name bytes) {
  typename Schedule<S>::Entry entry{change.tick(), change.serial()};
  if (history_.schedule<S>().entries().size() >= max_changes) return false;
  if (change.partial()) {
    entry.set.reset();
    const auto take = [&](std::size_t slot, std::uint32_t word) {
      entry.set[slot] = true;
      Words::of(entry.values)[slot] = word;
    };
    if (!read_words(history_.rules(), S, bytes, take) || entry.set.none()) return false;
  } else if (!unpack(history_.rules(), bytes, entry.values)) {
    return false;
  }
  history_.add(entry);
  serial_ = std::max(serial_, change.serial());
  return true;
}

bool ClientWorld::take_change(const wire::Scheduled& change) {
  return plausible(change.tick()) &&
         (change.has_tuning() ? add<Scope::tuning>(change, change.tuning())
                              : add<Scope::world>(change, change.world()));
}

bool ClientWorld::take_bodies(const wire::BodyChanges& changes, Tick& earliest) {
  return history_.bodies().take(changes.serial(), bytes_in(changes.bodies()), changes.oldest_tick(),
                                earliest);
}

void ClientWorld::take_load(const wire::Load& load) {
  history_.bodies().clear();
  epoch_ = load.epoch();
  wanted_level_ = load.hash();
}

Status ClientWorld::set_level(const Level& level, Connection& connection) {
  if (!wanted_level_)
    return Status::error(StatusCode::wrong_state,
                         "the server has not asked for a level: wait for a `level` event");
  if (Status checked = check_level(level); !checked) return checked;
  if (level.hash != *wanted_level_) {
    return Status::error(
        StatusCode::mismatch,
        "level \"" + level.name + "\" differs from the server's: load the same geometry");
  }
  history_.set_level(level);
  wanted_level_.reset();
  wire::Loaded loaded;
  loaded.set_epoch(epoch_);
  loaded.set_hash(level.hash);
  connection.send(wire::LOADED, loaded);
  return {};
}

}  // namespace surefoot::detail
