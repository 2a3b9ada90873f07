#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lab/design/design.hpp"
#include "lab/design/manifest.hpp"

// Every game that a design asks for, with its rules and agents checked and ready.

namespace kibitz::lab {

// How another process can make an entrant: from the bot if there is one, else from the SPEC.
struct Recipe {
  std::string spec{};
  std::optional<Bot> bot{};
};

struct PlannedCell : Cell {
  // The rules and an entrant for each member or, under an outside master, a bot for each.
  std::shared_ptr<const Rules> game;
  std::vector<std::shared_ptr<const Entrant>> entrants;
  std::vector<std::shared_ptr<const Bot>> bots;
  std::vector<std::shared_ptr<const Recipe>> recipes;
  // Moves the cell's deals along among the shards.
  std::uint32_t shard_offset = 0;

  // A deal's games stay together, so that each shard holds paired results.
  [[nodiscard]] bool in_shard(std::uint32_t deal, Shard shard) const {
    return (deal + shard_offset) % shard.count == shard.index - 1;
  }
};

struct Plan {
  std::string name;
  Header header;
  std::optional<Program> master{};
  Limits limits{};
  std::vector<PlannedCell> cells{};
  // The contents of file options, by digest.
  std::map<std::string, std::string> files{};
  // What the user should be told once.
  std::vector<std::string> notes{};
  // FixedDeals::set_ups, if there are any.
  std::vector<std::vector<Draw>> set_ups{};
  // Otherwise Header::seed is 1 until settle_seed has been called.
  bool seed_given = false;
  // Someone's program plays, which could work out the deals of a seed that it can guess.
  bool needs_secret_seed = false;

  // The draws that start game number `deal`. Empty unless the deals are fixed.
  [[nodiscard]] Tape set_up(std::uint32_t deal) const {
    return set_ups.empty() ? Tape{} : Tape{.draws = set_ups[deal % set_ups.size()]};
  }
};

// Throws InputError.
Plan make_plan(const Design& design);

}  // namespace kibitz::lab
