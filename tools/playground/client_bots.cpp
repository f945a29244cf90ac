#include "tools/playground/client_bots.hpp"

namespace surefoot::playground {

void ClientBots::run(Rig& rig, int wanted) {
  if (std::ssize(clients_) < wanted) {
    Player& bot = rig.join();
    bot.keep_traces(false);
    // The sliders are for the player's link alone.
    bot.uplink().set({});
    bot.downlink().set({});
    bot.client().set_pilot(make_(next_seed_++, bot.client()));
    clients_.push_back(&bot.client());
  } else if (std::ssize(clients_) > wanted) {
    clients_.back()->leave();
    clients_.pop_back();
  }
}

}  // namespace surefoot::playground
