#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {

// Rules of thumb for one decision: who collects what, which cards are spare, how to get somewhere.
class Tactics {
 public:
  Tactics(const Pandemic& game, const Board& board, std::span<const Action> legal)
      : game_(game),
        map_(game.map()),
        board_(board),
        legal_(legal),
        routes_(map_, board.stations),
        me_(board.decider),
        here_(board.pawns[me_]) {}

 protected:
  using Pick = std::optional<Action>;

  [[nodiscard]] Pick if_legal(Action move) const {
    return std::ranges::find(legal_, move) != legal_.end() ? Pick(move) : std::nullopt;
  }

  [[nodiscard]] int missing(Seat seat, Color color) const {
    return cards_lacking(game_, board_, seat, color);
  }
  [[nodiscard]] Seat collector(Color color) const { return nearest_to_cure(game_, board_, color); }

  // How much a card in the decider's hand matters to a cure; 0 if it can be spent freely.
  [[nodiscard]] int worth(City card) const {
    const Color color = map_.color(card);
    if (board_.cured.contains(color) || missing(me_, color) < 0) return 0;
    const Seat seat = collector(color);
    return (seat == me_ ? 2 : 1) * (board_.cure_cards - missing(seat, color));
  }

  [[nodiscard]] bool spare(City card) const { return worth(card) <= 1; }

  // The move that gets nearest to a city, flying only on a spare card and when it saves two steps.
  [[nodiscard]] Action head_for(City goal) const {
    return std::ranges::min(legal_, {}, [&](Action number) {
      const Move move(number);
      if (move.verb > Verb::kJoin) return 4 * kMaxCities;
      const auto city = move.as<City>();
      const int steps = 2 * routes_.distance(city, goal);
      if (move.verb != Verb::kDirect && move.verb != Verb::kCharter) return steps;
      return spare(move.verb == Verb::kDirect ? city : here_) ? steps + 3 : 4 * kMaxCities;
    });
  }

  [[nodiscard]] City nearest(Cities cities) const {
    City best = cities.first();
    for (const City city : cities) {
      if (routes_.distance(here_, city) < routes_.distance(here_, best)) best = city;
    }
    return best;
  }

  const Pandemic& game_;
  const Map& map_;
  const Board& board_;
  std::span<const Action> legal_;
  Routes routes_;
  Seat me_;
  City here_;
};

}  // namespace kibitz::pandemic
