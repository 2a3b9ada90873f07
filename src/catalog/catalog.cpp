#include "catalog/catalog.hpp"

namespace kibitz {

Catalog builtin_catalog() {
  Catalog catalog;
  return catalog;
}

}  // namespace kibitz
