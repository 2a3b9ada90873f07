#include "lab/fit/train.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

#include "base/files.hpp"
#include "base/owned_files.hpp"
#include "base/text.hpp"
#include "lab/store/folder.hpp"
#include "nn/packed_file.hpp"
#include "process/interrupt.hpp"

namespace kibitz::lab {
namespace {

constexpr PackedFormat kRunFormat{"kibitz training", 1};
constexpr std::string_view kCheckpointFile = "checkpoint.bin";
constexpr std::string_view kCurveTable = "curve.csv";
constexpr std::string_view kCurveChart = "curve.svg";
constexpr const char* kOwnedList = ".train-files";
constexpr std::int64_t kCurvePoints = 50;

// Returns the curve so far.
std::vector<CurvePoint> resume_run(Training& training, const TrainingJob& job) {
  const std::string bytes = read_file(job.folder / kCheckpointFile);
  Unpacker unpacker(kRunFormat, bytes);
  if (std::ranges::count(run_digests(job.plan, job.mix), unpacker.list<std::string>()) == 0) {
    throw InputError(
        "it comes from other options, --games, --seed, --from, --generated or --siblings; repeat "
        "those, choose another --out, or add --fresh to start again");
  }
  auto curve = unpacker.list<std::vector<CurvePoint>>();
  training.resume(unpacker.list<std::string>());
  unpacker.finish();
  return curve;
}

std::string curve_csv(std::span<const CurvePoint> curve) {
  std::string csv = "games,cpu_seconds,win_rate,error\n";
  for (const CurvePoint& point : curve) {
    csv += fmt::format("{},{:.1f},{},{:.4f}\n", point.games, point.cpu_seconds,
                       point.has_payoff() ? fmt::format("{:.4f}", point.payoff) : "", point.error);
  }
  return csv;
}

// Refuses a folder in which the run would replace a file that no training wrote.
void claim_files(OwnedFiles& files, const TrainingJob& job) {
  const std::filesystem::path checkpoint = job.folder / kCheckpointFile;
  const bool used = std::filesystem::exists(checkpoint);
  if (used && !read_file(checkpoint).starts_with(kRunFormat.name)) {
    throw InputError(printable(checkpoint.string()) +
                     " was not written by train; move it, or choose another --out");
  }
  const bool unlisted = used && !std::filesystem::exists(job.folder / kOwnedList);
  for (const std::string_view name : {kWeightsFile, kCurveTable, kCurveChart}) {
    if (unlisted) files.adopt(std::string(name));
    files.check(std::string(name));
  }
}

void save_run(const Training& training, const TrainingJob& job, OwnedFiles& files,
              const std::vector<CurvePoint>& curve) {
  files.write(std::string(kWeightsFile), training.weights());
  files.write(std::string(kCurveTable), curve_csv(curve));
  if (job.draw_curve) files.write(std::string(kCurveChart), job.draw_curve(curve));
  Packer packer(kRunFormat);
  packer.list(run_digests(job.plan, job.mix).front());
  packer.list(curve);
  packer.list(training.checkpoint());
  write_file(job.folder / kCheckpointFile, packer.finish());
}

// Plays rounds up to the curve's next point.
CurvePoint next_point(Training& training, const TrainingJob& job, double earlier_seconds) {
  const std::int64_t part = training.games_played() * kCurvePoints / job.plan.games;
  const std::clock_t start = std::clock();
  CurvePoint point;
  double games = 0;
  do {
    const TrainingRound round = training.play_round(job.threads);
    const auto weight = static_cast<double>(round.games);
    games += weight;
    point.payoff += weight * round.payoff.value_or(CurvePoint::kNoPayoff);
    point.error += weight * round.error;
  } while (training.games_played() * kCurvePoints / job.plan.games == part && !interrupted());
  return {training.games_played(),
          earlier_seconds + static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
          point.payoff / games, point.error / games};
}

}  // namespace

std::vector<std::string> run_digests(const TrainingPlan& plan, SelfPlayMix mix) {
  std::string run = fmt::format("{} {} {}", plan.games, plan.seed, digest(plan.start));
  if (mix != SelfPlayMix()) run += fmt::format(" {} {}", mix.generated, mix.siblings);
  std::vector<std::string> identities;
  identities.reserve(plan.rules.size());
  for (const auto& rules : plan.rules) identities.push_back(" " + rules->options().identity());
  std::vector<std::string> digests;
  const auto add = [&] {
    digests.push_back(digest(fmt::format("{}{}", run, fmt::join(identities, ""))));
  };
  add();
  if (plan.rules.empty()) return digests;
  // New options come last, and their defaults leave the game as it was.
  const std::vector<OptionSpec>& specs = plan.rules[0]->options().specs();
  for (std::size_t last = specs.size(); last-- > 0;) {
    const std::string usual = fmt::format(",{}={}", specs[last].name, specs[last].fallback);
    for (std::string& identity : identities) {
      if (!identity.ends_with(usual)) return digests;
      identity.resize(identity.size() - usual.size());
    }
    add();
  }
  return digests;
}

std::int64_t train(const Trainer& trainer, const TrainingJob& job,
                   const std::function<void(const CurvePoint&, std::int64_t)>& progress) {
  const std::unique_ptr<Training> training = trainer.start(job.plan);
  const std::string place = printable(job.folder.string());
  std::error_code error;
  std::filesystem::create_directories(job.folder, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", place, error.message()));
  const auto lock = StoreLock::take(job.folder / kCheckpointFile);
  if (!lock) throw InputError(place + " is in use by another run; wait, or choose another --out");

  OwnedFiles files(job.folder, kOwnedList);
  claim_files(files, job);
  std::vector<CurvePoint> curve;
  if (!job.fresh && std::filesystem::exists(job.folder / kCheckpointFile)) {
    curve = at_place(printable((job.folder / kCheckpointFile).string()),
                     [&] { return resume_run(*training, job); });
    save_run(*training, job, files, curve);
  } else if (!job.fresh && std::filesystem::exists(job.folder / kWeightsFile)) {
    throw InputError(place + " holds weights already; choose another --out, or add --fresh");
  }
  const std::int64_t resumed_at = training->games_played();
  try {
    while (training->games_played() < job.plan.games && !interrupted()) {
      curve.push_back(next_point(*training, job, curve.empty() ? 0 : curve.back().cpu_seconds));
      save_run(*training, job, files, curve);
      progress(curve.back(), resumed_at);
    }
  } catch (const Interrupted&) {
    // A round on a cluster was cut short, so the last checkpoint stands.
    return curve.empty() ? 0 : curve.back().games;
  }
  if (!curve.empty()) files.finish();
  return training->games_played();
}

}  // namespace kibitz::lab
