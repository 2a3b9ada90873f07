#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "coach/review.hpp"
#include "coach/turns.hpp"

// The review that any game gets: each move against an agent's values.

namespace kibitz {
namespace {

// An agent's values for equal moves differ by a few points from one search to the next.
constexpr double kLeastCost = 0.05;

struct Decision {
  std::size_t step = 0;
  int turn = 0;
  Seat seat = 0;
  Action played = 0;
  // Whether the step left all that was hidden as it was.
  bool quiet = false;
  // The agent's choices. Where it objects to the move, it is asked a second time.
  std::vector<std::vector<Advice>> opinions{};

  [[nodiscard]] const Advice& best() const { return opinions[0][0]; }
};

TurnPlan plan_of(const Advice& choice, Seat seat) {
  TurnPlan plan{.value = choice.value};
  for (const Action action : choice.line) plan.steps.push_back({seat, action});
  if (!choice.reason.empty()) plan.facts.push_back(choice.reason);
  return plan;
}

class ValueReview {
 public:
  explicit ValueReview(const ReviewJob& job) : job_(job), info_(job.record.rules->type().info()) {
    const std::vector<Step>& steps = job.record.history.steps;
    std::unique_ptr<Match> before;
    end_ = replay_by_turns(job.record, [&](const Match& match, int turn) {
      if (before) decisions_.back().quiet = info_.may_take_back(*before, match);
      if (info_.may_take_back) before = match.clone();
      const std::size_t done = match.steps().size();
      for (const Seat seat : done < steps.size() ? match.to_act() : Seats())
        decisions_.push_back({done, turn, seat, steps[done].actions[seat]});
    });
  }

  std::string run(const std::string& agent) {
    int mistakes = 0;
    for (std::size_t first = 0, end = 0; first < decisions_.size(); first = end) {
      while (end < decisions_.size() && decisions_[end].turn == decisions_[first].turn) ++end;
      // The next decision tells what a move that the agent did not weigh has led to.
      for (std::size_t i = first; i <= end && i < decisions_.size(); ++i) ask(decisions_[i]);
      TurnReview turn = judge(first, end);
      mistakes += static_cast<int>(turn.mistakes.size());
      job_.report(std::move(turn));
    }
    const auto agreed = std::ranges::count_if(
        decisions_, [](const Decision& each) { return each.best().line[0] == each.played; });
    const bool valued = !decisions_.empty() && decisions_[0].best().value;
    return fmt::format("{} agrees with {} of {}{}.", agent, agreed,
                       counted(decisions_.size(), "move"),
                       valued ? ", and finds " + counted(mistakes, "clear mistake") : "");
  }

 private:
  static std::optional<double> listed_value(const std::vector<Advice>& choices, Action move) {
    const auto found =
        std::ranges::find(choices, move, [](const Advice& each) { return each.line[0]; });
    return found == choices.end() ? std::nullopt : found->value;
  }

  void ask(Decision& decision) const {
    if (!decision.opinions.empty()) return;
    decision.opinions.push_back(job_.ask(decision.step, decision.seat));
    const std::optional<double> best = decision.best().value;
    if (best &&
        *best - listed_value(decision.opinions[0], decision.played).value_or(0) >= kLeastCost)
      decision.opinions.push_back(job_.ask(decision.step, decision.seat));
  }

  // The value of the position that a move led to, if no luck came between.
  [[nodiscard]] std::optional<double> value_reached(std::size_t index) const {
    const Decision& decision = decisions_[index];
    const History& history = job_.record.history;
    const Step& step = history.steps[decision.step];
    const std::uint32_t drawn =
        decision.step > 0 ? history.steps[decision.step - 1].draws_end : history.setup_draws;
    if (step.draws_end != drawn || step.seats.size() > 1) return {};
    if (index + 1 == decisions_.size())
      return end_->over() ? std::optional(end_->outcome().payoffs[decision.seat]) : std::nullopt;
    const Decision& next = decisions_[index + 1];
    if (!next.best().value || info_.cooperative || next.seat == decision.seat)
      return next.best().value;
    return job_.record.rules->seats() == 2 ? std::optional(1 - *next.best().value) : std::nullopt;
  }

  // The least that any of the agent's searches charges for the move.
  [[nodiscard]] double cost_of(std::size_t index) const {
    const Decision& decision = decisions_[index];
    double cost = 1;
    for (const std::vector<Advice>& choices : decision.opinions) {
      std::optional<double> played = listed_value(choices, decision.played);
      if (!played) played = value_reached(index);
      // A chance that is still there at the next decision has not been missed yet.
      if (decision.quiet && index + 1 < decisions_.size() &&
          (info_.shared_control || decisions_[index + 1].seat == decision.seat)) {
        played = std::max(played, decisions_[index + 1].best().value);
      }
      cost = std::min(cost, played && choices[0].value ? *choices[0].value - *played : 0);
    }
    return std::max(cost, 0.0);
  }

  // Where seats move at once, each believes in its own plan, so their opinions are averaged.
  [[nodiscard]] std::optional<double> value_at(std::size_t first, std::size_t end) const {
    double sum = 0;
    int count = 0;
    for (const Decision& each : std::span(decisions_).subspan(first, end - first)) {
      if (each.step != decisions_[first].step || !each.best().value) continue;
      sum += info_.cooperative || each.seat == 0 ? *each.best().value : 1 - *each.best().value;
      ++count;
    }
    return count == 0 ? std::nullopt : std::optional(sum / count);
  }

  // A seat's mistake is its moves in the turn, from the first that was worse than the agent's.
  [[nodiscard]] TurnReview judge(std::size_t first, std::size_t end) const {
    std::map<Seat, Mistake> slips;
    for (std::size_t index = first; index < end; ++index) {
      const Decision& decision = decisions_[index];
      const Advice& best = decision.best();
      const bool blamed =
          best.line[0] != decision.played && !job_.was_advised(decision.step, decision.seat);
      const double cost = blamed ? cost_of(index) : 0;
      if (!slips.contains(decision.seat)) {
        if (!blamed || (best.value && cost == 0)) continue;
        Mistake& slip =
            slips[decision.seat] = {decision.step, decision.seat, {}, plan_of(best, decision.seat)};
        for (const Advice& other : std::span(decision.opinions[0]).subspan(1))
          slip.alternatives.push_back(plan_of(other, decision.seat));
      }
      Mistake& slip = slips[decision.seat];
      slip.played.steps.push_back({decision.seat, decision.played});
      if (!slip.better.value) continue;
      // Each move is valued afresh, so the sum could exceed all that there was to lose.
      slip.cost = std::min(slip.cost.value_or(0) + cost, *slip.better.value);
      slip.played.value = *slip.better.value - *slip.cost;
    }
    TurnReview turn{decisions_[first].turn, decisions_[first].step, value_at(first, end)};
    for (auto& [seat, slip] : slips) {
      if (slip.cost.value_or(1) >= kLeastCost) turn.mistakes.push_back(std::move(slip));
    }
    return turn;
  }

  const ReviewJob& job_;
  const GameInfo& info_;
  std::vector<Decision> decisions_;
  std::unique_ptr<Match> end_;
};

}  // namespace

std::string review_by_values(const ReviewJob& job, const std::string& agent) {
  return ValueReview(job).run(agent);
}

}  // namespace kibitz
