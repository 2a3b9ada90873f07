#include "games/pandemic/agents/evaluation.hpp"

#include <algorithm>
#include <utility>

#include "core/portable_math.hpp"

namespace kibitz::pandemic {
namespace {

// A colour that can no longer be cured. Far above any other term, far below a win.
constexpr float kDoom = 1000;
// From this many draws left, an unplayed event keeps its whole worth.
constexpr float kEventPatience = 6;
// The hand that can take a draw without a discard.
constexpr int kRoomyHand = kHandLimit - kCardsPerDraw;

// Element k: the chance that `draws` cards of `deck` include at least k of its `wanted` cards.
std::array<float, kCardsForCure + 1> chances_of_drawing(int wanted, int deck, int draws) {
  std::array<float, kCardsForCure + 1> exactly{1};  // The last stands for "or more".
  for (int drawn = 0; drawn < draws; ++drawn) {
    for (int k = kCardsForCure - 1; k >= 0; --k) {
      const float hit = exactly[k] * std::max(wanted - k, 0) / (deck - drawn);
      exactly[k + 1] += hit;
      exactly[k] -= hit;
    }
  }
  for (int k = kCardsForCure - 1; k >= 0; --k) exactly[k] += exactly[k + 1];
  return exactly;
}

}  // namespace

Evaluation::Decay::Decay(float first, float factor) {
  for (float& value : values) value = std::exchange(first, first * std::min(factor, 1.0F));
}

Evaluation::Evaluation(const Pandemic& game, const PlannerWeights& weights, const View& view)
    : game_(game),
      map_(game.map()),
      weights_(weights),
      routes_(map_, {}),
      game_left_(static_cast<float>(view.board.deck_size) / game.variant().pile_tops[0]),
      reach_(weights.reach, weights.reach_decay),
      eradication_(weights.eradication * game_left_, weights.eradication_decay),
      scarcity_(weights.scarcity, weights.scarcity_decay),
      share_first_(weights.share_meet, weights.share_first_decay),
      share_second_(1, weights.share_second_decay),
      share_ready_(weights.share_ready, weights.share_ready_decay),
      share_researcher_(weights.share_researcher, weights.share_researcher_decay) {
  const Board& board = view.board;
  const float draws = draws_left(board) + 1;
  const double growth = portable_exp(std::min(weights.outbreak_growth, 1.0F) * board.outbreaks);
  danger_scale_ = static_cast<float>(growth) * draws / (draws + weights.late_calm);
  cure_scale_ = 1 + weights.urgency * (map_.colors() - board.cured).size() / draws;

  const Decay later(1, weights.reach_later);
  for (const Seat seat : game.all_seats()) {
    wait_[seat] = (seat + game.seats() - board.current - 1) % game.seats();
    seat_reach_[seat] = later(wait_[seat]) * (seat == board.medic ? weights.reach_medic : 1);
  }
  event_worth_ = {{weights.airlift, weights.forecast, weights.government_grant,
                   weights.one_quiet_night, weights.resilient_population}};
  for (float& worth : event_worth_) worth *= std::min(1.0F, draws_left(board) / kEventPatience);
  price_cubes(Outlook(game, view));
  price_sets(board);
}

void Evaluation::price_cubes(const Outlook& outlook) {
  const PlannerWeights& w = weights_;
  const Decay step_weight(1, w.risk_decay);
  for (const City city : map_.cities()) {
    for (int step = 0; step < Outlook::kSteps; ++step) {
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
  const std::array<float, kCardsForCure> steps = {w.lacks_1, w.lacks_2, w.lacks_3, w.lacks_4,
                                                  w.lacks_4};
  const int own_cards = kCardsPerDraw * draws_left(board) / game_.seats();
  for (const Color color : map_.colors()) {
    const auto chances = chances_of_drawing((board.undrawn & map_.cities_of(color)).size(),
                                            board.deck_size, own_cards);
    float held = 0;
    for (int lacking = kCardsForCure; lacking >= 0; --lacking) {
      if (lacking < kCardsForCure) held += steps[lacking];
      set_worth_[color][lacking] = held + w.draw_odds * chances[lacking];
    }
  }
}

const Routes& Evaluation::routes(const Board& board) {
  if (board.stations != routes_.stations()) {
    routes_ = Routes(map_, board.stations);
    const int cities = map_.cities().size();
    int steps = 0;
    for (int city = 0; city < cities; ++city) steps += routes_.to_station(static_cast<City>(city));
    mean_station_distance_ = static_cast<float>(steps) / cities;
  }
  return routes_;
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
    float nearest = 0;
    for (int seat = 0; seat < game_.seats(); ++seat) {
      nearest =
          std::max(nearest, seat_reach_[seat] * reach_(routes_.distance(board.pawns[seat], city)));
    }
    lifted += nearest * price_[city][disease.full().contains(city) ? 2 : 1];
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

// How many of `cards`, held by others, the collector can count on receiving.
float Evaluation::shareable(const Board& board, Seat collector, Cities cards) const {
  float easiest = 0;
  float all = 0;
  for (const Seat holder : game_.all_seats().without(collector)) {
    const bool holder_first = wait_[holder] < wait_[collector];
    const City first = board.pawns[holder_first ? holder : collector];
    const City second = board.pawns[holder_first ? collector : holder];
    for (const City card : board.hands[holder] & cards) {
      float ease = weights_.share_far;
      if (board.roles[holder] == Role::kResearcher) {
        ease += share_researcher_(routes_.distance(first, second));
      } else {
        const int steps = routes_.distance(first, card);
        ease += share_first_(steps) * share_second_(routes_.distance(second, card));
        if (second == card && steps < kActionsPerTurn) ease += share_ready_(steps);
      }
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
  const int lacking = board.cards_for_cure(collector) - (board.hands[collector] & cards).size();
  const City here = board.pawns[collector];
  int to_station = routes_.to_station(here);
  if (board.roles[collector] == Role::kOperationsExpert ||
      (board.hands[collector] - cards).contains(here)) {
    to_station = std::min(to_station, 1);
  }
  const auto& worth = set_worth_[color];
  if (lacking <= 0) return worth[0] - weights_.set_to_station * to_station;
  const float still = std::max(kLeastLacking, lacking - shareable(board, collector, cards));
  const int whole = static_cast<int>(still);
  return worth[whole] + (still - whole) * (worth[whole + 1] - worth[whole]) -
         (lacking == 1 ? weights_.near_set_to_station * to_station : 0);
}

float Evaluation::cures(const Board& board) const {
  Cities in_play = board.undrawn;
  int fewest_needed = kCardsForCure;
  for (const Seat seat : game_.all_seats()) {
    in_play |= board.hands[seat];
    fewest_needed = std::min(fewest_needed, board.cards_for_cure(seat));
  }
  float total = 0;
  std::array<int, kMaxPlayers> needed{};
  for (const Color color : map_.colors()) {
    if (board.cured.contains(color)) {
      total += set_worth_[color][0] * (1 + weights_.runner_up) + weights_.cure;
      continue;
    }
    const Cities cards = map_.cities_of(color);
    float best = 0;
    float second = 0;
    Seat collector = 0;
    for (const Seat seat : game_.all_seats()) {
      const float made = progress(board, seat, color);
      if (made > best) collector = seat;
      second = std::max(second, std::min(best, made));
      best = std::max(best, made);
    }
    needed[collector] += (board.hands[collector] & cards).size();
    const int spare = (in_play & cards).size() - fewest_needed;
    total += best + weights_.runner_up * second - (spare < 0 ? kDoom : scarcity_(spare));
  }
  for (const int cards : needed) total -= weights_.crowding * std::max(0, cards - kRoomyHand);
  return total;
}

float Evaluation::holdings(const Board& board) const {
  float total = -weights_.coverage * game_left_ * mean_station_distance_;
  for (const Seat seat : game_.all_seats()) {
    const bool draws_next = seat == board.current && board.stage <= Stage::kDraw;
    total += weights_.card * board.hands[seat].size() -
             (draws_next ? weights_.overflow : weights_.overflow_later) *
                 std::max(0, board.hand_size(seat) - kRoomyHand) -
             weights_.near_station * routes_.to_station(board.pawns[seat]);
    for (const Event event : board.events_held(seat)) total += event_worth_[event];
  }
  return total;
}

float Evaluation::score(const Board& board) {
  if (board.ending == Ending::kCured) return kWin;
  routes(board);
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
