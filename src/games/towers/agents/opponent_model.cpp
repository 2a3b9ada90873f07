#include "games/towers/agents/opponent_model.hpp"

#include <algorithm>

namespace kibitz::towers {

std::array<int, OpponentModel::kBatch> OpponentModel::mistakes(const Batch& plans) {
  const Towers& game = playbook_->game();
  std::array<int, kBatch> counts{};
  game.rewind(replay_, start_);
  for (const auto& moves : moves_) {
    game.fight(replay_);
    const std::optional<Unit> bought = game.order(moves[side_]).unit;
    for (int i = 0; i < kBatch; ++i) {
      counts[i] += game.order(playbook_->move(plans[i], replay_, side_)).unit == bought ? 0 : 1;
    }
    game.spend(replay_, moves[kLeft], moves[kRight]);
  }
  return counts;
}

int OpponentModel::refine(int work, Rng& rng) {
  // Asking this many plans for a move takes about as long as playing a turn.
  constexpr int kPlansInTurn = 4;
  const int work_of_batch = static_cast<int>(moves_.size() + kBatch) * kBatch / kPlansInTurn;
  int done = 0;
  do {
    // The old plan comes last and so loses ties: what the moves do not show keeps changing.
    Batch plans;
    for (int i = 0; i < kBatch; ++i) {
      plans[i] = playbook_->vary(plan_, i % 2 == 0 ? start_ : replay_, side_, rng);
    }
    plans.back() = plan_;
    const std::array<int, kBatch> counts = mistakes(plans);
    plan_ = plans[std::ranges::min_element(counts) - counts.begin()];
    done += work_of_batch;
  } while (done + work_of_batch <= work);
  return done;
}

}  // namespace kibitz::towers
