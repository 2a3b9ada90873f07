#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "games/pandemic/agents/network/input_encoder.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

// What each colour's cubes threaten, and who can get to them.

namespace kibitz::pandemic {
namespace detail {

enum PileClass : std::uint8_t { kRemoved, kDiscarded, kTopPile, kMiddlePile, kBottomPile };

struct OutbreakChain {
  int outbreaks = 0;
  int cubes = 0;
};

// Roughly what an outbreak would set off: a city that fills up on the way does not join the chain.
inline OutbreakChain chain_from(const Map& map, City start, Cities full, Cities shielded) {
  OutbreakChain chain;
  Cities burst = Cities::of(start);
  for (Cities waiting = burst; waiting.any(); ++chain.outbreaks) {
    const Cities around = map.neighbors(waiting.first()) - shielded;
    waiting = waiting.without(waiting.first()) | ((around & full) - burst);
    burst |= around & full;
    chain.cubes += (around - full).size();
  }
  return chain;
}

inline int cover_place(int ways, int cities) {
  return scale::kCoverPlacesPerTwoSteps * ways / (2 * cities);
}

}  // namespace detail

inline void InputEncoder::weigh_risks(const View& view) {
  const InfectionOdds outlook(game_, view);
  const bool ended = moment_ == Moment::kTurnEnd;
  for (ColorCubes& infection : cubes_) infection.draws = 0;
  const auto weigh = [&](Cities pile, int pile_class) {
    if (pile.empty()) return;
    const auto drawn = [&](int step) { return outlook.drawn[step][pile.first()]; };
    const Risk risk = ended ? Risk{drawn(0), drawn(1), drawn(2) + drawn(3), pile_class}
                            : Risk{0, drawn(0), drawn(1) + drawn(2), pile_class};
    const auto urgency = static_cast<std::uint8_t>(
        scale::kUrgencySteps * std::sqrt(risk.weighed(scale::kUrgency)) + scale::kUrgencyRounding);
    const auto next_risk = static_cast<std::uint8_t>(scale::kCoarseRisk(risk.next));
    const auto heat =
        static_cast<std::uint8_t>(scale::kHeatPointsPerCard * risk.weighed(scale::kAnyTime));
    for (const City city : pile) {
      risks_[city] = risk;
      urgency_[city] = urgency;
      next_risk_[city] = next_risk;
      heat_[city] = heat;
    }
    for (const Color color : map_.colors()) {
      cubes_[color].draws += (risk.now + risk.next) * (pile & map_.cities_of(color)).size();
    }
  };
  Cities removed = map_.cities() - root_.infection_discards;
  weigh(root_.infection_discards, detail::kDiscarded);
  upper_cards_ = 0;
  for (int pile = 0; pile < view.piles.count; ++pile) {
    const Cities cities = view.piles.from_bottom[pile];
    const int upper_class = pile + 1 == view.piles.count ? detail::kTopPile : detail::kMiddlePile;
    weigh(cities, pile == 0 ? detail::kBottomPile : upper_class);
    upper_cards_ += pile == 0 ? 0 : cities.size();
    removed -= cities;
  }
  weigh(removed, detail::kRemoved);
  seen_ = map_.cities() - removed - view.piles.from_bottom[0];
  top_pile_ = view.piles.count > 1 ? view.piles.from_bottom[view.piles.count - 1] : Cities();
}

inline void InputEncoder::note_cubes(const Board& board) {
  shield_ = {};
  if (board.specialist != kNobody) {
    const City post = board.pawns[board.specialist];
    shield_ = map_.neighbors(post).with(post);
  }
  threats_key_ = 0;
  for (const Color color : map_.colors()) {
    ColorCubes& known = cubes_[color];
    const Disease& disease = board.diseases[color];
    const Cities shielded = shield_ & disease.infected();
    const bool cured = board.cured.contains(color);
    const bool all_new = fresh_ || known.cured != cured;
    Cities changed = all_new ? known.disease.infected() | disease.infected() : Cities();
    for (int level = 0; level < kMaxCubesInCity; ++level) {
      changed |= known.disease.at_least[level] ^ disease.at_least[level];
    }
    if (all_new || changed.any() || known.shielded != shielded) {
      for (const City city : changed& map_.cities_of(color)) {
        rate_threat(city, disease.cubes(city), cured);
      }
      known = {disease, shielded, cured, known.draws};
      known.total = disease.total();
      const auto& [one, two, three] = disease.at_least;
      known.threat_key = joined_keys(joined_keys((one ^ three).word(), two.word()),
                                     view_key_ + 2 * number(color) + number(cured));
      expect_outbreaks(board, color);
    }
    threats_key_ ^= known.threat_key;
  }
}

inline void InputEncoder::rate_threat(City city, int cubes, bool cured) {
  const Risk& risk = risks_[city];
  threat_[city] =
      static_cast<std::uint8_t>(scale::kThreatPoints[cubes] * risk.weighed(scale::kThreat));
  const float weight = risk.weighed(scale::kRelief);
  for (int more = 0; more < kMaxCubesInCity; ++more) {
    const int left = cured ? 0 : std::max(0, cubes - 1 - more);
    relief_[more][city] = static_cast<std::uint8_t>(
        (scale::kBurdenPoints[cubes] - scale::kBurdenPoints[left]) * weight);
  }
}

inline InputEncoder::Risk InputEncoder::risk_of(const Board& board, Color color, City city) const {
  Risk risk = risks_[city];
  if (cubes_[color].shielded.contains(city)) {
    risk.now = 0;
    if (board.specialist != next_) risk.next = 0;
  }
  return risk;
}

inline void InputEncoder::expect_outbreaks(const Board& board, Color color) {
  ColorCubes& infection = cubes_[color];
  const Disease& disease = infection.disease;
  for (const City city : disease.at_least[1] & map_.cities_of(color)) {
    const Risk risk = risk_of(board, color, city);
    if (!disease.full().contains(city)) {
      infection.outbreaks_soon += (risk.now + risk.next) * risk.later;
      continue;
    }
    const int chained = ((map_.neighbors(city) - infection.shielded) & disease.full()).size();
    const detail::OutbreakChain chain =
        detail::chain_from(map_, city, disease.full(), infection.shielded);
    infection.spill += risk.weighed(scale::kPressing) * chain.cubes;
    infection.outbreaks_now += risk.now * chain.outbreaks;
    infection.outbreaks_soon += risk.weighed(scale::kSoon) * (1 + chained);
  }
}

inline void InputEncoder::cubes(const Board& board, Color color, Facts& facts) const {
  const ColorCubes& infection = cubes_[color];
  const Disease& disease = infection.disease;
  const Cities home = map_.cities_of(color);
  const Cities at_two = disease.at_least[1] - disease.full();
  for (const City city : disease.infected() & home) {
    const int extra = disease.cubes(city) - 1;
    const Risk risk = risk_of(board, color, city);
    facts.push_back(
        kFacts.city_risk(extra, scale::kFineRisk(risk.now), scale::kFineRisk(risk.next)));
    facts.push_back(kFacts.city_pile(extra, scale::kFineRisk(risk.later), risk.pile));
    if (extra > 0) facts.push_back(places_.cities[city].infected[extra - 1]);
    if (disease.full().contains(city)) {
      full_city(board, color, city, risk, facts);
      continue;
    }
    const Cities around = map_.neighbors(city);
    const int full = (around & disease.full()).size();
    if (extra + full == 0) continue;
    facts.push_back(kFacts.beside(extra, full, (around & at_two).size(),
                                  scale::kBesideRisk(risk.weighed(scale::kSoon))));
  }
  for (const City city : disease.infected() - home) {
    facts.push_back(kFacts.stray_cubes(disease.cubes(city) - 1));
  }
  const int total = disease.total();
  const int left = game_.variant().cubes - total;
  facts.push_back(places_.colors[color].cubes);
  facts.push_back(kFacts.supply(number(infection.cured), left));
  facts.push_back(kFacts.supply_and_draws(left / scale::kSupplyPerPlace,
                                          static_cast<int>(2 * infection.draws)));
  facts.push_back(kFacts.supply_and_spill(
      left, static_cast<int>(2 * (infection.spill + infection.draws) + 1) / 2));
  facts.push_back(kFacts.known_of_color(number(infection.cured), (seen_ & home).size(),
                                        (top_pile_ & home).size()));
  if (infection.cured) {
    const int cities = game_.variant().eradication ? disease.infected().size() : kMaxCities;
    facts.push_back(kFacts.near_eradication(cities, total));
  }
  facts.push_back(kFacts.color_outbreaks_now(scale::kColorOutbreaksNow(infection.outbreaks_now)));
  facts.push_back(
      kFacts.color_outbreaks_soon(scale::kColorOutbreaksSoon(infection.outbreaks_soon)));
}

inline void InputEncoder::full_city(const Board& board, Color color, City city, Risk risk,
                                    Facts& facts) const {
  const ColorCubes& infection = cubes_[color];
  const Disease& disease = infection.disease;
  const Cities around = map_.neighbors(city) - infection.shielded;
  const int chained = (around & disease.full()).size();
  const int at_two = (around & disease.at_least[1]).size() - chained;
  facts.push_back(kFacts.chain(chained, at_two, scale::kChainRisk(risk.weighed(scale::kSoon))));

  const detail::OutbreakChain chain =
      detail::chain_from(map_, city, disease.full(), infection.shielded);
  const int spare_outbreaks = game_.variant().outbreak_limit - board.outbreaks - chain.outbreaks;
  const int spare_cubes = game_.variant().cubes - disease.total() - chain.cubes;
  const float pressing = risk.weighed(scale::kPressing);
  facts.push_back(kFacts.chain_size(chain.outbreaks - 1, scale::kCoarseRisk(risk.now),
                                    scale::kCoarseRisk(risk.next)));
  facts.push_back(kFacts.blast_margin(
      std::max(0, spare_outbreaks),
      std::max(0, spare_cubes + scale::kSupplyPerPlace) / scale::kSupplyPerPlace,
      scale::kCoarseRisk(pressing)));
}

// The mean way from a pawn to the colour's cities whose cards have been seen, as a place.
inline int InputEncoder::cover_by_pawns(Color color) const {
  const Cities hot = seen_ & map_.cities_of(color);
  int ways = 0;
  for (const City city : hot) ways += std::min(seats_[next_].ways[city], later_help_[city]);
  return detail::cover_place(ways, std::max(1, hot.size()));
}

// Of what `help` and `color_help` read, beside the view and the cubes. A way is cut off where the
// tables stop telling ways apart.
inline std::uint64_t InputEncoder::help_key(const Board& board, Color color, int cover) const {
  constexpr std::uint8_t kFar = kFacts.help.axes[3].size - 1;
  constexpr std::uint64_t kOddFactor = 0x9e3779b97f4a7c15U;
  const ColorCards& suit = cards_[color];
  const Ways& second = seats_[next_ + 1 == game_.seats() ? 0 : next_ + 1].ways;
  const Ways& medic = seats_[board.medic == kNobody ? next_ : board.medic].ways;
  const int lacking = board.cured.contains(color) ? 0 : suit.lacking[suit.collectors[0]];
  std::uint64_t key = SmallNumbers(1 + lacking, cover).word;
  for (const City city : board.diseases[color].at_least[1] & map_.cities_of(color)) {
    const SmallNumbers ways(std::min(later_help_[city], kFar),
                            std::min<int>(later_air_help_[city], kFar - 1),
                            std::min<int>(second[city], kFar - 1), std::min(medic[city], kFar));
    key = key * kOddFactor + ways.word;
  }
  return joined_keys(key, seats_[next_].air_key ^ (shield_ & map_.cities_of(color)).word());
}

inline void InputEncoder::help(const Board& board, Color color, Facts& facts) const {
  const Disease& disease = board.diseases[color];
  const SeatSummary& first = seats_[next_];
  const SeatSummary& second = seats_[next_ + 1 == game_.seats() ? 0 : next_ + 1];
  const int at_once = number(board.cured.contains(color) || board.medic == next_);
  for (const City city : disease.at_least[1] & map_.cities_of(color)) {
    const int full = number(disease.full().contains(city));
    const int urgency = urgency_[city];
    facts.push_back(kFacts.help(full, urgency, first.ways[city], later_help_[city]));
    facts.push_back(kFacts.help_by_air(full, urgency, first.air_ways[city], later_air_help_[city]));
    facts.push_back(kFacts.help_in_time(full + 2 * at_once, next_risk_[city], first.ways[city],
                                        second.ways[city]));
    facts.push_back(kFacts.help_from_station(full, urgency, routes_.to_station(city)));
    if (board.medic == kNobody) continue;
    facts.push_back(kFacts.medic_help(full, urgency, seats_[board.medic].ways[city]));
  }
}

inline void InputEncoder::color_help(const Board& board, Color color, int cover,
                                     Facts& facts) const {
  const Cities home = map_.cities_of(color);
  const int total = cubes_[color].total;
  if (!board.cured.contains(color)) {
    const ColorCards& suit = cards_[color];
    facts.push_back(kFacts.cure_in_sight(suit.lacking[suit.collectors[0]],
                                         total / scale::kCubesPerPlace,
                                         number(board.medic != kNobody)));
  }
  float kept_off = 0;
  for (const City city : shield_& home) kept_off += risks_[city].weighed(scale::kPressing);
  if (kept_off > 0) {
    facts.push_back(kFacts.shield_and_supply(
        scale::kKeptOff(kept_off), (game_.variant().cubes - total) / scale::kSupplyPerPlace));
  }
  if (const int hot = (seen_ & home).size(); hot > 0) {
    facts.push_back(kFacts.color_cover(total / scale::kCubesPerPlace,
                                       detail::cover_place(hot_ways_[color], hot), cover));
  }
}

}  // namespace kibitz::pandemic
