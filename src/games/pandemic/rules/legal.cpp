#include <utility>

#include "games/pandemic/pandemic.hpp"

// The moves that the decider may choose from.

namespace kibitz::pandemic {
namespace {

// Writes a move list. Mispredicted branches are most of the cost of listing, so the usual moves
// are written whether they are legal or not, and the end of the list moves past those that are.
class MoveWriter {
 public:
  MoveWriter(const Pandemic& game, const Board& board, Action* first)
      : game_(game), map_(game.map()), board_(board), end_(first) {}

  [[nodiscard]] Action* end() const { return end_; }

  void list_choice() {
    switch (board_.choice) {
      case Choice::kNone:
      case Choice::kAction: break;
      case Choice::kWindow:
        add(action(Verb::kWave));
        add(action(Verb::kWait));
        list_events();
        break;
      case Choice::kDiscard:
        list<8>(Verb::kDiscard, board_.hands[board_.decider]);
        list<2>(Verb::kDiscardEvent, board_.events[board_.decider]);
        list_events();
        break;
      case Choice::kDispatch: list_travel(board_.mover); break;
      case Choice::kDestination: list_all_but(Verb::kTo, board_.pawns[board_.mover]); break;
      case Choice::kStationSite: list(Verb::kTo, map_.cities() - board_.stations); break;
      case Choice::kClose: list(Verb::kClose, board_.stations); break;
      case Choice::kKeep: list(Verb::kKeep, board_.pending); break;
      case Choice::kRemove: list(Verb::kRemove, board_.infection_discards); break;
      case Choice::kForecast: list(Verb::kNext, board_.pending); break;
    }
  }

  void list_actions() {
    const Seat seat = board_.current;
    const City here = board_.pawns[seat];
    const Cities hand = board_.hands[seat];
    const Powers powers = kRoleRules[board_.roles[seat]].powers;
    const bool at_station = board_.stations.contains(here);
    list_travel(seat);
    for (const Color color : Colors::below(kMaxColors)) {
      add(action(Verb::kTreat, color), board_.diseases[color].infected().contains(here));
    }
    list_sharing();
    if ((at_station ? hand : Cities()).size() >= board_.cards_for_cure(seat)) {
      for (const Color color : map_.colors() - board_.cured) {
        add(action(Verb::kCure, color),
            (hand & map_.cities_of(color)).size() >= board_.cards_for_cure(seat));
      }
    }
    if (powers.contains(Power::kFliesFromStation) && at_station && !board_.expert_has_flown) {
      list<8>(Verb::kExpert, hand);
    }
    const Cities sites = powers.contains(Power::kBuildsFree) ? map_.cities() : hand;
    add(action(Verb::kBuild), (sites - board_.stations).contains(here));
    if (powers.contains(Power::kMovesOthers))
      list(Verb::kDispatch, game_.all_seats().without(seat));
    if (powers.contains(Power::kStoresEvent) && board_.stored_event.empty()) {
      list(Verb::kStore, board_.discarded_events);
    }
    list_events();
    add(action(Verb::kPass), game_.variant().may_pass);
  }

 private:
  void add(Action move, bool legal = true) {
    *end_ = move;
    end_ += legal ? 1 : 0;
  }

  // The first `Usual` targets take no branch.
  template <int Usual = 0, class Set>
  void list(Verb verb, Set targets) {
    std::uint64_t rest = targets.word();
    Action* out = std::exchange(end_, end_ + targets.size());
    for (int i = 0; i < Usual; ++i, rest &= rest - 1) *out++ = action(verb, std::countr_zero(rest));
    for (; rest != 0; rest &= rest - 1) *out++ = action(verb, std::countr_zero(rest));
  }

  void list_all_but(Verb verb, City left_out) {
    const Action first = action(verb);
    const auto gap = static_cast<Action>(left_out);
    for (Action city = 0; city < kMaxCities; ++city)
      end_[city] = first + city + (city >= gap ? 1 : 0);
    end_ += map_.cities().size() - 1;
  }

  void list_events() {
    if (board_.events_held(board_.decider).empty()) return;
    const Events events = game_.playable_events(board_, board_.decider);
    if (events.contains(Event::kAirlift)) list(Verb::kAirlift, game_.all_seats());
    list<2>(Verb::kPlay, events.without(Event::kAirlift));
  }

  // The ways to move `mover`'s pawn with the current player's cards.
  void list_travel(Seat mover) {
    const City here = board_.pawns[mover];
    const Cities hand = board_.hands[board_.current];
    list<6>(Verb::kDrive, map_.neighbors(here));
    list<6>(Verb::kDirect, hand.without(here));
    if (hand.contains(here)) list_all_but(Verb::kCharter, here);
    const Cities others = board_.stations.without(here);
    list<1>(Verb::kShuttle, others == board_.stations ? Cities() : others);
    if (board_.has(board_.current, Power::kMovesOthers)) {
      Cities occupied;
      for (const Seat seat : game_.all_seats()) occupied.insert(board_.pawns[seat]);
      list<2>(Verb::kJoin, occupied.without(here));
    }
  }

  void list_sharing() {
    const City here = board_.pawns[board_.current];
    const auto offered = [&](Seat seat) {
      return board_.has(seat, Power::kGivesAnyCard) ? board_.hands[seat]
                                                    : board_.hands[seat] & Cities::of(here);
    };
    for (const Seat other : game_.all_seats().without(board_.current)) {
      if (board_.pawns[other] != here) continue;
      list<1>(give_to(other), offered(board_.current));
      list<1>(Verb::kTake, offered(other));
    }
  }

  const Pandemic& game_;
  const Map& map_;
  const Board& board_;
  Action* end_;
};

}  // namespace

[[gnu::flatten]] void Pandemic::legal(const Board& board, Moves& moves) const {
  MoveWriter writer(*this, board, moves.begin());
  if (board.choice == Choice::kAction) {
    writer.list_actions();
  } else {
    writer.list_choice();
  }
  moves.resize(static_cast<std::size_t>(writer.end() - moves.begin()));
}

}  // namespace kibitz::pandemic
