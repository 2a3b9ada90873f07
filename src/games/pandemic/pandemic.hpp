#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/options.hpp"
#include "games/pandemic/rules/board.hpp"
#include "games/pandemic/rules/moves.hpp"

namespace kibitz::pandemic {

struct Journal;

// The next epidemic card is equally likely to be any of `cards` cards, under `safe` others.
struct EpidemicWindow {
  int safe = 0;
  // 0 once every epidemic has been drawn.
  int cards = 0;
};

// The rules. docs/pandemic.md lists the moves and the rulings.
class Pandemic {
 public:
  using State = pandemic::State;
  using View = pandemic::View;
  // At most 63 each of drives, charters and shuttles and 120 others, with room to write past the
  // end.
  using Moves = FixedList<Action, 320>;

  static std::vector<OptionSpec> options();
  static void complete(Options& options);
  explicit Pandemic(const Options& options);
  // On a map that comes from no file.
  Pandemic(Map map, const Options& options);

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] int seats() const { return variant_.players; }
  [[nodiscard]] Seats all_seats() const { return Seats::below(variant_.players); }

  // No pawn, cube or station is on it yet, and no card is dealt.
  [[nodiscard]] Board empty_board() const;
  [[nodiscard]] State start(Chance& chance) const;
  [[nodiscard]] static Seats to_act(const State& state) {
    return state.board.over() ? Seats() : Seats::of(state.board.decider);
  }
  void legal(const State& state, Seat /*seat*/, Moves& moves) const { legal(state.board, moves); }
  // Plays on to the next decision, writing what happens to `journal` if there is one.
  void apply(State& state, Action action, Chance& chance, Journal* journal = nullptr) const;
  [[nodiscard]] static View view(const State& state, Seats seats = {});
  [[nodiscard]] State sample(const View& view, Rng& rng) const;
  [[nodiscard]] static double payoff(const State& state, Seat /*seat*/) {
    return state.board.ending == Ending::kCured ? 1 : 0;
  }

  // Planning needs no hidden cards: these work on the board alone.
  void legal(const Board& board, Moves& moves) const;
  // Carries out a legal move and nothing more. Forecast looks at the deck, so it needs `apply`.
  void act(Board& board, Action action) const;
  // Finds who must decide what, opening windows for the `asked` seats only. False if cards must
  // be drawn first.
  bool find_decision(Board& board, Seats asked) const;
  void begin_next_turn(Board& board) const;
  [[nodiscard]] Events playable_events(const Board& board, Seat seat) const;
  // The cities that can take no cube of `color`.
  [[nodiscard]] Cities protected_cities(const Board& board, Color color) const;
  [[nodiscard]] EpidemicWindow epidemic_window(const Board& board) const;

  [[nodiscard]] static int action_count() { return kActionCount; }
  [[nodiscard]] std::string move_text(Action action) const;
  [[nodiscard]] std::string view_text(const View& view) const;
  [[nodiscard]] Json view_json(const View& view) const;
  [[nodiscard]] Json events(const State& state, const Joint& joint, Chance& chance,
                            Seats seats) const;
  [[nodiscard]] Outcome outcome(const State& state) const;

 private:
  static Map load_map(const Options& options);
  [[nodiscard]] State deal_hidden(const View& view, Chance& chance) const;

  Map map_;
  Variant variant_;
  std::optional<View> position_;
};

// These two run after every move, so they are inline.

inline Events Pandemic::playable_events(const Board& board, Seat seat) const {
  Events events = board.events_held(seat);
  if (board.stage == Stage::kIntensify) events &= Events::of(Event::kResilientPopulation);
  if (board.infection_discards.empty()) events.erase(Event::kResilientPopulation);
  if (board.quiet_night) events.erase(Event::kOneQuietNight);
  return events;
}

inline bool Pandemic::find_decision(Board& board, Seats asked) const {
  if (board.over() || board.mid_move()) return true;
  const auto decide = [&](Seat seat, Choice choice) {
    board.decider = seat;
    board.choice = choice;
    return true;
  };
  if (board.stage == Stage::kActions && board.actions_left == 0) board.stage = Stage::kDraw;
  const bool in_epidemic = board.stage == Stage::kIntensify || board.stage == Stage::kEpidemic;
  if (!in_epidemic && board.hand_size(board.receiver) > variant_.hand_limit) {
    return decide(board.receiver, Choice::kDiscard);
  }
  // The player in turn finds their own events among their actions.
  if (board.stage == Stage::kActions) asked.erase(board.current);
  if ((variant_.events - board.undrawn_events - board.discarded_events).any()) {
    for (const Seat seat : asked - board.waited - board.waved) {
      if (playable_events(board, seat).any()) return decide(seat, Choice::kWindow);
    }
  }
  return board.stage == Stage::kActions && decide(board.current, Choice::kAction);
}

}  // namespace kibitz::pandemic
