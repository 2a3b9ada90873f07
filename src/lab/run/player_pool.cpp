#include "lab/run/player_pool.hpp"

#include <algorithm>

namespace kibitz::lab {

bool PlayerPool::has_secrets(const Rules& rules) {
  const auto [known, added] = secrets_.try_emplace(&rules, plan_->header.game.cooperative);
  if (added && !known->second) {
    const std::unique_ptr<Match> match = rules.start(0);
    known->second = match->view_text({}) != match->view_text(Seats::below(rules.seats()));
  }
  return known->second;
}

std::vector<Controller> PlayerPool::seat(const PlannedCell& cell, std::uint32_t deal) {
  const bool pooled = cell.entrants.size() == 1 && plan_->header.game.shared_control;
  std::vector<Controller> controllers;
  for (const Seat seat : Seats::below(pooled ? 1 : cell.seats)) {
    const std::size_t member = std::min<std::size_t>(seat, cell.entrants.size() - 1);
    const Entrant* entrant = cell.entrants[member].get();
    // Those already seated stand at the front.
    const auto unseated = std::next(players_.begin(), seat);
    const auto kept = std::ranges::find(unseated, players_.end(), entrant, &KeptPlayer::entrant);
    if (kept == players_.end()) {
      // Only a tableful is kept.
      if (players_.size() == kMaxSeats) players_.pop_back();
      players_.push_front({entrant, entrant->make_player()});
    } else {
      players_.splice(players_.begin(), players_, kept);
    }
    KeptPlayer& taken = players_.front();
    // A program that has met this deal in another line-up or seat knows its hidden cards.
    const bool guarded =
        plan_->header.seed.is_secret() && cell.recipes[member]->bot && has_secrets(*cell.game);
    if (guarded && !taken.deals.insert(deal).second)
      taken = {entrant, entrant->make_player(), {deal}};
    controllers.push_back(
        {taken.player.get(), pooled ? Seats::below(cell.seats) : Seats::of(seat)});
  }
  return controllers;
}

}  // namespace kibitz::lab
