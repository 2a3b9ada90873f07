#pragma once

#include <span>
#include <vector>

#include "games/pandemic/agents/learned/turn_worths.hpp"

namespace kibitz::pandemic {

// What a trip uses up, beside actions.
struct Fare {
  Cities cards;
  // The change of score, as TurnWorths estimates it.
  float worth = 0;
  bool airlift = false;
  bool expert_flight = false;
};

// Where one pawn can be after each number of actions spent on travel, and at what fare. Whole sets
// of cities move at once, and a city is listed only under the cheapest fare that reaches it, or
// the cheapest that keeps the city's own card.
class Trips {
 public:
  struct Reach {
    Cities cities;
    Fare fare;
  };

  Trips(const Pandemic& game, TurnWorths& worths) : game_(game), worths_(worths) {}

  // A flight that could go anywhere goes to `places`. `board` must outlive the trips.
  void begin(const Board& board, Seat pawn, Cities places);
  void allow_airlift(Seat holder);
  void take_one_action();

  [[nodiscard]] std::span<const Reach> reaches() const { return reaches_; }
  // Where the Medic would clear cubes. A trip ends there, since the board changes.
  [[nodiscard]] Cities halts() const { return halts_; }

 private:
  [[nodiscard]] Cities without_a_card(Cities from) const;
  Fare paying(Fare fare, City card);
  void offer_far_flights(const Reach& from, Reach& cheapest);
  void keep_cheapest();

  const Pandemic& game_;
  TurnWorths& worths_;
  const Board* board_ = nullptr;
  Seat pawn_ = 0;
  Cities places_;
  Cities halts_;
  std::vector<Reach> reaches_;
  std::vector<Reach> next_;
};

}  // namespace kibitz::pandemic
