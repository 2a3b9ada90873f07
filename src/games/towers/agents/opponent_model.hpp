#pragma once

#include <vector>

#include "games/towers/agents/plan.hpp"

namespace kibitz::towers {

// The plan that best explains what one side has bought, turn by turn.
class OpponentModel {
 public:
  OpponentModel(const Playbook& playbook, const State& start, Seat side)
      : playbook_(&playbook), side_(side), start_(start), replay_(start) {}

  void add(const Joint& joint) { moves_.push_back({joint[kLeft], joint[kRight]}); }
  // Tries other plans for about `work` turns, and returns the work done.
  int refine(int work, Rng& rng);
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  // One replay of the game tries this many plans.
  static constexpr int kBatch = 16;
  using Batch = std::array<Plan, kBatch>;

  // For each plan, the turns on which it would have bought something else.
  std::array<int, kBatch> mistakes(const Batch& plans);

  const Playbook* playbook_;
  Seat side_;
  Plan plan_;
  std::vector<std::array<Action, 2>> moves_;
  State start_;
  State replay_;
};

}  // namespace kibitz::towers
