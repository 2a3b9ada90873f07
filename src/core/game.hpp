#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/json_fwd.hpp"
#include "core/bits.hpp"
#include "core/chance.hpp"
#include "core/fixed_list.hpp"
#include "core/rng.hpp"

namespace kibitz {

inline constexpr int kMaxSeats = 8;

// Seats count from 0, in every message and format.
using Seat = std::uint8_t;
using Seats = BitSet<Seat, std::uint8_t>;

// A move's number. Its meaning depends on the rules alone, never on the position, and stored
// results rely on it staying the same.
using Action = std::uint16_t;

// One action for each seat. Only the entries of the seats that are to act mean anything.
using Joint = std::array<Action, kMaxSeats>;

// How a game ended, for reports.
struct Outcome {
  // By seat, from 0 to 1. Only a win is 1; a draw is 0.5.
  std::vector<double> payoffs;
  // The game's own number: cures, fireworks, or the first seat's payoff.
  double score = 0;
  int turns = 0;
  // A few words that reports group by, such as "outbreaks". Empty while the game goes on.
  std::string ending;
  // One value for each of GameInfo::measures; for a measure taken by seat, one for each seat.
  std::vector<double> measures;
  // Facts about the deal that reports break results down by, each as "facet=value".
  std::vector<std::string> tags;

  bool operator==(const Outcome&) const = default;
};

template <class G>
concept Sequential = requires(const G& game, typename G::State& state, Chance& chance) {
  game.apply(state, Action{}, chance);
};

template <class G>
concept Simultaneous = requires(const G& game, typename G::State& state, const Joint& joint,
                                Chance& chance) { game.apply(state, joint, chance); };

// The hot path: all that search needs. A game is an immutable object that holds its map and
// variant. docs/adding-games.md describes each member.
template <class G>
concept Game =
    std::is_trivially_copyable_v<typename G::State> &&
    !std::same_as<typename G::State, typename G::View> && (Sequential<G> || Simultaneous<G>) &&
    requires(const G& game, const typename G::State& state, const typename G::View& view,
             typename G::Moves& moves, Seat seat, Seats seats, Chance& chance, Rng& rng) {
      { game.seats() } -> std::same_as<int>;
      { game.start(chance) } -> std::same_as<typename G::State>;
      // No seat: the game is over. Several: they choose at once.
      { game.to_act(state) } -> std::same_as<Seats>;
      // Replaces the contents of `moves`. A seat that is to act has at least one.
      game.legal(state, seat, moves);
      // What `seats` know between them. No seats: the public view.
      { game.view(state, seats) } -> std::same_as<typename G::View>;
      { game.sample(view, rng) } -> std::same_as<typename G::State>;
      { game.payoff(state, seat) } -> std::same_as<double>;
    };

// The cold path: what the command line, records and outside programs need besides.
template <class G>
concept DescribedGame =
    Game<G> && requires(const G& game, const typename G::State& state, const typename G::View& view,
                        const Joint& joint, Chance& chance, Seats seats) {
      { game.action_count() } -> std::same_as<int>;
      // Empty for a number that stands for no move.
      { game.move_text(Action{}) } -> std::same_as<std::string>;
      { game.view_text(view) } -> std::same_as<std::string>;
      { game.view_json(view) } -> std::same_as<Json>;
      // What `seats` see happen when `joint` is played in `state`: a list of objects, each with a
      // "kind" and a "text" for people.
      { game.events(state, joint, chance, seats) } -> std::same_as<Json>;
      // Also for an unfinished game. The payoffs are filled in by the caller.
      { game.outcome(state) } -> std::same_as<Outcome>;
    };

template <Game G>
void apply_joint(const G& game, typename G::State& state, const Joint& joint, Chance& chance) {
  if constexpr (Simultaneous<G>) {
    game.apply(state, joint, chance);
  } else {
    game.apply(state, joint[game.to_act(state).first()], chance);
  }
}

}  // namespace kibitz
