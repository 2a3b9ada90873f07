#include "lab/run/job.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "process/sandbox/sandbox.hpp"

namespace kibitz::lab {
namespace {

constexpr int kJobVersion = 2;

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text += {kDigits[byte / kDigits.size()], kDigits[byte % kDigits.size()]};
  }
  return text;
}

std::string from_hex(const Json& json) {
  constexpr int kHexadecimal = 16;
  const auto& text = json.get_ref<const std::string&>();
  std::string bytes;
  for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
    std::uint8_t byte = 0;
    std::from_chars(&text[i], &text[i + 2], byte, kHexadecimal);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

Json program_json(const Program& program) {
  return {{"text", program.text},
          {"file", program.file.string()},
          {"words", program.words},
          {"folder", (std::filesystem::current_path() / program.folder).string()},
          {"isolation", isolation_json(program.isolation)},
          {"identity", program.words.empty() ? "" : program_identity(program)}};
}

Program checked_program(const Json& json) {
  Program program{json.at("text"), json.at("file").get<std::string>(), json.at("words"),
                  json.at("folder").get<std::string>()};
  program.isolation = isolation_here(json.at("isolation"), program.folder);
  if (!std::filesystem::is_directory(program.folder)) program.folder.clear();
  if (!program.words.empty() && json.at("identity") != program_identity(program)) {
    throw InputError(
        fmt::format("the files of {} are missing or different here", in_quotes(program.text)));
  }
  return program;
}

Json recipe_json(const Recipe& recipe) {
  if (!recipe.bot) return recipe.spec;
  const Bot& bot = *recipe.bot;
  return {{"name", bot.name},         {"protocol", bot.protocol},
          {"identity", bot.identity}, {"program", program_json(bot.program)},
          {"failure", bot.failure},   {"build_log", bot.build_log},
          {"pickled", bot.pickled}};
}

Bot checked_bot(const Json& json) {
  return {json.at("name"),     json.at("protocol"), checked_program(json.at("program")),
          json.at("identity"), json.at("failure"),  json.at("build_log"),
          json.at("pickled")};
}

Json row_json(const GameRow& row) {
  const auto& [outcome, fault] = row.result;
  Json logs = Json::array();
  for (const auto& [seat, text] : row.logs) logs.push_back(Json::array({seat, to_hex(text)}));
  Json reads = Json::array();
  for (const auto& [reader, read] : row.reads) {
    reads.push_back(Json::array({reader, read.kind, to_hex(read.path), read.fingerprint}));
  }
  return Json::array(
      {row.cell, row.deal, outcome.payoffs, outcome.score, outcome.turns, outcome.ending,
       outcome.measures, outcome.tags,
       fault ? Json::array({fault->seats.word(), fault->cause, fault->detail}) : Json(),
       row.cpu_seconds, row.seat_cpu_seconds, to_hex(row.history), std::move(logs),
       std::move(reads)});
}

GameRow row_of(const Json& json) {
  GameRow row;
  std::size_t place = 0;
  const auto next = [&]() -> const Json& { return json.at(place++); };
  Outcome& outcome = row.result.outcome;
  next().get_to(row.cell);
  next().get_to(row.deal);
  next().get_to(outcome.payoffs);
  next().get_to(outcome.score);
  next().get_to(outcome.turns);
  next().get_to(outcome.ending);
  for (const Json& value : next()) {
    outcome.measures.push_back(value.is_null() ? NAN : value.get<double>());
  }
  next().get_to(outcome.tags);
  if (const Json& fault = next(); !fault.is_null()) {
    row.result.fault = Fault{Seats::from_word(fault.at(0)), fault.at(1), fault.at(2)};
  }
  next().get_to(row.cpu_seconds);
  next().get_to(row.seat_cpu_seconds);
  row.history = from_hex(next());
  for (const Json& log : next()) row.logs.push_back({log.at(0), from_hex(log.at(1))});
  for (const Json& read : next()) {
    row.reads.push_back({read.at(0), {read.at(1), from_hex(read.at(2)), read.at(3)}});
  }
  return row;
}

class JobReader {
 public:
  JobReader(const Catalog& catalog, std::string_view text)
      : catalog_(&catalog), json_(Json::parse(text)) {}

  Plan read() && {
    if (json_.at("version") != kJobVersion) throw InputError("it has another version of Kibitz");
    plan_.header = parse_header(json_.at("header").get<std::string>());
    const Json& limits = json_.at("limits");
    plan_.limits = {
        .move_seconds = limits.at(0), .memory_mb = limits.at(2), .sandbox = limits.at(3)};
    if (!limits.at(1).is_null()) plan_.limits.start_seconds = limits.at(1).get<double>();
    if (json_.contains("master")) {
      plan_.master = checked_program(json_["master"]);
    } else {
      plan_.header.game = catalog_->game(plan_.header.game.name).info();
    }
    json_.at("set_ups").get_to(plan_.set_ups);
    for (const Json& cell : json_.at("cells")) add_cell(cell);
    return std::move(plan_);
  }

 private:
  void add_cell(const Json& json) {
    PlannedCell& cell = plan_.cells.emplace_back();
    static_cast<Cell&>(cell) = parse_cell(json.at(0).get<std::string>());
    if (!plan_.master) cell.game = rules_of(cell);
    for (std::size_t i = 0; i < cell.members.size(); ++i) {
      const auto recipe = json.at(i + 1).get<std::size_t>();
      cell.recipes.push_back(recipe_at(recipe));
      if (plan_.master) {
        cell.bots.push_back(std::make_shared<Bot>(cell.recipes.back()->bot.value()));
      } else {
        cell.entrants.push_back(entrant_of(cell, cell.members[i], recipe));
      }
    }
  }

  std::shared_ptr<const Recipe> recipe_at(std::size_t place) {
    std::shared_ptr<const Recipe>& recipe = recipes_[place];
    if (recipe) return recipe;
    const Json& json = json_.at("recipes").at(place);
    return recipe = std::make_shared<Recipe>(json.is_string() ? Recipe{json}
                                                              : Recipe{"", checked_bot(json)});
  }

  std::shared_ptr<const Rules> rules_of(const Cell& cell) {
    std::shared_ptr<const Rules>& rules = rules_[cell.rules];
    if (rules) return rules;
    Settings settings;
    for (const CellSetting& setting : cell.settings) {
      if (!setting.given) continue;
      settings.push_back({setting.key, setting.value,
                          setting.file.empty() ? "" : from_hex(json_["files"].at(setting.file))});
    }
    rules = catalog_->game(plan_.header.game.name).rules(settings);
    if (rules->identity() != cell.rules) {
      throw InputError(fmt::format("its {} rules and built-in agents come from other source",
                                   plan_.header.game.title));
    }
    return rules;
  }

  std::shared_ptr<const Entrant> entrant_of(const PlannedCell& cell, const Member& member,
                                            std::size_t place) {
    std::shared_ptr<const Entrant>& entrant = entrants_[place];
    if (entrant) return entrant;
    const Recipe& recipe = *recipe_at(place);
    entrant =
        std::make_shared<Entrant>(recipe.bot ? bot_entrant(*cell.game, *recipe.bot, plan_.limits)
                                             : make_entrant(*cell.game, recipe.spec));
    if (entrant->identity != member.identity) {
      throw InputError(fmt::format("its agent {} is not the same", in_quotes(member.name)));
    }
    return entrant;
  }

  const Catalog* catalog_;
  Json json_;
  Plan plan_;
  std::map<std::string, std::shared_ptr<const Rules>> rules_;
  // By recipe. A recipe belongs to one set of rules.
  std::map<std::size_t, std::shared_ptr<const Entrant>> entrants_;
  std::map<std::size_t, std::shared_ptr<const Recipe>> recipes_;
};

}  // namespace

