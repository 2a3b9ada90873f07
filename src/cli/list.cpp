#include <fmt/format.h>

#include "base/json.hpp"
#include "cli/commands.hpp"
#include "cli/common/columns.hpp"

namespace kibitz::cli {
namespace {

Json options_listing(const std::vector<OptionSpec>& specs) {
  Json list = Json::array();
  for (const OptionSpec& spec : specs) {
    list.push_back({{"name", spec.name},
                    {"default", spec.fallback},
                    {"accepts", spec.accepted()},
                    {"help", spec.help},
                    {"tunable", spec.tunable}});
  }
  return list;
}

Json game_listing(const GameType& game) {
  const GameInfo& info = game.info();
  Json agents = Json::array();
  for (const AgentType& agent : game.agents()) {
    agents.push_back({{"name", agent.info.name},
                      {"summary", agent.info.summary},
                      {"ceiling", agent.ceiling},
                      {"parameters", options_listing(agent.info.parameters)}});
  }
  return {{"name", info.name},
          {"title", info.title},
          {"summary", info.summary},
          {"cooperative", info.cooperative},
          {"options", options_listing(info.options)},
          {"agents", agents}};
}

std::string options_table(const std::vector<OptionSpec>& specs) {
  std::vector<std::vector<std::string>> rows;
  for (const OptionSpec& spec : specs) {
    std::string help = spec.help;
    if (help.ends_with('.')) help.pop_back();
    rows.push_back({spec.name + '=' + spec.fallback, fmt::format("{} ({}{})", help, spec.accepted(),
                                                                 spec.tunable ? "; tunable" : "")});
  }
  return columns(rows);
}

void describe_game(const GameType& game) {
  const GameInfo& info = game.info();
  fmt::print("{}\n", wrapped(info.title + ". " + info.summary));
  if (!info.options.empty()) {
    fmt::print("\nOptions and their defaults (--set KEY=VALUE):\n{}", options_table(info.options));
  }
  std::vector<std::vector<std::string>> rows;
  for (const AgentType& agent : game.agents()) {
    rows.push_back({agent.info.name, agent.info.summary + (agent.ceiling ? " [ceiling]" : "")});
  }
  fmt::print("\nAgents (--agent NAME or NAME:key=value,key=value):\n{}", columns(rows));
  for (const AgentType& agent : game.agents()) {
    if (agent.info.parameters.empty()) continue;
    fmt::print("\nParameters of {}:\n{}", agent.info.name, options_table(agent.info.parameters));
  }
}

int run_list(const Arguments& arguments, const Catalog& catalog) {
  if (!arguments.operands().empty()) {
    const GameType& game = catalog.game(arguments.operands()[0]);
    arguments.json() ? print_json(game_listing(game)) : describe_game(game);
    return 0;
  }
  Json games = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const auto& game : catalog.games()) {
    const GameInfo& info = game->info();
    games.push_back(game_listing(*game));
    rows.push_back({info.name, info.cooperative ? "cooperative" : "competitive", info.summary});
  }
  if (arguments.json()) {
    print_json({{"games", games}});
  } else {
    fmt::print("Games:\n{}\n`kibitz list GAME` gives a game's options and agents.\n",
               columns(rows));
  }
  return 0;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List the games, or one game's options and agents",
          .operands = {{"GAME", "The game to describe", false}},
          .flags = {json_flag()},
          .examples = {{"list", "Every game."},
                       {"list GAME", "Its options and agents, with parameters and defaults."}},
          .run = run_list};
}

}  // namespace kibitz::cli
