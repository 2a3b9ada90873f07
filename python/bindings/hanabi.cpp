#include "games/hanabi/hanabi.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "bindings/module.hpp"
#include "core/match.hpp"
#include "games/hanabi/encoding.hpp"

// The engine behind kibitz.hanabi.

namespace kibitz::python {
namespace hle {
namespace {

using namespace kibitz::hanabi;

// What one seat sees at one moment. It holds no hidden card.
struct Sight {
  Sight(const Rules& given, const State& state, int seat) : rules(given.shared_from_this()) {
    if (seat < 0 || seat >= game().seats()) throw InputError("there is no such seat");
    view = game().view(state, Seats::of(static_cast<Seat>(seat)));
    if (seat == state.table.mover) game().legal(state, state.table.mover, legal);
  }

  [[nodiscard]] const Hanabi& game() const { return game_of<Hanabi>(*rules); }

  [[nodiscard]] nb::dict facts() const {
    const Table& table = view.table;
    nb::list hands;
    for (int offset = 0; offset < game().seats(); ++offset) {
      const Seat seat = game().seat_after(view.seats.first(), offset);
      const Hand& hand = table.hands[seat];
      nb::list cards;
      for (const int slot : hand.slots()) {
        cards.append(
            nb::make_tuple(code(view.card(seat, slot)), hand.suits[slot], hand.ranks[slot]));
      }
      hands.append(cards);
    }
    nb::list stacks;
    for (int suit = 0; suit < game().variant().suits; ++suit) stacks.append(table.height(suit));
    nb::list moves;
    for (const Action action : legal) moves.append(action);
    const LastMove& last = table.last;
    nb::dict facts;
    facts["mover"] = table.mover;
    facts["tokens"] = table.tokens;
    facts["fuses"] = table.fuses - late_misplays;
    facts["deck"] = table.deck;
    facts["hands"] = hands;
    facts["stacks"] = stacks;
    facts["discards"] = nb::bytes(table.discards.data(), table.discard_count);
    facts["legal"] = moves;
    facts["last"] = nb::none();
    if (table.turn > 0) {
      facts["last"] = nb::make_tuple(last.seat, table.log[table.turn - 1], code(last.card),
                                     last.touched, last.scored, last.refunded);
    }
    return facts;
  }

  [[nodiscard]] nb::bytes vector() const {
    const std::vector<std::uint8_t> bits = hle_observation(game(), view);
    return nb::bytes(bits.data(), bits.size());
  }

  [[nodiscard]] nb::bytes sad_vector(bool greedy_move) const {
    const std::vector<float> values = sad_observation(game(), view, greedy_move);
    return nb::bytes(values.data(), values.size() * sizeof(float));
  }

  static int code(Card card) { return card == kHidden ? -1 : card; }

  std::shared_ptr<const Rules> rules;
  View view;
  MoveList legal{};
  // Those after the last fuse, which HLE counts below zero.
  int late_misplays = 0;
};

class Dealer {
 public:
  explicit Dealer(const nb::dict& settings)
      : rules_(catalog().game("hanabi").rules(to_settings(settings))),
        game_(game_of<Hanabi>(*rules_)),
        state_(game_.deal(game_.variant().sorted_deck)) {}

  // The whole deck of the game with this seed, first card first.
  [[nodiscard]] nb::bytes shuffled(std::uint64_t seed) const {
    Chance chance(seed);
    const State state = game_.start(chance);
    return nb::bytes(state.cards.data(), game_.variant().deck_size);
  }

  // `cards` may be part of the deck: HLE has games with fewer suits than any ruleset here. The rest
  // are put after the hands and count as drawn.
  void deal(const nb::bytes& cards, int first_seat) {
    const Variant& variant = game_.variant();
    const std::span given(static_cast<const Card*>(cards.data()), cards.size());
    const int dealt = variant.players * variant.hand_size;
    Counts spare = variant.copies;
    const auto take = [&](Card card) { return card < spare.size() && spare[card]-- > 0; };
    if (std::ssize(given) < dealt || !std::ranges::all_of(given, take) || first_seat < 0 ||
        first_seat >= variant.players) {
      throw InputError("these cards cannot be dealt to these players");
    }
    const int unused = variant.deck_size - static_cast<int>(given.size());
    Deck deck{};
    std::ranges::copy(given.first(dealt), deck.begin());
    std::ranges::copy(given.subspan(dealt), deck.begin() + dealt + unused);
    state_ = game_.deal(deck);
    state_.table.deck -= unused;
    state_.table.mover = static_cast<Seat>(first_seat);
    late_misplays_ = 0;
  }

  // False, and nothing happens, if the move is not legal.
  bool apply(Action action) {
    MoveList moves;
    game_.legal(state_, state_.table.mover, moves);
    if (std::find(moves.begin(), moves.end(), action) == moves.end()) return false;
    over() ? play_past_end(action) : game_.apply(state_, action);
    return true;
  }

  [[nodiscard]] bool over() const { return state_.table.over(); }
  [[nodiscard]] int score() const { return game_.score(state_.table); }
  [[nodiscard]] Sight sight(int seat) const {
    Sight sight(*rules_, state_, seat);
    sight.late_misplays = late_misplays_;
    return sight;
  }

 private:
  // HLE takes any move that the hands and tokens allow, and the game stays over. The engine's
  // counters cannot go below zero, so an empty one is lent 1 for the move.
  void play_past_end(Action action) {
    Table& table = state_.table;
    const bool struck_out = table.fuses == 0;
    const bool out_of_turns = table.last_turns == 0;
    if (struck_out) table.fuses = 1;
    if (out_of_turns) table.last_turns = 1;
    game_.apply(state_, action);
    if (out_of_turns) table.last_turns = 0;
    if (!struck_out) return;
    late_misplays_ += 1 - table.fuses;
    table.fuses = 0;
    table.ending = Ending::kStrikeout;
  }

  std::shared_ptr<const Rules> rules_;
  const Hanabi& game_;
  State state_;
  int late_misplays_ = 0;
};

Sight sight_in(const Match& match, int seat) {
  if (match.rules().type().game() != typeid(Hanabi)) throw InputError("this is not Hanabi");
  return {match.rules(), state_of<Hanabi>(match), seat};
}

}  // namespace
}  // namespace hle

void bind_hanabi(nb::module_& parent) {
  using hle::Dealer;
  using hle::Sight;
  nb::module_ module = parent.def_submodule("hanabi");
  nb::class_<Sight>(module, "Sight")
      .def("facts", &Sight::facts)
      .def("vector", &Sight::vector)
      .def("sad_vector", &Sight::sad_vector);
  nb::class_<Dealer>(module, "Dealer")
      .def(nb::init<const nb::dict&>())
      .def("shuffled", &Dealer::shuffled)
      .def("deal", &Dealer::deal)
      .def("apply", &Dealer::apply)
      .def("over", &Dealer::over)
      .def("score", &Dealer::score)
      .def("sight", &Dealer::sight);
  module.def("sight_in", hle::sight_in);
}

}  // namespace kibitz::python
