#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "games/pandemic/agents/network/input_encoder.hpp"

// Who is collecting each colour, and how the cards can reach them.

namespace kibitz::pandemic {
namespace detail {

// The timing of a meeting that takes more than one round.
inline constexpr int kSlowMeeting = 2;
// As much effort as this many steps for each degree of worse timing.
inline constexpr int kEffortPerTiming = 2;

// 0 if the first mover can hand the card over in its own turn, 1 if the second can, else 2.
inline int meeting_timing(int first_way, int second_way, int actions) {
  if (second_way == 0 && first_way < actions) return 0;
  return first_way <= actions && second_way < actions ? 1 : kSlowMeeting;
}

// 0 if a card's holder stands at the meeting, 1 if it can be there before the collector's turn, 2
// if it can go there and give the card in one turn, else 3.
inline int holder_readiness(int way, bool moves_first, int actions) {
  if (way == 0) return 0;
  if (moves_first && way <= actions) return 1;
  return way < actions ? 2 : 3;
}

}  // namespace detail

inline void InputEncoder::count_cards(const Board& board) {
  events_held_ = board.stored_event;
  for (const Seat seat : game_.all_seats()) {
    SeatSummary& summary = seats_[seat];
    summary.collecting = {};
    summary.least_lacking = board.cure_cards;
    summary.duty_way = Meeting::kNever;
    events_held_ |= board.events[seat];
  }
  all_lacking_ = 0;
  if (fresh_) {
    // No hand can hold these, so each colour is counted again.
    for (ColorCards& suit : cards_) suit.hands[0] = Cities::below(kMaxCities);
  }
  for (const Color color : map_.colors() - board.cured) {
    ColorCards& suit = cards_[color];
    Cities changed;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const Cities held = board.hands[seat] & map_.cities_of(color);
      changed |= held ^ std::exchange(suit.hands[seat], held);
    }
    if (changed.any()) recall_collectors(board, color);
    const int lacking = suit.lacking[suit.collectors[0]];
    SeatSummary& best = seats_[suit.collectors[0]];
    best.collecting |= map_.cities_of(color);
    best.least_lacking = std::min(best.least_lacking, lacking);
    all_lacking_ += lacking;
  }
}

inline void InputEncoder::recall_collectors(const Board& board, Color color) {
  ColorCards& suit = cards_[color];
  suit.key = turn_key_ + (number(color) << 8 | (board.undrawn & map_.cities_of(color)).size());
  for (const Seat seat : game_.all_seats()) {
    suit.key = joined_keys(suit.key, suit.hands[seat].word());
  }
  ColorCards& kept = kept_cards_[suit.key % kept_cards_.size()];
  if (kept.key == suit.key) {
    suit = kept;
    return;
  }
  choose_collectors(board, color);
  kept = suit;
}

inline void InputEncoder::choose_collectors(const Board& board, Color color) {
  ColorCards& suit = cards_[color];
  const int offered = researcher_ == kNobody ? 0 : suit.hands[researcher_].size();
  // A seat that has no turn left is further off than any other, by this for each card of a cure.
  constexpr int kNoTurnLeft = 4;
  // In half cards, with the Researcher's half way there. Among equals, the seat that draws more.
  std::array<int, kMaxPlayers> gap{};
  std::array<int, kMaxPlayers> order{};
  int fewest_needed = board.cure_cards;
  suit.held = 0;
  suit.givers = {};
  for (const Seat seat : game_.all_seats()) {
    const int held = suit.hands[seat].size();
    const int lacking = std::max(0, board.cards_for_cure(seat) - held);
    suit.held += held;
    suit.givers |= held > 0 && seat != researcher_ ? Seats::of(seat) : Seats();
    suit.lacking[seat] = lacking;
    fewest_needed = std::min(fewest_needed, board.cards_for_cure(seat));
    gap[seat] = 2 * lacking - (seat == researcher_ ? 0 : std::min(offered, lacking));
    if (seats_[seat].turns == 0) gap[seat] += kNoTurnLeft * board.cure_cards;
    order[seat] = (1 + kMaxPlayers) * gap[seat] + (draws_now(seat) ? 0 : 1 + seats_[seat].wait);
  }
  const auto nearest = [&](Seats seats) {
    Seat best = seats.first();
    for (const Seat seat : seats) best = order[seat] < order[best] ? seat : best;
    return best;
  };
  const Seat best = nearest(game_.all_seats());
  suit.collectors = {best, game_.seats() == 1 ? best : nearest(game_.all_seats().without(best))};
  suit.tied = gap[best] == gap[suit.collectors[1]];
  suit.spare = suit.held + (board.undrawn & map_.cities_of(color)).size() - fewest_needed;
}

