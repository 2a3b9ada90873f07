#include "cli/common/experiment.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <set>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "cli/common/limit_flags.hpp"
#include "lab/run/cluster.hpp"
#include "lab/run/session.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"

namespace kibitz::cli {
namespace {

// A line that rewrites itself on a terminal; elsewhere, a line now and then.
class ProgressLine {
 public:
  explicit ProgressLine(const lab::Session& session) : session_(&session) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (terminal_) std::fputs("\r\033[K", stderr);
  }

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void show(const lab::Progress& progress) {
    if (seconds() < due_ || progress.done == progress.total) return;
    due_ = seconds() + (terminal_ ? 0.15 : std::clamp(seconds() / 2, 2.0, 60.0));
    const std::uint64_t done = session_->found() + progress.done;
    const std::uint64_t total = session_->found() + progress.total;
    std::string line =
        fmt::format("{} of {} ({}%)", grouped(done), counted(total, "game"), 100 * done / total);
    if (const auto& test = session_->test()) {
      const Interval bounds = sprt_bounds(test->test());
      line = fmt::format("{}, log-likelihood ratio {:.2f} of {:.2f} to {:.2f}",
                         counted(done, "game"), test->ratio(), bounds.low, bounds.high);
    } else if (progress.seconds_left) {
      line += fmt::format(", about {} left", duration(std::floor(*progress.seconds_left) + 1));
    }
    std::fputs((terminal_ ? '\r' + line + "\033[K" : line + '\n').c_str(), stderr);
  }

 private:
  const lab::Session* session_;
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double due_ = terminal_ ? 0 : 1;
};

// A full disk may take stderr too, which is no reason to stop.
void tell(const std::string& line) { std::fputs((printable(line) + '\n').c_str(), stderr); }

void play_missing(const lab::Plan& plan, lab::Session& session, const Arguments& arguments) {
  const int threads = arguments.threads();
  const std::optional<std::string> cluster = arguments.text("--dask");
  std::uint64_t missing = 0;
  for (const auto& deals : session.missing()) missing += deals.size();
  const std::string folder = session.folder().string();
  const std::string found = fmt::format("Found {} in {}", counted(session.found(), "game"), folder);
  if (missing == 0) return tell(found + "; none is missing.");
  tell(fmt::format("{}Playing {}{} on {}{}.", session.found() > 0 ? found + ". " : "",
                   session.test() ? "up to " : "", counted(missing, "game"),
                   cluster ? "the cluster at " + *cluster : counted(threads, "thread"),
                   session.found() > 0 ? "" : " into " + folder));
  catch_interrupts();
  std::optional<ProgressLine> line(session);
  const lab::RunControl control{threads, interrupted,
                                [&](const lab::Progress& now) { line->show(now); }};
  const lab::Progress end =
      cluster ? lab::play_on_cluster(plan, session, *cluster, control) : session.play(control);
  const double seconds = line->seconds();
  line.reset();
  if (interrupted() && end.done < end.total) {
    throw std::runtime_error(
        fmt::format("interrupted with {} of {} saved in {}; the same command goes on from there",
                    grouped(session.found() + end.done),
                    counted(session.found() + end.total, "game"), printable(folder)));
  }
  tell(fmt::format("Played {} in {}.", counted(end.done, "game"), duration(seconds)));
}

lab::Design design_of_operand(const Arguments& arguments, const Catalog& catalog, lab::Kind kind) {
  std::optional<Program> master;
  if (const auto command = arguments.text("--master")) {
    master = at_place("--master", [&] { return find_program(*command); });
  }
  if (arguments.operands().empty()) {
    if (kind == lab::Kind::kStudy) return lab::default_study(*catalog.games().front());
    if (master) return lab::design_for(catalog, master->file.stem().string(), kind, master);
    throw InputError("name a game or a TOML file; `kibitz list` shows the games");
  }
  const std::string& operand = arguments.operands()[0];
  const bool is_game = std::ranges::any_of(
      catalog.games(), [&](const auto& game) { return game->info().name == operand; });
  const bool is_file = operand.find_first_of("./") != std::string::npos ||
                       (!master && std::filesystem::is_regular_file(operand));
  if (is_file && !is_game) return lab::read_design(catalog, operand, kind, master);
  return lab::design_for(catalog, operand, kind, master);
}

}  // namespace

