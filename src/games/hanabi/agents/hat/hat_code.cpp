#include "games/hanabi/agents/hat/hat_code.hpp"

namespace kibitz::hanabi {

// A list of tests. The answer is the place of the first that holds, from 1, or 0 if none does.
struct Questioner::Question {
  struct Test {
    int slot;
    Cards among;
    // Decides which tests are kept when there are too many.
    int priority;
  };

  [[nodiscard]] int answers() const { return static_cast<int>(tests.size()) + 1; }
  // The numbers that are left for further questions after an answer.
  [[nodiscard]] int range_after(int range, int answer) const {
    return (range - answer + answers() - 1) / answers();
  }
  void learn(int answer, HandBelief& belief) const {
    int place = 0;
    for (const Test& test : tests) {
      const bool holds = ++place == answer;
      const Cards rest = holds ? belief[test.slot] & test.among : belief[test.slot] - test.among;
      // Only a partner who breaks the code can leave nothing.
      if (rest.any()) belief[test.slot] = rest;
      if (holds) return;
    }
  }

  FixedList<Test, kIdentities> tests;
};

Questioner::Questioner(const Hanabi& game, const HatWeights& weights, const Table& table,
                       const Beliefs& beliefs)
    : w_(weights), table_(table), playable_(table.playable()), copies_(game.variant(), table) {
  for (int seat = 0; seat < game.seats(); ++seat) {
    for (const int slot : table.hands[seat].slots()) {
      if (is_single(beliefs[seat][slot])) copies_.remove(beliefs[seat][slot].first());
    }
  }
}

int Questioner::percent(Cards card, Cards among) const {
  return kPercent * copies_.count(card & among) / std::max(1, copies_.count(card));
}

// Looks for a play, and failing that for a safe discard.
Questioner::Question Questioner::first_yes(const HandBelief& belief, Slots slots, int range) const {
  const Cards useless = table_.remaining - table_.needed;
  bool knows_useless = false;
  for (const int slot : slots) knows_useless |= within(belief[slot], useless);
  Question question;
  const auto add = [&](Cards among) {
    Question::Test* const begin = question.tests.end();
    for (const int slot : slots) {
      if ((belief[slot] & among).empty()) continue;
      question.tests.push_back({slot, among, percent(belief[slot], among) * kMaxHand + slot});
    }
    // Keep the likeliest, but ask them last: each "no" before the "yes" is learnt too.
    std::ranges::sort(begin, question.tests.end(), std::greater(), &Question::Test::priority);
    while (question.answers() > range) question.tests.pop_back();
    std::reverse(begin, question.tests.end());
  };
  add(playable_);
  if (!knows_useless) add(useless);
  return question;
}

// Deals the card's needed identities into groups; the useless ones share the answer 0.
Questioner::Question Questioner::which_group(Cards card, int slot, int range) const {
  const Cards needed = card & table_.needed;
  const int spare = needed == card ? 0 : 1;
  const int groups = std::min(needed.size(), range - spare);
  Question question;
  for (int group = 0; group < groups; ++group) question.tests.push_back({slot, {}, 0});
  int dealt = 0;
  for (const Card each : needed) question.tests[dealt++ % groups].among.insert(each);
  if (spare == 0) question.tests.pop_back();
  return question;
}

Questioner::Question Questioner::next(const HandBelief& belief, Slots slots, int range) const {
  bool knows_play = false;
  for (const int slot : slots) knows_play |= within(belief[slot], playable_);
  if (!knows_play) {
    if (Question question = first_yes(belief, slots, range); !question.tests.empty())
      return question;
  }
  int likely_play = -1;
  int nearest = w_.ask_width;
  int vaguest = -1;
  int most_needed = 0;
  for (const int slot : slots) {
    const Cards card = belief[slot];
    if (is_single(card) || (card & table_.needed).empty()) continue;
    const int distance = std::abs(percent(card, playable_) - w_.ask_playable);
    if (distance < nearest && (card & playable_).any() && !within(card, playable_)) {
      nearest = distance;
      likely_play = slot;
    }
    const int need = percent(card, table_.needed) - (within(card, playable_) ? w_.ask_settled : 0);
    if (vaguest < 0 || need > most_needed) {
      most_needed = need;
      vaguest = slot;
    }
  }
  Question question;
  if (likely_play >= 0) {
    question.tests.push_back({likely_play, playable_, 0});
  } else if (vaguest >= 0) {
    question = which_group(belief[vaguest], vaguest, range);
  }
  return question;
}

int Questioner::encode(const State& state, Seat seat, int range, HandBelief& belief) const {
  int number = 0;
  for (int radix = 1; range > 1;) {
    const Question question = next(belief, table_.hands[seat].slots(), range);
    if (question.tests.empty()) break;
    const auto* found = std::ranges::find_if(question.tests, [&](const Question::Test& test) {
      return test.among.contains(state.card(seat, test.slot));
    });
    const int answer = static_cast<int>(found - question.tests.begin() + 1) % question.answers();
    question.learn(answer, belief);
    number += radix * answer;
    radix *= question.answers();
    range = question.range_after(range, answer);
  }
  return number;
}

void Questioner::decode(int number, Seat seat, int range, HandBelief& belief) const {
  while (range > 1) {
    const Question question = next(belief, table_.hands[seat].slots(), range);
    if (question.tests.empty()) break;
    const int answer = number % question.answers();
    question.learn(answer, belief);
    number /= question.answers();
    range = question.range_after(range, answer);
  }
}

namespace {

// Whether the hand could well lie within `kind`: all but a few of its cards are known to.
bool may_be_uniform(const HandBelief& belief, Slots slots, Cards kind, int few) {
  int unknown = 0;
  for (const int slot : slots) {
    if ((belief[slot] & kind).empty()) return false;
    unknown += within(belief[slot], kind) ? 0 : 1;
  }
  return unknown <= few;
}

// Two symbols touch the reference card. One more needs some hint that misses it, and a fourth needs
// one of each kind.
int count_symbols(const Variant& variant, const HandBelief& belief, Slots slots, int reference,
                  int few) {
  if (slots.empty()) return 0;
  if (slots.size() <= 2) return 2;
  const bool wild =
      variant.colors < variant.suits && (belief[reference] & cards_of_suit(variant.colors)).any();
  bool risky = wild;
  for (int suit = 0; suit < variant.suits; ++suit) {
    risky = risky || may_be_uniform(belief, slots, cards_of_suit(suit), few);
  }
  for (int rank = 0; rank < kRanks; ++rank) {
    if (!may_be_uniform(belief, slots, cards_of_rank(rank), few)) continue;
    if (wild && may_be_uniform(belief, slots, cards_of_rank(rank), 1)) return 2;
    risky = true;
  }
  return risky ? 3 : 4;
}

}  // namespace

HintAlphabet::HintAlphabet(const Hanabi& game, const HatWeights& weights, const Table& table,
                           const Beliefs& beliefs) {
  for (int offset = 1; offset < game.seats(); ++offset) {
    const Seat seat = game.seat_after(table.mover, offset);
    const Slots slots = table.hands[seat].slots();
    Target& target = targets_[offset];
    int most = -1;
    for (const int slot : slots) {
      const Cards card = beliefs[seat][slot];
      const int open = (card & table.needed).empty() ? 0 : std::min(card.size(), weights.reference);
      if (open <= most) continue;
      most = open;
      target.reference = slot;
    }
    target.first = size_;
    target.symbols = count_symbols(game.variant(), beliefs[seat], slots, target.reference,
                                   weights.caution / kPercent);
    size_ += target.symbols;
  }
}

int HintAlphabet::symbol(const Move& hint, Slots touched) const {
  const Target& target = targets_[hint.offset];
  if (target.symbols == 0) return 0;
  const int kind = hint.kind == Move::Kind::kColor ? 1 : 0;
  if (target.symbols == 2 || touched.contains(target.reference)) return target.first + kind;
  return target.first + 2 + (target.symbols == 4 ? kind : 0);
}

}  // namespace kibitz::hanabi
