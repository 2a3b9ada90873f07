#include "games/pandemic/agents/learned/quick_turn.hpp"

#include <algorithm>
#include <cmath>

#include "games/pandemic/agents/learned/futures.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

// All of these were tuned for the least loss against a very wide ValueSearch, for each board
// scored. The stops that are carried on with each number of actions left.
constexpr int kMostStops = 48;
constexpr std::size_t kFewestLeadsKept = 32;
// In log-odds. An end is not tried this far below the best estimate, or below a true score.
constexpr float kBelowEstimate = 0.8F;
constexpr float kBelowScore = 0.2F;
constexpr float kNovelty = 0.05F;
constexpr float kNoveltyOfNewCards = 0.1F;
// What is left of the worth of a place once the cards have changed.
constexpr float kPlaceShareWithNewCards = 0.3F;
// The share of an estimate's error that is expected of another with the same deeds, hand or city.
constexpr float kErrorInDeeds = 0.7F;
constexpr float kErrorInHand = 0.25F;
constexpr float kErrorInCity = 0.1F;
constexpr float kNoveltyLeftInDeeds = 0.6F;
// A card goes to nobody who is more than this many further from its cure than the giver.
constexpr int kMostCardsBehind = 3;

Seat holder_of(const Pandemic& game, const Board& board, Event event) {
  for (const Seat seat : game.all_seats()) {
    if (board.events_held(seat).contains(event)) return seat;
  }
  return kNobody;
}

// The one with the fewest steps to another, and not where the player stands.
City most_needless_station(const Map& map, const Board& board) {
  std::pair<int, City> least{INT32_MAX, board.stations.first()};
  for (const City station : board.stations.without(board.pawns[board.current])) {
    for (const City other : board.stations.without(station) | board.pending) {
      least = std::min(least, {map.distance(station, other), station});
    }
  }
  return least.second;
}

// Makes the choices that a deed leaves open by rules of thumb.
void settle(const Pandemic& game, Board& board) {
  game.find_decision(board, {});
  while (!board.over() && board.choice >= Choice::kDiscard) {
    Action move = 0;
    switch (board.choice) {
      case Choice::kKeep: move = action(Verb::kKeep, board.pending.first()); break;
      case Choice::kClose:
        move = action(Verb::kClose, most_needless_station(game.map(), board));
        break;
      default: move = plain_discard(game, board);
    }
    follow(game, board, {board.decider, move});
  }
}

std::uint64_t deed_key(Action deed, City city, int detail = 0) {
  return mix_bits(SmallNumbers(deed + 1, number(city), detail).word);
}

}  // namespace

QuickTurn::QuickTurn(const Pandemic& game, const Network& network, int width,
                     const EvaluatorMaker* make_evaluator)
    : game_(game), width_(width), worths_(game, network, make_evaluator), trips_(game, worths_) {}

const QuickTurn::End& QuickTurn::run(const View& view) {
  Board first = view.board;
  if (!first.mid_move()) first.choice = Choice::kNone;
  settle(game_, first);
  worths_.begin(view, first);
  places_ = places_of_interest(game_, first);
  sites_.known = {};
  for (auto& tables : treatments_) {
    for (TurnWorths::Table& table : tables) table.known = {};
  }
  for (std::vector<ScoredTrail>& waiting : waiting_) waiting.clear();
  stops_.clear();
  leads_.clear();
  ends_.clear();
  visited_.clear();
  best_ = leads_made_ = 0;
  floor_ = -HUGE_VALF;

  add_stop({first, worths_.first_score(), 0, false});
  for (int left = first.actions_left; left > 0; --left) {
    keep_best(waiting_[left], 0, kMostStops);
    // An event takes no action, so the list can grow.
    for (std::size_t next = 0; next < waiting_[left].size();) {
      expand(waiting_[left][next++].trail);
      if (!ends_.empty() && ends_[best_].board.over()) return ends_[best_];
    }
  }
  score_leads();
  return ends_[best_];
}

