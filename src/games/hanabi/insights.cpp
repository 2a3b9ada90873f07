#include "games/hanabi/insights.hpp"

#include "games/hanabi/rules/hidden.hpp"

namespace kibitz::hanabi {

std::vector<CardInsight> hand_insights(const Hanabi& game, const View& view, Seat seat) {
  const Table& table = view.table;
  const Hand& hand = table.hands[seat];
  View shared = view;
  for (const int slot : hand.slots()) shared.cards[hand.orders[slot]] = kHidden;
  const HiddenCards hidden(game, shared);
  std::vector<CardInsight> insights;
  for (std::size_t i = 0; i < hidden.places().size(); ++i) {
    if (hidden.places()[i].seat != seat) continue;
    const Cards possible = hidden.possible(i);
    insights.push_back({.hinted = hand.hinted(hidden.places()[i].slot),
                        .possible = possible,
                        .playable = within(possible, table.playable()),
                        .no_longer_needed = (possible & table.needed).empty(),
                        .last_copy = within(possible, table.critical())});
  }
  return insights;
}

int best_possible_score(const Hanabi& game, const Table& table) {
  if (table.over()) return game.score(table);
  if (!game.variant().has_last_round()) return table.ceiling();
  return std::min(table.ceiling(), table.played.size() + table.deck + table.last_turns);
}

}  // namespace kibitz::hanabi
