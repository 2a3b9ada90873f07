#include <algorithm>
#include <span>
#include <utility>

#include "games/pandemic/pandemic.hpp"

// What the players know of the decks, and the worlds that agree with it.

namespace kibitz::pandemic {
namespace {

// Draws from a Chance as one would from an Rng, so that a record holds them.
struct LabelledDraws {
  template <class Item>
  void shuffle(std::span<Item> items) {
    chance.shuffle(label++, items);
  }
  std::uint32_t below(std::uint32_t bound) { return chance.below(label++, bound); }

  Chance& chance;
  // Above the labels of the game's other draws.
  std::uint32_t label = 64;
};

template <class Luck>
State world_of(const Variant& variant, const View& view, Luck& luck) {
  const Board& board = view.board;
  State state{board, {}, {}, 0, {}};
  for (const Cities pile : std::span(view.piles.from_bottom).first(view.piles.count)) {
    const int first = state.infection_size;
    state.pile_starts.insert(first);
    for (const City city : pile) state.infection_deck[state.infection_size++] = city;
    luck.shuffle(std::span(state.infection_deck).subspan(first, pile.size()));
  }

  FixedList<Card, kMaxCities + kEventCount> cards;
  for (const City city : board.undrawn) cards.push_back(card_of(city));
  for (const Event event : board.undrawn_events) cards.push_back(card_of(event));
  luck.shuffle(std::span<Card>(cards));
  // Each epidemic still to come is equally likely to be any card left of its own pile.
  for (int pile = board.epidemics + board.epidemics_waiting; pile < variant.epidemics; ++pile) {
    const int bottom = variant.pile_tops[pile + 1];
    const int top = std::min<int>(board.deck_size, variant.pile_tops[pile]);
    state.player_deck[bottom + luck.below(top - bottom)] = Card::kEpidemic;
  }
  const Card* next = cards.begin();
  for (Card& card : std::span(state.player_deck).first(board.deck_size)) {
    if (card != Card::kEpidemic) card = *next++;
  }
  return state;
}

}  // namespace

View Pandemic::view(const State& state, Seats /*seats*/) {
  View view{state.board, {}};
  Cities pile;
  for (int place = 0; place < state.infection_size; ++place) {
    if (state.pile_starts.contains(place)) view.piles.push(std::exchange(pile, {}));
    pile.insert(state.infection_deck[place]);
  }
  view.piles.push(pile);
  return view;
}

EpidemicWindow Pandemic::epidemic_window(const Board& board) const {
  const int pile = board.epidemics + board.epidemics_waiting;
  if (pile == variant_.epidemics) return {};
  const int top = std::min<int>(board.deck_size, variant_.pile_tops[pile]);
  return {.safe = board.deck_size - top, .cards = top - variant_.pile_tops[pile + 1]};
}

State Pandemic::sample(const View& view, Rng& rng) const { return world_of(variant_, view, rng); }

State Pandemic::deal_hidden(const View& view, Chance& chance) const {
  LabelledDraws draws{chance};
  return world_of(variant_, view, draws);
}

}  // namespace kibitz::pandemic
