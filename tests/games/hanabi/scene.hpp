#pragma once

#include <gmock/gmock.h>

#include <string>

#include "games/hanabi/hanabi.hpp"
#include "support/game_suite.hpp"

namespace kibitz::hanabi {

const Catalog& test_catalog();
std::shared_ptr<const Rules> rules_with(const std::string& settings);

// A game from a stacked deck, played by the moves' texts.
class Scene {
 public:
  // `top` lists the first cards, as in "r1 r2 y5"; the others follow in sorted order.
  Scene(const std::string& settings, const std::string& top);
  explicit Scene(const Record& record);

  // Moves separated by commas.
  Scene& play(const std::string& moves);
  // Discards the oldest card or else hints, until the deck is down to `deck` cards.
  Scene& run_down(int deck);

  [[nodiscard]] const Hanabi& game() const { return game_of<Hanabi>(match_->rules()); }
  [[nodiscard]] Match& match() const { return *match_; }
  [[nodiscard]] const State& state() const { return state_of<Hanabi>(*match_); }
  [[nodiscard]] const Table& table() const { return state().table; }
  [[nodiscard]] View view(int seat) const { return game().view(state(), Seats::of(seat)); }
  [[nodiscard]] bool allows(const std::string& move) const;
  // What `viewer` can tell of what `seat` knows about a card, as cards_text gives it.
  [[nodiscard]] std::string possible(int viewer, int seat, int slot) const;
  // The agent joins now, in the mover's seat.
  [[nodiscard]] std::vector<Advice> advice(const std::string& spec) const;
  [[nodiscard]] std::string choice(const std::string& spec) const;

 private:
  std::unique_ptr<Match> match_;
};

}  // namespace kibitz::hanabi
