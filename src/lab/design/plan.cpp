#include "lab/design/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "bots/players/bot_player.hpp"
#include "bots/players/python_helper.hpp"
#include "lab/analysis/luck.hpp"

namespace kibitz::lab {
namespace {

template <class Work>
auto at_any_place(const std::string& place, const Work& work) {
  return place.empty() ? work() : at_place(place, work);
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

void add_missing(Settings& settings, const Settings& others) {
  for (const Setting& other : others) {
    const auto same = [&](const Setting& own) {
      return normal_name(own.key) == normal_name(other.key);
    };
    if (std::ranges::none_of(settings, same)) settings.push_back(other);
  }
}

struct NamedSpec {
  std::string name;
  std::string spec;
};

// NAME=SPEC, or a SPEC that is its own name. A SPEC has "=" only after a colon.
NamedSpec split_name(const std::string& text) {
  const std::size_t mark = text.find_first_of("=:");
  if (mark == std::string::npos || text[mark] == ':') return {printable(trim(text)), text};
  NamedSpec named{printable(trim(text.substr(0, mark))), std::string(trim(text.substr(mark + 1)))};
  if (named.name.empty() || named.spec.empty()) {
    throw InputError(fmt::format("{} is not of the form NAME=SPEC", in_quotes(text)));
  }
  return named;
}

std::vector<Team> with_mixed_teams(const std::vector<Team>& teams) {
  std::vector<Team> all = teams;
  for (const Team& first : teams) {
    for (const Team& rest : teams) {
      if (first.specs.size() > 1 || rest.specs.size() > 1 || first.specs == rest.specs) continue;
      all.push_back({{first.specs[0], rest.specs[0]}, first.place, first.folder});
    }
  }
  return all;
}

// A team that names a bot from the folder of bots means that bot.
Team source_of(const std::string& spec, const Group& group, const Team& team) {
  if (team.specs.size() == 1) return team;
  const auto bot = std::ranges::find_if(
      group.teams, [&](const Team& other) { return other.bot && other.specs[0] == spec; });
  return bot == group.teams.end() ? team : *bot;
}

struct NamedEntrant {
  std::string name;
  std::shared_ptr<const Entrant> entrant;
  std::shared_ptr<const Bot> bot{};
  std::shared_ptr<const Recipe> recipe{};
};

// All that is known of a game under an outside master.
GameInfo game_under_master(const Design& design) {
  return {.name = design.game_name,
          .title = design.game != nullptr ? design.game->info().title : design.game_name,
          .summary = "",
          .source = program_identity(*design.master)};
}

// This very program, which may have a catalog of its own, unless it is a Python.
std::string own_command() {
  std::error_code error;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
  return error || hosted_by_python() ? "kibitz" : quote_word(self.string());
}

// The agents of the catalog meet an outside master as `kibitz bot` does.
Bot bot_under_master(const Design& design, const Team& team, const std::string& spec) {
  std::optional<Bot> bot = team.bot ? team.bot : outside_bot(spec, team.folder);
  if (!bot && design.game != nullptr) {
    make_entrant(*design.game->rules(), with_paths_from(team.folder, *design.game, spec));
    bot = outside_bot(
        fmt::format("gm:{} bot {} --agent {}", own_command(), design.game_name, quote_word(spec)),
        team.folder);
  }
  if (!bot || (bot->protocol != Protocol::kGameMaster && bot->failure.empty())) {
    throw InputError(
        fmt::format("{} cannot play under an outside master, which takes only gm:COMMAND bots",
                    in_quotes(spec)));
  }
  return *bot;
}

class Planner {
 public:
  explicit Planner(const Design& design)
      : design_(&design),
        plan_{design.name,
              {.game = design.master ? game_under_master(design) : with_luck_measure(*design.game),
               .title = design.title,
               .seed = design.seed.value_or(Seed()),
               .sprt = design.sprt},
              design.master,
              design.limits} {
    plan_.seed_given = design.seed.has_value();
    plan_.header.graded = design.bots.has_value();
    if (!design.deals) return;
    plan_.set_ups = design.deals->set_ups;
    plan_.header.deal_count = plan_.set_ups.size();
    plan_.header.deal_digest = digest(fmt::format("{}", plan_.set_ups));
  }

  Plan finish() && {
    for (Group group : design_->groups) {
      if (group.teams.empty()) group.teams = default_teams();
      group.games = games_of(*design_, group);
      if (design_->master) {
        add_pairings(cell_under_master(group), group);
        continue;
      }
      for (const Settings& settings : combinations(plan_.header.game, group.sweeps)) {
        const std::string place = group.sweeps.empty() ? "" : group.sweeps.front().place;
        const PlannedCell blank = at_any_place(place, [&] { return blank_cell(settings, group); });
        design_->kind == Kind::kStudy ? add_teams(blank, group) : add_pairings(blank, group);
      }
    }
    if (design_->sprt && plan_.cells.size() != 2) {
      throw InputError("--sprt takes exactly two agents, one setting and at least two games");
    }
    return std::move(plan_);
  }

 private:
  [[nodiscard]] std::vector<Team> default_teams() const {
    std::vector<Team> teams;
    teams.reserve(plan_.header.game.default_study.agents.size());
    for (const std::string& spec : plan_.header.game.default_study.agents)
      teams.push_back({{spec}});
    if (teams.empty())
      throw InputError("name the agents, each with --agent SPEC, or give --bots DIR");
    return teams;
  }

  [[nodiscard]] PlannedCell cell_under_master(const Group& group) const {
    if (!group.sweeps.empty() || design_->opening_plies.value_or(0) > 0) {
      throw InputError("an outside master has the rules, so it takes no settings or openings");
    }
    PlannedCell cell;
    cell.rules = kMasterRules + plan_.header.game.source;
    cell.seats = 2;
    cell.games = *group.games;
    return cell;
  }

  PlannedCell blank_cell(Settings settings, const Group& group) {
    using OptionKind = OptionSpec::Kind;
    if (design_->deals) add_missing(settings, design_->deals->settings);
    std::shared_ptr<const Rules> rules = design_->game->rules(settings);
    for (std::uint32_t deal = 0; deal < plan_.set_ups.size(); ++deal) {
      at_place(fmt::format("fixed deal {} does not fit these options", deal), [&] {
        Tape tape = plan_.set_up(deal);
        tape.closed = true;
        return rules->start(0, std::move(tape));
      });
    }
    std::set<std::string> given;
    for (const Setting& setting : settings) given.insert(normal_name(setting.key));
    PlannedCell cell;
    cell.rules = rules->identity();
    cell.seats = rules->seats();
    cell.games = *group.games;
    cell.sections = {group.title};
    const Options& options = rules->options();
    for (std::size_t i = 0; i < options.specs().size(); ++i) {
      const OptionKind kind = options.specs()[i].kind;
      const auto& [key, value, contents] = options.settings()[i];
      const bool literal =
          kind == OptionKind::kInteger || kind == OptionKind::kReal || kind == OptionKind::kFlag;
      const std::string file = contents.empty() ? "" : digest(contents);
      cell.settings.push_back({key, value, literal, given.contains(normal_name(key)), file});
      if (!file.empty()) plan_.files.try_emplace(file, contents);
    }
    // An entrant is made for one Rules object, so equal settings must share theirs.
    cell.game = rules_.try_emplace(cell.rules, std::move(rules)).first->second;
    return cell;
  }

  NamedSpec name_of(const Team& team, const std::string& given) {
    const bool whole = team.bot || design_->named.contains(given);
    return at_any_place(team.place, [&] {
      NamedSpec named = whole ? NamedSpec{printable(trim(given)), given} : split_name(given);
      const std::string_view spec = trim(named.spec);
      if (const std::string& first = specs_.try_emplace(named.name, spec).first->second;
          first != spec) {
        throw InputError(fmt::format("{} names both {} and {}; give each its own name",
                                     in_quotes(named.name), in_quotes(first), in_quotes(spec)));
      }
      return named;
    });
  }

  NamedEntrant enter(const PlannedCell& cell, const Team& team, const std::string& given) {
    NamedEntrant& known = entrants_[{cell.rules, given, team.bot.has_value()}];
    if (known.entrant) return known;
    const NamedSpec named = name_of(team, given);
    const std::string& spec = named.spec;
    Recipe recipe;
    Entrant made = at_any_place(team.place, [&]() -> Entrant {
      const Limits& limits = design_->limits;
      if (design_->master) {
        recipe.bot = bot_under_master(*design_, team, spec);
        known.bot = std::make_shared<Bot>(*recipe.bot);
        return {.make_player = {},
                .identity = fmt::format("gm@{}:{}", known.bot->identity, limits_identity(limits)),
                .takes_openings = false};
      }
      recipe.bot = team.bot ? team.bot : outside_bot(spec, team.folder);
      if (design_->named.contains(spec)) recipe.bot = design_->named.at(spec);
      if (recipe.bot) return bot_entrant(*cell.game, *recipe.bot, limits);
      const GameType& game = *design_->game;
      Entrant entrant = make_entrant(*cell.game, with_paths_from(team.folder, game, spec));
      recipe.spec = with_paths_from(std::filesystem::current_path() / team.folder, game, spec);
      return entrant;
    });
    // A py: agent runs inside the researcher's own Python, and an outside master deals for itself.
    plan_.needs_secret_seed |=
        !design_->master && recipe.bot && (team.bot || recipe.bot->protocol != Protocol::kPython);
    known.recipe = std::make_shared<Recipe>(std::move(recipe));
    made.spec = spec;
    if (!made.note.empty()) add_once(plan_.notes, fmt::format("{}: {}", named.name, made.note));
    known.name = named.name;
    known.entrant = std::make_shared<Entrant>(std::move(made));
    return known;
  }

  void add(PlannedCell cell, const std::vector<NamedEntrant>& line_up) {
    if (cell.games == 0) return;
    for (const auto& [name, entrant, bot, recipe] : line_up) {
      cell.recipes.push_back(recipe);
      cell.members.push_back({name, entrant->spec, entrant->identity, entrant->ceiling});
      bot ? cell.bots.push_back(bot) : cell.entrants.push_back(entrant);
    }
    const auto [known, added] = places_.try_emplace(cell.key(), plan_.cells.size());
    if (added) {
      plan_.cells.push_back(std::move(cell));
      return;
    }
    Cell& old = plan_.cells[known->second];
    old.games = std::max(old.games, cell.games);
    add_once(old.sections, cell.sections[0]);
  }

  void add_trials(PlannedCell cell, const Group& group, const Team& team) {
    if (team.specs.size() > 1 || cell.seats < 2 || group.cross_play) {
      throw InputError("partners go with single agents, two or more players, and no cross-play");
    }
    const NamedEntrant agent = enter(cell, team, team.specs[0]);
    for (const std::string& spec : group.partners) {
      const NamedEntrant partner = enter(cell, {{spec}, team.place, team.folder}, spec);
      for (const Seat seat : Seats::below(cell.seats)) {
        std::vector<NamedEntrant> line_up(cell.seats, partner);
        line_up[seat] = agent;
        cell.trial_seat = seat;
        add(cell, line_up);
      }
    }
  }

  void add_teams(const PlannedCell& blank, const Group& group) {
    if (!group.partners.empty()) {
      for (const Team& team : group.teams) add_trials(blank, group, team);
      return;
    }
    for (const Team& team : group.cross_play ? with_mixed_teams(group.teams) : group.teams) {
      std::vector<NamedEntrant> line_up;
      line_up.reserve(team.specs.size());
      for (const std::string& spec : team.specs)
        line_up.push_back(enter(blank, source_of(spec, group, team), spec));
      at_any_place(team.place, [&] {
        if (std::ssize(line_up) <= blank.seats) return;
        throw InputError(fmt::format("a team of {} does not fit the {} seats of this game",
                                     line_up.size(), blank.seats));
      });
      add(blank, line_up);
    }
  }

  void add_pairings(const PlannedCell& blank, const Group& group) {
    if (blank.seats != 2) {
      throw InputError(fmt::format("a tournament needs a game of two seats, not {}", blank.seats));
    }
    std::vector<NamedEntrant> field;
    std::set<std::string> taken;
    for (const Team& team : group.teams) {
      NamedEntrant& next = field.emplace_back(enter(blank, team, team.specs[0]));
      const std::string stem = next.name;
      for (int n = 2; !taken.insert(next.name).second; ++n) {
        next.name = fmt::format("{}#{}", stem, n);
      }
    }
    if (field.size() < 2) throw InputError("a tournament needs at least two agents");
    if (design_->sprt) plan_.header.challenger = field[0].name;
    for (std::size_t i = 0; i < (design_->gauntlet ? 1 : field.size()); ++i) {
      for (std::size_t j = i + 1; j < field.size(); ++j) add_pairing(blank, field[i], field[j]);
    }
  }

  // Nothing here may depend on the order in which the two were named.
  void add_pairing(PlannedCell cell, const NamedEntrant& a, const NamedEntrant& b) {
    if (a.entrant->takes_openings && b.entrant->takes_openings) {
      cell.opening_plies = design_->opening_plies.value_or(plan_.header.game.opening_plies);
    }
    const std::string names = std::min(a.name, b.name) + '\n' + std::max(a.name, b.name);
    constexpr std::size_t kHexDigits = 6;
    cell.shard_offset = std::stoul(digest(names).substr(0, kHexDigits), nullptr, 16);
    const std::uint32_t games = cell.games;
    cell.games = (games + (a.name < b.name ? 1 : 0)) / 2;
    add(cell, {a, b});
    cell.games = games - cell.games;
    add(cell, {b, a});
  }

  const Design* design_;
  Plan plan_;
  std::map<std::string, std::size_t> places_;
  // By the agent's name.
  std::map<std::string, std::string> specs_;
  std::map<std::string, std::shared_ptr<const Rules>> rules_;
  // By rules, SPEC, and whether it comes from a folder of bots.
  std::map<std::tuple<std::string, std::string, bool>, NamedEntrant> entrants_;
};

}  // namespace

Plan make_plan(const Design& design) {
  if (!design.master && design.game->info().cooperative != (design.kind == Kind::kStudy)) {
    const GameInfo& game = design.game->info();
    throw InputError(fmt::format("{} is {}, so its agents are compared with `kibitz {} {}`",
                                 game.title, game.cooperative ? "cooperative" : "competitive",
                                 game.cooperative ? "study" : "tournament", game.name));
  }
  check_size(design);
  return Planner(design).finish();
}

}  // namespace kibitz::lab
