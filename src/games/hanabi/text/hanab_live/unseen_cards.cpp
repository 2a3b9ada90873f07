#include "games/hanabi/text/hanab_live/unseen_cards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/error.hpp"

namespace kibitz::hanabi {
namespace {

// A real game takes a few dozen.
constexpr int kMostTries = 20'000;

SiteCard listed_card(const SiteGame& site, int order) {
  return order < std::ssize(site.deck) ? site.deck[order] : SiteCard();
}

// Nothing for a clue that the rules do not have, which the replay refuses in its turn.
std::optional<Cards> cards_touched_by(const Hanabi& game, const SiteAction& clue) {
  if (clue.target >= game.seats()) return {};
  if (clue.type == SiteType::kColor) {
    if (clue.value >= game.variant().colors) return {};
    return game.move(game.color_hint(1, clue.value)).touches;
  }
  if (clue.value < 1 || clue.value > kRanks) return {};
  return game.move(game.rank_hint(1, clue.value - 1)).touches;
}

// Gives each order a physical card of its own, by augmenting paths.
class CardMatching {
 public:
  CardMatching(std::span<const Cards> open, std::span<const Card> cards)
      : open_(open), cards_(cards), holders_(cards.size(), kNotGiven) {}

  bool add(int order) {
    std::uint64_t tried = 0;
    return augment(order, tried);
  }
  [[nodiscard]] int holder(std::size_t card) const { return holders_[card]; }

 private:
  bool augment(int order, std::uint64_t& tried) {
    for (const bool take_over : {false, true}) {
      for (std::size_t i = 0; i < cards_.size(); ++i) {
        const std::uint64_t bit = std::uint64_t{1} << i;
        if ((tried & bit) != 0 || !open_[order].contains(cards_[i])) continue;
        if (holders_[i] != kNotGiven && !take_over) continue;
        tried |= bit;
        if (holders_[i] != kNotGiven && !augment(holders_[i], tried)) continue;
        holders_[i] = order;
        return true;
      }
    }
    return false;
  }

