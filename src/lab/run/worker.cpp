#include "lab/run/worker.hpp"

#include <algorithm>
#include <ctime>

#include "base/error.hpp"
#include "bots/double_fault.hpp"
#include "bots/players/bot_player.hpp"
#include "gamemaster/relay.hpp"
#include "lab/store/packed_history.hpp"

namespace kibitz::lab {
namespace {

struct Abandoned {};

double own_cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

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
    const double start = own_cpu_seconds();
    const Action action = player_->act(game, seat);
    seconds_ += own_cpu_seconds() - start;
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

GameRow relayed_game(const Plan& plan, std::uint32_t cell_number, std::uint32_t deal) {
  const PlannedCell& cell = plan.cells[cell_number];
  RelayResult game = play_under_master(*plan.master, *cell.bots[0], *cell.bots[1], plan.limits);
  GameRow row{.cell = cell_number, .deal = deal, .history = game.play_digest};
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

}  // namespace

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

std::vector<Controller> Worker::seat_players(const PlannedCell& cell) {
  const bool pooled = cell.entrants.size() == 1 && plan_->header.game.shared_control;
  std::vector<Controller> controllers;
  for (const Seat seat : Seats::below(pooled ? 1 : cell.seats)) {
    const Entrant* entrant =
        cell.entrants[std::min<std::size_t>(seat, cell.entrants.size() - 1)].get();
    // Those already seated stand at the front.
    const auto unseated = std::next(players_.begin(), seat);
    const auto kept = std::ranges::find(unseated, players_.end(), entrant, &KeptPlayer::entrant);
    if (kept == players_.end()) {
      // Players can be processes or hold large tables, so only a tableful is kept.
      if (players_.size() == kMaxSeats) players_.pop_back();
      players_.push_front({entrant, entrant->make_player()});
    } else {
      players_.splice(players_.begin(), players_, kept);
    }
    controllers.push_back(
        {players_.front().player.get(), pooled ? Seats::below(cell.seats) : Seats::of(seat)});
  }
  return controllers;
}

std::optional<GameRow> Worker::play(std::uint32_t cell_number, std::uint32_t deal) {
  if (plan_->master) return relayed_game(*plan_, cell_number, deal);
  const PlannedCell& cell = plan_->cells[cell_number];
  const std::vector<Controller> seated = seat_players(cell);
  std::vector<Controller> controllers = seated;
  GameSeeds seeds = game_seeds(plan_->header.seed, deal);
  const Rng opening(derive_seed(seeds.agents, kMaxSeats));
  std::vector<TimedPlayer> timed;
  if (!plan_->header.game.cooperative) {
    seeds.agents = seed_for_line_up(seeds.agents, cell);
    for (const Controller& controller : seated) timed.emplace_back(*controller.player);
    for (std::size_t i = 0; i < timed.size(); ++i) controllers[i].player = &timed[i];
  }
  std::array<double, kMaxSeats> children{};
  std::vector<BotPlayer*> bots;
  for (std::size_t i = 0; i < seated.size(); ++i) {
    children[i] = seated[i].player->child_cpu_seconds();
    if (auto* bot = dynamic_cast<BotPlayer*>(seated[i].player)) bots.push_back(bot);
  }

  GameRow row{.cell = cell_number, .deal = deal};
  const double start = own_cpu_seconds();
  const std::unique_ptr<Match> match = cell.game->start(seeds.chance);
  play_opening(*match, cell.opening_plies, opening);
  try {
    row.result = play_game(*match, controllers, seeds.agents, [&](const Match& now) {
      if (abandoned()) throw Abandoned{};
      for (BotPlayer* bot : bots) bot->mark_log(now.steps().size() - 1);
    });
  } catch (const Abandoned&) {
    return {};
  }
  if (!timed.empty() && !timed[1].begun()) try_second_seat(*match, timed[1], row.result);
  // Whatever stopped the run may also have stopped a bot, which must not lose by it.
  if (abandoned()) return {};

  row.cpu_seconds = own_cpu_seconds() - start;
  for (std::size_t i = 0; i < seated.size(); ++i) {
    const double child = seated[i].player->child_cpu_seconds() - children[i];
    row.cpu_seconds += child;
    if (!timed.empty()) row.seat_cpu_seconds.push_back(timed[i].seconds() + child);
    std::string log = seated[i].player->take_log();
    if (log.empty()) continue;
    const Seat seat = seated[i].seats.first();
    row.logs.push_back({seat, std::move(log)});
    const auto* bot = dynamic_cast<const BotPlayer*>(seated[i].player);
    if (bot != nullptr && !bot->log_marks().empty()) {
      row.logs.push_back({GameLog::marks_of(seat), bot->log_marks()});
    }
  }
  row.history = pack_history(match->history());
  return row;
}

}  // namespace kibitz::lab
