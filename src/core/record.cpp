#include "core/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <span>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "core/handover.hpp"

namespace kibitz {
namespace {

constexpr std::string_view kRecordFormat = "kibitz-record";

Json draws_json(const History& history, std::uint32_t begin, std::uint32_t end) {
  return std::vector<Draw>(history.draws.begin() + begin, history.draws.begin() + end);
}

Json header_json(const Record& record) {
  Json header = {{"format", kRecordFormat},
                 {"version", kRecordVersion},
                 {"game", record.rules->type().info().name},
                 {"settings", Json::object()},
                 {"players", record.players}};
  for (const Setting& setting : record.rules->options().settings()) {
    header["settings"][setting.key] = setting.value;
    if (!setting.contents.empty()) header["files"][setting.key] = decode_text(setting.contents);
  }
  header["chance"] = draws_json(record.history, 0, record.history.setup_draws);
  return header;
}

Json step_json(const Rules& rules, const Step& step) {
  if (step.seats.size() == 1) {
    const Seat seat = step.seats.first();
    return {{"seat", seat}, {"move", rules.move_text(step.actions[seat])}};
  }
  Json moves = Json::array();
  for (const Seat seat : Seats::below(rules.seats())) {
    moves.push_back(step.seats.contains(seat) ? Json(rules.move_text(step.actions[seat])) : Json());
  }
  return {{"moves", moves}};
}

// The key `by` of a step, or null if the players in the header made it.
Json movers_json(std::span<const Handover> handovers, const std::vector<std::string>& players,
                 const Step& step, std::size_t number) {
  Json movers = Json::array();
  bool marked = false;
  for (const Seat seat : Seats::below(static_cast<int>(players.size()))) {
    const std::string holder = holder_at(handovers, seat, number, players[seat]);
    const bool other = step.seats.contains(seat) && holder != players[seat];
    movers.push_back(other ? Json(holder) : Json());
    marked |= other;
  }
  if (!marked) return {};
  return step.seats.size() == 1 ? movers[step.seats.first()] : movers;
}

Json result_json(const Result& result) {
  const Outcome& outcome = result.outcome;
  Json line = {{"result", outcome.ending},
               {"payoffs", outcome.payoffs},
               {"score", outcome.score},
               {"turns", outcome.turns}};
  if (result.fault) {
    Json seats = Json::array();
    for (const Seat seat : result.fault->seats) seats.push_back(seat);
    line["fault"] = {
        {"seats", seats}, {"cause", result.fault->cause}, {"detail", result.fault->detail}};
  }
  return line;
}

// Unlike a bot's, a file's moves may have been typed in capitals.
std::optional<Action> read_move(const Rules& rules, std::string_view text) {
  const std::optional<Action> exact = rules.parse_move(text);
  if (exact && rules.move_text(*exact) == text) return exact;
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  const std::optional<Action> typed = rules.parse_move(lower);
  return typed ? typed : exact;
}

bool is_result(const Json& line) {
  if (!line.is_object() || line.contains("move")) return false;
  for (auto item = line.begin(); item != line.end(); ++item) {
    const std::string key = normal_name(item.key());
    if (key == "result" || key == "payoffs") return true;
  }
  return false;
}

// Collects a record line by line, then checks it against the rules.
class RecordReader {
 public:
  explicit RecordReader(const Catalog& catalog) : catalog_(&catalog) {}

  void read(const Json& line, std::size_t number) {
    if (result_line_ != 0) throw InputError("nothing may follow the result");
    if (!record_.rules) {
      read_header(line);
    } else if (is_result(line)) {
      read_result(line);
      result_line_ = number;
      return;
    } else {
      read_step(line);
    }
    lines_.push_back(number);
  }

  Record finish() {
    if (!record_.rules) throw InputError("the record is empty");
    std::size_t done = 0;
    std::unique_ptr<Match> end;
    try {
      end = replay(record_, [&](const Match& /*match*/) { ++done; });
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", lines_[done], error.what()));
    }
    if (result_line_ != 0)
      at_place(fmt::format("line {}", result_line_), [&] { check_result(*end); });
    for (const Seat seat : Seats::below(record_.rules->seats())) {
      record_.players[seat] = all_holders(handovers_, seat, record_.players[seat]);
    }
    return std::move(record_);
  }

  [[nodiscard]] const std::vector<Handover>& handovers() const { return handovers_; }

