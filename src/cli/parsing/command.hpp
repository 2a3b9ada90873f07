#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog.hpp"
#include "core/seed.hpp"

// How a subcommand describes itself. Each has one file, which parses, calls and prints, and one
// line in commands.hpp and commands.cpp. Help and shell completion come from the description.
//
// Completion goes by the placeholder of a flag's value or an operand: GAME, SPEC, KEY=VALUE, FILE,
// DIR and the others in completer.cpp. A word in lower case stands for itself, and | joins choices.

namespace kibitz::cli {

struct Flag {
  // With its dashes: "--games".
  std::string name;
  // Stands for the value in the help: "N". Empty for a switch.
  std::string value;
  std::string help;
  bool repeatable = false;
};

struct Operand {
  std::string name;
  std::string help;
  bool required = true;
  // Only the last operand may repeat.
  bool repeatable = false;
};

// What the user typed after the command's name. Accessors throw InputError for a bad value; a flag
// that the command does not declare counts as not given.
class Arguments {
 public:
  using Flags = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(std::vector<std::string> operands, Flags flags)
      : operands_(std::move(operands)), flags_(std::move(flags)) {}

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

  [[nodiscard]] bool has(std::string_view flag) const { return flags_.contains(flag); }
  [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view flag,
                                                    OptionSpec::Range range) const;
  [[nodiscard]] std::optional<double> real(std::string_view flag, OptionSpec::Range range) const;

  // The shared flags.
  [[nodiscard]] std::vector<std::string> agents() const { return all("--agent"); }
  // After those given come the `usual` ones of other keys.
  [[nodiscard]] Settings settings(const Settings& usual = {}) const;
  [[nodiscard]] std::optional<std::int64_t> games() const;
  [[nodiscard]] std::optional<std::uint64_t> seed() const;
  // For a command that lets outside programs play, which also takes a secret.
  [[nodiscard]] std::optional<Seed> long_seed() const;
  // By default, every core that this process may use.
  [[nodiscard]] int threads() const;
  [[nodiscard]] std::optional<std::string> out() const;
  [[nodiscard]] bool json() const { return has("--json"); }

 private:
  std::vector<std::string> operands_;
  Flags flags_;
};

// The shared flags. `help` says what one means to this command.
Flag agent_flag(std::string help, bool repeatable = true);
Flag set_flag(std::string help = "Set an option of the game");
Flag games_flag(std::string help);
Flag long_seed_flag();
Flag seed_flag(std::string help = "Where all luck starts from (default 1)");
Flag threads_flag();
Flag out_flag(std::string help = "The folder for the results (default: one under results/)");
Flag json_flag();

// Which games a command or an example is for.
inline bool any_game(const GameType& /*game*/) { return true; }
inline bool is_cooperative(const GameType& game) { return game.info().cooperative; }
inline bool is_competitive(const GameType& game) { return !game.info().cooperative; }
inline bool has_master(const GameType& game) { return !game.info().game_master_move.empty(); }
inline bool has_trainer(const GameType& game) { return game.info().trainer != nullptr; }

struct Example {
  // What follows "kibitz ". The help puts the first game that suits in place of GAME, and its
  // first agent with tunable parameters in place of AGENT.
  std::string arguments;
  std::string purpose;
  bool (*suits)(const GameType&) = any_game;
};

struct Command {
  std::string name;
  // One line, for the list of commands.
  std::string summary;
  // More for the command's own help, which wraps it.
  std::string description{};
  std::vector<Operand> operands{};
  std::vector<Flag> flags{};
  std::vector<Example> examples{};
  bool (*suits)(const GameType&) = any_game;
  // The command reads its own arguments, --help included, and gets them all as operands.
  bool raw = false;
  // Returns the exit status. An InputError ends with status 2, any other exception with 1.
  std::function<int(const Arguments&, const Catalog&)> run;
};

// Throws InputError. Gives nothing if the user asked for help.
std::optional<Arguments> parse_arguments(const Command& command, std::vector<std::string> words);

std::string help_text(const Command& command, const Catalog& catalog);
std::string overview_text(const std::vector<Command>& commands);

// Writes one line of JSON to stdout.
void print_json(const Json& json);

}  // namespace kibitz::cli
