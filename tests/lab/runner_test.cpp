#include <future>

#include "toy_lab.hpp"

namespace kibitz::lab {
namespace {

using Runner = ToyLab;

// Calls `before` with the number of each game that it begins.
class Watched final : public Player {
 public:
  Watched(std::unique_ptr<Player> player, std::function<void(int)> before)
      : player_(std::move(player)), before_(std::move(before)) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    before_(games_++);
    player_->begin(game, seed);
  }
  Action act(const Perspective& game, Seat seat) override { return player_->act(game, seat); }

 private:
  std::unique_ptr<Player> player_;
  std::function<void(int)> before_;
  int games_ = 0;
};

TEST_F(Runner, FinishedGamesDoNotWaitBehindAStalledOne) {
  constexpr int kStalled = 3;
  Plan plan = hats("agents = ['random']");
  std::promise<void> saved;
  const std::future<void> wait = saved.get_future();
  bool released = false;
  const auto stall = [&](int game) {
    if (game != kStalled) return;
    released = wait.wait_for(std::chrono::minutes(1)) == std::future_status::ready;
  };
  const auto random = plan.cells[0].entrants[0];
  plan.cells[0].entrants = {std::make_shared<Entrant>(
      Entrant{[&] { return std::make_unique<Watched>(random->make_player(), stall); }})};
  int rows = 0;
  run_games(plan, {{0, 1, 2, 3, 4}}, {}, [&](std::span<const GameRow> batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (++rows == kStalled) saved.set_value();
    }
    return true;
  });
  EXPECT_TRUE(released);
  EXPECT_EQ(rows, 5);
}

}  // namespace
}  // namespace kibitz::lab