 private:
  void read_header(const Json& line) {
    if (!line.contains("format") || line["format"] != kRecordFormat) {
      throw InputError(fmt::format(R"(a record starts with {{"format":"{}",...}})", kRecordFormat));
    }
    const auto version = json_integer(json_field(line, "version"), "version", 1, 1'000'000);
    if (version > kMarkedRecordVersion) {
      throw InputError(
          fmt::format("record version {} needs a newer Kibitz; this one reads up to {}", version,
                      kMarkedRecordVersion));
    }
    const Json header = with_known_keys(
        line, {"format", "version", "game", "settings", "files", "players", "chance"});
    const GameType& game = catalog_->game(json_string(json_field(header, "game"), "game"));
    record_.rules = game.rules(read_settings(game, header));
    if (header.contains("players")) {
      for (const Json& name : json_array(header["players"], "players")) {
        record_.players.push_back(json_string(name, "a player"));
      }
      if (std::ssize(record_.players) != record_.rules->seats()) {
        throw InputError(fmt::format("players must name all {} seats", record_.rules->seats()));
      }
    }
    record_.players.resize(static_cast<std::size_t>(record_.rules->seats()), "unknown");
    holders_ = record_.players;
    record_.history.setup_draws = read_draws(header);
  }

  // A record carries its files with it, and never causes one to be opened.
  static Settings read_settings(const GameType& game, const Json& header) {
    std::vector<std::string> names;
    std::vector<std::string> file_names;
    for (const OptionSpec& spec : game.info().options) {
      names.push_back(spec.name);
      if (spec.kind == OptionSpec::Kind::kFile) file_names.push_back(spec.name);
    }
    const Json given = with_known_keys(header.value("settings", Json::object()), names);
    const Json files = with_known_keys(header.value("files", Json::object()), file_names);
    Settings settings;
    for (const auto& [key, value] : given.items()) {
      Setting setting{key, value.is_string() ? value.get<std::string>() : json_text(value)};
      if (find_name(key, file_names) && !trim(setting.value).empty()) {
        if (files.contains(key)) setting.contents = json_string(files[key], key);
        if (setting.contents.empty()) {
          throw InputError(fmt::format("\"files\" must hold the contents of {}", key));
        }
      }
      settings.push_back(std::move(setting));
    }
    return settings;
  }

  std::uint32_t read_draws(const Json& line) {
    std::vector<Draw>& draws = record_.history.draws;
    if (line.contains("chance")) {
      for (const Json& numbers : json_array(line["chance"], "chance")) {
        Draw& draw = draws.emplace_back();
        for (const Json& number : json_array(numbers, "a chance draw")) {
          draw.push_back(static_cast<std::uint32_t>(
              json_integer(number, "a chance draw", 0, std::numeric_limits<std::uint32_t>::max())));
        }
      }
    }
    return static_cast<std::uint32_t>(draws.size());
  }

  [[nodiscard]] Seat read_seat(const Json& seat) const {
    return static_cast<Seat>(json_integer(seat, "seat", 0, record_.rules->seats() - 1));
  }

  void read_step(const Json& given) {
    Step step;
    const auto add = [&](Seat seat, const Json& move) {
      const std::string text = json_string(move, "a move");
      const std::optional<Action> action = read_move(*record_.rules, trim(text));
      if (!action) {
        throw InputError(fmt::format("{} is not a move of {}", in_quotes(text),
                                     record_.rules->type().info().title));
      }
      step.seats.insert(seat);
      step.actions[seat] = *action;
    };
    const bool joint = given.contains("moves");
    const Json line = joint ? with_known_keys(given, {"moves", "chance", "by"})
                            : with_known_keys(given, {"seat", "move", "chance", "by"});
    if (joint) {
      const Json& moves = json_array(line["moves"], "moves");
      if (std::ssize(moves) != record_.rules->seats()) {
        throw InputError("moves must have one entry for each seat");
      }
      for (const Seat seat : Seats::below(record_.rules->seats())) {
        if (!moves[seat].is_null()) add(seat, moves[seat]);
      }
    } else {
      add(read_seat(json_field(line, "seat")), json_field(line, "move"));
    }
    step.draws_end = read_draws(line);
    read_movers(line.value("by", Json()), step.seats, joint);
    record_.history.steps.push_back(step);
  }

  void read_movers(const Json& by, Seats seats, bool joint) {
    // Every change keeps two names, so long ones could make a small file fill the memory.
    constexpr std::size_t kLongestName = 256;
    const bool listed = joint && !by.is_null();
    if (listed && std::ssize(json_array(by, "by")) != record_.rules->seats()) {
      throw InputError("by must have one entry for each seat");
    }
    for (const Seat seat : seats) {
      const Json& mark = listed ? by[seat] : by;
      if (mark.is_null() && handovers_.empty()) continue;
      const std::string mover = mark.is_null() ? record_.players[seat] : json_string(mark, "by");
      if (mover == holders_[seat]) continue;
      if (std::max(mover.size(), holders_[seat].size()) > kLongestName) {
        throw InputError(
            fmt::format("the players of a seat that changes hands have names of at most {} bytes",
                        kLongestName));
      }
      handovers_.push_back({record_.history.steps.size(), seat, holders_[seat], mover});
      holders_[seat] = mover;
    }
  }

