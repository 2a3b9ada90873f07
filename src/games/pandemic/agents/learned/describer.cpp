#include "games/pandemic/agents/learned/describer.hpp"

#include <cmath>
#include <utility>

#include "games/pandemic/agents/outlook.hpp"
#include "search/lanes.hpp"

namespace kibitz::pandemic {
namespace {

constexpr std::uint8_t kLongestWay = 12;

enum PileClass : std::uint8_t { kRemoved, kDiscarded, kTopPile, kMiddlePile, kBottomPile };

// Bins that are finer near 0, which keeps a bin of its own. `steps` of them lie below 1.
int root_bin(float amount, float steps) {
  return amount <= 1e-4F ? 0 : 1 + static_cast<int>(steps * std::sqrt(amount));
}

template <class Key>
int number(Key key) {
  return static_cast<int>(key);
}

int sum_within(const ByCity<std::uint8_t>& amounts, const ByCity<std::uint8_t>& ways,
               std::uint8_t limit) {
  std::uint16_t sum = 0;
  for (int city = 0; city < kMaxCities; ++city) {
    const std::uint8_t mask = ways.data()[city] <= limit ? 0xff : 0;
    sum += static_cast<std::uint8_t>(amounts.data()[city] & mask);
  }
  return sum;
}

void shorten(ByCity<std::uint8_t>& ways, const ByCity<std::uint8_t>& other, std::uint8_t extra) {
  Lanes shortest(ways);
  shortest.lower_to(other, extra);
  shortest.store(ways);
}

// 0 if the first mover can hand the card over in its own turn, 1 if the second can, else 2.
int meeting_timing(int first_way, int second_way) {
  if (second_way == 0 && first_way < kActionsPerTurn) return 0;
  return first_way <= kActionsPerTurn && second_way < kActionsPerTurn ? 1 : 2;
}

}  // namespace

Describer::Describer(const Pandemic& game) : game_(game), map_(game.map()), routes_(map_, {}) {
  for (const City city : map_.cities()) on_map_[city] = 0xff;
}

void Describer::look_at(const View& view, Moment moment) {
  root_ = view.board;
  moment_ = moment;
  fresh_ = true;
  const int seats = game_.seats();
  const int ended = moment == Moment::kTurnEnd ? 1 : 0;
  turns_ = draws_left(root_) + 1 - ended;
  next_ = static_cast<Seat>((root_.current + ended) % seats);
  researcher_ = dispatcher_ = kNobody;
  for (const Seat seat : game_.all_seats()) {
    Traveller& traveller = travellers_[seat];
    traveller.known = false;
    traveller.wait = seat - next_ + (seat < next_ ? seats : 0);
    traveller.turns = (turns_ - traveller.wait + seats - 1) / seats;
    const int draws = std::max(0, traveller.turns - (seat == root_.current ? 1 - ended : 1));
    traveller.draws = static_cast<float>(kCardsPerDraw * draws) / std::max<int>(1, root_.deck_size);
    if (root_.roles[seat] == Role::kResearcher) researcher_ = seat;
    if (root_.roles[seat] == Role::kDispatcher) dispatcher_ = seat;
  }
  weigh_risks(view);
}

void Describer::weigh_risks(const View& view) {
  const Outlook outlook(game_, view);
  const bool ended = moment_ == Moment::kTurnEnd;
  for (Infection& infection : infections_) infection.draws = 0;
  const auto weigh = [&](Cities pile, int pile_class) {
    if (pile.empty()) return;
    const auto drawn = [&](int step) { return outlook.drawn[step][pile.first()]; };
    const Risk risk = ended ? Risk{drawn(0), drawn(1), drawn(2) + drawn(3), pile_class}
                            : Risk{0, drawn(0), drawn(1) + drawn(2), pile_class};
    const auto urgency = static_cast<std::uint8_t>(
        4 * std::sqrt(0.5F * risk.now + risk.next + 0.4F * risk.later) + 0.3F);
    for (const City city : pile) {
      risks_[city] = risk;
      urgency_[city] = urgency;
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

void Describer::setting(Facts& facts) const {
  const EpidemicWindow window = game_.epidemic_window(root_);
  const int in_next_draw = std::clamp(kCardsPerDraw - window.safe, 0, window.cards);
  const float chance = in_next_draw == 0 ? 0 : static_cast<float>(in_next_draw) / window.cards;
  facts.clear();
  facts.push_back(kFacts.players_and_moment(game_.seats() - 2, number(moment_)));
  facts.push_back(kFacts.turns_left(turns_));
  facts.push_back(kFacts.epidemics_left_and_rate(game_.variant().epidemics - root_.epidemics,
                                                 infection_rate(root_.epidemics) - 2));
  facts.push_back(kFacts.epidemic_soon(root_bin(chance, 6.5F), window.safe / kCardsPerDraw));
  facts.push_back(kFacts.outbreaks(root_.outbreaks));
  for (const Seat seat : game_.all_seats()) {
    facts.push_back(kFacts.role_in_play(number(root_.roles[seat])));
  }
  facts.push_back(kFacts.events_to_come_and_passing(root_.undrawn_events.size(),
                                                    number(game_.variant().may_pass)));
  facts.push_back(kFacts.known_cards(root_.infection_discards.size() / 2, (upper_cards_ + 1) / 2));
}

Colors Describer::prepare(const Board& board) {
  cured_cities_ = {};
  for (const Color color : board.cured) cured_cities_ |= map_.cities_of(color);
  place_travellers(board);
  count_cards(board);
  add_flights(board);

  Cities shield;
  if (board.specialist != kNobody) {
    const City post = board.pawns[board.specialist];
    shield = map_.neighbors(post).with(post);
  }
  Colors changed;
  for (const Color color : map_.colors()) {
    Infection& known = infections_[color];
    const Disease& disease = board.diseases[color];
    const Cities shielded = shield & disease.infected();
    const bool cured = board.cured.contains(color);
    if (!fresh_ && known.disease == disease && known.shielded == shielded && known.cured == cured) {
      continue;
    }
    for (const City city : known.disease.infected() & map_.cities_of(color)) threat_[city] = 0;
    known = {disease, shielded, cured, known.draws, 0, 0};
    changed.insert(color);
  }
  fresh_ = false;
  return changed;
}

// Ways count roads, shuttles, the Dispatcher's joins, and flights on cards of cured colours.
void Describer::place_travellers(const Board& board) {
  const bool new_stations = board.stations != routes_.stations();
  if (new_stations) {
    routes_ = Routes(map_, board.stations);
    station_spread_ = 0;
    for (const City city : map_.cities()) station_spread_ += routes_.to_station(city);
    station_spread_ = 5 * station_spread_ / map_.cities().size();
  }
  if (new_stations || fresh_) {
    hot_spread_ = 0;
    for (const City city : seen_) hot_spread_ += routes_.to_station(city);
    hot_spread_ = 4 * hot_spread_ / std::max(1, seen_.size());
  }
  later_help_.fill(kLongestWay);
  for (const Seat seat : game_.all_seats()) {
    Traveller& traveller = travellers_[seat];
    const City here = board.pawns[seat];
    const Cities tickets = board.hands[seat] & cured_cities_;
    const bool expert = board.roles[seat] == Role::kOperationsExpert;
    const bool stale = !traveller.known || new_stations || seat == dispatcher_;
    if (stale || traveller.city != here || traveller.tickets != tickets) {
      traveller.known = true;
      traveller.city = here;
      traveller.tickets = tickets;
      int anywhere = kLongestWay;
      int to_station = routes_.to_station(here);
      for (const City ticket : tickets) {
        anywhere = std::min(anywhere, routes_.distance(here, ticket) + 1);
        to_station = std::min(to_station, routes_.to_station(ticket) + 1);
      }
      traveller.to_station = std::min(to_station, expert ? 1 : anywhere);
      if (expert && tickets.any()) anywhere = std::min(anywhere, traveller.to_station + 1);
      routes_.distances(here, static_cast<std::uint8_t>(anywhere), traveller.ways);
      for (const City ticket : tickets) shorten(traveller.ways, map_.distances(ticket), 1);
      for (const Seat other : seat == dispatcher_ ? game_.all_seats() : Seats()) {
        shorten(traveller.ways, map_.distances(board.pawns[other]), 1);
      }
      std::uint16_t total = 0;
      for (int city = 0; city < kMaxCities; ++city) {
        total += static_cast<std::uint8_t>(traveller.ways.data()[city] & on_map_.data()[city]);
      }
      traveller.reach = std::max(0, 3 * total / map_.cities().size() - 4);
    }
    if (seat != next_) {
      shorten(later_help_, traveller.ways, static_cast<std::uint8_t>(traveller.wait - 1));
    }
  }
}

void Describer::count_cards(const Board& board) {
  events_held_ = board.stored_event;
  for (const Seat seat : game_.all_seats()) {
    Traveller& traveller = travellers_[seat];
    traveller.collecting = {};
    traveller.least_lacking = kCardsForCure;
    traveller.duty_way = Meeting::kNever;
    events_held_ |= board.events[seat];
  }
  all_lacking_ = 0;
  if (fresh_) {
    // No hand can hold these, so each colour is counted again.
    for (Collection& collection : collections_) collection.hands[0] = Cities::below(kMaxCities);
  }
  for (const Color color : map_.colors() - board.cured) {
    Collection& collection = collections_[color];
    Cities changed;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const Cities cards = board.hands[seat] & map_.cities_of(color);
      changed |= cards ^ std::exchange(collection.hands[seat], cards);
    }
    if (changed.any()) choose_collectors(board, color);
    const int lacking = collection.lacking[collection.collectors[0]];
    Traveller& best = travellers_[collection.collectors[0]];
    best.collecting |= map_.cities_of(color);
    best.least_lacking = std::min(best.least_lacking, lacking);
    all_lacking_ += lacking;
  }
}

void Describer::add_flights(const Board& board) {
  later_air_help_.fill(kLongestWay);
  for (const Seat seat : game_.all_seats()) {
    Traveller& traveller = travellers_[seat];
    traveller.air_ways = traveller.ways;
    const Cities loose = board.hands[seat] - traveller.collecting - traveller.tickets;
    std::uint8_t anywhere = kLongestWay;
    for (const City card : loose) {
      shorten(traveller.air_ways, map_.distances(card), 1);
      anywhere = std::min<std::uint8_t>(anywhere, traveller.ways[card] + 1);
    }
    if (loose.any() && board.roles[seat] == Role::kOperationsExpert) {
      anywhere = std::min<std::uint8_t>(anywhere, traveller.to_station + 1);
    }
    shorten(traveller.air_ways, Ways{}, anywhere);
    if (seat != next_) {
      shorten(later_air_help_, traveller.air_ways, static_cast<std::uint8_t>(traveller.wait - 1));
    }
  }
}

void Describer::choose_collectors(const Board& board, Color color) {
  Collection& collection = collections_[color];
  const int offered = researcher_ == kNobody ? 0 : collection.hands[researcher_].size();
  // In half cards, with the Researcher's half way there. Among equals, the seat that draws more.
  std::array<int, kMaxPlayers> gap{};
  std::array<int, kMaxPlayers> order{};
  int fewest_needed = kCardsForCure;
  collection.held = 0;
  for (const Seat seat : game_.all_seats()) {
    const int held = collection.hands[seat].size();
    const int lacking = std::max(0, board.cards_for_cure(seat) - held);
    collection.held += held;
    collection.lacking[seat] = lacking;
    fewest_needed = std::min(fewest_needed, board.cards_for_cure(seat));
    gap[seat] = 2 * lacking - (seat == researcher_ ? 0 : std::min(offered, lacking));
    if (travellers_[seat].turns == 0) gap[seat] += 4 * kCardsForCure;
    const bool draws_now = moment_ == Moment::kTurnEnd && seat == board.current;
    order[seat] = 8 * gap[seat] + (draws_now ? 0 : 1 + travellers_[seat].wait);
  }
  const auto nearest = [&](Seats seats) {
    Seat best = seats.first();
    for (const Seat seat : seats) best = order[seat] < order[best] ? seat : best;
    return best;
  };
  const Seat best = nearest(game_.all_seats());
  collection.collectors = {best, nearest(game_.all_seats().without(best))};
  collection.tied = gap[best] == gap[collection.collectors[1]];
  collection.spare =
      collection.held + (board.undrawn & map_.cities_of(color)).size() - fewest_needed;
}

void Describer::cubes(const Board& board, Color color, Facts& facts) {
  constexpr std::array<float, kMaxCubesInCity> kThreatOfCubes = {3, 14, 44};
  Infection& infection = infections_[color];
  const Disease& disease = infection.disease;
  const Cities home = map_.cities_of(color);
  const Cities at_two = disease.at_least[1] - disease.full();
  facts.clear();
  for (const City city : disease.infected() & home) {
    const int extra = disease.cubes(city) - 1;
    Risk risk = risks_[city];
    threat_[city] = static_cast<std::uint8_t>(kThreatOfCubes[extra] *
                                              (0.3F + risk.now + risk.next + 0.5F * risk.later));
    if (infection.shielded.contains(city)) {
      risk.now = 0;
      if (board.specialist != next_) risk.next = 0;
    }
    facts.push_back(kFacts.city_risk(extra, root_bin(risk.now, 7.5F), root_bin(risk.next, 7.5F)));
    facts.push_back(kFacts.city_pile(extra, root_bin(risk.later, 7.5F), risk.pile));
    if (extra == 0) continue;
    facts.push_back(kFacts.city_itself(extra - 1, number(city)));
    if (extra == 1) {
      infection.outbreaks_soon += (risk.now + risk.next) * risk.later;
      continue;
    }
    const Cities around = map_.neighbors(city) - infection.shielded;
    const int chained = (around & disease.full()).size();
    const float soon = risk.now + risk.next + 0.5F * risk.later;
    facts.push_back(kFacts.chain(chained, (around & at_two).size(), root_bin(soon, 6)));
    infection.outbreaks_now += risk.now * (1 + chained);
    infection.outbreaks_soon += soon * (1 + chained);
  }
  for (const City city : disease.infected() - home) {
    facts.push_back(kFacts.stray_cubes(disease.cubes(city) - 1));
  }
  const int total = disease.total();
  const int left = game_.variant().cubes - total;
  facts.push_back(kFacts.cubes_color(number(color)));
  facts.push_back(kFacts.supply(number(infection.cured), left));
  facts.push_back(kFacts.supply_and_draws(left / 2, static_cast<int>(2 * infection.draws)));
  facts.push_back(kFacts.known_of_color(number(infection.cured), (seen_ & home).size(),
                                        (top_pile_ & home).size()));
  if (infection.cured) facts.push_back(kFacts.near_eradication(disease.infected().size(), total));
  facts.push_back(kFacts.color_outbreaks_now(root_bin(infection.outbreaks_now, 9)));
  facts.push_back(kFacts.color_outbreaks_soon(root_bin(infection.outbreaks_soon, 6)));
}

void Describer::help(const Board& board, Color color, Facts& facts) const {
  const Disease& disease = board.diseases[color];
  facts.clear();
  for (const City city : disease.at_least[1] & map_.cities_of(color)) {
    const int full = number(disease.full().contains(city));
    facts.push_back(
        kFacts.help(full, urgency_[city], travellers_[next_].ways[city], later_help_[city]));
    facts.push_back(kFacts.help_by_air(full, urgency_[city], travellers_[next_].air_ways[city],
                                       later_air_help_[city]));
    if (board.medic == kNobody) continue;
    facts.push_back(kFacts.medic_help(full, urgency_[city], travellers_[board.medic].ways[city]));
  }
}

Describer::Meeting Describer::easiest_meeting(Color color, Seat collector) const {
  const Collection& collection = collections_[color];
  Meeting easiest;
  if (collection.lacking[collector] == 0) return easiest;
  const Traveller& own = travellers_[collector];
  for (const Seat holder : game_.all_seats().without(collector)) {
    if (holder == researcher_) continue;
    const Traveller& other = travellers_[holder];
    const Ways& first = own.wait < other.wait ? own.ways : other.ways;
    const Ways& second = own.wait < other.wait ? other.ways : own.ways;
    for (const City card : collection.hands[holder]) {
      const int effort = first[card] + second[card] + 2 * meeting_timing(first[card], second[card]);
      easiest.next_effort = std::min(easiest.next_effort, std::max(effort, easiest.effort));
      if (effort < easiest.effort) easiest = {effort, easiest.next_effort, card, holder};
    }
  }
  return easiest;
}

void Describer::collector(const Board& board, Color color, int slot, Seat seat,
                          Facts& facts) const {
  const Collection& collection = collections_[color];
  const Traveller& traveller = travellers_[seat];
  const Cities home = map_.cities_of(color);
  const int lacking = collection.lacking[seat];
  const float expected = traveller.draws * (board.undrawn & home).size();
  const int crowding = (board.hands[seat] & (traveller.collecting - home)).size();
  const int to_station = (board.hands[seat] - home).contains(traveller.city)
                             ? std::min(traveller.to_station, 1)
                             : traveller.to_station;
  facts.push_back(kFacts.lacks_and_expects(slot, lacking, root_bin(expected, 5.5F)));
  facts.push_back(
      kFacts.lacks_and_others_hold(slot, lacking, collection.held - collection.hands[seat].size()));
  facts.push_back(kFacts.lacks_and_station(slot, lacking, to_station, traveller.wait));
  facts.push_back(kFacts.lacks_and_turns(slot, lacking, traveller.turns));
  facts.push_back(kFacts.lacks_and_crowding(slot, lacking, crowding));
  facts.push_back(kFacts.collector_role(slot, number(board.roles[seat])));
  if (lacking == 0 || researcher_ == kNobody || researcher_ == seat) return;
  const int offered = collection.hands[researcher_].size();
  if (offered == 0) return;
  const Traveller& researcher = travellers_[researcher_];
  const bool own_first = traveller.wait < researcher.wait;
  const int way = own_first ? traveller.ways[researcher.city] : researcher.ways[traveller.city];
  facts.push_back(kFacts.researcher_offers(slot, lacking - 1, offered - 1, way));
  facts.push_back(kFacts.researcher_time(slot, std::min(traveller.wait, researcher.wait),
                                         number(own_first), way));
}

void Describer::meeting(Color color, int slot, Seat seat, const Meeting& meeting, Facts& facts) {
  if (meeting.effort == Meeting::kNever) return;
  const int lacking = collections_[color].lacking[seat] - 1;
  Traveller& own = travellers_[seat];
  Traveller& other = travellers_[meeting.holder];
  const int first = (own.wait < other.wait ? own : other).ways[meeting.city];
  const int second = (own.wait < other.wait ? other : own).ways[meeting.city];
  const int timing = meeting_timing(first, second);
  facts.push_back(kFacts.meeting(slot, lacking, first, second));
  facts.push_back(kFacts.meeting_time(slot, own.wait, other.wait, timing));
  facts.push_back(
      kFacts.meeting_and_station(slot, lacking, routes_.to_station(meeting.city), timing));
  if (dispatcher_ != kNobody) {
    facts.push_back(kFacts.meeting_by_dispatch(slot, lacking, std::min(first, second),
                                               travellers_[dispatcher_].wait));
  }
  if (meeting.next_effort != Meeting::kNever) {
    facts.push_back(kFacts.next_meeting(slot, lacking, meeting.next_effort));
  }
  if (slot > 0 || timing == 2) return;
  for (Traveller* traveller : {&own, &other}) {
    if (traveller->duty_way != Meeting::kNever && traveller->duty_lacking <= lacking) continue;
    traveller->duty_lacking = lacking;
    traveller->duty_way = traveller->ways[meeting.city];
  }
}

void Describer::cards(const Board& board, Color color, Facts& facts) {
  const Collection& collection = collections_[color];
  auto [best, second] = collection.collectors;
  facts.clear();
  facts.push_back(kFacts.cards_color(number(color)));
  facts.push_back(kFacts.undrawn_and_spare((board.undrawn & map_.cities_of(color)).size(),
                                           std::max(0, collection.spare + 1)));
  facts.push_back(kFacts.other_colors((map_.colors() - board.cured).size() - 1,
                                      all_lacking_ - collection.lacking[best]));
  facts.push_back(kFacts.travel_events(number(events_held_.contains(Event::kAirlift)),
                                       number(events_held_.contains(Event::kGovernmentGrant))));
  for (const Seat seat : game_.all_seats()) {
    facts.push_back(kFacts.seat_lacks(travellers_[seat].wait, collection.lacking[seat]));
  }
  std::array meetings = {easiest_meeting(color, best), easiest_meeting(color, second)};
  if (collection.tied && meetings[1].effort < meetings[0].effort) {
    std::swap(best, second);
    std::swap(meetings[0], meetings[1]);
  }
  facts.push_back(kFacts.both_lack(collection.lacking[best], collection.lacking[second]));
  collector(board, color, 0, best, facts);
  meeting(color, 0, best, meetings[0], facts);
  collector(board, color, 1, second, facts);
  meeting(color, 1, second, meetings[1], facts);
}

void Describer::seat(const Board& board, Seat seat, Facts& facts) const {
  const Traveller& traveller = travellers_[seat];
  const Cities hand = board.hands[seat];
  const int role = number(board.roles[seat]);
  const bool draws_now = moment_ == Moment::kTurnEnd && seat == board.current;
  int to_partner = kLongestWay;
  for (const Seat other : game_.all_seats().without(seat)) {
    to_partner = std::min<int>(to_partner, traveller.ways[board.pawns[other]]);
  }
  facts.clear();
  facts.push_back(kFacts.role_and_wait(role, traveller.wait));
  facts.push_back(kFacts.pawn_city(number(traveller.city)));
  facts.push_back(
      kFacts.hand(number(draws_now), board.hand_size(seat), (hand & traveller.collecting).size()));
  facts.push_back(kFacts.loose_cards(traveller.tickets.size(),
                                     (hand - traveller.tickets - traveller.collecting).size()));
  facts.push_back(kFacts.role_and_station(role, routes_.to_station(traveller.city)));
  for (std::uint8_t steps = 0; steps < kActionsPerTurn; ++steps) {
    const auto threat = static_cast<float>(sum_within(threat_, traveller.ways, steps));
    const int bin = static_cast<int>(std::sqrt(threat) * (1.25F - 0.2F * steps));
    facts.push_back(kFacts.threat_within(steps, bin, traveller.wait));
  }
  for (std::uint8_t far = 0; far < 2; ++far) {
    const auto threat = static_cast<float>(sum_within(threat_, traveller.air_ways, 1 + far));
    const int bin = static_cast<int>(std::sqrt(threat) * (0.9F - 0.2F * far));
    facts.push_back(kFacts.threat_by_air(far, bin, traveller.wait));
  }
  facts.push_back(kFacts.heat_nearby(sum_within(heat_, traveller.ways, 2) / 16));
  facts.push_back(kFacts.reach(traveller.reach));
  facts.push_back(kFacts.role_and_partner(role, to_partner));
  facts.push_back(kFacts.set_and_station(traveller.least_lacking, traveller.to_station));
  if (traveller.duty_way != Meeting::kNever) {
    facts.push_back(kFacts.duty(traveller.duty_lacking, traveller.duty_way));
  }
  if (hand.contains(traveller.city)) {
    facts.push_back(kFacts.card_of_here(number(traveller.tickets.contains(traveller.city)) +
                                        2 * number(traveller.collecting.contains(traveller.city))));
  }
  facts.push_back(kFacts.own_turns_and_events(traveller.turns, board.events[seat].size()));
}

void Describer::whole(const Board& board, Facts& facts) const {
  float outbreaks_now = 0;
  float outbreaks_soon = 0;
  int full = 0;
  for (const Color color : map_.colors()) {
    outbreaks_now += infections_[color].outbreaks_now;
    outbreaks_soon += infections_[color].outbreaks_soon;
    full += board.diseases[color].full().size();
  }
  // Each of the last turns counts; earlier ones count in threes.
  const int turns = std::min(turns_, 8 + (turns_ - 8) / 3);
  facts.clear();
  for (const City city : board.stations) facts.push_back(kFacts.station_city(number(city)));
  facts.push_back(kFacts.coverage(board.stations.size() - 1, std::max(0, station_spread_ - 6)));
  facts.push_back(kFacts.hot_coverage(hot_spread_, turns_ / 4));
  for (const Event event : events_held_) {
    facts.push_back(kFacts.event_held(number(event), (turns_ + 3) / 4));
  }
  if (board.planner != kNobody) {
    for (const Event event : board.discarded_events) {
      facts.push_back(kFacts.event_to_store(number(event), number(board.stored_event.any())));
    }
  }
  facts.push_back(kFacts.lacking_and_turns(all_lacking_, turns));
  facts.push_back(kFacts.uncured_and_turns((map_.colors() - board.cured).size() - 1, turns));
  facts.push_back(kFacts.outbreaks_now(board.outbreaks, root_bin(outbreaks_now, 8)));
  facts.push_back(kFacts.outbreaks_soon(board.outbreaks, root_bin(outbreaks_soon, 5)));
  facts.push_back(kFacts.all_cubes(board.cubes() / 3));
  facts.push_back(kFacts.full_and_eradicated(full, board.eradicated.size()));
}

}  // namespace kibitz::pandemic
