#include "lab/store/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/words.hpp"
#include "lab/store/stale_games.hpp"

namespace kibitz::lab {
namespace {

constexpr std::size_t kMostNamed = 6;

std::size_t measures_before(const GameInfo& game, std::size_t index, int seats) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < index; ++i) count += game.measures[i].by_seat ? seats : 1;
  return count;
}

// As "0-4, 7, 9, ...".
std::string ranges_text(const std::vector<std::uint32_t>& numbers) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (parts.size() == kMostNamed) return fmt::format("{}, ...", fmt::join(parts, ", "));
    const std::uint32_t first = numbers[i];
    while (i + 1 < numbers.size() && numbers[i + 1] == numbers[i] + 1) ++i;
    parts.push_back(first == numbers[i] ? fmt::to_string(first)
                                        : fmt::format("{}-{}", first, numbers[i]));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

template <class Value>
std::uint32_t intern(const Value& value, std::map<Value, std::uint32_t>& places,
                     std::vector<Value>& values) {
  const auto [found, added] = places.try_emplace(value, values.size());
  if (added) values.push_back(value);
  return found->second;
}

class ResultLoader {
 public:
  using Wanted = std::function<bool(std::size_t cell, std::uint32_t deal)>;

  ResultLoader(Header header, const std::vector<Cell>& cells) : results_{std::move(header)} {
    for (const Cell& cell : cells) results_.cells.push_back({cell});
    origins_.resize(cells.size());
  }

  void load(const Archive& archive, const Wanted& wanted) {
    std::vector<std::string> keys;
    keys.reserve(results_.cells.size());
    for (const CellResults& cell : results_.cells) keys.push_back(cell.cell.key());
    visit_cells(archive, keys, [&](const auto& store, const auto& reader, auto place, auto id) {
      reader.each_game(id, {}, [&](const GameRow& row) {
        if (wanted(place, row.deal)) add(place, store, row);
      });
    });
    origins_ = {};
    for (CellResults& cell : results_.cells) std::ranges::sort(cell.games, {}, &GameResult::deal);
    if (results_.header.sprt) run_test();
    name_overlaps();
  }

  void name_gaps(const Archive& archive) {
    const bool decided = results_.sprt && results_.sprt->decided();
    std::size_t cells_with_gaps = 0;
    for (const auto& [cell, games, measures, faults] : results_.cells) {
      std::vector<std::uint32_t> missing;
      auto next = games.begin();
      for (std::uint32_t deal = 0; deal < cell.games && !decided; ++deal) {
        if (next != games.end() && next->deal == deal) {
          ++next;
        } else {
          missing.push_back(game_number(results_.header, cell, deal));
        }
      }
      if (missing.empty() || ++cells_with_gaps > kMostNamed) continue;
      const std::string settings = cell.settings_text();
      warn(fmt::format("Gap: {}{} is missing {} of {} games: {}.",
                       cell.team(results_.header.game.cooperative ? " + " : " against "),
                       settings.empty() ? "" : " at " + settings, missing.size(), cell.games,
                       ranges_text(missing)));
    }
    if (cells_with_gaps > kMostNamed) {
      warn(fmt::format("Gap: {} more line-ups are missing games.", cells_with_gaps - kMostNamed));
    }
    if (cells_with_gaps > 0) name_missing_shards(archive);
    for (const std::filesystem::path& path : archive.skipped) {
      warn(fmt::format("Gap: {} is left out while another machine writes to it.", path.string()));
    }
  }

  Results finish() && {
    set_aside_undecided();
    return std::move(results_);
  }

 private:
  struct Origin {
    const ArchivedStore* store = nullptr;
    std::size_t game = 0;
  };
  struct Overlap {
    std::uint64_t games = 0;
    std::uint64_t differing = 0;
  };

  void warn(const std::string& text) { results_.warnings.push_back(printable(text)); }

  void add(std::size_t place, const ArchivedStore& store, const GameRow& row) {
    CellResults& cell = results_.cells[place];
    const std::uint64_t course = std::hash<std::string>()(row.history);
    std::vector<Origin>& origins = origins_[place];
    if (row.deal >= origins.size()) origins.resize(row.deal + std::size_t{1});
    if (const Origin& first = origins[row.deal]; first.store != nullptr) {
      if (worth_retrying(row)) return;
      Overlap& overlap = overlaps_[std::minmax(first.store->path, store.path)];
      ++overlap.games;
      overlap.differing += cell.games[first.game].course != course ? 1 : 0;
      return;
    }
    origins[row.deal] = {&store, cell.games.size()};

    const Outcome& outcome = row.result.outcome;
    const auto two = [](const std::vector<double>& by_seat) {
      std::array<float, 2> first{};
      std::copy_n(by_seat.begin(), std::min(by_seat.size(), first.size()), first.begin());
      return first;
    };
    const std::size_t start = cell.measures.size();
    cell.games.push_back({row.deal, outcome.turns,
                          intern(outcome.ending, endings_, results_.endings),
                          intern(outcome.tags, tag_lists_, results_.tag_lists), outcome.score,
                          course, two(outcome.payoffs), two(row.seat_cpu_seconds),
                          static_cast<float>(row.cpu_seconds), static_cast<std::uint32_t>(start)});
    const GameInfo& game = results_.header.game;
    cell.measures.insert(cell.measures.end(), outcome.measures.begin(), outcome.measures.end());
    cell.measures.resize(start + measures_before(game, game.measures.size(), cell.cell.seats));
    if (row.result.fault) cell.faults.emplace(row.deal, *row.result.fault);
  }

