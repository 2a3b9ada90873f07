// Kibitz with one more game. The program has every command:
//
//   my_kibitz check liars_dice
//   my_kibitz tournament liars_dice --games 100
//   my_kibitz play liars_dice --agent py:counter.py:Counter --agent odds
//   my_kibitz serve

#include "entry.hpp"

int main(int argc, char** argv) {
  kibitz::Catalog catalog = kibitz::builtin_catalog();
  liars_dice::add_to(catalog);
  return kibitz::run(argc, argv, catalog);
}