inline void InputEncoder::rate_meetings() {
  for (int first = 0; first <= kLongestWay; ++first) {
    for (int second = 0; second <= kLongestWay; ++second) {
      const int timing = detail::meeting_timing(first, second, game_.variant().actions);
      efforts_[first][second] =
          static_cast<std::uint8_t>(first + second + detail::kEffortPerTiming * timing);
    }
  }
}

// Effort, holder and city are the bytes of one number, so that finding the least takes no branch.
inline InputEncoder::Meeting InputEncoder::easiest_meeting(Color color, Seat collector) const {
  const ColorCards& suit = cards_[color];
  const SeatSummary& own = seats_[collector];
  int least = Meeting::kNever << 16;
  int next = least;
  for (const Seat holder :
       suit.lacking[collector] == 0 ? Seats() : suit.givers.without(collector)) {
    const SeatSummary& other = seats_[holder];
    const Ways& first = own.wait < other.wait ? own.ways : other.ways;
    const Ways& second = own.wait < other.wait ? other.ways : own.ways;
    for (const City card : suit.hands[holder]) {
      const int meeting = efforts_[first[card]][second[card]] << 16 | holder << 8 | number(card);
      const int both = least ^ meeting;
      least = std::min(least, meeting);
      next = std::min(next, least ^ both);
    }
  }
  return {least >> 16, next >> 16, static_cast<City>(least & 0xff), static_cast<Seat>(least >> 8)};
}

inline InputEncoder::Errands InputEncoder::errands(const Board& board, Color color) const {
  const ColorCards& suit = cards_[color];
  const auto errand_of = [&](Seat seat) {
    const SeatSummary& summary = seats_[seat];
    Errand errand{seat, easiest_meeting(color, seat)};
    const Cities others = board.hands[seat] - map_.cities_of(color);
    const int farthest =
        others.contains(summary.city) ? 1 : kFacts.lacks_and_station.axes[2].size - 1;
    errand.to_station = std::min(summary.to_station, farthest);
    errand.to_site = errand.to_station;
    if (suit.lacking[seat] < kFacts.lacks_and_site.axes[1].size) {
      for (const City card : others)
        errand.to_site = std::min(errand.to_site, summary.ways[card] + 1);
    }
    return errand;
  };
  Errands both = {errand_of(suit.collectors[0]), errand_of(suit.collectors[1])};
  if (suit.tied && both[1].meeting.effort < both[0].meeting.effort) std::swap(both[0], both[1]);
  return both;
}

inline void InputEncoder::note_duty(Color color, const Errand& errand) {
  const Meeting& meeting = errand.meeting;
  if (meeting.effort == Meeting::kNever) return;
  SeatSummary& own = seats_[errand.seat];
  SeatSummary& other = seats_[meeting.holder];
  const int steps = own.ways[meeting.city] + other.ways[meeting.city];
  if (meeting.effort - steps == detail::kEffortPerTiming * detail::kSlowMeeting) return;
  const int lacking = cards_[color].lacking[errand.seat] - 1;
  for (SeatSummary* summary : {&own, &other}) {
    if (summary->duty_way != Meeting::kNever && summary->duty_lacking <= lacking) continue;
    summary->duty_lacking = lacking;
    summary->duty_way = summary->ways[meeting.city];
  }
}

