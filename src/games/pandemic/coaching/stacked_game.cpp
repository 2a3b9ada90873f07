#include "games/pandemic/coaching/stacked_game.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

template <class List, class Item>
void swap_items(List&& list, Item one, Item other) {
  for (auto& item : list) {
    if (item == one || item == other) item = item == one ? other : one;
  }
}

}  // namespace

// One try at a move. It checks the cards that came against the given ones, in the order in which
// they were turned. At the first that differs it stacks the decks, for another try.
class StackedGame::Turning {
 public:
  Turning(const Pandemic& game, Decks& before, std::vector<Shuffle> shuffles,
          std::span<const Card> cards)
      : game_(game),
        before_(before),
        after_(before),
        shuffles_(std::move(shuffles)),
        cards_(cards) {}

  // False if the decks were stacked.
  bool run(Action move) {
    Journal journal;
    Chance chance(0, &after_.tape);
    game_.apply(after_.state, move, chance, &journal);
    std::size_t draw = before_.tape.next;
    for (const Journal::Entry& entry : journal.entries) {
      using Kind = Journal::Kind;
      if (entry.kind == Kind::kIntensify) shuffles_.push_back({draw++, entry.cities});
      if ((entry.kind == Kind::kDraw && !player_card(entry.card)) ||
          (entry.kind == Kind::kInfect && !infection_card(entry.cities.first(), kTop)) ||
          (entry.kind == Kind::kEpidemic && entry.cities.any() &&
           !infection_card(entry.cities.first(), Source::kInfectionBottom))) {
        return attempt.wanted.has_value();
      }
      attempt.journal.push_back(entry);
    }
    if (move != action(Verb::kPlay, Event::kForecast)) return true;
    const State& state = before_.state;
    for (int depth = 1; depth <= std::min<int>(kForecastCards, state.infection_size); ++depth) {
      if (!infection_card(state.infection_deck[state.infection_size - depth], Source::kForecast,
                          depth))
        return attempt.wanted.has_value();
    }
    return true;
  }

  void commit(Decks& decks, std::vector<Shuffle>& shuffles) {
    decks = std::move(after_);
    shuffles = std::move(shuffles_);
  }

  Attempt attempt;

 private:
  using Source = WantedCard::Source;
  static constexpr Source kTop = Source::kInfectionTop;

  // Nothing if the card has yet to be given.
  std::optional<Card> given(WantedCard wanted) {
    if (wanted.options.size() == 1) return wanted.options[0];
    if (attempt.used == cards_.size()) {
      attempt.wanted = std::move(wanted);
      return {};
    }
    const Card card = cards_[attempt.used++];
    if (std::ranges::count(wanted.options, card) == 0)
      throw InputError(card_label(game_.map(), card) + " cannot be the next card there");
    return card;
  }

  // These are true if the card that came is the given one.

  bool player_card(Card came) {
    const Board& board = before_.state.board;
    const std::span deck = std::span(before_.state.player_deck).first(board.deck_size - drawn_++);
    const auto& tops = game_.variant().pile_tops;
    const int pile_bottom =
        *std::ranges::find_if(tops, [&](int top) { return top < std::ssize(deck); });
    const std::span pile = deck.subspan(pile_bottom);
    const bool due = std::ranges::count(pile, Card::kEpidemic) > 0;
    WantedCard wanted{.source = Source::kPlayerDeck, .number = drawn_};
    if (due) {
      wanted.options.push_back(Card::kEpidemic);
      wanted.epidemic_chance = 1.0 / static_cast<double>(pile.size());
    }
    for (const Card card : due&& pile.size() == 1 ? std::span<Card>() : deck) {
      if (card != Card::kEpidemic) wanted.options.push_back(card);
    }
    const std::optional<Card> card = given(std::move(wanted));
    if (!card || card == came) return card.has_value();
    // An epidemic must stay in its pile, so it changes places with a neighbour first.
    if (came == Card::kEpidemic) std::swap(pile.front(), pile.back());
    std::iter_swap(deck.rbegin(), std::ranges::find(deck.rbegin(), deck.rend(), *card));
    before_.tape.draws.resize(before_.tape.next);
    return false;
  }

  bool infection_card(City came, Source source, int number = 0) {
    const auto shuffle =
        std::ranges::find_if(shuffles_.rbegin(), shuffles_.rend(),
                             [&](const Shuffle& each) { return each.unseen.contains(came); });
    // A Forecast has shown it.
    if (shuffle == shuffles_.rend()) return true;
    WantedCard wanted{.source = source, .number = number};
    for (const City city : shuffle->unseen) wanted.options.push_back(card_of(city));
    const std::optional<Card> card = given(std::move(wanted));
    if (!card) return false;
    const auto city = static_cast<City>(*card);
    if (city == came) {
      shuffle->unseen.erase(city);
      return true;
    }
    // Shuffles that follow in this move may now hold other cards, so they are made anew.
    std::vector<Draw>& draws = before_.tape.draws = after_.tape.draws;
    draws.resize(std::max(before_.tape.next, shuffle->draw + 1));
    swap_items(draws[shuffle->draw], static_cast<std::uint32_t>(came),
               static_cast<std::uint32_t>(city));
    if (shuffle->draw < before_.tape.next)
      swap_items(std::span(before_.state.infection_deck).first(before_.state.infection_size), came,
                 city);
    return false;
  }

  const Pandemic& game_;
  Decks& before_;
  Decks after_;
  std::vector<Shuffle> shuffles_;
  std::span<const Card> cards_;
  int drawn_ = 0;
};

StackedGame::StackedGame(const Pandemic& game) : game_(game) {
  Chance chance(0, &now_.tape);
  now_.state = game.start(chance);
  opening_ = now_.state.board;
  history_.setup_draws = static_cast<std::uint32_t>(now_.tape.next);
  // A position draws each infection pile from the bottom up, and then the player deck.
  const Piles piles = Pandemic::view(now_.state).piles;
  for (; player_deck_draw_ < piles.count; ++player_deck_draw_)
    shuffles_.push_back({player_deck_draw_, piles.from_bottom[player_deck_draw_]});
}

StackedGame::Attempt StackedGame::attempt(Action move, std::span<const Card> cards) {
  Decks stacked = now_;
  while (true) {
    Turning turning(game_, stacked, shuffles_, cards);
    if (!turning.run(move)) continue;
    if (turning.attempt.wanted) return std::move(turning.attempt);
    Step step{.seats = Seats::of(board().decider)};
    step.actions[board().decider] = move;
    turning.commit(now_, shuffles_);
    step.draws_end = static_cast<std::uint32_t>(now_.tape.next);
    history_.steps.push_back(step);
    return std::move(turning.attempt);
  }
}

History StackedGame::history() const {
  History history = history_;
  history.draws = now_.tape.draws;
  // Drawing leaves a card in its place, so the state still has the whole player deck.
  Draw& cards = history.draws[player_deck_draw_];
  cards.clear();
  std::size_t epidemic_draw = history.setup_draws;
  for (int place = 0, pile = game_.variant().epidemics; place < opening_.deck_size; ++place) {
    const Card card = now_.state.player_deck[place];
    if (card == Card::kEpidemic) {
      const int height = place - game_.variant().pile_tops[pile--];
      history.draws[--epidemic_draw] = {static_cast<std::uint32_t>(height)};
    } else {
      cards.push_back(static_cast<std::uint32_t>(card));
    }
  }
  return history;
}

}  // namespace kibitz::pandemic