void QuickTurn::expand(std::uint32_t index) {
  const Stop stop = stops_[index];
  const Board& board = stop.board;
  const Seat seat = board.current;
  const Step stay{index, {}, seat, board.pawns[seat], 0};
  trips_.begin(board, seat, places_);
  if (const Seat holder = holder_of(game_, board, Event::kAirlift); holder != kNobody) {
    trips_.allow_airlift(holder);
  }
  for (Step step = stay; step.actions <= board.actions_left; ++step.actions) {
    if (step.actions > 0) trips_.take_one_action();
    const bool last = step.actions == board.actions_left;
    for (const Trips::Reach& reach : trips_.reaches()) {
      const Cities cities = reach.cities - trips_.halts();
      step.fare = reach.fare;
      halt_medic(stop, step, reach.cities & trips_.halts());
      if (last || game_.variant().may_pass) end_trips(stop, step, cities);
      if (last) continue;
      treat(stop, step, cities);
      cure(stop, step, cities);
      build(stop, step, cities);
      for (const Seat other : game_.all_seats().without(seat)) {
        step.city = board.pawns[other];
        if (!cities.contains(step.city)) continue;
        share(stop, step, seat, other);
        share(stop, step, other, seat);
      }
    }
  }
  use_events(stop, stay);
  if (board.has(seat, Power::kMovesOthers)) dispatch(stop, stay);
}

void QuickTurn::end_trips(const Stop& stop, Step step, Cities cities) {
  const float here = worths_.of_place(step.pawn, stop.board.pawns[step.pawn]);
  const float share = stop.cards_changed ? kPlaceShareWithNewCards : 1;
  for (const City city : cities) {
    step.city = city;
    const float moved = share * (worths_.of_place(step.pawn, city) - here);
    add_lead(stop, step, stop.score + step.fare.worth + moved, stop.deeds);
  }
}

void QuickTurn::halt_medic(const Stop& stop, Step step, Cities cities) {
  for (const City city : cities) {
    step.city = city;
    float gain = 0;
    for (const Color color : stop.board.cured) gain += treatment_worth(stop.board, color, city);
    add_estimated(stop, step, gain, deed_key(action(Verb::kDrive), city));
  }
}

// A single cube is not worth a fare.
void QuickTurn::treat(const Stop& stop, Step step, Cities cities) {
  for (const Color color : game_.map().colors()) {
    const Disease& disease = stop.board.diseases[color];
    const Action deed = action(Verb::kTreat, color);
    step.deed = deed;
    for (const City city : cities& disease.at_least[step.fare.worth < 0 ? 1 : 0]) {
      step.city = city;
      add_estimated(stop, step, treatment_worth(stop.board, color, city),
                    deed_key(deed, city, disease.cubes(city)));
    }
  }
}

void QuickTurn::cure(const Stop& stop, Step step, Cities cities) {
  const Board& board = stop.board;
  const Cities hand = board.hands[board.current] - step.fare.cards;
  for (const City city : cities& board.stations) {
    step.city = city;
    for (const Color color : game_.map().colors() - board.cured) {
      if ((hand & game_.map().cities_of(color)).size() < board.cards_for_cure(board.current)) {
        continue;
      }
      step.deed = action(Verb::kCure, color);
      add_scored(stop, step);
    }
  }
}

void QuickTurn::build(const Stop& stop, Step step, Cities cities) {
  const Seat seat = stop.board.current;
  if (!stop.board.has(seat, Power::kBuildsFree)) cities &= stop.board.hands[seat] - step.fare.cards;
  step.deed = action(Verb::kBuild);
  for (const City city : cities - stop.board.stations) {
    step.city = city;
    const float built = worths_.of_change(sites_, city, [&](Board& board) {
      board.pawns[seat] = city;
      game_.act(board, action(Verb::kBuild));
      settle(game_, board);
    });
    add_estimated(stop, step, built - worths_.of_place(seat, city),
                  deed_key(action(Verb::kBuild), city));
  }
}

// Of the cards of one colour, only one is tried. None is handed back.
void QuickTurn::share(const Stop& stop, Step step, Seat giver, Seat taker) {
  const Board& board = stop.board;
  Cities cards = (board.hands[giver] & worths_.first().hands[giver]) - step.fare.cards;
  if (!board.has(giver, Power::kGivesAnyCard)) cards &= Cities::of(step.city);
  for (const Color color : cards.any() ? game_.map().colors() - board.cured : Colors()) {
    const Cities offered = cards & game_.map().cities_of(color);
    const int lacking = cards_lacking(game_, board, taker, color);
    if (offered.empty() || lacking <= 0 ||
        lacking > cards_lacking(game_, board, giver, color) + kMostCardsBehind) {
      continue;
    }
    step.deed = action(giver == board.current ? give_to(taker) : Verb::kTake, offered.first());
    add_scored(stop, step);
  }
}

