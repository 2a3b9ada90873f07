#include "bots/bot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/players/bot_player.hpp"
#include "bots/players/gm_protocol.hpp"
#include "bots/players/language_model.hpp"
#include "bots/submissions/bot_folder.hpp"
#include "core/extensions/line_protocol.hpp"

namespace kibitz {
namespace {

class UnbuiltPlayer final : public Player {
 public:
  explicit UnbuiltPlayer(Bot bot) : bot_(std::move(bot)) {}

  void begin(const Perspective& /*game*/, std::uint64_t /*seed*/) override {
    log_ = bot_.build_log;
    throw Forfeit(cause::kBuild, bot_.failure);
  }
  Action act(const Perspective& /*game*/, Seat /*seat*/) override {
    throw Forfeit(cause::kBuild, bot_.failure);
  }
  std::string take_log() override { return std::exchange(log_, {}); }

 private:
  Bot bot_;
  std::string log_;
};

}  // namespace

std::optional<Bot> outside_bot(std::string_view spec, const std::filesystem::path& folder) {
  const std::size_t colon = spec.find(':');
  const std::string prefix = normal_name(spec.substr(0, colon));
  if (colon == std::string_view::npos) {
    // The name of an agent has neither, so a folder called "random" changes nothing.
    std::error_code error;
    if (spec.find_first_of("./") == std::string_view::npos ||
        !std::filesystem::exists(folder / spec, error)) {
      return {};
    }
    return Bot{
        std::string(spec), Protocol::kSubmission, {.text = std::string(spec), .folder = folder}};
  }
  if (prefix == "py") {
    return Bot{std::string(spec),
               Protocol::kPython,
               {.text = std::string(trim(spec.substr(colon + 1))), .folder = folder}};
  }
  if (prefix != "exec" && prefix != "gm" && prefix != "lines") {
    return python_backed_bot(spec, folder);
  }
  const Protocol protocol = prefix == "exec" ? Protocol::kExec
                            : prefix == "gm" ? Protocol::kGameMaster
                                             : Protocol::kLines;
  return at_place("agent " + in_quotes(spec), [&] {
    const Program program = find_program(spec.substr(colon + 1), folder);
    return Bot{std::string(spec), protocol, program, program_identity(program)};
  });
}

bool needs_secret_seed(std::string_view spec) {
  const std::optional<Bot> bot = outside_bot(spec);
  return bot && bot->protocol != Protocol::kPython;
}

std::string with_paths_from(const std::filesystem::path& folder, const GameType& game,
                            const std::string& spec) {
  const std::string name = normal_name(spec.substr(0, spec.find(':')));
  const auto agent = std::ranges::find_if(
      game.agents(), [&](const AgentType& type) { return normal_name(type.info.name) == name; });
  if (folder.empty() || agent == game.agents().end()) return spec;
  std::string moved = agent->info.name + ':';
  for (Setting& given : parse_agent_spec(spec).parameters) {
    for (const OptionSpec& parameter : agent->info.parameters) {
      const bool is_file = parameter.kind == OptionSpec::Kind::kFile && !given.value.empty();
      if (is_file && normal_name(given.key) == normal_name(parameter.name)) {
        given.value = (folder / given.value).string();
      }
    }
    moved += fmt::format("{}={},", given.key, given.value);
  }
  return moved;
}

std::unique_ptr<Player> make_bot_player(const Bot& bot, const Limits& limits,
                                        Child::Stdout stdout_kind) {
  if (!bot.failure.empty()) return std::make_unique<UnbuiltPlayer>(bot);
  const Launch launch{bot.program, limits, stdout_kind};
  if (bot.protocol == Protocol::kLines) return make_line_player(launch);
  return bot.protocol == Protocol::kExec ? make_exec_player(launch) : make_gm_player(launch);
}

Bot built_bot(const GameType& game, const Bot& bot, const Limits& limits) {
  if (bot.protocol != Protocol::kSubmission) return bot;
  Bot built = build_temporary_bot(game, bot.program.folder / bot.program.text, limits.sandbox);
  built.name = bot.name;
  return built;
}

Entrant bot_entrant(const Rules& rules, const Bot& bot, const Limits& limits) {
  const std::string place = "agent " + in_quotes(bot.name);
  if (bot.protocol == Protocol::kSubmission) {
    const Bot built = built_bot(rules.type(), bot, limits);
    if (built.failure.empty()) return bot_entrant(rules, built, limits);
    throw InputError(
        fmt::format("{} cannot be built: {}. `kibitz check` shows more", place, built.failure));
  }
  const Protocol protocol = bot.failure.empty() ? bot.protocol : Protocol::kExec;
  if (protocol == Protocol::kPython) {
    // A model's failure stops the run, which no submission may do.
    const bool is_model = is_language_model(bot) && !bot.program.isolation.works_in_copy;
    return at_place(place, [&] {
      return (is_model ? language_model_entrant : python_entrant)(rules, bot, limits);
    });
  }
  const bool is_gm = protocol == Protocol::kGameMaster;
  if (is_gm) at_place(place, [&] { require_game_master_game(rules); });
  if (protocol == Protocol::kLines && rules.type().extension<LineProtocol>() == nullptr) {
    throw InputError(fmt::format("{}: {} has no line protocol of its own; exec: suits every game",
                                 place, rules.type().info().name));
  }
  const char* kind = is_gm ? "gm" : protocol == Protocol::kLines ? "lines" : "exec";
  return {.make_player = [bot, limits] { return make_bot_player(bot, limits); },
          .note = bot.failure.empty() ? "" : "forfeits every game: " + bot.failure,
          .spec = bot.name,
          .identity = fmt::format("{}@{}:{}", kind, bot.identity, limits_identity(limits)),
          .takes_openings = !is_gm};
}

Entrant resolve_agent(const Rules& rules, std::string_view spec, const Limits& limits) {
  if (const std::optional<Bot> bot = outside_bot(spec)) return bot_entrant(rules, *bot, limits);
  return make_entrant(rules, spec);
}

}  // namespace kibitz
