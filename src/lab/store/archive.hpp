#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/store/store.hpp"

// Several stores seen as one, and the rules for what may be pooled.

namespace kibitz::lab {

struct ArchivedStore {
  std::filesystem::path path;
  Header header;
  std::vector<StoredCell> cells;
};

struct Archive {
  // The most recently planned last.
  std::vector<ArchivedStore> stores;
  // Stores that another machine is writing to.
  std::vector<std::filesystem::path> skipped;
};

// Reads what the stores say about themselves, but none of their games.
Archive open_stores(std::span<const std::filesystem::path> stores);
// Each place is a folder or a store. Throws InputError if one holds no results, or if they are not
// parts of one study.
Archive open_archive(std::span<const std::filesystem::path> places);

// Why the archive's results may not stand beside the plan's, if so.
std::optional<std::string> stale_reason(const Archive& archive, const Plan& plan);

// Each cell once, in the order planned, without those of bots that have since been replaced.
std::vector<Cell> current_cells(const Archive& archive);

// Calls `visit` for each place where one of the cells with these keys is stored, with the cell's
// place among the keys and its id in that store. One store is open at a time, and the latest
// comes first.
using CellVisitor = std::function<void(const ArchivedStore& store, const StoreReader& reader,
                                       std::size_t place, std::int64_t id)>;
void visit_cells(const Archive& archive, const std::vector<std::string>& keys,
                 const CellVisitor& visit);

template <class Cells>
std::vector<std::string> keys_of(const Cells& cells) {
  std::vector<std::string> keys;
  keys.reserve(cells.size());
  for (const Cell& cell : cells) keys.push_back(cell.key());
  return keys;
}

}  // namespace kibitz::lab
