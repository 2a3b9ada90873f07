#include "lab/design/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/stored_json.hpp"
#include "base/text.hpp"

namespace kibitz::lab {
namespace {

template <class Read>
auto read_description(std::string_view text, const Read& read) {
  return read_stored("a description", [&] { return read(parse_json(text)); });
}

}  // namespace

Shard parse_shard(std::string_view text) {
  constexpr double kMostShards = 10'000;
  const std::vector<std::string> parts = split(text, '/');
  const auto whole = [&](std::size_t i) {
    const double number = parts.size() == 2 ? parse_number(parts[i]).value_or(0) : 0;
    const bool fits = number == std::floor(number) && number >= 1 && number <= kMostShards;
    return fits ? static_cast<std::uint32_t>(number) : 0;
  };
  const Shard shard{whole(0), whole(1)};
  if (shard.index == 0 || shard.index > shard.count) {
    throw InputError(
        fmt::format("--shard cannot be {}: it takes I/N, such as 1/4, where I runs from 1 to N and "
                    "N is at most {}",
                    in_quotes(text), kMostShards));
  }
  return shard;
}

std::string CellSetting::shown() const {
  constexpr std::size_t kLongest = 60;
  constexpr std::size_t kDigits = 6;
  // A long list of names, such as roles, has no spaces and says more than digits would.
  const bool prose = value.size() > kLongest && value.find(' ') != std::string::npos;
  if (!file.empty() || (!prose && value.find('\n') == std::string::npos)) return value;
  return '#' + digest(value).substr(0, kDigits);
}

std::string Cell::key() const {
  std::string text = fmt::format("{}\n{}", rules, opening_plies);
  for (const Member& each : members) text += fmt::format("\n{}\n{}", each.name, each.identity);
  if (trial_seat) text += fmt::format("\n{}", *trial_seat);
  return digest(text);
}

const Member& Cell::member(Seat seat) const {
  return members[std::min<std::size_t>(seat, members.size() - 1)];
}

std::string Cell::team(std::string_view separator) const {
  std::string text;
  for (const Member& each : members) text.append(text.empty() ? "" : separator).append(each.name);
  return text;
}

std::string Cell::contender() const { return trial_seat ? member(*trial_seat).name : team(); }

std::string Cell::partner() const {
  return trial_seat ? member(*trial_seat == 0 ? 1 : 0).name : "";
}

std::string Cell::line_up() const {
  return fmt::format("{}\n{}\n{}", rules, team("\n"), trial_seat.value_or(kMaxSeats));
}

std::string reader_name(const Member& member) { return member.name + '\n' + member.identity; }

bool Cell::ceiling() const { return std::ranges::any_of(members, &Member::ceiling); }

std::string Cell::settings_text(bool all) const {
  std::string text;
  for (const CellSetting& setting : settings) {
    if (!all && !setting.given) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", setting.key, setting.shown());
  }
  return text;
}

std::uint32_t game_number(const Header& header, const Cell& cell, std::uint32_t deal) {
  if (header.game.cooperative) return deal;
  return 2 * deal + (cell.member(0).name < cell.member(1).name ? 0 : 1);
}

std::string header_text(const Header& header) {
  const GameInfo& game = header.game;
  Json json = {{"title", header.title},
               {"seed", header.seed.digits()},
               {"shard", fmt::format("{}/{}", header.shard.index, header.shard.count)},
               {"game", game.name},
               {"game_title", game.title},
               {"source", game.source},
               {"cooperative", game.cooperative},
               {"ranked_by_score", game.ranked_by_score},
               {"score_label", game.score_label},
               {"measures", Json::array()}};
  for (const auto& [name, label, by_seat] : game.measures) {
    json["measures"].push_back({{"name", name}, {"label", label}, {"by_seat", by_seat}});
  }
  if (header.deal_count > 0) json["deals"] = Json::array({header.deal_count, header.deal_digest});
  if (header.graded) json["graded"] = true;
  if (const auto& test = header.sprt) {
    json["sprt"] = fmt::format("{},{},{}", test->elo0, test->elo1, model_name(test->model));
    json["challenger"] = header.challenger;
  }
  return json_text(json);
}

Header parse_header(std::string_view text) {
  return read_description(text, [](const Json& json) {
    Header header;
    json.at("title").get_to(header.title);
    // Version 1 has a number here, and version 2 its digits.
    const Json& stored_seed = json.at("seed");
    const std::optional<Seed> seed = stored_seed.is_string()
                                         ? Seed::parse(stored_seed.get<std::string>())
                                         : Seed(stored_integer<std::uint64_t>(stored_seed));
    if (!seed) throw InputError("the store is damaged: its seed is no number");
    header.seed = *seed;
    if (json.contains("deals")) {
      read_integer(json["deals"].at(0), header.deal_count);
      json["deals"].at(1).get_to(header.deal_digest);
    }
    header.graded = json.value("graded", false);
    header.shard = parse_shard(json.at("shard").get<std::string>());
    GameInfo& game = header.game;
    json.at("game").get_to(game.name);
    json.at("game_title").get_to(game.title);
    json.at("source").get_to(game.source);
    json.at("cooperative").get_to(game.cooperative);
    json.at("ranked_by_score").get_to(game.ranked_by_score);
    json.at("score_label").get_to(game.score_label);
    for (const Json& measure : json.at("measures")) {
      game.measures.push_back({measure.at("name"), measure.at("label"), measure.at("by_seat")});
    }
    if (json.contains("sprt")) {
      header.sprt = parse_sprt(json.at("sprt").get<std::string>());
      json.at("challenger").get_to(header.challenger);
    }
    return header;
  });
}

std::string cell_text(const Cell& cell) {
  Json json = {{"rules", cell.rules},      {"settings", Json::array()},
               {"seats", cell.seats},      {"members", Json::array()},
               {"games", cell.games},      {"opening_plies", cell.opening_plies},
               {"sections", cell.sections}};
  if (cell.trial_seat) json["trial_seat"] = *cell.trial_seat;
  for (const auto& [key, value, literal, given, file] : cell.settings) {
    json["settings"].push_back(
        {{"key", key}, {"value", value}, {"literal", literal}, {"given", given}, {"file", file}});
  }
  for (const auto& [name, spec, identity, ceiling] : cell.members) {
    json["members"].push_back(
        {{"name", name}, {"spec", spec}, {"identity", identity}, {"ceiling", ceiling}});
  }
  return json_text(json);
}

Cell parse_cell(std::string_view text) {
  return read_description(text, [](const Json& json) {
    Cell cell;
    json.at("rules").get_to(cell.rules);
    cell.seats = static_cast<int>(json_integer(json.at("seats"), "seats", 1, kMaxSeats));
    read_integer(json.at("games"), cell.games);
    read_integer(json.at("opening_plies"), cell.opening_plies);
    json.at("sections").get_to(cell.sections);
    if (json.contains("trial_seat")) {
      cell.trial_seat =
          static_cast<Seat>(json_integer(json["trial_seat"], "trial_seat", 0, cell.seats - 1));
    }
    for (const Json& item : json.at("settings")) {
      cell.settings.push_back({item.at("key"), item.at("value"), item.at("literal"),
                               item.at("given"), item.at("file")});
    }
    for (const Json& item : json.at("members")) {
      cell.members.push_back(
          {item.at("name"), item.at("spec"), item.at("identity"), item.at("ceiling")});
    }
    if (cell.members.empty()) throw InputError("the store is damaged: a cell has no agents");
    return cell;
  });
}

}  // namespace kibitz::lab
