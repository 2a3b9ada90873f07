#include "games/pandemic/agents/evaluation/evaluation.hpp"

#include <algorithm>
#include <utility>

#include "core/portable_math.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

// A colour that can no longer be cured. Far above any other term, far below a win.
constexpr float kDoom = 1000;
// From this many draws left, an unplayed event keeps its whole worth.
constexpr float kEventPatience = 6;

// Element k: the chance that `draws` cards of `deck` include at least k of its `wanted` cards.
std::array<float, kMaxCureCards + 1> chances_of_drawing(int wanted, int deck, int draws, int most) {
  std::array<float, kMaxCureCards + 1> exactly{1};  // Element `most` stands for "or more".
  for (int drawn = 0; drawn < draws; ++drawn) {
    for (int k = most - 1; k >= 0; --k) {
      const float hit = exactly[k] * std::max(wanted - k, 0) / (deck - drawn);
      exactly[k + 1] += hit;
      exactly[k] -= hit;
    }
  }
  for (int k = most - 1; k >= 0; --k) exactly[k] += exactly[k + 1];
  return exactly;
}

}  // namespace

Evaluation::Decay::Decay(float first, float fade) {
  const float factor = 1 / (1 + fade);
  for (float& value : values) value = std::exchange(first, first * factor);
}

Evaluation::Evaluation(const Pandemic& game, const PlannerWeights& weights, const View& view)
    : game_(game),
      map_(game.map()),
      weights_(weights),
      routes_(map_, {}),
      roomy_hand_(game.variant().hand_limit - kCardsPerDraw),
      game_left_(static_cast<float>(view.board.deck_size) / game.variant().pile_tops[0]),
      eradication_(game.variant().eradication ? weights.eradication * game_left_ : 0,
                   weights.eradication_fade),
      scarcity_(weights.scarcity, weights.scarcity_fade),
      share_first_(weights.share_meet, weights.share_first_fade),
      share_second_(1, weights.share_second_fade),
      share_ready_(weights.share_ready, weights.share_ready_fade),
      share_researcher_(weights.share_researcher, weights.share_researcher_fade) {
  const Board& board = view.board;
  const float draws = draws_left(board) + 1;
  const double growth =
      portable_exp(std::min(weights.outbreak_growth, 1.0F) * outbreaks_on_usual_track(game, board));
  danger_scale_ = static_cast<float>(growth) * draws / (draws + weights.late_calm);
  cure_scale_ = 1;
  for (const Color color : map_.colors() - board.cured) {
    const int lacking = cards_lacking(game, board, nearest_to_cure(game, board, color), color);
    cure_scale_ += (weights.urgency + weights.urgency_cards * std::max(lacking, 0)) / draws;
  }

  for (const Seat seat : game.all_seats()) {
    cure_cards_[seat] = board.cards_for_cure(seat);
    if (board.has(seat, Power::kGivesAnyCard)) researcher_ = seat;
    wait_[seat] = (seat + game.seats() - board.current - 1) % game.seats();
    const float steps =
        weights.reach_later * wait_[seat] + (seat == board.medic ? 0 : weights.reach_medic);
    delay_[seat] = static_cast<std::uint8_t>(std::min<float>(4 * steps + 0.5F, kFarHelp));
  }
  const float quarter = std::sqrt(std::sqrt(1 / (1 + weights.reach_fade)));
  float reach = weights.reach;
  for (float& value : reach_) value = std::exchange(reach, reach * quarter);
  event_worth_ = {{weights.airlift, weights.forecast, weights.government_grant,
                   weights.one_quiet_night, weights.resilient_population}};
  for (float& worth : event_worth_) worth *= std::min(1.0F, draws_left(board) / kEventPatience);
  price_cubes(InfectionOdds(game, view));
  price_sets(board);
}

void Evaluation::price_cubes(const InfectionOdds& outlook) {
  const PlannerWeights& w = weights_;
  const Decay step_weight(1, w.risk_fade);
  for (const City city : map_.cities()) {
    for (int step = 0; step < InfectionOdds::kSteps; ++step) {
      risk_[city] += step_weight(step) * outlook.drawn[step][city];
    }
    const float links = 1 + w.risk_links * map_.neighbors(city).size();
    price_[city] = {
        w.cube_1 + w.risk_1 * risk_[city] + w.risk_epidemic * outlook.epidemic[city],
        w.cube_2 + w.risk_2 * risk_[city],
        w.cube_3 + links * (w.risk_3 * risk_[city] + w.risk_next * outlook.drawn[0][city])};
  }
  stray_price_ = {w.stray_cube * w.cube_1, w.stray_cube * w.cube_2, w.stray_cube * w.cube_3};
  draw_price_ = {w.cube_1, w.cube_1 + w.risk_1, w.cube_1 + w.risk_1 + w.risk_2,
                 w.cube_1 + w.risk_1 + w.risk_2 + w.risk_3 + w.risk_next};
}