std::vector<Flag> with_experiment_flags(std::vector<Flag> flags) {
  flags.push_back({"--bots", "DIR", "Also enter each file or subfolder of DIR as a bot"});
  flags = with_limit_flags(std::move(flags));
  flags.insert(flags.end(), {long_seed_flag(),
                             threads_flag(),
                             {"--dask", "ADDRESS", "Play on the cluster of this Dask scheduler"},
                             out_flag(),
                             {"--shard", "I/N", "Play only part I of N; `report` merges the parts"},
                             {"--fresh", "", "Discard the results in the folder and start again"},
                             json_flag()});
  return flags;
}

lab::Design design_from(const Arguments& arguments, const Catalog& catalog, lab::Kind kind) {
  lab::Design design = design_of_operand(arguments, catalog, kind);
  design.limits = read_limits(arguments, design.limits);
  if (const auto bots = arguments.text("--bots")) design.bots = *bots;
  if (arguments.has("--seed")) design.seed = arguments.long_seed();
  std::set<std::string> keys;
  for (const Setting& setting : arguments.settings()) {
    if (!keys.insert(normal_name(setting.key)).second) {
      throw InputError(fmt::format("{} is set twice; a comma list sweeps it, as in --set KEY=A,B",
                                   in_quotes(setting.key)));
    }
    for (lab::Group& group : design.groups) group.set(lab::sweep_of(setting));
  }
  for (lab::Group& group : design.groups) {
    if (const auto games = arguments.integer("--games", {1, lab::kMaxGamesInCell})) {
      group.games = static_cast<std::uint32_t>(*games);
    }
    if (arguments.has("--agent")) group.teams.clear();
    for (const std::string& spec : arguments.agents()) group.teams.push_back({{spec}});
  }
  return design;
}

int conduct(lab::Design design, const Arguments& arguments, const Catalog& catalog) {
  lab::Destination destination{.folder = arguments.out(), .fresh = arguments.has("--fresh")};
  if (const auto shard = arguments.text("--shard")) destination.shard = lab::parse_shard(*shard);
  const int threads = arguments.threads();
  const std::filesystem::path home = destination.folder.value_or("results");
  lab::enter_bots(
      design, {.folder = {}, .workshop = home / "workshop", .threads = threads, .report = tell});
  lab::Plan plan = lab::make_plan(design);
  lab::settle_seed(plan, destination);
  if (destination.shard.whole()) lab::check_report_folder(plan.header, destination.folder.value());
  for (const std::string& note : plan.notes) tell("Note: " + note);

  // A limit on file size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  lab::Session session(plan, destination);
  for (const std::string& reason : session.stale_reasons()) tell(reason);
  play_missing(plan, session, arguments);
  const lab::Results results = session.finish();
  present(catalog, results, session.folder(), arguments,
          [&] { return lab::telling_replays(catalog, session.archive(), results); });
  if (!plan.seed_given) tell_secret_seed(arguments, plan.header.seed);
  if (results.games() == 0 && !results.warnings.empty()) return 1;
  const std::string folder = session.folder().string();
  if (!destination.shard.whole()) {
    tell(fmt::format("That was shard {}/{}. When all are done: kibitz report {}",
                     destination.shard.index, destination.shard.count, folder));
  } else if (session.holds_more()) {
    tell("The folder holds other results too. To see all together: kibitz report " + folder);
  }
  return 0;
}

lab::GameQuery game_query(const Arguments& arguments) {
  return {arguments.agents(), arguments.settings(),
          arguments.integer("--game", {0, lab::kMaxGamesInCell})};
}

void present(const Catalog& catalog, const lab::Results& results,
             const std::filesystem::path& folder, const Arguments& arguments,
             const std::function<lab::Replays()>& replays) {
  std::string page;
  if (results.header.shard.whole() && results.games() > 0) {
    page = lab::write_report(catalog, results, folder, replays()).string();
  }
  for (const std::string& warning : results.warnings) tell(warning);
  if (arguments.json()) {
    Json json = lab::report_json(results);
    json["folder"] = folder.string();
    print_json(json);
    if (!page.empty()) tell("Report: " + page);
    return;
  }
  fmt::print("\n{}", lab::report_text(results));
  if (!page.empty()) fmt::print("\nReport: {}\n", printable(page));
  std::fflush(stdout);
}

}  // namespace kibitz::cli
