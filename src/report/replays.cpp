#include "report/replays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/words.hpp"
#include "report/replay_json.hpp"

namespace kibitz::lab {
namespace {

constexpr std::size_t kMaxForfeitReplays = 3;

struct Pick {
  const Cell* cell;
  std::uint32_t deal;
  std::string reason;
};

// One agent's games, with its payoff in each. In a study the agent is a whole team.
struct AgentGames {
  struct Game {
    const Cell* cell;
    const GameResult* result;
    double payoff;
  };

  std::string name;
  bool ceiling = false;
  std::vector<Game> games{};
  double payoffs = 0;
  double scores = 0;

  [[nodiscard]] auto standing() const {
    const auto count = static_cast<double>(games.size());
    return std::tuple(!ceiling, payoffs / count, scores / count);
  }

  // The game at `place` among them, from the worst.
  [[nodiscard]] Pick pick(std::size_t place, bool study, std::string_view which) {
    const auto worth = [&](const Game& game) {
      const int turns = game.payoff >= 1 ? -game.result->turns : game.result->turns;
      return std::tuple(game.payoff, study ? game.result->score : 0, turns, game.result->deal,
                        game.cell);
    };
    const auto found = games.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(games, found, {}, worth);
    return {found->cell, found->result->deal, fmt::format("{} game of {}", which, name)};
  }
};

// The best first.
std::vector<AgentGames> games_by_agent(const Results& results) {
  const bool study = results.header.game.cooperative;
  std::vector<AgentGames> by_agent;
  std::map<std::string, std::size_t> places;
  for (const CellResults& each : results.cells) {
    if (each.games.empty()) continue;
    for (const Seat seat : Seats::below(study ? 1 : 2)) {
      const std::string name = study ? each.cell.team() : each.cell.member(seat).name;
      const auto [place, added] = places.try_emplace(name, by_agent.size());
      if (added) by_agent.push_back({name, study && each.cell.ceiling()});
      AgentGames& played = by_agent[place->second];
      for (const GameResult& game : each.games) {
        played.games.push_back({&each.cell, &game, game.payoffs[seat]});
        played.payoffs += game.payoffs[seat];
        played.scores += study ? game.score : 0;
      }
    }
  }
  std::ranges::stable_sort(by_agent, std::greater{}, &AgentGames::standing);
  return by_agent;
}

std::vector<Pick> telling_games(const Results& results) {
  std::vector<Pick> picks;
  const auto add = [&](const Pick& pick) {
    const bool known = std::ranges::any_of(picks, [&](const Pick& other) {
      return other.cell == pick.cell && other.deal == pick.deal;
    });
    if (!known && picks.size() < kMaxReplays) picks.push_back(pick);
  };
  std::set<std::string> culprits;
  for (const CellResults& each : results.cells) {
    for (const auto& [deal, fault] : each.faults) {
      if (fault.seats.empty() || culprits.size() == kMaxForfeitReplays) continue;
      const std::string& name = each.cell.member(fault.seats.first()).name;
      if (culprits.insert(name).second) add({&each.cell, deal, "The first forfeit of " + name});
    }
  }
  const bool study = results.header.game.cooperative;
  bool leader = true;
  for (AgentGames& played : games_by_agent(results)) {
    const std::size_t games = played.games.size();
    add(played.pick(games / 2, study, "A typical"));
    if (!std::exchange(leader, false)) continue;
    add(played.pick(games - 1, study, "The best"));
    add(played.pick(0, study, "The worst"));
  }
  return picks;
}

std::string how_it_ended(const StoredGame& game) {
  const GameInfo& info = game.record->rules->type().info();
  const auto& [outcome, fault] = game.row.result;
  const std::string turns = counted(static_cast<std::uint64_t>(outcome.turns), "turn");
  if (fault) return fmt::format("Forfeited after {} ({}).", turns, fault->cause);
  if (info.cooperative) {
    return fmt::format("Ended after {} ({}). {}: {}.", turns, outcome.ending, info.score_label,
                       outcome.score);
  }
  if (outcome.payoffs[0] == outcome.payoffs[1]) return fmt::format("Drawn after {}.", turns);
  const Seat winner = outcome.payoffs[0] > outcome.payoffs[1] ? 0 : 1;
  return fmt::format("{} won after {}.", game.cell.member(winner).name, turns);
}

void add_replay(Replays& replays, const StoredGame& game, const std::string& reason) {
  if (!game.record) return;
  const bool study = game.record->rules->type().info().cooperative;
  const std::string settings = game.cell.settings_text();
  const std::string title =
      fmt::format("{}{}, game {}{}", game.cell.team(study ? " + " : " against "),
                  game.cell.ceiling() ? " (ceiling)" : "", game.number,
                  settings.empty() ? "" : ", " + settings);
  std::size_t room = kMaxReplayBytes;
  for (const Replay& earlier : replays.games) room -= earlier.json.size();
  if (auto json = replay_json(game, title, room)) {
    replays.games.push_back({title, reason + how_it_ended(game), std::move(*json)});
  } else {
    replays.omissions.push_back(title + " is left out, to keep this page small.");
  }
}

}  // namespace

Replays telling_replays(const Catalog& catalog, const Archive& archive, const Results& results) {
  Replays replays;
  for (const Pick& pick : telling_games(results)) {
    try {
      with_stored_game(catalog, archive, *pick.cell, pick.deal, [&](const StoredGame& game) {
        add_replay(replays, game, pick.reason + ". ");
      });
    } catch (const InputError& error) {
      replays.omissions.push_back(
          fmt::format("{} cannot be replayed: {}.", pick.reason, error.what()));
    }
  }
  return replays;
}

Replays requested_replays(const Catalog& catalog, const Archive& archive, const GameQuery& query) {
  Replays replays;
  std::size_t found = 0;
  each_stored_game(catalog, archive, query, [&](const StoredGame& game) {
    if (game.record && ++found <= kMaxReplays) add_replay(replays, game, "");
  });
  if (found == 0) {
    throw InputError(fmt::format("no game {} with a record is stored; games count from 0",
                                 query.game.value_or(0)));
  }
  if (found > kMaxReplays) {
    replays.omissions.push_back(fmt::format(
        "These are the first of {}. Narrow them with --agent and --set.", counted(found, "game")));
  }
  return replays;
}

}  // namespace kibitz::lab
