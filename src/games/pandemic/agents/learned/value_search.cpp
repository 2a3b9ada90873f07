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

// Events are tried from this share of the width, and have a quota of their own: they look poor
// until their gain has been cashed in.
constexpr int kWidthPerEventParent = 12;
constexpr int kWidthPerEventLead = 3;
// From this width on, a flight may go anywhere.
constexpr int kWidthForAllPlaces = 64;

constexpr std::uint64_t kFlightKeys = 2048;

std::uint64_t card_key(Card card) { return mix_bits(1024 + static_cast<unsigned>(card)); }

}  // namespace

ValueSearch::ValueSearch(const Pandemic& game, const Network& network, SearchOptions search_options)
    : game_(game),
      search_options_(search_options),
      worths_(game, network, search_options.make_evaluator) {}

const std::vector<ValueSearch::End>& ValueSearch::run(const View& view, Seats own) {
  Board start = view.board;
  if (!own.contains(start.current)) start.actions_left = 0;
  if (!start.mid_move()) start.choice = Choice::kNone;
  game_.find_decision(start, {});
  worths_.begin(view, start);
  own_ = own;
  won_ = false;
  treatments_.known = {};
  for (std::vector<Lead>& leads : leads_) leads.clear();
  ends_.clear();
  tree_.clear();
  visited_.clear();
  nodes_.assign(1, {start, {}, 0, worths_.first_score(), 0, true});

  arrive(0, start, 0);
  for (int left = worths_.first().actions_left; left > 0 && !won_; --left) {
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
  Board board = worths_.first();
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
  const auto sorted = static_cast<std::ptrdiff_t>(ends_.size());
  for (const Lead& lead : leads) {
    if (lead.exact) ends_.push_back({lead.score, lead.trail});
  }
  std::erase_if(leads, [](const Lead& lead) { return lead.exact; });
  drop_all_but_best(leads, 0, count);
  for (const Lead& lead : leads) {
    Board board = nodes_[lead.parent].board;
    tree_.replay(game_, board, nodes_[lead.parent].trail, lead.trail);
    ends_.push_back({worths_.score(board, travel_key(board)), lead.trail});
  }
  leads.clear();
  assert(!ends_.empty());
  std::sort(ends_.begin() + sorted, ends_.end());
  std::inplace_merge(ends_.begin(), ends_.begin() + sorted, ends_.end());
}

void ValueSearch::expand(std::uint32_t index) {
  const Node& node = nodes_[index];
  const Board& board = node.board;
  const Cities places = search_options_.width >= kWidthForAllPlaces
                            ? game_.map().cities()
                            : places_of_interest(game_, board);
  travel(index, board.current, node.trail, places);
  Pandemic::Moves moves;
  game_.legal(board, moves);
  bool expert_may_fly = false;
  for (const Action action : moves) {
    if (is_travel(action)) continue;
    const Move move(action);
    switch (move.verb) {
      case Verb::kDispatch:
        travel(index, move.as<Seat>(), tree_.add(node.trail, {board.current, action}), places);
        break;
      case Verb::kExpert: expert_may_fly = true; break;
      case Verb::kPlay:
      case Verb::kAirlift: break;
      case Verb::kPass:
        if (!first_visit(node.key, 0, board.pawns[board.current])) break;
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

// No flight goes to a neighbour.
void ValueSearch::travel(std::uint32_t index, Seat pawn, std::uint32_t trail, Cities places) {
  const Board& board = nodes_[index].board;
  const City from = board.pawns[pawn];
  const Cities near = game_.map().neighbors(from).with(from);
  const Cities hand = board.hands[board.current];
  const auto go = [&](Verb verb, Cities to) {
    if (to.any()) take(index, {pawn, to, 0, 0, 1, trail, board.current, verb});
  };
  const auto fly = [&](Verb verb, Cities to, City card) {
    take(index, {pawn, to, worths_.of_spending(board, card), card_key(card_of(card)), 1, trail,
                 board.current, verb});
  };
  go(Verb::kDrive, near.without(from));
  // Where a direct flight starts makes no difference, so each is tried from one place only.
  const std::uint64_t flights =
      nodes_[index].key ^ pawn_key(pawn, from) ^ mix_bits(kFlightKeys + pawn);
  for (const City card : first_visits(flights, board.actions_left - 1, hand - near))
    fly(Verb::kDirect, Cities::of(card), card);
  if (hand.contains(from)) fly(Verb::kCharter, places - near, from);
  if (board.stations.contains(from)) go(Verb::kShuttle, board.stations.without(from));
  if (!board.has(board.current, Power::kMovesOthers)) return;
  Cities occupied;
  for (const Seat seat : game_.all_seats()) occupied.insert(board.pawns[seat]);
  go(Verb::kJoin, occupied.without(from));
}

// Any card pays for this flight, so only the cheapest is tried.
void ValueSearch::fly_expert(std::uint32_t index, Cities places) {
  const Board& board = nodes_[index].board;
  const Seat seat = board.current;
  std::pair<float, City> cheapest{-HUGE_VALF, {}};
  for (const City card : board.hands[seat]) {
    cheapest = std::max(cheapest, {worths_.of_spending(board, card), card});
  }
  const std::uint32_t trail =
      tree_.add(nodes_[index].trail, {seat, action(Verb::kExpert, cheapest.second)});
  take(index, {seat, places - board.stations - game_.map().neighbors(board.pawns[seat]),
               cheapest.first, card_key(card_of(cheapest.second)), 1, trail, seat, Verb::kTo});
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
  const float cost = worths_.of_spending_airlift(holder);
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
    take(index, {pawn, targets.without(board.pawns[pawn]), cost, card_key(card_of(Event::kAirlift)),
                 0, trail, holder, Verb::kTo});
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

[[gnu::flatten]] void ValueSearch::take(std::uint32_t index, const Travel& travel) {
  const Node& node = nodes_[index];
  const Board& board = node.board;
  const Seat pawn = travel.pawn;
  const City from = board.pawns[pawn];
  const City here = board.pawns[board.current];
  const int left = board.actions_left - travel.actions;
  const Cities cleared = travel.to & cleared_on_arrival(board, pawn);
  const std::uint64_t lifted = node.key ^ pawn_key(pawn, from) ^ travel.spent;
  const bool own = pawn == board.current;
  for (const City to :
       own ? first_visits(lifted, left, travel.to - cleared) | cleared : travel.to) {
    const PlannedMove move{travel.seat, action(travel.verb, to)};
    if (cleared.contains(to)) {
      Board begun = board;
      tree_.replay(game_, begun, node.trail, travel.trail);
      try_move(index, begun, travel.trail, move);
    } else if (own || first_visit(lifted ^ pawn_key(pawn, to), left, here)) {
      const float score =
          node.score + travel.cost + worths_.of_place(pawn, to) - worths_.of_place(pawn, from);
      float rank = score;
      if (left > 0) {
        rank += !own && to == here ? kSharingBonus : action_bonus(node.targets, own ? to : here);
      }
      leads_[left].push_back({rank, score, tree_.add(travel.trail, move), index, false});
    }
  }
}

[[gnu::noinline]] void ValueSearch::try_move(std::uint32_t index, Board board, std::uint32_t trail,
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
  if (!first_visit(key, left, board.pawns[board.current])) return;
  won_ |= board.over();
  const float score = worths_.score(board, key);
  const float rank =
      left == 0 ? score : score + action_bonus(targets_of(board), board.pawns[board.current]);
  leads_[left].push_back({rank, score, trail, index, true});
}

// `key` leaves out the pawn in turn. Boards come in the order of their actions left, so where
// passing is allowed, one that is reached again has nothing new.
Cities ValueSearch::first_visits(std::uint64_t key, int actions_left, Cities places) {
  const int level = game_.variant().may_pass ? std::min(actions_left, 1) : actions_left;
  Cities& visited = visited_.find_or_add(key ^ mix_bits(level + 1U)).first;
  return places - std::exchange(visited, visited | places);
}

bool ValueSearch::first_visit(std::uint64_t key, int actions_left, City place) {
  const std::uint64_t lifted = key ^ pawn_key(worths_.first().current, place);
  return first_visits(lifted, actions_left, Cities::of(place)).any();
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
    const float treated = worths_.of_change(treatments_, city, [&](Board& board) {
      board.pawns[board.current] = city;
      board.actions_left = 1;
      game_.act(board, action(Verb::kTreat, game_.map().color(city)));
    });
    gain = std::max(gain, treated - worths_.of_place(worths_.first().current, city));
  }
  return gain;
}

}  // namespace kibitz::pandemic
