#include "lab/store/archive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lab/store/folder.hpp"

namespace kibitz::lab {
namespace {

// Remembers what each name stood for, and notices when it comes to stand for something else.
class Meanings {
 public:
  explicit Meanings(Header header) : header_(std::move(header)) {}

  template <class Cells>
  std::optional<std::string> clash(const Header& header, const Cells& cells) {
    if (header.game.name != header_.game.name) {
      return fmt::format("they are of {}, not {}", printable(header.game.name),
                         printable(header_.game.name));
    }
    if (header.seed != header_.seed) {
      if (header.seed.is_secret() && header_.seed.is_secret()) {
        return "they have another secret seed, as runs do that share no folder and no --seed";
      }
      if (header_.seed.is_secret()) {
        return fmt::format(
            "they have seed {0}, and outside programs play under a secret one unless --seed {0} is "
            "given",
            header.seed.shown());
      }
      return fmt::format("they have seed {}, not {}", header.seed.shown(), header_.seed.shown());
    }
    if (header.deal_digest != header_.deal_digest) return "they have other deals";
    if (header.game.source != header_.game.source) {
      return "they come from another version of the rules, the built-in agents or the master";
    }
    for (const Cell& cell : cells) {
      if (changed(rules_, cell.settings_text(true), cell.rules)) {
        return fmt::format("a file in {} has changed", in_quotes(cell.settings_text()));
      }
      // In a tournament a changed bot takes the place of the old one.
      if (!header.game.cooperative) continue;
      for (const Member& member : cell.members) {
        if (changed(agents_, cell.rules + '\n' + member.name, member.identity)) {
          return fmt::format("the agent {} has changed", in_quotes(member.name));
        }
      }
    }
    return {};
  }

 private:
  using Known = std::map<std::string, std::string>;

  static bool changed(Known& known, const std::string& name, const std::string& meaning) {
    return known.try_emplace(name, meaning).first->second != meaning;
  }

  Header header_;
  Known rules_;
  Known agents_;
};

std::int64_t last_planned(const ArchivedStore& store) {
  std::int64_t last = 0;
  for (const StoredCell& cell : store.cells) last = std::max(last, cell.planned_at);
  return last;
}

}  // namespace

Archive open_stores(std::span<const std::filesystem::path> stores) {
  Archive archive;
  for (const std::filesystem::path& path : stores) {
    if (const StoreReader reader(path); reader.busy()) {
      archive.skipped.push_back(path);
    } else if (reader.header()) {
      archive.stores.push_back({path, *reader.header(), reader.cells()});
    }
  }
  std::ranges::stable_sort(archive.stores, {}, last_planned);
  return archive;
}

Archive open_archive(std::span<const std::filesystem::path> places) {
  namespace fs = std::filesystem;
  std::vector<fs::path> stores;
  std::set<fs::path> seen;
  for (const fs::path& place : places) {
    const std::vector<fs::path> found =
        fs::is_regular_file(place) ? std::vector{place} : stores_in(place);
    if (found.empty()) {
      throw InputError(fmt::format("{}: {}; give a folder that a study or tournament wrote",
                                   printable(place.string()),
                                   fs::exists(place) ? "no results here" : "no such folder"));
    }
    for (const fs::path& store : found) {
      if (seen.insert(fs::canonical(store)).second) stores.push_back(store);
    }
  }
  Archive archive = open_stores(stores);
  if (archive.stores.empty()) {
    throw InputError(printable(places.front().string()) + ": no results can be read here yet");
  }
  Meanings meanings(archive.stores.back().header);
  for (auto store = archive.stores.rbegin(); store != archive.stores.rend(); ++store) {
    if (const auto reason = meanings.clash(store->header, store->cells)) {
      throw InputError(fmt::format(
          "the results in {} cannot be merged with those in {}: {}. Leave them out, or play them "
          "again with --fresh",
          printable(store->path.string()), printable(archive.stores.back().path.string()),
          *reason));
    }
  }
  return archive;
}

std::optional<std::string> stale_reason(const Archive& archive, const Plan& plan) {
  Meanings meanings(plan.header);
  meanings.clash(plan.header, plan.cells);
  std::set<std::string> wanted;
  for (const Cell& cell : plan.cells) wanted.insert(cell.rules);
  bool related = archive.stores.empty();
  for (const ArchivedStore& store : archive.stores) {
    if (auto reason = meanings.clash(store.header, store.cells)) return reason;
    for (const Cell& cell : store.cells) related = related || wanted.contains(cell.rules);
  }
  if (related) return {};
  return "they have other settings";
}

std::vector<Cell> current_cells(const Archive& archive) {
  std::vector<const StoredCell*> all;
  for (const ArchivedStore& store : archive.stores) {
    for (const StoredCell& cell : store.cells) all.push_back(&cell);
  }
  std::ranges::stable_sort(all, std::greater(), [](const StoredCell* cell) {
    return std::pair(cell->planned_at, cell->place);
  });
  std::vector<Cell> cells;
  std::map<std::string, std::string> identities;
  std::set<std::string> line_ups;
  for (const Cell* cell : all) {
    bool current = true;
    for (const auto& [name, spec, identity, ceiling] : cell->members) {
      current &=
          identities.try_emplace(cell->rules + '\n' + name, identity).first->second == identity;
    }
    if (current && line_ups.insert(cell->line_up()).second) {
      cells.push_back(*cell);
    }
  }
  std::ranges::reverse(cells);
  return cells;
}

void visit_cells(const Archive& archive, const std::vector<std::string>& keys,
                 const CellVisitor& visit) {
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < keys.size(); ++i) places.emplace(keys[i], i);
  for (auto each = archive.stores.rbegin(); each != archive.stores.rend(); ++each) {
    const ArchivedStore& store = *each;
    const StoreReader reader(store.path);
    if (!reader.header()) continue;
    for (const StoredCell& cell : store.cells) {
      const auto found = places.find(cell.key());
      if (found != places.end()) visit(store, reader, found->second, cell.id);
    }
  }
}

}  // namespace kibitz::lab
