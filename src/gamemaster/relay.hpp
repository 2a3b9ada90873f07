#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "bots/bot.hpp"
#include "core/play.hpp"

// One game between two GameMaster programs under a master that knows the rules.

namespace kibitz {

struct RelayResult {
  // Seat 0 is the first player. Nothing for a draw, or when there is no result.
  std::optional<Seat> winner{};
  bool draw = false;
  // Set if the loser forfeited. With both seats at fault there is no winner.
  std::optional<Fault> fault{};
  // If there is no winner, draw or fault, the reason: the master failed or declared nothing, or
  // the game stood still and the referee cannot tell whose turn it was.
  std::string problem{};
  // The master ended the run in good order, with or without a result.
  bool orderly = false;
  // The master's broadcasts between BEGIN and FINAL: how many, and a digest for spotting
  // duplicates.
  int turns = 0;
  std::string play_digest{};
  // By seat.
  std::array<std::string, 2> logs{};
  std::array<double, 2> cpu_seconds{};
  // Filled in by play_under_master only. It leaves out the players' stderr, which is in `logs`.
  std::string transcript{};
};

struct RelayPlan {
  // The master, then the two players.
  std::array<Program, 3> programs;
  Limits limits;
  // In a contest a player that sends #master forfeits, and no player's stderr is in the transcript.
  bool contest = false;
  // These take one line each.
  std::function<void(std::string_view)> transcript;
  std::function<void(std::string_view)> warning;
};

// Both throw Interrupted after Ctrl-C, and leave no process behind. Several may run at once.
RelayResult run_relay(const RelayPlan& plan);

// A tournament game. `master` comes from find_program. A bot that could not be built forfeits.
RelayResult play_under_master(const Program& master, const Bot& first, const Bot& second,
                              const Limits& limits);

}  // namespace kibitz