// With `cards_key`, this decides the errand's facts.
inline std::uint64_t InputEncoder::errand_key(Color color, const Errand& errand) const {
  const SeatSummary& own = seats_[errand.seat];
  const Meeting& meeting = errand.meeting;
  SmallNumbers key(1 + errand.to_station, errand.to_site);
  if (meeting.effort != Meeting::kNever) {
    const int next = meeting.next_effort == Meeting::kNever
                         ? kFacts.next_meeting.axes[2].size
                         : std::min(meeting.next_effort, kFacts.next_meeting.axes[2].size - 1);
    key.add(1 + meeting.holder, routes_.to_station(meeting.city), own.ways[meeting.city],
            seats_[meeting.holder].ways[meeting.city], next);
  }
  if (researcher_ != kNobody && researcher_ != errand.seat &&
      cards_[color].hands[researcher_].any()) {
    const SeatSummary& researcher = seats_[researcher_];
    return key.word ^ SmallNumbers(own.ways[researcher.city], researcher.ways[own.city],
                                   routes_.to_station(researcher.city))
                              .word
                          << 42;
  }
  return key.word;
}

inline int InputEncoder::crowding(const Board& board, Color color, Seat seat) const {
  return (board.hands[seat] & (seats_[seat].collecting - map_.cities_of(color))).size();
}

inline std::uint64_t InputEncoder::cards_key(const Board& board, Color color,
                                             const Errands& both) const {
  const SmallNumbers key(both[0].seat, crowding(board, color, both[0].seat),
                         crowding(board, color, both[1].seat), board.cured.size(), all_lacking_,
                         events_held_.word());
  return joined_keys(cards_[color].key, key.word);
}

inline void InputEncoder::cards(const Board& board, Color color, const Errands& both,
                                Facts& facts) const {
  const ColorCards& suit = cards_[color];
  facts.push_back(places_.colors[color].cards);
  facts.push_back(kFacts.undrawn_and_spare((board.undrawn & map_.cities_of(color)).size(),
                                           std::max(0, suit.spare + 1)));
  const int others = (map_.colors() - board.cured).size() - 1;
  const int others_lack = all_lacking_ - suit.lacking[suit.collectors[0]];
  facts.push_back(kFacts.other_colors(others, others_lack));
  if (const int more = others - kFacts.other_colors.axes[0].size; more >= 0) {
    facts.push_back(kFacts.many_colors(more, others_lack / 2));
  }
  facts.push_back(kFacts.travel_events(number(events_held_.contains(Event::kAirlift)),
                                       number(events_held_.contains(Event::kGovernmentGrant))));
  for (const Seat seat : game_.all_seats()) {
    facts.push_back(kFacts.seat_lacks(seats_[seat].wait, suit.lacking[seat]));
  }
  facts.push_back(kFacts.both_lack(suit.lacking[both[0].seat], suit.lacking[both[1].seat]));
  for (const int slot : {0, 1}) collector(board, color, slot, both[slot].seat, facts);
}

inline void InputEncoder::collector(const Board& board, Color color, int slot, Seat seat,
                                    Facts& facts) const {
  const ColorCards& suit = cards_[color];
  const SeatSummary& summary = seats_[seat];
  const int lacking = suit.lacking[seat];
  const int undrawn = (board.undrawn & map_.cities_of(color)).size();
  const float expected = summary.draws * undrawn;
  facts.push_back(kFacts.lacks_and_expects(slot, lacking, scale::kExpectedCards(expected)));
  facts.push_back(kFacts.lacks_and_others_hold(slot, lacking, suit.held - suit.hands[seat].size()));
  if (lacking > 0 && lacking <= kFacts.next_draw.axes[1].size) {
    const int share = undrawn == 0 ? 0 : 1 + scale::kDeckSharePlaces * undrawn / board.deck_size;
    facts.push_back(
        kFacts.next_draw(slot, lacking - 1, share, draws_now(seat) ? 0 : 1 + summary.wait));
  }
  facts.push_back(kFacts.lacks_and_turns(slot, lacking, summary.turns));
  facts.push_back(kFacts.lacks_and_crowding(slot, lacking, crowding(board, color, seat)));
  facts.push_back(kFacts.collector_role(slot, number(board.roles[seat])));
}

