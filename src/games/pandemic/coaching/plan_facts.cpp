#include "games/pandemic/coaching/plan_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"
#include "games/pandemic/rules/infection_odds.hpp"
#include "games/pandemic/text/narration.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

class PlanFacts {
 public:
  PlanFacts(const Pandemic& game, const View& start, const Line& line)
      : game_(game),
        map_(game.map()),
        line_(line),
        start_(start),
        end_(after_line(game, start, line)),
        before_(start_.board),
        after_(end_.board),
        odds_(game, start) {}

  std::vector<std::string> list() {
    cures();
    if (after_.over()) return std::move(facts_);
    if (after_.stage <= Stage::kDraw && draws_left(after_) == 0)
      return {"The player deck cannot give another draw, so the game is lost after this turn."};
    shared_cards();
    prepared_cures();
    deck_events();
    if (!awaits_forecast(after_)) outbreaks();
    cubes();
    spent_cards();
    return std::move(facts_);
  }

 private:
  [[nodiscard]] std::string who(Seat seat) const { return "the " + label(before_.roles[seat]); }
  [[nodiscard]] std::string name(City city) const { return label(map_, city); }

  // "4 of the 5 black cards for a cure".
  [[nodiscard]] std::string progress(Seat seat, Color color) const {
    const int needed = after_.cards_for_cure(seat);
    const int held = needed - cards_lacking(game_, after_, seat, color);
    return held >= needed
               ? fmt::format("the {} {} cards for a cure", needed, map_.name(color))
               : fmt::format("{} of the {} {} cards for a cure", held, needed, map_.name(color));
  }

  // "Lagos (33%) and Lima (8%)", by the chance of each card in the next infection step.
  [[nodiscard]] std::string with_chances(Cities cities) const {
    std::vector<std::string> items;
    for (const City city : cities) {
      const long chance = std::clamp(std::lround(100 * odds_.drawn[0][city]), 1L, 100L);
      items.push_back(fmt::format("{} ({}%)", name(city), chance));
    }
    return listed(items);
  }

  [[nodiscard]] Cities within_reach(Cities cities) const {
    for (const City city : cities) {
      if (odds_.drawn[0][city] == 0) cities.erase(city);
    }
    return cities;
  }

  void cures() {
    for (const Color color : after_.cured - before_.cured) {
      facts_.push_back(fmt::format("It cures {}{}.", map_.name(color),
                                   after_.over() ? " and wins the game" : ""));
    }
    for (const Color color : after_.eradicated - before_.eradicated)
      facts_.push_back(fmt::format("It eradicates {}.", map_.name(color)));
  }

  void shared_cards() {
    for (const Seat giver : game_.all_seats()) {
      for (const Seat taker : game_.all_seats().without(giver)) {
        for (const City card : before_.hands[giver] & after_.hands[taker]) {
          const Color color = map_.color(card);
          facts_.push_back(fmt::format(
              "{} goes from {} to {}{}.", name(card), who(giver), who(taker),
              after_.cured.contains(color) ? "" : ", who then holds " + progress(taker, color)));
        }
      }
    }
  }

  [[nodiscard]] int drives_to_station(const Board& board, Seat seat) const {
    int fewest = kMaxCities;
    for (const City station : board.stations)
      fewest = std::min(fewest, map_.distance(board.pawns[seat], station));
    return fewest;
  }

  void prepared_cures() {
    for (const Color color : map_.colors() - after_.cured) {
      const Seat seat = nearest_to_cure(game_, after_, color);
      const int drives = drives_to_station(after_, seat);
      const bool advanced =
          after_.hands[seat] != before_.hands[seat] || drives < drives_to_station(before_, seat);
      if (cards_lacking(game_, after_, seat, color) <= 0 && advanced) {
        facts_.push_back(fmt::format(
            "It prepares the {} cure: {} holds the cards, and is {} a station.", map_.name(color),
            who(seat), drives == 0 ? "at" : counted(drives, "drive") + " from"));
        continue;
      }
      const City here = after_.pawns[seat];
      for (const Seat other : game_.all_seats().without(seat)) {
        const bool moved = here != before_.pawns[seat] || here != before_.pawns[other];
        const Cities offered =
            after_.hands[other] & map_.cities_of(color) &
            (after_.has(other, Power::kGivesAnyCard) ? map_.cities() : Cities::of(here));
        if (!moved || after_.pawns[other] != here || offered.empty()) continue;
        facts_.push_back(fmt::format(
            "It brings {} and {} together, so {} can go to {}, who holds {}.", who(other),
            who(seat), labels(map_, offered), who(seat), progress(seat, color)));
      }
    }
    if (const Cities built = after_.stations - before_.stations; built.any())
      facts_.push_back(fmt::format("It puts a station in {}.", labels(map_, built)));
  }

