#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/toml_file.hpp"
#include "lab/design/design.hpp"

namespace kibitz::lab {
namespace {

// Each group gets a copy of what the top level lists, so these bound the memory for reading.
constexpr std::size_t kMaxGroups = 200;
constexpr std::size_t kMaxListedTeams = 1'000;
constexpr std::size_t kMaxListedValues = 1'000;

class DesignReader {
 public:
  DesignReader(const Catalog& catalog, const std::filesystem::path& path, Kind kind)
      : catalog_(&catalog), path_(path), file_(path), kind_(kind) {}

  Design read(std::optional<Program> master) {
    if (file_.root().contains("condition")) {
      throw InputError(fmt::format(
          "{} has conditions, so it is a study with people; run it with `kibitz serve --study`",
          file_.name()));
    }
    const Entries top = file_.entries(file_.root(), top_keys());
    if (top.contains("version") && top.at("version").value() != "1") {
      top.at("version").refuse("1 here; a later version needs a newer Kibitz");
    }
    if (!master && top.contains("master")) {
      const Entry& entry = top.at("master");
      const std::string command = entry.text();
      master = at_place(entry.place, [&] { return find_program(command, path_.parent_path()); });
    }
    if (!top.contains("game")) {
      throw InputError(fmt::format("{}: name the game, as in game = \"{}\"", file_.name(),
                                   catalog_->games().front()->info().name));
    }
    const Entry& game = top.at("game");
    const std::string name = game.text();
    Design design =
        at_place(game.place, [&] { return design_for(*catalog_, name, kind_, master); });
    game_ = design.game;
    design.name = path_.stem().string();
    read_top(top, design);
    const Group base = read_group(top, design.groups[0]);
    design.groups.clear();
    if (top.contains("agents") || !top.contains("group")) design.groups.push_back(base);
    if (!top.contains("group")) return design;
    const std::vector<Entry> groups = file_.items(top.at("group"));
    if (groups.size() > kMaxGroups)
      top.at("group").refuse(fmt::format("{} tables at most", kMaxGroups));
    for (const Entry& group : groups) {
      if (!group.node->is_table()) group.refuse("tables that each start with [[group]]");
      const Entries own = file_.entries(*group.node->as_table(), group_keys());
      design.groups.push_back(read_group(own, base));
      if (own.contains("title")) design.groups.back().title = own.at("title").text();
    }
    return design;
  }

 private:
  using Keys = std::vector<std::string>;

  static Keys group_keys() {
    return {"title", "agents", "games", "settings", "cross_play", "partners"};
  }

  [[nodiscard]] Keys top_keys() const {
    Keys keys = {"version",  "game", "title",     "seed",       "agents", "games",
                 "settings", "bots", "move_time", "start_time", "memory"};
    if (kind_ == Kind::kStudy) {
      keys.insert(keys.end(), {"cross_play", "partners", "deals", "group"});
    } else {
      keys.insert(keys.end(), {"gauntlet", "sprt", "opening_plies", "master"});
    }
    return keys;
  }

  void read_top(const Entries& top, Design& design) const {
    for (const auto& [key, entry] : top) {
      if (key == "title") design.title = entry.text();
      if (key == "seed") {
        design.seed = Seed::parse(entry.value());
        if (!design.seed) entry.refuse("a whole number from 0, in quotes if it is a long one");
      }
      if (key == "deals") {
        const std::filesystem::path deals = path_.parent_path() / entry.text();
        design.deals =
            at_place(entry.place, [&] { return read_fixed_deals(*catalog_, *game_, deals); });
      }
      if (key == "bots") design.bots = path_.parent_path() / entry.text();
      if (key == "move_time") design.limits.move_seconds = entry.seconds();
      if (key == "start_time") design.limits.start_seconds = entry.seconds();
      if (key == "memory") design.limits.memory_mb = static_cast<int>(entry.integer(1, 1 << 24));
      if (key == "gauntlet") design.gauntlet = entry.flag();
      if (key == "opening_plies") {
        design.opening_plies = static_cast<int>(entry.integer(0, kMaxOpeningPlies));
      }
      if (key == "sprt") {
        Keys parts;
        for (const Entry& item : file_.items(entry)) parts.push_back(item.value());
        const std::string text = fmt::format("{}", fmt::join(parts, ","));
        design.sprt = at_place(entry.place, [&] { return parse_sprt(text); });
      }
    }
  }

