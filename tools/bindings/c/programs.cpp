// The dedicated server and the soak, for a game whose logic is in callbacks.
#include "surefoot/dedicated.hpp"
#include "surefoot/soak.hpp"
#include "tools/bindings/c/callbacks.hpp"
#include "tools/bindings/c/client.hpp"
#include "tools/bindings/c/features.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/server.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

/// Plays a game's callbacks for one run of a program. It must not outlive its thread's call.
class GameHost {
 public:
  explicit GameHost(const sf_game_def* def)
      : def_(read_optional_def(def, {})),
        rules_(def_.rules.id != 0 ? share(def_.rules) : std::make_shared<RuleSet>()) {
    rules_->unwatched().clear();
  }

  const SharedRules& rules() const { return rules_; }

  /// Runs `program`, which takes the arguments and the game, and returns an exit status.
  template <class Program>
  void run(std::int32_t argc, const char* const* argv, std::int32_t* exit_status,
           const Program& program) {
    std::int32_t& out = at(exit_status, "exit_status");
    require(argc >= 1, "argv must start with the program's name");
    for (const char* word : array_of(argv, argc, "argv")) text_of(word, "an argument");
    out = program(game());
    raise();
  }

 private:
  /// Both programs end the match when a callback throws, so this is how a failure ends it.
  void raise() const {
    watch_.raise();
    rules_->unwatched().raise();
  }

  void call(Server& server, Name what, sf_match_fn callback) {
    if (callback != nullptr) {
      server_.lend(server, what, [&] { return callback({server_.id()}, def_.user); });
    }
    raise();
  }

  bool handle(Server& server, const ServerEvent& event) {
    const sf_server_event lent = server_.lend(event);
    sf_bool handled = 0;
    server_.lend(server, "on_event",
                 [&] { return def_.on_event({server_.id()}, &lent, &handled, def_.user); });
    raise();
    return handled != 0;
  }

  Game game() {
    Game made{.rules = rules_->rules(), .config = server_config(rules_, def_.server)};
    if (def_.name != nullptr) made.name = def_.name;
    if (def_.level.id != 0) made.level = level_of(def_.level);
    made.on_start = [this](Server& server) { call(server, "on_start", def_.on_start); };
    made.on_tick = [this](Server& server) { call(server, "on_tick", def_.on_tick); };
    if (def_.on_event != nullptr) {
      made.on_event = [this](Server& server, const ServerEvent& event) {
        return handle(server, event);
      };
    }
    return made;
  }

  sf_game_def def_;
  SharedRules rules_;
  ServerObject server_{rules_};
  CallbackWatch watch_;
};

[[maybe_unused]] BotMaker bots_of(const SharedRules& rules, const sf_pilot_def* def) {
  if (def == nullptr) return {};
  return [rules, plan = PilotPlan(rules, def)](std::uint64_t seed, Client& client) -> Pilot {
    auto object = std::make_shared<ClientObject>(rules, client);
    Pilot pilot = plan.make(object->permit(), {object->id()}, seed);
    return [object = std::move(object), pilot = std::move(pilot)](
               const World& world, Tick tick, const State& state, Command& command) {
      pilot(world, tick, state, command);
    };
  };
}

}  // namespace

sf_result sf_game_defaults(sf_game_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_dedicated_main(int32_t argc, const char* const* argv, const sf_game_def* game,
                            int32_t* exit_status) {
  return guarded_with<SF_FEATURE_DEDICATED>([&] {
    GameHost(game).run(argc, argv, exit_status,
                       [&](Game made) { return dedicated_main(argc, argv, std::move(made)); });
  });
}

sf_result sf_soak_main(int32_t argc, const char* const* argv, const sf_game_def* game,
                       const sf_pilot_def* bots, int32_t* exit_status) {
  return guarded_with<SF_FEATURE_SOAK>([&] {
    GameHost host(game);
    host.run(argc, argv, exit_status, [&](Game made) {
      return soak_main(argc, argv, std::move(made), bots_of(host.rules(), bots));
    });
  });
}
