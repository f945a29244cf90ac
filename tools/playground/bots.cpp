#include "tools/playground/bots.hpp"

namespace surefoot::playground {

void Bots::add(Server& server) {
  const World world = server.world();
  const auto& spawns = world.level->spawns;
  // The first spawn is the player's.
  const Spawn spawn = spawns.empty() ? Spawn{} : spawns[(bots_.size() + 1) % spawns.size()];
  if (const auto character = server.spawn(spawn_state(world, spawn, server.tick()))) {
    bots_.push_back(
        {*character, make_(next_seed_++), {.input = world.rules->initial<Scope::input>()}});
  }
}

// The server's calls fail only for a character that is gone, and those are forgotten first.
void Bots::run(Server& server, int wanted) {
  State state;
  std::erase_if(bots_, [&](const Bot& bot) { return !server.state(bot.character, state); });
  if (std::ssize(bots_) < wanted) add(server);
  if (std::ssize(bots_) > wanted) {
    (void)server.despawn(bots_.back().character);
    bots_.pop_back();
  }
  for (Bot& bot : bots_) {
    server.state(bot.character, state);
    bot.command.request_count = 0;
    bot.pilot(server.world(), server.tick() + 1, state, bot.command);
    (void)server.drive(bot.character, bot.command.input);
    for (const Request& asked : std::span(bot.command.requests).first(bot.command.request_count)) {
      (void)server.request(bot.character, asked.kind, asked.payload.bytes());
    }
  }
}

}  // namespace surefoot::playground
