#include "games/pandemic/agents/network/input_encoder.hpp"

#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {

InputEncoder::InputEncoder(const Pandemic& game)
    : game_(game), map_(game.map()), routes_(map_, {}) {
  for (const City city : map_.cities()) on_map_[city] = 0xff;
}

void InputEncoder::look_at(const View& view, Moment moment) {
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
    if (root_.has(seat, Power::kGivesAnyCard)) researcher_ = seat;
    if (root_.has(seat, Power::kMovesOthers)) dispatcher_ = seat;
  }
  weigh_risks(view);
}

void InputEncoder::setting(Facts& facts) const {
  const EpidemicWindow window = game_.epidemic_window(root_);
  const int in_next_draw = std::clamp(kCardsPerDraw - window.safe, 0, window.cards);
  const float chance = in_next_draw == 0 ? 0 : static_cast<float>(in_next_draw) / window.cards;
  facts.clear();
  facts.push_back(kFacts.players_and_moment(std::max(0, game_.seats() - 2), number(moment_)));
  facts.push_back(kFacts.turns_left(turns_));
  facts.push_back(kFacts.epidemics_left_and_rate(
      game_.variant().epidemics - root_.epidemics,
      std::max(0, game_.variant().infection_rate(root_.epidemics) - 2)));
  facts.push_back(kFacts.epidemic_soon(root_bin(chance, 6.5F), window.safe / kCardsPerDraw));
  facts.push_back(kFacts.outbreaks(outbreaks_on_usual_track(game_, root_)));
  for (const Seat seat : game_.all_seats()) {
    facts.push_back(kFacts.role_in_play(number(root_.roles[seat])));
  }
  facts.push_back(kFacts.events_to_come_and_passing(root_.undrawn_events.size(),
                                                    number(game_.variant().may_pass)));
  facts.push_back(kFacts.known_cards(root_.infection_discards.size() / 2, (upper_cards_ + 1) / 2));
}

Colors InputEncoder::prepare(const Board& board) {
  cured_cities_ = {};
  for (const Color color : board.cured) cured_cities_ |= map_.cities_of(color);
  place_travellers(board);
  count_cards(board);
  add_flights(board);
  const Colors changed = note_infections(board);
  fresh_ = false;
  return changed;
}

void InputEncoder::whole(const Board& board, Facts& facts) const {
  float outbreaks_now = 0;
  float outbreaks_soon = 0;
  int full = 0;
  for (const Color color : map_.colors()) {
    outbreaks_now += infections_[color].outbreaks_now;
    outbreaks_soon += infections_[color].outbreaks_soon;
    full += board.diseases[color].full().size();
  }
  const int outbreaks = outbreaks_on_usual_track(game_, board);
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
  facts.push_back(kFacts.outbreaks_now(outbreaks, root_bin(outbreaks_now, 8)));
  facts.push_back(kFacts.outbreaks_soon(outbreaks, root_bin(outbreaks_soon, 5)));
  facts.push_back(kFacts.all_cubes(board.cubes() / 3));
  facts.push_back(kFacts.full_and_eradicated(full, board.eradicated.size()));
}

}  // namespace kibitz::pandemic
