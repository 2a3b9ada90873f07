#include "lab/fit/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "cli/commands.hpp"
#include "cli/common/columns.hpp"
#include "lab/design/plan.hpp"
#include "process/interrupt.hpp"

namespace kibitz::cli {
namespace {

lab::TunePlan read_tune_plan(const Arguments& arguments, const GameType& game) {
  if (!arguments.has("--agent")) throw InputError("tune needs --agent SPEC, the agent to fit");
  lab::TunePlan plan{lab::swept_rules(game, arguments.settings()), *arguments.text("--agent")};
  plan.against = arguments.all("--against");
  plan.games = arguments.games().value_or(plan.games);
  plan.threads = arguments.threads();
  plan.spread = arguments.real("--spread", {0.001, 5}).value_or(plan.spread);
  plan.score_weight = arguments.real("--score-weight", {0, 1000}).value_or(plan.score_weight);
  const GameInfo& info = game.info();
  if (info.cooperative && !plan.against.empty()) {
    throw InputError(info.name + " is cooperative, so there is no one to play --against");
  }
  if (!info.cooperative && plan.against.empty()) plan.against = {plan.agent};
  const bool secret = std::ranges::any_of(plan.against, needs_secret_seed);
  plan.seed = arguments.long_seed().value_or(secret ? Seed::secret() : Seed());
  return plan;
}

// A line on stderr for each twentieth of the run.
class TuneTicker {
 public:
  void operator()(const lab::TuneProgress& progress) {
    constexpr int kLines = 20;
    payoffs_ += progress.payoff;
    ++rounds_;
    if (progress.games * kLines < (lines_ + 1) * progress.planned) return;
    lines_ = progress.games * kLines / progress.planned;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    const double left = spent.count() * static_cast<double>(progress.planned - progress.games) /
                        static_cast<double>(progress.games);
    fmt::print(stderr, "{} of {} games: trials score {:.1f}%, {:.0f} s left\n", progress.games,
               progress.planned, 100 * payoffs_ / rounds_, left);
    payoffs_ = 0;
    rounds_ = 0;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::int64_t lines_ = 0;
  double payoffs_ = 0;
  int rounds_ = 0;
};

void print_tune_check(const lab::TuneCheck& check, const GameInfo& info) {
  fmt::print(
      "\nOn {} fresh deals the mean payoff went from {:.1f}% to {:.1f}%: {:+.1f} points "
      "(95% interval {:+.1f} to {:+.1f}).\n",
      check.deals, 100 * check.start, 100 * check.fitted, 100 * check.gain.value,
      100 * check.gain.interval.low, 100 * check.gain.interval.high);
  if (info.cooperative) {
    fmt::print("{}: from {:.3f} to {:.3f}.\n", info.score_label, check.start_score,
               check.fitted_score);
  }
  if (check.gain.interval.low <= 0)
    fmt::print("That is no proven gain: try more --games, or keep the start.\n");
}

int run_tune(const Arguments& arguments, const Catalog& catalog) {
  const GameType& game = catalog.game(arguments.operands()[0]);
  const lab::TunePlan plan = read_tune_plan(arguments, game);
  const auto only = arguments.text("--only");
  const lab::TuneSpace space(game, plan.agent,
                             only ? split(*only, ',') : std::vector<std::string>());
  const std::int64_t deals = arguments.integer("--check", {0, 1e7})
                                 .value_or(std::clamp<std::int64_t>(plan.games / 10, 100, 100'000));

  catch_interrupts();
  const std::vector<double> point = lab::tune(plan, space, TuneTicker());
  const std::string fitted = space.spec_at(point);
  const lab::TuneCheck check = lab::check_tuning(plan, fitted, deals);
  if (interrupted()) fmt::print(stderr, "Interrupted: this is the best so far, unchecked.\n");

  const std::vector<double> values = space.values_at(point);
  Json result = {{"agent", fitted}, {"start", plan.agent}, {"parameters", Json::object()}};
  std::vector<std::vector<std::string>> rows = {{"Parameter", "Start", "Fitted"}};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const lab::TuneSpace::Axis& axis = space.axes()[i];
    result["parameters"][axis.spec.name] = values[i];
    rows.push_back({axis.spec.name, fmt::to_string(axis.start), fmt::to_string(values[i])});
  }
  if (arguments.json()) {
    result["check"] = nullptr;
    if (check.deals > 0) {
      result["check"] = {{"deals", check.deals},
                         {"start", check.start},
                         {"fitted", check.fitted},
                         {"interval", {check.gain.interval.low, check.gain.interval.high}}};
    }
    print_json(result);
  } else {
    fmt::print("{}", columns(rows));
    if (check.deals > 0) print_tune_check(check, game.info());
    fmt::print("\n{}\n", printable(fitted));
  }
  tell_secret_seed(arguments, plan.seed);
  return interrupted() ? 1 : 0;
}

}  // namespace

Command tune_command() {
  return {
      .name = "tune",
      .summary = "Fit an agent's parameters",
      .description =
          "It varies the parameters that `list GAME` marks as tunable, playing each variation and "
          "its opposite on the same deals. Then it compares start and result on fresh deals, and "
          "prints the fitted SPEC as its last line. Ctrl-C keeps the best so far.",
      .operands = {{"GAME", "The game to play"}},
      .flags = {agent_flag("The agent to fit, with the values to start from", false),
                {"--against", "SPEC", "An opponent, if the game has any (default: the start)",
                 true},
                set_flag("Set an option of the game; a comma list fits all its values together"),
                games_flag("Games to learn from (default 20000)"),
                {"--only", "PARAMETERS", "Fit only these parameters, joined by commas"},
                {"--spread", "X", "How far trials stray, as a logarithm (default 0.3)"},
                {"--score-weight", "X", "Reward each point of score, where a win is 1 (default 0)"},
                {"--check", "N", "Fresh deals for the comparison (default: a tenth of --games)"},
                long_seed_flag(),
                threads_flag(),
                json_flag()},
      .examples = {{"tune GAME --agent AGENT --set players=2,3,4 --score-weight 0.05",
                    "One set of weights for every team size, with a small reward for progress.",
                    is_cooperative},
                   {"tune GAME --agent AGENT --against random --against AGENT --games 5000",
                    "Against two opponents, from both seats.", is_competitive}},
      .run = run_tune};
}

}  // namespace kibitz::cli
