#include <utility>

#include "games/pandemic/pandemic.hpp"

// What each move does to the board.

namespace kibitz::pandemic {
namespace {

void note_eradication(const Variant& variant, Board& board, Color color) {
  if (variant.eradication && board.cured.contains(color) &&
      board.diseases[color].infected().empty()) {
    board.eradicated.insert(color);
  }
}

void clear_under_medic(const Variant& variant, Board& board) {
  for (const Color color : board.cured - board.eradicated) {
    board.diseases[color].remove_all(board.pawns[board.medic]);
    note_eradication(variant, board, color);
  }
}

void move_pawn(const Variant& variant, Board& board, Seat seat, City city) {
  board.pawns[seat] = city;
  if (seat == board.medic) clear_under_medic(variant, board);
}

void treat(const Variant& variant, Board& board, Color color) {
  const City here = board.pawns[board.current];
  if (board.current == board.medic || board.cured.contains(color)) {
    board.diseases[color].remove_all(here);
  } else {
    board.diseases[color].remove_one(here);
  }
  note_eradication(variant, board, color);
}

void build(const Variant& variant, Board& board, City city) {
  if (board.stations.size() < variant.stations) {
    board.stations.insert(city);
  } else {
    board.pending = Cities::of(city);
    board.choice = Choice::kClose;
  }
}

// Spends the pending cards, or asks which to keep while there are more than a cure needs.
void cure(const Pandemic& game, Board& board) {
  const Map& map = game.map();
  const Variant& variant = game.variant();
  if (board.pending.size() > board.cards_for_cure(board.current)) {
    board.choice = Choice::kKeep;
    return;
  }
  const Color color = map.color(board.pending.first());
  board.hands[board.current] -= board.pending;
  board.pending = {};
  board.cured.insert(color);
  note_eradication(variant, board, color);
  if (board.medic != kNobody) clear_under_medic(variant, board);
  if (board.cured == map.colors()) board.ending = Ending::kCured;
}

void hand_over(Board& board, City card, Seat receiver) {
  for (Cities& hand : board.hands) hand.erase(card);
  board.hands[receiver].insert(card);
  board.receiver = receiver;
}

void discard_event(Board& board, Event event) {
  board.events[board.decider].erase(event);
  board.discarded_events.insert(event);
}

void play_event(Board& board, Event event) {
  if (board.stored_event.contains(event)) {
    board.stored_event = {};  // It leaves the game.
  } else {
    discard_event(board, event);
  }
  board.waved = {};
  switch (event) {
    case Event::kAirlift: board.choice = Choice::kDestination; break;
    case Event::kForecast: board.choice = Choice::kForecast; break;
    case Event::kGovernmentGrant: board.choice = Choice::kStationSite; break;
    case Event::kOneQuietNight: board.quiet_night = true; break;
    case Event::kResilientPopulation: board.choice = Choice::kRemove; break;
  }
}

void travel(const Variant& variant, Board& board, const Move& move, Seat mover) {
  const auto city = move.as<City>();
  const std::uint64_t direct = move.verb == Verb::kDirect ? 1 : 0;
  const std::uint64_t charter = move.verb == Verb::kCharter ? 1 : 0;
  board.hands[board.current] -= Cities::from_word(direct * Cities::of(city).word() |
                                                  charter * Cities::of(board.pawns[mover]).word());
  --board.actions_left;
  move_pawn(variant, board, mover, city);
}

// The other moves that cost one of the turn's actions.
void take_action(const Pandemic& game, Board& board, const Move& move) {
  const Map& map = game.map();
  const Variant& variant = game.variant();
  const auto city = move.as<City>();
  Cities& hand = board.hands[board.current];
  --board.actions_left;
  switch (move.verb) {
    case Verb::kTake: hand_over(board, city, board.current); break;
    case Verb::kGive: hand_over(board, city, move.receiver); break;
    case Verb::kExpert:
      hand.erase(city);
      board.expert_has_flown = true;
      board.mover = board.current;
      board.choice = Choice::kDestination;
      break;
    case Verb::kTreat: treat(variant, board, move.as<Color>()); break;
    case Verb::kCure:
      board.pending = hand & map.cities_of(move.as<Color>());
      cure(game, board);
      break;
    case Verb::kStore:
      board.discarded_events.erase(move.as<Event>());
      board.stored_event.insert(move.as<Event>());
      break;
    case Verb::kBuild:
      if (!board.has(board.current, Power::kBuildsFree)) hand.erase(board.pawns[board.current]);
      build(variant, board, board.pawns[board.current]);
      break;
    case Verb::kPass: board.actions_left = 0; break;
    default: assert(false);
  }
}

}  // namespace

void Pandemic::act(Board& board, Action action) const {
  const Move move(action);
  const auto city = move.as<City>();
  const Choice choice = std::exchange(board.choice, Choice::kNone);
  const Seat mover = std::exchange(board.mover, 0);
  const Seats waited = std::exchange(board.waited, {});
  // Travel is most of all moves, and is spared the jump on its verb.
  if (is_travel(action)) {
    return travel(variant_, board, move, choice == Choice::kDispatch ? mover : board.current);
  }
  switch (move.verb) {
    case Verb::kWait: board.waited = waited.with(board.decider); break;
    case Verb::kWave:
      board.waited = waited;
      board.waved.insert(board.decider);
      break;
    case Verb::kDiscard: board.hands[board.decider].erase(city); break;
    case Verb::kDiscardEvent: discard_event(board, move.as<Event>()); break;
    case Verb::kPlay: play_event(board, move.as<Event>()); break;
    case Verb::kAirlift:
      board.mover = move.as<Seat>();
      play_event(board, Event::kAirlift);
      break;
    case Verb::kDispatch:
      board.mover = move.as<Seat>();
      board.choice = Choice::kDispatch;
      break;
    case Verb::kTo:
      if (choice == Choice::kStationSite) {
        build(variant_, board, city);
      } else {
        move_pawn(variant_, board, mover, city);
      }
      break;
    case Verb::kClose:
      board.stations = board.stations.without(city) | std::exchange(board.pending, {});
      break;
    case Verb::kKeep:
      board.pending.erase(city);
      cure(*this, board);
      break;
    case Verb::kRemove: board.infection_discards.erase(city); break;
    case Verb::kNext:
      board.pending.erase(city);
      board.choice = Choice::kForecast;
      ++board.forecast_placed;
      break;
    default: take_action(*this, board, move);
  }
}

}  // namespace kibitz::pandemic
