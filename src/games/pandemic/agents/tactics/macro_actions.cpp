#include "games/pandemic/agents/tactics/macro_actions.hpp"

#include "games/pandemic/agents/tactics/script.hpp"
#include "games/pandemic/agents/tactics/tactics.hpp"

namespace kibitz::pandemic {
namespace {

// No macro-action builds closer to another station than this.
constexpr int kLeastStationGap = 2;

class MacroTactics : Tactics {
 public:
  using Tactics::Tactics;

  void list(MacroActions::Moves& macros) const {
    const auto add = [&](Purpose purpose, Cities cities) {
      for (const City city : cities) macros.push_back(macro(purpose, city));
    };
    const Cities in_time = within(board_.actions_left - 1);
    Cities infected;
    Cities full;
    Cities meetings;
    bool whole_set = false;
    for (const Color color : map_.colors()) {
      infected |= board_.diseases[color].infected();
      full |= board_.diseases[color].full();
      if (board_.cured.contains(color)) continue;
      whole_set = whole_set || missing(me_, color) <= 0;
      for (const Seat other : game_.all_seats().without(me_)) {
        const Cities cards = cards_to_pass(other, color);
        const bool anywhere =
            board_.has(collector(color) == me_ ? other : me_, Power::kGivesAnyCard);
        meetings |= anywhere && cards.any() ? Cities::of(board_.pawns[other]) : cards;
      }
    }
    if (whole_set) add(Purpose::kCure, Cities::of(nearest(board_.stations)));
    add(Purpose::kTreat, (infected & in_time) | full);
    add(Purpose::kShare, meetings & within(board_.actions_left));
    if (board_.stations.size() == game_.variant().stations) return;
    for (const City city :
         board_.has(me_, Power::kBuildsFree) ? in_time : in_time& board_.hands[me_]) {
      if (routes_.to_station(city) >= kLeastStationGap)
        macros.push_back(macro(Purpose::kBuild, city));
    }
  }

  void list_trips(MacroActions::Moves& macros) const {
    for (const City city : within(board_.actions_left).without(here_)) {
      macros.push_back(macro(Purpose::kGo, city));
    }
  }

  // Nothing if the macro-action can no longer be done.
  [[nodiscard]] std::optional<MacroActions::Step> step(Purpose purpose, City goal) const {
    if (here_ != goal) {
      const Action move = head_for(goal);
      return {{move, purpose == Purpose::kGo && Move(move).as<City>() == goal}};
    }
    Pick pick;
    if (purpose == Purpose::kBuild) pick = if_legal(action(Verb::kBuild));
    if (purpose == Purpose::kTreat) pick = treat_here();
    for (const Color color : map_.colors() - board_.cured) {
      if (!pick && purpose == Purpose::kCure) pick = if_legal(action(Verb::kCure, color));
      if (!pick && purpose == Purpose::kShare) pick = share_here(color);
    }
    if (pick) return {{*pick, true}};
    if (purpose != Purpose::kShare) return {};
    // Wait for the partner. Where nobody may pass, that means stepping out and back.
    return {{treat_here().value_or(if_legal(action(Verb::kPass)).value_or(legal_.front())), false}};
  }

 private:
  // The cities at most `actions` away, counting flights on spare cards.
  [[nodiscard]] Cities within(int actions) const {
    Cities starts;
    for (const City card : board_.hands[me_]) {
      if (actions > 0 && spare(card)) starts.insert(card);
    }
    if (starts.contains(here_)) return map_.cities();
    Cities reached = Cities::of(here_);
    for (int step = 0; step < actions; ++step) {
      Cities next = (reached & board_.stations).any() ? board_.stations | starts : starts;
      for (const City city : reached) next |= map_.neighbors(city);
      reached |= next;
    }
    return reached;
  }

  // The cards that should pass between the decider and `other`, towards the colour's collector.
  [[nodiscard]] Cities cards_to_pass(Seat other, Color color) const {
    const Seat to = collector(color);
    if ((to != me_ && to != other) || missing(to, color) <= 0) return {};
    return board_.hands[to == me_ ? other : me_] & map_.cities_of(color);
  }

  [[nodiscard]] Pick share_here(Color color) const {
    for (const Seat other : game_.all_seats().without(me_)) {
      for (const City card : cards_to_pass(other, color)) {
        const Verb verb = board_.hands[me_].contains(card) ? give_to(other) : Verb::kTake;
        if (const Pick pick = if_legal(action(verb, card))) return pick;
      }
    }
    return {};
  }

  [[nodiscard]] Pick treat_here() const {
    Color worst{};
    for (const Color color : map_.colors()) {
      if (board_.diseases[color].cubes(here_) > board_.diseases[worst].cubes(here_)) worst = color;
    }
    return if_legal(action(Verb::kTreat, worst));
  }
};

}  // namespace

void MacroActions::legal(const State& state, Seat /*seat*/, Moves& macros) const {
  macros.clear();
  macros.push_back(macro(Purpose::kScript));
  if (state.board.choice != Choice::kAction) return;
  const MacroTactics tactics(game(), state.board, {});
  tactics.list(macros);
  if (trips_) tactics.list_trips(macros);
}

MacroActions::Step MacroActions::step(const Board& board, std::span<const Action> legal,
                                      Action macro) const {
  if (board.choice == Choice::kAction && purpose_of(macro) != Purpose::kScript) {
    const auto goal = static_cast<City>(macro % kMaxCities);
    if (const auto next = MacroTactics(game(), board, legal).step(purpose_of(macro), goal))
      return *next;
  }
  return {Script().choose(game(), board, legal), board.choice == Choice::kAction};
}

void MacroActions::apply(State& state, Action macro, Chance& chance) const {
  const Board& board = state.board;
  const int turn = board.turn;
  bool done = false;
  while (to_act(state).any() &&
         (board.choice != Choice::kAction || (!done && board.turn == turn))) {
    Moves moves;
    game().legal(board, moves);
    const Step next = step(board, moves, macro);
    UpToHorizon::apply(state, next.move, chance);
    done = done || next.last;
  }
}

}  // namespace kibitz::pandemic
