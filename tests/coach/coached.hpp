#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "coach/review.hpp"

namespace kibitz {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const Catalog& coach_catalog();
std::string case_text(const std::string& name);

// Moves are separated by commas. Luck comes from `seed`.
Record record_of(const std::string& game, const Settings& settings, const std::string& moves,
                 std::uint64_t seed = 1);
std::vector<std::string> moves_of(const Rules& rules, const TurnPlan& plan);

struct Reviewed {
  std::vector<TurnReview> turns;
  // With their turns, the costliest first.
  std::vector<std::pair<int, Mistake>> mistakes;
  std::string conclusion;
};
Reviewed reviewed(const Record& record, const ReviewOptions& options);
Reviewed reviewed(const Record& record);

}  // namespace kibitz