void Evaluation::price_sets(const Board& board) {
  const PlannerWeights& w = weights_;
  const std::array steps = {w.lacks_1, w.lacks_2, w.lacks_3, w.lacks_4};
  const int own_cards = kCardsPerDraw * draws_left(board) / game_.seats();
  for (const Color color : map_.colors()) {
    const auto chances = chances_of_drawing((board.undrawn & map_.cities_of(color)).size(),
                                            board.deck_size, own_cards, board.cure_cards);
    float held = 0;
    for (int lacking = board.cure_cards; lacking >= 0; --lacking) {
      if (lacking < board.cure_cards)
        held += steps[std::min<std::size_t>(lacking, steps.size() - 1)];
      set_worth_[color][lacking] = held + w.draw_odds * chances[lacking];
    }
  }
}

void Evaluation::note_stations(const Board& board) {
  if (board.stations != routes_.stations()) {
    routes_ = Routes(map_, board.stations);
    const int cities = map_.cities().size();
    int steps = 0;
    for (int city = 0; city < cities; ++city) steps += routes_.to_station(static_cast<City>(city));
    mean_station_distance_ = static_cast<float>(steps) / cities;
  }
}

void Evaluation::place_pawns(const Board& board) {
  note_stations(board);
  for (const Seat seat : game_.all_seats()) {
    routes_.distances(board.pawns[seat], kFar, steps_[seat]);
    const std::uint8_t* steps = steps_[seat].data();
    std::uint8_t* __restrict help = help_.data();
    const std::uint8_t delay = delay_[seat];
    const std::uint8_t forget = seat == 0 ? kFarHelp : 0;
    for (int city = 0; city < kMaxCities; ++city) {
      help[city] = std::min(std::max(help[city], forget),
                            static_cast<std::uint8_t>(4 * steps[city] + delay));
    }
  }
}

float Evaluation::cube_cost(const Disease& disease, Color color) const {
  const Cities home = map_.cities_of(color);
  float cost = 0;
  for (int cube = 0; cube < kMaxCubesInCity; ++cube) {
    for (const City city : disease.at_least[cube] & home) cost += price_[city][cube];
    cost += stray_price_[cube] * (disease.at_least[cube] - home).size();
  }
  for (const City city : disease.full() & home) {
    cost += weights_.chain * risk_[city] * (map_.neighbors(city) & disease.full()).size();
  }
  const auto shortage = [&](int cubes) {
    const float cubes_short =
        std::max(0.0F, weights_.supply_margin - (game_.variant().cubes - cubes));
    return cubes_short * cubes_short;
  };
  return cost + weights_.supply * (shortage(disease.total()) - shortage(0));
}

// How much of a colour's cost the pawns lift, by standing near its worst cities.
float Evaluation::relief(const Board& board, Color color) const {
  const Disease& disease = board.diseases[color];
  float lifted = 0;
  for (const City city : disease.at_least[1] & map_.cities_of(color)) {
    lifted += reach_[help_[city]] * price_[city][disease.full().contains(city) ? 2 : 1];
  }
  return lifted;
}

float Evaluation::dangers(const Board& board) {
  float total = 0;
  for (const Color color : map_.colors()) {
    const Disease& disease = board.diseases[color];
    CubeCost& known = cube_costs_[color];
    if (known.disease != disease) known = {disease, cube_cost(disease, color)};
    const float cost = known.cost - relief(board, color);
    total += board.cured.contains(color)
                 ? weights_.cured_cube * cost - eradication_(disease.infected().size())
                 : cost;
  }
  if (board.specialist != kNobody) {
    const City post = board.pawns[board.specialist];
    for (const City city : map_.neighbors(post).with(post)) {
      total -=
          weights_.shield * risk_[city] * draw_price_[board.diseases[map_.color(city)].cubes(city)];
    }
  }
  return total;
}

// How many of a colour's cards the collector can count on receiving from the others.
float Evaluation::shareable(const Board& board, Seat collector, const Collectors& hands) const {
  float easiest = 0;
  float all = 0;
  for (const Seat holder : hands.holders.without(collector)) {
    if (holder == researcher_) {
      const float ease =
          weights_.share_far + share_researcher_(steps_[holder][board.pawns[collector]]);
      easiest = std::max(easiest, ease);
      all += ease * hands.cards[holder].size();
      continue;
    }
    const bool holder_first = wait_[holder] < wait_[collector];
    const ByCity<std::uint8_t>& first = steps_[holder_first ? holder : collector];
    const ByCity<std::uint8_t>& second = steps_[holder_first ? collector : holder];
    for (const City card : hands.cards[holder]) {
      float ease = weights_.share_far + share_first_(first[card]) * share_second_(second[card]);
      if (second[card] == 0 && first[card] < game_.variant().actions)
        ease += share_ready_(first[card]);
      easiest = std::max(easiest, ease);
      all += ease;
    }
  }
  return easiest + weights_.share_more * (all - easiest);
}

