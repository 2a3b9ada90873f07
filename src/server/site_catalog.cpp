#include "server/site_catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "coach/review.hpp"
#include "core/extensions/teamwork.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {
namespace {

using Kind = OptionSpec::Kind;

// A full cache starts afresh.
constexpr std::size_t kMostCached = 256;
// In a list of maps, the game's own.
constexpr const char* kUsualMap = "default";
constexpr const char* kReviewer = "reviewer";

bool has_agent(const GameType& game, std::string_view name) {
  return std::ranges::any_of(game.agents(), [&](const AgentType& agent) {
    return normal_name(agent.info.name) == normal_name(name);
  });
}

const char* kind_name(Kind kind) {
  switch (kind) {
    case Kind::kInteger: return "integer";
    case Kind::kReal: return "real";
    case Kind::kFlag: return "flag";
    case Kind::kList: return "list";
    case Kind::kText: return "text";
    case Kind::kChoice:
    case Kind::kFile: break;
  }
  return "choice";
}

const OptionSpec& spec_named(const std::vector<OptionSpec>& specs, std::string_view name) {
  std::vector<std::string> names;
  names.reserve(specs.size());
  for (const OptionSpec& spec : specs) names.push_back(spec.name);
  return specs[require_name("option", name, names)];
}

const OptionSpec& map_option(const GameType& game) {
  const std::vector<OptionSpec>& options = game.info().options;
  const auto option = std::ranges::find(options, Kind::kFile, &OptionSpec::kind);
  if (option == options.end()) throw InputError(game.info().title + " has no maps");
  return *option;
}

// Budgets are numbers, and more of one always costs more. So no number may go up.
void check_parameter(const AgentType& agent, const Setting& setting) {
  const OptionSpec& spec = spec_named(agent.info.parameters, setting.key);
  if (spec.kind == Kind::kText || spec.kind == Kind::kFile) {
    throw InputError(spec.name + " can only be set by whoever runs the site");
  }
  if ((spec.kind == Kind::kInteger || spec.kind == Kind::kReal) &&
      parse_number(setting.value) > parse_number(spec.fallback)) {
    throw InputError(fmt::format("on this site {} can be at most {}", spec.name, spec.fallback));
  }
}

// An agent that refuses the usual rules is tried under the game's others. Those that it plays are
// put in `only_rules`.
Entrant try_out(const GameType& game, const std::string& spec, const Limits& limits,
                std::vector<std::string>& only_rules) {
  try {
    return resolve_agent(*game.rules(), spec, limits);
  } catch (const InputError&) {
    Entrant tried;
    const auto plays = [&](const std::string& rules) {
      try {
        tried = resolve_agent(*game.rules({{"rules", rules}}), spec, limits);
        return true;
      } catch (const InputError&) {
        return false;
      }
    };
    for (const OptionSpec& option : game.info().options) {
      if (option.name != "rules") continue;
      for (const std::string& rules : option.choices) {
        if (rules != option.fallback && plays(rules)) only_rules.push_back(rules);
      }
    }
    if (only_rules.empty()) throw;
    return tried;
  }
}

}  // namespace

bool allows_many_seats(const Rules& rules) {
  const GameInfo& info = rules.type().info();
  return info.shared_control || (!info.cooperative && rules.seats() == 2);
}

std::string companion_of(const GameType& game) {
  const std::string& spec = game.info().companion;
  return has_agent(game, parse_agent_spec(spec).name) ? spec : "random";
}

std::string reviewer_of(const GameType& game) { return reviewer_name(game, companion_of(game)); }

void SiteCatalog::add_agent(const GameType& game, const std::string& name,
                            const std::string& spec) {
  if (name.empty() || name.size() > kMaxName || name.find(':') != std::string::npos) {
    throw InputError(fmt::format("a bot's name has 1 to {} characters, and no colon", kMaxName));
  }
  if (guest(game, name) != nullptr || has_agent(game, name)) {
    throw InputError(
        fmt::format("{} already has an agent named {}", game.info().title, in_quotes(name)));
  }
  std::vector<std::string> only_rules;
  const Entrant tried = try_out(game, spec, limits_, only_rules);
  guests_.push_back({&game, name, spec, tried.ceiling, tried.takes_openings, only_rules});
}

