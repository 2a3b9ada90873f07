#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {
namespace {

constexpr std::uint32_t kDealLabel = 0;

void add_unknown_card(Hand& hand, int order, int suits) {
  hand.orders.set(hand.size, static_cast<unsigned>(order));
  hand.suits.set(hand.size, (1U << suits) - 1);
  hand.ranks.set(hand.size, kWholeSuit);
  ++hand.size;
}

// Touched slots keep only the `named` values, and the others lose them.
void narrow(Lanes& open, std::uint64_t touched_ones, unsigned named) {
  const std::uint64_t named_lanes = named * Lanes::kOnes;
  open.word &= ~(named_lanes ^ (touched_ones * 0xffU));
  open.word |= touched_ones << Hand::kTouchedBit;
}

bool play_remains(const Hanabi& game, const State& state) {
  const Table& table = state.table;
  for (int offset = 0; offset < table.last_turns; ++offset) {
    const Seat seat = game.seat_after(table.mover, offset);
    for (const int slot : table.hands[seat].slots()) {
      if (table.playable().contains(state.card(seat, slot))) return true;
    }
  }
  return false;
}

}  // namespace

Hanabi::Hanabi(const Options& options)
    : variant_(options), kept_cards_(variant_.end_rule == EndRule::kPlayOn ? 1 : 0) {
  const auto define = [&](Action action, Move::Kind kind, int value, int offset, Cards touches) {
    moves_[action] = {kind, static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(offset),
                      touches & variant_.identities};
  };
  for (int slot = 0; slot < variant_.hand_size; ++slot) {
    define(discard(slot), Move::Kind::kDiscard, slot, 0, {});
    define(play(slot), Move::Kind::kPlay, slot, 0, {});
  }
  for (int offset = 1; offset < seats(); ++offset) {
    for (int color = 0; color < variant_.colors; ++color) {
      Cards touches;
      for (const int suit : Slots::from_word(variant_.suits_touched[color])) {
        touches |= cards_of_suit(suit);
      }
      define(color_hint(offset, color), Move::Kind::kColor, color, offset, touches);
    }
    for (int rank = 0; rank < kRanks; ++rank) {
      define(rank_hint(offset, rank), Move::Kind::kRank, rank, offset, cards_of_rank(rank));
    }
  }
  define(deck_play(), Move::Kind::kDeckPlay, 0, 0, {});

  const int dealt = seats() * variant_.hand_size;
  for (int order = 0; order < dealt; ++order) {
    add_unknown_card(opening_.hands[order / variant_.hand_size], order, variant_.suits);
  }
  opening_.needed = opening_.remaining = variant_.identities;
  opening_.left = variant_.copies;
  for (const Card card : variant_.identities) {
    if (variant_.copies[card] == 1) opening_.single.insert(card);
  }
  opening_.mover = static_cast<Seat>(variant_.first_seat);
  opening_.tokens = static_cast<std::uint8_t>(variant_.tokens);
  opening_.fuses = static_cast<std::uint8_t>(variant_.fuses);
  opening_.deck = static_cast<std::uint8_t>(variant_.deck_size - dealt);
  opening_.last_turns = static_cast<std::uint8_t>(seats());
}

State Hanabi::start(Chance& chance) const {
  Deck deck = variant_.sorted_deck;
  chance.shuffle(kDealLabel, std::span(deck.data(), static_cast<std::size_t>(variant_.deck_size)));
  return deal(deck);
}

State Hanabi::deal(const Deck& deck) const {
  State state{.table = opening_, .cards = deck};
  for (int seat = 0; seat < seats(); ++seat) {
    Faces faces;
    for (int slot = variant_.hand_size - 1; slot >= 0; --slot) {
      const Card card = deck[seat * variant_.hand_size + slot];
      faces.colors.word = (faces.colors.word << 8) | variant_.colors_touching[card];
      faces.ranks.word = (faces.ranks.word << 8) | (1U << rank_of(card));
    }
    state.faces[seat] = faces;
  }
  return state;
}

State Hanabi::position(const Table& table, const Deck& deck) const {
  State state{.table = table, .cards = deck};
  for (int seat = 0; seat < seats(); ++seat) {
    for (const int slot : table.hands[seat].slots()) put(state, seat, slot, state.card(seat, slot));
  }
  return state;
}

void Hanabi::legal(const State& state, Seat /*seat*/, Moves& moves) const {
  const Table& table = state.table;
  const unsigned slots = usable(table).word();
  moves.clear();
  moves.append(discard(0), table.tokens < variant_.tokens ? slots : 0);
  moves.append(play(0), slots);
  if (table.tokens > 0) {
    const unsigned any_color = variant_.empty_hints ? (1U << variant_.colors) - 1 : 0;
    const unsigned any_rank = variant_.empty_hints ? kWholeSuit : 0;
    for (int offset = 1; offset < seats(); ++offset) {
      moves.append(color_hint(offset, 0),
                   state.faces[seat_after(table.mover, offset)].colors.any() | any_color);
    }
    for (int offset = 1; offset < seats(); ++offset) {
      moves.append(rank_hint(offset, 0),
                   state.faces[seat_after(table.mover, offset)].ranks.any() | any_rank);
    }
  }
  if (variant_.deck_plays && table.deck == 1) moves.append(deck_play(), 1);
}

