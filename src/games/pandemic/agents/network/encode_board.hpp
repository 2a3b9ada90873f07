#pragma once

#include <algorithm>
#include <array>

#include "games/pandemic/agents/network/encode_cards.hpp"
#include "games/pandemic/agents/network/encode_cubes.hpp"
#include "games/pandemic/agents/network/encode_seats.hpp"

// The work for each board. It is in headers so that the network's inner loop becomes one function.

namespace kibitz::pandemic {

inline void InputEncoder::prepare(const Board& board) {
  cured_cities_ = {};
  for (const Color color : board.cured) cured_cities_ |= map_.cities_of(color);
  measure_ways(board);
  count_cards(board);
  add_flights(board);
  note_cubes(board);
  fresh_ = false;
}

inline int InputEncoder::turns_place() const {
  return std::min(turns_,
                  scale::kLastTurns + (turns_ - scale::kLastTurns) / scale::kEarlyTurnsPerPlace);
}

inline void InputEncoder::whole(const Board& board, Facts& facts) const {
  float outbreaks_now = 0;
  float outbreaks_soon = 0;
  int full = 0;
  for (const Color color : map_.colors()) {
    outbreaks_now += cubes_[color].outbreaks_now;
    outbreaks_soon += cubes_[color].outbreaks_soon;
    full += board.diseases[color].full().size();
  }
  const int outbreaks = outbreaks_on_usual_track(game_, board);
  const int turns = turns_place();
  const int uncured = (map_.colors() - board.cured).size();
  facts.clear();
  for (const City city : board.stations) facts.push_back(places_.cities[city].station);
  facts.push_back(kFacts.coverage(board.stations.size() - 1,
                                  std::max(0, station_spread_ - scale::kLeastStationSpread)));
  facts.push_back(kFacts.hot_coverage(hot_spread_, turns_ / scale::kTurnsPerPhase));
  for (const Event event : events_held_) {
    facts.push_back(kFacts.event_held(
        number(event), (turns_ + scale::kTurnsPerPhase - 1) / scale::kTurnsPerPhase));
  }
  if (board.planner != kNobody) {
    for (const Event event : board.discarded_events) {
      facts.push_back(kFacts.event_to_store(number(event), number(board.stored_event.any())));
    }
  }
  facts.push_back(kFacts.lacking_and_turns(all_lacking_, turns));
  facts.push_back(kFacts.uncured_and_turns(uncured - 1, turns));
  if (const int more = uncured - kFacts.uncured_and_turns.axes[0].size; more > 0) {
    facts.push_back(kFacts.many_uncured(more - 1, all_lacking_ / 2, turns));
  }
  facts.push_back(kFacts.outbreaks_now(outbreaks, scale::kAllOutbreaksNow(outbreaks_now)));
  facts.push_back(kFacts.outbreaks_soon(outbreaks, scale::kAllOutbreaksSoon(outbreaks_soon)));
  facts.push_back(kFacts.all_cubes(board.cubes() / scale::kCubesPerPlace));
  facts.push_back(kFacts.full_and_eradicated(full, board.eradicated.size()));
}

template <class Sink>
void InputEncoder::describe(const Board& board, Sink& sink) {
  prepare(board);
  Facts facts;
  for (const Color color : map_.colors() - board.eradicated) {
    help(board, color, facts);
    sink.part(PartKind::kCubes, facts,
              FactGroup{joined_keys(cubes_[color].threat_key, cubes_[color].shielded.word()),
                        [&](Facts& group) { cubes(board, color, group); }});
  }
  for (const Color color : map_.colors() - board.cured) {
    const std::array<Seat, 2> collectors = cards(board, color, facts);
    const auto in_slot = [&](int slot) {
      return FactGroup{collector_key(color, slot, collectors[slot]), [&, slot](Facts& group) {
                         collector(board, color, slot, collectors[slot], group);
                       }};
    };
    sink.part(PartKind::kCards, facts, in_slot(0), in_slot(1));
  }
  for (const Seat seat : game_.all_seats()) {
    const SeatSummary& summary = seats_[seat];
    seat_partners(board, seat, facts);
    sink.part(PartKind::kSeat, facts,
              FactGroup{joined_keys(summary.air_key, threats_key_),
                        [&](Facts& group) {
                          seat_threats(board, seat, group);
                          seat_relief(board, seat, group);
                        }},
              FactGroup{joined_keys(summary.hand_key + board.events[seat].word(), turn_key_),
                        [&](Facts& group) { seat_hand(board, seat, group); }});
  }
  whole(board, facts);
  sink.part(PartKind::kWhole, facts);
}

}  // namespace kibitz::pandemic
