#include "lab/store/export.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/csv.hpp"
#include "base/owned_files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "bots/double_fault.hpp"

namespace kibitz::lab {
namespace {

// Gives different names different stems, in the order first met.
class Stems {
 public:
  const std::string& of(const std::string& name) {
    const auto [known, added] = stems_.try_emplace(name, file_stem(name));
    for (int n = 2; added && !taken_.insert(known->second).second; ++n) {
      known->second = fmt::format("{}-{}", file_stem(name), n);
    }
    return known->second;
  }

 private:
  std::map<std::string, std::string> stems_;
  std::set<std::string> taken_;
};

class Exporter {
 public:
  Exporter(const Archive& archive, const ExportJob& job)
      : job_(&job),
        study_(archive.stores.back().header.game.cooperative),
        files_(job.folder, ".export-files") {
    // Stems must not depend on which games are asked for.
    for (const Cell& cell : current_cells(archive)) {
      owners_.of(study_ ? cell.team() : cell.member(0).name);
      settings_.try_emplace(cell.rules, cell.settings_text());
    }
    for (auto& [rules, text] : settings_) text = setting_stems_.of(text);
    if (!study_ && job.query.agents.size() == 1) only_ = stored_name(archive, job.query.agents[0]);
  }

  void add(const StoredGame& game) {
    std::string extension = ".txt";
    std::string text = game.log(GameLog::kTranscript);
    if (game.record) {
      if (!format_) format_ = export_format(game.record->rules->type(), job_->format);
      extension = format_->extension;
      text = format_->write(*game.record);
    }
    for (const Seat seat : Seats::below(study_ ? 1 : 2)) {
      const std::string owner = study_ ? game.cell.team() : game.cell.member(seat).name;
      const std::string opponent = study_ ? "" : game.cell.member(1 - seat).name;
      if (only_ && owner != *only_) continue;
      const std::string series = (settings_.size() > 1 ? settings_[game.cell.rules] + '-' : "") +
                                 (study_ ? "game-" : "vs-" + owners_.of(opponent) + '-');
      const std::string stem = fmt::format("{}{:04}", series, game.number);
      const std::filesystem::path folder = owners_.of(owner);
      Index& index = indexes_[folder];
      done_.last_file = job_->folder / folder / (stem + extension);
      put_file(folder / (stem + extension), text);
      put_logs(game, seat, (folder / stem).string());
      index[{series, game.number}] =
          fmt::format("{},{},{}{}\n", csv_field(stem + extension), game.number,
                      study_ ? "" : fmt::format("{},{},", csv_field(opponent), seat),
                      result_fields(game, seat));
    }
    ++done_.games;
  }

  Exported finish() {
    for (const auto& [folder, index] : indexes_) {
      std::string text = fmt::format("file,game,{}result,turns,ending,forfeit,forfeit_detail\n",
                                     study_ ? "" : "opponent,seat,");
      for (const auto& [place, line] : index) text += line;
      put_file(folder / "games.csv", text);
    }
    if (done_.games > 0) files_.finish();
    return done_;
  }

 private:
  // Lines by the start of their file's name, and its number.
  using Index = std::map<std::pair<std::string, std::uint32_t>, std::string>;

  void put_file(const std::filesystem::path& name, std::string_view bytes) {
    if (!bytes.empty()) files_.write(name.string(), bytes);
  }

  void put_logs(const StoredGame& game, Seat seat, const std::string& stem) {
    if (!study_) return put_file(stem + ".log", game.log(seat));
    for (const GameLog& log : game.row.logs) {
      if (log.seat >= 0) put_file(fmt::format("{}-seat-{}.log", stem, log.seat), log.text);
    }
  }

  [[nodiscard]] std::string result_fields(const StoredGame& game, Seat seat) const {
    const auto& [outcome, fault] = game.row.result;
    const double payoff = outcome.payoffs.at(seat);
    const char* word = payoff >= 1 ? "win" : payoff == 0.5 && !study_ ? "draw" : "loss";

    const bool at_fault = fault && (study_ || fault->seats.empty() || fault->seats.contains(seat));
    const Fault own = at_fault ? own_fault(*fault, seat) : Fault{};
    return fmt::format("{},{},{},{},{}", outcome.ending == kNoResult ? "" : word, outcome.turns,
                       csv_field(outcome.ending), csv_field(own.cause),
                       csv_field(printable(own.detail)));
  }

  const ExportJob* job_;
  bool study_;
  OwnedFiles files_;
  // The one player whose games are asked for. Its opponents' logs are not for its author.
  std::optional<std::string> only_;
  std::optional<ExportFormat> format_;
  Stems owners_;
  Stems setting_stems_;
  // By Cell::rules.
  std::map<std::string, std::string> settings_;
  std::map<std::filesystem::path, Index> indexes_;
  Exported done_;
};

}  // namespace

ExportFormat export_format(const GameType& game, std::string_view name) {
  std::vector<std::string> names = {"record"};
  std::vector<ExportFormat> formats = {{".jsonl", write_record}};
  for (const ForeignFormat& format : game.formats()) {
    if (!format.write) continue;
    names.push_back(format.name);
    formats.push_back({".json", format.write});
  }
  return formats[require_name(game.info().name + " format", name, names)];
}

Exported export_games(const Catalog& catalog, const Archive& archive, const ExportJob& job) {
  Exporter exporter(archive, job);
  each_stored_game(catalog, archive, job.query,
                   [&](const StoredGame& game) { exporter.add(game); });
  return exporter.finish();
}

}  // namespace kibitz::lab
