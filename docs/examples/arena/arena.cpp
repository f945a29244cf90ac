#include "arena.hpp"

#include <cstdio>
#include <surefoot/assets.hpp>

namespace arena {

Result<Game> Arena::load(const std::filesystem::path& folder) {
  const Result<Overrides> scout = load_overrides(folder / "scout.tuning.txtpb", rules);
  if (!scout) return scout.status();
  const Result<Overrides> heavy = load_overrides(folder / "heavy.tuning.txtpb", rules);
  if (!heavy) return heavy.status();
  const Result<LevelDef> def = load_level(folder / "keep.level.txtpb");
  if (!def) return def.status();
  const Result<Level> level = make_level(*def, rules);
  if (!level) return level.status();

  Game game{.name = "arena", .rules = rules, .level = *level};
  game.on_start = [this, scout, heavy](Server& server) {
    deathmatch.start(*scout, *heavy);
    health_pickup.place(server);
    speed_pickup.place(server);
  };
  game.on_event = [this](Server& server, const ServerEvent& event) {
    deathmatch.handle(server, event);
    door.handle(server, event);
    walls.handle(server, event);
    return event.kind == ServerEvent::Kind::ready;  // we spawn; admitting is left to the default
  };
  game.on_tick = [this](Server& server) { deathmatch.spawn_those_due(server); };
  return game;
}

int fail(const Status& status) {
  std::fprintf(stderr, "error: %s\n", status.message().c_str());
  return 2;
}

}  // namespace arena
