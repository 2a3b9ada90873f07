#include "games/pandemic/agents/network/input_encoder.hpp"
#include "nn/lanes.hpp"

// Where each pawn can go, and what it can do there.

namespace kibitz::pandemic {
namespace {

// Without a branch, so that a loop over all cities becomes a few vector instructions.
std::uint8_t if_within(std::uint8_t amount, std::uint8_t way, std::uint8_t limit) {
  return amount & (way <= limit ? 0xff : 0);
}

// By value, where std::max would keep such a loop from becoming one.
std::uint8_t most(std::uint8_t a, std::uint8_t b) { return a > b ? a : b; }
std::uint8_t less_by(std::uint8_t amount, std::uint8_t cost) { return most(amount, cost) - cost; }

// One limit at a time: given several in one loop, GCC turns the comparisons back into branches.
ByCity<std::uint8_t> all_within(const ByCity<std::uint8_t>& amounts,
                                const ByCity<std::uint8_t>& ways, std::uint8_t limit) {
  ByCity<std::uint8_t> kept;
  for (int city = 0; city < kMaxCities; ++city) {
    kept.data()[city] = if_within(amounts.data()[city], ways.data()[city], limit);
  }
  return kept;
}

int sum_within(const ByCity<std::uint8_t>& amounts, const ByCity<std::uint8_t>& ways,
               std::uint8_t limit) {
  std::uint16_t sum = 0;
  for (int city = 0; city < kMaxCities; ++city) {
    sum += if_within(amounts.data()[city], ways.data()[city], limit);
  }
  return sum;
}

int root_of(int amount, float scale) {
  return static_cast<int>(scale * std::sqrt(static_cast<float>(amount)));
}

void shorten(ByCity<std::uint8_t>& ways, const ByCity<std::uint8_t>& other, std::uint8_t extra) {
  Lanes shortest(ways);
  shortest.lower_to(other, extra);
  shortest.store(ways);
}

}  // namespace

// Ways count roads, shuttles, the Dispatcher's joins, and flights on cards of cured colours.
void InputEncoder::place_travellers(const Board& board) {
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
    const bool expert = board.has(seat, Power::kBuildsFree);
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

void InputEncoder::add_flights(const Board& board) {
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
    if (loose.any() && board.has(seat, Power::kFliesFromStation)) {
      anywhere = std::min<std::uint8_t>(anywhere, traveller.to_station + 1);
    }
    shorten(traveller.air_ways, Ways{}, anywhere);
    if (seat != next_) {
      shorten(later_air_help_, traveller.air_ways, static_cast<std::uint8_t>(traveller.wait - 1));
    }
  }
}

void InputEncoder::seat(const Board& board, Seat seat, Facts& facts) const {
  const Traveller& traveller = travellers_[seat];
  const Cities hand = board.hands[seat];
  const int role = number(board.roles[seat]);
  const int room = game_.variant().hand_limit - board.hand_size(seat);
  int to_partner = kLongestWay;
  for (const Seat other : game_.all_seats().without(seat)) {
    to_partner = std::min<int>(to_partner, traveller.ways[board.pawns[other]]);
  }
  facts.clear();
  facts.push_back(kFacts.role_and_wait(role, traveller.wait));
  facts.push_back(kFacts.pawn_city(number(traveller.city)));
  facts.push_back(kFacts.hand(number(draws_now(seat)), std::max(0, kHandLimit - room),
                              (hand & traveller.collecting).size()));
  facts.push_back(kFacts.loose_cards(traveller.tickets.size(),
                                     (hand - traveller.tickets - traveller.collecting).size()));
  facts.push_back(kFacts.role_and_station(role, routes_.to_station(traveller.city)));
  seat_threats(board, seat, facts);
  seat_relief(board, seat, facts);
  facts.push_back(kFacts.reach(traveller.reach));
  facts.push_back(kFacts.role_and_partner(role, to_partner));
  facts.push_back(kFacts.set_and_station(traveller.least_lacking, traveller.to_station));
  if (traveller.duty_way != Meeting::kNever) {
    facts.push_back(kFacts.duty(traveller.duty_lacking, traveller.duty_way));
  }
  for (const City card : hand) {
    facts.push_back(kFacts.card_in_hand(number(traveller.collecting.contains(card)), number(card)));
  }
  if (hand.contains(traveller.city)) {
    facts.push_back(kFacts.card_of_here(number(traveller.tickets.contains(traveller.city)) +
                                        2 * number(traveller.collecting.contains(traveller.city))));
  }
  facts.push_back(kFacts.own_turns_and_events(traveller.turns, board.events[seat].size()));
}

void InputEncoder::seat_threats(const Board& board, Seat seat, Facts& facts) const {
  const Traveller& traveller = travellers_[seat];
  for (std::uint8_t steps = 0; steps < kFacts.threat_within.axes[0].size; ++steps) {
    const int threat = root_of(sum_within(threat_, traveller.ways, steps), 1.25F - 0.2F * steps);
    facts.push_back(kFacts.threat_within(steps, threat, traveller.wait));
  }
  for (std::uint8_t far = 0; far < 2; ++far) {
    const int threat = root_of(sum_within(threat_, traveller.air_ways, 1 + far), 0.9F - 0.2F * far);
    facts.push_back(kFacts.threat_by_air(far, threat, traveller.wait));
  }
  facts.push_back(kFacts.heat_nearby(sum_within(heat_, traveller.ways, 2) / 16));

  Cities guarded = seat == board.specialist ? shield_ : Cities();
  if (seat == board.medic) guarded = cured_cities_ & Cities::of(traveller.city);
  if (guarded.empty()) return;
  float now = 0;
  float later = 0;
  for (const City city : guarded) {
    now += risks_[city].now;
    later += risks_[city].next + 0.5F * risks_[city].later;
  }
  facts.push_back(kFacts.shield(root_bin(now, 6), root_bin(later, 4), traveller.wait));
}

void InputEncoder::seat_relief(const Board& board, Seat seat, Facts& facts) const {
  constexpr std::uint8_t kActionCost = 3;
  const Traveller& traveller = travellers_[seat];
  const auto treated = [&](int times) {
    if (times > game_.variant().actions) return ByCity<std::uint8_t>{};
    return all_within(relief_[(seat == board.medic ? kMaxCubesInCity : times) - 1], traveller.ways,
                      static_cast<std::uint8_t>(game_.variant().actions - times));
  };
  const ByCity<std::uint8_t> once = treated(1);
  const ByCity<std::uint8_t> twice = treated(2);
  const ByCity<std::uint8_t> thrice = treated(3);
  std::array<std::uint8_t, kMaxCities> gains;
  std::array<std::uint8_t, kMaxCities> nets;
  for (int city = 0; city < kMaxCities; ++city) {
    const std::uint8_t way = traveller.ways.data()[city];
    const std::uint8_t one = once.data()[city];
    const std::uint8_t two = twice.data()[city];
    const std::uint8_t three = thrice.data()[city];
    const std::uint8_t more = most(less_by(two, kActionCost), less_by(three, 2 * kActionCost));
    gains[city] = most(one, most(two, three));
    nets[city] = less_by(most(one, more), kActionCost * way);
  }
  std::uint8_t best = 0;
  std::uint8_t best_net = 0;
  std::uint16_t all_net = 0;
  for (int city = 0; city < kMaxCities; ++city) {
    best = most(best, gains[city]);
    best_net = most(best_net, nets[city]);
    all_net += nets[city];
  }
  facts.push_back(kFacts.best_relief(root_of(best, 1.5F), traveller.wait));
  facts.push_back(kFacts.net_relief(root_of(best_net, 1.5F), traveller.wait));
  facts.push_back(kFacts.all_relief(root_of(all_net, 1.1F), traveller.wait));
}

}  // namespace kibitz::pandemic
