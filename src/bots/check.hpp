#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/bot.hpp"
#include "core/play.hpp"
#include "core/seed.hpp"

// Taking a new bot through its protocol.

namespace kibitz {

struct BotCheck {
  // A sentence for each game that went well.
  std::vector<std::string> passed{};
  // What does not lose games but is probably not meant.
  std::vector<std::string> warnings{};
  // The first fault ends the check.
  std::optional<Fault> fault{};
  // Where the fault happened, what to do about it, and that game's stderr.
  std::string place{};
  std::string advice{};
  std::string log{};
};

// Plays `games` games with random opponents or partners, taking each seat in turn.
BotCheck check_bot(const Rules& rules, const Bot& bot, const Limits& limits, int games,
                   const Seed& seed);

}  // namespace kibitz
