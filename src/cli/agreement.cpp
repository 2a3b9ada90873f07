#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "cli/commands.hpp"
#include "cli/common/columns.hpp"
#include "cli/common/limit_flags.hpp"
#include "coach/game_file.hpp"
#include "core/extensions/attempts.hpp"
#include "stats/interval_text.hpp"
#include "stats/statistics.hpp"

namespace kibitz::cli {
namespace {

struct PeopleGame {
  Record record;
  // The set that the file puts it in, if any.
  std::string set{};
  Seats people = Seats::below(record.rules->seats());
};

// A game may have "source": {"set": NAME, "human_seats": [...]}.
PeopleGame people_game(const Catalog& catalog, const Json& json) {
  PeopleGame game{read_game_text(catalog, json_text(json))};
  if (!json.contains("source") || !json["source"].is_object()) return game;
  const Json& source = json["source"];
  if (source.contains("set")) game.set = json_string(source["set"], "set");
  if (!source.contains("human_seats")) return game;
  game.people = {};
  for (const Json& seat : json_array(source["human_seats"], "human_seats")) {
    game.people.insert(
        static_cast<Seat>(json_integer(seat, "human_seats", 0, game.record.rules->seats() - 1)));
  }
  return game;
}

// One game a line, a list of games, or any one game that `replay` reads.
void add_people_games(const Catalog& catalog, const std::string& path,
                      std::vector<PeopleGame>& games) {
  const std::string text = read_text_file(path);
  const std::vector<std::string> lines = split(text, '\n');
  const auto first = std::ranges::find_if(lines, [](const auto& line) { return !line.empty(); });
  if (first != lines.end() && first->starts_with('[') && Json::accept(text)) {
    const Json list = at_place(printable(path), [&] { return parse_json(text); });
    for (std::size_t i = 0; i < list.size(); ++i) {
      at_place(fmt::format("{}: game {}", printable(path), i),
               [&] { games.push_back(people_game(catalog, list[i])); });
    }
  } else if (first != lines.end() && Json::accept(*first) &&
             first->find("kibitz-record") == std::string::npos) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (lines[i].empty()) continue;
      at_place(fmt::format("{}: line {}", printable(path), i + 1),
               [&] { games.push_back(people_game(catalog, parse_json(lines[i]))); });
    }
  } else {
    games.push_back({read_game_file(catalog, path)});
  }
}

// Turns of one game are not independent, so each rate takes its error over games.
struct AgreementTally {
  std::uint32_t games = 0;
  DealMean same;
  // In the turns of seats that have a person for a partner: the agent's attempts, and those made.
  DealMean failed;
  DealMean recorded_failed;
};

void compare_with(const PeopleGame& game, const Entrant& agent, std::uint64_t seed,
                  AgreementTally& tally) {
  const Rules& rules = *game.record.rules;
  const auto* attempts = rules.type().extension<Attempts>();
  const std::vector<Step>& steps = game.record.history.steps;
  const std::uint32_t number = tally.games++;
  std::vector<std::unique_ptr<Player>> players;
  const auto count = [&](const Match& match, Action action, DealMean& failed) {
    if (const auto fine = attempts->succeeds(match, action)) failed.add(number, *fine ? 0 : 1);
  };
  const auto end = replay(game.record, [&](const Match& match) {
    for (const Seat seat : Seats::below(rules.seats())) {
      const Perspective sight(match, Seats::of(seat));
      if (match.steps().empty()) {
        players.emplace_back(agent.make_player())->begin(sight, derive_seed(seed, seat));
      } else {
        players[seat]->observe(sight, match.steps().back());
      }
    }
    if (match.steps().size() == steps.size()) return;
    const Step& step = steps[match.steps().size()];
    for (const Seat seat : step.seats) {
      const bool person = game.people.contains(seat);
      const bool beside_person = attempts != nullptr && game.people.without(seat).any();
      if (!person && !beside_person) continue;
      const Action action = players[seat]->act({match, Seats::of(seat)}, seat);
      if (!match.accepts(seat, action)) throw Forfeit("illegal move", "it chose no legal move");
      if (person) tally.same.add(number, action == step.actions[seat] ? 1 : 0);
      if (!beside_person) continue;
      count(match, action, tally.failed);
      count(match, step.actions[seat], tally.recorded_failed);
    }
  });
  for (const Seat seat : Seats::below(rules.seats())) {
    players[seat]->end({*end, Seats::of(seat)}, end->outcome());
  }
}

Json share_json(const DealMean& share) {
  if (share.games() == 0) return {{"of", 0}, {"rate", nullptr}, {"interval", nullptr}};
  const Estimate rate = share.rate();
  return {{"of", share.games()},
          {"rate", rate.value},
          {"interval", {rate.interval.low, rate.interval.high}}};
}

