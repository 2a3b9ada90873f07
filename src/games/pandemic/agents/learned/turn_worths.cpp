#include "games/pandemic/agents/learned/turn_worths.hpp"

#include <utility>

#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {
namespace {

// Guesses in log-odds, for cards whose worth the first board cannot tell.
constexpr float kNewCardCost = -0.5F;
constexpr float kCuredCardCost = -0.02F;

}  // namespace

std::uint64_t travel_key(Board& board) {
  const auto pawns = std::exchange(board.pawns, {});
  const auto actions_left = std::exchange(board.actions_left, 0);
  std::uint64_t key = position_key(board);
  board.pawns = pawns;
  board.actions_left = actions_left;
  for (Seat pawn = 0; pawn < kMaxPlayers; ++pawn) key ^= pawn_key(pawn, pawns[pawn]);
  return key;
}

Cities places_of_interest(const Pandemic& game, const Board& board) {
  Cities places;
  for (const Cities hand : board.hands) places |= hand;
  for (const Color color : board.cured) places -= game.map().cities_of(color);
  for (const Disease& disease : board.diseases) places |= disease.at_least[1];
  for (const Seat seat : game.all_seats()) places.insert(board.pawns[seat]);
  return places | board.stations;
}

Cities cleared_on_arrival(const Board& board, Seat pawn) {
  Cities cities;
  for (const Color color : pawn == board.medic ? board.cured : Colors()) {
    cities |= board.diseases[color].infected();
  }
  return cities;
}

void TurnWorths::begin(const View& view, const Board& first) {
  evaluator_.look_at(view, Moment::kTurnEnd);
  first_ = first;
  for (Table& places : places_) places.known = {};
  cards_.known = {};
  scores_.clear();
  first_score_ = score(first);
}

float TurnWorths::score(const Board& board, std::uint64_t key) {
  const auto [score, is_new] = scores_.find_or_add(key);
  if (is_new) score = evaluator_.score(board);
  return score;
}

float TurnWorths::of_spending(const Board& board, City card) {
  if ((board.cured - first_.cured).contains(game_.map().color(card))) return kCuredCardCost;
  if (!first_.hands[first_.current].contains(card)) return kNewCardCost;
  return of_change(cards_, card,
                   [&](Board& changed) { changed.hands[changed.current].erase(card); });
}

float TurnWorths::of_spending_airlift(Seat holder) {
  Board without = first_;
  without.events[holder].erase(Event::kAirlift);
  without.stored_event.erase(Event::kAirlift);
  return score(without) - first_score_;
}

}  // namespace kibitz::pandemic