inline void InputEncoder::cure_site(Color color, int slot, const Errand& errand,
                                    Facts& facts) const {
  const int lacking = cards_[color].lacking[errand.seat];
  const int wait = seats_[errand.seat].wait;
  facts.push_back(kFacts.lacks_and_station(slot, lacking, errand.to_station, wait));
  if (lacking < kFacts.lacks_and_site.axes[1].size) {
    facts.push_back(kFacts.lacks_and_site(slot, lacking, errand.to_site, wait));
  }
}

inline void InputEncoder::meeting(Color color, int slot, const Errand& errand, Facts& facts) const {
  const Meeting& meeting = errand.meeting;
  if (meeting.effort == Meeting::kNever) return;
  const int lacking = cards_[color].lacking[errand.seat] - 1;
  const SeatSummary& own = seats_[errand.seat];
  const SeatSummary& other = seats_[meeting.holder];
  const int first = (own.wait < other.wait ? own : other).ways[meeting.city];
  const int second = (own.wait < other.wait ? other : own).ways[meeting.city];
  const int timing = detail::meeting_timing(first, second, game_.variant().actions);
  facts.push_back(kFacts.meeting(slot, lacking, first, second));
  facts.push_back(kFacts.meeting_time(slot, own.wait, other.wait, timing));
  facts.push_back(
      kFacts.meeting_and_station(slot, lacking, routes_.to_station(meeting.city), timing));
  if (lacking < kFacts.meeting_and_cure.axes[1].size) {
    const int way = own.ways[meeting.city] + routes_.to_station(meeting.city);
    const int readiness = detail::holder_readiness(other.ways[meeting.city], other.wait < own.wait,
                                                   game_.variant().actions);
    facts.push_back(kFacts.meeting_and_cure(slot, lacking, way, readiness));
  }
  if (dispatcher_ != kNobody) {
    facts.push_back(kFacts.meeting_by_dispatch(slot, lacking, std::min(first, second),
                                               seats_[dispatcher_].wait));
  }
  if (meeting.next_effort != Meeting::kNever) {
    facts.push_back(kFacts.next_meeting(slot, lacking, meeting.next_effort));
  }
}

inline void InputEncoder::researcher_offer(Color color, int slot, Seat seat, Facts& facts) const {
  const ColorCards& suit = cards_[color];
  const int lacking = suit.lacking[seat];
  if (lacking == 0 || researcher_ == kNobody || researcher_ == seat) return;
  const int offered = suit.hands[researcher_].size();
  if (offered == 0) return;
  const SeatSummary& summary = seats_[seat];
  const SeatSummary& researcher = seats_[researcher_];
  const bool own_first = summary.wait < researcher.wait;
  const int way = own_first ? summary.ways[researcher.city] : researcher.ways[summary.city];
  facts.push_back(kFacts.researcher_offers(slot, lacking - 1, offered - 1, way));
  const int fetched = std::min(lacking, offered);
  const int actions = summary.ways[researcher.city] + fetched + routes_.to_station(researcher.city);
  facts.push_back(kFacts.researcher_and_cure(slot, lacking - fetched, actions - 1, summary.wait));
  facts.push_back(kFacts.researcher_time(slot, std::min(summary.wait, researcher.wait),
                                         number(own_first), way));
}

}  // namespace kibitz::pandemic
