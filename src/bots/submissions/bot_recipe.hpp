#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/bot.hpp"
#include "bots/submissions/project.hpp"
#include "bots/submissions/protocol_guess.hpp"

// How one bot is built and run.

namespace kibitz {

// Its commands all run in a fresh copy of the bot's files.
struct BuildAttempt {
  // For a message, such as "its Makefile".
  std::string way{};
  // Commands that may fail: they compile files that the bot may not need.
  std::vector<std::string> optional_steps{};
  std::vector<std::string> steps{};
  // Empty if the program is to be found among what the steps make.
  std::string run{};
  // Programs that we chose, so that their absence is not the author's fault.
  std::vector<std::string> tools{};
};

struct BotRecipe {
  // The first that works counts.
  std::vector<BuildAttempt> attempts;
  // Under kPython, BuildAttempt::run is FILE:CLASS.
  Protocol protocol = Protocol::kExec;
};

// From the project's bot.toml and, where that is silent or missing, from its files. Throws
// InputError.
BotRecipe find_recipe(const Project& project, const Protocols& offered);

// A bot.toml for the author to start from.
std::string example_recipe(const BuildAttempt& tried);

}  // namespace kibitz
