// surefoot-playground: feel the built-in movement.
#include "surefoot/playground.hpp"

int main(int argc, char** argv) { return surefoot::playground_main(argc, argv); }