float Evaluation::progress(const Board& board, Seat collector, Color color) const {
  // A card that is still to be handed over never quite completes a set.
  constexpr float kLeastLacking = 0.1F;
  const Cities cards = map_.cities_of(color);
  const int lacking = cure_cards_[collector] - (board.hands[collector] & cards).size();
  const City here = board.pawns[collector];
  int to_station = routes_.to_station(here);
  if (board.has(collector, Power::kBuildsFree) || (board.hands[collector] - cards).contains(here)) {
    to_station = std::min(to_station, 1);
  }
  const auto& worth = set_worth_[color];
  if (lacking <= 0) return worth[0] - weights_.set_to_station * to_station;
  const float still =
      std::max(kLeastLacking, lacking - shareable(board, collector, collectors_[color]));
  const int whole = static_cast<int>(still);
  return worth[whole] + (still - whole) * (worth[whole + 1] - worth[whole]) -
         (lacking == 1 ? weights_.near_set_to_station * to_station : 0);
}

void Evaluation::choose_collectors(const Board& board, Color color, Collectors& collectors) const {
  // In half cards: how far a set is from whole, with the Researcher's cards half way there.
  std::array<int, kMaxPlayers> gap{};
  std::array<int, kMaxPlayers> lacking{};
  int in_play = (board.undrawn & map_.cities_of(color)).size();
  int fewest_needed = board.cure_cards;
  const int offered = researcher_ == kNobody ? 0 : collectors.cards[researcher_].size();
  collectors.holders = {};
  for (const Seat seat : game_.all_seats()) {
    const int held = collectors.cards[seat].size();
    in_play += held;
    fewest_needed = std::min(fewest_needed, cure_cards_[seat]);
    if (held > 0) collectors.holders.insert(seat);
    lacking[seat] = std::max(0, cure_cards_[seat] - held);
    gap[seat] = 2 * lacking[seat] - std::min(seat == researcher_ ? 0 : offered, lacking[seat]);
  }
  const auto nearest = [&](Seats seats) {
    Seat best = seats.first();
    for (const Seat seat : seats) best = gap[seat] < gap[best] ? seat : best;
    return best;
  };
  collectors.best = nearest(game_.all_seats());
  const bool alone = game_.seats() == 1;
  const Seat second = alone ? collectors.best : nearest(game_.all_seats().without(collectors.best));
  collectors.rival = !alone && gap[second] <= gap[collectors.best] + 1 ? second : kNobody;
  const int spare = in_play - fewest_needed;
  collectors.rest = weights_.runner_up * set_worth_[color][lacking[second]] -
                    (spare < 0 ? kDoom : scarcity_(spare));
  collectors.known = true;
}

float Evaluation::cures(const Board& board) {
  float total = 0;
  std::array<int, kMaxPlayers> needed{};
  for (const Color color : map_.colors()) {
    if (board.cured.contains(color)) {
      total += set_worth_[color][0] * (1 + weights_.runner_up) + weights_.cure;
      continue;
    }
    Collectors& collectors = collectors_[color];
    Cities changed;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const Cities cards = board.hands[seat] & map_.cities_of(color);
      changed |= cards ^ std::exchange(collectors.cards[seat], cards);
    }
    if (changed.any() || !collectors.known) choose_collectors(board, color, collectors);
    std::pair best(progress(board, collectors.best, color), collectors.best);
    if (collectors.rival != kNobody)
      best = std::max(best, {progress(board, collectors.rival, color), collectors.rival});
    needed[best.second] += collectors.cards[best.second].size();
    total += best.first + collectors.rest;
  }
  int crowded = 0;
  for (const int cards : needed) crowded += std::max(0, cards - roomy_hand_);
  return total - weights_.crowding * crowded;
}

float Evaluation::holdings(const Board& board) const {
  float total = -weights_.coverage * game_left_ * mean_station_distance_;
  for (const Seat seat : game_.all_seats()) {
    const bool draws_next = seat == board.current && board.stage <= Stage::kDraw;
    total += weights_.card * board.hands[seat].size() -
             (draws_next ? weights_.overflow : weights_.overflow_later) *
                 std::max(0, board.hand_size(seat) - roomy_hand_) -
             weights_.near_station * routes_.to_station(board.pawns[seat]);
    for (const Event event : board.events_held(seat)) total += event_worth_[event];
  }
  return total;
}

[[gnu::flatten]] float Evaluation::score(const Board& board) {
  if (board.ending == Ending::kCured) return kWin;
  place_pawns(board);
  return cure_scale_ * cures(board) + holdings(board) - danger_scale_ * dangers(board);
}

float Evaluation::harm(const Board& board, City city) const {
  const Color color = map_.color(city);
  if (game_.protected_cities(board, color).contains(city)) return 0;
  const Disease& disease = board.diseases[color];
  const int chained =
      disease.full().contains(city) ? (map_.neighbors(city) & disease.full()).size() : 0;
  return draw_price_[disease.cubes(city)] + weights_.chain * chained;
}

}  // namespace kibitz::pandemic
