#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/record.hpp"

namespace kibitz::server {

// An agent's answer: choices with the best first, or a fault.
struct AgentAnswer {
  std::vector<Advice> choices{};
  std::optional<Fault> fault{};
};

// A player that puts its choice into words. A seated agent that is asked for reasons calls `speak`.
class Speaker : public Player {
 public:
  // `world` is one that the player's seats cannot tell from the game, to try moves in.
  virtual Advice speak(const Perspective& game, Seat seat, const Match& world) = 0;
};

// An agent with its own copy of a game, so that it can think away from the room. It catches up by
// hearing the steps that it has missed, which is also how it joins late or after a restart.
class SeatedAgent {
 public:
  struct Seeds {
    std::uint64_t game;
    std::uint64_t agent;
  };

  // Quick. `match` gives the rules and the draws so far. `waiting` counts the agents that are kept
  // between their moves; beyond kMaxWaitingAgents, one is made anew for each move. Null keeps it.
  SeatedAgent(Entrant agent, Seats seats, const Match& match, Seeds seeds,
              std::atomic<int>* waiting);
  SeatedAgent(const SeatedAgent&) = delete;
  SeatedAgent& operator=(const SeatedAgent&) = delete;
  ~SeatedAgent() { forget(); }

  // For one thread at a time. `steps` must continue those of the last call. Only `reasons` asks for
  // more than the move. Gives nothing if dismissed or interrupted.
  std::optional<AgentAnswer> think(std::span<const Step> steps, Seat seat, bool reasons);
  // Tells the agent how the game ended, if it has, and lets it go. That may take a while.
  void leave(std::span<const Step> steps, const std::optional<Result>& result);

  // From any thread.
  void dismiss() { dismissed_ = true; }
  [[nodiscard]] Seats seats() const { return seats_; }

 private:
  void catch_up(std::span<const Step> steps);
  void forget();
  std::vector<Advice> reasoned(Seat seat);

  Entrant agent_;
  Seats seats_;
  std::uint64_t seed_;
  std::atomic<int>* waiting_;
  std::unique_ptr<Match> start_;
  std::unique_ptr<Match> match_;
  std::unique_ptr<Player> player_;
  std::atomic<bool> dismissed_ = false;
};

}  // namespace kibitz::server
