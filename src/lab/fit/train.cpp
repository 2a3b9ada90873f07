#include "lab/fit/train.hpp"

#include <fmt/format.h>

#include <ctime>

#include "base/files.hpp"
#include "base/text.hpp"
#include "lab/store/folder.hpp"
#include "nn/packed_file.hpp"
#include "process/interrupt.hpp"

namespace kibitz::lab {
namespace {

constexpr PackedFormat kRunFormat{"kibitz training", 1};
constexpr std::string_view kCheckpointFile = "checkpoint.bin";
constexpr std::int64_t kCurvePoints = 50;

// Returns the curve so far.
std::vector<CurvePoint> resume_run(Training& training, const TrainingJob& job) {
  const std::string bytes = read_file(job.folder / kCheckpointFile);
  Unpacker unpacker(kRunFormat, bytes);
  if (unpacker.list<std::string>() != plan_digest(job.plan)) {
    throw InputError(
        "it comes from other options, --games, --seed or --from; repeat those, choose another "
        "--out, or add --fresh to start again");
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

void save_run(const Training& training, const TrainingJob& job,
              const std::vector<CurvePoint>& curve) {
  write_file(job.folder / kWeightsFile, training.weights());
  write_file(job.folder / "curve.csv", curve_csv(curve));
  if (job.draw_curve) write_file(job.folder / "curve.svg", job.draw_curve(curve));
  Packer packer(kRunFormat);
  packer.list(plan_digest(job.plan));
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

std::string plan_digest(const TrainingPlan& plan) {
  std::string all = fmt::format("{} {} {}", plan.games, plan.seed, digest(plan.start));
  for (const auto& rules : plan.rules) all += " " + rules->options().identity();
  return digest(all);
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

  std::vector<CurvePoint> curve;
  if (!job.fresh && std::filesystem::exists(job.folder / kCheckpointFile)) {
    curve = at_place(printable((job.folder / kCheckpointFile).string()),
                     [&] { return resume_run(*training, job); });
    save_run(*training, job, curve);
  } else if (!job.fresh && std::filesystem::exists(job.folder / kWeightsFile)) {
    throw InputError(place + " holds weights already; choose another --out, or add --fresh");
  }
  const std::int64_t resumed_at = training->games_played();
  while (training->games_played() < job.plan.games && !interrupted()) {
    curve.push_back(next_point(*training, job, curve.empty() ? 0 : curve.back().cpu_seconds));
    save_run(*training, job, curve);
    progress(curve.back(), resumed_at);
  }
  return training->games_played();
}

}  // namespace kibitz::lab
