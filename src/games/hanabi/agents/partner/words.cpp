#include "games/hanabi/agents/partner/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "games/hanabi/agents/habits/habit_play.hpp"
#include "games/hanabi/text/narration.hpp"

namespace kibitz::hanabi {
namespace {

using Meant = HintMeaning::Kind;

// What a hint does to a receiver who reads it in one way.
struct HintEffect {
  Message message;
  Slots starts;
  Slots stops;
  Slots shown_useless;
  int endangered;
};

HintEffect effect_of(const Hanabi& game, const Inference& inference, const Move& hint,
                     Reads reads) {
  const State& world = inference.reading().world();
  const Seat seat = game.seat_after(world.table.mover, hint.offset);
  const Hand& hand = world.table.hands[seat];
  const Reading& reading = Habits{.reads = reads}.reading();
  const Situation& now = inference.reading().beliefs(reads).now;
  HandBeliefs beliefs = inference.reading().beliefs(reads).hands[seat];
  const int endangered = endangered_slot(reading, now, beliefs, hand.slots());
  const Slots before = willing_plays(reading, now, now.left, beliefs, hand.slots());
  const Slots useless = known_useless({}, now, beliefs, hand.slots());
  const Message message =
      take_hint(reading, now, hand, hint, game.touched_by(world, hint), beliefs);
  const Slots after = willing_plays(reading, now, now.left, beliefs, hand.slots());
  return {message, after - before, before - after,
          known_useless({}, now, beliefs, hand.slots()) - useless, endangered};
}

// The ways of reading that deserve a thought, likeliest first, and then the plain facts.
std::vector<Reads> likely_readings(const Inference& inference, Seat seat) {
  constexpr double kLeast = 0.04;
  const auto chances = inference.readings(seat);
  std::vector<Reads> list;
  for (std::size_t reads = 0; reads < chances.size(); ++reads) {
    // To those who play by the odds, a hint says no more than its facts.
    const bool gambles = kReadings[reads].gamble != Reading::kNever;
    if (chances[reads] >= kLeast && !gambles) list.push_back(static_cast<Reads>(reads));
  }
  std::ranges::stable_sort(list, std::greater(),
                           [&](Reads reads) { return chances[static_cast<std::size_t>(reads)]; });
  list.push_back(Reads::kFacts);
  return list;
}

std::string keep_text(const Hanabi& game, const Table& table, Cards possible, Card card) {
  if (!table.critical().contains(card)) return "Keep this: it is needed later";
  if (!is_single(possible & table.critical())) return "Keep this: it is the last of its kind";
  return fmt::format("Keep this: it is the {} {} {}",
                     game.variant().copies[card] == 1 ? "only" : "last",
                     game.variant().suit(suit_of(card)).name, rank_of(card) + 1);
}

int percent_of(double chance) { return static_cast<int>(std::lround(kPercent * chance)); }

std::string hint_sentence(const Hanabi& game, const Inference& inference, Action action) {
  constexpr double kWorthAWarning = 0.3;
  const State& world = inference.reading().world();
  const Move& hint = game.move(action);
  const Seat seat = game.seat_after(world.table.mover, hint.offset);
  const Slots playable = holding(world, seat, world.table.playable());
  const auto chances = inference.readings(seat);
  double misread = 0;
  for (std::size_t reads = 0; reads < chances.size(); ++reads) {
    const HintEffect effect = effect_of(game, inference, hint, static_cast<Reads>(reads));
    if ((effect.starts - playable).any()) misread += chances[reads];
  }
  if (misread >= kWorthAWarning) return "It may be taken to ask for a card that cannot be played.";

  const HintMeaning meaning = hint_meaning(game, inference, action);
  std::string cards;
  for (const int slot : meaning.slots) {
    cards += (cards.empty() ? "" : " and ") + game.card_text(world.card(seat, slot));
  }
  const std::string what =
      fmt::format("{} in seat {}'s {}", cards, seat, slots_text(meaning.slots));
  switch (meaning.kind) {
    case Meant::kPlay: return fmt::format("Asks for the play of the {}.", what);
    case Meant::kPlayLater: return fmt::format("Asks for the {}, when its turn comes.", what);
    case Meant::kKeep: return fmt::format("Saves the {}.", what);
    case Meant::kStop: return fmt::format("Stops the play of the {}.", what);
    case Meant::kUseless: return fmt::format("Shows the {} to be useless.", what);
    case Meant::kNothing: break;
  }
  return fmt::format("Informs seat {} and asks for no play.", seat);
}

}  // namespace

HintMeaning hint_meaning(const Hanabi& game, const Inference& inference, Action action) {
  const State& world = inference.reading().world();
  const Table& table = world.table;
  const Move& hint = game.move(action);
  const Seat seat = game.seat_after(table.mover, hint.offset);
  const Slots touched = game.touched_by(world, hint);
  const Slots playable = holding(world, seat, table.playable());
  const auto these = [](Slots slots) { return slots.size() == 1 ? "this" : "these"; };
  for (const Reads reads : likely_readings(inference, seat)) {
    const HintEffect effect = effect_of(game, inference, hint, reads);
    if ((effect.starts - playable).any()) continue;
    // Of two copies of a card, only the first can be played.
    Slots asked;
    Cards seen;
    for (const int slot : (effect.starts | effect.message.play) & playable) {
      if (!seen.contains(world.card(seat, slot))) asked.insert(slot);
      seen.insert(world.card(seat, slot));
    }
    if (asked.any()) return {Meant::kPlay, asked, fmt::format("Play {}", these(asked))};
    if (const Slots stops = (effect.stops & table.hands[seat].touched()) - playable; stops.any()) {
      return {Meant::kStop, stops, fmt::format("Do not play {} now", these(stops))};
    }
    const Cards worth =
        table.critical() |
        (effect.message.save != kNoSlot ? table.needed & cards_of_rank(1) : Cards());
    if (const Slots kept = only_slot(effect.endangered) & touched & holding(world, seat, worth);
        kept.any()) {
      const Cards possible = table.hands[seat].hinted(kept.first()) & hint.touches;
      return {Meant::kKeep, kept, keep_text(game, table, possible, world.card(seat, kept.first()))};
    }
    const Cards reach = inference.reading().beliefs(reads).now.reach;
    if (const Slots later = effect.message.play & holding(world, seat, reach); later.any()) {
      return {Meant::kPlayLater, later, fmt::format("Keep {} to play soon", these(later))};
    }
  }
  if (const Slots useless = effect_of(game, inference, hint, Reads::kFacts).shown_useless;
      useless.any()) {
    return {Meant::kUseless, useless, fmt::format("You can discard {}", these(useless))};
  }
  return {Meant::kNothing, {}, "Just so you know: this asks for no play"};
}

std::string move_reason(const Hanabi& game, const Inference& inference, Action action) {
  const Move& move = game.move(action);
  if (move.is_hint()) return hint_sentence(game, inference, action);
  if (move.kind == Move::Kind::kDeckPlay) return "Nothing is known of the deck's last card.";
  const State& world = inference.reading().world();
  const Table& table = world.table;
  const Cards facts = table.hands[table.mover].hinted(move.value) & Sight(game, world).unseen.once;
  const auto chance = [&](Cards among) {
    return std::min(percent_of(inference.chance_of(move.value, among)), kPercent - 1);
  };
  if (move.kind == Move::Kind::kPlay) {
    if (within(facts, table.playable())) {
      return fmt::format("The hints show it as playable ({}).", cards_text(game, facts));
    }
    if ((facts & table.playable()).empty()) return "The hints show that it cannot be played.";
    return fmt::format("By the partners' moves, it is playable with a chance of {}%.",
                       chance(table.playable()));
  }
  if ((facts & table.needed).empty()) return "The hints show it as useless.";
  if (within(facts, table.critical())) return "The hints show it as a last copy.";
  return fmt::format("It is a last copy with a chance of {}%, and useless with one of {}%.",
                     chance(table.critical()), chance(facts - table.needed));
}

}  // namespace kibitz::hanabi
