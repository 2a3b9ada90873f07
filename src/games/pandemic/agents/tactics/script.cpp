#include "games/pandemic/agents/tactics/script.hpp"

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/tactics/tactics.hpp"

namespace kibitz::pandemic {
namespace {

// One decision of the script. Each rule gives a move, or nothing if it does not apply.
class ScriptRules : Tactics {
 public:
  ScriptRules(const Pandemic& game, const Board& board, std::span<const Action> legal,
              Script script)
      : Tactics(game, board, legal), script_(script) {}

  [[nodiscard]] Action choose() const {
    switch (board_.choice) {
      case Choice::kAction: return take_action();
      case Choice::kWindow: return defend().value_or(action(Verb::kWave));
      case Choice::kDiscard: return spend_event().value_or(discard());
      case Choice::kDestination: return best_city([&](City city) { return danger(city); });
      case Choice::kStationSite:
        return best_city([&](City city) { return routes_.to_station(city); });
      case Choice::kRemove: return best_city([&](City city) { return danger(city); });
      case Choice::kForecast: return best_city([&](City city) { return -danger(city); });
      default: return legal_.front();
    }
  }

 private:
  [[nodiscard]] Action take_action() const {
    if (const Pick pick = cure()) return *pick;
    if (const Pick pick = treat(3, 0)) return *pick;
    if (const Pick pick = share()) return *pick;
    if (const Pick pick = treat(3, board_.actions_left - 1)) return *pick;
    if (const Pick pick = build()) return *pick;
    if (const Pick pick = treat(2, 0)) return *pick;
    if (const Pick pick = treat(3, kMaxCities)) return *pick;
    if (const Pick pick = treat(2, board_.actions_left - 1)) return *pick;
    if (const Pick pick = treat(1, kMaxCities)) return *pick;
    return if_legal(action(Verb::kPass)).value_or(legal_.front());
  }

  template <class Score>
  [[nodiscard]] Action best_city(Score score) const {
    return std::ranges::max(legal_, {}, [&](Action move) { return score(Move(move).as<City>()); });
  }

  [[nodiscard]] int danger(City city) const {
    return board_.diseases[map_.color(city)].cubes(city);
  }

  [[nodiscard]] Pick cure() const {
    for (const Color color : map_.colors() - board_.cured) {
      if (missing(me_, color) > 0) continue;
      if (board_.stations.contains(here_)) return action(Verb::kCure, color);
      return build().value_or(head_for(nearest(board_.stations)));
    }
    return {};
  }

  // Treats, or heads for, the nearest city with at least `cubes` cubes within `reach` steps.
  [[nodiscard]] Pick treat(int cubes, int reach) const {
    Cities cities;
    for (const Color color : map_.colors()) {
      const Cities infected = board_.diseases[color].at_least[cubes - 1];
      if (infected.contains(here_)) return action(Verb::kTreat, color);
      cities |= infected;
    }
    if (cities.empty() || reach == 0) return {};
    const City goal = nearest(cities);
    return routes_.distance(here_, goal) <= reach ? Pick(head_for(goal)) : std::nullopt;
  }

  // Passes cards towards each colour's collector, walking to a partner who is near.
  [[nodiscard]] Pick share() const {
    for (const Color color : map_.colors() - board_.cured) {
      const Seat to = collector(color);
      if (missing(to, color) <= 0 || missing(to, color) > 3) continue;
      for (const Seat from : game_.all_seats().without(to)) {
        if (from != me_ && to != me_) continue;
        const City place = board_.pawns[from == me_ ? to : from];
        Cities cards = board_.hands[from] & map_.cities_of(color);
        if (!board_.has(from, Power::kGivesAnyCard)) cards &= Cities::of(place);
        if (cards.empty() || routes_.distance(here_, place) > script_.meeting_reach) continue;
        if (place != here_) return head_for(place);
        return action(from == me_ ? give_to(to) : Verb::kTake, cards.first());
      }
    }
    return {};
  }

  [[nodiscard]] Pick build() const {
    const bool affordable = board_.has(me_, Power::kBuildsFree) || worth(here_) <= 2;
    if (!affordable || board_.stations.size() == game_.variant().stations) return {};
    return routes_.to_station(here_) >= script_.station_gap ? if_legal(action(Verb::kBuild))
                                                            : std::nullopt;
  }

  // Answers an epidemic: its city has three cubes and is about to come up again.
  [[nodiscard]] Pick defend() const {
    if (board_.stage == Stage::kIntensify) return action(Verb::kPlay, Event::kResilientPopulation);
    if (board_.stage != Stage::kInfect || board_.infection_discards.any() || board_.quiet_night)
      return {};
    if (const Pick pick = if_legal(action(Verb::kPlay, Event::kOneQuietNight))) return pick;
    return if_legal(action(Verb::kPlay, Event::kForecast));
  }

  [[nodiscard]] Pick spend_event() const {
    const Events events = game_.playable_events(board_, me_) & board_.events[me_];
    if (events.empty()) return {};
    return events.first() == Event::kAirlift ? action(Verb::kAirlift, me_)
                                             : action(Verb::kPlay, events.first());
  }

  [[nodiscard]] Action discard() const {
    return std::ranges::min(legal_, {}, [&](Action number) {
      const Move move(number);
      return move.verb == Verb::kDiscard ? worth(move.as<City>()) : kMaxCities;
    });
  }

  Script script_;
};

class ScriptedAgent final : public Agent<Pandemic> {
 public:
  ScriptedAgent(const Pandemic& game, Script script) : game_(&game), script_(script) {}

  Action act(const Decision& decision) override {
    return script_.choose(*game_, decision.view.board, decision.legal);
  }

 private:
  const Pandemic* game_;
  Script script_;
};

}  // namespace

Action Script::choose(const Pandemic& game, const Board& board,
                      std::span<const Action> legal) const {
  return ScriptRules(game, board, legal, *this).choose();
}

AgentType scripted_agent() {
  const Script usual;
  return agent_type<ScriptedAgent>(
      {"scripted",
       "A priority list: cure, treat three cubes, share, build, then treat the rest.",
       {OptionSpec::integer("station_gap", usual.station_gap, {1, 10},
                            "Build where the nearest station is at least this far")
            .tuned(),
        OptionSpec::integer("meeting_reach", usual.meeting_reach, {0, 10},
                            "Walk at most this far to share a card")
            .tuned()}},
      [](const Pandemic& /*game*/, const Options& parameters) {
        return Script{parameters.integer("station_gap"), parameters.integer("meeting_reach")};
      });
}

}  // namespace kibitz::pandemic
