#include "games/pandemic/agents/learned/value_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

// Guesses in log-odds. They decide only which boards are looked at first.
constexpr float kSharingBonus = 0.25F;
constexpr float kCuringBonus = 1;
constexpr float kNewCardCost = -0.5F;
constexpr float kCuredCardCost = -0.02F;

// Events are tried from this share of the width, and have a quota of their own: they look poor
// until their gain has been cashed in.
constexpr int kWidthPerEventParent = 12;
constexpr int kWidthPerEventLead = 3;
// From this width on, a flight may go anywhere.
constexpr int kWidthForAllPlaces = 64;

std::uint64_t pawn_key(Seat pawn, City city) {
  return mix_bits((pawn + 1U) * kMaxCities + static_cast<unsigned>(city));
}
std::uint64_t card_key(Card card) { return mix_bits(1024 + static_cast<unsigned>(card)); }

// Leaves out the actions left, and lets a pawn's move be applied to the key alone.
std::uint64_t travel_key(Board& board) {
  const auto pawns = std::exchange(board.pawns, {});
  const auto actions_left = std::exchange(board.actions_left, 0);
  std::uint64_t key = position_key(board);
  board.pawns = pawns;
  board.actions_left = actions_left;
  for (Seat pawn = 0; pawn < kMaxPlayers; ++pawn) key ^= pawn_key(pawn, pawns[pawn]);
  return key;
}

Cities cities_of(const Map& map, Colors colors) {
  Cities cities;
  for (const Color color : colors) cities |= map.cities_of(color);
  return cities;
}

bool medic_clears(const Board& board, Seat pawn, City city) {
  if (pawn != board.medic) return false;
  for (const Color color : board.cured) {
    if (board.diseases[color].infected().contains(city)) return true;
  }
  return false;
}

}  // namespace

Cities places_of_interest(const Pandemic& game, const Board& board) {
  Cities places;
  for (const Cities hand : board.hands) places |= hand;
  places -= cities_of(game.map(), board.cured);
  for (const Disease& disease : board.diseases) places |= disease.at_least[1];
  for (const Seat seat : game.all_seats()) places.insert(board.pawns[seat]);
  return places | board.stations;
}

ValueSearch::ValueSearch(const Pandemic& game, const Network& network, SearchOptions search_options)
    : game_(game),
      search_options_(search_options),
      evaluator_(game, network, search_options.make_evaluator) {}

const std::vector<ValueSearch::End>& ValueSearch::run(const View& view, Seats own) {
  evaluator_.look_at(view, Moment::kTurnEnd);
  root_ = view.board;
  own_ = own;
  won_ = false;
  if (!own.contains(root_.current)) root_.actions_left = 0;
  if (!root_.mid_move()) root_.choice = Choice::kNone;
  game_.find_decision(root_, {});
  for (Worths& places : places_) places.known = {};
  cards_.known = treatments_.known = {};
  for (std::vector<Lead>& leads : leads_) leads.clear();
  ends_.clear();
  tree_.clear();
  visited_.clear();
  scores_.clear();
  root_score_ = true_score(root_, travel_key(root_));
  nodes_.assign(1, {root_, {}, 0, root_score_, 0, true});

  Board start = root_;
  arrive(0, start, 0);
  for (int left = root_.actions_left; left > 0 && !won_; --left) {
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    build(leads_[left], search_options_.width);
    offer_events(first);
    build(leads_[left], 1 + search_options_.width / kWidthPerEventLead);
    for (std::uint32_t index = first; index < nodes_.size() && !won_; ++index) expand(index);
  }
  collect_ends(1 + search_options_.width / 2);
  if (!won_) {
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    leads_[0].push_back({0, ends_[0].score, ends_[0].trail, 0, true});
    build(leads_[0], 1);
    offer_events(first);
    collect_ends(1 + search_options_.width / kWidthPerEventLead);
  }
  return ends_;
}

Board ValueSearch::board(End end) const {
  Board board = root_;
  tree_.replay(game_, board, 0, end.trail);
  return board;
}