std::string job_text(const Plan& plan) {
  const Limits& limits = plan.limits;
  const Json start = limits.start_seconds ? Json(*limits.start_seconds) : Json();
  Json json = {
      {"version", kJobVersion},
      {"header", header_text(plan.header)},
      {"limits", Json::array({limits.move_seconds, start, limits.memory_mb, limits.sandbox})},
      {"set_ups", plan.set_ups},
      {"cells", Json::array()},
      {"recipes", Json::array()}};
  if (plan.master) json["master"] = program_json(*plan.master);
  for (const auto& [name, contents] : plan.files) json["files"][name] = to_hex(contents);
  std::map<const Recipe*, std::size_t> places;
  for (const PlannedCell& cell : plan.cells) {
    Json entry = Json::array({cell_text(cell)});
    for (const std::shared_ptr<const Recipe>& recipe : cell.recipes) {
      const auto [known, added] = places.try_emplace(recipe.get(), places.size());
      if (added) json["recipes"].push_back(recipe_json(*recipe));
      entry.push_back(known->second);
    }
    json["cells"].push_back(std::move(entry));
  }
  return json_text(json);
}

std::string deals_text(const DealLists& deals) {
  Json cells = Json::array();
  for (const std::vector<std::uint32_t>& list : deals) {
    Json runs = Json::array();
    for (std::size_t first = 0, end = 1; first < list.size(); first = end++) {
      const std::uint32_t step = end < list.size() ? list[end] - list[first] : 1;
      while (end < list.size() && list[end] - list[end - 1] == step) ++end;
      runs.push_back(Json::array({list[first], list[end - 1] + 1, step}));
    }
    cells.push_back(std::move(runs));
  }
  return json_text(cells);
}

std::vector<GameRow> parse_rows(std::string_view text) {
  std::vector<GameRow> rows;
  for (const Json& json : Json::parse(text)) rows.push_back(row_of(json));
  return rows;
}

Job::Job(const Catalog& catalog, std::string_view text) : plan_(JobReader(catalog, text).read()) {}

std::string Job::play(std::uint32_t cell, std::span<const std::uint32_t> deals) {
  if (cell >= plan_.cells.size()) throw InputError("the job has no such cell");
  std::unique_ptr<Worker> worker;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    worker = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!worker) worker = std::make_unique<Worker>(plan_);
  worker->repeat_reads();
  Json rows = Json::array();
  for (const std::uint32_t deal : deals) {
    if (const std::optional<GameRow> row = worker->play(cell, deal)) rows.push_back(row_json(*row));
  }
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(worker));
  return json_text(rows);
}

}  // namespace kibitz::lab
