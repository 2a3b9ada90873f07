#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/options.hpp"
#include "games/hanabi/rules/moves.hpp"
#include "games/hanabi/rules/table.hpp"

namespace kibitz::hanabi {

// The rules. docs/hanabi.md lists the moves and the rulings.
class Hanabi {
 public:
  using State = hanabi::State;
  using View = hanabi::View;
  using Moves = MoveList;

  static std::vector<OptionSpec> options();
  static void complete(Options& options);
  explicit Hanabi(const Options& options);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] int seats() const { return variant_.players; }
  // `offset` is at most a round.
  [[nodiscard]] Seat seat_after(int seat, int offset = 1) const {
    const int sum = seat + offset;
    return static_cast<Seat>(sum >= seats() ? sum - seats() : sum);
  }

  [[nodiscard]] State start(Chance& chance) const;
  // The opening position of a given deck.
  [[nodiscard]] State deal(const Deck& deck) const;
  [[nodiscard]] const Table& opening() const { return opening_; }
  // A later position, from a deck that fits it.
  [[nodiscard]] State position(const Table& table, const Deck& deck) const;
  [[nodiscard]] static Seats to_act(const State& state) {
    return state.table.over() ? Seats() : Seats::of(state.table.mover);
  }
  // In rising order.
  void legal(const State& state, Seat seat, Moves& moves) const;
  // All luck is in the deal.
  void apply(State& state, Action action, Chance& /*chance*/) const { apply(state, action); }
  void apply(State& state, Action action) const;
  [[nodiscard]] View view(const State& state, Seats seats = {}) const;
  // Uniform over the arrangements of the hidden cards that the hints allow.
  [[nodiscard]] State sample(const View& view, Rng& rng) const;
  [[nodiscard]] int score(const Table& table) const;
  [[nodiscard]] int perfect_score() const { return variant_.suits * kRanks; }
  [[nodiscard]] double payoff(const State& state, Seat /*seat*/) const {
    return static_cast<double>(score(state.table)) / perfect_score();
  }

  // Changes a card in a hand. The caller keeps the deck whole.
  void put(State& state, int seat, int slot, Card card) const {
    state.cards[state.table.hands[seat].orders[slot]] = card;
    state.faces[seat].colors.set(slot, variant_.colors_touching[card]);
    state.faces[seat].ranks.set(slot, 1U << rank_of(card));
  }
  // The order of the deck's top card.
  [[nodiscard]] int next_order(const Table& table) const { return variant_.deck_size - table.deck; }
  // The slots that the mover may play. It may discard them too, unless all tokens are there.
  [[nodiscard]] Slots usable(const Table& table) const {
    const Hand& hand = table.hands[table.mover];
    return hand.size > kept_cards_ ? hand.slots() : Slots();
  }
  // The slots that a hint by the mover would touch.
  [[nodiscard]] Slots touched_by(const State& state, const Move& hint) const {
    const Faces& faces = state.faces[seat_after(state.table.mover, hint.offset)];
    return (hint.kind == Move::Kind::kColor ? faces.colors : faces.ranks).having(hint.value);
  }

  // Actions are numbered as in the Hanabi Learning Environment.
  [[nodiscard]] const Move& move(Action action) const { return moves_[action]; }
  [[nodiscard]] static Action discard(int slot) { return static_cast<Action>(slot); }
  [[nodiscard]] Action play(int slot) const {
    return static_cast<Action>(variant_.hand_size + slot);
  }
  [[nodiscard]] Action color_hint(int offset, int color) const {
    return static_cast<Action>(2 * variant_.hand_size + (offset - 1) * variant_.colors + color);
  }
  [[nodiscard]] Action rank_hint(int offset, int rank) const {
    return static_cast<Action>(color_hint(seats(), 0) + (offset - 1) * kRanks + rank);
  }
  [[nodiscard]] Action deck_play() const { return rank_hint(seats(), 0); }
  [[nodiscard]] int action_count() const { return deck_play() + (variant_.deck_plays ? 1 : 0); }

  // "r3", or "?" for kHidden.
  [[nodiscard]] std::string card_text(Card card) const;
  [[nodiscard]] std::string move_text(Action action) const;
  [[nodiscard]] std::string view_text(const View& view) const;
  [[nodiscard]] Json view_json(const View& view) const;
  [[nodiscard]] Json events(const State& state, const Joint& joint, Chance& chance,
                            Seats seats) const;
  [[nodiscard]] Outcome outcome(const State& state) const;

 private:
  void give_hint(State& state, const Move& hint) const;
  [[nodiscard]] Card take_card(State& state, int slot) const;
  void place_card(Table& table, Card card, bool as_play) const;
  [[nodiscard]] Ending pass_turn(State& state) const;
  [[nodiscard]] Ending unusual_ending(State& state) const;

  Variant variant_;
  // Cards that a seat can never use: its last one, when playing on.
  int kept_cards_;
  std::array<Move, kMaxActions> moves_{};
  Table opening_;
};

}  // namespace kibitz::hanabi
