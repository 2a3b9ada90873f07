#include "lab/store/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::lab {
namespace {

namespace fs = std::filesystem;

// "results", "results.2", "shard-1-of-8" or "shard-1-of-8.2", then ".sqlite".
bool is_claimed_name(const fs::path& store) {
  std::string form;
  for (const char letter : store.filename().string()) {
    const bool digit = letter >= '0' && letter <= '9';
    if (!digit || !form.ends_with('/')) form += digit ? '/' : letter;
  }
  form = replaced(form, "./.", ".");
  return form == "results.sqlite" || form == "shard-/-of-/.sqlite";
}

}  // namespace

void make_results_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!fs::is_directory(folder)) {
    const std::string failure = "cannot make the folder " + printable(folder.string());
    if (error == std::errc::no_space_on_device) throw std::system_error(error, failure);
    throw InputError(fmt::format("{}: {}; give --out another", failure, error.message()));
  }
}

StoreLock claim_store(const fs::path& folder, Shard shard) {
  make_results_folder(folder);
  for (const fs::path& store : own_stores_in(folder)) {
    if (kind_of_store(store) != StoreFile::kUnreadable) continue;
    throw InputError(
        printable(store.string()) +
        ": this is damaged or no store of results; move it away, or give another --out");
  }
  const std::string stem =
      shard.whole() ? "results" : fmt::format("shard-{}-of-{}", shard.index, shard.count);
  for (int n = 1;; ++n) {
    const std::string name = n == 1 ? stem + ".sqlite" : fmt::format("{}.{}.sqlite", stem, n);
    if (kind_of_store(folder / name) == StoreFile::kOtherDatabase ||
        left_by_another_machine(folder / name)) {
      continue;
    }
    if (auto lock = StoreLock::take(folder / name)) return std::move(*lock);
  }
}

std::vector<fs::path> stores_in(const fs::path& folder) {
  std::vector<fs::path> stores;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    const bool ours = name.starts_with("results") || name.starts_with("shard-");
    if (ours && name.ends_with(".sqlite") && kind_of_store(entry) != StoreFile::kOtherDatabase) {
      stores.push_back(entry.path());
    }
  }
  std::ranges::sort(stores);
  return stores;
}

std::vector<fs::path> own_stores_in(const fs::path& folder) {
  std::vector<fs::path> stores = stores_in(folder);
  std::erase_if(stores, [](const fs::path& store) { return !is_claimed_name(store); });
  return stores;
}

void discard_stores(const StoreLock& own, Shard shard) {
  const std::string fellow = fmt::format("-of-{}.", shard.count);
  const std::string self = fmt::format("shard-{}-", shard.index);
  std::vector<StoreLock> doomed;
  for (const fs::path& store : own_stores_in(own.store().parent_path())) {
    const std::string name = store.filename().string();
    if (store.filename() == own.store().filename()) continue;
    if (name.find(fellow) != std::string::npos && !name.starts_with(self)) continue;
    if (auto lock = StoreLock::take(store)) {
      doomed.push_back(std::move(*lock));
    } else if (shard.whole()) {
      // Among shards, the holder may be a fellow that is removing it.
      throw InputError(fmt::format("another run is writing to {}; let it end before --fresh",
                                   printable(store.string())));
    }
  }
  for (const StoreLock& lock : doomed) remove_store(lock.store());
  remove_store(own.store());
}

}  // namespace kibitz::lab