  void read_result(const Json& line) {
    stated_ = with_known_keys(line, {"result", "payoffs", "score", "turns", "fault"});
    stated_["result"] = normal_name(json_string(json_field(stated_, "result"), "result"));
    if (!stated_.contains("fault")) return;
    const Json given = with_known_keys(stated_["fault"], {"seats", "cause", "detail"});
    Fault fault{{},
                json_string(json_field(given, "cause"), "cause"),
                json_string(json_field(given, "detail"), "detail")};
    for (const Json& seat : json_array(json_field(given, "seats"), "seats")) {
      fault.seats.insert(read_seat(seat));
    }
    record_.fault = std::move(fault);
    stated_.erase("fault");
  }

  void check_result(const Match& end) const {
    if (record_.fault && end.over()) throw InputError("a finished game cannot be forfeited");
    const std::optional<Result> result = result_of(record_, end);
    if (!result) throw InputError("a result is given, but the moves leave the game unfinished");
    const Json actual = result_json(*result);
    for (const auto& [key, value] : stated_.items()) {
      if (value != (key == "result" ? Json(normal_name(result->outcome.ending)) : actual[key])) {
        throw InputError(
            fmt::format("{} does not match the moves, which give {}", key, json_text(actual[key])));
      }
    }
  }

  const Catalog* catalog_;
  Record record_;
  // The line of the header, then of each step.
  std::vector<std::size_t> lines_;
  std::size_t result_line_ = 0;
  Json stated_;
  // Who made each seat's latest move.
  std::vector<std::string> holders_;
  std::vector<Handover> handovers_;
};

RecordReader read_record_lines(const Catalog& catalog, std::string_view text) {
  RecordReader reader(catalog);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (trim(line).empty()) continue;
    at_place(fmt::format("line {}", number), [&] { reader.read(parse_json(line), number); });
  }
  return reader;
}

}  // namespace

std::unique_ptr<Match> replay(const Record& record, const std::function<void(const Match&)>& visit,
                              std::uint64_t seed) {
  std::unique_ptr<Match> match = record.rules->start(seed, {.draws = record.history.draws});
  const auto reached = [&](std::size_t draws) {
    if (match->draws_made() != draws) {
      throw InputError(match->draws_made() > draws ? "a chance draw is missing here"
                                                   : "there is a chance draw too many here");
    }
    if (visit) visit(*match);
  };
  reached(record.history.setup_draws);
  for (const Step& step : record.history.steps) {
    if (!match->over() && step.seats != match->to_act()) {
      throw InputError(match->to_act().size() == 1
                           ? fmt::format("it is seat {} that must move", match->to_act().first())
                           : "several seats must move at once; list them under \"moves\"");
    }
    match->apply(step.actions);
    reached(step.draws_end);
  }
  return match;
}

std::optional<Result> result_of(const Record& record, const Match& end) {
  if (record.fault) return forfeited(end, *record.fault);
  if (end.over()) return Result{end.outcome()};
  return {};
}

std::string write_record(const Record& record) { return write_record(record, {}); }

std::string write_record(const Record& record, std::span<const Handover> handovers) {
  std::vector<std::string> first_holders = record.players;
  for (std::size_t i = handovers.size(); i-- > 0;) {
    first_holders.at(handovers[i].seat) = handovers[i].from;
  }
  Json header = header_json(record);
  header["players"] = first_holders;
  std::string text;
  std::uint32_t drawn = record.history.setup_draws;
  for (std::size_t number = 0; number < record.history.steps.size(); ++number) {
    const Step& step = record.history.steps[number];
    Json line = step_json(*record.rules, step);
    if (!handovers.empty()) {
      if (Json movers = movers_json(handovers, first_holders, step, number); !movers.is_null()) {
        line["by"] = std::move(movers);
        header["version"] = kMarkedRecordVersion;
      }
    }
    if (step.draws_end > drawn) line["chance"] = draws_json(record.history, drawn, step.draws_end);
    drawn = step.draws_end;
    text += json_text(line) + '\n';
  }
  if (const auto result = result_of(record, *replay(record))) {
    text += json_text(result_json(*result)) + '\n';
  }
  return json_text(header) + '\n' + text;
}

Record read_record(const Catalog& catalog, std::string_view text) {
  return read_record_lines(catalog, text).finish();
}

std::vector<Handover> read_handovers(const Catalog& catalog, std::string_view text) {
  try {
    return read_record_lines(catalog, text).handovers();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace kibitz
