#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/learning/self_play.hpp"
#include "games/pandemic/training/self_play.hpp"

namespace kibitz::pandemic {

// The games that are played with one copy of the network. Each depends on the round and its own
// number alone, so any thread or process may play it.
class SelfPlayRound {
 public:
  static constexpr int kGames = 256;

  struct Plan {
    std::uint64_t seed = 0;
    // The games of the run before this round.
    std::int64_t first_game = 0;
    // The run's first games, in which the planner helps.
    std::int64_t guided_games = 0;
    SelfPlayMix mix{};
    double lambda = 0;
  };
  using RulesList = std::vector<std::shared_ptr<const Rules>>;

  SelfPlayRound(RulesList rules, const Plan& plan, Network network);
  static SelfPlayRound from_bytes(RulesList rules, std::string_view bytes);
  [[nodiscard]] std::string bytes() const;

  // Safe for threads.
  SelfPlayGame play(int number);

 private:
  // Making a map takes about as long as a game on it, so each serves this many.
  static constexpr int kGamesOnMap = 4;
  struct Generated {
    std::once_flag made;
    std::optional<Pandemic> game;
  };

  const Pandemic& game_for(std::int64_t game);

  RulesList rules_;
  Plan plan_;
  Network network_;
  std::vector<Generated> generated_ = std::vector<Generated>(kGames / kGamesOnMap + 1);
};

std::string pack_games(const std::vector<SelfPlayGame>& games);
// Appends to `games`.
void unpack_games(std::string_view bytes, std::vector<SelfPlayGame>& games);

}  // namespace kibitz::pandemic