void SiteCatalog::add_map(const GameType& game, const std::filesystem::path& file) {
  Setting setting{map_option(game).name, printable(file.stem().string()), read_text_file(file)};
  if (trim(setting.contents).empty()) throw InputError("the file is empty");
  if (find_name(setting.value, map_names(game))) {
    throw InputError(
        fmt::format("there is already a map named {}; rename the file", in_quotes(setting.value)));
  }
  shared(game.rules({setting}));
  maps_.push_back({&game, std::move(setting)});
}

Setting SiteCatalog::uploaded_map(const GameType& game, const std::string& name,
                                  std::string_view bytes) const {
  if (bytes.size() > kMaxMapBytes) {
    throw InputError(fmt::format("a map on the site has at most {} KiB", kMaxMapBytes >> 10));
  }
  Setting setting{map_option(game).name, name, decode_text(std::string(bytes))};
  if (trim(setting.contents).empty()) throw InputError("the file is empty");
  if (find_name(name, map_names(game))) setting.value += " (uploaded)";
  return setting;
}

const SiteCatalog::Guest* SiteCatalog::guest(const GameType& game, const std::string& name) const {
  const auto found = std::ranges::find_if(
      guests_, [&](const Guest& guest) { return guest.game == &game && guest.name == name; });
  return found == guests_.end() ? nullptr : &*found;
}

bool SiteCatalog::is_bot(const GameType& game, const std::string& name) const {
  return guest(game, name) != nullptr;
}

std::vector<std::string> SiteCatalog::map_names(const GameType& game) const {
  std::vector<std::string> names = {kUsualMap};
  for (const Map& map : maps_) {
    if (map.game == &game) names.push_back(map.setting.value);
  }
  return names;
}

Json SiteCatalog::options_json(const GameType& game) const {
  Json options = Json::array();
  for (const OptionSpec& spec : game.info().options) {
    Json option = {{"name", spec.name},
                   {"kind", kind_name(spec.kind)},
                   {"default", spec.fallback},
                   {"help", spec.help}};
    if (spec.kind == Kind::kInteger || spec.kind == Kind::kReal) {
      option["min"] = spec.range.min;
      option["max"] = spec.range.max;
    }
    if (!spec.choices.empty()) option["choices"] = spec.choices;
    if (spec.kind == Kind::kList) option["words"] = spec.words;
    if (spec.kind == Kind::kFile) {
      option["upload_bytes"] = kMaxMapBytes;
      option["choices"] = map_names(game);
      option["default"] = kUsualMap;
      option["help"] = "The map to play on. You can upload one of your own";
    }
    options.push_back(std::move(option));
  }
  return options;
}

Json SiteCatalog::agents_json(const GameType& game) const {
  Json agents = Json::array();
  const auto add = [&](const std::string& spec, const std::string& summary, bool ceiling) {
    agents.push_back({{"spec", spec}, {"summary", summary}, {"ceiling", ceiling}});
  };
  const std::string companion = companion_of(game);
  add(companion, game.agent(parse_agent_spec(companion).name).info.summary, false);
  for (const AgentType& agent : game.agents()) {
    if (agent.info.name == companion || agent.info.name == kReviewer) continue;
    add(agent.info.name, agent.info.summary, agent.ceiling);
  }
  for (const Guest& guest : guests_) {
    if (guest.game == &game) {
      const std::string only = fmt::format(", for rules={}", fmt::join(guest.only_rules, " or "));
      add(guest.name, "A bot of this site's own" + (guest.only_rules.empty() ? "" : only) + ".",
          guest.ceiling);
    }
  }
  return agents;
}

std::vector<std::string> SiteCatalog::agent_names(const GameType& game) const {
  std::vector<std::string> names;
  for (const Json& agent : agents_json(game)) names.push_back(agent["spec"].get<std::string>());
  return names;
}

