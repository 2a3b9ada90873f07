#include "cli/run.hpp"
#include "support/toy_games.hpp"

int main(int argc, char** argv) { return kibitz::run(argc, argv, kibitz::testing::toy_catalog()); }
