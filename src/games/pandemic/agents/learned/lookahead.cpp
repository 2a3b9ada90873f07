#include "games/pandemic/agents/learned/lookahead.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// An end this far behind the best, in log-odds, is not worth a test.
constexpr float kHopelessGap = 0.6F;
// Ends that differ only in where the pawns stand may fill this share of the shortlist.
constexpr int kCandidatesPerDeed = 3;
// The sampled draws that tell the luck of each later turn of a playout.
constexpr int kCoastsInPlayout = 8;
// Noise over signal, as measured: the playouts after which half of what a step found is believed.
// With the decks known there is little noise.
constexpr std::array<double, 4> kNoiseOfStep = {2, 2.5, 8, 20};
constexpr double kNoiseWithKnownDecks = 2;
// A longer list is first cut to this share, by the draws of so many playouts alone.
constexpr std::size_t kLongList = 12;
constexpr double kShareOfLongList = 0.375;
constexpr int kPlayoutsOfLongList = 3;
// At most so many ends are played on for two turns, and for more.
constexpr std::size_t kMostForTwoTurns = 6;
constexpr std::size_t kMostForAllTurns = 3;
// The share of the playouts that even a decided game gets.
constexpr double kLeastEffort = 0.1;

std::uint64_t deed_key(Board board) {
  board.pawns = {};
  return position_key(board);
}

SearchOptions playout_options(SearchOptions search_options) {
  search_options.futures = 4;
  return search_options;
}

int depth_for(std::size_t ends, int depth) {
  if (ends <= kMostForAllTurns) return depth;
  return std::min(depth, ends <= kMostForTwoTurns ? 2 : 1);
}

}  // namespace

// A playout costs more with more seats, and where there are events to weigh.
int playouts_for_a_second(const Pandemic& game) {
  const int for_all_seats = game.variant().events.any() ? 400 : 700;
  return for_all_seats / (game.seats() + 2);
}

Lookahead::Lookahead(const Pandemic& game, const Network& network,
                     const LookaheadOptions& lookahead, SearchOptions search_options)
    : game_(game),
      options_(lookahead),
      search_(game, network, lookahead.playout_width, search_options.make_evaluator),
      after_draw_(game, network, playout_options(search_options)),
      evaluator_(game, network, search_options.make_evaluator) {}

std::vector<Candidate> shortlist(const ValueSearch& search,
                                 const std::vector<ValueSearch::End>& ends, int count) {
  std::vector<Candidate> candidates;
  std::vector<std::uint64_t> deeds;
  for (const ValueSearch::End end : ends) {
    if (end.score < ends[0].score - kHopelessGap) break;
    const Board board = search.board(end);
    const auto same = [&](const Candidate& other) {
      return position_key(other.board) == position_key(board);
    };
    if (std::ranges::count(deeds, deed_key(board)) > count / kCandidatesPerDeed ||
        std::ranges::any_of(candidates, same)) {
      continue;
    }
    deeds.push_back(deed_key(board));
    candidates.push_back(
        {board, search.line(end), board.over() ? 1 : chance_from_log_odds(end.score)});
    if (board.over() || std::ssize(deeds) == count) break;
  }
  return candidates;
}

void Lookahead::rank(std::vector<Candidate>& candidates, const View& view, const State* decks,
                     Rng& rng) {
  if (candidates.size() < 2 || options_.playouts == 0) return;
  std::vector<Trial> trials;
  trials.reserve(candidates.size());
  for (Candidate& candidate : candidates) trials.push_back({std::move(candidate)});
  const double doubt =
      std::max(kLeastEffort, 2 * std::sqrt(trials[0].opinion * (1 - trials[0].opinion)));
  const double budget = options_.playouts * doubt;
  Test test{{game_, view, rng.next()}, {game_, view, rng.next()}, decks, rng};
  std::size_t alive = trials.size();
  if (decks == nullptr && alive > kLongList) {
    run_round(trials, kPlayoutsOfLongList, 0, test);
    alive = static_cast<std::size_t>(std::ceil(kShareOfLongList * static_cast<double>(alive)));
  }
  // One playout for each in every round makes two for each in all.
  alive = std::clamp(static_cast<std::size_t>(budget / 2), std::size_t{2}, alive);
  const double effort = budget / std::bit_width(alive - 1);
  for (int played = 0; alive > 1;) {
    const int depth = decks != nullptr ? options_.depth : depth_for(alive, options_.depth);
    const double cheaper = depth == 0 ? 1 : static_cast<double>(options_.depth) / depth;
    const int playouts = std::max(1, static_cast<int>(cheaper * effort / alive));
    run_round(std::span(trials).first(alive), playouts, depth, test);
    played += playouts;
    // A clear choice ends the test early, which leaves time for the close ones.
    const double clear = options_.margin * doubt / std::sqrt(played);
    alive = (alive + 1) / 2;
    while (alive > 1 && trials[alive - 1].candidate.chance < trials[0].candidate.chance - clear) {
      --alive;
    }
  }
  // One that was dropped met other futures, and must not seem better than those that beat it.
  double ceiling = 1;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    candidates[i] = std::move(trials[i].candidate);
    ceiling = candidates[i].chance = std::clamp(candidates[i].chance, 0.0, ceiling);
  }
}

