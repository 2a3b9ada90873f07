#include "lab/report/report.hpp"

#include "core/files.hpp"
#include "core/json.hpp"
#include "lab/report/study_summary.hpp"

namespace kibitz::lab {

std::string report_text(const Results& results) {
  return results.games() == 0 ? "No games have been played.\n" : study_text(results);
}

Json report_json(const Results& results) {
  Json json = {{"game", results.header.game.name}, {"seed", results.header.seed}};
  json.update(study_json(results));
  json["warnings"] = results.warnings;
  return json;
}

std::filesystem::path write_report(const Results& results, const std::filesystem::path& folder) {
  write_file(folder / "summary.csv", table_csv(study_csv(results)));
  return folder / "summary.csv";
}

}  // namespace kibitz::lab
