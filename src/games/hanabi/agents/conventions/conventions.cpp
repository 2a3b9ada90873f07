#include "games/hanabi/agents/conventions/conventions.hpp"

#include <tuple>

#include "games/hanabi/agents/conventions/hand_evaluation.hpp"

namespace kibitz::hanabi {
namespace {

// Weighs the mover's options under the conventions.
class MoveRanking {
 public:
  using Motive = Conventions::Motive;
  using Partner = HandEvaluation::Partner;

  MoveRanking(const Hanabi& game, const Agreements& agreed, const ConventionWeights& weights,
              const State& state, const Notes& notes, Choices<Motive>& choices)
      : game_(game),
        agreed_(agreed),
        w_(weights),
        state_(state),
        table_(state.table),
        notes_(notes),
        outlook_(notes.outlook),
        own_(notes.hands[table_.mover]),
        evaluation_(game, weights, state, notes),
        sight_(evaluation_.sight()),
        next_(evaluation_.partner(game.seat_after(table_.mover))),
        next_hand_value_(evaluation_.hand_value(next_, notes.hands[next_.seat])),
        pace_(pace(game, table_)),
        last_round_(in_last_round(game, table_)),
        choices_(choices) {}

  void run() {
    if (answer_call()) return;
    const bool can_play = add_plays();
    if (can_play && all_is_calm()) return;
    if (table_.tokens > 0) {
      add_hints(next_, 1, w_.hint_next);
      for (int offset = 2; offset < game_.seats(); ++offset) add_far_hints(offset);
    }
    if (table_.tokens < game_.variant().tokens && (agreed_.advanced || !can_play)) add_discard();
    if (choices_.empty()) add_last_resort();
  }

 private:
  // Above anything that the weights add up to.
  static constexpr int kDuty = 1'000'000;
  // With this many cards in the deck, who draws them starts to matter.
  static constexpr int kLateDeck = 2;

  // Whether nothing could come before the mover's own play.
  [[nodiscard]] bool all_is_calm() const {
    if (next_hand_value_.misplays || table_.deck <= kLateDeck) return false;
    return next_hand_value_.plays ||
           next_hand_value_.at_risk < (agreed_.advanced ? w_.urgent : w_.lose_critical);
  }

  // A prospect's worth once the mover has left `tokens`.
  [[nodiscard]] int worth(Seat seat, const HandValue& hand_value, int tokens) const {
    if (last_round_) {
      const bool has_turn =
          (seat + game_.seats() - table_.mover) % game_.seats() < table_.last_turns;
      return has_turn && hand_value.plays && !hand_value.misplays ? kDuty * 3 / 4 : 0;
    }
    const bool next = seat == next_.seat;
    int urgency = w_.chop_far;
    if (next) urgency = tokens == 0 ? w_.chop_forced : w_.chop_now;
    if (hand_value.plays || (next && tokens == game_.variant().tokens)) urgency = w_.chop_later;
    return hand_value.value - urgency * hand_value.at_risk / kPercent -
           (hand_value.misplays && next ? w_.misplay_next : 0);
  }

  // What it costs to bring the end a turn nearer while a partner has several cards to play.
  [[nodiscard]] int draw_cost() const {
    if (table_.deck == 0 || table_.deck > kLateDeck || !partner_lags(game_, table_, sight_))
      return 0;
    return table_.deck == 1 ? w_.last_draw : w_.late_draw;
  }

  [[nodiscard]] Cards own_card(int slot) const {
    const Cards counted = own_.belief[slot] & sight_.unseen.once;
    return counted.any() ? counted : table_.hands[table_.mover].hinted(slot) & sight_.unseen.once;
  }

  // 1. Plays.

  bool answer_call() {
    const Call& call = notes_.call;
    if (!call.open() || game_.usable(table_).empty()) return false;
    const Card called = state_.card(call.target, call.meaning.slot);
    if (notes_.hands[call.target].belief[call.meaning.slot].contains(called)) return false;
    const int slot = answering_slot(outlook_, own_, game_.usable(table_), called);
    if (slot == kNoSlot || (own_card(slot) & outlook_.playable).empty()) return false;
    choices_.push_back({game_.play(slot), Motive::kAnswer, kDuty});
    return true;
  }

  [[nodiscard]] int play_value(Cards playable) const {
    const Cards after = successors(playable);
    int sum = w_.play_leads * (after & sight_.visible).size() +
              w_.play_unlocks * (after & evaluation_.kept_anywhere()).size() +
              w_.play_five * (playable & cards_of_rank(kRanks - 1)).size();
    if (!next_hand_value_.plays && (after & outlook_.pinned_by[next_.seat]).any()) {
      sum += w_.play_occupies + w_.chop_now * next_hand_value_.at_risk / kPercent;
    }
    return w_.play + sum / playable.size() - w_.play_low * rank_of(playable.first()) +
           (last_round_ ? kDuty : 0);
  }