  [[nodiscard]] Group read_group(const Entries& given, Group group) const {
    for (const auto& [key, entry] : given) {
      if (key == "games") {
        group.games = static_cast<std::uint32_t>(entry.integer(1, kMaxGamesInCell));
      }
      if (key == "cross_play") group.cross_play = entry.flag();
      if (key == "partners") group.partners = read_partners(entry);
      if (key == "agents") group.teams = read_teams(entry);
      if (key == "settings") read_sweeps(entry, group);
    }
    return group;
  }

  [[nodiscard]] std::vector<Team> read_teams(const Entry& agents) const {
    const std::vector<Entry> items = file_.items(agents);
    if (items.size() > kMaxListedTeams)
      agents.refuse(fmt::format("a list of {} at most", kMaxListedTeams));
    std::vector<Team> teams;
    for (const Entry& item : items) {
      if (kind_ == Kind::kTournament && item.node->is_array()) item.refuse("a list of SPECs");
      Team& team = teams.emplace_back(Team{{}, item.place, path_.parent_path()});
      for (const Entry& member : file_.items(item)) team.specs.push_back(member.text());
      if (team.specs.size() > kMaxSeats) item.refuse("teams that fit the game's seats");
    }
    return teams;
  }

  [[nodiscard]] Keys read_partners(const Entry& partners) const {
    if (partners.node->is_boolean()) {
      if (!partners.flag()) return {};
      return at_place(partners.place, [&] { return usual_partners(*game_); });
    }
    Keys specs;
    for (const Entry& item : file_.items(partners)) specs.push_back(item.text());
    if (specs.size() > kMaxListedTeams) {
      partners.refuse(fmt::format("a list of {} at most", kMaxListedTeams));
    }
    return specs;
  }

  void read_sweeps(const Entry& settings, Group& group) const {
    if (!settings.node->is_table()) settings.refuse("a table of the game's options");
    if (game_ == nullptr) settings.refuse("nothing under an outside master, which has the rules");
    const std::vector<OptionSpec>& specs = game_->info().options;
    Keys names;
    for (const OptionSpec& spec : specs) names.push_back(spec.name);
    const Entries given = file_.entries(*settings.node->as_table(), names, "option");
    for (const OptionSpec& spec : specs) {
      if (!given.contains(spec.name)) continue;
      const Entry& entry = given.at(spec.name);
      Sweep sweep{spec.name, {}, entry.place};
      for (const Entry& item : file_.items(entry)) {
        const std::string value = item.value();
        if (spec.kind == OptionSpec::Kind::kFile) {
          sweep.values.push_back(value.empty() ? "" : (path_.parent_path() / value).string());
        } else {
          std::ranges::move(sweep_of({sweep.key, value}).values, std::back_inserter(sweep.values));
        }
      }
      if (sweep.values.size() > kMaxListedValues) {
        entry.refuse(fmt::format("{} values at most", kMaxListedValues));
      }
      group.set(std::move(sweep));
    }
  }

  const Catalog* catalog_;
  std::filesystem::path path_;
  TomlFile file_;
  Kind kind_;
  const GameType* game_ = nullptr;
};

}  // namespace

Design read_design(const Catalog& catalog, const std::filesystem::path& path, Kind kind,
                   std::optional<Program> master) {
  return DesignReader(catalog, path, kind).read(std::move(master));
}

}  // namespace kibitz::lab
