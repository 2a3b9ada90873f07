#include "coach/gap_adviser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "coach/game_json.hpp"

namespace kibitz {
namespace {

constexpr int kGuesses = 24;

// What the agent has said of one move, over all the guesses.
struct PooledMove {
  // An agent's values are comparable between guesses. Without them, the nth choice counts 1/n.
  double weight = 0;
  int times_first = 0;
};

class GapPlayer final : public Player {
 public:
  GapPlayer(Entrant agent, std::shared_ptr<const GameFile> file)
      : agent_(std::move(agent)), file_(std::move(file)), player_(agent_.make_player()) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    seed_ = seed;
    steps_ = 0;
    player_->begin(game, seed);
  }
  void observe(const Perspective& game, const Step& step) override {
    ++steps_;
    player_->observe(game, step);
  }
  Action act(const Perspective& game, Seat seat) override {
    return first_gap(seat) == nullptr ? player_->act(game, seat)
                                      : advise(game, seat).front().line.front();
  }
  std::vector<Advice> advise(const Perspective& game, Seat seat) override {
    const Gap* const gap = first_gap(seat);
    return gap == nullptr ? player_->advise(game, seat) : pooled_advice(game.seats(), seat, *gap);
  }

 private:
  [[nodiscard]] const Gap* first_gap(Seat seat) const {
    const Gap* first = nullptr;
    for (const Gap& gap : file_->gaps) {
      if (gap.steps > steps_ || !gap.seats.contains(seat)) continue;
      if (gap.kind == Gap::Kind::kUnseen) {
        throw InputError(fmt::format(
            "there is no advice for seat {} at step {}, since it saw what the file leaves out: {}",
            seat, steps_ + 1, gap.text));
      }
      if (first == nullptr) first = &gap;
    }
    return first;
  }

  [[nodiscard]] std::vector<Advice> advice_on_guess(int guess, Seats seats, Seat seat) const {
    Record record = file_->guess_again(static_cast<std::uint64_t>(guess) + 1);
    record.history = history_up_to(std::move(record.history), steps_);
    const std::unique_ptr<Player> player = agent_.make_player();
    const std::unique_ptr<Match> end = replay(record, [&](const Match& match) {
      if (match.steps().empty()) return player->begin({match, seats}, seed_);
      player->observe({match, seats}, match.steps().back());
    });
    return player->advise({*end, seats}, seat);
  }

  // A move that the agent does not list for a guess gets nothing there, which favours those that
  // are sound however the game went.
  [[nodiscard]] std::vector<Advice> pooled_advice(Seats seats, Seat seat, const Gap& gap) const {
    std::map<Action, PooledMove> moves;
    for (int guess = 0; guess < kGuesses; ++guess) {
      const std::vector<Advice> choices = advice_on_guess(guess, seats, seat);
      ++moves[choices.front().line.front()].times_first;
      const bool valued = std::ranges::all_of(
          choices, [](const Advice& choice) { return choice.value.has_value(); });
      for (std::size_t i = 0; i < choices.size(); ++i) {
        moves[choices[i].line.front()].weight +=
            valued ? *choices[i].value : 1 / static_cast<double>(i + 1);
      }
    }
    std::vector<std::pair<Action, PooledMove>> ranked(moves.begin(), moves.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& move) { return -move.second.weight; });
    std::vector<Advice> pooled;
    pooled.reserve(ranked.size());
    for (const auto& [action, move] : ranked) {
      pooled.push_back({.line = {action},
                        .reason = fmt::format("It comes first in {} of {} guesses.",
                                              move.times_first, kGuesses)});
    }
    pooled.front().reason += fmt::format(
        " It is the soundest move over all of them, and the table above shows just one. For exact "
        "advice: {}.",
        gap.text);
    return pooled;
  }

  Entrant agent_;
  std::shared_ptr<const GameFile> file_;
  std::unique_ptr<Player> player_;
  std::uint64_t seed_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

Entrant heeding_gaps(Entrant agent, const GameFile& file) {
  if (agent.ceiling && file.guess_again) {
    throw InputError(fmt::format("{} needs the hidden cards, and the file does not give them all",
                                 printable(agent.spec)));
  }
  if (file.gaps.empty()) return agent;
  Entrant heeding = agent;
  heeding.make_player = [agent = std::move(agent),
                         shared = std::make_shared<const GameFile>(file)] {
    return std::make_unique<GapPlayer>(agent, shared);
  };
  return heeding;
}

void require_reviewable(const GameFile& file) {
  if (file.gaps.empty()) return;
  throw InputError(
      fmt::format("a review needs all that the players knew, but {}. For one move, give --turn N",
                  file.gaps.front().text));
}

}  // namespace kibitz