  [[nodiscard]] int gamble_value(Cards card, bool kept) const {
    // A kept card is seldom useless.
    constexpr int kKeptOdds = 4;
    const int odds = kept ? kKeptOdds : 1;
    const Copies& unseen = sight_.unseen;
    const int total =
        odds * unseen.count(card & outlook_.needed) + unseen.count(card - outlook_.needed);
    const int hits = odds * unseen.count(card & outlook_.playable);
    if (last_round_) return kDuty / total * hits;
    const int ruin = odds * ((card & outlook_.critical) - outlook_.playable).size();
    const int miss = table_.fuses > 2 ? w_.gamble_spare : w_.gamble_tight;
    return w_.gamble + (pace_ <= 1 ? w_.gamble_late : 0) -
           (miss * (total - hits) + w_.gamble_critical * ruin) / total;
  }

  // Says whether some play is more than a gamble.
  bool add_plays() {
    const int base = worth(next_.seat, next_hand_value_, table_.tokens) - draw_cost();
    bool safe = false;
    for (const int slot : game_.usable(table_)) {
      const Cards card = own_card(slot);
      const Cards playable = card & outlook_.playable;
      const bool kept = own_.kept.contains(slot);
      // An unasked blind play would look like the answer to a call.
      if (playable.empty() || (!kept && notes_.call.open())) continue;
      const bool sure = card == playable;
      if (sure || (kept && outlook_.ready(card) && !last_round_)) {
        choices_.push_back({game_.play(slot), sure ? Motive::kSurePlay : Motive::kTrustedPlay,
                            base + play_value(playable) - (sure ? 0 : w_.play_trust)});
        safe = true;
      } else if (!outlook_.last_fuse &&
                 (last_round_ || (agreed_.advanced && (kept || pace_ <= 1)))) {
        choices_.push_back({game_.play(slot), Motive::kGamble, base + gamble_value(card, kept)});
      }
    }
    return safe;
  }

  // 2. Hints.

  void add_far_hints(int offset) {
    const Partner partner = evaluation_.partner(game_.seat_after(table_.mover, offset));
    const HandValue now = evaluation_.hand_value(partner, notes_.hands[partner.seat]);
    add_hints(partner, offset,
              worth(next_.seat, next_hand_value_, table_.tokens - 1) -
                  worth(partner.seat, now, table_.tokens));
  }

  void add_hints(const Partner& partner, int offset, int base) {
    base -= w_.hint + w_.hint_scarce / table_.tokens -
            w_.hint_plenty * std::min<int>(table_.tokens, kUsualTokens);
    const Faces& faces = state_.faces[partner.seat];
    for (const int color : Slots::from_word(faces.colors.any())) {
      add_hint(partner, game_.color_hint(offset, color), base);
    }
    for (const int rank : Slots::from_word(faces.ranks.any())) {
      add_hint(partner, game_.rank_hint(offset, rank), base);
    }
  }

  [[nodiscard]] Meaning read(Action action, Seat seat, HandNotes& notes) const {
    const Move& hint = game_.move(action);
    return read_hint(agreed_, outlook_, table_.hands[seat], hint, game_.touched_by(state_, hint),
                     notes);
  }

  void add_hint(const Partner& partner, Action action, int base) {
    HandNotes notes = notes_.hands[partner.seat];
    const Meaning meaning = read(action, partner.seat, notes);
    if (meaning.slot == kNoSlot ||
        notes.belief[meaning.slot].contains(partner.cards[meaning.slot])) {
      const int value =
          worth(partner.seat, evaluation_.hand_value(partner, notes), table_.tokens - 1);
      choices_.push_back({action, Motive::kHint, base + value});
    } else if (agreed_.advanced && meaning.kind == Meaning::Kind::kPlay &&
               partner.seat != next_.seat && table_.deck > 0) {
      add_finesse(partner, {action, Motive::kFinesse, base}, meaning, notes);
    }
  }

  // A hint that is false until the next seat answers it with a play.
  void add_finesse(Partner partner, Choice<Motive> choice, const Meaning& meaning,
                   HandNotes& notes) {
    const Card called = partner.cards[meaning.slot];
    const HandNotes& helper = notes_.hands[next_.seat];
    const int slot = answering_slot(outlook_, helper, next_.slots, called);
    if (slot == kNoSlot) return;
    const Card answer = next_.cards[slot];
    const bool blind = !helper.kept.contains(slot);
    const bool linked = answer + 1 == called;
    const Cards fresh = outlook_.playable - evaluation_.kept_anywhere() - outlook_.pinned;
    if (blind ? !fresh.contains(answer) : !linked) return;
    notes.belief[meaning.slot] = after_blind_answer(outlook_, meaning.facts, answer);
    if (!notes.belief[meaning.slot].contains(called)) return;

    const int tokens = table_.tokens - 1;
    if (linked && !partner.claimed.contains(called)) choice.value += w_.finesse;
    if (blind || !outlook_.ready(helper.belief[slot])) {
      HandValue busy = next_hand_value_;
      busy.plays = true;
      choice.value +=
          w_.answer + worth(next_.seat, busy, tokens) - worth(next_.seat, next_hand_value_, tokens);
    }
    partner.claimed.insert(answer);
    choice.value += worth(partner.seat, evaluation_.hand_value(partner, notes), tokens);
    choices_.push_back(choice);
  }

