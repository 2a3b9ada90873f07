#include "games/hanabi/rules/hidden.hpp"

namespace kibitz::hanabi {
namespace {

// One of the copies of the identities in `among`, which must have some.
Card draw_copy(const Counts& copies, Cards among, Rng& rng) {
  std::size_t total = 0;
  for (const Card card : among) total += copies[card];
  std::size_t chosen = rng.below(total);
  for (const Card card : among) {
    if (chosen < copies[card]) return card;
    chosen -= copies[card];
  }
  return kHidden;
}

}  // namespace

View Hanabi::view(const State& state, Seats seats) const {
  View view{.table = state.table, .seats = seats};
  view.cards.fill(kHidden);
  // A card that has been drawn and is in no hand lies face up.
  std::uint64_t shown = (std::uint64_t{1} << next_order(state.table)) - 1;
  for (int seat = 0; seat < this->seats(); ++seat) {
    if (view.sees(seat)) continue;
    const Hand& hand = state.table.hands[seat];
    for (int slot = 0; slot < hand.size; ++slot) shown ^= std::uint64_t{1} << hand.orders[slot];
  }
  for (const int order : BitSet<int>::from_word(shown)) view.cards[order] = state.cards[order];
  return view;
}

State Hanabi::sample(const View& view, Rng& rng) const {
  HiddenCards hidden(*this, view);
  hidden.randomize(rng);
  State world = position(view.table, hidden.deck(*this, view));
  shuffle_deck(*this, world, rng);
  return world;
}

void shuffle_deck(const Hanabi& game, State& state, Rng& rng) {
  rng.shuffle(std::span(state.cards.data() + game.next_order(state.table), state.table.deck));
}

Counts unseen_copies(const Hanabi& game, const View& view) {
  Counts unseen = view.table.left;
  for (int seat = 0; seat < game.seats(); ++seat) {
    for (const int slot : view.table.hands[seat].slots()) {
      if (view.card(seat, slot) != kHidden) --unseen[view.card(seat, slot)];
    }
  }
  return unseen;
}

HiddenCards::HiddenCards(const Hanabi& game, const View& view) : spare_(unseen_copies(game, view)) {
  Cards unseen;
  for (const Card card : view.table.remaining) {
    if (spare_[card] > 0) unseen.insert(card);
  }
  for (int seat = 0; seat < game.seats(); ++seat) {
    const Hand& hand = view.table.hands[seat];
    for (const int slot : hand.slots()) {
      if (view.card(seat, slot) != kHidden) continue;
      places_.push_back({seat, slot, hand.hinted(slot) & unseen, kHidden});
      Cards tried;
      // The true cards are a matching, so there is one.
      [[maybe_unused]] const bool found = assign(places_.size() - 1, tried);
      assert(found);
    }
  }
}

// Finds an augmenting path. The copy that the place held before goes to the caller.
bool HiddenCards::assign(std::size_t index, Cards& tried) {
  const Cards open = places_[index].allowed - tried;
  tried |= open;
  for (const Card card : open) {
    if (spare_[card] == 0) continue;
    --spare_[card];
    places_[index].card = card;
    return true;
  }
  for (std::size_t other = 0; other < places_.size(); ++other) {
    const Card card = places_[other].card;
    if (open.contains(card) && assign(other, tried)) {
      places_[index].card = card;
      return true;
    }
  }
  return false;
}

Cards HiddenCards::possible(std::size_t index) const {
  Cards cards;
  for (const Card card : places_[index].allowed) {
    if (spare_[card] > 0) {
      cards.insert(card);
      continue;
    }
    HiddenCards trial = *this;
    Place& place = trial.places_[index];
    ++trial.spare_[place.card];
    place.card = kHidden;
    place.allowed = Cards::of(card);
    Cards tried;
    if (trial.assign(index, tried)) cards.insert(card);
  }
  return cards;
}

Deck HiddenCards::deck(const Hanabi& game, const View& view) const {
  Deck cards = view.cards;
  for (const Place& place : places_)
    cards[view.table.hands[place.seat].orders[place.slot]] = place.card;
  int order = game.next_order(view.table);
  for (const Card card : view.table.remaining) {
    for (int i = 0; i < spare_[card]; ++i) cards[order++] = card;
  }
  return cards;
}

void HiddenCards::randomize(Rng& rng) {
  constexpr int kAttempts = 200;
  Counts unseen = spare_;
  for (const Place& place : places_) ++unseen[place.card];
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (draw_independently(unseen, rng)) return;
  }
  // With many hands hidden, independent draws nearly always collide. A long walk of symmetric
  // swaps comes close to the same distribution.
  constexpr std::size_t kSwapsPerCard = 100;
  for (std::size_t i = 0; i < kSwapsPerCard * places_.size(); ++i) swap_at_random(rng);
}

// Rejection sampling: each place draws a physical card, and no two may draw the same one.
bool HiddenCards::draw_independently(const Counts& unseen, Rng& rng) {
  Counts spare = unseen;
  std::array<Card, kMaxPlayers * kMaxHand> drawn{};
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const Card card = drawn[i] = draw_copy(unseen, places_[i].allowed, rng);
    if (rng.below(unseen[card]) >= spare[card]) return false;
    --spare[card];
  }
  for (std::size_t i = 0; i < places_.size(); ++i) places_[i].card = drawn[i];
  spare_ = spare;
  return true;
}

void HiddenCards::swap_at_random(Rng& rng) {
  Place& place = places_[rng.below(places_.size())];
  std::size_t in_deck = 0;
  for (const std::uint8_t copies : spare_) in_deck += copies;
  const std::size_t other = rng.below(places_.size() + in_deck);
  if (other < places_.size()) {
    Place& second = places_[other];
    if (place.allowed.contains(second.card) && second.allowed.contains(place.card)) {
      std::swap(place.card, second.card);
    }
  } else if (const Card card = draw_copy(spare_, Cards::below(kIdentities), rng);
             place.allowed.contains(card)) {
    ++spare_[place.card];
    --spare_[card];
    place.card = card;
  }
}

}  // namespace kibitz::hanabi