  std::span<const Cards> open_;
  std::span<const Card> cards_;
  std::vector<int> holders_;
};

}  // namespace

UnseenCards::UnseenCards(const Hanabi& game, const SiteGame& site)
    : seats_(game.seats()), empty_clues_(site.empty_clues), hands_(game.seats()) {
  read_deck(game, site);
  follow_actions(game, site);
  static_cast<void>(deck(0));
  find_unclear_clues();
  std::ranges::stable_sort(gaps_, {}, &Gap::steps);
}

void UnseenCards::read_deck(const Hanabi& game, const SiteGame& site) {
  const Variant& variant = game.variant();
  const std::string_view name = variant.ruleset->hanab_live_name;
  if (std::ssize(site.deck) > variant.deck_size) {
    throw InputError(fmt::format("deck holds {} cards, but {} has {}", site.deck.size(), name,
                                 variant.deck_size));
  }
  std::array<int, kIdentities> listed{};
  for (int order = 0; order < variant.deck_size; ++order) {
    const auto [suit, rank] = listed_card(site, order);
    if (suit >= variant.suits) {
      throw InputError(fmt::format("deck[{}]: {} has the suits 0 to {}, and no suit {}", order,
                                   name, variant.suits - 1, suit));
    }
    Cards cards = variant.identities;
    if (suit != kNotGiven) cards &= cards_of_suit(suit);
    if (rank != kNotGiven) cards &= cards_of_rank(rank - 1);
    open_.push_back(cards);
    given_.push_back(suit != kNotGiven && rank != kNotGiven);
    half_cards_ = half_cards_ || (suit == kNotGiven) != (rank == kNotGiven);
    ++(given_.back() ? listed[cards.first()] : count_);
  }
  for (const Card card : variant.identities) {
    if (listed[card] > variant.copies[card]) {
      throw InputError(fmt::format("deck holds {} of {}, but {} has {}", listed[card],
                                   game.card_text(card), name, variant.copies[card]));
    }
    spare_.insert(spare_.end(), variant.copies[card] - listed[card], card);
  }
}

void UnseenCards::draw(int seat, std::size_t steps) {
  const int order = drawn_++;
  hands_[seat].push_back(order);
  if (given_[order]) return;
  gaps_.push_back(
      {Gap::Kind::kUnseen, steps, Seats::below(seats_).without(static_cast<Seat>(seat)),
       fmt::format("deck[{}], a card in the hand of seat {}, is not given", order, seat)});
}

// Who holds which order follows from the moves alone. It stops at a move that cannot be made.
void UnseenCards::follow_actions(const Hanabi& game, const SiteGame& site) {
  const Variant& variant = game.variant();
  while (drawn_ < seats_ * variant.hand_size) draw(drawn_ / variant.hand_size, 0);
  for (std::size_t i = 0; i < site.actions.size(); ++i) {
    const SiteAction& action = site.actions[i];
    const int mover = (site.first_seat + static_cast<int>(i)) % seats_;
    if (action.type == SiteType::kStop) return;
    if (action.is_clue()) {
      const std::optional<Cards> touches = cards_touched_by(game, action);
      if (!touches || action.target == mover) return;
      at_place(fmt::format("actions[{}]", i),
               [&] { hear_clue(site, {i, hands_[action.target], *touches}); });
      continue;
    }
    const int last = variant.deck_size - 1;
    const int order = action.target == kNotGiven ? last : action.target;
    const bool from_deck = site.deck_plays && order == last && drawn_ == last;
    if (!from_deck && std::erase(hands_[mover], order) == 0) return;
    if (!given_[order]) {
      throw InputError(fmt::format(
          "actions[{0}]: card {1} is turned face up here, so deck[{1}] must give its suitIndex and "
          "rank",
          i, order));
    }
    if (from_deck) {
      ++drawn_;
    } else if (!deck_runs_out()) {
      draw(mover, i + 1);
    }
  }
}

void UnseenCards::hear_clue(const SiteGame& site, const Clue& clue) {
  const SiteAction& action = site.actions[clue.action];
  if (!action.touched) {
    // Whoever notes half a card notes what clues have told, so a missing half means "not touched".
    for (const int order : clue.hand) {
      const auto [suit, rank] = listed_card(site, order);
      const bool missing = (action.type == SiteType::kColor ? suit : rank) == kNotGiven;
      if (half_cards_ && missing) open_[order] -= clue.touches;
    }
    // The replay has a better message for a clue that misses a hand which is given in full.
    const auto unseen = [&](int order) { return !given_[order]; };
    if (std::ranges::any_of(clue.hand, unseen)) clues_.push_back(clue);
    return;
  }
  for (const int order : *action.touched) {
    if (std::ranges::count(clue.hand, order) > 0) continue;
    throw InputError(fmt::format("the clue lists card {}, but seat {} holds {}", order,
                                 action.target, fmt::join(clue.hand, ", ")));
  }
  for (const int order : clue.hand) {
    const bool touched = std::ranges::count(*action.touched, order) > 0;
    open_[order] = touched ? open_[order] & clue.touches : open_[order] - clue.touches;
    if (open_[order].any()) continue;
    throw InputError(fmt::format("by deck[{0}] and the earlier clues, this clue {1} touch card {0}",
                                 order, touched ? "cannot" : "must"));
  }
}

void UnseenCards::find_unclear_clues() {
  int tries = kMostTries;
  for (const Clue& clue : clues_) {
    if (!is_unclear(clue, tries)) continue;
    gaps_.push_back(
        {Gap::Kind::kGuessed, clue.action + 1, Seats::below(seats_),
         fmt::format(R"(actions[{}] does not say which of the cards {} that clue touched; add )"
                     R"(them to it, as in "orders": [{}])",
                     clue.action, fmt::join(clue.hand, ", "), clue.hand.back())});
  }
}

// Whether some card of the hand can have been touched and can have been missed.
bool UnseenCards::is_unclear(const Clue& clue, int& tries) const {
  Rng rng(0);
  const auto can_be = [&](int order, Cards cards) {
    Open open = open_;
    open[order] = cards;
    return cards.any() && (search(open, rng, tries).has_value() || tries <= 0);
  };
  return std::ranges::any_of(clue.hand, [&](int order) {
    const Cards touched = open_[order] & clue.touches;
    const Cards missed = open_[order] - clue.touches;
    return touched.any() && missed.any() && can_be(order, touched) && can_be(order, missed);
  });
}

Draw UnseenCards::deck(std::uint64_t seed) const {
  Rng rng(seed);
  int tries = kMostTries;
  if (std::optional<Draw> found = search(open_, rng, tries)) return *std::move(found);
  throw InputError(fmt::format(
      R"(no cards {}fit both the clues and the rest of the deck; check the cards that are given, )"
      R"(and the clues to the hands that are not)",
      tries > 0 ? "" : fmt::format("within the limit of {} tries ", kMostTries)));
}

// Every clue must touch a card. This picks one for the first clue that lacks it, and backtracks.
std::optional<Draw> UnseenCards::search(const Open& open, Rng& rng, int& tries) const {
  if (tries-- <= 0) return {};
  std::optional<Draw> found = match(open, rng);
  const auto lacking = std::ranges::find_if(clues_, [&](const Clue& clue) {
    return std::ranges::none_of(clue.hand,
                                [&](int order) { return within(open[order], clue.touches); });
  });
  if (!found || empty_clues_ || lacking == clues_.end()) return found;
  std::vector<int> hand = lacking->hand;
  rng.shuffle(std::span(hand));
  for (const int order : hand) {
    Open narrowed = open;
    narrowed[order] &= lacking->touches;
    if (narrowed[order].empty()) continue;
    if (std::optional<Draw> deeper = search(narrowed, rng, tries)) return deeper;
  }
  return {};
}

std::optional<Draw> UnseenCards::match(const Open& open, Rng& rng) const {
  std::vector<Card> cards = spare_;
  rng.shuffle(std::span(cards));
  CardMatching matching(open, cards);
  Draw deck(open.size());
  for (int order = 0; order < std::ssize(open); ++order) {
    if (given_[order]) {
      deck[order] = open[order].first();
    } else if (!matching.add(order)) {
      return {};
    }
  }
  for (std::size_t i = 0; i < cards.size(); ++i) deck[matching.holder(i)] = cards[i];
  return deck;
}

}  // namespace kibitz::hanabi
