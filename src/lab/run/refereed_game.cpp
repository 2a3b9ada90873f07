#include "lab/run/refereed_game.hpp"

#include <ctime>

#include "bots/players/bot_player.hpp"
#include "lab/store/packed_history.hpp"

namespace kibitz::lab {
namespace {

struct Abandoned {};

}  // namespace

double thread_cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

RefereedGame::RefereedGame(const Rules& rules, std::uint64_t chance_seed, Tape set_up,
                           std::vector<Controller> seated, const std::atomic<bool>* abandon)
    : seated_(std::move(seated)),
      abandon_(abandon),
      match_(rules.start(chance_seed, std::move(set_up))) {
  for (std::size_t i = 0; i < seated_.size(); ++i) {
    earlier_child_seconds_[i] = seated_[i].player->child_cpu_seconds();
  }
}

double RefereedGame::child_seconds(std::size_t index) const {
  return seated_[index].player->child_cpu_seconds() - earlier_child_seconds_[index];
}

std::optional<Result> RefereedGame::play(std::span<const Controller> controllers,
                                         std::uint64_t agent_seed) {
  try {
    return play_game(*match_, controllers, agent_seed, [&](const Match& now) {
      if (abandoned()) throw Abandoned{};
      for (const Controller& each : seated_) {
        if (auto* bot = dynamic_cast<BotPlayer*>(each.player))
          bot->mark_log(now.steps().size() - 1);
      }
    });
  } catch (const Abandoned&) {
    return {};
  }
}

std::optional<GameRow> RefereedGame::finish(Result result) {
  // Whatever stopped the run may also have stopped a bot, which must not lose by it.
  if (abandoned()) return {};
  GameRow row{.result = std::move(result), .cpu_seconds = thread_cpu_seconds() - start_};
  for (std::size_t i = 0; i < seated_.size(); ++i) {
    row.cpu_seconds += child_seconds(i);
    Player& player = *seated_[i].player;
    std::string log = player.take_log();
    if (log.empty()) continue;
    const Seat seat = seated_[i].seats.first();
    row.logs.push_back({seat, std::move(log)});
    const auto* bot = dynamic_cast<const BotPlayer*>(&player);
    if (bot != nullptr && !bot->log_marks().empty())
      row.logs.push_back({GameLog::marks_of(seat), bot->log_marks()});
  }
  row.history = pack_history(match_->history());
  return row;
}

}  // namespace kibitz::lab
