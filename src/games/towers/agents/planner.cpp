#include <algorithm>

#include "core/agent.hpp"
#include "games/towers/agents/agents.hpp"
#include "games/towers/agents/opponent_model.hpp"

// Rolling-horizon coevolution over plans. The planner keeps one plan of its own and a few rivals,
// the plans that it suspects the enemy of, and improves each against the other a little on every
// turn. Two plans play out without chance, so one playout compares them exactly.

namespace kibitz::towers {
namespace {

class Planner final : public Agent<Towers> {
 public:
  Planner(const Towers& game, const Options& parameters)
      : game_(&game),
        work_(parameters.integer("work")),
        horizon_(parameters.integer("horizon")),
        rival_count_(parameters.integer("rivals")) {}

  void begin(const View& view, Seats seats) override {
    playbook_.emplace(*game_, view.state);
    side_ = seats.first();
    opponent_model_.emplace(*playbook_, view.state, enemy_of(side_));
  }

  void observe(const View& /*view*/, const Step& step) override {
    opponent_model_->add(step.actions);
  }

  Action act(const Decision& decision) override {
    if (decision.legal.size() == 1) return kWait;
    think(decision.view.state, decision.rng);
    return playbook_->move(plan_, root_, side_);
  }

  std::vector<Advice> advise(const Decision& decision) override {
    think(decision.view.state, decision.rng);
    const Action chosen = playbook_->move(plan_, root_, side_);
    std::vector<Advice> advice = {{{chosen}, judge(plan_, chosen, 0)}};
    for (const Action move : playbook_->purposeful_moves(decision.view.state, side_)) {
      if (move != chosen) advice.push_back({{move}, judge(plan_, move, 0)});
    }
    std::ranges::stable_sort(advice, std::greater(), &Advice::value);
    return advice;
  }

 private:
  // Later decisions build on earlier ones, so the first has this many times the work.
  static constexpr int kFirstThought = 4;
  // One part in this many of the work goes to finding a rival.
  static constexpr int kRivalShare = 4;
  static constexpr int kFreshPlanOneIn = 4;

  void think(const State& state, Rng& rng) {
    root_ = state;
    game_->fight(root_);
    scratch_ = root_;
    const int rounds = rivals_.empty() ? kFirstThought : 1;
    while (rivals_.size() < rival_count_) {
      rivals_.push_back(playbook_->random_plan(root_, enemy_of(side_), rng));
    }
    for (int round = 0; round < rounds; ++round) {
      work_left_ = work_;
      replace_rival(rng);
      improve_plan(rng);
    }
  }

  // An enemy may be sharp, set in its ways, or about to change them. So the newcomer is in turn a
  // plan bred to beat ours, one that explains its moves so far, and a random one.
  void replace_rival(Rng& rng) {
    const Seat enemy = enemy_of(side_);
    Plan newcomer = playbook_->random_plan(root_, enemy, rng);
    const int kind = replaced_++ % 3;
    if (kind == 0) {
      double least = play_out(plan_, {}, newcomer);
      while (work_left_ > work_ - work_ / kRivalShare) {
        const Plan parent = rng.below(2) == 0 ? newcomer : rng.pick(rivals_);
        const Plan child = playbook_->vary(parent, root_, enemy, rng);
        if (const double value = play_out(plan_, {}, child); value < least) {
          least = value;
          newcomer = child;
        }
      }
    } else if (kind == 1) {
      work_left_ -= opponent_model_->refine(work_ / kRivalShare, rng);
      newcomer = opponent_model_->plan();
    } else {
      newcomer.careless = rng.below(2) == 0;
    }
    // Newest first: it is the likeliest to refute a plan, which ends that plan's trial early.
    rivals_.pop_back();
    rivals_.insert(rivals_.begin(), newcomer);
  }

  void improve_plan(Rng& rng) {
    double best = judge(plan_, {}, 0);
    do {
      const Plan plan = rng.below(kFreshPlanOneIn) == 0 ? playbook_->random_plan(root_, side_, rng)
                                                        : playbook_->vary(plan_, root_, side_, rng);
      if (const double value = judge(plan, {}, best); value > best) {
        best = value;
        plan_ = plan;
      }
    } while (work_left_ > 0);
  }

  // The mean value against the rivals. It gives up once that cannot exceed `to_beat`.
  double judge(const Plan& own, std::optional<Action> first, double to_beat) {
    const auto count = static_cast<double>(rivals_.size());
    double most = count;
    for (const Plan& rival : rivals_) {
      most -= 1 - play_out(own, first, rival);
      if (most / count <= to_beat) break;
    }
    return most / count;
  }

  // `first`, if given, replaces the move of `own` on this turn.
  double play_out(const Plan& own, std::optional<Action> first, const Plan& rival) {
    game_->rewind(scratch_, root_);
    const Plans plans = side_ == kLeft ? Plans{own, rival} : Plans{rival, own};
    std::array<Action, 2> moves{};
    for (const Seat side : kSides) moves[side] = playbook_->move(plans[side], scratch_, side);
    moves[side_] = first.value_or(moves[side_]);
    game_->spend(scratch_, moves[kLeft], moves[kRight]);
    work_left_ -= 1 + playbook_->play(plans, scratch_, horizon_);
    return playbook_->value(scratch_, side_);
  }

  const Towers* game_;
  int work_;
  int horizon_;
  std::size_t rival_count_;
  std::optional<Playbook> playbook_;
  std::optional<OpponentModel> opponent_model_;
  Seat side_ = kLeft;
  Plan plan_;
  std::vector<Plan> rivals_;
  int replaced_ = 0;
  std::int64_t work_left_ = 0;
  // The position after this turn's fight, and a copy to play on.
  State root_;
  State scratch_;
};

}  // namespace

AgentType planner_agent() {
  return agent_type<Planner>(
      {"planner",
       "Breeds a whole-game plan against plans that are bred to beat it.",
       {OptionSpec::integer("work", 25'000, {1, 1e9}, "About this many turns for each decision"),
        OptionSpec::integer("horizon", 150, {0, 100'000}, "The most turns in a playout"),
        OptionSpec::integer("rivals", 8, {1, 1000}, "Plans that the enemy is suspected of")}});
}

}  // namespace kibitz::towers
