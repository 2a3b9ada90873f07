#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/game.hpp"
#include "core/options.hpp"

// Any game behind one interface, for the command line, the referee and the lab.

namespace kibitz {

class GameType;
class Match;

// One decision, or one round of simultaneous decisions.
struct Step {
  Seats seats;
  Joint actions{};
  // The number of chance draws made up to and including this step.
  std::uint32_t draws_end = 0;

  bool operator==(const Step&) const = default;
};

// All that is needed to play a game again under the same rules.
struct History {
  std::vector<Step> steps;
  std::vector<Draw> draws;
  // How many of the draws set the game up.
  std::uint32_t setup_draws = 0;

  bool operator==(const History&) const = default;
};

// A game with its options settled. Immutable, and shared between threads. It refers to its
// GameType, so the catalog must outlive it.
class Rules : public std::enable_shared_from_this<Rules> {
 public:
  Rules(const GameType& type, Options options) : type_(&type), options_(std::move(options)) {}
  virtual ~Rules() = default;

  [[nodiscard]] const GameType& type() const { return *type_; }
  [[nodiscard]] const Options& options() const { return options_; }
  // Equal exactly when results can be pooled: the game, its source and its options.
  [[nodiscard]] std::string identity() const;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual int action_count() const = 0;
  [[nodiscard]] virtual std::string move_text(Action action) const = 0;
  // Exact spelling only. Whether the move is legal is another question.
  [[nodiscard]] virtual std::optional<Action> parse_move(std::string_view text) const;

  // Draws come from `script` while it lasts, then from `seed`.
  [[nodiscard]] virtual std::unique_ptr<Match> start(std::uint64_t seed, Tape script) const = 0;
  [[nodiscard]] std::unique_ptr<Match> start(std::uint64_t seed) const;

  // The size of the game's View. 0 if it is not trivially copyable, and so cannot travel as bytes.
  [[nodiscard]] virtual std::size_t view_size() const = 0;
  // A world that shows the view which Match::view_bytes gave.
  [[nodiscard]] virtual std::unique_ptr<Match> world_of(
      std::span<const std::uint8_t> view) const = 0;

 private:
  template <Game G>
  friend const G& game_of(const Rules& rules);
  [[nodiscard]] virtual const void* game() const = 0;

  const GameType* type_;
  Options options_;
  mutable std::once_flag moves_listed_;
  mutable std::unordered_map<std::string, Action> moves_;
};

// The game inside `rules`, which must be a G.
template <Game G>
const G& game_of(const Rules& rules) {
  return *static_cast<const G*>(rules.game());
}

// One game in progress. It holds the true state, so agents are given a Perspective instead.
class Match {
 public:
  virtual ~Match() = default;

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] Seats to_act() const { return to_act_; }
  [[nodiscard]] bool over() const { return to_act_.empty(); }
  // Empty for a seat that is not to act. Valid until the next step.
  [[nodiscard]] virtual std::span<const Action> legal(Seat seat) const = 0;
  // True for a legal move, and for an unlisted one that the game gives a meaning.
  [[nodiscard]] virtual bool accepts(Seat seat, Action action) const = 0;

  // Throws InputError, and changes nothing, if an action is not accepted.
  void apply(const Joint& joint);
  // For the one seat that is to act.
  void apply(Action action);

  [[nodiscard]] virtual Json view_json(Seats seats) const = 0;
  [[nodiscard]] virtual std::string view_text(Seats seats) const = 0;
  // Rules::view_size of them.
  [[nodiscard]] virtual std::vector<std::uint8_t> view_bytes(Seats seats) const = 0;
  // What `seats` saw happen in the last step; an empty list before the first.
  [[nodiscard]] virtual Json last_events(Seats seats) const = 0;
  [[nodiscard]] virtual Outcome outcome() const = 0;

  // The copy shares this game's future luck.
  [[nodiscard]] virtual std::unique_ptr<Match> clone() const = 0;
  // A world that `seats` cannot tell from this one, with new luck and no history.
  [[nodiscard]] virtual std::unique_ptr<Match> sample(Seats seats, Rng& rng) const = 0;

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] std::size_t draws_made() const { return tape_.next; }
  [[nodiscard]] History history() const;

 protected:
  Match(std::shared_ptr<const Rules> rules, std::uint64_t seed, Tape script);

  [[nodiscard]] Chance chance() { return Chance(seed_, &tape_); }
  // Ends the set-up.
  void opened(Seats to_act);
  // The draws of the last step, for playing it again.
  [[nodiscard]] Tape last_draws() const;

 private:
  template <Game G>
  friend const typename G::State& state_of(const Match& match);
  [[nodiscard]] virtual const void* state() const = 0;
  // Returns the seats to act next.
  virtual Seats advance(const Joint& joint) = 0;

  std::shared_ptr<const Rules> rules_;
  std::uint64_t seed_;
  Tape tape_;
  std::vector<Step> steps_;
  std::uint32_t setup_draws_ = 0;
  Seats to_act_;
};

// The true state inside `match`, which must be a game of G.
template <Game G>
const typename G::State& state_of(const Match& match) {
  return *static_cast<const typename G::State*>(match.state());
}

}  // namespace kibitz
