#include "games/pandemic/agents/network/input_encoder.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

// What each colour's cubes threaten, and who can get to them.

namespace kibitz::pandemic {
namespace {

enum PileClass : std::uint8_t { kRemoved, kDiscarded, kTopPile, kMiddlePile, kBottomPile };

struct OutbreakChain {
  int outbreaks = 0;
  int cubes = 0;
};

// Roughly what an outbreak would set off: a city that fills up on the way does not join the chain.
OutbreakChain chain_from(const Map& map, City start, Cities full, Cities shielded) {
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

}  // namespace

void InputEncoder::weigh_risks(const View& view) {
  const InfectionOdds outlook(game_, view);
  const bool ended = moment_ == Moment::kTurnEnd;
  for (Infection& infection : infections_) infection.draws = 0;
  const auto weigh = [&](Cities pile, int pile_class) {
    if (pile.empty()) return;
    const auto drawn = [&](int step) { return outlook.drawn[step][pile.first()]; };
    const Risk risk = ended ? Risk{drawn(0), drawn(1), drawn(2) + drawn(3), pile_class}
                            : Risk{0, drawn(0), drawn(1) + drawn(2), pile_class};
    const auto urgency = static_cast<std::uint8_t>(
        4 * std::sqrt(0.5F * risk.now + risk.next + 0.4F * risk.later) + 0.3F);
    const auto next_risk = static_cast<std::uint8_t>(root_bin(risk.next, 5.5F));
    for (const City city : pile) {
      risks_[city] = risk;
      urgency_[city] = urgency;
      next_risk_[city] = next_risk;
      heat_[city] = static_cast<std::uint8_t>(24 * (risk.now + risk.next + risk.later));
    }
    for (const Color color : map_.colors()) {
      infections_[color].draws += (risk.now + risk.next) * (pile & map_.cities_of(color)).size();
    }
  };
  Cities removed = map_.cities() - root_.infection_discards;
  weigh(root_.infection_discards, kDiscarded);
  upper_cards_ = 0;
  for (int pile = 0; pile < view.piles.count; ++pile) {
    const Cities cities = view.piles.from_bottom[pile];
    const int upper_class = pile + 1 == view.piles.count ? kTopPile : kMiddlePile;
    weigh(cities, pile == 0 ? kBottomPile : upper_class);
    upper_cards_ += pile == 0 ? 0 : cities.size();
    removed -= cities;
  }
  weigh(removed, kRemoved);
  seen_ = map_.cities() - removed - view.piles.from_bottom[0];
  top_pile_ = view.piles.count > 1 ? view.piles.from_bottom[view.piles.count - 1] : Cities();
}

// Returns the colours that differ from the last board's.
Colors InputEncoder::note_infections(const Board& board) {
  shield_ = {};
  if (board.specialist != kNobody) {
    const City post = board.pawns[board.specialist];
    shield_ = map_.neighbors(post).with(post);
  }
  Colors changed;
  for (const Color color : map_.colors()) {
    Infection& known = infections_[color];
    const Disease& disease = board.diseases[color];
    const Cities shielded = shield_ & disease.infected();
    const bool cured = board.cured.contains(color);
    if (!fresh_ && known.disease == disease && known.shielded == shielded && known.cured == cured) {
      continue;
    }
    for (const City city :
         (known.disease.infected() - disease.infected()) & map_.cities_of(color)) {
      rate_threat(city, 0, cured);
    }
    known = {disease, shielded, cured, known.draws};
    changed.insert(color);
  }
  return changed;
}

// Both are in rough points by the number of cubes, and grow with the city's risk.
void InputEncoder::rate_threat(City city, int cubes, bool cured) {
  constexpr std::array<float, 1 + kMaxCubesInCity> kThreat = {0, 3, 14, 44};
  constexpr std::array<float, 1 + kMaxCubesInCity> kBurden = {0, 5, 16, 40};
  const Risk& risk = risks_[city];
  threat_[city] =
      static_cast<std::uint8_t>(kThreat[cubes] * (0.3F + risk.now + risk.next + 0.5F * risk.later));
  const float weight = 0.3F + 0.3F * risk.now + risk.next + 0.6F * risk.later;
  for (int more = 0; more < kMaxCubesInCity; ++more) {
    const int left = cured ? 0 : std::max(0, cubes - 1 - more);
    relief_[more][city] = static_cast<std::uint8_t>((kBurden[cubes] - kBurden[left]) * weight);
  }
}

void InputEncoder::cubes(const Board& board, Color color, Facts& facts) {
  Infection& infection = infections_[color];
  const Disease& disease = infection.disease;
  const Cities home = map_.cities_of(color);
  const Cities at_two = disease.at_least[1] - disease.full();
  facts.clear();
  for (const City city : disease.infected() & home) {
    const int extra = disease.cubes(city) - 1;
    rate_threat(city, 1 + extra, infection.cured);
    Risk risk = risks_[city];
    if (infection.shielded.contains(city)) {
      risk.now = 0;
      if (board.specialist != next_) risk.next = 0;
    }
    facts.push_back(kFacts.city_risk(extra, root_bin(risk.now, 7.5F), root_bin(risk.next, 7.5F)));
    facts.push_back(kFacts.city_pile(extra, root_bin(risk.later, 7.5F), risk.pile));
    if (extra > 0) facts.push_back(kFacts.city_itself(extra - 1, number(city)));
    if (disease.full().contains(city)) {
      full_city(board, color, city, risk, facts);
      continue;
    }
    const Cities around = map_.neighbors(city);
    const int full = (around & disease.full()).size();
    if (extra + full == 0) continue;
    facts.push_back(kFacts.beside(extra, full, (around & at_two).size(), root_bin(risk.soon(), 5)));
    infection.outbreaks_soon += extra * (risk.now + risk.next) * risk.later;
  }
  for (const City city : disease.infected() - home) {
    facts.push_back(kFacts.stray_cubes(disease.cubes(city) - 1));
  }
  const int total = disease.total();
  const int left = game_.variant().cubes - total;
  facts.push_back(kFacts.cubes_color(number(color)));
  facts.push_back(kFacts.supply(number(infection.cured), left));
  facts.push_back(kFacts.supply_and_draws(left / 2, static_cast<int>(2 * infection.draws)));
  facts.push_back(kFacts.supply_and_spill(
      left, static_cast<int>(2 * (infection.spill + infection.draws) + 1) / 2));
  facts.push_back(kFacts.known_of_color(number(infection.cured), (seen_ & home).size(),
                                        (top_pile_ & home).size()));
  if (infection.cured) {
    const int cities = game_.variant().eradication ? disease.infected().size() : kMaxCities;
    facts.push_back(kFacts.near_eradication(cities, total));
  }
  facts.push_back(kFacts.color_outbreaks_now(root_bin(infection.outbreaks_now, 9)));
  facts.push_back(kFacts.color_outbreaks_soon(root_bin(infection.outbreaks_soon, 6)));
}

void InputEncoder::full_city(const Board& board, Color color, City city, Risk risk, Facts& facts) {
  Infection& infection = infections_[color];
  const Disease& disease = infection.disease;
  const Cities around = map_.neighbors(city) - infection.shielded;
  const int chained = (around & disease.full()).size();
  const int at_two = (around & disease.at_least[1]).size() - chained;
  facts.push_back(kFacts.chain(chained, at_two, root_bin(risk.soon(), 6)));

  const OutbreakChain chain = chain_from(map_, city, disease.full(), infection.shielded);
  const int spare_outbreaks = game_.variant().outbreak_limit - board.outbreaks - chain.outbreaks;
  const int spare_cubes = game_.variant().cubes - disease.total() - chain.cubes;
  const float pressing = risk.now + 0.5F * risk.next;
  facts.push_back(
      kFacts.chain_size(chain.outbreaks - 1, root_bin(risk.now, 5.5F), root_bin(risk.next, 5.5F)));
  facts.push_back(kFacts.blast_margin(std::max(0, spare_outbreaks),
                                      std::max(0, spare_cubes + 2) / 2, root_bin(pressing, 5.5F)));
  infection.spill += pressing * chain.cubes;
  infection.outbreaks_now += risk.now * chain.outbreaks;
  infection.outbreaks_soon += risk.soon() * (1 + chained);
}

void InputEncoder::help(const Board& board, Color color, Facts& facts) const {
  const Disease& disease = board.diseases[color];
  const Traveller& first = travellers_[next_];
  const Traveller& second = travellers_[next_ + 1 == game_.seats() ? 0 : next_ + 1];
  const int at_once = number(board.cured.contains(color) || board.medic == next_);
  facts.clear();
  for (const City city : disease.at_least[1] & map_.cities_of(color)) {
    const int full = number(disease.full().contains(city));
    const int urgency = urgency_[city];
    facts.push_back(kFacts.help(full, urgency, first.ways[city], later_help_[city]));
    facts.push_back(kFacts.help_by_air(full, urgency, first.air_ways[city], later_air_help_[city]));
    facts.push_back(kFacts.help_in_time(full + 2 * at_once, next_risk_[city], first.ways[city],
                                        second.ways[city]));
    facts.push_back(kFacts.help_from_station(full, urgency, routes_.to_station(city)));
    if (board.medic == kNobody) continue;
    facts.push_back(kFacts.medic_help(full, urgency, travellers_[board.medic].ways[city]));
  }
  color_help(board, color, facts);
}

void InputEncoder::color_help(const Board& board, Color color, Facts& facts) const {
  const Cities home = map_.cities_of(color);
  const int total = board.diseases[color].total();
  if (!board.cured.contains(color)) {
    const Collection& collection = collections_[color];
    facts.push_back(kFacts.cure_in_sight(collection.lacking[collection.collectors[0]], total / 3,
                                         number(board.medic != kNobody)));
  }
  float kept_off = 0;
  for (const City city : shield_& home) kept_off += risks_[city].now + 0.5F * risks_[city].next;
  if (kept_off > 0) {
    facts.push_back(
        kFacts.shield_and_supply(root_bin(kept_off, 4), (game_.variant().cubes - total) / 2));
  }
  const Cities hot = seen_ & home;
  if (hot.empty()) return;
  int from_stations = 0;
  int from_pawns = 0;
  for (const City city : hot) {
    from_stations += routes_.to_station(city);
    from_pawns += std::min(travellers_[next_].ways[city], later_help_[city]);
  }
  facts.push_back(kFacts.color_cover(total / 3, 3 * from_stations / (2 * hot.size()),
                                     3 * from_pawns / (2 * hot.size())));
}

}  // namespace kibitz::pandemic
