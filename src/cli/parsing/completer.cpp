#include "cli/parsing/completer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/program.hpp"

namespace kibitz::cli {
namespace {

// The words that can finish the last word of a line.
class Endings {
 public:
  explicit Endings(std::string word) : stem_(std::move(word)) {}

  // If the stem holds one of `marks`, settles it up to the first and gives what came before that.
  std::optional<std::string> settle_first(const char* marks) {
    return settle(stem_.find_first_of(marks));
  }
  std::optional<std::string> settle_last(const char* marks) {
    return settle(stem_.find_last_of(marks));
  }

  void offer(const std::string& word, const std::string& meaning = "") {
    if (word.starts_with(stem_)) words_.try_emplace(word, meaning);
  }
  void offer_files() { paths_ = "files"; }
  void offer_folders() {
    if (paths_ != "files") paths_ = "folders";
  }

  [[nodiscard]] const std::string& stem() const { return stem_; }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("{}\n{}\n{}\n", paths_, printable(settled_), printable(stem_));
    for (const auto& [word, meaning] : words_) {
      text += fmt::format("{}\t{}\n", printable(word), printable(meaning));
    }
    return text;
  }

 private:
  std::optional<std::string> settle(std::size_t mark) {
    if (mark == std::string::npos) return {};
    std::string before = stem_.substr(0, mark);
    settled_ += stem_.substr(0, mark + 1);
    stem_.erase(0, mark + 1);
    return before;
  }

  std::string settled_;
  std::string stem_;
  std::string_view paths_ = "none";
  std::map<std::string, std::string> words_;
};

void offer_values(const OptionSpec& spec, Endings& endings) {
  constexpr double kMostListed = 12;
  using Kind = OptionSpec::Kind;
  if (spec.kind == Kind::kFile) return endings.offer_files();
  if (!spec.fallback.empty()) endings.offer(spec.fallback, "The default");
  if (spec.kind == Kind::kFlag) {
    for (const char* word : {"true", "false"}) endings.offer(word);
  }
  if (spec.kind == Kind::kInteger && spec.range.max - spec.range.min < kMostListed) {
    for (auto n = static_cast<int>(spec.range.min); n <= spec.range.max; ++n) {
      endings.offer(std::to_string(n));
    }
  }
  for (const std::string& word : spec.words) endings.offer(word);
  for (const std::string& word : spec.choices) endings.offer(word);
}

// KEY=VALUE, where a comma list of values sweeps and + joins a list.
void offer_setting(const std::vector<OptionSpec>& specs, Endings& endings) {
  const std::optional<std::string> key = endings.settle_first("=");
  endings.settle_last(",");
  const bool joined = key && endings.settle_last("+");
  for (const OptionSpec& spec : specs) {
    if (!key) {
      endings.offer(spec.name + '=', spec.help);
    } else if (spec.name == normal_name(*key) && !joined) {
      offer_values(spec, endings);
    } else if (spec.name == normal_name(*key)) {
      for (const std::string& word : spec.choices) endings.offer(word);
    }
  }
}

// The referee's flags have a short name too: "-1, --player1".
const Flag* flag_named(const Command& command, const std::string& word) {
  const auto found = std::ranges::find_if(command.flags, [&](const Flag& flag) {
    return std::ranges::count(split(flag.name, ','), word) > 0;
  });
  return found == command.flags.end() ? nullptr : &*found;
}

// Finishes the last word of one command's arguments.
class Completer {
 public:
  Completer(const Command& command, const Catalog& catalog, Endings& endings)
      : command_(&command), endings_(&endings) {
    for (const auto& game : catalog.games()) {
      if (command.suits(*game)) games_.push_back(game.get());
    }
  }

  void complete_after(std::span<const std::string> words) {
    const Flag* waiting = nullptr;
    std::size_t operands = 0;
    for (const std::string& word : words) {
      if (waiting != nullptr) {
        if (std::exchange(waiting, nullptr)->name == "--agent") agent_ = word;
      } else if (word.starts_with('-')) {
        waiting = flag_named(*command_, word);
        if (waiting != nullptr && waiting->value.empty()) waiting = nullptr;
      } else if (operands++ == 0) {
        keep_to_game(word);
      }
    }
    if (waiting != nullptr) return offer_any(waiting->value);
    const std::vector<Operand>& wanted = command_->operands;
    const bool more = operands < wanted.size() || (!wanted.empty() && wanted.back().repeatable);
    if (command_->raw && endings_->stem().starts_with('@')) {
      endings_->settle_first("@");
      endings_->offer_files();
    } else if (more && !endings_->stem().starts_with('-')) {
      offer_any(wanted[std::min(operands, wanted.size() - 1)].name);
    } else {
      offer_flags();
    }
  }

 private:
  // Until a game is named, the words of every game that suits the command are offered.
  void keep_to_game(const std::string& word) {
    const auto other = [&](const GameType* game) { return game->info().name != normal_name(word); };
    if (!std::ranges::all_of(games_, other)) std::erase_if(games_, other);
  }

  void offer_flags() {
    if (const auto name = endings_->settle_first("=")) {
      if (const Flag* flag = flag_named(*command_, *name)) offer_any(flag->value);
      return;
    }
    for (const Flag& flag : command_->flags) {
      endings_->offer(split(flag.name, ',').back(), flag.help);
    }
    endings_->offer("--help", "Explain the command");
  }

