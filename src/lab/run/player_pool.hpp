#pragma once

#include <list>
#include <map>
#include <memory>
#include <unordered_set>
#include <vector>

#include "lab/design/plan.hpp"

namespace kibitz::lab {

// Keeps one thread's players from game to game, since they can be processes or hold large tables.
class PlayerPool {
 public:
  explicit PlayerPool(const Plan& plan) : plan_(&plan) {}

  // Valid until the next call.
  std::vector<Controller> seat(const PlannedCell& cell, std::uint32_t deal);

 private:
  struct KeptPlayer {
    const Entrant* entrant;
    std::unique_ptr<Player> player;
    // Kept only for a program that could gain by remembering them.
    std::unordered_set<std::uint32_t> deals{};
  };

  bool has_secrets(const Rules& rules);

  const Plan* plan_;
  // The most recently used first.
  std::list<KeptPlayer> players_;
  std::map<const Rules*, bool> secrets_;
};

}  // namespace kibitz::lab
