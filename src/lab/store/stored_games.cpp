#include "lab/store/stored_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "lab/store/packed_history.hpp"

namespace kibitz::lab {
namespace {

template <class Describe>
std::vector<std::string> distinct(const std::vector<Cell>& cells, const Describe& describe) {
  std::vector<std::string> texts;
  std::set<std::string> seen;
  for (const Cell& cell : cells) {
    if (std::string text = printable(describe(cell)); seen.insert(text).second)
      texts.push_back(text);
  }
  return texts;
}

std::string name_among(const std::vector<Cell>& cells, const std::string& agent, bool study) {
  std::set<std::string> known;
  for (const Cell& cell : cells) {
    for (const Member& member : cell.members) known.insert(member.name);
    if (study) known.insert(cell.team());
  }
  const std::vector<std::string> names(known.begin(), known.end());
  const std::string exact = printable(trim(agent));
  return known.contains(exact) ? exact : names[require_name("agent", agent, names)];
}

void keep_agents(std::vector<Cell>& cells, const std::vector<std::string>& agents, bool study) {
  if (agents.empty()) return;
  std::vector<std::string> wanted;
  std::string team;
  for (const std::string& agent : agents) {
    const std::string name = name_among(cells, agent, study);
    // Twice the same agent means it and its double.
    const bool doubled = !study && std::ranges::count(wanted, name) > 0;
    wanted.push_back(doubled ? name + "#2" : name);
    team += (team.empty() ? "" : " + ") + name;
  }
  std::erase_if(cells, [&](const Cell& cell) {
    if (study) return cell.team() != team;
    return std::ranges::any_of(wanted, [&](const std::string& name) {
      return std::ranges::count(cell.members, name, &Member::name) == 0;
    });
  });
  if (cells.empty()) throw InputError(fmt::format("no games of {} are stored", in_quotes(team)));
}

void keep_setting(std::vector<Cell>& cells, const Setting& wanted) {
  std::vector<std::string> keys;
  for (const CellSetting& setting : cells[0].settings) keys.push_back(setting.key);
  const std::size_t option = require_name("option", wanted.key, keys);
  const std::vector<std::string> values =
      distinct(cells, [&](const Cell& cell) { return cell.settings.at(option).shown(); });
  const std::optional<double> number = parse_number(wanted.value);
  std::erase_if(cells, [&](const Cell& cell) {
    const CellSetting& setting = cell.settings.at(option);
    if (setting.shown() == wanted.value || setting.shown() == '#' + wanted.value) return false;
    return number ? parse_number(setting.value) != number
                  : normal_name(setting.value) != normal_name(wanted.value);
  });
  if (cells.empty()) {
    throw InputError(fmt::format("no games with {} set to {} are stored, only with {}",
                                 keys[option], in_quotes(wanted.value), listed(values)));
  }
}

std::vector<Cell> matching_cells(const Archive& archive, const GameQuery& query) {
  std::vector<Cell> cells = current_cells(archive);
  keep_agents(cells, query.agents, archive.stores.back().header.game.cooperative);
  for (const Setting& setting : query.settings) keep_setting(cells, setting);
  return cells;
}

// Null under an outside master. A store carries its files with it, and never causes one to be read.
std::shared_ptr<const Rules> stored_rules(const Catalog& catalog, const Header& header,
                                          const Cell& cell, const StoreReader& reader) {
  if (cell.rules.starts_with(kMasterRules)) return nullptr;
  const GameType& game = catalog.game(header.game.name);
  Settings settings;
  for (const CellSetting& setting : cell.settings) {
    const auto& options = game.info().options;
    const auto spec = std::ranges::find_if(options, [&](const OptionSpec& option) {
      return normal_name(option.name) == normal_name(setting.key);
    });
    const bool is_file = spec != options.end() && spec->kind == OptionSpec::Kind::kFile;
    const bool has_contents = is_file && !setting.value.empty();
    settings.push_back({setting.key, setting.value, has_contents ? reader.file(setting.file) : ""});
  }
  return game.rules(settings);
}

Record stored_record(std::shared_ptr<const Rules> rules, const Cell& cell, const GameRow& row) {
  Record record{std::move(rules), {}, unpack_history(row.history), row.result.fault};
  for (const Seat seat : Seats::below(cell.seats)) record.players.push_back(cell.member(seat).name);
  if (record.rules->identity() == cell.rules) return record;
  // The source has changed since, but most changes leave the rules alone.
  const std::string changed = "it was played by another version of the rules";
  const auto result = at_place(changed, [&] { return result_of(record, *replay(record)); });
  const Outcome& stored = row.result.outcome;
  if (!result || result->outcome.payoffs != stored.payoffs ||
      result->outcome.turns != stored.turns) {
    throw InputError(changed + ", and this one gives another result");
  }
  return record;
}

// With `number`, only the games that users know by it.
void visit_games(const Catalog& catalog, const Archive& archive, const std::vector<Cell>& cells,
                 StoreReader::Deals deals, std::optional<std::uint32_t> number,
                 const std::function<void(const StoredGame&)>& visit) {
  const Header& header = archive.stores.back().header;
  std::vector<std::vector<bool>> seen(cells.size());
  std::map<std::string, std::shared_ptr<const Rules>> rules;
  visit_cells(archive, keys_of(cells), [&](auto&, const StoreReader& reader, auto place, auto id) {
    const Cell& cell = cells[place];
    std::shared_ptr<const Rules>& own = rules[cell.rules];
    if (!own) own = stored_rules(catalog, header, cell, reader);
    reader.each_game(id, deals, [&](const GameRow& row) {
      StoredGame game{header.game.name, cell, game_number(header, cell, row.deal), row};
      if (row.deal >= seen[place].size()) seen[place].resize(row.deal + std::size_t{1});
      if (seen[place][row.deal] || number.value_or(game.number) != game.number) return;
      seen[place][row.deal] = true;
      game.row.logs = reader.logs(id, row.deal);
      at_place(fmt::format("game {} of {}", game.number, printable(cell.team())), [&] {
        if (own) game.record = stored_record(own, cell, row);
      });
      visit(game);
    });
  });
}

}  // namespace

std::string StoredGame::log(int seat) const {
  const auto found = std::ranges::find(row.logs, seat, &GameLog::seat);
  return found == row.logs.end() ? "" : found->text;
}

std::string stored_name(const Archive& archive, const std::string& agent) {
  return name_among(current_cells(archive), agent, archive.stores.back().header.game.cooperative);
}

void each_stored_game(const Catalog& catalog, const Archive& archive, const GameQuery& query,
                      const std::function<void(const StoredGame&)>& visit) {
  const Header& header = archive.stores.back().header;
  const std::vector<Cell> cells = matching_cells(archive, query);
  StoreReader::Deals deals;
  if (query.game) {
    deals.begin = header.game.cooperative ? *query.game : *query.game / 2;
    deals.end = deals.begin + 1;
  }
  visit_games(catalog, archive, cells, deals, query.game, visit);
}

void with_stored_game(const Catalog& catalog, const Archive& archive, const Cell& cell,
                      std::uint32_t deal, const std::function<void(const StoredGame&)>& visit) {
  visit_games(catalog, archive, {cell}, {deal, deal + 1}, {}, visit);
}

StoredGame load_stored_game(const Catalog& catalog, const std::filesystem::path& folder,
                            GameQuery query) {
  const Archive archive = open_archive(std::span(&folder, 1));
  const Header& header = archive.stores.back().header;
  return at_place(printable(folder.string()), [&] {
    const std::vector<Cell> cells = matching_cells(archive, query);
    const auto line_ups = distinct(cells, [&](const Cell& cell) {
      if (header.game.cooperative) return cell.team();
      const auto& [first, second] = std::minmax(cell.member(0).name, cell.member(1).name);
      return fmt::format("{} against {}", first, second);
    });
    if (line_ups.size() > 1) {
      throw InputError(fmt::format("say whose game with --agent{}; there are {}",
                                   header.game.cooperative ? "" : ", once for each side",
                                   listed(line_ups)));
    }
    const auto settings = distinct(cells, [](const Cell& cell) { return cell.settings_text(); });
    if (distinct(cells, [](const Cell& cell) { return cell.rules; }).size() > 1) {
      throw InputError("say which setting with --set; there are " + listed(settings));
    }
    query.game = query.game.value_or(0);
    std::optional<StoredGame> found;
    each_stored_game(catalog, archive, query, [&](const StoredGame& game) { found = game; });
    if (found) return *found;
    std::uint64_t planned = 0;
    for (const Cell& cell : cells) planned += cell.games;
    throw InputError(
        fmt::format("game {} of {} is not stored; games count from 0, and {} were planned",
                    *query.game, line_ups[0], planned));
  });
}

}  // namespace kibitz::lab
