#pragma once

// Liar's dice for two. Each player rolls in secret. They take turns to bid on how many of all the
// dice show some face, each bid higher than the last, until one calls. Whoever was wrong loses a
// die and opens the next round. The last player with dice wins.

#include <array>
#include <cstdint>
#include <kibitz/catalog/add_game.hpp>
#include <optional>
#include <string>

namespace liars_dice {

using namespace kibitz;

inline constexpr int kFaces = 6;
inline constexpr int kMostDice = 5;

// Move 0 is the call. Bids follow from 1 in rising order: one 1, one 2, ..., two 1s, ...
inline constexpr Action kCall = 0;
constexpr int count_of(Action bid) { return (bid - 1) / kFaces + 1; }
constexpr int face_of(Action bid) { return (bid - 1) % kFaces; }

// How many dice show each face.
using Hand = std::array<std::uint8_t, kFaces>;

// What everyone knows.
struct Table {
  std::array<int, 2> dice;
  int round = 0;
  int turns = 0;
  Seat seat = 0;
  // kCall before a round's first bid.
  Action bid = kCall;

  [[nodiscard]] bool over() const { return dice[0] == 0 || dice[1] == 0; }
};

class LiarsDice {
 public:
  struct State {
    Table table;
    std::array<Hand, 2> hands;
  };
  struct View {
    Table table;
    std::array<std::optional<Hand>, 2> hands;
  };
  using Moves = FixedList<Action, 1 + 2 * kMostDice * kFaces>;

  explicit LiarsDice(const Options& options) : dice_(options.integer("dice")) {}

  // What search calls.

  static int seats() { return 2; }

  State start(Chance& chance) const {
    State state{{.dice = {dice_, dice_}}, {}};
    for (const Seat seat : {0, 1}) state.hands[seat] = roll(state.table, seat, chance);
    return state;
  }

  static Seats to_act(const State& state) {
    return state.table.over() ? Seats() : Seats::of(state.table.seat);
  }

  static void legal(const State& state, Seat /*seat*/, Moves& moves) {
    const Table& table = state.table;
    moves.clear();
    if (table.bid != kCall) moves.push_back(kCall);
    const int highest = (table.dice[0] + table.dice[1]) * kFaces;
    for (Action bid = table.bid + 1; bid <= highest; ++bid) moves.push_back(bid);
  }

  static void apply(State& state, Action action, Chance& chance) {
    Table& table = state.table;
    ++table.turns;
    table.seat = action == kCall ? loser_of_call(state) : 1 - table.seat;
    table.bid = action;
    if (action != kCall) return;
    --table.dice[table.seat];
    ++table.round;
    for (const Seat seat : {0, 1}) state.hands[seat] = roll(table, seat, chance);
  }

  static View view(const State& state, Seats seats) {
    View view{state.table, {}};
    for (const Seat seat : seats) view.hands[seat] = state.hands[seat];
    return view;
  }

  static State sample(const View& view, Rng& rng) {
    Chance guess(rng.next());
    State state{view.table, {}};
    for (const Seat seat : {0, 1}) {
      state.hands[seat] = view.hands[seat] ? *view.hands[seat] : roll(view.table, seat, guess);
    }
    return state;
  }

  static double payoff(const State& state, Seat seat) { return state.table.dice[seat] > 0 ? 1 : 0; }

  // What people, records and outside bots need besides.

  int action_count() const { return 1 + 2 * dice_ * kFaces; }

  static std::string move_text(Action action) {
    if (action == kCall) return "call";
    return std::to_string(count_of(action)) + 'x' + std::to_string(face_of(action) + 1);
  }

  static std::string view_text(const View& view) {
    std::string text;
    for (const Seat seat : {0, 1}) {
      text += "Seat " + std::to_string(seat) + ':';
      if (view.hands[seat]) text += hand_text(*view.hands[seat]);
      for (int i = 0; !view.hands[seat] && i < view.table.dice[seat]; ++i) text += " ?";
      text += '\n';
    }
    return text + "Bid: " + (view.table.bid == kCall ? "none" : move_text(view.table.bid)) + '\n';
  }

  static Json view_json(const View& view) {
    Json hands = Json::array();
    for (const auto& hand : view.hands) hands.push_back(hand ? Json(*hand) : Json());
    const Action bid = view.table.bid;
    return {{"dice", view.table.dice},
            {"hands", hands},
            {"bid", bid == kCall ? Json() : Json(move_text(bid))}};
  }

  // The web site's log. `state` is the one before the move.
  static Json events(const State& state, const Joint& joint, Chance& /*chance*/, Seats /*seats*/) {
    const Action move = joint[state.table.seat];
    std::string text = "Seat " + std::to_string(state.table.seat);
    if (move != kCall) {
      return Json::array({{{"kind", "bid"}, {"text", text + " bids " + move_text(move) + '.'}}});
    }
    text += " calls. The dice were" + hand_text(state.hands[0]) + " and" +
            hand_text(state.hands[1]) + ". Seat " + std::to_string(loser_of_call(state)) +
            " loses one.";
    return Json::array({{{"kind", "call"}, {"text", text}}});
  }

  static Outcome outcome(const State& state) {
    const Table& table = state.table;
    return {.payoffs = {},  // Kibitz fills these in.
            .score = payoff(state, 0),
            .turns = table.turns,
            .ending = table.over() ? "out of dice" : "",
            .measures = {static_cast<double>(table.round)},
            .tags = {}};
  }

 private:
  static Hand roll(const Table& table, Seat seat, Chance& chance) {
    Hand hand{};
    for (int die = 0; die < table.dice[seat]; ++die) {
      const int label = (table.round * 2 + seat) * kMostDice + die;  // No two draws share one.
      ++hand[chance.below(label, kFaces)];
    }
    return hand;
  }

  static Seat loser_of_call(const State& state) {
    const int face = face_of(state.table.bid);
    const bool bid_holds = state.hands[0][face] + state.hands[1][face] >= count_of(state.table.bid);
    return bid_holds ? state.table.seat : 1 - state.table.seat;
  }

  static std::string hand_text(const Hand& hand) {
    std::string text;
    for (int face = 0; face < kFaces; ++face) {
      for (int i = 0; i < hand[face]; ++i) text += ' ' + std::to_string(face + 1);
    }
    return text;
  }

  int dice_;
};

// What `seat` knows, as numbers from 0 to 1. With this beside the class, the game runs in a batch
// and a Python agent has view.observation().
inline void write_features(const LiarsDice& game, const LiarsDice::View& view, Seat seat,
                           Features& features) {
  float* const faces = features.field("my_faces", kFaces);
  for (int face = 0; face < kFaces; ++face) {
    faces[face] = static_cast<float>((*view.hands[seat])[face]) / kMostDice;
  }
  features.number("my_dice", static_cast<double>(view.table.dice[seat]) / kMostDice);
  features.number("their_dice", static_cast<double>(view.table.dice[1 - seat]) / kMostDice);
  features.one_hot("bid", game.action_count(), view.table.bid);
}

}  // namespace liars_dice
