#include "games/hanabi/text/narration.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace kibitz::hanabi {
namespace {

std::string hint_name(const Variant& variant, const Move& hint) {
  return hint.kind == Move::Kind::kColor ? std::string(variant.suit(hint.value).name)
                                         : std::to_string(hint.value + 1);
}

std::string card_words(const Variant& variant, Card card) {
  return fmt::format("{} {}", variant.suit(suit_of(card)).name, rank_of(card) + 1);
}

Json hint_event(const Hanabi& game, const Table& after, const Move& hint) {
  const LastMove& last = after.last;
  const Seat target = game.seat_after(last.seat, hint.offset);
  const Slots touched = Slots::from_word(last.touched);
  const std::string name = hint_name(game.variant(), hint);
  Json event = {{"kind", "hint"},
                {"text", fmt::format("Seat {} hints {} to seat {}: {}.", last.seat, name, target,
                                     slots_text(touched))},
                {"seat", last.seat},
                {"target", target},
                {"slots", Json::array()},
                {"orders", Json::array()}};
  if (hint.kind == Move::Kind::kColor) {
    event["color"] = name;
  } else {
    event["rank"] = hint.value + 1;
  }
  for (const int slot : touched) {
    event["slots"].push_back(slot);
    event["orders"].push_back(after.hands[target].orders[slot]);
  }
  return event;
}

std::string consequences(const Table& before, const Table& after) {
  std::string text;
  if (after.last.refunded) text += " A token comes back.";
  if (after.fuses < before.fuses) text += fmt::format(" Fuses left: {}.", after.fuses);
  if (after.ceiling() < before.ceiling()) {
    text += fmt::format(" It was the last copy: {} fireworks at most.", after.ceiling());
  }
  return text;
}

Json card_event(const Hanabi& game, const Table& before, const Table& after, const Move& move) {
  const LastMove& last = after.last;
  const bool from_deck = move.kind == Move::Kind::kDeckPlay;
  std::string kind = last.scored ? "play" : "misplay";
  if (move.kind == Move::Kind::kDiscard) kind = "discard";
  return {{"kind", kind},
          {"text", fmt::format("Seat {} {}s {} from {}.{}", last.seat, kind,
                               card_words(game.variant(), last.card),
                               from_deck ? "the deck" : slots_text(Slots::of(move.value)),
                               consequences(before, after))},
          {"seat", last.seat},
          {"slot", from_deck ? Json() : Json(move.value)},
          {"order", from_deck ? game.next_order(before)
                              : static_cast<int>(before.hands[last.seat].orders[move.value])},
          {"card", game.card_text(last.card)},
          {"refunded", last.refunded},
          {"points_lost", before.ceiling() - after.ceiling()}};
}

Json draw_event(const Hanabi& game, const View& after) {
  const Seat seat = after.table.last.seat;
  const int order = game.next_order(after.table) - 1;
  const Card card = after.cards[order];
  return {{"kind", "draw"},
          {"text", fmt::format("Seat {} draws {}.", seat,
                               card == kHidden ? "a card" : card_words(game.variant(), card))},
          {"seat", seat},
          {"order", order},
          {"card", card == kHidden ? Json() : Json(game.card_text(card))}};
}

}  // namespace

std::string ending_name(Ending ending) {
  constexpr std::array kNames{
      "", "perfect", "strikeout", "out of cards", "no plays left", "perfect score missed"};
  return kNames[static_cast<std::size_t>(ending)];
}

std::string slots_text(Slots slots) {
  if (slots.empty()) return "no card";
  std::string text = slots.size() == 1 ? "slot" : "slots";
  for (const int slot : slots) text += fmt::format("{} {}", slot == slots.first() ? "" : ",", slot);
  return text;
}

std::string cards_text(const Hanabi& game, Cards cards) {
  const auto ranks_in = [&](int suit) { return (cards.word() >> (suit * kRanks)) & kWholeSuit; };
  std::string text;
  while (cards.any()) {
    if (!text.empty()) text += ' ';
    const unsigned ranks = ranks_in(suit_of(cards.first()));
    for (int suit = 0; suit < game.variant().suits; ++suit) {
      if (ranks_in(suit) != ranks) continue;
      text += game.variant().suit(suit).letter;
      cards -= cards_of_suit(suit);
    }
    for (const int rank : Slots::from_word(ranks)) text += std::to_string(rank + 1);
  }
  return text;
}

std::string Hanabi::card_text(Card card) const {
  return card == kHidden ? "?" : cards_text(*this, Cards::of(card));
}

std::string Hanabi::move_text(Action action) const {
  if (action >= action_count()) return "";
  const Move& named = move(action);
  if (named.is_hint()) return fmt::format("hint +{} {}", named.offset, hint_name(variant_, named));
  if (named.kind == Move::Kind::kDeckPlay) return "play deck";
  return fmt::format("{} {}", named.kind == Move::Kind::kPlay ? "play" : "discard", named.value);
}

Json Hanabi::events(const State& state, const Joint& joint, Chance& /*chance*/, Seats seats) const {
  const Table& before = state.table;
  const Move& made = move(joint[before.mover]);
  State next = state;
  apply(next, joint[before.mover]);
  const View seen = view(next, seats);
  const Table& after = seen.table;

  Json list = Json::array();
  list.push_back(made.is_hint() ? hint_event(*this, after, made)
                                : card_event(*this, before, after, made));
  if (after.deck < before.deck && made.kind != Move::Kind::kDeckPlay) {
    list.push_back(draw_event(*this, seen));
  }
  if (after.over()) {
    list.push_back({{"kind", "end"},
                    {"text", fmt::format("The game ends ({}) with a score of {}.",
                                         ending_name(after.ending), score(after))},
                    {"ending", ending_name(after.ending)},
                    {"score", score(after)}});
  } else if (after.deck == 0 && before.deck > 0) {
    list.push_back(
        {{"kind", "deck_empty"},
         {"text", variant_.has_last_round() ? "The deck is empty: each seat has one more turn."
                                            : "The deck is empty: play goes on without drawing."}});
  }
  return list;
}

}  // namespace kibitz::hanabi
