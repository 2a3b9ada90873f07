#include "games/pandemic/agents/learned/lookahead.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// An end this far behind the best, in log-odds, is not worth a test.
constexpr float kHopelessGap = 0.6F;
// Ends that differ only in where the pawns stand may fill this share of the shortlist.
constexpr int kCandidatesPerDeed = 3;
// Futures that are only coasted through, for each that is played out. They cost a twentieth.
constexpr int kCoastsPerPlayout = 4;
constexpr int kCoastsInPlayout = 4;
// Noise over signal: the playouts after which half of what their first turns found is believed,
// and half of what their later turns added to that.
constexpr double kFirstTurnNoise = 2;
constexpr double kLaterTurnsNoise = 8;
// The share of the playouts that even a decided game gets.
constexpr double kLeastEffort = 0.1;

std::uint64_t deed_key(Board board) {
  board.pawns = {};
  return position_key(board);
}

SearchOptions playout_options(const LookaheadOptions& lookahead, SearchOptions search_options) {
  search_options.width = lookahead.playout_width;
  search_options.futures = 4;
  return search_options;
}

}  // namespace

Lookahead::Lookahead(const Pandemic& game, const Network& network,
                     const LookaheadOptions& lookahead, SearchOptions search_options)
    : game_(game),
      options_(lookahead),
      search_(game, network, playout_options(lookahead, search_options)),
      after_draw_(game, network, playout_options(lookahead, search_options)),
      evaluator_(game, network, search_options.make_evaluator) {}

std::vector<Candidate> Lookahead::shortlist(const ValueSearch& search,
                                            const std::vector<ValueSearch::End>& ends) const {
  std::vector<Candidate> candidates;
  std::vector<std::uint64_t> deeds;
  for (const ValueSearch::End end : ends) {
    if (end.score < ends[0].score - kHopelessGap) break;
    const Board board = search.board(end);
    const auto same = [&](const Candidate& other) {
      return position_key(other.board) == position_key(board);
    };
    if (std::ranges::count(deeds, deed_key(board)) > options_.candidates / kCandidatesPerDeed ||
        std::ranges::any_of(candidates, same)) {
      continue;
    }
    deeds.push_back(deed_key(board));
    candidates.push_back(
        {board, search.line(end), board.over() ? 1 : chance_from_log_odds(end.score)});
    if (options_.playouts == 0 || board.over() || std::ssize(deeds) == options_.candidates) break;
  }
  return candidates;
}

void Lookahead::rank(std::vector<Candidate>& candidates, const View& view, const State* decks,
                     Rng& rng) {
  if (candidates.size() < 2 || options_.playouts == 0) return;
  std::vector<Trial> trials;
  trials.reserve(candidates.size());
  for (Candidate& candidate : candidates) trials.push_back({std::move(candidate)});
  const double doubt = 2 * std::sqrt(trials[0].opinion * (1 - trials[0].opinion));
  const double budget = options_.playouts * std::max(doubt, kLeastEffort);
  // One playout for each in every round makes two for each in all.
  const std::size_t entered =
      std::clamp(static_cast<std::size_t>(budget / 2), std::size_t{2}, trials.size());
  const double effort = budget / std::bit_width(entered - 1);

  SharedFutures futures{{game_, view, rng.next()}, {game_, view, rng.next()}};
  int playouts = 0;
  for (std::size_t alive = entered; alive > 1;) {
    const std::span running = std::span(trials).first(alive);
    for (int i = 0; i < std::max(1, static_cast<int>(effort / alive)); ++i, ++playouts) {
      play_once(running, futures, decks, rng);
    }
    const double later_noise = decks != nullptr ? kFirstTurnNoise : kLaterTurnsNoise;
    for (Trial& trial : running) {
      const double first = trial.coasted + trial.played.first - playouts * trial.opinion;
      const double later = trial.played.last - trial.played.first;
      trial.candidate.chance =
          trial.opinion + options_.trust * (first / (playouts + kFirstTurnNoise) +
                                            later / (playouts + later_noise));
    }
    std::ranges::stable_sort(running, std::greater(),
                             [](const Trial& trial) { return trial.candidate.chance; });
    // A clear choice ends the test early, which leaves time for the close ones.
    const double clear = options_.margin * std::max(doubt, kLeastEffort) / std::sqrt(playouts);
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

std::vector<double> Lookahead::measure(const std::vector<Candidate>& candidates, const View& view,
                                       Rng& rng) {
  std::vector<Trial> trials;
  trials.reserve(candidates.size());
  for (const Candidate& candidate : candidates) trials.push_back({candidate});
  SharedFutures futures{{game_, view, rng.next()}, {game_, view, rng.next()}};
  for (int i = 0; i < options_.playouts; ++i) play_once(trials, futures, nullptr, rng);
  std::vector<double> chances;
  chances.reserve(trials.size());
  for (const Trial& trial : trials) {
    chances.push_back((trial.coasted + trial.played.last) / options_.playouts);
  }
  return chances;
}

void Lookahead::play_once(std::span<Trial> trials, SharedFutures& futures, const State* decks,
                          Rng& rng) {
  const Future future = decks != nullptr ? Future{*decks, rng.next()} : futures.to_play.next();
  for (Trial& trial : trials) {
    const Returns found =
        playout(future.under(trial.candidate.board), future.seed, decks != nullptr);
    trial.played.first += found.first;
    trial.played.last += found.last;
  }
  for (int i = 0; decks == nullptr && i < kCoastsPerPlayout; ++i) {
    const Future& other = futures.to_coast.next();
    for (Trial& trial : trials) {
      trial.coasted += coasting_chance(other.under(trial.candidate.board), Chance(other.seed)) /
                       kCoastsPerPlayout;
    }
  }
}

double Lookahead::coasting_chance(State state, Chance chance) {
  coast(game_, state, chance);
  return evaluator_.at_turn_start(state)[0];
}

// With unknown decks, what coasting through the same draw would give is subtracted, and the mean of
// coasting through many is added: by the caller for the first draw, and here for the later ones.
// That takes most of the luck out of the result.
Lookahead::Returns Lookahead::playout(State state, std::uint64_t seed, bool knows_decks) {
  Chance chance(seed);
  Rng rng(derive_seed(seed, UINT32_MAX));
  double luck = 0;
  std::optional<double> first;
  for (int turn = 0; !state.board.over(); ++turn) {
    if (!knows_decks) luck += coasting_chance(state, chance);
    if (!knows_decks && turn > 0) {
      Futures futures(game_, Pandemic::view(state), derive_seed(~seed, turn));
      for (int i = 0; i < kCoastsInPlayout; ++i) {
        const Future& future = futures.next();
        luck -= coasting_chance(future.state, Chance(future.seed)) / kCoastsInPlayout;
      }
    }
    after_draw_.play_out(state, chance, rng);
    if (state.board.over()) break;
    const ValueSearch::End best = search_.run(Pandemic::view(state), game_.all_seats()).front();
    state.board = search_.board(best);
    if (draws_left(state.board) == 0 || state.board.over()) continue;
    const double now = chance_from_log_odds(best.score) - luck;
    if (!first) first = now;
    if (turn + 1 >= options_.depth) return {*first, now};
  }
  const double last = Pandemic::payoff(state, 0) - luck;
  return {first.value_or(last), last};
}

}  // namespace kibitz::pandemic
