#pragma once

#include <string>
#include <vector>

#include "bots/submissions/bot_folder.hpp"
#include "process/child.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {

// Write the submissions under bots/.
class Submissions : public ::testing::Test {
 protected:
  std::vector<Bot> build(const std::string& from = "bots") {
    return build_bots({.folder = folder.path() / from,
                       .workshop = folder.path() / "results/workshop",
                       .sandbox = sandbox,
                       .threads = 2,
                       .report = [&](const std::string& line) { reported.push_back(line); }});
  }

  // Of what it prints; or else why it prints nothing.
  static std::string first_line(const Bot& bot, int memory_mb = Limits().memory_mb) {
    if (!bot.failure.empty()) return bot.failure;
    Child child(bot.program, memory_mb);
    while (!child.ended()) child.exchange(1);
    return child.next_line().value_or(child.failure()->what() + child.take_stderr());
  }

  ScratchDir folder;
  bool sandbox = true;
  std::vector<std::string> reported;
};

}  // namespace kibitz::testing
