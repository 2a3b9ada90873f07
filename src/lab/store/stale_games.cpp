#include "lab/store/stale_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace kibitz::lab {
namespace {

std::string shown_reader(const std::string& reader) {
  return reader == kMasterReader ? "the master" : printable(reader.substr(0, reader.find('\n')));
}

// For each reader of the plan, whether it is sure to start a program.
std::map<std::string, bool> planned_readers(const Plan& plan) {
  std::map<std::string, bool> readers;
  if (plan.master) readers[kMasterReader] = true;
  for (const PlannedCell& cell : plan.cells) {
    for (std::size_t i = 0; i < cell.members.size(); ++i) {
      const std::optional<Bot>& bot = cell.recipes[i]->bot;
      readers[reader_name(cell.members[i])] = bot && bot->failure.empty();
    }
  }
  return readers;
}

bool has_reader(const Cell& cell, const std::string& reader) {
  return reader == kMasterReader || std::ranges::count(cell.members, reader, reader_name) > 0;
}

}  // namespace

StaleGames find_stale_games(const ArchivedStore& store, const Plan& plan) {
  const StoreReader stored(store.path);
  if (!stored.header()) return {};
  std::map<std::string, std::vector<FileRead>> reads;
  for (auto& [reader, read] : stored.reads()) reads[reader].push_back(std::move(read));
  const auto has_games = [&](const StoredCell& cell) {
    bool any = false;
    stored.each_deal(cell.id, [&](std::uint32_t /*deal*/) { any = true; });
    return any;
  };

  StaleGames stale;
  for (const auto& [reader, is_program] : planned_readers(plan)) {
    const std::vector<FileRead>& own = reads[reader];
    const auto changed = std::ranges::find_if_not(own, &FileRead::current);
    if (changed == own.end() && !(own.empty() && is_program)) continue;
    const std::size_t before = stale.cells.size();
    for (const StoredCell& cell : store.cells) {
      if (has_reader(cell, reader) && has_games(cell)) stale.cells.push_back(cell.id);
    }
    if (!own.empty()) stale.readers.push_back(reader);
    if (stale.cells.size() == before) continue;
    stale.reasons.push_back(
        fmt::format("The games of {} are played again, because {}.", shown_reader(reader),
                    own.empty() ? "it is not known what it read" : changed->change()));
  }
  return stale;
}

std::optional<std::string> mixed_versions(const Archive& archive) {
  if (archive.stores.size() < 2) return {};
  std::map<std::pair<std::string, std::string>, std::pair<std::string, const ArchivedStore*>> seen;
  for (const ArchivedStore& store : archive.stores) {
    const StoreReader stored(store.path);
    if (!stored.header()) continue;
    for (const auto& [reader, read] : stored.reads()) {
      if (!read.portable()) continue;
      const auto& [fingerprint, first] =
          seen.try_emplace({reader, read.path}, read.fingerprint, &store).first->second;
      if (fingerprint == read.fingerprint || first == &store) continue;
      return printable(
          fmt::format("Mixed: {} read different versions of {} for {} and {}. Run every shard "
                      "again, which plays only the stale games.",
                      shown_reader(reader), read.path, first->path.string(), store.path.string()));
    }
  }
  return {};
}

}  // namespace kibitz::lab
