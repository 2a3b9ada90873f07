#include "catalog/catalog.hpp"
#include "cli/run.hpp"

int main(int argc, char** argv) { return kibitz::run(argc, argv, kibitz::builtin_catalog()); }
