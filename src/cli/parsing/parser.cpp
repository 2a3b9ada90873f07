#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/parsing/command.hpp"

namespace kibitz::cli {
namespace {

[[noreturn]] void refuse_flag(const Command& command, const std::string& word) {
  std::vector<std::string> names;
  names.reserve(command.flags.size() + 1);
  for (const Flag& flag : command.flags) names.push_back(flag.name);
  names.emplace_back("--help");
  const std::string name = word.substr(0, word.find('='));
  throw InputError(fmt::format("unknown flag {}: {} takes {}{}", in_quotes(name), command.name,
                               fmt::join(names, ", "), did_you_mean(name, names)));
}

void check_operands(const Command& command, const std::vector<std::string>& given) {
  const std::vector<Operand>& wanted = command.operands;
  if (given.size() < wanted.size() && wanted[given.size()].required) {
    throw InputError(fmt::format("{} needs {}; see kibitz {} --help", command.name,
                                 wanted[given.size()].name, command.name));
  }
  if (given.size() <= wanted.size() || (!wanted.empty() && wanted.back().repeatable)) return;
  const std::string& extra = given[wanted.size()];
  const bool is_setting = extra.find('=') != std::string::npos;
  throw InputError(
      fmt::format("{} did not expect {}; {}see kibitz {} --help", command.name, in_quotes(extra),
                  is_setting ? "each option needs a --set before it; " : "", command.name));
}

}  // namespace

std::optional<Arguments> parse_arguments(const Command& command, std::vector<std::string> words) {
  if (command.raw) return Arguments(std::move(words), {});

  const auto dashes = std::ranges::find(words, "--");
  const std::vector<std::string> literal(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app;
  app.allow_extras();
  for (const Flag& flag : command.flags) {
    if (flag.value.empty()) {
      app.add_flag(flag.name)->disable_flag_override();
    } else {
      app.add_option(flag.name)->type_name(flag.value)->allow_extra_args(false)->take_all();
    }
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(
        fmt::format("{}; see kibitz {} --help", printable(error.what()), command.name));
  }

  std::vector<std::string> operands = app.remaining();
  for (const std::string& word : operands) {
    if (word.size() > 1 && word.front() == '-') refuse_flag(command, word);
  }
  operands.insert(operands.end(), literal.begin(), literal.end());
  check_operands(command, operands);

  Arguments::Flags flags;
  for (const Flag& flag : command.flags) {
    const std::vector<std::string>& values = app.get_option(flag.name)->results();
    if (values.size() > 1 && !flag.repeatable && !flag.value.empty()) {
      throw InputError(fmt::format("{} is given twice; {} takes one", flag.name, command.name));
    }
    if (!values.empty()) flags[flag.name] = values;
  }
  return Arguments(std::move(operands), std::move(flags));
}

}  // namespace kibitz::cli
