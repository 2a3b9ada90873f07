#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "lab/design/manifest.hpp"
#include "lab/store/store_access.hpp"

// A folder of results. Each running process writes to a store of its own, so shards on a network
// file system never share a database, and readers merge all that they find.

namespace kibitz::lab {

// Throws InputError if it cannot.
void make_results_folder(const std::filesystem::path& folder);

// Makes the folder if need be, and takes the first of the shard's stores that is not in use.
StoreLock claim_store(const std::filesystem::path& folder, Shard shard);

// In the order of their names, without any database that another program made. None if there is no
// such folder.
std::vector<std::filesystem::path> stores_in(const std::filesystem::path& folder);
// Those among them that have the very names that claim_store gives, and so are no user's copies.
std::vector<std::filesystem::path> own_stores_in(const std::filesystem::path& folder);

// Removes the stores beside `own`, and `own` itself, but not those of the shard's fellows, which
// may have started already. Throws InputError, and removes nothing, if one is in use.
void discard_stores(const StoreLock& own, Shard shard);

}  // namespace kibitz::lab
