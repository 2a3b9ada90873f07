#include "games/hanabi/encoding.hpp"

#include <stdexcept>

namespace kibitz::hanabi {
namespace {

constexpr int kNoBit = -1;

// Appends the sections of an observation to a vector.
template <class Value>
class Encoder {
 public:
  Encoder(const Hanabi& game, const View& view)
      : game_(game), variant_(game.variant()), view_(view), table_(view.table) {
    if (view.seats.size() != 1) throw std::invalid_argument("an observation is for one seat");
    constexpr std::size_t kUsualSize = 1400;
    values_.reserve(kUsualSize);
  }

  void own_hand() { field(variant_.hand_size * identities()); }

  void hands() {
    for (int offset = 1; offset < game_.seats(); ++offset) {
      for (int slot = 0; slot < variant_.hand_size; ++slot) {
        one_hot(identities(), slot < hand(offset).size ? view_.card(seat(offset), slot) : kNoBit);
      }
    }
    for (int offset = 0; offset < game_.seats(); ++offset) {
      flag(hand(offset).size < variant_.hand_size);
    }
  }

  void board() {
    thermometer(variant_.deck_size - game_.seats() * variant_.hand_size, table_.deck);
    for (int suit = 0; suit < variant_.suits; ++suit) one_hot(kRanks, table_.height(suit) - 1);
    thermometer(variant_.tokens, table_.tokens);
    thermometer(variant_.fuses, table_.fuses);
    for (const Card card : variant_.identities) {
      const int copies = variant_.copies[card];
      thermometer(copies, copies - table_.left[card] - (table_.played.contains(card) ? 1 : 0));
    }
  }

  void last_move() {
    using enum Move::Kind;
    const bool moved = table_.turn > 0;
    const LastMove& last = table_.last;
    const Move move = moved ? game_.move(table_.log[table_.turn - 1]) : Move();
    const auto is = [&](Move::Kind kind) { return moved && move.kind == kind; };
    const int mover = (last.seat + game_.seats() - seat(0)) % game_.seats();
    one_hot(game_.seats(), moved ? mover : kNoBit);
    flag(is(kPlay) || is(kDeckPlay));
    flag(is(kDiscard));
    flag(is(kColor));
    flag(is(kRank));
    one_hot(game_.seats(), move.is_hint() ? game_.seat_after(mover, move.offset) : kNoBit);
    one_hot(variant_.suits, is(kColor) ? move.value : kNoBit);
    one_hot(kRanks, is(kRank) ? move.value : kNoBit);
    Value* touched = field(variant_.hand_size);
    for (const int slot : Slots::from_word(last.touched)) touched[slot] = 1;
    one_hot(variant_.hand_size, is(kPlay) || is(kDiscard) ? move.value : kNoBit);
    one_hot(identities(), last.card == kHidden ? kNoBit : last.card);
    flag(last.scored);
    flag(last.refunded);
  }

  // `weight(card, hinted)` is the value of an identity that the hints allow.
  template <class Weight>
  void knowledge(Weight weight) {
    const auto named = [](unsigned open) {
      return (open >> Hand::kTouchedBit) != 0 ? std::countr_zero(open) : kNoBit;
    };
    for (int offset = 0; offset < game_.seats(); ++offset) {
      const Hand& held = hand(offset);
      for (int slot = 0; slot < variant_.hand_size; ++slot) {
        Value* values = field(identities());
        for (const Card card : held.hinted(slot)) values[card] = weight(card, held.hinted(slot));
        one_hot(variant_.suits, named(held.suits[slot]));
        one_hot(kRanks, named(held.ranks[slot]));
      }
    }
  }

  std::vector<Value> finish() { return std::move(values_); }

 private:
  [[nodiscard]] int identities() const { return variant_.suits * kRanks; }
  [[nodiscard]] Seat seat(int offset) const {
    return game_.seat_after(view_.seats.first(), offset);
  }
  [[nodiscard]] const Hand& hand(int offset) const { return table_.hands[seat(offset)]; }

  Value* field(int size) {
    values_.resize(values_.size() + static_cast<std::size_t>(size));
    return values_.data() + values_.size() - size;
  }
  void one_hot(int size, int bit) {
    Value* values = field(size);
    if (bit != kNoBit) values[bit] = 1;
  }
  void thermometer(int size, int count) { std::fill_n(field(size), count, Value{1}); }
  void flag(bool set) { values_.push_back(set ? 1 : 0); }

  const Hanabi& game_;
  const Variant& variant_;
  const View& view_;
  const Table& table_;
  std::vector<Value> values_;
};

}  // namespace

std::vector<std::uint8_t> hle_observation(const Hanabi& game, const View& view) {
  Encoder<std::uint8_t> encoder(game, view);
  encoder.hands();
  encoder.board();
  encoder.last_move();
  encoder.knowledge([](Card /*card*/, Cards /*hinted*/) { return std::uint8_t{1}; });
  return encoder.finish();
}

std::vector<float> sad_observation(const Hanabi& game, const View& view, bool greedy_move) {
  Encoder<float> encoder(game, view);
  encoder.own_hand();
  encoder.hands();
  encoder.board();
  encoder.last_move();
  encoder.knowledge([&](Card card, Cards hinted) {
    int total = 0;
    for (const Card other : hinted) total += view.table.left[other];
    return static_cast<float>(view.table.left[card]) / static_cast<float>(total);
  });
  if (greedy_move) encoder.last_move();
  return encoder.finish();
}

}  // namespace kibitz::hanabi