Json SiteCatalog::games_json() const {
  Json games = Json::array();
  for (const auto& game : catalog_->games()) {
    const GameInfo& info = game->info();
    Json formats = Json::array();
    for (const ForeignFormat& format : game->formats()) {
      if (format.write) formats.push_back(format.name);
    }
    games.push_back({{"name", info.name},
                     {"title", info.title},
                     {"summary", info.summary},
                     {"cooperative", info.cooperative},
                     {"many_seats", allows_many_seats(*game->rules())},
                     {"undo", static_cast<bool>(info.may_take_back)},
                     {"meanings", game->extension<Teamwork>() != nullptr},
                     {"score_label", info.score_label},
                     {"options", options_json(*game)},
                     {"agents", agents_json(*game)},
                     {"companion", companion_of(*game)},
                     {"formats", std::move(formats)}});
  }
  return games;
}

Settings SiteCatalog::settings(const GameType& game, const Json& chosen,
                               const Settings& held) const {
  if (!chosen.is_object()) throw InputError("settings must be an object of options and values");
  Settings settings;
  for (const auto& [key, value] : chosen.items()) {
    const OptionSpec& spec = spec_named(game.info().options, key);
    Setting setting{spec.name, value.is_string() ? value.get<std::string>() : json_text(value)};
    const auto kept = std::ranges::find(held, spec.name, &Setting::key);
    if (kept != held.end() && kept->value == setting.value && !kept->contents.empty()) {
      setting = *kept;
    } else if (spec.kind == Kind::kFile) {
      if (trim(setting.value).empty()) continue;
      const std::vector<std::string> names = map_names(game);
      const std::string& name = names[require_name(spec.name, setting.value, names)];
      if (name == kUsualMap) continue;
      for (const Map& map : maps_) {
        if (map.game == &game && map.setting.value == name) setting = map.setting;
      }
    }
    settings.push_back(std::move(setting));
  }
  return settings;
}

Entrant SiteCatalog::visitors_entrant(const std::shared_ptr<const Rules>& rules,
                                      const std::string& name) {
  const GameType& game = rules->type();
  if (!is_bot(game, name) && name != companion_of(game)) {
    const AgentType& agent = game.agent(trim(std::string_view(name).substr(0, name.find(':'))));
    for (const Setting& setting : parse_agent_spec(name).parameters)
      check_parameter(agent, setting);
  }
  return entrant(rules, name);
}

Entrant SiteCatalog::entrant(const std::shared_ptr<const Rules>& rules, const std::string& name) {
  if (const auto own = own_.find(name); own != own_.end()) return own->second;
  if (const Guest* named = guest(rules->type(), name)) {
    const std::vector<std::string>& only = named->only_rules;
    if (!only.empty() && std::ranges::count(only, rules->options().text("rules")) == 0) {
      throw InputError(fmt::format("{} was not written for rules={}; set rules to {}", name,
                                   rules->options().text("rules"), fmt::join(only, " or ")));
    }
    return {.make_player =
                [rules, spec = named->spec, limits = limits_] {
                  return resolve_agent(*rules, spec, limits).make_player();
                },
            .ceiling = named->ceiling,
            .spec = name,
            .takes_openings = named->takes_openings};
  }
  const std::pair key(rules, name);
  if (const auto found = entrants_.find(key); found != entrants_.end()) return found->second;
  if (entrants_.size() == kMostCached) entrants_.clear();
  return entrants_.emplace(key, make_entrant(*rules, name)).first->second;
}

std::shared_ptr<const Rules> SiteCatalog::shared(const std::shared_ptr<const Rules>& rules) {
  // In full, since Rules::identity has only a digest of a map, which an upload could imitate.
  std::string key = rules->type().info().name;
  for (const Setting& setting : rules->options().settings()) {
    key += fmt::format("\n{} {} {}{}", setting.value.size(), setting.contents.size(), setting.value,
                       setting.contents);
  }
  if (rules_.size() == kMostCached) rules_.clear();
  return rules_.try_emplace(std::move(key), rules).first->second;
}

}  // namespace kibitz::server
