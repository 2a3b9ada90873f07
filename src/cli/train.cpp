#include "lab/fit/train.hpp"

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <optional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/design/plan.hpp"
#include "lab/fit/cluster_farm.hpp"
#include "process/interrupt.hpp"
#include "report/charts/learning_curve.hpp"

namespace kibitz::cli {
namespace {

constexpr std::string_view kBuiltIn = "built-in";

// The one that this run was begun in, perhaps by an earlier release.
std::string usual_training_folder(const GameType& game, const lab::TrainingJob& job) {
  constexpr std::size_t kDigits = 8;
  std::vector<std::string> folders;
  for (const std::string& digest : lab::run_digests(job.plan, job.mix)) {
    folders.push_back(
        fmt::format("results/train-{}-{}", game.info().name, digest.substr(0, kDigits)));
    if (std::filesystem::exists(folders.back())) return folders.back();
  }
  return folders.front();
}

lab::TrainingJob read_training_job(const Arguments& arguments, const GameType& game) {
  const Trainer& trainer = *game.info().trainer;
  const auto* self_play = game.extension<SelfPlay>();
  for (const char* flag : {"--generated", "--siblings", "--dask"}) {
    if (self_play != nullptr || !arguments.has(flag)) continue;
    throw InputError(fmt::format("{} trains without {}; leave it out", game.info().name, flag));
  }
  lab::TrainingJob job;
  job.plan.rules = lab::swept_rules(game, arguments.settings(trainer.usual_settings));
  job.plan.games = arguments.games().value_or(trainer.usual_games);
  job.plan.seed = arguments.seed().value_or(job.plan.seed);
  if (const auto start = arguments.text("--from")) {
    const bool built_in = self_play != nullptr && *start == kBuiltIn;
    job.plan.start = built_in ? self_play->built_in_weights() : read_file(*start);
    if (job.plan.start.empty()) throw InputError(printable(*start) + ": the file is empty");
  }
  job.mix = {arguments.real("--generated", {0, 1}).value_or(0),
             arguments.real("--siblings", {0, 1}).value_or(0)};
  job.folder = arguments.out().value_or(usual_training_folder(game, job));
  job.threads = arguments.threads();
  job.fresh = arguments.has("--fresh");
  job.draw_curve = lab::curve_svg;
  return job;
}

int run_train(const Arguments& arguments, const Catalog& catalog) {
  const GameType& game = catalog.game(arguments.operands()[0]);
  if (!game.info().trainer) {
    throw InputError(game.info().name +
                     " has no network to train; tune fits an agent's parameters");
  }
  Trainer trainer = *game.info().trainer;
  const lab::TrainingJob job = read_training_job(arguments, game);
  if (const auto* self_play = game.extension<SelfPlay>()) {
    const std::optional<std::string> cluster = arguments.text("--dask");
    trainer.start = [&job, self_play, cluster](const TrainingPlan& plan) {
      return self_play->start(plan, job.mix,
                              cluster ? lab::cluster_farm(plan, *cluster) : SelfPlayFarm());
    };
  }
  const auto start = std::chrono::steady_clock::now();
  catch_interrupts();
  const std::int64_t games =
      lab::train(trainer, job, [&](const lab::CurvePoint& point, auto before) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        const double left = spent.count() * static_cast<double>(job.plan.games - point.games) /
                            static_cast<double>(point.games - before);
        fmt::print(stderr, "{} of {} games: {}error {:.4f}, {:.0f} s left\n", point.games,
                   job.plan.games,
                   point.has_payoff() ? fmt::format("wins {:.1f}%, ", 100 * point.payoff) : "",
                   point.error, left);
      });

  const bool done = games >= job.plan.games;
  const std::string weights = (job.folder / lab::kWeightsFile).string();
  const std::string spec = fmt::format("{}:weights={}", trainer.agent, weights);
  if (!done) fmt::print(stderr, "Interrupted. The same command goes on from here.\n");
  if (arguments.json()) {
    print_json({{"agent", spec}, {"weights", weights}, {"games", games}, {"done", done}});
  } else {
    fmt::print("Trained on {} games. The learning curve is {}. Play with:\n\n{}\n", games,
               printable((job.folder / "curve.svg").string()), printable(spec));
  }
  return done ? 0 : 1;
}

}  // namespace

Command train_command() {
  return {
      .name = "train",
      .summary = "Learn a game's network by self-play",
      .description =
          "It saves the weights, a learning curve and a checkpoint as it goes, and prints the "
          "SPEC that plays with the weights as its last line. After Ctrl-C or a crash, the same "
          "command goes on from the checkpoint.",
      .operands = {{"GAME", "The game to learn"}},
      .flags = {set_flag("Set an option of the game; a comma list learns all its values"),
                games_flag("Games to learn from (default: the game's own choice)"),
                {"--from", "FILE",
                 "Start from these weights, or from built-in, rather than from nothing"},
                {"--generated", "SHARE",
                 "Play this share of the games, 0 to 1, on generated maps and numbers"},
                {"--siblings", "SHARE",
                 "In this share of the turns, learn how the best choices differ"},
                {"--dask", "ADDRESS", "Play on the cluster of this Dask scheduler"},
                {"--fresh", "", "Start again, and replace what the folder holds"},
                out_flag(),
                seed_flag(),
                threads_flag(),
                json_flag()},
      .examples = {{"train GAME --from built-in --set map=my_map.json --games 20000",
                    "Adapt the network to your own map."},
                   {"train GAME --from weights.bin --games 200000", "Go on learning."}},
      .suits = has_trainer,
      .run = run_train};
}

}  // namespace kibitz::cli