void Hanabi::apply(State& state, Action action) const {
  Table& table = state.table;
  const Move& chosen = move(action);
  table.log[table.turn++] = static_cast<std::uint8_t>(action);
  table.last = {.seat = table.mover};
  if (table.deck == 0 && variant_.has_last_round()) --table.last_turns;
  if (chosen.is_hint()) {
    give_hint(state, chosen);
  } else if (chosen.kind == Move::Kind::kDeckPlay) {
    table.deck = 0;
    place_card(table, state.cards[variant_.deck_size - 1], true);
  } else {
    place_card(table, take_card(state, chosen.value), chosen.kind == Move::Kind::kPlay);
  }
  table.ending = pass_turn(state);
}

void Hanabi::give_hint(State& state, const Move& hint) const {
  Table& table = state.table;
  const Seat target = seat_after(table.mover, hint.offset);
  const bool color = hint.kind == Move::Kind::kColor;
  const Lanes faces = color ? state.faces[target].colors : state.faces[target].ranks;
  Hand& hand = table.hands[target];
  narrow(color ? hand.suits : hand.ranks, (faces.word >> hint.value) & Lanes::kOnes,
         color ? variant_.suits_touched[hint.value] : 1U << hint.value);
  table.last.touched = static_cast<std::uint8_t>(faces.having(hint.value).word());
  --table.tokens;
}

Card Hanabi::take_card(State& state, int slot) const {
  Table& table = state.table;
  Hand& hand = table.hands[table.mover];
  Faces& faces = state.faces[table.mover];
  const Card card = state.card(table.mover, slot);
  hand.orders.remove(slot);
  hand.suits.remove(slot);
  hand.ranks.remove(slot);
  faces.colors.remove(slot);
  faces.ranks.remove(slot);
  --hand.size;
  if (table.deck > 0) {
    const int order = next_order(table);
    add_unknown_card(hand, order, variant_.suits);
    put(state, table.mover, hand.size - 1, state.cards[order]);
    --table.deck;
  }
  return card;
}

void Hanabi::place_card(Table& table, Card card, bool as_play) const {
  table.last.card = card;
  const int left = --table.left[card];
  table.single =
      Cards::from_word(table.single.without(card).word() | (left == 1 ? 1U : 0U) << card);
  table.remaining -= Cards::from_word((left == 0 ? 1U : 0U) << card);
  if (as_play && table.playable().contains(card)) {
    table.played.insert(card);
    table.needed.erase(card);
    table.last.scored = true;
    table.last.refunded = rank_of(card) == kRanks - 1 && table.tokens < variant_.tokens;
    table.tokens += table.last.refunded ? 1 : 0;
    return;
  }
  table.fuses -= as_play ? 1 : 0;
  table.tokens += as_play ? 0 : 1;
  table.discards[table.discard_count++] = card;
  if (left == 0 && table.needed.contains(card)) table.needed -= cards_from(card);
}

Ending Hanabi::pass_turn(State& state) const {
  Table& table = state.table;
  table.mover = seat_after(table.mover);
  if (table.fuses == 0) return Ending::kStrikeout;
  if (table.played == variant_.identities) return Ending::kPerfect;
  if (table.last_turns == 0) return Ending::kOutOfCards;
  return variant_.end_rule == EndRule::kLastRound ? Ending::kNone : unusual_ending(state);
}

Ending Hanabi::unusual_ending(State& state) const {
  Table& table = state.table;
  const auto stuck = [&] { return table.tokens == 0 && usable(table).empty(); };
  if (variant_.end_rule == EndRule::kEarlyStop) {
    const bool stop = table.needed.empty() || (table.deck == 0 && !play_remains(*this, state));
    return stop ? Ending::kNoPlaysLeft : Ending::kNone;
  }
  if (variant_.end_rule == EndRule::kAllOrNothing) {
    return table.ceiling() < perfect_score() || stuck() ? Ending::kPerfectMissed : Ending::kNone;
  }
  if (std::ranges::all_of(table.hands,
                          [&](const Hand& hand) { return hand.size <= kept_cards_; })) {
    return Ending::kOutOfCards;
  }
  while (stuck()) table.mover = seat_after(table.mover);
  return Ending::kNone;
}

int Hanabi::score(const Table& table) const {
  const bool void_game =
      table.ending == Ending::kPerfectMissed ||
      (table.ending == Ending::kStrikeout &&
       (!variant_.strikeout_keeps_score || variant_.end_rule == EndRule::kAllOrNothing));
  return void_game ? 0 : table.played.size();
}

}  // namespace kibitz::hanabi
