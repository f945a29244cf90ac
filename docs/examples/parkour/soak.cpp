// `surefoot soak` for this game: the same options, report and verdict.
#include <surefoot/soak.hpp>

#include "parkour.hpp"

int main(int argc, char** argv) {
  const Parkour parkour;
  return surefoot::soak_main(
      argc, argv, parkour.game(),
      [&](std::uint64_t seed, surefoot::Client&) { return parkour.bot(seed); });
}
