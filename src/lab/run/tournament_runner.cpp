#include "base/error.hpp"
#include "bots/double_fault.hpp"
#include "lab/run/game_runner.hpp"
#include "lab/run/player_pool.hpp"
#include "lab/run/refereed_game.hpp"

namespace kibitz::lab {
namespace {

// Counts the time that one side of a tournament game spends on its moves.
class TimedPlayer final : public Player {
 public:
  explicit TimedPlayer(Player& player) : player_(&player) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    begun_ = true;
    player_->begin(game, seed);
  }
  void observe(const Perspective& game, const Step& step) override { player_->observe(game, step); }
  Action act(const Perspective& game, Seat seat) override {
    const double start = thread_cpu_seconds();
    const Action action = player_->act(game, seat);
    seconds_ += thread_cpu_seconds() - start;
    return action;
  }
  void end(const Perspective& game, const Outcome& outcome) override {
    player_->end(game, outcome);
  }

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] bool begun() const { return begun_; }

 private:
  Player* player_;
  double seconds_ = 0;
  bool begun_ = false;
};

// The first seat could not start. The second has not won unless it can.
void try_second_seat(const Match& match, Player& second, Result& result) {
  const Perspective game(match, Seats::of(1));
  try {
    second.begin(game, 0);
  } catch (const Forfeit& forfeit) {
    const Fault own{Seats::of(1), forfeit.cause(), forfeit.what()};
    result = forfeited(match, double_fault(*result.fault, own));
  }
  try {
    second.end(game, result.outcome);
  } catch (const Forfeit&) {
    return;  // The result stands.
  }
}

// Without this, two copies of a random agent would play the same game from either side.
std::uint64_t seed_for_line_up(std::uint64_t seed, const Cell& cell) {
  for (const char letter : cell.team()) seed = derive_seed(seed, static_cast<std::uint8_t>(letter));
  return seed;
}

class TournamentRunner final : public GameRunner {
 public:
  TournamentRunner(const Plan& plan, const std::atomic<bool>* abandon)
      : plan_(&plan), abandon_(abandon), players_(plan) {}

  std::optional<GameRow> play(const PlannedCell& cell, std::uint32_t deal) override {
    const GameSeeds seeds = plan_->header.seed.game(deal);
    RefereedGame game(*cell.game, seeds.chance, plan_->set_up(deal), players_.seat(cell, deal),
                      abandon_);
    play_opening(game.match(), cell.opening_plies, Rng(derive_seed(seeds.agents, kMaxSeats)));
    std::array timed = {TimedPlayer(*game.seated()[0].player),
                        TimedPlayer(*game.seated()[1].player)};
    const std::array<Controller, 2> controllers = {
        {{timed.data(), Seats::of(0)}, {&timed[1], Seats::of(1)}}};
    std::optional<Result> result = game.play(controllers, seed_for_line_up(seeds.agents, cell));
    if (!result) return {};
    if (!timed[1].begun()) try_second_seat(game.match(), timed[1], *result);
    std::optional<GameRow> row = game.finish(std::move(*result));
    for (std::size_t i = 0; row && i < timed.size(); ++i) {
      row->seat_cpu_seconds.push_back(timed[i].seconds() + game.child_seconds(i));
    }
    return row;
  }

 private:
  const Plan* plan_;
  const std::atomic<bool>* abandon_;
  PlayerPool players_;
};

}  // namespace

std::unique_ptr<GameRunner> make_tournament_runner(const Plan& plan,
                                                   const std::atomic<bool>* abandon) {
  return std::make_unique<TournamentRunner>(plan, abandon);
}

void play_opening(Match& match, int plies, Rng rng) {
  for (int ply = 0; ply < plies && !match.over(); ++ply) {
    Joint joint{};
    for (const Seat seat : match.to_act()) joint[seat] = rng.pick(match.legal(seat));
    const std::unique_ptr<Match> trial = match.clone();
    trial->apply(joint);
    if (trial->over()) return;
    match.apply(joint);
  }
}

}  // namespace kibitz::lab
