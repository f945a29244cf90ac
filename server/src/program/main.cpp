#include "surefoot/dedicated.hpp"

int main(int argc, char** argv) { return surefoot::dedicated_main(argc, argv); }
