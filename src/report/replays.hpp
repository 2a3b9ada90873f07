#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lab/store/results.hpp"
#include "lab/store/stored_games.hpp"

// The games that a report can replay on the web site's boards.

namespace kibitz::lab {

inline constexpr std::size_t kMaxReplays = 8;
// Of all the replays in one report.
inline constexpr std::size_t kMaxReplayBytes = std::size_t{12} << 20;

struct Replay {
  std::string title;
  // Why it was chosen, and how it ended.
  std::string detail;
  // web/report/stored_game.ts describes it.
  std::string json;
};

struct Replays {
  std::vector<Replay> games{};
  // Why a chosen game is not among them.
  std::vector<std::string> omissions{};
};

// Some forfeits, then the leader's best and worst game and a typical one of each other agent.
// Games that cannot be replayed are left out.
Replays telling_replays(const Catalog& catalog, const Archive& archive, const Results& results);

// The games that the query finds. Throws InputError if there is none.
Replays requested_replays(const Catalog& catalog, const Archive& archive, const GameQuery& query);

}  // namespace kibitz::lab