// A Government Grant is tried under a player who could then cure, and at the start of the turn
// under any pawn and in any full city.
void QuickTurn::use_events(const Stop& stop, Step step) {
  const Board& board = stop.board;
  if (board.current == board.planner && board.stored_event.empty()) {
    for (const Event event : board.discarded_events) {
      step.deed = action(Verb::kStore, event);
      add_scored(stop, step);
    }
  }
  if (holder_of(game_, board, Event::kGovernmentGrant) == kNobody) return;
  Cities sites;
  for (const Color color : game_.map().colors()) {
    if (step.stop == 0) sites |= board.diseases[color].full();
    if (!board.cured.contains(color) && cards_lacking(game_, board, board.current, color) <= 0) {
      sites.insert(step.city);
    }
  }
  for (const Seat seat : step.stop == 0 ? game_.all_seats() : Seats()) {
    sites.insert(board.pawns[seat]);
  }
  for (const City site : sites - board.stations) {
    step.deed = action(Verb::kTo, site);
    add_scored(stop, step);
  }
}

// Each other pawn makes one trip at most, to a place of interest.
void QuickTurn::dispatch(const Stop& stop, Step step) {
  const Board& board = stop.board;
  for (const Seat pawn : game_.all_seats().without(board.current)) {
    if (board.pawns[pawn] != worths_.first().pawns[pawn]) continue;
    step.pawn = pawn;
    trips_.begin(board, pawn, places_);
    Cities open = (places_ | trips_.halts()).without(board.pawns[pawn]);
    for (step.actions = 1; step.actions <= board.actions_left; ++step.actions) {
      trips_.take_one_action();
      for (const Trips::Reach& reach : trips_.reaches()) {
        step.fare = reach.fare;
        for (const City city : reach.cities& open) {
          step.city = city;
          add_estimated(stop, step, 0, deed_key(action(Verb::kDispatch, pawn), city));
        }
        if (reach.fare.cards.empty()) open -= reach.cities;
      }
    }
  }
}

// Of one treatment, for a player who stands there.
float QuickTurn::treatment_worth(const Board& board, Color color, City city) {
  const auto leaving = [&](int cubes) {
    if (cubes >= worths_.first().diseases[color].cubes(city)) {
      return worths_.of_place(board.current, city);
    }
    return worths_.of_change(treatments_[color][cubes], city, [&](Board& changed) {
      changed.pawns[changed.current] = city;
      Disease& disease = changed.diseases[color];
      while (disease.cubes(city) > cubes) disease.remove_one(city);
      if (game_.variant().eradication && changed.cured.contains(color) &&
          disease.infected().empty()) {
        changed.eradicated.insert(color);
      }
    });
  };
  const int cubes = board.diseases[color].cubes(city);
  const bool all = board.current == board.medic || board.cured.contains(color);
  return leaving(all ? 0 : cubes - 1) - leaving(cubes);
}

void QuickTurn::add_estimated(const Stop& stop, const Step& step, float gain, std::uint64_t deed) {
  const float moved = worths_.of_place(step.pawn, step.city) -
                      worths_.of_place(step.pawn, stop.board.pawns[step.pawn]);
  const float score = stop.score + step.fare.worth + moved + gain;
  if (step.actions + (step.deed ? 1 : 0) < stop.board.actions_left) {
    add_stop({after(step), score, stop.deeds ^ deed, stop.cards_changed});
  } else {
    add_lead(stop, step, score, stop.deeds ^ deed);
  }
}

void QuickTurn::add_scored(const Stop& stop, const Step& step) {
  const Board board = after(step);
  add_stop({board, worths_.score(board), stop.deeds ^ deed_key(step.deed.value_or(0), {}), true});
}

