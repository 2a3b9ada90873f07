#include "games/hanabi/agents/partner/choice.hpp"

#include <algorithm>
#include <cmath>

#include "games/hanabi/agents/partner/rollout.hpp"

namespace kibitz::hanabi {
namespace {

// Tables of habits over which the rules of thumb are averaged.
constexpr int kRatingDraws = 128;
// A partner who might know the H-Group's conventions can only come to rely on them if it sees them
// kept. So this share of those tables assumes them, and a play that they ask for earns this much.
constexpr double kGoodFaith = 0.55;
constexpr double kKeptWord = 6.9;
// With more players there are finesses, and so less reason to think that a card is meant at once.
constexpr double kKeptWordInCompany = 4.5;
// The share of that which is left if the giver has other habits.
constexpr double kUnmeantWord = 0.43;
// Moves that the search looks at, and the points by which they may trail by the rules of thumb.
constexpr std::size_t kWidth = 6;
constexpr double kWindow = 2.5;
// Discards differ little, and must leave room for other moves.
constexpr int kMostDiscards = 2;
// With this few cards in the deck, who draws them matters more than the rules of thumb can tell.
// The search then looks at more moves, and none counts as trailing by more than this.
constexpr int kLateDeck = 3;
constexpr std::size_t kLateWidth = 8;
constexpr double kLateGap = 0.3;
// No card is played with a smaller chance than this; or than that, by two players near the end.
constexpr double kLongOdds = 0.5;
constexpr double kLateOdds = 0.3;
// Fewer rollouts than this are too noisy to improve on the rules of thumb.
constexpr int kFewestRollouts = 800;
// The rating counts as this many rollouts, and as this share of what they would show.
constexpr double kRatingRollouts = 60;
constexpr double kRatingShare = 0.5;

OwnCards judge_own_cards(const Inference& inference, const Response& response, const Hand& hand,
                         Cards playable) {
  OwnCards own;
  for (const int slot : hand.slots()) {
    double loss = 0;
    for (const Card card : hand.hinted(slot)) {
      loss += inference.own_card(slot)[card] * response.own_loss(card);
    }
    own[slot] = {inference.likely(slot),
                 static_cast<int>(std::lround(kPercent * inference.chance_of(slot, playable))),
                 static_cast<int>(loss)};
  }
  return own;
}

std::array<double, kMaxPlayers> good_faith(const Hanabi& game, const Inference& inference) {
  // The share shrinks once the conventions are less likely than this.
  constexpr double kPlausible = 0.057;
  // What is left of it once a fuse has burnt.
  constexpr double kShaken = 0.35;
  const Table& table = inference.reading().world().table;
  const double most = kGoodFaith * (table.fuses < game.variant().fuses ? kShaken : 1);
  std::array<double, kMaxPlayers> faith{};
  for (int offset = 1; offset < game.seats(); ++offset) {
    const Seat seat = game.seat_after(table.mover, offset);
    const auto chances = inference.readings(seat);
    const double chance = chances[static_cast<std::size_t>(Reads::kSaves)] +
                          chances[static_cast<std::size_t>(Reads::kFinesses)];
    faith[seat] = most * std::min(chance / kPlausible, 1.0) * (1 - chance);
  }
  return faith;
}

double merit(const Candidate& candidate) {
  return candidate.scores - candidate.wear + kRatingRollouts * kRatingShare * candidate.rating;
}

// Leaves the moves that deserve rollouts. The first always stays.
void keep_contenders(const Hanabi& game, const Table& table, std::vector<Candidate>& rated) {
  const bool late = game.variant().has_last_round() && table.deck <= kLateDeck;
  std::vector<Candidate> kept;
  int discards = 0;
  for (Candidate candidate : rated) {
    if (kept.size() == (late ? kLateWidth : kWidth)) break;
    const bool worth_trying = candidate.allowed && (late || candidate.rating > -kWindow);
    if (!kept.empty() && !worth_trying) continue;
    const bool discard = game.move(candidate.action).kind == Move::Kind::kDiscard;
    if (discard && ++discards > kMostDiscards) continue;
    if (late) candidate.rating = std::max(candidate.rating, -kLateGap);
    kept.push_back(candidate);
  }
  rated = std::move(kept);
}

}  // namespace

std::vector<Candidate> rate_moves(const Hanabi& game, const Inference& inference, Rng& rng) {
  constexpr double kUnrated = -1e6;
  constexpr int kNearlySure = 94;
  State world = inference.reading().world();
  const Table& table = world.table;
  const Hand& hand = table.hands[table.mover];
  std::array<int, kMaxActions> sums{};
  RatedMoves rated;
  const std::array<double, kMaxPlayers> faith = good_faith(game, inference);
  const TableBeliefs& agreed = inference.reading().beliefs(Reads::kSaves);
  const Copies unseen = Sight(game, world).unseen;
  const Slots asked = willing_plays(Habits{.reads = Reads::kSaves}.reading(), agreed.now, unseen,
                                    agreed.hands[table.mover], hand.slots());
  const double bonus = kPercent * (game.seats() == 2 ? kKeptWord : kKeptWordInCompany);
  const Seat giver = game.seat_after(table.mover, game.seats() - 1);
  for (int draw = 0; draw < kRatingDraws; ++draw) {
    TableHabits habits = inference.draw(world, rng);
    for (int seat = 0; seat < game.seats(); ++seat) {
      if (draw < faith[seat] * kRatingDraws) habits[seat] = {Reads::kSaves, Gives::kSaves};
    }
    const TableBeliefs beliefs = inference.beliefs(habits);
    const Response response(game, habits, world, beliefs);
    OwnCards own = judge_own_cards(inference, response, hand, table.playable());
    for (const int slot : hand.slots()) {
      const bool sure = own[slot].plays >= kNearlySure;
      if (!sure && !asked.contains(slot)) continue;
      const double share = sure || habits[giver].meant().h_group() ? 1 : kUnmeantWord;
      own[slot].bonus = static_cast<int>(bonus * share);
    }
    response.rate(own, rated);
    for (const RatedMove& move : rated) sums[move.action] += move.value;
  }

  const double long_odds = table.deck <= kLateDeck && game.seats() == 2 ? kLateOdds : kLongOdds;
  const Slots proven = proven_plays(agreed.now, unseen, hand, hand.slots());
  Hanabi::Moves legal;
  game.legal(world, table.mover, legal);
  std::vector<Candidate> candidates;
  for (const Action action : legal) {
    const Move& move = game.move(action);
    const bool guess = move.kind == Move::Kind::kDeckPlay ||
                       (move.kind == Move::Kind::kPlay && !proven.contains(move.value));
    const bool hopeless = move.kind == Move::Kind::kPlay &&
                          inference.chance_of(move.value, table.playable()) < long_odds;
    const bool allowed = (table.fuses > 1 || !guess) && !hopeless;
    const bool has_rating = std::ranges::find(rated, action, &RatedMove::action) != rated.end();
    const double rating = static_cast<double>(sums[action]) / (kPercent * kRatingDraws);
    // If nothing is allowed, the least bad move must still come first.
    candidates.push_back(
        {action, (has_rating ? rating : kUnrated) + (allowed ? 0 : 2 * kUnrated), allowed});
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::rating);
  const double best = candidates.front().rating;
  for (Candidate& candidate : candidates) candidate.rating -= best;
  return candidates;
}

void try_moves(const Hanabi& game, const Inference& inference, std::span<Candidate> candidates,
               int worlds, Rng& rng) {
  State world = inference.reading().world();
  for (int i = 0; i < worlds; ++i) {
    const TableHabits habits = inference.draw(world, rng);
    const Rollout start(game, world.table.mover, habits, world, inference.beliefs(habits));
    const Rng luck(rng.next());
    for (Candidate& candidate : candidates) {
      Rollout rollout = start;
      Rng same_luck = luck;
      rollout.apply(candidate.action);
      const Rollout::Result result = rollout.finish(same_luck);
      candidate.scores += result.score;
      candidate.wear += result.wear;
      ++candidate.rollouts;
    }
  }
}

int rollout_length(const Hanabi& game, const Table& table) {
  const int cards =
      table.deck + (game.variant().has_last_round() ? 0 : game.seats() * game.variant().hand_size);
  return cards * 3 / 2 + table.tokens / 2 + game.seats();
}

void rank_moves(std::span<Candidate> candidates) {
  std::ranges::stable_sort(candidates, std::greater(), merit);
}

// Successive halving: each round gets the same budget, and the worse half of the moves drops out.
Action choose_move(const Hanabi& game, const Inference& inference, std::vector<Candidate> rated,
                   int budget, Rng& rng) {
  const Table& table = inference.reading().world().table;
  const int rollouts = budget / rollout_length(game, table);
  if (rollouts < kFewestRollouts) return rated.front().action;
  keep_contenders(game, table, rated);
  constexpr int kRounds = 3;
  for (std::size_t width = rated.size(); width > 1; width = (width + 1) / 2) {
    const std::span running(rated.data(), width);
    try_moves(game, inference, running, rollouts / kRounds / static_cast<int>(width), rng);
    rank_moves(running);
  }
  return rated.front().action;
}

}  // namespace kibitz::hanabi
