// `surefoot-server` for this game: the same options, logs and metrics.
#include <surefoot/dedicated.hpp>

#include "parkour.hpp"

int main(int argc, char** argv) {
  const Parkour parkour;
  return surefoot::dedicated_main(argc, argv, parkour.game());
}
