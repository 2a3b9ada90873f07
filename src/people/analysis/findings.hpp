#pragma once

#include <string>
#include <vector>

#include "people/analysis/comparison.hpp"
#include "people/analysis/data_set.hpp"
#include "report/table.hpp"

// What a study's data shows, before it is laid out as a report.

namespace kibitz::people {

// The group of answers that belong to no one condition.
inline constexpr int kEveryone = -1;

struct Quantity {
  // "score", or for answers "after_each_game.trust" and "after.preferred=The first".
  std::string name;
  std::string label;
  bool rate = false;
  Comparison comparison{};
};

struct Topic {
  std::string title;
  std::string explanation;
  // One, or for a choice question one for each choice.
  std::vector<Quantity> quantities{};
};

struct Findings {
  Design design;
  // They are of scripted participants, which happens only where there are no people.
  bool scripted = false;
  int participants = 0;
  int completed = 0;
  int games = 0;
  std::vector<std::string> warnings{};
  // The counts by arm.
  lab::Table flow{};
  // The first is what the game is chiefly judged by.
  std::vector<Topic> results{};
  std::vector<Topic> answers{};
  // Each question with all its free texts.
  std::vector<std::pair<std::string, lab::Table>> texts{};

  [[nodiscard]] std::string group_name(int group) const;
};

Findings findings_of(const DataSet& data);

}  // namespace kibitz::people
