#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "games/hanabi/insights.hpp"
#include "games/hanabi/text/narration.hpp"

namespace kibitz::hanabi {
namespace {

std::string hand_text(const Hanabi& game, const View& view, Seat seat) {
  const Table& table = view.table;
  std::string text =
      fmt::format("Seat {}{}{}\n", seat, view.seats == Seats::of(seat) ? " (you)" : "",
                  !table.over() && seat == table.mover ? ", to move" : "");
  const std::vector<CardInsight> insights = hand_insights(game, view, seat);
  for (const int slot : table.hands[seat].slots()) {
    const CardInsight& insight = insights[static_cast<std::size_t>(slot)];
    text += fmt::format("  {}: {:2} {} {} {}", slot, game.card_text(view.card(seat, slot)),
                        table.hands[seat].touched().contains(slot) ? '*' : ' ',
                        view.sees(seat) ? "knows" : "may be", cards_text(game, insight.possible));
    if (insight.playable) text += ", playable";
    if (insight.no_longer_needed) text += ", no longer needed";
    if (insight.last_copy) text += ", last copy";
    text += '\n';
  }
  return text;
}

Json cards_json(const Hanabi& game, Cards cards) {
  Json list = Json::array();
  for (const Card card : cards) list.push_back(game.card_text(card));
  return list;
}

Json hand_json(const Hanabi& game, const View& view, Seat seat) {
  const Hand& hand = view.table.hands[seat];
  const std::vector<CardInsight> insights = hand_insights(game, view, seat);
  Json list = Json::array();
  for (const int slot : hand.slots()) {
    const CardInsight& insight = insights[static_cast<std::size_t>(slot)];
    const Card card = view.card(seat, slot);
    Json suits = Json::array();
    Json ranks = Json::array();
    for (int suit = 0; suit < game.variant().suits; ++suit) {
      if ((insight.hinted & cards_of_suit(suit)).empty()) continue;
      suits.push_back(game.variant().suit(suit).name);
    }
    for (int rank = 0; rank < kRanks; ++rank) {
      if ((insight.hinted & cards_of_rank(rank)).any()) ranks.push_back(rank + 1);
    }
    list.push_back({{"order", hand.orders[slot]},
                    {"card", card == kHidden ? Json() : Json(game.card_text(card))},
                    {"color_hinted", hand.suits.having(Hand::kTouchedBit).contains(slot)},
                    {"rank_hinted", hand.ranks.having(Hand::kTouchedBit).contains(slot)},
                    {"suits", std::move(suits)},
                    {"ranks", std::move(ranks)},
                    {"possible", cards_json(game, insight.possible)},
                    {"playable", insight.playable},
                    {"no_longer_needed", insight.no_longer_needed},
                    {"last_copy", insight.last_copy}});
  }
  return list;
}

}  // namespace

std::string Hanabi::view_text(const View& view) const {
  const Table& table = view.table;
  std::string text = fmt::format("Turn {}. Score {}, at most {}. Tokens {}/{}. Fuses {}. Deck {}.",
                                 table.turn, score(table), best_possible_score(*this, table),
                                 table.tokens, variant_.tokens, table.fuses, table.deck);
  if (table.over()) {
    text += fmt::format(" Over: {}.", ending_name(table.ending));
  } else if (table.deck == 0 && variant_.has_last_round()) {
    text += fmt::format(" Turns left {}.", table.last_turns);
  }
  text += "\nStacks:";
  for (int suit = 0; suit < variant_.suits; ++suit) {
    text += fmt::format("{} {} ({}) {}", suit == 0 ? "" : ",", variant_.suit(suit).name,
                        variant_.suit(suit).letter, table.height(suit));
  }
  Deck discards = table.discards;
  std::sort(discards.begin(), discards.begin() + table.discard_count);
  text += table.discard_count == 0 ? "\nDiscards: none" : "\nDiscards:";
  for (int i = 0; i < table.discard_count; ++i) text += " " + card_text(discards[i]);
  text += fmt::format("\nLast copies: {}\nHands, oldest card first (* hinted):\n",
                      table.critical().any() ? cards_text(*this, table.critical()) : "none");
  for (const Seat seat : Seats::below(seats())) text += hand_text(*this, view, seat);
  return text;
}

Json Hanabi::view_json(const View& view) const {
  const Table& table = view.table;
  Json json = {{"turn", table.turn},
               {"to_act", table.over() ? Json() : Json(table.mover)},
               {"ending", table.over() ? Json(ending_name(table.ending)) : Json()},
               {"score", score(table)},
               {"best_possible_score", best_possible_score(*this, table)},
               {"tokens", table.tokens},
               {"fuses", table.fuses},
               {"deck", table.deck},
               {"turns_left",
                table.deck == 0 && variant_.has_last_round() ? Json(table.last_turns) : Json()},
               {"playable", cards_json(*this, table.playable())},
               {"needed", cards_json(*this, table.needed)},
               {"last_copies", cards_json(*this, table.critical())},
               {"discards", Json::array()}};
  for (int i = 0; i < table.discard_count; ++i) {
    json["discards"].push_back(card_text(table.discards[i]));
  }
  for (int suit = 0; suit < variant_.suits; ++suit) {
    Json left = Json::array();
    for (const Card card : cards_of_suit(suit)) left.push_back(table.left[card]);
    json["stacks"].push_back({{"suit", variant_.suit(suit).name},
                              {"letter", std::string(1, variant_.suit(suit).letter)},
                              {"height", table.height(suit)},
                              {"copies_left", std::move(left)}});
  }
  for (const Seat seat : Seats::below(seats()))
    json["hands"].push_back(hand_json(*this, view, seat));
  return json;
}

}  // namespace kibitz::hanabi
