#include "lab/run/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lab/store/stale_games.hpp"

namespace kibitz::lab {

Session::Session(const Plan& plan, const Destination& destination)
    : plan_(&plan),
      shard_(destination.shard),
      folder_(destination.folder ? *destination.folder : default_folder(plan)) {
  if (plan.header.sprt) {
    if (!shard_.whole()) throw InputError("--sprt takes its games in order, so it has no --shard");
    test_.emplace(*plan.header.sprt);
  }
  lock_.emplace(claim_store(folder_, shard_));
  if (destination.fresh) {
    discard_stores(*lock_, shard_);
  } else {
    archive_ = open_stores(own_stores_in(folder_));
  }
  if (const auto reason = stale_reason(archive_, plan)) {
    throw InputError(
        fmt::format("the results in {} do not belong with this run: {}. Add --fresh to discard "
                    "them, or give another --out to keep them",
                    printable(folder_.string()), *reason));
  }
  set_aside_stale_games();
  find_missing();
  writer_ = std::make_unique<StoreWriter>(lock_->store(), plan, shard_);
}

void Session::set_aside_stale_games() {
  for (ArchivedStore& store : archive_.stores) {
    const StaleGames stale = find_stale_games(store, *plan_);
    if (stale.cells.empty() && stale.readers.empty()) continue;
    std::erase_if(store.cells, [&](const StoredCell& cell) {
      return std::ranges::count(stale.cells, cell.id) > 0;
    });
    const bool own = store.path == lock_->store();
    // A fellow shard judges its own store, on its own machine.
    if (!own && store.header.shard != shard_ && !shard_.whole()) continue;
    stale_reasons_.insert(stale.reasons.begin(), stale.reasons.end());
    if (own) {
      retire_cells(store.path, stale.cells, stale.readers);
    } else if (!left_by_another_machine(store.path)) {
      if (const auto lock = StoreLock::take(store.path))
        retire_cells(store.path, stale.cells, stale.readers);
    }
  }
}

void Session::find_missing() {
  std::vector<std::vector<bool>> stored;
  std::set<std::string> line_ups;
  for (const Cell& cell : plan_->cells) {
    stored.emplace_back(cell.games);
    line_ups.insert(cell.line_up());
  }
  visit_cells(archive_, keys_of(plan_->cells), [&](auto&, auto& reader, auto place, auto id) {
    const std::uint32_t wanted = plan_->cells[place].games;
    reader.each_deal(id, [&](std::uint32_t deal) {
      if (deal < wanted) stored[place][deal] = true;
    });
    if (!test_) return;
    reader.each_game(id, {0, wanted}, [&](const GameRow& row) {
      if (!worth_retrying(row)) tally(place, row);
    });
  });
  for (const PlannedCell& cell : plan_->cells) {
    const std::vector<bool>& have = stored[missing_.size()];
    std::vector<std::uint32_t>& deals = missing_.emplace_back();
    for (std::uint32_t deal = 0; deal < cell.games; ++deal) {
      if (!cell.in_shard(deal, shard_)) continue;
      found_ += have[deal] ? 1 : 0;
      if (!have[deal] && !decided()) deals.push_back(deal);
    }
  }
  holds_more_ = std::ranges::any_of(current_cells(archive_), [&](const Cell& cell) {
    return !line_ups.contains(cell.line_up());
  });
}

// The challenger has the first seat in cell 0 and the second in cell 1.
void Session::tally(std::uint32_t cell, const GameRow& row) {
  if (row.deal < test_->pairs() || decided()) return;
  std::optional<double>& points = untested_[row.deal][cell];
  const std::vector<double>& payoffs = row.result.outcome.payoffs;
  if (!points) points = rated_points(payoffs.at(cell), payoffs.at(1 - cell));
  while (!untested_.empty() && !decided()) {
    const auto& [deal, pair] = *untested_.begin();
    if (deal != test_->pairs() || !pair[0] || !pair[1]) return;
    test_->add_pair(*pair[0], *pair[1]);
    untested_.erase(untested_.begin());
  }
}

void Session::add(std::span<const GameRow> rows) {
  writer_->add(rows);
  if (!test_) return;
  for (const GameRow& row : rows) tally(row.cell, row);
}

Progress Session::play(const RunControl& control) {
  return run_games(*plan_, missing_, control, [this](std::span<const GameRow> rows) {
    add(rows);
    return !decided();
  });
}

Results Session::finish() {
  writer_.reset();
  return load_results(archive(), *plan_, shard_);
}

Archive Session::archive() const {
  Archive archive = archive_;
  std::erase_if(archive.stores,
                [&](const ArchivedStore& store) { return store.path == lock_->store(); });
  archive.stores.push_back(open_stores(std::array{lock_->store()}).stores.at(0));
  return archive;
}

}  // namespace kibitz::lab
