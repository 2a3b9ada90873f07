#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stats/statistics.hpp"

// Comparing conditions on one quantity. The participant is the unit of every interval, since one
// person's games and answers are alike.

namespace kibitz::people {

struct Observation {
  // Numbered from 0.
  std::uint32_t participant;
  int group;
  double value;
};

struct GroupMean {
  int group = 0;
  int participants = 0;
  int observations = 0;
  double mean = 0;
  // It takes two participants.
  std::optional<Interval> interval{};
};

// The first group less the second.
struct Contrast {
  int first = 0;
  int second = 0;
  int participants = 0;
  Difference difference{};
};

struct Comparison {
  // Of the groups that have observations.
  std::vector<GroupMean> means{};
  // Of the pairs that have two participants on each side.
  std::vector<Contrast> contrasts{};
};

// `paired` compares each participant with themselves, and leaves out those seen in only one of the
// two groups. A `rate` is made of zeros and ones.
Comparison compare(std::span<const Observation> observations, bool paired, bool rate);

}  // namespace kibitz::people
