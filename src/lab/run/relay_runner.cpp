#include "gamemaster/relay.hpp"
#include "lab/run/game_runner.hpp"

namespace kibitz::lab {
namespace {

class RelayRunner final : public GameRunner {
 public:
  explicit RelayRunner(const Plan& plan) : plan_(&plan) {}

  // The master has the rules, and deals for itself.
  std::optional<GameRow> play(const PlannedCell& cell, std::uint32_t /*deal*/) override {
    RelayResult game =
        play_under_master(*plan_->master, *cell.bots[0], *cell.bots[1], plan_->limits);
    GameRow row{.history = game.play_digest};
    auto& [outcome, fault] = row.result;
    fault = game.fault;
    outcome.payoffs.assign(2, game.draw ? 0.5 : 0);
    if (game.winner) outcome.payoffs[*game.winner] = 1;
    outcome.score = outcome.payoffs[0];
    outcome.turns = game.turns;
    outcome.ending = fault ? "forfeit" : game.draw ? "drawn" : "won";
    if (!fault && !game.draw && !game.winner) {
      outcome.ending = kNoResult;
      fault = Fault{{}, outcome.ending, game.problem};
    }
    if (!game.transcript.empty())
      row.logs.push_back({GameLog::kTranscript, std::move(game.transcript)});
    for (const Seat seat : Seats::below(2)) {
      row.cpu_seconds += game.cpu_seconds[seat];
      row.seat_cpu_seconds.push_back(game.cpu_seconds[seat]);
      if (!game.logs[seat].empty()) row.logs.push_back({seat, std::move(game.logs[seat])});
    }
    return row;
  }

 private:
  const Plan* plan_;
};

}  // namespace

std::unique_ptr<GameRunner> make_relay_runner(const Plan& plan) {
  return std::make_unique<RelayRunner>(plan);
}

}  // namespace kibitz::lab
