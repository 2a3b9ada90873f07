#include "report/report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "base/csv.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "report/agent_lines.hpp"
#include "report/page.hpp"
#include "report/study_summary.hpp"
#include "report/tournament_summary.hpp"

namespace kibitz::lab {
namespace {

// One line a game, written as it goes, since there may be millions.
class GamesCsv {
 public:
  explicit GamesCsv(const Results& results) : results_(&results), game_(&results.header.game) {
    for (const CellResults& each : results.cells) seats_ = std::max(seats_, each.cell.seats);
    for (const std::string& ending : results.endings) endings_.push_back(csv_field(ending));
    for (const std::vector<std::string>& tags : results.tag_lists) {
      std::string joined;
      for (const std::string& tag : tags) joined += (joined.empty() ? "" : "|") + tag;
      tags_.push_back(csv_field(joined));
    }
  }

  void write(std::ostream& out) const {
    out << headings();
    std::string line;
    for (const CellResults& each : results_->cells) {
      std::string start =
          game_->cooperative
              ? csv_field(each.cell.team()) + (each.cell.ceiling() ? ",true" : ",false")
              : csv_field(each.cell.member(0).name) + ',' + csv_field(each.cell.member(1).name);
      for (const CellSetting& setting : each.cell.settings) start += ',' + csv_field(setting.value);
      for (const GameResult& game : each.games) {
        line = start;
        add_game(line, each, game);
        out << line;
      }
    }
  }

 private:
  [[nodiscard]] std::string headings() const {
    using Words = std::vector<std::string>;
    const bool study = game_->cooperative;
    Words after = {"game",
                   study ? "won" : "first_points",
                   study ? "score" : "second_points",
                   "turns",
                   "ending",
                   "cpu_seconds"};
    for (const Measure& measure : game_->measures) {
      for (int seat = 0; seat < (measure.by_seat ? seats_ : 1); ++seat) {
        after.push_back(measure.by_seat ? fmt::format("{}_{}", measure.name, seat) : measure.name);
      }
    }
    after.insert(after.end(), {"tags", "forfeit", "forfeit_detail"});
    const Words before = study ? Words{"agent", "ceiling"} : Words{"first", "second"};
    return table_csv({with_option_headings(before, results_->cells[0].cell, after)});
  }

  void add_game(std::string& line, const CellResults& each, const GameResult& game) const {
    const auto out = std::back_inserter(line);
    const double first = game_->cooperative ? win_of(each, game) : game.payoffs[0];
    const double second = game_->cooperative ? game.score : game.payoffs[1];
    fmt::format_to(out, ",{},{},{},{},{},{}", game_number(results_->header, each.cell, game.deal),
                   first, second, game.turns, endings_[game.ending], game.cpu_seconds);
    for (std::size_t i = 0; i < game_->measures.size(); ++i) {
      for (const Seat seat : Seats::below(game_->measures[i].by_seat ? seats_ : 1)) {
        line += ',';
        if (seat < each.cell.seats)
          fmt::format_to(out, "{}", results_->measure(each, game, i, seat));
      }
    }
    const auto fault = each.faults.find(game.deal);
    const bool clean = fault == each.faults.end();
    fmt::format_to(out, ",{},{},{}\n", tags_[game.tags],
                   clean ? "" : csv_field(fault->second.cause),
                   clean ? "" : csv_field(printable(fault->second.detail)));
  }

  const Results* results_;
  const GameInfo* game_;
  int seats_ = 0;
  std::vector<std::string> endings_;
  std::vector<std::string> tags_;
};

void write_games_csv(const Results& results, const std::filesystem::path& folder,
                     OwnedFiles& report) {
  const std::filesystem::path path = folder / "games.csv";
  const std::string draft = fmt::format("{}.{}.part", path.string(), getpid());
  std::ofstream out(draft, std::ios::binary);
  GamesCsv(results).write(out);
  out.close();
  if (out) return report.move_in("games.csv", draft);
  const int cause = errno;
  std::remove(draft.c_str());
  throw std::system_error(cause, std::generic_category(),
                          "cannot write " + printable(path.string()));
}

}  // namespace

std::string report_text(const Results& results) {
  if (results.games() == 0) return "No games have been played.\n";
  return results.header.game.cooperative ? study_text(results) : tournament_text(results);
}

Json report_json(const Results& results) {
  const Seed& seed = results.header.seed;
  const std::optional<std::uint64_t> number = seed.number();
  Json json = {{"game", results.header.game.name},
               {"seed", number ? Json(*number) : Json(seed.digits())}};
  json.update(results.header.game.cooperative ? study_json(results) : tournament_json(results));
  json["warnings"] = results.warnings;
  return json;
}

std::string games_csv(const Results& results) {
  std::ostringstream out;
  GamesCsv(results).write(out);
  return std::move(out).str();
}

void check_report_folder(const Header& header, const std::filesystem::path& folder) {
  const OwnedFiles report = report_in(folder);
  const bool study = header.game.cooperative;
  for (const char* name : {kReportPage, "games.csv", study ? "summary.csv" : "pairings.csv"})
    report.check(name);
  if (!study || header.graded) report.check("grades.csv");
}

std::filesystem::path write_report(const Catalog& catalog, const Results& results,
                                   const std::filesystem::path& folder, const Replays& replays) {
  const bool study = results.header.game.cooperative;
  Page page = study ? study_page(results) : tournament_page(results);
  page.part("");
  page.section("The agents");
  page.table(agent_lines(catalog, results));
  page.replays(results.header.game.name, replays);
  add_provenance(page, results);
  ReportFiles files = page.files();
  if (study) {
    files["summary.csv"] = table_csv(study_csv(results));
    if (results.header.graded) files["grades.csv"] = table_csv(study_grades_csv(results));
  } else {
    const Standings standings = standings_of(results);
    files["grades.csv"] = table_csv(grades_csv(standings));
    files["pairings.csv"] = table_csv(pairings_csv(standings));
  }
  OwnedFiles report = report_in(folder);
  report.check("games.csv");
  for (const auto& [name, contents] : files) report.check(name);
  for (const auto& [name, contents] : files) report.write(name, contents);
  write_games_csv(results, folder, report);
  report.finish();
  return folder / kReportPage;
}

}  // namespace kibitz::lab
