#include "people/design/assignment.hpp"

#include <algorithm>
#include <numeric>

namespace kibitz::people {

std::vector<Arm> arms_of(const Design& design) {
  const auto count = static_cast<int>(design.conditions.size());
  const int length = design.within ? count : 1;
  std::vector<Arm> arms;
  for (int first = 0; first < count; ++first) {
    Arm& arm = arms.emplace_back();
    // 0, +1, -1, +2, -2 and so on.
    for (int i = 0; i < length; ++i) {
      arm.push_back((first + (i % 2 == 1 ? (i + 1) / 2 : count - i / 2)) % count);
    }
  }
  if (length == 1 || length % 2 == 0) return arms;
  // An odd square is balanced only together with its mirror image.
  for (int row = 0; row < count; ++row) arms.push_back(Arm(arms[row].rbegin(), arms[row].rend()));
  return arms;
}

std::string arm_name(const Design& design, const Arm& arm) {
  std::string name;
  for (const int condition : arm) {
    name += (name.empty() ? "" : " > ") + design.conditions[condition].name;
  }
  return name;
}

int draw_arm(std::span<const int> assigned, bool blocks, Rng& rng) {
  const int fewest = std::ranges::min(assigned);
  std::vector<int> open;
  for (int arm = 0; arm < std::ssize(assigned); ++arm) {
    if (!blocks || assigned[arm] == fewest) open.push_back(arm);
  }
  return rng.pick(open);
}

GamePlan plan_game(const Design& design, const Arm& arm, int place, int game) {
  const auto setups = static_cast<int>(design.setups.size());
  const int deals = std::max(1, static_cast<int>(design.deals.size()));
  // The two cycles slip by one whenever they would start to repeat together.
  const int slip = place / std::lcm(setups, deals);
  GamePlan plan{arm[game * std::ssize(arm) / design.games], (place + slip + game) % setups};
  if (!design.deals.empty()) plan.deal = design.deals[(place + game) % deals];
  return plan;
}

}  // namespace kibitz::people
