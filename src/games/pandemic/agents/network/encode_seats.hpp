#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "games/pandemic/agents/network/input_encoder.hpp"

// Where each pawn can go, and what it can do there.

namespace kibitz::pandemic {
namespace detail {

// Without a branch, so that a loop over all cities becomes a few vector instructions.
inline std::uint8_t if_within(std::uint8_t amount, std::uint8_t way, std::uint8_t limit) {
  return amount & (way <= limit ? 0xff : 0);
}

// By value, where std::max would keep such a loop from becoming one.
inline std::uint8_t most(std::uint8_t a, std::uint8_t b) { return a > b ? a : b; }
inline std::uint8_t less_by(std::uint8_t amount, std::uint8_t cost) {
  return most(amount, cost) - cost;
}

// One limit at a time: given several in one loop, GCC turns the comparisons back into branches.
inline ByCity<std::uint8_t> all_within(const ByCity<std::uint8_t>& amounts,
                                       const ByCity<std::uint8_t>& ways, std::uint8_t limit) {
  ByCity<std::uint8_t> kept;
  for (int city = 0; city < kMaxCities; ++city) {
    kept.data()[city] = if_within(amounts.data()[city], ways.data()[city], limit);
  }
  return kept;
}

inline int sum_within(const ByCity<std::uint8_t>& amounts, const ByCity<std::uint8_t>& ways,
                      std::uint8_t limit) {
  // As a sum of absolute differences, for which processors have one instruction.
  int sum = 0;
  for (int city = 0; city < kMaxCities; ++city) {
    const std::uint8_t amount = amounts.data()[city];
    const std::uint8_t beyond = amount & (ways.data()[city] <= limit ? 0 : 0xff);
    sum += std::abs(amount - beyond);
  }
  return sum;
}

inline void shorten(ByCity<std::uint8_t>& ways, const ByCity<std::uint8_t>& other,
                    std::uint8_t extra) {
  std::uint8_t* __restrict shortest = ways.data();
  for (int city = 0; city < kMaxCities; ++city) {
    const auto way = static_cast<std::uint8_t>(other.data()[city] + extra);
    shortest[city] = way < shortest[city] ? way : shortest[city];
  }
}

}  // namespace detail

inline void InputEncoder::measure_stations(const Board& board) {
  const bool new_stations = board.stations != routes_.stations();
  if (new_stations) {
    routes_ = Routes(map_, board.stations);
    const int total = detail::sum_within(routes_.to_stations(), off_map_, 0);
    station_spread_ = scale::kStationSpreadPlaces * total / map_.cities().size();
  }
  if (!new_stations && !fresh_) return;
  int total = 0;
  for (const Color color : map_.colors()) {
    hot_ways_[color] = 0;
    for (const City city : seen_& map_.cities_of(color))
      hot_ways_[color] += routes_.to_station(city);
    total += hot_ways_[color];
  }
  hot_spread_ = scale::kHotSpreadPlaces * total / std::max(1, seen_.size());
}

inline void InputEncoder::measure_ways(const Board& board) {
  measure_stations(board);
  later_help_.fill(kLongestWay);
  for (const Seat seat : game_.all_seats()) {
    SeatSummary& summary = seats_[seat];
    summary.city = board.pawns[seat];
    summary.tickets = board.hands[seat] & cured_cities_;
    std::uint64_t pawns =
        (number(board.roles[seat]) * kMaxPlayers + seat) << 8 | number(summary.city);
    for (const Seat other : seat == dispatcher_ ? game_.all_seats() : Seats()) {
      pawns = pawns << 8 | number(board.pawns[other]);
    }
    const std::uint64_t key =
        joined_keys(joined_keys(pawns, board.stations.word()), summary.tickets.word());
    if (std::exchange(summary.ways_key, key) != key) find_ways(board, seat);
    if (seat != next_) {
      detail::shorten(later_help_, summary.ways, static_cast<std::uint8_t>(summary.wait - 1));
    }
  }
}

// Ways count roads, shuttles, the Dispatcher's joins, and flights on cards of cured colours.
inline void InputEncoder::find_ways(const Board& board, Seat seat) {
  SeatSummary& summary = seats_[seat];
  int anywhere = kLongestWay;
  int to_station = routes_.to_station(summary.city);
  for (const City ticket : summary.tickets) {
    anywhere = std::min(anywhere, routes_.distance(summary.city, ticket) + 1);
    to_station = std::min(to_station, routes_.to_station(ticket) + 1);
  }
  summary.to_station = std::min(to_station, board.has(seat, Power::kBuildsFree) ? 1 : anywhere);
  if (board.has(seat, Power::kFliesFromStation) && summary.tickets.any()) {
    anywhere = std::min(anywhere, summary.to_station + 1);
  }
  routes_.distances(summary.city, static_cast<std::uint8_t>(anywhere), summary.ways);
  for (const City ticket : summary.tickets)
    detail::shorten(summary.ways, map_.distances(ticket), 1);
  for (const Seat other : seat == dispatcher_ ? game_.all_seats() : Seats()) {
    detail::shorten(summary.ways, map_.distances(board.pawns[other]), 1);
  }
  const int total = detail::sum_within(summary.ways, off_map_, 0);
  summary.reach =
      std::max(0, scale::kReachPlaces * total / map_.cities().size() - scale::kLeastReach);
}

// Air ways also spend the cards that their holder is not collecting.
inline void InputEncoder::add_flights(const Board& board) {
  later_air_help_.fill(kLongestWay);
  for (const Seat seat : game_.all_seats()) {
    SeatSummary& summary = seats_[seat];
    const Cities loose = board.hands[seat] - summary.collecting - summary.tickets;
    const std::uint64_t key = joined_keys(summary.ways_key, loose.word());
    summary.hand_key =
        joined_keys(joined_keys(loose.word(), turn_key_ + (board.events[seat].word() << 8 | seat)),
                    joined_keys(summary.tickets.word(), board.hands[seat].word()));
    if (std::exchange(summary.air_key, key) != key) {
      summary.air_ways = summary.ways;
      std::uint8_t anywhere = kLongestWay;
      for (const City card : loose) {
        detail::shorten(summary.air_ways, map_.distances(card), 1);
        anywhere = std::min<std::uint8_t>(anywhere, summary.ways[card] + 1);
      }
      if (loose.any() && board.has(seat, Power::kFliesFromStation)) {
        anywhere = std::min<std::uint8_t>(anywhere, summary.to_station + 1);
      }
      detail::shorten(summary.air_ways, Ways{}, anywhere);
    }
    if (seat != next_) {
      detail::shorten(later_air_help_, summary.air_ways,
                      static_cast<std::uint8_t>(summary.wait - 1));
    }
  }
}

inline void InputEncoder::seat_hand(const Board& board, Seat seat, Facts& facts) const {
  const SeatSummary& summary = seats_[seat];
  const Cities hand = board.hands[seat];
  const int role = number(board.roles[seat]);
  // The size of a hand that would have as much room under the default limit.
  const int size = std::max(0, board.hand_size(seat) + kHandLimit - game_.variant().hand_limit);
  facts.push_back(kFacts.role_and_wait(role, summary.wait));
  facts.push_back(kFacts.hand(number(draws_now(seat)), size, (hand & summary.collecting).size()));
  facts.push_back(kFacts.loose_cards(summary.tickets.size(),
                                     (hand - summary.tickets - summary.collecting).size()));
  for (const City card : hand) {
    facts.push_back(places_.cities[card].card[number(summary.collecting.contains(card))]);
  }
  facts.push_back(kFacts.own_turns_and_events(summary.turns, board.events[seat].size()));
}

inline int InputEncoder::way_to_partner(const Board& board, Seat seat) const {
  int way = kFacts.role_and_partner.axes[1].size - 1;
  for (const Seat other : game_.all_seats().without(seat)) {
    way = std::min<int>(way, seats_[seat].ways[board.pawns[other]]);
  }
  return way;
}

inline void InputEncoder::seat_place(const Board& board, Seat seat, int to_partner,
                                     Facts& facts) const {
  const SeatSummary& summary = seats_[seat];
  const int role = number(board.roles[seat]);
  facts.push_back(places_.cities[summary.city].pawn);
  facts.push_back(kFacts.role_and_station(role, routes_.to_station(summary.city)));
  facts.push_back(kFacts.reach(summary.reach));
  if (board.hands[seat].contains(summary.city)) {
    facts.push_back(kFacts.card_of_here(number(summary.tickets.contains(summary.city)) +
                                        2 * number(summary.collecting.contains(summary.city))));
  }
  facts.push_back(kFacts.role_and_partner(role, to_partner));
  facts.push_back(kFacts.set_and_station(summary.least_lacking, summary.to_station));
  if (summary.duty_way != Meeting::kNever) {
    facts.push_back(kFacts.duty(summary.duty_lacking, summary.duty_way));
  }
}

inline void InputEncoder::seat_threats(const Board& board, Seat seat, Facts& facts) const {
  const SeatSummary& summary = seats_[seat];
  for (std::uint8_t steps = 0; steps < static_cast<std::uint8_t>(kFacts.threat_within.axes[0].size);
       ++steps) {
    const scale::PointScale place{scale::kThreatSteps - scale::kCoarserPerStep * steps};
    const int threat = place(detail::sum_within(threat_, summary.ways, steps));
    facts.push_back(kFacts.threat_within(steps, threat, summary.wait));
  }
  for (std::uint8_t far = 0; far < static_cast<std::uint8_t>(kFacts.threat_by_air.axes[0].size);
       ++far) {
    const scale::PointScale place{scale::kAirThreatSteps - scale::kCoarserPerStep * far};
    const int threat = place(detail::sum_within(threat_, summary.air_ways, 1 + far));
    facts.push_back(kFacts.threat_by_air(far, threat, summary.wait));
  }
  facts.push_back(kFacts.heat_nearby(detail::sum_within(heat_, summary.ways, scale::kHeatWay) /
                                     scale::kHeatPointsPerPlace));

  Cities guarded = seat == board.specialist ? shield_ : Cities();
  if (seat == board.medic) guarded = cured_cities_ & Cities::of(summary.city);
  if (guarded.empty()) return;
  float now = 0;
  float later = 0;
  for (const City city : guarded) {
    now += risks_[city].now;
    later += risks_[city].weighed(scale::kAfterNextTurn);
  }
  facts.push_back(kFacts.shield(scale::kKeptOffNow(now), scale::kKeptOff(later), summary.wait));
}

inline void InputEncoder::seat_relief(const Board& board, Seat seat, Facts& facts) const {
  constexpr std::uint8_t kActionCost = scale::kPointsPerAction;
  const SeatSummary& summary = seats_[seat];
  const auto treated = [&](int times) {
    if (times > game_.variant().actions) return ByCity<std::uint8_t>{};
    return detail::all_within(relief_[(seat == board.medic ? kMaxCubesInCity : times) - 1],
                              summary.ways,
                              static_cast<std::uint8_t>(game_.variant().actions - times));
  };
  const ByCity<std::uint8_t> once = treated(1);
  const ByCity<std::uint8_t> twice = treated(2);
  const ByCity<std::uint8_t> thrice = treated(3);
  std::array<std::uint8_t, kMaxCities> gains;
  std::array<std::uint8_t, kMaxCities> nets;
  for (int city = 0; city < kMaxCities; ++city) {
    const std::uint8_t way = summary.ways.data()[city];
    const std::uint8_t one = once.data()[city];
    const std::uint8_t two = twice.data()[city];
    const std::uint8_t three = thrice.data()[city];
    const std::uint8_t more =
        detail::most(detail::less_by(two, kActionCost), detail::less_by(three, 2 * kActionCost));
    gains[city] = detail::most(one, detail::most(two, three));
    nets[city] = detail::less_by(detail::most(one, more), kActionCost * way);
  }
  std::uint8_t best = 0;
  std::uint8_t best_net = 0;
  std::uint16_t all_net = 0;
  for (int city = 0; city < kMaxCities; ++city) {
    best = detail::most(best, gains[city]);
    best_net = detail::most(best_net, nets[city]);
    all_net += nets[city];
  }
  facts.push_back(kFacts.best_relief(scale::kBestRelief(best), summary.wait));
  facts.push_back(kFacts.net_relief(scale::kBestRelief(best_net), summary.wait));
  facts.push_back(kFacts.all_relief(scale::kAllRelief(all_net), summary.wait));
}

}  // namespace kibitz::pandemic