  void offer_any(const std::string& placeholders) {
    for (const std::string& placeholder : split(placeholders, '|')) offer(placeholder);
  }

  void offer(const std::string& placeholder) {
    if (placeholder.starts_with("GAME")) {
      offer_game(placeholder);
    } else if (placeholder == "SPEC") {
      offer_agent();
    } else if (placeholder == "BOT") {
      offer_bot();
    } else if (placeholder == "KEY=VALUE") {
      offer_option();
    } else if (placeholder == "PARAMETERS") {
      offer_tunable();
    } else if (placeholder == "FORMAT") {
      offer_format();
    } else if (placeholder == "DIR") {
      endings_->offer_folders();
    } else if (placeholder == "COMMAND") {
      offer_command();
    } else if (placeholder == "RECORD" || placeholder.find("FILE") != std::string::npos) {
      endings_->offer_files();
    } else if (std::islower(static_cast<unsigned char>(placeholder[0])) != 0) {
      endings_->offer(placeholder);
    }
  }

  // GAME, GAME:FILE or GAME:NAME=SPEC.
  void offer_game(const std::string& placeholder) {
    const bool alone = placeholder == "GAME";
    const auto named = alone ? std::nullopt : endings_->settle_first(":");
    if (!named) {
      for (const GameType* game : games_) {
        endings_->offer(game->info().name + (alone ? "" : ":"), game->info().summary);
      }
      return;
    }
    keep_to_game(*named);
    if (placeholder.ends_with("FILE")) return endings_->offer_files();
    if (endings_->settle_first("=")) offer_agent();
  }

  void offer_option() {
    std::vector<OptionSpec> specs;
    for (const GameType* game : games_) {
      specs.insert(specs.end(), game->info().options.begin(), game->info().options.end());
    }
    offer_setting(specs, *endings_);
  }

  void offer_command() {
    endings_->settle_last(" ");
    endings_->offer_files();
  }

  void offer_outside_kinds() {
    endings_->offer("exec:", "A program that speaks JSON Lines");
    endings_->offer("py:", "A Python agent, as FILE:CLASS");
    if (std::ranges::any_of(games_, [](const GameType* game) { return has_master(*game); })) {
      endings_->offer("gm:", "A program that speaks the GameMaster protocol");
    }
  }

  void offer_bot() {
    if (!endings_->settle_first(":")) offer_outside_kinds();
    offer_command();
  }

  void offer_agent() {
    if (const auto name = endings_->settle_first(":")) {
      if (*name == "exec" || *name == "gm" || *name == "py") return offer_command();
      endings_->settle_last(",");
      return offer_setting(parameters_of(*name), *endings_);
    }
    for (const GameType* game : games_) {
      for (const AgentType& agent : game->agents()) {
        endings_->offer(agent.info.name, agent.info.summary);
      }
    }
    if (command_->name == "play") endings_->offer("human", "You");
    offer_outside_kinds();
  }

  void offer_tunable() {
    endings_->settle_last(",");
    for (const OptionSpec& spec : parameters_of(agent_.substr(0, agent_.find(':')))) {
      if (spec.tunable) endings_->offer(spec.name, spec.help);
    }
  }

  void offer_format() {
    endings_->offer("record", "Kibitz's own");
    for (const GameType* game : games_) {
      for (const ForeignFormat& format : game->formats()) {
        if (format.write) endings_->offer(format.name, "For " + game->info().title);
      }
    }
  }

  [[nodiscard]] std::vector<OptionSpec> parameters_of(const std::string& name) const {
    std::vector<OptionSpec> specs;
    for (const GameType* game : games_) {
      for (const AgentType& agent : game->agents()) {
        if (agent.info.name != normal_name(name)) continue;
        specs.insert(specs.end(), agent.info.parameters.begin(), agent.info.parameters.end());
      }
    }
    return specs;
  }

  const Command* command_;
  Endings* endings_;
  std::vector<const GameType*> games_;
  // The last --agent so far.
  std::string agent_;
};

// The last word may be empty, or inside a quote that is still open.
std::vector<std::string> words_so_far(std::string_view line) {
  for (const char* close : {"", "'", "\""}) {
    try {
      std::vector<std::string> words = split_command(fmt::format("{}_{}", line, close));
      words.back().pop_back();
      return words;
    } catch (const InputError&) {
      continue;
    }
  }
  return {""};
}

}  // namespace

std::string completions(const std::vector<Command>& commands, const Catalog& catalog,
                        std::string_view line) {
  const std::vector<std::string> words = words_so_far(line);
  Endings endings(words.back());
  if (words.size() == 2 || (words.size() == 3 && words[1] == "help")) {
    for (const Command& command : commands) endings.offer(command.name, command.summary);
    if (words.size() == 2) endings.offer("help", "List the commands, or explain one");
    if (words.size() == 2 && endings.stem().starts_with('-')) {
      endings.offer("--help", "List the commands");
      endings.offer("--version", "Give the version");
    }
  } else if (words.size() > 2) {
    const auto command = std::ranges::find(commands, words[1], &Command::name);
    if (command != commands.end()) {
      Completer(*command, catalog, endings)
          .complete_after(std::span(words).subspan(2, words.size() - 3));
    }
  }
  return endings.text();
}

}  // namespace kibitz::cli
