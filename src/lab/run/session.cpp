#include "lab/run/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace kibitz::lab {
namespace {

// The name leaves out the agents and the number of games, so that adding to either plays only
// what is new. When an agent has changed, the next free number is taken.
std::filesystem::path default_folder(const Plan& plan) {
  constexpr std::size_t kDigits = 8;
  std::set<std::string> rules;
  for (const Cell& cell : plan.cells) rules.insert(cell.rules);
  const std::string mark = digest(fmt::format("{}\n{}", plan.header.seed, fmt::join(rules, "\n")));
  const std::string stem =
      fmt::format("results/{}-{}", file_stem(plan.name), mark.substr(0, kDigits));
  for (int n = 1;; ++n) {
    std::string folder = n == 1 ? stem : fmt::format("{}-{}", stem, n);
    if (!stale_reason(open_stores(stores_in(folder)), plan)) return folder;
  }
}

}  // namespace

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
    archive_ = open_stores(stores_in(folder_));
  }
  if (const auto reason = stale_reason(archive_, plan)) {
    throw InputError(
        fmt::format("the results in {} do not belong with this run: {}. Add --fresh to discard "
                    "them, or give another --out to keep them",
                    printable(folder_.string()), *reason));
  }
  find_missing();
  writer_ = std::make_unique<StoreWriter>(lock_->store(), plan, shard_);
}

void Session::find_missing() {
  std::vector<std::vector<bool>> stored;
  std::set<std::string> line_ups;
  for (const Cell& cell : plan_->cells) {
    stored.emplace_back(cell.games);
    line_ups.insert(cell.rules + cell.team("\n"));
  }
  visit_cells(archive_, keys_of(plan_->cells), [&](auto&, auto& reader, auto place, auto id) {
    const std::uint32_t wanted = plan_->cells[place].games;
    reader.each_deal(id, [&](std::uint32_t deal) {
      if (deal < wanted) stored[place][deal] = true;
    });
    if (test_) reader.each_game(id, {0, wanted}, [&](const GameRow& row) { tally(place, row); });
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
    return !line_ups.contains(cell.rules + cell.team("\n"));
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
  std::vector<std::filesystem::path> stores = {lock_->store()};
  for (const ArchivedStore& store : archive_.stores) {
    if (store.path != lock_->store()) stores.push_back(store.path);
  }
  return open_stores(stores);
}

}  // namespace kibitz::lab
