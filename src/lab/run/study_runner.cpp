#include "core/extensions/luck.hpp"
#include "lab/analysis/luck.hpp"
#include "lab/run/game_runner.hpp"
#include "lab/run/player_pool.hpp"
#include "lab/run/refereed_game.hpp"

namespace kibitz::lab {
namespace {

class StudyRunner final : public GameRunner {
 public:
  StudyRunner(const Plan& plan, const std::atomic<bool>* abandon)
      : plan_(&plan), abandon_(abandon), players_(plan) {}

  std::optional<GameRow> play(const PlannedCell& cell, std::uint32_t deal) override {
    const GameSeeds seeds = plan_->header.seed.game(deal);
    RefereedGame game(*cell.game, seeds.chance, plan_->set_up(deal), players_.seat(cell, deal),
                      abandon_);
    std::optional<Result> result = game.play(game.seated(), seeds.agents);
    std::optional<GameRow> row = result ? game.finish(std::move(*result)) : std::nullopt;
    if (const auto* luck = cell.game->type().extension<Luck>(); row && luck != nullptr) {
      row->result.outcome.measures.push_back(
          deal < kDealsWithLuck ? luck->of_game(*cell.game, game.match().history()) : 0);
    }
    return row;
  }

 private:
  const Plan* plan_;
  const std::atomic<bool>* abandon_;
  PlayerPool players_;
};

}  // namespace

std::unique_ptr<GameRunner> make_study_runner(const Plan& plan, const std::atomic<bool>* abandon) {
  return std::make_unique<StudyRunner>(plan, abandon);
}

}  // namespace kibitz::lab
