#include "games/hanabi/agents/search/belief.hpp"

namespace kibitz::hanabi {

namespace {

// Each guess lighter than an equal share survives with a chance in step with its weight. The draws
// are independent, since evenly spaced ones would fall in step with the list's own pattern.
bool survives(double& weight, double per_share, Rng& rng) {
  weight *= per_share;
  if (weight < 1 && rng.unit() >= weight) return false;
  weight = std::max(weight, 1.0);
  return true;
}

}  // namespace

// Most of the longer guesses are dropped at once, so they are weighed before any is written down.
void HandGuesses::extend(Cards hinted, Cards expected, double doubt, std::size_t most, Rng& rng) {
  const auto for_each_longer = [&](auto visit) {
    Counts copies = unseen_;
    for (const Guess& guess : guesses_) {
      for (int slot = 0; slot < slots_; ++slot) --copies[guess.cards[slot]];
      for (const Card card : hinted) {
        if (copies[card] == 0) continue;
        visit(guess, card, guess.weight * (copies[card] * (expected.contains(card) ? 1 : doubt)));
      }
      for (int slot = 0; slot < slots_; ++slot) ++copies[guess.cards[slot]];
    }
  };
  std::size_t count = 0;
  double total = 0;
  for_each_longer([&](const Guess& /*guess*/, Card /*card*/, double weight) {
    ++count;
    total += weight;
  });
  const double per_share = static_cast<double>(most) / total;
  std::vector<Guess> longer;
  longer.reserve(std::min(count, 2 * most));
  for_each_longer([&](const Guess& guess, Card card, double weight) {
    if (count > most && !survives(weight, per_share, rng)) return;
    Guess& added = longer.emplace_back(guess);
    added.cards[slots_] = card;
    added.weight = weight;
  });
  guesses_ = std::move(longer);
  ++slots_;
}

void HandGuesses::resample(std::size_t most, Rng& rng) {
  double total = 0;
  for (const Guess& guess : guesses_) total += guess.weight;
  const double per_share = static_cast<double>(most) / total;
  std::size_t kept = 0;
  for (Guess guess : guesses_) {
    if (survives(guess.weight, per_share, rng)) guesses_[kept++] = guess;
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