void ValueSearch::build(std::vector<Lead>& leads, int count) {
  keep_best(leads, 0, count);
  for (const Lead& lead : leads) {
    Node node = nodes_[lead.parent];
    tree_.replay(game_, node.board, node.trail, lead.trail);
    node.targets = targets_of(node.board);
    node.key = travel_key(node.board);
    node.score = lead.score;
    node.trail = lead.trail;
    node.exact = lead.exact;
    nodes_.push_back(node);
  }
  leads.clear();
}

void ValueSearch::collect_ends(int count) {
  std::vector<Lead>& leads = leads_[0];
  for (const Lead& lead : leads) {
    if (lead.exact) ends_.push_back({lead.score, lead.trail});
  }
  std::erase_if(leads, [](const Lead& lead) { return lead.exact; });
  keep_best(leads, 0, count);
  for (const Lead& lead : leads) {
    Board board = nodes_[lead.parent].board;
    tree_.replay(game_, board, nodes_[lead.parent].trail, lead.trail);
    ends_.push_back({true_score(board, travel_key(board)), lead.trail});
  }
  leads.clear();
  assert(!ends_.empty());
  std::sort(ends_.begin(), ends_.end());
}

void ValueSearch::expand(std::uint32_t index) {
  const Node& node = nodes_[index];
  const Board& board = node.board;
  const Cities places = search_options_.width >= kWidthForAllPlaces
                            ? game_.map().cities()
                            : places_of_interest(game_, board);
  Pandemic::Moves moves;
  game_.legal(board, moves);
  bool expert_may_fly = false;
  for (const Action action : moves) {
    const Move move(action);
    switch (move.verb) {
      case Verb::kDrive:
      case Verb::kDirect:
      case Verb::kCharter:
      case Verb::kShuttle:
      case Verb::kJoin: travel(index, board.current, node.trail, action, places); break;
      case Verb::kDispatch: dispatch(index, action, places); break;
      case Verb::kExpert: expert_may_fly = true; break;
      case Verb::kPlay:
      case Verb::kAirlift: break;
      case Verb::kPass:
        if (!first_visit(node.key, 0)) break;
        leads_[0].push_back({node.score, node.score, tree_.add(node.trail, {board.current, action}),
                             index, node.exact});
        break;
      case Verb::kGive:
      case Verb::kTake:
        if (!search_options_.shares || board.cured.contains(game_.map().color(move.as<City>())))
          break;
        [[fallthrough]];
      default: try_move(index, board, node.trail, {board.current, action});
    }
  }
  if (expert_may_fly) fly_expert(index, places);
}

void ValueSearch::travel(std::uint32_t index, Seat pawn, std::uint32_t trail, Action action,
                         Cities places) {
  const Board& board = nodes_[index].board;
  const Move move(action);
  const City from = board.pawns[pawn];
  Trip trip{pawn, move.as<City>(), 0, 0, 1, trail, {board.current, action}};
  if (move.verb == Verb::kDirect || move.verb == Verb::kCharter) {
    if (game_.map().neighbors(from).contains(trip.to)) return;
    if (move.verb == Verb::kCharter && !places.contains(trip.to)) return;
    const City card = move.verb == Verb::kDirect ? trip.to : from;
    trip.cost = card_cost(board, card);
    trip.spent = card_key(card_of(card));
  }
  take_trip(index, trip);
}

void ValueSearch::dispatch(std::uint32_t index, Action action, Cities places) {
  Board board = nodes_[index].board;
  const std::uint32_t trail = tree_.add(nodes_[index].trail, {board.current, action});
  game_.act(board, action);
  Pandemic::Moves moves;
  game_.legal(board, moves);
  for (const Action move : moves) travel(index, board.mover, trail, move, places);
}

// Any card pays for this flight, so only the cheapest is tried.
void ValueSearch::fly_expert(std::uint32_t index, Cities places) {
  const Board& board = nodes_[index].board;
  const Seat seat = board.current;
  std::pair<float, City> cheapest{-HUGE_VALF, {}};
  for (const City card : board.hands[seat]) {
    cheapest = std::max(cheapest, {card_cost(board, card), card});
  }
  const std::uint32_t trail =
      tree_.add(nodes_[index].trail, {seat, action(Verb::kExpert, cheapest.second)});
  for (const City to : places - board.stations - game_.map().neighbors(board.pawns[seat])) {
    take_trip(index, {seat,
                      to,
                      cheapest.first,
                      card_key(card_of(cheapest.second)),
                      1,
                      trail,
                      {seat, action(Verb::kTo, to)}});
  }
}

