#include "games/pandemic/text/intentions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <utility>
#include <vector>

#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

// Follows a line of moves, and gathers a clause for each thing done and the journey that leads to
// it: "heading to Cairo to hand you the card".
class TurnSentence {
 public:
  TurnSentence(const Pandemic& game, const Board& board, Seat person)
      : game_(&game), board_(board), actor_(board.decider), person_(person) {}

  void add(Action number) {
    board_.decider = actor_;
    const City from = here();
    describe(Move(number));
    game_->act(board_, number);
    game_->find_decision(board_, {});
    if (here() != from) under_way_ = true;
  }

  std::string sentence() {
    arrive();
    if (clauses_.empty()) return "";
    return fmt::format("{} {}.", suggesting() ? "I suggest" : "I'm",
                       fmt::join(clauses_, ", then "));
  }

 private:
  [[nodiscard]] bool suggesting() const { return actor_ == person_; }
  [[nodiscard]] City here() const { return board_.pawns[actor_]; }
  [[nodiscard]] std::string name(City city) const { return label(game_->map(), city); }

  [[nodiscard]] std::string player(Seat seat) const {
    if (seat == person_) return "you";
    return suggesting() && game_->seats() == 2 ? "me" : "the " + label(board_.roles[seat]);
  }

  [[nodiscard]] std::string card(City city) const {
    return under_way_ && city == here() ? "the card" : fmt::format("the {} card", name(city));
  }

  // Something that needs the pawn to stand where it does.
  void macro(std::string_view verb, std::string_view doing, const std::string& what) {
    const std::string deed = fmt::format("{} {}", doing, what);
    if (std::exchange(under_way_, false)) {
      clauses_.push_back(fmt::format("heading to {} to {} {}", name(here()), verb, what));
    } else if (deed != last_deed_) {
      clauses_.push_back(deed);
    }
    last_deed_ = deed;
  }

  void aside(std::string clause) {
    clauses_.push_back(std::move(clause));
    last_deed_.clear();
  }

  // A journey with no macro-action at its end. Its purpose is not known, so only facts are given.
  void arrive() {
    if (!std::exchange(under_way_, false)) return;
    std::string clause = "heading to " + name(here());
    int cubes = 0;
    for (const Color color : game_->map().colors()) cubes += board_.diseases[color].cubes(here());
    std::optional<Seat> partner;
    for (const Seat seat : game_->all_seats().without(actor_)) {
      if (board_.pawns[seat] == here()) partner = seat;
    }
    if (partner) {
      clause += " to join " + player(*partner);
    } else if (cubes > 0) {
      clause += fmt::format(", which has {} cube{}", cubes, cubes == 1 ? "" : "s");
    } else if (board_.stations.contains(here())) {
      clause += ", which has a station";
    }
    aside(std::move(clause));
  }

  void describe_with_city(const Move& move) {
    const auto city = move.as<City>();
    switch (move.verb) {
      case Verb::kGive: return macro("hand", "handing", player(move.receiver) + ' ' + card(city));
      case Verb::kTake:
        for (const Seat seat : game_->all_seats()) {
          if (!board_.hands[seat].contains(city)) continue;
          macro("take", "taking", card(city) + " from " + player(seat));
        }
        return;
      case Verb::kTo:
        if (board_.choice == Choice::kStationSite) {
          aside("putting a station in " + name(city) + " with Government Grant");
        } else if (board_.mover != actor_) {
          aside(fmt::format("airlifting {} to {}", player(board_.mover), name(city)));
        }
        return;
      case Verb::kDiscard: return aside("discarding " + name(city));
      case Verb::kRemove: return aside("taking the infection card of " + name(city) + " out");
      default:
        if (board_.choice != Choice::kDispatch) return;
        aside(fmt::format("sending {} to {}", player(board_.mover), name(city)));
    }
  }

  void describe(const Move& move) {
    if (move.verb < Verb::kTreat) return describe_with_city(move);
    const auto color = [&] { return game_->map().name(move.as<Color>()); };
    switch (move.verb) {
      case Verb::kTreat: return macro("treat", "treating", color());
      case Verb::kCure: return macro("cure", "curing", color());
      case Verb::kBuild: return macro("build", "building", "a station");
      case Verb::kStore: return aside("storing " + label(move.as<Event>()));
      case Verb::kDiscardEvent: return aside("discarding " + label(move.as<Event>()));
      case Verb::kPlay:
        if (move.as<Event>() != Event::kGovernmentGrant)
          aside("playing " + label(move.as<Event>()));
        return;
      case Verb::kPass:
        if (clauses_.empty() && !under_way_) aside("staying in " + name(here()));
        return;
      default: return;
    }
  }

  const Pandemic* game_;
  Board board_;
  Seat actor_;
  Seat person_;
  bool under_way_ = false;
  std::string last_deed_;
  std::vector<std::string> clauses_;
};

}  // namespace

bool carry_turn_on(Match& world, Seat seat) {
  while (!world.over()) {
    const Board& board = state_of<Pandemic>(world).board;
    if (board.decider == seat && board.mid_move()) return board.choice != Choice::kForecast;
    if (board.stage != Stage::kActions || board.current != seat) return false;
    if (board.decider == seat) return true;
    if (board.choice != Choice::kWindow) return false;
    world.apply(action(Verb::kWait));
  }
  return false;
}

std::string intention(const Match& world, std::span<const Action> line, Seat person) {
  TurnSentence sentence(game_of<Pandemic>(world.rules()), state_of<Pandemic>(world).board, person);
  for (const Action number : line) {
    // The order of a Forecast's cards is not on the board.
    if (Move(number).verb == Verb::kNext) break;
    sentence.add(number);
  }
  return sentence.sentence();
}

}  // namespace kibitz::pandemic
