#include "games/pandemic/agents/learned/futures.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

// The infection piles are shuffled anew after this many futures.
constexpr int kFuturesPerShuffle = 4;
// Steps of this size never bunch up, however many are taken.
constexpr double kGoldenStep = 0.6180339887498949;

City least_useful_card(const Pandemic& game, const Board& board) {
  const Seat seat = board.decider;
  std::pair<int, City> least{INT32_MAX, {}};
  for (const Color color : game.map().colors()) {
    const Cities cards = board.hands[seat] & game.map().cities_of(color);
    if (cards.empty()) continue;
    const int lacking = cards_lacking(game, board, seat, color);
    if (board.cured.contains(color) || lacking < 0) return cards.first();
    const Seat best = nearest_to_cure(game, board, color);
    const int behind = lacking - cards_lacking(game, board, best, color);
    least = std::min(least, {-2 * lacking - std::min(behind, 1), cards.first()});
  }
  return least.second;
}

}  // namespace

Futures::Futures(const Pandemic& game, const View& view, std::uint64_t seed)
    : game_(game), view_(view), rng_(seed), epidemic_place_(rng_.unit()) {
  for (const City city : view.board.undrawn) cards_.push_back(card_of(city));
  for (const Event event : view.board.undrawn_events) cards_.push_back(card_of(event));
  cards_turned_ = cards_.size();
}

const Future& Futures::next() {
  if (count_++ % kFuturesPerShuffle == 0) {
    future_.state = game_.sample(view_, rng_);
  } else {
    turn_piles();
  }
  deal_player_deck();
  future_.seed = rng_.next();
  return future_;
}

// The cards that the last future would turn go to the bottom of their piles.
void Futures::turn_piles() {
  City* first = future_.state.infection_deck.data();
  for (const Cities pile : std::span(view_.piles.from_bottom).first(view_.piles.count)) {
    City* last = first + pile.size();
    std::rotate(first, last - game_.variant().infection_rate(view_.board.epidemics) % pile.size(),
                last);
    first = last;
  }
}

void Futures::deal_player_deck() {
  const Board& board = view_.board;
  const std::span deck = std::span(future_.state.player_deck).first(board.deck_size);
  const EpidemicWindow window = game_.epidemic_window(board);
  if (window.cards > 0) {
    epidemic_place_ += kGoldenStep - (epidemic_place_ + kGoldenStep >= 1 ? 1 : 0);
    const auto places = deck.first(deck.size() - window.safe).last(window.cards);
    std::ranges::fill(places, Card{});
    places[std::min(window.cards - 1, static_cast<int>(epidemic_place_ * window.cards))] =
        Card::kEpidemic;
  }
  cards_turned_ += kCardsPerDraw;
  if (cards_turned_ + 1 >= cards_.size()) {
    rng_.shuffle(std::span<Card>(cards_));
    cards_turned_ = 0;
  }
  std::size_t next = cards_turned_;
  for (std::size_t place = deck.size(); place-- > 0;) {
    if (deck[place] == Card::kEpidemic) continue;
    deck[place] = cards_[next];
    next = next + 1 == cards_.size() ? 0 : next + 1;
  }
}

Action plain_discard(const Pandemic& game, const Board& board) {
  return board.hands[board.decider].empty()
             ? action(Verb::kDiscardEvent, board.events[board.decider].first())
             : action(Verb::kDiscard, least_useful_card(game, board));
}

void draw_cards(const Pandemic& game, State& state, Chance& chance) {
  assert(state.board.actions_left == 0);
  state.board.waved = game.all_seats();
  game.apply(state, action(Verb::kWave), chance);
}

void coast(const Pandemic& game, State& state, Chance& chance) {
  Board& board = state.board;
  for (const int turn = board.turn; !board.over() && board.turn == turn;) {
    if (board.choice == Choice::kDiscard) {
      game.apply(state, plain_discard(game, board), chance);
    } else {
      draw_cards(game, state, chance);
    }
  }
}

}  // namespace kibitz::pandemic