void ValueSearch::offer_events(std::uint32_t first) {
  if (!search_options_.plays_events) return;
  for (std::uint32_t index = first; index < nodes_.size(); ++index) {
    const bool promising =
        static_cast<int>(index - first) <= search_options_.width / kWidthPerEventParent;
    for (const Seat holder : own_) {
      const Events events = nodes_[index].board.events_held(holder);
      if (events.contains(Event::kAirlift)) offer_airlift(index, holder, promising);
      if (events.contains(Event::kGovernmentGrant)) offer_grant(index, holder, promising);
    }
  }
}

// An Airlift that can wait for the pawn's own turn should. What cannot is the flight of the player
// in turn, of a partner to them, of a pawn that protects a city, and of another controller's pawn.
void ValueSearch::offer_airlift(std::uint32_t index, Seat holder, bool promising) {
  const Node& node = nodes_[index];
  const Board& board = node.board;
  const City here = board.pawns[board.current];
  const bool acts = board.actions_left > 0;
  Board without = root_;
  without.events[holder].erase(Event::kAirlift);
  without.stored_event.erase(Event::kAirlift);
  const float cost = true_score(without, travel_key(without)) - root_score_;
  const Cities places = promising ? places_of_interest(game_, board) : Cities();
  for (const Seat pawn : game_.all_seats()) {
    Cities targets;
    if (acts && pawn == board.current) {
      targets = places | node.targets.curing;
    } else if (acts) {
      Board met = board;
      met.pawns[pawn] = here;
      if (targets_of(met).sharing.contains(here)) targets.insert(here);
    } else if (pawn == board.specialist || (pawn == board.medic && board.cured.any()) ||
               !own_.contains(pawn)) {
      targets = places;
    }
    if (targets.empty()) continue;
    const std::uint32_t trail = tree_.add(node.trail, {holder, action(Verb::kAirlift, pawn)});
    for (const City to : targets.without(board.pawns[pawn])) {
      take_trip(index, {pawn,
                        to,
                        cost,
                        card_key(card_of(Event::kAirlift)),
                        0,
                        trail,
                        {holder, action(Verb::kTo, to)}});
    }
  }
}

// Every site is tried at the start of the turn, and after that only the player's own city.
void ValueSearch::offer_grant(std::uint32_t index, Seat holder, bool promising) {
  const Node& node = nodes_[index];
  Cities sites;
  if (node.trail == 0) sites = game_.map().cities();
  if (node.board.actions_left > 0 && (promising || node.targets.curing.any())) {
    sites.insert(node.board.pawns[node.board.current]);
  }
  sites -= node.board.stations;
  if (sites.empty()) return;
  Board board = node.board;
  const PlannedMove play{holder, action(Verb::kPlay, Event::kGovernmentGrant)};
  follow(game_, board, play);
  const std::uint32_t trail = tree_.add(node.trail, play);
  for (const City site : sites) try_move(index, board, trail, {holder, action(Verb::kTo, site)});
}

void ValueSearch::take_trip(std::uint32_t index, const Trip& trip) {
  const Node& node = nodes_[index];
  const Board& board = node.board;
  if (medic_clears(board, trip.pawn, trip.to)) {
    Board begun = board;
    tree_.replay(game_, begun, node.trail, trip.trail);
    return try_move(index, begun, trip.trail, trip.move);
  }
  const City from = board.pawns[trip.pawn];
  const int left = board.actions_left - trip.actions;
  const std::uint64_t moved = pawn_key(trip.pawn, from) ^ pawn_key(trip.pawn, trip.to);
  if (!first_visit(node.key ^ moved ^ trip.spent, left)) return;
  const float score =
      node.score + trip.cost + place_worth(trip.pawn, trip.to) - place_worth(trip.pawn, from);
  float rank = score;
  if (left > 0 && trip.pawn == board.current) {
    rank += action_bonus(node.targets, trip.to);
  } else if (left > 0) {
    const City here = board.pawns[board.current];
    rank += trip.to == here ? kSharingBonus : action_bonus(node.targets, here);
  }
  leads_[left].push_back({rank, score, tree_.add(trip.trail, trip.move), index, false});
}

