#include "games/hanabi/agents/partner/inference.hpp"

namespace kibitz::hanabi {
namespace {

// Guesses of the hand and the styles that are kept at a time.
constexpr std::size_t kGuesses = 1200;

int newest_order(Orders orders) { return std::bit_width(orders.word()) - 1; }

}  // namespace

GameReading::GameReading(const Hanabi& game, const View& view, Seat seat,
                         const Impressions& earlier)
    : world_(game.deal(HiddenCards(game, view).deck(game, view))),
      by_reading_(kReadings.size(), TableBeliefs(game)),
      impressions_(earlier) {
  while (world_.table.turn < view.table.turn) {
    const Action action = view.table.log[world_.table.turn];
    if (world_.table.mover == caller_) call_ = {};
    if (world_.table.mover != seat) weigh(game, view, action);
    note_call(game, seat, game.move(action));
    for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
      Readings readings{};
      readings.fill(&kReadings[reads]);
      by_reading_[reads].note(game, readings, world_, view.cards, action);
    }
    game.apply(world_, action);
    for (TableBeliefs& beliefs : by_reading_) beliefs.settle(game, world_.table);
  }
}

void GameReading::note_call(const Hanabi& game, Seat seat, const Move& move) {
  const Table& table = world_.table;
  if (table.mover == seat && !move.is_hint()) call_ = {};
  if (!move.is_hint() || game.seat_after(table.mover, move.offset) != seat) return;
  const TableBeliefs& before = beliefs(Reads::kFinesses);
  HandBeliefs own = before.hands[seat];
  const Slots asked = take_hint(Habits{.reads = Reads::kFinesses}.reading(), before.now,
                                table.hands[seat], move, game.touched_by(world_, move), own)
                          .play;
  if (asked.size() != 1) return;
  call_ = {static_cast<int>(table.hands[seat].orders[asked.first()]), table.playable()};
  caller_ = table.mover;
}

void GameReading::weigh(const Hanabi& game, const View& view, Action action) {
  const Table& table = world_.table;
  Impression& impression = impressions_[table.mover];
  Copies unseen(game.variant(), table);
  for (int other = 0; other < game.seats(); ++other) {
    for (const int slot : table.hands[other].slots()) {
      const Card card = view.cards[table.hands[other].orders[slot]];
      if (other != table.mover && card != kHidden) unseen.remove(card);
    }
  }
  Impression::ReadingFits fits{};
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    fits[reads] = reading_chances(game, kReadings[reads], world_, by_reading_[reads], unseen,
                                  game.move(action));
  }
  if (is_blunder(world_, beliefs(Reads::kFinesses), unseen, game.move(action))) {
    impression.note_blunder();
  }
  impression.weigh_reading(fits);

  if (table.tokens == 0 && call_.order == kNoSlot) return;
  const GivingEvidence evidence(game, world_, view.cards, by_reading_, action, call_);
  if (evidence.hidden().any()) {
    open_evidence_.push_back(evidence);
    return;
  }
  Impression::ByGiving chances{};
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    chances[style] = evidence.chance(style, view.cards);
  }
  impression.weigh_giving(chances);
}

Inference::Inference(const Hanabi& game, const View& view, const Impressions& earlier, Rng& rng)
    : game_(game),
      seat_(view.table.mover),
      reading_(game, view, seat_, earlier),
      guesses_(game, view),
      habits_(static_cast<std::size_t>(game.seats())) {
  guess_styles(rng);
  guess_cards(view, rng);
  summarize();
}

void Inference::guess_styles(Rng& rng) {
  for (int offset = 1; offset < game_.seats(); ++offset) {
    const Seat seat = game_.seat_after(seat_, offset);
    const Impression& impression = reading_.impressions()[seat];
    const Impression::ByGiving chances = impression.giving();
    std::vector<HandGuesses::Guess> longer;
    for (std::size_t style = 0; style < kGivings.size(); ++style) {
      habits_[seat][style] = impression.reading(style);
      for (HandGuesses::Guess guess : guesses_.guesses()) {
        guess.styles[seat] = static_cast<std::uint8_t>(style);
        guess.weight *= chances[style];
        longer.push_back(guess);
      }
    }
    guesses_.guesses() = std::move(longer);
    if (guesses_.guesses().size() > kGuesses) guesses_.resample(kGuesses, rng);
  }
}

