#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/run/threaded_run.hpp"
#include "lab/run/worker.hpp"

// A plan's games, played by other processes. The texts here are single lines of JSON that pass
// between equal versions of Kibitz, and are never stored.

namespace kibitz::lab {

// All that a Job needs. Maps travel in it; programs and agents' files go by their absolute paths.
std::string job_text(const Plan& plan);

// For each cell, a list of [start, stop, step].
std::string deals_text(const DealLists& deals);

std::vector<GameRow> parse_rows(std::string_view text);

// A plan made again from its text. Safe for threads.
class Job {
 public:
  // Throws InputError if the rules, agents or programs here differ from the plan's.
  Job(const Catalog& catalog, std::string_view text);

  // The games, for parse_rows.
  std::string play(std::uint32_t cell, std::span<const std::uint32_t> deals);

 private:
  Plan plan_;
  std::mutex mutex_;
  // Workers are kept for their players.
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace kibitz::lab