void ValueSearch::try_move(std::uint32_t index, Board board, std::uint32_t trail,
                           PlannedMove move) {
  follow(game_, board, move);
  arrive(index, board, tree_.add(trail, move));
}

// A move has been made: finish it and any discard that it forces, then score the result.
void ValueSearch::arrive(std::uint32_t index, Board& board, std::uint32_t trail) {
  // The order in which cards are kept out of a cure makes no difference.
  if (board.choice == Choice::kKeep && !visited_.first_visit(position_key(board))) return;
  if (board.choice >= Choice::kDiscard) {
    Pandemic::Moves moves;
    game_.legal(board, moves);
    for (const Action action : moves) {
      const Move move(action);
      if (move.plays_event() || move.verb == Verb::kDiscardEvent) continue;
      try_move(index, board, trail, {board.decider, action});
    }
    return;
  }
  const std::uint64_t key = travel_key(board);
  const int left = board.over() ? 0 : board.actions_left;
  if (!first_visit(key, left)) return;
  won_ |= board.over();
  const float score = true_score(board, key);
  const float rank =
      left == 0 ? score : score + action_bonus(targets_of(board), board.pawns[board.current]);
  leads_[left].push_back({rank, score, trail, index, true});
}

// Where passing is allowed, a board reached again with fewer actions left has nothing new.
bool ValueSearch::first_visit(std::uint64_t key, int actions_left) {
  const int level = game_.variant().may_pass ? std::min(actions_left, 1) : actions_left;
  const auto [most_left, is_new] = visited_.find_or_add(key ^ mix_bits(level + 1U));
  if (!is_new && most_left >= actions_left) return false;
  most_left = static_cast<float>(actions_left);
  return true;
}

float ValueSearch::true_score(const Board& board, std::uint64_t key) {
  const auto [score, is_new] = scores_.find_or_add(key);
  if (is_new) score = evaluator_.score(board);
  return score;
}

template <class Change>
float ValueSearch::worth(Worths& worths, City city, Change change) {
  if (!worths.known.contains(city)) [[unlikely]] {
    Board board = root_;
    change(board);
    worths.known.insert(city);
    worths.worth[city] = true_score(board, travel_key(board)) - root_score_;
  }
  return worths.worth[city];
}

float ValueSearch::place_worth(Seat pawn, City city) {
  return worth(places_[pawn], city, [&](Board& board) { board.pawns[pawn] = city; });
}

float ValueSearch::card_cost(const Board& board, City card) {
  if ((board.cured - root_.cured).contains(game_.map().color(card))) return kCuredCardCost;
  if (!root_.hands[root_.current].contains(card)) return kNewCardCost;
  return worth(cards_, card, [&](Board& changed) { changed.hands[changed.current].erase(card); });
}

ValueSearch::ActionTargets ValueSearch::targets_of(const Board& board) const {
  const Map& map = game_.map();
  const Seat seat = board.current;
  ActionTargets targets;
  Cities useful;
  for (const Color color : map.colors()) {
    targets.cubes |= board.diseases[color].at_least[1] & map.cities_of(color);
    if (board.cured.contains(color)) continue;
    useful |= map.cities_of(color);
    if (cards_lacking(game_, board, seat, color) <= 0) targets.curing = board.stations;
  }
  for (const Seat other : game_.all_seats().without(seat)) {
    const City place = board.pawns[other];
    const auto offered = [&](Seat giver) {
      return board.hands[giver] &
             (board.has(giver, Power::kGivesAnyCard) ? useful : useful & Cities::of(place));
    };
    if ((offered(seat) | offered(other)).any()) targets.sharing.insert(place);
  }
  return targets;
}

float ValueSearch::action_bonus(const ActionTargets& targets, City city) {
  if (targets.curing.contains(city)) return kCuringBonus;
  float gain = targets.sharing.contains(city) ? kSharingBonus : 0;
  if (targets.cubes.contains(city)) {
    const float treated = worth(treatments_, city, [&](Board& board) {
      board.pawns[board.current] = city;
      board.actions_left = 1;
      game_.act(board, action(Verb::kTreat, game_.map().color(city)));
    });
    gain = std::max(gain, treated - place_worth(root_.current, city));
  }
  return gain;
}

}  // namespace kibitz::pandemic
