#include "catalog/catalog.hpp"

#include "games/breakthrough/entry.hpp"
#include "games/hanabi/entry.hpp"
#include "games/pandemic/entry.hpp"
#include "games/towers/entry.hpp"

namespace kibitz {

Catalog builtin_catalog() {
  Catalog catalog;
  pandemic::add_to(catalog);
  hanabi::add_to(catalog);
  breakthrough::add_to(catalog);
  towers::add_to(catalog);
  return catalog;
}

}  // namespace kibitz