  // The test's two cells are the last that were planned, the challenger's first.
  void run_test() {
    std::vector<CellResults>& cells = results_.cells;
    if (cells.size() < 2) return;
    cells.erase(cells.begin(), cells.end() - 2);
    SprtState& test = results_.sprt.emplace(*results_.header.sprt);
    const std::size_t pairs = std::min(cells[0].games.size(), cells[1].games.size());
    for (std::size_t deal = 0; deal < pairs && !test.decided(); ++deal) {
      const GameResult& home = cells[0].games[deal];
      const GameResult& away = cells[1].games[deal];
      if (home.deal != deal || away.deal != deal) break;
      test.add_pair(home.points(0), away.points(1));
    }
    if (!test.decided()) return;
    for (CellResults& cell : cells) {
      cell.games.resize(test.pairs());
      cell.faults.erase(cell.faults.lower_bound(test.pairs()), cell.faults.end());
    }
  }

  void set_aside_undecided() {
    std::uint64_t count = 0;
    std::string first;
    for (CellResults& each : results_.cells) {
      const auto undecided = [](const auto& entry) { return entry.second.cause == kNoResult; };
      const auto found = std::ranges::find_if(each.faults, undecided);
      if (found == each.faults.end()) continue;
      if (count == 0)
        first = fmt::format("{}: {}", each.cell.team(" against "), found->second.detail);
      count += std::erase_if(each.faults, undecided);
      std::erase_if(each.games, [&](const GameResult& game) {
        return results_.endings[game.ending] == kNoResult;
      });
    }
    if (count == 0) return;
    warn(fmt::format("Left out: {} with no result. The first was {}", counted(count, "game"),
                     first));
  }

  void name_overlaps() {
    std::size_t named = 0;
    for (const auto& [paths, overlap] : overlaps_) {
      if (++named > kMostNamed) break;
      warn(fmt::format("Overlap: {} games are in both {} and {}, and count once.{}", overlap.games,
                       paths.first.string(), paths.second.string(),
                       overlap.differing == 0
                           ? ""
                           : fmt::format(" {} of them went differently, so an agent is not "
                                         "repeatable; the later run's are used.",
                                         overlap.differing)));
    }
    if (overlaps_.size() > kMostNamed) {
      warn(fmt::format("Overlap: {} more pairs of stores share games.",
                       overlaps_.size() - kMostNamed));
    }
  }

  void name_missing_shards(const Archive& archive) {
    const std::uint32_t count = results_.header.shard.count;
    std::set<Shard> present;
    for (const ArchivedStore& store : archive.stores) present.insert(store.header.shard);
    std::vector<std::uint32_t> absent;
    for (std::uint32_t index = 1; index <= count; ++index) {
      if (!present.contains({index, count})) absent.push_back(index);
    }
    if (absent.empty()) return;
    warn(absent.size() == 1
             ? fmt::format("Gap: shard {}/{} is missing.", absent[0], count)
             : fmt::format("Gap: shards {} of {} are missing.", ranges_text(absent), count));
  }

  Results results_;
  // By cell and deal.
  std::vector<std::vector<Origin>> origins_;
  std::map<std::pair<std::filesystem::path, std::filesystem::path>, Overlap> overlaps_;
  std::map<std::string, std::uint32_t> endings_;
  std::map<std::vector<std::string>, std::uint32_t> tag_lists_;
};

}  // namespace

std::uint64_t Results::games() const {
  std::uint64_t count = 0;
  for (const CellResults& cell : cells) count += cell.games.size();
  return count;
}

float Results::measure(const CellResults& cell, const GameResult& game, std::size_t index,
                       Seat seat) const {
  return cell.measures[game.measures + measures_before(header.game, index, cell.cell.seats) +
                       (header.game.measures[index].by_seat ? seat : 0)];
}

Results load_results(const Archive& archive) {
  ResultLoader loader(archive.stores.back().header, current_cells(archive));
  loader.load(archive, [](std::size_t /*cell*/, std::uint32_t /*deal*/) { return true; });
  loader.name_gaps(archive);
  Results results = std::move(loader).finish();
  if (const auto warning = mixed_versions(archive)) results.warnings.push_back(*warning);
  return results;
}

Results load_results(const Archive& archive, const Plan& plan, Shard shard) {
  Header header = plan.header;
  header.shard = shard;
  ResultLoader loader(header, {plan.cells.begin(), plan.cells.end()});
  loader.load(archive, [&](std::size_t cell, std::uint32_t deal) {
    return deal < plan.cells[cell].games && plan.cells[cell].in_shard(deal, shard);
  });
  return std::move(loader).finish();
}

}  // namespace kibitz::lab