// Stops are ranked by what has been done, whatever the place of the pawn.
void QuickTurn::add_stop(const Stop& stop) {
  const Board& board = stop.board;
  if (board.over() || board.actions_left == 0) {
    add_end(board);
  } else if (visited_.first_visit(position_key(board))) {
    const float rank = stop.score + (stop.cards_changed ? kNoveltyOfNewCards : 0) -
                       worths_.of_place(board.current, board.pawns[board.current]);
    waiting_[board.actions_left].push_back({rank, static_cast<std::uint32_t>(stops_.size())});
    stops_.push_back(stop);
  }
}

void QuickTurn::add_lead(const Stop& stop, const Step& step, float score, std::uint64_t deeds) {
  const float novelty = kNovelty + (stop.cards_changed ? kNoveltyOfNewCards : 0);
  if (score + novelty < floor_) return;
  const Seat seat = stop.board.current;
  const Cities hand = stop.board.hands[seat] - step.fare.cards;
  const City city = step.pawn == seat ? step.city : stop.board.pawns[seat];
  const SmallNumbers trip(city, step.fare.airlift);
  if (!visited_.first_visit(joined_keys(deeds + trip.word, hand.word()))) return;
  // With one change from the first board, the estimate is the score, and it costs nothing more.
  if (step.stop == 0 && step.pawn == seat && step.fare.cards.empty() && !step.fare.airlift) {
    if (!ends_.empty() && score <= ends_[best_].score) return;
    floor_ = std::max(floor_, add_end(after(step)) - kBelowScore);
    return;
  }
  leads_.push_back({score, novelty, deeds, hand, step, leads_made_++});
  floor_ = std::max(floor_, score - kBelowEstimate);
  const std::size_t kept = std::max<std::size_t>(kFewestLeadsKept, width_);
  if (leads_.size() < 2 * kept) return;
  const auto first_dropped = leads_.begin() + static_cast<std::ptrdiff_t>(kept);
  std::nth_element(leads_.begin(), first_dropped, leads_.end());
  floor_ = std::max(floor_, first_dropped->score + first_dropped->novelty);
  leads_.erase(first_dropped, leads_.end());
}

// Passes if actions are left, and returns the true score.
float QuickTurn::add_end(Board board) {
  if (!board.over() && board.actions_left > 0) {
    follow(game_, board, {board.current, action(Verb::kPass)});
  }
  const std::uint64_t key = travel_key(board);
  const float score = worths_.score(board, key);
  if (visited_.first_visit(key)) {
    if (!ends_.empty() && score > ends_[best_].score) best_ = ends_.size();
    ends_.push_back({board, score});
  }
  return score;
}

// Each true score corrects the estimates of the leads that are like it.
void QuickTurn::score_leads() {
  for (int scored = 0; scored < width_ && !leads_.empty(); ++scored) {
    const auto top = std::min_element(leads_.begin(), leads_.end());
    const Lead lead = std::exchange(*top, leads_.back());
    leads_.pop_back();
    const float error = add_end(after(lead.step)) - lead.score;
    for (Lead& other : leads_) {
      const bool same_deeds = other.deeds == lead.deeds;
      other.score +=
          error * ((same_deeds ? kErrorInDeeds : 0) + (other.hand == lead.hand ? kErrorInHand : 0) +
                   (other.step.city == lead.step.city ? kErrorInCity : 0));
      other.novelty *= same_deeds ? kNoveltyLeftInDeeds : 1;
    }
  }
}

Board QuickTurn::after(const Step& step) const {
  Board board = stops_[step.stop].board;
  const auto play = [&](Event event, Action move) {
    board.decider = holder_of(game_, board, event);
    game_.act(board, move);
  };
  if (step.fare.airlift) play(Event::kAirlift, action(Verb::kAirlift, step.pawn));
  // The whole trip is paid for, and made as one flight.
  board.hands[board.current] -= step.fare.cards;
  board.expert_has_flown = board.expert_has_flown || step.fare.expert_flight;
  board.actions_left = static_cast<std::uint8_t>(board.actions_left - step.actions);
  board.choice = Choice::kDestination;
  board.mover = step.pawn;
  game_.act(board, action(Verb::kTo, step.city));
  if (step.deed && Move(*step.deed).verb == Verb::kTo) {
    play(Event::kGovernmentGrant, action(Verb::kPlay, Event::kGovernmentGrant));
  }
  if (step.deed) game_.act(board, *step.deed);
  settle(game_, board);
  return board;
}

}  // namespace kibitz::pandemic
