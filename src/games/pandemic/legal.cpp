#include "games/pandemic/pandemic.hpp"

// Who decides, and among which moves.

namespace kibitz::pandemic {
namespace {

template <class Set>
void list(Pandemic::Moves& moves, Verb verb, Set targets) {
  const Action first = action(verb);
  for (const auto target : targets) moves.push_back(first + static_cast<Action>(target));
}

void list_events(const Pandemic& game, const Board& board, Pandemic::Moves& moves) {
  if (board.events_held(board.decider).empty()) return;
  const Events events = game.playable_events(board, board.decider);
  if (events.contains(Event::kAirlift)) list(moves, Verb::kAirlift, game.all_seats());
  list(moves, Verb::kPlay, events.without(Event::kAirlift));
}

// The ways to move `mover`'s pawn with the current player's cards.
void list_travel(const Pandemic& game, const Board& board, Seat mover, Pandemic::Moves& moves) {
  const City here = board.pawns[mover];
  const Cities hand = board.hands[board.current];
  list(moves, Verb::kDrive, game.map().neighbors(here));
  list(moves, Verb::kDirect, hand.without(here));
  if (hand.contains(here)) list(moves, Verb::kCharter, game.map().cities().without(here));
  if (board.stations.contains(here)) list(moves, Verb::kShuttle, board.stations.without(here));
  if (board.roles[board.current] == Role::kDispatcher) {
    Cities occupied;
    for (const Seat seat : game.all_seats()) occupied.insert(board.pawns[seat]);
    list(moves, Verb::kJoin, occupied.without(here));
  }
}

void list_sharing(const Pandemic& game, const Board& board, Pandemic::Moves& moves) {
  const City here = board.pawns[board.current];
  const auto offered = [&](Seat seat) {
    return board.roles[seat] == Role::kResearcher ? board.hands[seat]
                                                  : board.hands[seat] & Cities::of(here);
  };
  for (const Seat other : game.all_seats().without(board.current)) {
    if (board.pawns[other] != here) continue;
    list(moves, give_to(other), offered(board.current));
    list(moves, Verb::kTake, offered(other));
  }
}

void list_actions(const Pandemic& game, const Board& board, Pandemic::Moves& moves) {
  const Seat seat = board.current;
  const City here = board.pawns[seat];
  const Cities hand = board.hands[seat];
  const Role role = board.roles[seat];
  list_travel(game, board, seat, moves);
  Colors present;
  for (const Color color : game.map().colors()) {
    present |= board.diseases[color].infected().contains(here) ? Colors::of(color) : Colors();
  }
  list(moves, Verb::kTreat, present);
  list_sharing(game, board, moves);
  if (board.stations.contains(here)) {
    for (const Color color : game.map().colors() - board.cured) {
      if ((hand & game.map().cities_of(color)).size() >= board.cards_for_cure(seat)) {
        moves.push_back(action(Verb::kCure, color));
      }
    }
    if (role == Role::kOperationsExpert && !board.expert_has_flown)
      list(moves, Verb::kExpert, hand);
  } else if (hand.contains(here) || role == Role::kOperationsExpert) {
    moves.push_back(action(Verb::kBuild));
  }
  if (role == Role::kDispatcher) list(moves, Verb::kDispatch, game.all_seats().without(seat));
  if (role == Role::kContingencyPlanner && board.stored_event.empty()) {
    list(moves, Verb::kStore, board.discarded_events);
  }
  list_events(game, board, moves);
  if (game.variant().may_pass) moves.push_back(action(Verb::kPass));
}

}  // namespace

void Pandemic::legal(const Board& board, Moves& moves) const {
  moves.clear();
  switch (board.choice) {
    case Choice::kNone: break;
    case Choice::kAction: list_actions(*this, board, moves); break;
    case Choice::kWindow:
      moves.push_back(action(Verb::kWave));
      moves.push_back(action(Verb::kWait));
      list_events(*this, board, moves);
      break;
    case Choice::kDiscard:
      list(moves, Verb::kDiscard, board.hands[board.decider]);
      list(moves, Verb::kDiscardEvent, board.events[board.decider]);
      list_events(*this, board, moves);
      break;
    case Choice::kDispatch: list_travel(*this, board, board.mover, moves); break;
    case Choice::kDestination:
      list(moves, Verb::kTo, map_.cities().without(board.pawns[board.mover]));
      break;
    case Choice::kStationSite: list(moves, Verb::kTo, map_.cities() - board.stations); break;
    case Choice::kClose: list(moves, Verb::kClose, board.stations); break;
    case Choice::kKeep: list(moves, Verb::kKeep, board.pending); break;
    case Choice::kRemove: list(moves, Verb::kRemove, board.infection_discards); break;
    case Choice::kForecast: list(moves, Verb::kNext, board.pending); break;
  }
}

Events Pandemic::playable_events(const Board& board, Seat seat) const {
  Events events = board.events_held(seat);
  if (board.stage == Stage::kIntensify) events &= Events::of(Event::kResilientPopulation);
  if (board.infection_discards.empty()) events.erase(Event::kResilientPopulation);
  if (board.quiet_night) events.erase(Event::kOneQuietNight);
  return events;
}

bool Pandemic::find_decision(Board& board, Seats asked) const {
  if (board.over() || board.mid_move()) return true;
  const auto decide = [&](Seat seat, Choice choice) {
    board.decider = seat;
    board.choice = choice;
    return true;
  };
  if (board.stage == Stage::kActions && board.actions_left == 0) board.stage = Stage::kDraw;
  const bool in_epidemic = board.stage == Stage::kIntensify || board.stage == Stage::kEpidemic;
  if (!in_epidemic && board.hand_size(board.receiver) > kHandLimit) {
    return decide(board.receiver, Choice::kDiscard);
  }
  // The player in turn finds their own events among their actions.
  if (board.stage == Stage::kActions) asked.erase(board.current);
  if (board.undrawn_events != variant_.events) {
    for (const Seat seat : asked - board.waited - board.waved) {
      if (playable_events(board, seat).any()) return decide(seat, Choice::kWindow);
    }
  }
  return board.stage == Stage::kActions && decide(board.current, Choice::kAction);
}

}  // namespace kibitz::pandemic
