#pragma once

#include <vector>

#include "games/hanabi/agents/partner/evidence.hpp"
#include "games/hanabi/agents/partner/impression.hpp"
#include "games/hanabi/agents/partner/response.hpp"
#include "games/hanabi/agents/search/belief.hpp"

namespace kibitz::hanabi {

// What one seat can work out from the moves so far about its partners' habits. It goes through the
// whole game each time, so an agent that joins late knows as much as one that was there all along.
class GameReading {
 public:
  GameReading(const Hanabi& game, const View& view, Seat seat, const Impressions& earlier);

  // Some world that fits the view.
  [[nodiscard]] const State& world() const { return world_; }
  // What the seats would believe if all of them read hints so.
  [[nodiscard]] const TableBeliefs& beliefs(Reads reads) const {
    return by_reading_[static_cast<std::size_t>(reads)];
  }
  // From all moves but those whose sense depends on cards that the seat still holds.
  [[nodiscard]] const Impressions& impressions() const { return impressions_; }
  // Those moves, earliest first.
  [[nodiscard]] const std::vector<GivingEvidence>& open_evidence() const { return open_evidence_; }

 private:
  void weigh(const Hanabi& game, const View& view, Action action);
  void note_call(const Hanabi& game, Seat seat, const Move& move);

  State world_;
  OpenCall call_;
  Seat caller_ = 0;
  std::vector<TableBeliefs> by_reading_;
  Impressions impressions_;
  std::vector<GivingEvidence> open_evidence_;
};

// The mover's joint belief about its own hand and its partners' habits.
class Inference {
 public:
  // A probability for each identity.
  using CardChances = std::array<double, kIdentities>;

  Inference(const Hanabi& game, const View& view, const Impressions& earlier, Rng& rng);

  [[nodiscard]] const GameReading& reading() const { return reading_; }
  [[nodiscard]] const CardChances& own_card(int slot) const { return own_cards_[slot]; }
  [[nodiscard]] double chance_of(int slot, Cards among) const;
  // The identities that the mover reckons with for one of its cards.
  [[nodiscard]] Cards likely(int slot) const { return own_beliefs_.cards[slot]; }
  // The probability that a partner reads hints in each way.
  [[nodiscard]] Impression::ByReading<double> readings(Seat seat) const;

  // Draws the mover's hand and the deck into `world`, and returns habits that go with them.
  TableHabits draw(State& world, Rng& rng) const;
  // What everyone believes, if the partners have those habits.
  [[nodiscard]] TableBeliefs beliefs(const TableHabits& habits) const;

 private:
  void guess_styles(Rng& rng);
  void guess_cards(const View& view, Rng& rng);
  void summarize();
  [[nodiscard]] Habits draw_habits(Seat seat, std::size_t style, Rng& rng) const;

  const Hanabi& game_;
  Seat seat_;
  GameReading reading_;
  HandGuesses guesses_;
  std::array<CardChances, kMaxHand> own_cards_{};
  HandBeliefs own_beliefs_;
  // By seat, the probability of each way to give hints; and by that too, of the other habits.
  std::array<Impression::ByGiving, kMaxPlayers> styles_{};
  std::vector<std::array<Impression::ReadingFits, kGivings.size()>> habits_;
};

}  // namespace kibitz::hanabi
