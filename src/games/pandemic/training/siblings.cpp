#include "games/pandemic/training/siblings.hpp"

#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// The ends come from the search that agents use, so the network learns where that misleads it.
constexpr SearchOptions kSiblingSearch{.width = 64, .futures = 4};
constexpr int kSiblings = 8;
constexpr int kNextTurnWidth = 20;
// Only the first of them is played out: more groups teach more than surer ones.
constexpr int kCoastedFutures = 16;

}  // namespace

SiblingSampler::SiblingSampler(const Pandemic& game, const Network& network)
    : game_(game),
      search_(game, network, kSiblingSearch),
      next_turn_(game, network, kNextTurnWidth),
      after_draw_(game, network, kSiblingSearch),
      evaluator_(game, network),
      encoder_(game, network.home) {}

void SiblingSampler::sample(const View& view, Rng& rng, std::vector<Siblings>& groups) {
  const std::vector<Candidate> candidates =
      shortlist(search_, search_.run(view, game_.all_seats()), kSiblings);
  if (candidates.size() < 2) return;
  Siblings ends;
  for (const Candidate& candidate : candidates) {
    ends.push_back(Example::of(encoder_, {candidate.board, view.piles}, Moment::kTurnEnd));
  }
  Futures futures(game_, view, rng.next());
  for (int i = 0; i < kCoastedFutures; ++i) {
    const Future& future = futures.next();
    for (std::size_t end = 0; end < ends.size(); ++end) {
      ends[end].target[0] += chance_under(future, candidates[end].board) / kCoastedFutures;
    }
    if (i > 0) continue;
    Siblings starts = play_next_turn(candidates, future, ends);
    if (starts.size() > 1) groups.push_back(std::move(starts));
  }
  groups.push_back(std::move(ends));
}

Siblings SiblingSampler::play_next_turn(const std::vector<Candidate>& candidates,
                                        const Future& future, Siblings& ends) {
  Siblings starts;
  for (std::size_t end = 0; end < ends.size(); ++end) {
    State state = future.under(candidates[end].board);
    Chance chance(future.seed);
    Rng rng(derive_seed(future.seed, UINT32_MAX));
    after_draw_.play_out(state, chance, rng);
    float found = 0;
    if (!state.board.over()) {
      const View start = Pandemic::view(state);
      const QuickTurn::End& best = next_turn_.run(start);
      if (best.board.over() || draws_left(best.board) > 0) found = chance_from_log_odds(best.score);
      starts.push_back(Example::of(encoder_, start, Moment::kTurnStart));
      starts.back().target[0] = found;
    }
    ends[end].target[0] += found - chance_under(future, candidates[end].board);
  }
  return starts;
}

float SiblingSampler::chance_under(const Future& future, const Board& end) {
  return static_cast<float>(
      coasting_chance(game_, evaluator_, future.under(end), Chance(future.seed)));
}

}  // namespace kibitz::pandemic
