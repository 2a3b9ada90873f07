#include <utility>

#include "games/pandemic/agents/network/input_encoder.hpp"

// Who is collecting each colour, and how the cards can reach them.

namespace kibitz::pandemic {
namespace {

// 0 if the first mover can hand the card over in its own turn, 1 if the second can, else 2.
int meeting_timing(int first_way, int second_way, int actions) {
  if (second_way == 0 && first_way < actions) return 0;
  return first_way <= actions && second_way < actions ? 1 : 2;
}

// 0 if a card's holder stands at the meeting, 1 if it can be there before the collector's turn, 2
// if it can go there and give the card in one turn, else 3.
int holder_readiness(int way, bool moves_first, int actions) {
  if (way == 0) return 0;
  if (moves_first && way <= actions) return 1;
  return way < actions ? 2 : 3;
}

}  // namespace

void InputEncoder::count_cards(const Board& board) {
  events_held_ = board.stored_event;
  for (const Seat seat : game_.all_seats()) {
    Traveller& traveller = travellers_[seat];
    traveller.collecting = {};
    traveller.least_lacking = board.cure_cards;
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

void InputEncoder::choose_collectors(const Board& board, Color color) {
  Collection& collection = collections_[color];
  const int offered = researcher_ == kNobody ? 0 : collection.hands[researcher_].size();
  // In half cards, with the Researcher's half way there. Among equals, the seat that draws more.
  std::array<int, kMaxPlayers> gap{};
  std::array<int, kMaxPlayers> order{};
  int fewest_needed = board.cure_cards;
  collection.held = 0;
  for (const Seat seat : game_.all_seats()) {
    const int held = collection.hands[seat].size();
    const int lacking = std::max(0, board.cards_for_cure(seat) - held);
    collection.held += held;
    collection.lacking[seat] = lacking;
    fewest_needed = std::min(fewest_needed, board.cards_for_cure(seat));
    gap[seat] = 2 * lacking - (seat == researcher_ ? 0 : std::min(offered, lacking));
    if (travellers_[seat].turns == 0) gap[seat] += 4 * board.cure_cards;
    order[seat] = 8 * gap[seat] + (draws_now(seat) ? 0 : 1 + travellers_[seat].wait);
  }
  const auto nearest = [&](Seats seats) {
    Seat best = seats.first();
    for (const Seat seat : seats) best = order[seat] < order[best] ? seat : best;
    return best;
  };
  const Seat best = nearest(game_.all_seats());
  collection.collectors = {best,
                           game_.seats() == 1 ? best : nearest(game_.all_seats().without(best))};
  collection.tied = gap[best] == gap[collection.collectors[1]];
  collection.spare =
      collection.held + (board.undrawn & map_.cities_of(color)).size() - fewest_needed;
}

InputEncoder::Meeting InputEncoder::easiest_meeting(Color color, Seat collector) const {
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
      const int effort = first[card] + second[card] +
                         2 * meeting_timing(first[card], second[card], game_.variant().actions);
      easiest.next_effort = std::min(easiest.next_effort, std::max(effort, easiest.effort));
      if (effort < easiest.effort) easiest = {effort, easiest.next_effort, card, holder};
    }
  }
  return easiest;
}

void InputEncoder::collector(const Board& board, Color color, int slot, Seat seat,
                             Facts& facts) const {
  const Collection& collection = collections_[color];
  const Traveller& traveller = travellers_[seat];
  const Cities home = map_.cities_of(color);
  const int lacking = collection.lacking[seat];
  const int undrawn = (board.undrawn & home).size();
  const float expected = traveller.draws * undrawn;
  const int crowding = (board.hands[seat] & (traveller.collecting - home)).size();
  const int to_station = (board.hands[seat] - home).contains(traveller.city)
                             ? std::min(traveller.to_station, 1)
                             : traveller.to_station;
  facts.push_back(kFacts.lacks_and_expects(slot, lacking, root_bin(expected, 5.5F)));
  facts.push_back(
      kFacts.lacks_and_others_hold(slot, lacking, collection.held - collection.hands[seat].size()));
  facts.push_back(kFacts.lacks_and_station(slot, lacking, to_station, traveller.wait));
  if (lacking < 3) {
    int to_site = to_station;
    for (const City card : board.hands[seat] - home) {
      to_site = std::min(to_site, traveller.ways[card] + 1);
    }
    facts.push_back(kFacts.lacks_and_site(slot, lacking, to_site, traveller.wait));
  }
  if (lacking > 0 && lacking < 4) {
    const int share = undrawn == 0 ? 0 : 1 + 14 * undrawn / board.deck_size;
    facts.push_back(
        kFacts.next_draw(slot, lacking - 1, share, draws_now(seat) ? 0 : 1 + traveller.wait));
  }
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
  const int fetched = std::min(lacking, offered);
  const int actions =
      traveller.ways[researcher.city] + fetched + routes_.to_station(researcher.city);
  facts.push_back(kFacts.researcher_and_cure(slot, lacking - fetched, actions - 1, traveller.wait));
  facts.push_back(kFacts.researcher_time(slot, std::min(traveller.wait, researcher.wait),
                                         number(own_first), way));
}

void InputEncoder::meeting(Color color, int slot, Seat seat, const Meeting& meeting, Facts& facts) {
  if (meeting.effort == Meeting::kNever) return;
  const int lacking = collections_[color].lacking[seat] - 1;
  Traveller& own = travellers_[seat];
  Traveller& other = travellers_[meeting.holder];
  const int first = (own.wait < other.wait ? own : other).ways[meeting.city];
  const int second = (own.wait < other.wait ? other : own).ways[meeting.city];
  const int timing = meeting_timing(first, second, game_.variant().actions);
  facts.push_back(kFacts.meeting(slot, lacking, first, second));
  facts.push_back(kFacts.meeting_time(slot, own.wait, other.wait, timing));
  facts.push_back(
      kFacts.meeting_and_station(slot, lacking, routes_.to_station(meeting.city), timing));
  if (lacking < 2) {
    const int way = own.ways[meeting.city] + routes_.to_station(meeting.city);
    const int readiness =
        holder_readiness(other.ways[meeting.city], other.wait < own.wait, game_.variant().actions);
    facts.push_back(kFacts.meeting_and_cure(slot, lacking, way, readiness));
  }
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

void InputEncoder::cards(const Board& board, Color color, Facts& facts) {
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
  facts.push_back(kFacts.lacks_and_cubes(collection.lacking[best],
                                         board.diseases[color].total() / 3,
                                         (seen_ & map_.cities_of(color)).size()));
  facts.push_back(kFacts.both_lack(collection.lacking[best], collection.lacking[second]));
  collector(board, color, 0, best, facts);
  meeting(color, 0, best, meetings[0], facts);
  collector(board, color, 1, second, facts);
  meeting(color, 1, second, meetings[1], facts);
}

}  // namespace kibitz::pandemic
