#include "games/pandemic/agents/learned/trips.hpp"

#include <cmath>
#include <utility>

namespace kibitz::pandemic {
namespace {

// A pawn cannot move to where it is. If it may be in two places, each is open from the other.
Cities open_from(Cities from, Cities to) { return from.size() == 1 ? to - from : to; }

}  // namespace

void Trips::begin(const Board& board, Seat pawn, Cities places) {
  board_ = &board;
  pawn_ = pawn;
  places_ = places;
  halts_ = cleared_on_arrival(board, pawn);
  reaches_.assign(1, {Cities::of(board.pawns[pawn]), {}});
}

void Trips::allow_airlift(Seat holder) {
  reaches_.push_back(
      {places_.without(board_->pawns[pawn_]),
       {.cards = {}, .worth = worths_.of_spending_airlift(holder), .airlift = true}});
}

void Trips::take_one_action() {
  next_.clear();
  Reach far_flight{{}, {.cards = {}, .worth = -HUGE_VALF}};
  for (const Reach& reach : reaches_) {
    const Cities from = reach.cities - halts_;
    if (from.empty()) continue;
    // Where a direct flight starts makes no difference, so only the first fare takes one.
    const Cities tickets =
        next_.empty() ? board_->hands[board_->current] - reach.fare.cards : Cities();
    next_.push_back({without_a_card(from), reach.fare});
    for (const City card : open_from(from, tickets)) {
      next_.push_back({Cities::of(card), paying(reach.fare, card)});
    }
    offer_far_flights({from, reach.fare}, far_flight);
  }
  if (far_flight.cities.any()) next_.push_back(far_flight);
  keep_cheapest();
}

Cities Trips::without_a_card(Cities from) const {
  Cities to;
  for (const City city : from) to |= game_.map().neighbors(city);
  if (const Cities stations = from & board_->stations; stations.any()) {
    to |= open_from(stations, board_->stations);
  }
  if (board_->has(board_->current, Power::kMovesOthers)) {
    for (const Seat other : game_.all_seats().without(pawn_)) {
      to |= open_from(from, Cities::of(board_->pawns[other]));
    }
  }
  return to;
}

Fare Trips::paying(Fare fare, City card) {
  fare.cards.insert(card);
  fare.worth += worths_.of_spending(*board_, card);
  return fare;
}

void Trips::offer_far_flights(const Reach& from, Reach& cheapest) {
  const Board& board = *board_;
  const Cities hand = board.hands[board.current] - from.fare.cards;
  for (const City card : hand& from.cities) {
    const Fare fare = paying(from.fare, card);
    if (fare.worth > cheapest.fare.worth) cheapest = {places_.without(card), fare};
  }
  if (pawn_ != board.current || !board.has(pawn_, Power::kFliesFromStation) ||
      board.expert_has_flown || from.fare.expert_flight || (from.cities & board.stations).empty()) {
    return;
  }
  for (const City card : hand) {
    Fare fare = paying(from.fare, card);
    fare.expert_flight = true;
    if (fare.worth > cheapest.fare.worth) cheapest = {places_ - board.stations, fare};
  }
}

// The first fare stays first, even if the network would be glad to be rid of a card.
void Trips::keep_cheapest() {
  for (std::size_t i = 2; i < next_.size(); ++i) {
    for (std::size_t at = i; at > 1 && next_[at - 1].fare.worth < next_[at].fare.worth; --at) {
      std::swap(next_[at - 1], next_[at]);
    }
  }
  reaches_.clear();
  Cities covered;
  for (const Reach& reach : next_) {
    const Cities more = reach.cities - covered;
    covered |= more - reach.fare.cards;
    if (more.any()) reaches_.push_back({more, reach.fare});
  }
}

}  // namespace kibitz::pandemic