  void deck_events() {
    if (after_.quiet_night && !before_.quiet_night)
      facts_.emplace_back("One Quiet Night skips the next infection step.");
    for (const City city : before_.infection_discards - after_.infection_discards) {
      facts_.push_back(fmt::format("The card of {}, which has {}, never comes back.", name(city),
                                   counted(after_.diseases[map_.color(city)].cubes(city), "cube")));
    }
    if (!awaits_forecast(after_)) return;
    const Cities risky = within_reach(about_to_break_out(game_, after_));
    facts_.push_back(risky.empty() ? "Forecast lets you put the mildest infection cards first."
                                   : fmt::format("Forecast lets you put off an outbreak in {}.",
                                                 with_chances(risky)));
  }

  void outbreaks() {
    const Cities was = about_to_break_out(game_, before_);
    const Cities is = about_to_break_out(game_, after_);
    const InfectionOdds odds_after(game_, end_);
    Cities left;
    for (const City city : within_reach(is)) {
      if (odds_after.drawn[0][city] > 0) left.insert(city);
    }
    const Cities averted = within_reach(was) - left;
    if (averted.any()) {
      facts_.push_back(fmt::format("It averts an outbreak in the next infection step in {}.",
                                   with_chances(averted)));
    }
    if (const Cities later = was - is - averted; later.any()) {
      facts_.push_back(fmt::format(
          "It makes {} safe from an outbreak, for when the card comes back.", labels(map_, later)));
    }
    if (left.any()) {
      facts_.push_back(
          fmt::format("It leaves the risk of an outbreak in the next infection step in {}.",
                      with_chances(left)));
    }
  }

  void cubes() {
    for (const Color color : map_.colors() - after_.eradicated) {
      const int total = after_.diseases[color].total();
      const int removed = before_.diseases[color].total() - total;
      if (removed <= 0) continue;
      facts_.push_back(fmt::format("It takes {} off, and the supply then has {}.",
                                   counted(removed, map_.name(color) + " cube"),
                                   game_.variant().cubes - total));
    }
  }

  void spent_cards() {
    Board board = before_;
    for (const PlannedMove planned : line_) {
      const Move move(planned.action);
      if (move.verb == Verb::kNext) return;
      const Cities hand = board.hands[planned.seat];
      follow(game_, board, planned);
      if (move.verb == Verb::kGive || move.verb == Verb::kCure || move.verb == Verb::kKeep)
        continue;
      for (const City card : hand - board.hands[planned.seat]) {
        const Color color = map_.color(card);
        const Seat nearest = nearest_to_cure(game_, after_, color);
        facts_.push_back(after_.cured.contains(color)
                             ? fmt::format("It gives up {}, whose colour is cured.", name(card))
                             : fmt::format("It gives up {}; {} has {}.", name(card), who(nearest),
                                           progress(nearest, color)));
      }
    }
  }

  const Pandemic& game_;
  const Map& map_;
  const Line& line_;
  View start_;
  View end_;
  const Board& before_;
  const Board& after_;
  InfectionOdds odds_;
  std::vector<std::string> facts_;
};

}  // namespace

Cities about_to_break_out(const Pandemic& game, const Board& board) {
  Cities cities;
  for (const Color color : game.map().colors()) {
    cities |= (board.diseases[color].full() & game.map().cities_of(color)) -
              game.protected_cities(board, color);
  }
  return cities;
}

TurnPlan explained(const Pandemic& game, const View& start, const ValuedLine& valued) {
  TurnPlan plan{.value = valued.chance, .facts = PlanFacts(game, start, valued.line).list()};
  View view = start;
  for (const PlannedMove move : valued.line) {
    view.board.decider = move.seat;
    plan.steps.push_back({move.seat, move.action, describe_move(game, view.board, move.action)});
    make_move(game, view, move);
  }
  return plan;
}

}  // namespace kibitz::pandemic
