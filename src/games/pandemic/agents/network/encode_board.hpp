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
void InputEncoder::describe_cubes(const Board& board, Color color, Sink& sink) {
  const int cover = cover_by_pawns(color);
  sink.part(PartKind::kCubes,
            FactGroup{help_key(board, color, cover),
                      [&](Facts& facts) {
                        help(board, color, facts);
                        color_help(board, color, cover, facts);
                      }},
            FactGroup{joined_keys(cubes_[color].threat_key, cubes_[color].shielded.word()),
                      [&](Facts& facts) { cubes(board, color, facts); }});
}

template <class Sink>
void InputEncoder::describe_cards(const Board& board, Color color, Sink& sink) {
  const Errands both = errands(board, color);
  note_duty(color, both[0]);
  const int cubes = cubes_[color].total / scale::kCubesPerPlace;
  const auto list_errands = [&](Facts& facts) {
    facts.push_back(kFacts.lacks_and_cubes(cards_[color].lacking[both[0].seat], cubes,
                                           (seen_ & map_.cities_of(color)).size()));
    for (const int slot : {0, 1}) {
      cure_site(color, slot, both[slot], facts);
      meeting(color, slot, both[slot], facts);
      researcher_offer(color, slot, both[slot].seat, facts);
    }
  };
  const std::uint64_t key = joined_keys(errand_key(color, both[0]), errand_key(color, both[1]));
  sink.part(PartKind::kCards, FactGroup{key + cubes, list_errands},
            FactGroup{cards_key(board, color, both),
                      [&](Facts& facts) { cards(board, color, both, facts); }});
}

template <class Sink>
void InputEncoder::describe_seat(const Board& board, Seat seat, Sink& sink) {
  const SeatSummary& summary = seats_[seat];
  const int to_partner = way_to_partner(board, seat);
  SmallNumbers key(to_partner, summary.least_lacking);
  if (summary.duty_way != Meeting::kNever)
    key.add(1 + summary.duty_lacking, summary.duty_way, 0, 0);
  sink.part(PartKind::kSeat,
            FactGroup{key.word, [&](Facts& facts) { seat_place(board, seat, to_partner, facts); }},
            FactGroup{joined_keys(summary.air_key, threats_key_),
                      [&](Facts& facts) {
                        seat_threats(board, seat, facts);
                        seat_relief(board, seat, facts);
                      }},
            FactGroup{summary.hand_key, [&](Facts& facts) { seat_hand(board, seat, facts); }});
}

template <class Sink>
void InputEncoder::describe(const Board& board, Sink& sink) {
  prepare(board);
  for (const Color color : map_.colors() - board.eradicated) describe_cubes(board, color, sink);
  for (const Color color : map_.colors() - board.cured) describe_cards(board, color, sink);
  for (const Seat seat : game_.all_seats()) describe_seat(board, seat, sink);
  Cities shielded;
  for (const Color color : map_.colors()) shielded |= cubes_[color].shielded;
  const SmallNumbers few(all_lacking_, events_held_.word(), board.discarded_events.word(),
                         board.stored_event.word(), board.eradicated.word());
  const std::uint64_t key = joined_keys(joined_keys(few.word, board.stations.word()),
                                        joined_keys(threats_key_, shielded.word()));
  sink.part(PartKind::kWhole, FactGroup{key, [&](Facts& facts) { whole(board, facts); }});
}

}  // namespace kibitz::pandemic
