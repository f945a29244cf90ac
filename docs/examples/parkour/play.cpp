// `surefoot-playground` for this game: the same window and options, with a key for the dash.
#include <surefoot/playground.hpp>

#include "parkour.hpp"

int main(int argc, char** argv) {
  const Parkour parkour;
  return surefoot::playground_main(argc, argv, parkour.game(),
                                   {.keys = {{"E", surefoot::Request{parkour.dash.request}}},
                                    .bots = [&](std::uint64_t seed) { return parkour.bot(seed); }});
}
