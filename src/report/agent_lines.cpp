#include "report/agent_lines.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"

namespace kibitz::lab {
namespace {

// Null where the results come from a program with other games or agents.
const AgentInfo* built_in(const Catalog& catalog, const std::string& game, std::string_view name) {
  for (const auto& type : catalog.games()) {
    if (type->info().name != game) continue;
    for (const AgentType& agent : type->agents()) {
      if (normal_name(agent.info.name) == normal_name(name)) return &agent.info;
    }
  }
  return nullptr;
}

std::string parameter_meanings(const AgentInfo& agent, const std::string& spec) {
  std::string text;
  for (const Setting& given : parse_agent_spec(spec).parameters) {
    for (const OptionSpec& parameter : agent.parameters) {
      if (normal_name(parameter.name) != normal_name(given.key)) continue;
      const std::string& help = parameter.help;
      text += fmt::format("{}: {}. ", parameter.name, help.substr(0, help.find_first_of(":;")));
    }
  }
  return std::string(trim(text));
}

Field line_of(const Catalog& catalog, const std::string& game, const Member& member) {
  const std::string name = normal_name(member.spec.substr(0, member.spec.find(':')));
  if (const AgentInfo* agent = built_in(catalog, game, name)) {
    return {agent->summary, parameter_meanings(*agent, member.spec)};
  }
  if (name == "py") return "An agent in Python.";
  if (name == "llm") return "A language model, which is told the rules and asked for its moves.";
  return "A program of its own.";
}

}  // namespace

Table agent_lines(const Catalog& catalog, const Results& results) {
  Table table{{"Agent", "What it is"}, 2};
  std::set<std::string> listed;
  for (const CellResults& each : results.cells) {
    for (const Member& member : each.cell.members) {
      if (!listed.insert(member.name).second) continue;
      table.rows.push_back({member.ceiling ? member.name + " (ceiling)" : member.name,
                            line_of(catalog, results.header.game.name, member)});
    }
  }
  return table;
}

}  // namespace kibitz::lab