// Oldest card first. A move weighs on the guesses as soon as all cards that it saw are filled in.
void Inference::guess_cards(const View& view, Rng& rng) {
  const Hand& hand = view.table.hands[seat_];
  Deck cards = view.cards;
  std::span<const GivingEvidence> waiting = reading_.open_evidence();
  for (const int slot : hand.slots()) {
    guesses_.extend(hand.hinted(slot), hand.hinted(slot), 1, kGuesses, rng);
    std::size_t due = 0;
    while (due < waiting.size() &&
           newest_order(waiting[due].hidden()) <= static_cast<int>(hand.orders[slot])) {
      ++due;
    }
    for (HandGuesses::Guess& guess : guesses_.guesses()) {
      for (int filled = 0; filled <= slot; ++filled)
        cards[hand.orders[filled]] = guess.cards[filled];
      for (const GivingEvidence& evidence : waiting.first(due)) {
        guess.weight *= evidence.chance(guess.styles[evidence.seat()], cards);
      }
    }
    waiting = waiting.subspan(due);
  }
  guesses_.finish(reading_.world());
}

void Inference::summarize() {
  // Rollouts go by sets of identities, so a card that is this likely to be playable counts as such,
  // and an identity with this much less than an even share is left out.
  constexpr double kAsGoodAsSure = 0.85;
  constexpr double kUnlikely = 0.15;
  const Table& table = reading_.world().table;
  const Hand& hand = table.hands[seat_];
  double total = 0;
  for (const HandGuesses::Guess& guess : guesses_.guesses()) total += guess.weight;
  for (const HandGuesses::Guess& guess : guesses_.guesses()) {
    const double chance = guess.weight / total;
    for (const int slot : hand.slots()) own_cards_[slot][guess.cards[slot]] += chance;
    for (int seat = 0; seat < game_.seats(); ++seat) styles_[seat][guess.styles[seat]] += chance;
  }
  own_beliefs_ = reading_.beliefs(Reads::kFacts).hands[seat_];
  for (const int slot : hand.slots()) {
    const double least = kUnlikely * std::ranges::max(own_cards_[slot]);
    Cards likely;
    for (const Card card : hand.hinted(slot)) {
      if (own_cards_[slot][card] >= least) likely.insert(card);
    }
    const Cards playable = likely & table.playable();
    const bool sure = playable.any() && chance_of(slot, table.playable()) >= kAsGoodAsSure;
    own_beliefs_.cards[slot] = sure ? playable : likely;
  }
}

double Inference::chance_of(int slot, Cards among) const {
  double chance = 0;
  for (const Card card : among) chance += own_cards_[slot][card];
  return chance;
}

Impression::ByReading<double> Inference::readings(Seat seat) const {
  Impression::ByReading<double> chances{};
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
      for (const double chance : habits_[seat][style][reads]) {
        chances[reads] += styles_[seat][style] * chance;
      }
    }
  }
  return chances;
}

Habits Inference::draw_habits(Seat seat, std::size_t style, Rng& rng) const {
  Habits habits{.gives = static_cast<Gives>(style)};
  double rest = rng.unit();
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
      habits.reads = static_cast<Reads>(reads);
      habits.discards = static_cast<Discarding>(habit);
      rest -= habits_[seat][style][reads][habit];
      if (rest < 0) return habits;
    }
  }
  return habits;
}

TableHabits Inference::draw(State& world, Rng& rng) const {
  const HandGuesses::Guess& guess = guesses_.install_random(world, rng);
  TableHabits habits{};
  for (int offset = 1; offset < game_.seats(); ++offset) {
    const Seat seat = game_.seat_after(seat_, offset);
    habits[seat] = draw_habits(seat, guess.styles[seat], rng);
  }
  return habits;
}

TableBeliefs Inference::beliefs(const TableHabits& habits) const {
  TableBeliefs beliefs = reading_.beliefs(Reads::kFacts);
  for (int seat = 0; seat < game_.seats(); ++seat) {
    beliefs.hands[seat] =
        seat == seat_ ? own_beliefs_ : reading_.beliefs(habits[seat].reads).hands[seat];
  }
  beliefs.settle(game_, reading_.world().table);
  return beliefs;
}

}  // namespace kibitz::hanabi
