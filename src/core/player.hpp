#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/match.hpp"

// Any agent behind one interface: built in, a person at a terminal, or an outside program.

namespace kibitz {

namespace detail {
template <class A>
class TypedPlayer;
}

// A match as some of its seats know it.
class Perspective {
 public:
  Perspective(const Match& match, Seats seats) : match_(&match), seats_(seats) {}

  [[nodiscard]] const Rules& rules() const { return match_->rules(); }
  [[nodiscard]] Seats seats() const { return seats_; }
  [[nodiscard]] Seats to_act() const { return match_->to_act(); }
  [[nodiscard]] std::span<const Action> legal(Seat seat) const {
    return seats_.contains(seat) ? match_->legal(seat) : std::span<const Action>();
  }
  [[nodiscard]] std::string view_text() const { return match_->view_text(seats_); }
  [[nodiscard]] std::vector<std::uint8_t> view_bytes() const { return match_->view_bytes(seats_); }
  [[nodiscard]] Json view_json() const;
  [[nodiscard]] Json last_events() const;

 private:
  template <class A>
  friend class detail::TypedPlayer;

  const Match* match_;
  Seats seats_;
};

// A choice that an agent considered.
struct Advice {
  // The move, then the moves that the agent expects to follow.
  std::vector<Action> line;
  // The expected payoff from 0 to 1, if the agent estimates one.
  std::optional<double> value{};
  std::string reason{};
};

// Controls a set of seats, one game after another, on one thread. Any call may throw Forfeit.
class Player {
 public:
  virtual ~Player() = default;

  // Forgets any earlier game. `seed` starts the player's own generator.
  virtual void begin(const Perspective& game, std::uint64_t seed) = 0;
  // After every step, the player's own included.
  virtual void observe(const Perspective& /*game*/, const Step& /*step*/) {}
  virtual Action act(const Perspective& game, Seat seat) = 0;
  // The best choice first. Asking does not commit the player to it.
  virtual std::vector<Advice> advise(const Perspective& game, Seat seat) {
    return {{.line = {act(game, seat)}}};
  }
  virtual void end(const Perspective& /*game*/, const Outcome& /*outcome*/) {}

  // CPU time that child processes have used for this player so far.
  [[nodiscard]] virtual double child_cpu_seconds() const { return 0; }
  // What they have written to stderr since the last call. Call it after each game.
  virtual std::string take_log() { return {}; }
  // Call after each step, with its number, to divide that log by step.
  virtual void mark_log(std::size_t /*step*/) {}
  // BoundedLog::marks for the log that was last taken.
  [[nodiscard]] virtual std::string log_marks() const { return {}; }
};

// An agent SPEC, checked and made ready for one set of rules.
struct Entrant {
  // Callable from several threads at once.
  std::function<std::unique_ptr<Player>()> make_player;
  // Something that the user should be told once, such as a fall-back to another method.
  std::string note{};
  // True if it sees hidden cards.
  bool ceiling = false;
  // As the user gave it.
  std::string spec{};
  // Equal exactly when results can be pooled: the agent, its source, parameters and files.
  std::string identity{};
  // False if its players cannot join a game after a tournament's opening moves.
  bool takes_openings = true;
};

}  // namespace kibitz
