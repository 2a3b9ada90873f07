#include "games/hanabi/agents/search/belief.hpp"

namespace kibitz::hanabi {

void HandGuesses::extend(Cards hinted, Cards expected, double doubt, std::size_t most, Rng& rng) {
  std::vector<Guess> longer;
  for (const Guess& guess : guesses_) {
    Counts copies = unseen_;
    for (int slot = 0; slot < slots_; ++slot) --copies[guess.cards[slot]];
    for (const Card card : hinted) {
      if (copies[card] == 0) continue;
      Guess& added = longer.emplace_back(guess);
      added.cards[slots_] = card;
      added.weight *= copies[card] * (expected.contains(card) ? 1 : doubt);
    }
  }
  guesses_ = std::move(longer);
  ++slots_;
  if (guesses_.size() > most) resample(most, rng);
}

// Each guess lighter than an equal share survives with a chance in step with its weight. The draws
// are independent, since evenly spaced ones would fall in step with the list's own pattern.
void HandGuesses::resample(std::size_t most, Rng& rng) {
  double total = 0;
  for (const Guess& guess : guesses_) total += guess.weight;
  std::size_t kept = 0;
  for (Guess guess : guesses_) {
    guess.weight *= static_cast<double>(most) / total;
    if (guess.weight < 1 && rng.unit() >= guess.weight) continue;
    guess.weight = std::max(guess.weight, 1.0);
    guesses_[kept++] = guess;
  }
  guesses_.resize(kept);
}

void HandGuesses::finish(const State& fallback) {
  if (guesses_.empty()) {
    Guess& only = guesses_.emplace_back();
    for (int slot = 0; slot < slots_; ++slot)
      only.cards[slot] = fallback.card(fallback.table.mover, slot);
  }
  constexpr double kNegligible = 0.002;
  const double heaviest = std::ranges::max(guesses_, {}, &Guess::weight).weight;
  std::erase_if(guesses_,
                [&](const Guess& guess) { return guess.weight < kNegligible * heaviest; });
  double total = 0;
  for (const Guess& guess : guesses_) cumulative_.push_back(total += guess.weight);
}

void HandGuesses::install(const Guess& guess, State& state) const {
  Counts copies = unseen_;
  for (int slot = 0; slot < slots_; ++slot) {
    game_.put(state, state.table.mover, slot, guess.cards[slot]);
    --copies[guess.cards[slot]];
  }
  int order = game_.next_order(state.table);
  for (const Card card : state.table.remaining) {
    for (int i = 0; i < copies[card]; ++i) state.cards[order++] = card;
  }
}

const HandGuesses::Guess& HandGuesses::install_random(State& state, Rng& rng) const {
  const auto drawn = std::ranges::lower_bound(cumulative_, rng.unit() * cumulative_.back());
  const Guess& guess = guesses_[static_cast<std::size_t>(drawn - cumulative_.begin())];
  install(guess, state);
  shuffle_deck(game_, state, rng);
  return guess;
}

}  // namespace kibitz::hanabi