std::string share_text(const DealMean& share) {
  if (share.games() == 0) return "none";
  const Estimate rate = share.rate();
  return fmt::format("{:.1f}% of {} ({})", 100 * rate.value, share.games(),
                     percent_range(rate.interval));
}

void print_agreement(const std::string& heading, const AgreementTally& tally,
                     const Attempts* attempts) {
  std::vector<std::vector<std::string>> rows{{"Same move as the person", share_text(tally.same)}};
  if (attempts != nullptr) {
    rows.push_back({"Its " + attempts->name + " that would fail", share_text(tally.failed)});
    rows.push_back(
        {"Recorded " + attempts->name + " that failed", share_text(tally.recorded_failed)});
  }
  fmt::print("{}, {} game{}\n{}\n", heading, tally.games, tally.games == 1 ? "" : "s",
             columns(rows));
}

std::vector<PeopleGame> chosen_games(const Arguments& arguments, const Catalog& catalog) {
  std::vector<PeopleGame> games;
  for (const std::string& path : arguments.operands()) add_people_games(catalog, path, games);
  if (const std::optional<std::string> only = arguments.text("--only")) {
    std::vector<std::string> sets;
    for (const PeopleGame& game : games) {
      if (!game.set.empty() && std::ranges::count(sets, game.set) == 0) sets.push_back(game.set);
    }
    if (sets.empty()) throw InputError("--only names a source.set, and these games have none");
    const std::string& set = sets[require_name("set", *only, sets)];
    std::erase_if(games, [&](const PeopleGame& game) { return game.set != set; });
  }
  if (games.empty()) throw InputError("the list holds no games");
  for (const PeopleGame& game : games) {
    if (&game.record.rules->type() != &games[0].record.rules->type()) {
      throw InputError("the files hold more than one kind of game; give those of one at a time");
    }
  }
  return games;
}

int run_agreement(const Arguments& arguments, const Catalog& catalog) {
  const std::vector<PeopleGame> games = chosen_games(arguments, catalog);
  const GameType& type = games[0].record.rules->type();
  const std::int64_t most = arguments.games().value_or(std::numeric_limits<std::int64_t>::max());
  const std::uint64_t seed = arguments.seed().value_or(1);
  const Limits limits = read_limits(arguments);
  std::vector<std::string> specs = arguments.agents();
  if (specs.empty()) specs.push_back(type.info().companion);
  for (const std::string& spec : specs) resolve_agent(*games[0].record.rules, spec, limits);

  Json results = Json::array();
  for (const std::string& spec : specs) {
    std::map<std::string, AgreementTally> by_set;
    bool ceiling = false;
    for (const PeopleGame& game : games) {
      AgreementTally& tally = by_set[game.set];
      if (tally.games >= most) continue;
      const Entrant agent = resolve_agent(*game.record.rules, spec, limits);
      ceiling = agent.ceiling;
      try {
        compare_with(game, agent, derive_seed(seed, tally.games), tally);
      } catch (const Forfeit& forfeit) {
        throw InputError(
            fmt::format("{} failed ({}): {}", printable(spec), forfeit.cause(), forfeit.what()));
      }
    }
    for (const auto& [set, tally] : by_set) {
      results.push_back({{"agent", spec},
                         {"ceiling", ceiling},
                         {"set", set},
                         {"games", tally.games},
                         {"same_move", share_json(tally.same)},
                         {"would_fail", share_json(tally.failed)},
                         {"recorded_failed", share_json(tally.recorded_failed)}});
      if (arguments.json()) continue;
      print_agreement(
          printable(spec + (ceiling ? " (ceiling)" : "") + (set.empty() ? "" : " on " + set)),
          tally, type.extension<Attempts>());
    }
  }
  if (arguments.json()) print_json({{"results", results}});
  return 0;
}

}  // namespace

Command agreement_command() {
  return {.name = "agreement",
          .summary = "Measure how often an agent would move as the people in recorded games did",
          .description =
              "The agent is asked at every turn, and then the recorded move is made. So one "
              "mistake can "
              "count at several turns, and the figures are no scores. Intervals are at 95%. A game "
              "with \"source\": {\"set\": NAME, \"human_seats\": [...]} is counted under that set, "
              "with "
              "people in those seats; otherwise every seat is a person's.",
          .operands = {{"FILE", "Games, one a line or in a list; or one game that replay reads",
                        true, true}},
          .flags = with_limit_flags(
              {agent_flag("An agent to ask (default: the one that partners people)"),
               games_flag("Only the first N games of each set"),
               {"--only", "NAME", "Only the games of this set"},
               seed_flag(),
               json_flag()}),
          .examples = {{"agreement games.jsonl", "The agent that partners people, on every game."},
                       {"agreement games.jsonl --agent best --agent random --games 50",
                        "Two agents, on the first 50."}},
          .run = run_agreement};
}

}  // namespace kibitz::cli
