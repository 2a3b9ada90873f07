#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/options.hpp"
#include "games/breakthrough/rules/position.hpp"

namespace kibitz::breakthrough {

inline constexpr Seat kWhite = 0;
inline constexpr Seat kBlack = 1;

constexpr Seat opponent(Seat seat) { return seat == kWhite ? kBlack : kWhite; }

// White's moves are numbered first, then Black's.
constexpr Action to_action(Move move, Seat mover) {
  return static_cast<Action>(mover * kMoveCodes + static_cast<int>(move));
}
constexpr Move to_move(Action action) { return static_cast<Move>(action % kMoveCodes); }

struct State {
  // As `mover` sees it.
  Position position{};
  Seat mover = kWhite;
  // Moves made in this game, by both sides.
  int plies = 0;

  // The pieces of `seat` as White sees them: bit 0 is a1 and bit 63 is h8.
  [[nodiscard]] constexpr Bitboard pieces(Seat seat) const {
    const Bitboard seen = seat == mover ? position.mine : position.theirs;
    return mover == kWhite ? seen : flipped(seen);
  }
};

// Nothing is hidden.
struct View : State {};

// The rules. docs/breakthrough.md gives the notation.
class Breakthrough {
 public:
  using State = breakthrough::State;
  using View = breakthrough::View;
  using Moves = FixedList<Action, kMaxMoves>;

  static std::vector<OptionSpec> options();
  explicit Breakthrough(const Options& options);

  [[nodiscard]] static int seats() { return 2; }
  [[nodiscard]] const State& first_state() const { return first_; }
  [[nodiscard]] State start(Chance& /*chance*/) const { return first_; }

  [[nodiscard]] static Seats to_act(const State& state) {
    return state.position.lost() ? Seats() : Seats::of(state.mover);
  }
  static void legal(const State& state, Seat seat, Moves& moves) {
    moves.clear();
    state.position.moves().for_each([&](Move move) { moves.push_back(to_action(move, seat)); });
  }
  static void apply(State& state, Action action, Chance& /*chance*/) {
    state = {state.position.after(to_move(action)), opponent(state.mover), state.plies + 1};
  }
  [[nodiscard]] static View view(const State& state, Seats /*seats*/ = {}) { return {state}; }
  [[nodiscard]] static State sample(const View& view, Rng& /*rng*/) { return view; }
  [[nodiscard]] static double payoff(const State& state, Seat seat) {
    return seat == state.mover ? 0 : 1;
  }

  [[nodiscard]] static int action_count() { return 2 * kMoveCodes; }
  [[nodiscard]] static std::string move_text(Action action);
  [[nodiscard]] static std::string view_text(const View& view);
  [[nodiscard]] static Json view_json(const View& view);
  [[nodiscard]] static Json events(const State& state, const Joint& joint, Chance& chance,
                                   Seats seats);
  [[nodiscard]] static Outcome outcome(const State& state);

 private:
  State first_;
};

}  // namespace kibitz::breakthrough