  // Every hint would mislead, and a discard is not allowed.
  void add_last_resort() {
    Hanabi::Moves moves;
    game_.legal(state_, table_.mover, moves);
    Choice<Motive> best{moves[0], Motive::kNothingBetter, -kDuty};
    for (const Action action : moves) {
      if (!game_.move(action).is_hint()) continue;
      const Partner partner =
          evaluation_.partner(game_.seat_after(table_.mover, game_.move(action).offset));
      HandNotes notes = notes_.hands[partner.seat];
      int value = -evaluation_.hand_value(partner, notes).value;
      std::ignore = read(action, partner.seat, notes);
      value += evaluation_.hand_value(partner, notes).value;
      if (value > best.value) best = {action, Motive::kNothingBetter, value};
    }
    choices_.push_back(best);
  }

  // 3. Discards.

  [[nodiscard]] int expected_loss(Cards card) const {
    int sum = 0;
    for (const Card each : card& outlook_.needed) {
      sum += sight_.unseen.count(Cards::of(each)) * evaluation_.loss(each, sight_.visible);
    }
    return sum / sight_.unseen.count(card);
  }

  [[nodiscard]] bool is_useless(int slot) const {
    const Cards card = own_card(slot);
    if (!own_.kept.contains(slot)) return (card & outlook_.needed).empty();
    return outlook_.useful(card).empty() ||
           (!is_single(card) && within(card & outlook_.needed, evaluation_.kept_anywhere()));
  }

  [[nodiscard]] Choice<Motive> cheapest_discard() const {
    const Slots slots = game_.usable(table_);
    for (const int slot : slots) {
      if (is_useless(slot)) return {Hanabi::discard(slot), Motive::kUselessDiscard, 0};
    }
    const int chop = outlook_.chop(own_, slots);
    if (chop != kNoSlot && !within(own_card(chop), outlook_.critical)) {
      const Cards critical = own_card(chop) & outlook_.critical;
      // Nobody has had the time to save the twin of a card that has only just been lost.
      const bool twin = critical.contains(table_.last.card);
      return {Hanabi::discard(chop), Motive::kChopDiscard,
              -w_.discard_chop - (twin ? w_.discard_twin : 0) -
                  w_.discard_unwarned * critical.size() / sight_.unseen.count(own_card(chop))};
    }
    Choice<Motive> best{0, Motive::kForcedDiscard, -kDuty};
    for (const int slot : slots) {
      const int value =
          -w_.discard_kept - w_.discard_loss * expected_loss(own_card(slot)) / kPercent;
      if (value > best.value) best = {Hanabi::discard(slot), Motive::kForcedDiscard, value};
    }
    return best;
  }

  // A discard uses up a turn that a play could have had.
  [[nodiscard]] int pace_cost() const {
    const std::array by_pace{w_.pace_0, w_.pace_1, w_.pace_2, w_.pace_3};
    const int cost =
        pace_ < std::ssize(by_pace) ? by_pace[std::max(pace_, 0)] : w_.pace_far / pace_;
    return (sight_.visible & outlook_.playable).any() ? cost : cost * w_.pace_idle / kPercent;
  }

  void add_discard() {
    if (game_.usable(table_).empty()) return;
    Choice<Motive> choice = cheapest_discard();
    HandValue next = next_hand_value_;
    if (next.locked && !next.plays && table_.tokens == 0) choice.value += w_.discard_frees;
    if (discard_is_alarm(agreed_, notes_, table_)) {
      HandNotes notes = notes_.hands[next_.seat];
      heed_alarm(outlook_, next_.slots, notes);
      next = evaluation_.hand_value(next_, notes);
      choice.motive = Motive::kAlarm;
      choice.value += w_.alarm;
    }
    choice.value += worth(next_.seat, next, table_.tokens + 1) - draw_cost() - pace_cost();
    choices_.push_back(choice);
  }

  const Hanabi& game_;
  const Agreements& agreed_;
  const ConventionWeights& w_;
  const State& state_;
  const Table& table_;
  const Notes& notes_;
  const Outlook& outlook_;
  const HandNotes& own_;
  const HandEvaluation evaluation_;
  const Sight& sight_;
  const Partner next_;
  const HandValue next_hand_value_;
  const int pace_;
  const bool last_round_;
  Choices<Motive>& choices_;
};

}  // namespace

void Conventions::weigh(const State& state, const Notes& notes, Choices<Motive>& choices) const {
  choices.clear();
  MoveRanking(*game_, agreed_, weights_, state, notes, choices).run();
}

}  // namespace kibitz::hanabi
