#include "core/handover.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <set>

namespace kibitz {

std::string holder_at(std::span<const Handover> handovers, Seat seat, std::size_t step,
                      const std::string& only_holder) {
  const std::string* holder = &only_holder;
  for (const Handover& handover : handovers) {
    if (handover.seat != seat) continue;
    if (handover.step > step) return handover.from;
    holder = &handover.to;
  }
  return *holder;
}

std::string all_holders(std::span<const Handover> handovers, Seat seat,
                        const std::string& only_holder) {
  std::vector<std::string_view> holders;
  std::optional<std::size_t> last_step;
  for (const Handover& handover : handovers) {
    if (handover.seat != seat) continue;
    if (holders.empty()) holders.emplace_back(handover.from);
    // Whoever gave the seat up at the step at which they got it has decided nothing.
    if (last_step == handover.step) holders.pop_back();
    holders.emplace_back(handover.to);
    last_step = handover.step;
  }
  if (holders.empty()) return only_holder;
  std::set<std::string_view> named;
  std::vector<std::string_view> distinct;
  for (const std::string_view holder : holders) {
    if (named.insert(holder).second) distinct.push_back(holder);
  }
  return fmt::format("{}", fmt::join(distinct, ", then "));
}

}  // namespace kibitz
