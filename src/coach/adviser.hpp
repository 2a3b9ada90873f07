#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/record.hpp"

// Asking an agent about the positions of a record. It hears the game from the start, as the seat
// in question did, and so knows no more than that seat.

namespace kibitz {

// Goes through a record once: one agent for all seats where the game allows it, else one for each.
class Adviser {
 public:
  Adviser(const Record& record, const Entrant& agent, std::uint64_t seed);

  // The best choice first, after so many steps. They must not be fewer than in the last call.
  std::vector<Advice> ask(std::size_t steps, Seat seat);
  [[nodiscard]] const Match& match() const { return *match_; }
  // Leaves the record, with a move of the seat to act.
  void play(Action move);

 private:
  [[nodiscard]] Perspective sight(Seat seat) const;
  void apply(const Joint& joint);

  const Record* record_;
  bool pooled_;
  std::unique_ptr<Match> match_;
  std::vector<std::unique_ptr<Player>> players_;
};

struct Opinion {
  // Both count from 1. The step is the one about to be made.
  std::size_t step = 0;
  int turn = 0;
  Seat seat = 0;
  // The best first.
  std::vector<Advice> choices{};
  // What the record has at this place, if it goes on.
  std::optional<Action> played{};
};

// Asks at one place. If the agent gives a bare move there, which shows nothing hidden, as when it
// lets a chance to interrupt go by, it is asked what follows, and each line starts with that move.
Opinion opinion_at(const Record& record, const Entrant& agent, std::uint64_t seed, Opinion place);

// The plans of the game's TurnAdviser for `seats`, as lines that can be played from `match` on.
// Each has its facts as its reason.
std::vector<Advice> planned_choices(const Match& match, Seats seats);

// What `seats` cannot tell from `match`, for a game's extension to work on.
std::unique_ptr<Match> imagined(const Match& match, Seats seats);

}  // namespace kibitz
