#include "games/towers/agents/plan.hpp"

#include <algorithm>

namespace kibitz::towers {
namespace {

// A soldier further from home than this is not part of the group that is being sent.
constexpr int kGroupGap = 3;

Unit next_soldier(const Plan& plan, const Army& army) {
  if (plan.ranged == 0) return Unit::kMelee;
  if (plan.melee == 0) return Unit::kRanged;
  if (army.empty() || army.back().steps > kGroupGap) return Unit::kMelee;
  const Unit last = army.back().kind;
  const int wanted = last == Unit::kMelee ? plan.melee : plan.ranged;
  const Unit other = last == Unit::kMelee ? Unit::kRanged : Unit::kMelee;
  const auto size = static_cast<int>(army.size());
  int run = 1;
  while (run < wanted && run < size && army[size - 1 - run].kind == last) ++run;
  return run < wanted ? last : other;
}

// From 0 to `most`, small numbers more often.
int skewed(int most, Rng& rng) { return static_cast<int>(rng.below(rng.below(most + 1) + 1)); }

}  // namespace

Playbook::Playbook(const Towers& game, const State& state)
    : game_(&game),
      sites_(game, state),
      cheapest_(std::ranges::min(game.variant().units.items, {}, &UnitNumbers::cost).cost) {}

// kWait while it saves up, and nothing once its building is done.
inline std::optional<Action> Playbook::next_building(const Plan& plan, const State& state,
                                                     Seat side) const {
  if (sites_.full(state)) return {};
  const Side& own = state.sides[side];
  const int farms = own.bought[Unit::kFarm];
  if (farms >= plan.early_farms && own.bought[Unit::kTurret] < plan.turrets) {
    if (own.gold < game_->numbers(Unit::kTurret).cost) return kWait;
    if (const Action turret = sites_.turret(state, side, plan.post); turret != kWait) return turret;
  }
  if (farms >= std::max(plan.early_farms, plan.farms)) return {};
  if (own.gold < game_->variant().gold_needed[Unit::kFarm]) return kWait;
  return farms < plan.spoilers ? sites_.spoiling_farm(state, side) : sites_.farm(state, side);
}

Action Playbook::move(const Plan& plan, const State& state, Seat side) const {
  const std::int64_t gold = state.sides[side].gold;
  const auto cost = [&](Unit unit) { return std::int64_t{game_->numbers(unit).cost}; };
  const Army& army = state.sides[side].soldiers;
  const Army& enemies = state.sides[enemy_of(side)].soldiers;
  const auto send = [&](Unit soldier, std::int64_t kept) {
    return gold - kept >= cost(soldier) && has_room(army) ? spawn(soldier) : kWait;
  };
  if (gold < cheapest_) return kWait;
  // 1. Defend. An enemy on the home cell wins next turn unless it has someone to fight.
  if (!enemies.empty() && enemies.size() >= army.size() && !plan.careless) {
    const int threat = game_->path_length() - 1 - enemies[0].steps;
    if (threat == 0) return send(Unit::kMelee, 0);
    if (threat <= plan.guard) return send(next_soldier(plan, army), 0);
    if (threat <= plan.alarm) return kWait;
  }
  // 2. Build.
  if (const auto building = next_building(plan, state, side)) return *building;
  // 3. Attack.
  const bool under_way = !army.empty() && army.back().steps <= 1;
  if (!under_way && gold < (plan.wave + plan.reserve) * cost(Unit::kMelee)) return kWait;
  return send(next_soldier(plan, army), plan.reserve * cost(Unit::kMelee));
}

int Playbook::play(const Plans& plans, State& state, int turns) const {
  // Moving this many soldiers takes about as long as all the rest of a turn.
  constexpr int kSoldiersInTurn = 8;
  int work = 0;
  for (; turns > 0 && !game_->over(state); --turns) {
    game_->fight(state);
    game_->spend(state, move(plans[kLeft], state, kLeft), move(plans[kRight], state, kRight));
    work += kSoldiersInTurn + static_cast<int>(state.sides[kLeft].soldiers.size() +
                                               state.sides[kRight].soldiers.size());
  }
  return work / kSoldiersInTurn;
}

Choices Playbook::purposeful_moves(const State& state, Seat side) const {
  Choices moves;
  const auto affords = [&](Unit unit) {
    return state.sides[side].gold >= game_->variant().gold_needed[unit];
  };
  const auto add = [&](Action move) {
    if (!moves.contains(move)) moves.push_back(move);
  };
  add(kWait);
  for (const Unit soldier : {Unit::kMelee, Unit::kRanged}) {
    if (affords(soldier) && game_->home_clears(state, side)) add(spawn(soldier));
  }
  if (affords(Unit::kFarm)) add(sites_.farm(state, side));
  if (affords(Unit::kTurret)) {
    add(sites_.turret(state, side, kHomePost));
    const Army& army = state.sides[side].soldiers;
    const int front = army.empty() ? 0 : army[0].steps;
    add(sites_.turret(state, side, front * kPosts / game_->path_length()));
  }
  return moves;
}

double Playbook::wealth(const State& state, Seat seat) const {
  constexpr int kTurnsOfIncome = 80;
  constexpr double kTurretWorth = 0.7;
  const Side& side = state.sides[seat];
  const int turns = std::min(kTurnsOfIncome, game_->variant().turn_limit - state.turn);
  double total = static_cast<double>(side.gold + side.income * turns) +
                 kTurretWorth * side.bought[Unit::kTurret] * game_->numbers(Unit::kTurret).cost;
  for (const Soldier& soldier : side.soldiers) {
    const UnitNumbers& kind = game_->numbers(soldier.kind);
    total += 1.0 * kind.cost * soldier.hp / kind.hp;
  }
  // A side makes one purchase a turn, so riches beyond that are no use.
  const int dearest =
      std::max(game_->numbers(Unit::kMelee).cost, game_->numbers(Unit::kRanged).cost);
  return std::min(total, 1.0 * kTurnsOfIncome * dearest);
}

double Playbook::value(const State& state, Seat side) const {
  constexpr double kHaste = 0.1;
  constexpr double kLeadWorth = 0.4;
  constexpr double kLeadWorthInDraw = 0.05;
  if (state.result != Code::kOk) {
    const double lateness = 1.0 * state.turn / game_->variant().turn_limit;
    return 0.5 + (Towers::payoff(state, side) - 0.5) * (1 - 2 * kHaste * lateness);
  }
  const double own = wealth(state, side);
  const double other = wealth(state, enemy_of(side));
  const double lead = (own - other) / (own + other + 1);
  return 0.5 + lead * (game_->over(state) ? kLeadWorthInDraw : kLeadWorth);
}

Plan Playbook::random_plan(const State& state, Seat side, Rng& rng) const {
  constexpr int kMostFarms = 30;
  constexpr int kMostTurrets = 6;
  constexpr int kLargestWave = 60;
  constexpr int kLargestGroup = 3;
  const ByUnit<std::int32_t>& built = state.sides[side].bought;
  const auto sometimes = [&](int most) { return rng.below(2) == 0 ? 0 : skewed(most, rng); };
  const int length = game_->path_length();
  Plan plan;
  const int more_farms = rng.below(4) == 0 ? 0 : skewed(kMostFarms, rng);
  plan.farms = built[Unit::kFarm] + more_farms;
  plan.early_farms = built[Unit::kFarm] + static_cast<int>(rng.below(more_farms + 1));
  plan.turrets = built[Unit::kTurret] + sometimes(kMostTurrets);
  plan.post = skewed(kEnemyPost, rng);
  plan.spoilers = rng.below(2) == 0 ? 0 : plan.farms;
  plan.alarm = static_cast<int>(rng.below(length));
  plan.guard = skewed(length, rng);
  plan.wave = 1 + skewed(kLargestWave, rng);
  plan.reserve = sometimes(kLargestGroup);
  plan.melee = rng.below(8) == 0 ? 0 : 1 + skewed(kLargestGroup, rng);
  plan.ranged = static_cast<int>(rng.below(kLargestGroup + 1));
  return plan;
}

Plan Playbook::vary(Plan plan, const State& state, Seat side, Rng& rng) const {
  constexpr std::array kChoices = {&Plan::early_farms, &Plan::turrets, &Plan::farms, &Plan::post,
                                   &Plan::spoilers,    &Plan::alarm,   &Plan::guard, &Plan::wave,
                                   &Plan::reserve,     &Plan::melee,   &Plan::ranged};
  const Plan fresh = random_plan(state, side, rng);
  const ByUnit<std::int32_t>& built = state.sides[side].bought;
  plan.early_farms = std::max(plan.early_farms, built[Unit::kFarm]);
  plan.farms = std::max(plan.farms, plan.early_farms);
  plan.turrets = std::max(plan.turrets, built[Unit::kTurret]);
  do {
    const auto choice = rng.pick(kChoices);
    const int nudged = std::max(0, plan.*choice + (rng.below(2) == 0 ? 1 : -1));
    plan.*choice = rng.below(2) == 0 ? fresh.*choice : nudged;
  } while (rng.below(3) != 0);
  plan.post = std::min(plan.post, kEnemyPost);
  return plan;
}

}  // namespace kibitz::towers
