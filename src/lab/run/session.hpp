#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>

#include "lab/run/destination.hpp"
#include "lab/run/threaded_run.hpp"
#include "lab/store/folder.hpp"
#include "lab/store/results.hpp"

namespace kibitz::lab {

// One run of a plan into a folder: it finds what is missing, takes rows from whoever plays them,
// and reads the results back. The plan must outlive it.
class Session {
 public:
  // Throws InputError, and changes nothing, if the folder holds stale results.
  Session(const Plan& plan, const Destination& destination);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const DealLists& missing() const { return missing_; }
  // How many of the wanted games were there at the start.
  [[nodiscard]] std::uint64_t found() const { return found_; }
  // Why stored games were set aside, in sentences.
  [[nodiscard]] const std::set<std::string>& stale_reasons() const { return stale_reasons_; }
  // Whether the folder also holds line-ups that the plan does not ask for.
  [[nodiscard]] bool holds_more() const { return holds_more_; }
  // Whether a sequential test has its verdict, and so needs no more games.
  [[nodiscard]] bool decided() const { return test_ && test_->decided(); }
  [[nodiscard]] const std::optional<SprtState>& test() const { return test_; }

  void add(std::span<const GameRow> rows);
  // Plays what is missing on this machine.
  Progress play(const RunControl& control);
  // Closes the store.
  Results finish();
  // After finish: the stores that its results came from.
  [[nodiscard]] Archive archive() const;

 private:
  void set_aside_stale_games();
  void find_missing();
  void tally(std::uint32_t cell, const GameRow& row);

  const Plan* plan_;
  Shard shard_;
  std::filesystem::path folder_;
  std::optional<StoreLock> lock_;
  // The stores that were there at the start, without their stale cells.
  Archive archive_;
  std::unique_ptr<StoreWriter> writer_;
  std::set<std::string> stale_reasons_;
  DealLists missing_;
  std::uint64_t found_ = 0;
  bool holds_more_ = false;
  std::optional<SprtState> test_;
  // The challenger's points in the games that the test has not reached, by deal.
  std::map<std::uint32_t, std::array<std::optional<double>, 2>> untested_;
};

}  // namespace kibitz::lab
