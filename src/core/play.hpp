#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/player.hpp"

// Playing one game between players.

namespace kibitz {

struct Controller {
  Player* player;
  Seats seats;
};

// Why a game was cut short.
struct Fault {
  // The seats of the player at fault.
  Seats seats;
  std::string cause;
  std::string detail;

  bool operator==(const Fault&) const = default;
};

struct Result {
  Outcome outcome;
  std::optional<Fault> fault{};

  bool operator==(const Result&) const = default;
};

// The streams of game number `index` under a study's seed. The agents' luck is apart from the
// game's, so every agent meets the same deals.
struct GameSeeds {
  std::uint64_t chance;
  std::uint64_t agents;
};
GameSeeds game_seeds(std::uint64_t seed, std::uint64_t index);

// The result when `fault` ends `match` where it stands: a loss for the seats at fault, and in a
// cooperative game for all. Its ending is "forfeit".
Result forfeited(const Match& match, Fault fault);

// Plays `match` to its end. Each seat belongs to exactly one controller. A Forfeit or a move that
// the game refuses ends the game; any other exception passes through. `after_step` may be empty.
Result play_game(Match& match, std::span<const Controller> controllers, std::uint64_t agent_seed,
                 const std::function<void(const Match&)>& after_step = {});

}  // namespace kibitz