// Leaves the trials in order, the best first.
void Lookahead::run_round(std::span<Trial> trials, int playouts, int depth, Test& test) {
  for (int i = 0; i < playouts; ++i) {
    if (test.decks == nullptr) coast_once(trials, test);
    if (depth > 0) play_once(trials, depth, test);
  }
  double mean_change = 0;
  for (Trial& trial : trials) {
    double change = 0;
    for (int step = 0; step < kSteps; ++step) {
      const double noise = test.decks != nullptr ? kNoiseWithKnownDecks : kNoiseOfStep[step];
      change += options_.trust * trial.changes[step] / (test.counts[step] + noise);
    }
    trial.candidate.chance = trial.opinion + change;
    mean_change += change / static_cast<double>(trials.size());
  }
  // A few draws tell how the ends differ, but what they all share is mostly luck.
  for (Trial& trial : trials.first(depth == 0 ? trials.size() : 0)) {
    trial.candidate.chance -= mean_change;
  }
  std::ranges::stable_sort(trials, std::greater(),
                           [](const Trial& trial) { return trial.candidate.chance; });
}

void Lookahead::coast_once(std::span<Trial> trials, Test& test) {
  ++test.counts[kDraw];
  for (int i = 0; i < kCoastsPerPlayout; ++i) {
    const Future& future = test.to_coast.next();
    for (Trial& trial : trials) {
      const double found = coasting_chance(game_, evaluator_, future.under(trial.candidate.board),
                                           Chance(future.seed));
      trial.changes[kDraw] += (found - trial.opinion) / kCoastsPerPlayout;
    }
  }
}

void Lookahead::play_once(std::span<Trial> trials, int depth, Test& test) {
  const bool knows_decks = test.decks != nullptr;
  const Future future = knows_decks ? Future{*test.decks, test.rng.next()} : test.to_play.next();
  for (int step = kFirstTurn; step < kSteps && step <= depth; ++step) ++test.counts[step];
  for (Trial& trial : trials) {
    const State state = future.under(trial.candidate.board);
    const BySteps changes = playout(state, future.seed, depth, knows_decks);
    for (int step = kFirstTurn; step < kSteps; ++step) trial.changes[step] += changes[step];
    trial.changes[kFirstTurn] -=
        knows_decks ? trial.opinion
                    : coasting_chance(game_, evaluator_, state, Chance(future.seed));
  }
}

// What coasting through the real draw gives, less the mean of coasting through others.
double Lookahead::luck_of_draw(const State& state, const Chance& chance, std::uint64_t seed) {
  double luck = coasting_chance(game_, evaluator_, state, chance);
  Futures futures(game_, Pandemic::view(state), seed);
  for (int i = 0; i < kCoastsInPlayout; ++i) {
    const Future& future = futures.next();
    luck -=
        coasting_chance(game_, evaluator_, future.state, Chance(future.seed)) / kCoastsInPlayout;
  }
  return luck;
}

// The first turn's entry is the chance after it. With unknown decks, the later ones have the luck
// of their draws taken out, which is most of their noise.
Lookahead::BySteps Lookahead::playout(State state, std::uint64_t seed, int depth,
                                      bool knows_decks) {
  Chance chance(seed);
  Rng rng(derive_seed(seed, UINT32_MAX));
  BySteps changes{};
  double before = 0;
  for (int turn = 1; turn <= depth && !state.board.over(); ++turn) {
    if (!knows_decks && turn > 1) before += luck_of_draw(state, chance, derive_seed(~seed, turn));
    after_draw_.play_out(state, chance, rng);
    double now = 0;
    if (!state.board.over()) {
      const QuickTurn::End& best = search_.run(Pandemic::view(state));
      state.board = best.board;
      if (draws_left(state.board) > 0) now = chance_from_log_odds(best.score);
    }
    if (state.board.over()) now = Pandemic::payoff(state, 0);
    changes[std::min<int>(turn, kLaterTurns)] += now - before;
    before = now;
  }
  return changes;
}

}  // namespace kibitz::pandemic
