// A game's server that links surefoot::dedicated_cooked.
#include "surefoot/dedicated.hpp"

int main(int argc, char** argv) { return surefoot::dedicated_main(argc, argv, {}); }
