#include "core/agent.hpp"
#include "games/towers/agents/agents.hpp"
#include "games/towers/agents/plan.hpp"

namespace kibitz::towers {
namespace {

struct ScriptParameter {
  const char* name;
  int Plan::* member;
  OptionSpec::Range range;
  const char* help;
};

constexpr double kMostInPlan = 1000;

// A script with no turret is no turtle, and one with no farm has no economy.
constexpr ScriptParameter kTurrets{"turrets", &Plan::turrets, {1, kMostInPlan}, "Built first"};
constexpr ScriptParameter kFarms{"farms", &Plan::farms, {1, kMostInPlan}, "Built first"};
constexpr ScriptParameter kLaterFarms{
    "farms", &Plan::farms, {0, kMostInPlan}, "Built after the turrets"};
constexpr ScriptParameter kAlarm{
    "alarm", &Plan::alarm, {0, kMostInPlan}, "It saves once an army is this many steps from home"};
constexpr ScriptParameter kGuard{
    "guard", &Plan::guard, {0, kMostInPlan}, "It sends defenders once an army is this near"};
constexpr ScriptParameter kWave{
    "wave", &Plan::wave, {1, kMostInPlan}, "It attacks once it can pay for this many melee"};
constexpr ScriptParameter kMeleeInGroup{
    "melee", &Plan::melee, {0, kMostInPlan}, "Melee soldiers at the head of each group"};
constexpr ScriptParameter kRangedInGroup{
    "ranged", &Plan::ranged, {0, kMostInPlan}, "Ranged soldiers behind them"};

constexpr std::array kRushParameters = {kWave, kMeleeInGroup, kRangedInGroup};
constexpr std::array kTurtleParameters = {kTurrets, kLaterFarms,   kAlarm,        kGuard,
                                          kWave,    kMeleeInGroup, kRangedInGroup};
constexpr std::array kEconomyParameters = {kFarms, kWave, kMeleeInGroup, kRangedInGroup};

// By Ruleset, as `tune` fitted them.
using Fitted = std::array<Plan, 3>;
constexpr Fitted kFittedRush = {{
    {.wave = 1, .melee = 2, .ranged = 1},
    {.wave = 2, .melee = 5, .ranged = 0},
    {.wave = 4, .melee = 1, .ranged = 2},
}};
constexpr Fitted kFittedTurtle = {{
    {.turrets = 1, .farms = 21, .alarm = 10, .guard = 3, .wave = 3, .melee = 1, .ranged = 3},
    {.turrets = 2, .farms = 2, .alarm = 4, .guard = 5, .wave = 3, .melee = 2, .ranged = 0},
    {.turrets = 2, .farms = 18, .alarm = 5, .guard = 5, .wave = 5, .melee = 1, .ranged = 2},
}};
constexpr Fitted kFittedEconomy = {{
    {.farms = 25, .wave = 8, .melee = 1, .ranged = 2},
    {.farms = 1, .wave = 3, .melee = 1, .ranged = 0},
    {.farms = 18, .wave = 1, .melee = 1, .ranged = 0},
}};

struct Script {
  const char* name;
  const char* summary;
  std::span<const ScriptParameter> parameters;
  Fitted fitted;

  // The given parameters, and for the rest those fitted to the game's ruleset.
  [[nodiscard]] Options settle(const Towers& game, Options given) const {
    const Plan& usual = fitted[static_cast<int>(game.variant().ruleset)];
    for (const ScriptParameter& parameter : parameters) {
      given.set_default(parameter.name, std::to_string(usual.*parameter.member));
    }
    return given;
  }
};

class ScriptAgent final : public Agent<Towers> {
 public:
  ScriptAgent(const Towers& game, const Plan& plan) : game_(&game), plan_(plan) {}

  void begin(const View& view, Seats /*seats*/) override { playbook_.emplace(*game_, view.state); }

  Action act(const Decision& decision) override {
    if (decision.legal.size() == 1) return kWait;
    State state = decision.view.state;
    game_->fight(state);
    return playbook_->move(plan_, state, decision.seat);
  }

 private:
  const Towers* game_;
  Plan plan_;
  std::optional<Playbook> playbook_;
};

AgentType script_agent(const Script& script) {
  AgentInfo info{script.name, script.summary};
  for (const auto& [name, member, range, help] : script.parameters) {
    info.parameters.push_back(
        OptionSpec::integer(name, script.fitted[0].*member, range, help).tuned());
  }
  AgentType type = agent_type<ScriptAgent>(info, [script](const Towers&, const Options& settled) {
    Plan plan;
    for (const ScriptParameter& parameter : script.parameters) {
      plan.*parameter.member = settled.integer(parameter.name);
    }
    return plan;
  });
  // The defaults depend on the rules, so the identity must come from the settled values.
  type.prepare = [script, prepare = type.prepare](const Rules& rules, const Options& given) {
    const Options settled = script.settle(game_of<Towers>(rules), given);
    Entrant entrant = prepare(rules, settled);
    entrant.identity = script.name + (':' + settled.identity());
    return entrant;
  };
  return type;
}

}  // namespace

std::vector<AgentType> script_agents() {
  return {
      script_agent({"rush", "Builds nothing and sends soldiers. Its defaults follow the ruleset.",
                    kRushParameters, kFittedRush}),
      script_agent({"turtle",
                    "Turrets at home, then farms, then soldiers. Its defaults follow the ruleset.",
                    kTurtleParameters, kFittedTurtle}),
      script_agent({"economy",
                    "Farms whatever comes, then soldiers. Its defaults follow the ruleset.",
                    kEconomyParameters, kFittedEconomy}),
  };
}

}  // namespace kibitz::towers
