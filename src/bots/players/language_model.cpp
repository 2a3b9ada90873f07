#include "bots/players/language_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/players/bot_player.hpp"

namespace kibitz {
namespace {

// python/kibitz/_llm/agent.py writes a line that starts so after each move that it asked about.
constexpr std::string_view kTallyMark = "[llm tally] ";

using LlmCounts = std::map<std::string, std::int64_t>;

std::string llm_counts_text(LlmCounts counts) {
  return fmt::format(
      "{} replies ({} from the cache), {} illegal, {} moves then made at random, {} planned turns "
      "broken off; {} prompt and {} completion tokens",
      counts["replies"], counts["cached"], counts["illegal"], counts["random_moves"],
      counts["plans_broken"], counts["prompt_tokens"], counts["completion_tokens"]);
}

// What all the players of one entrant have used. It is reported when the last of them has gone.
class LlmTotals {
 public:
  explicit LlmTotals(std::string name) : name_(std::move(name)) {}
  LlmTotals(const LlmTotals&) = delete;
  LlmTotals& operator=(const LlmTotals&) = delete;
  ~LlmTotals() {
    if (counts_.empty()) return;
    std::fputs(fmt::format("{}: {}\n", printable(name_), llm_counts_text(counts_)).c_str(), stderr);
  }

  void add(const std::string& name, std::int64_t count) {
    const std::scoped_lock lock(mutex_);
    counts_[name] += count;
  }

 private:
  std::string name_;
  std::mutex mutex_;
  LlmCounts counts_;
};

class LanguageModelPlayer final : public Player {
 public:
  LanguageModelPlayer(std::unique_ptr<Player> worker, std::shared_ptr<LlmTotals> totals)
      : worker_(std::move(worker)), totals_(std::move(totals)) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    try {
      worker_->begin(game, seed);
    } catch (const Forfeit& failure) {
      stop_run(failure);
    }
  }

  void observe(const Perspective& game, const Step& step) override { worker_->observe(game, step); }

  Action act(const Perspective& game, Seat seat) override {
    try {
      const Action move = worker_->act(game, seat);
      read_log();
      return move;
    } catch (const Forfeit& failure) {
      read_log();
      if (failure.cause() == cause::kIllegal) throw;
      stop_run(failure);
    }
  }

  void end(const Perspective& game, const Outcome& outcome) override {
    worker_->end(game, outcome);
  }

  [[nodiscard]] double child_cpu_seconds() const override { return worker_->child_cpu_seconds(); }

  std::string take_log() override {
    read_log();
    if (!counts_.empty()) log_.add(llm_counts_text(std::exchange(counts_, {})) + '\n');
    return log_.take();
  }

 private:
  [[noreturn]] static void stop_run(const Forfeit& failure) {
    throw std::runtime_error(fmt::format(
        "{}; this game does not count, and the same command goes on from it", failure.what()));
  }

  void read_log() {
    for (const std::string& line : split(worker_->take_log(), '\n')) {
      if (line.starts_with(kTallyMark) && line.ends_with('}')) {
        const Json tally = parse_json(line.substr(kTallyMark.size()));
        for (const auto& [name, count] : tally.items()) {
          counts_[name] += count.get<std::int64_t>();
          totals_->add(name, count.get<std::int64_t>());
        }
      } else if (!line.empty()) {
        log_.add(line + '\n');
      }
    }
  }

  std::unique_ptr<Player> worker_;
  std::shared_ptr<LlmTotals> totals_;
  LlmCounts counts_;
  BoundedLog log_;
};

bool names_python_evaluator(std::string_view parameters) {
  return std::ranges::any_of(split(parameters, ','), [](const std::string& parameter) {
    return replaced(lower_case(parameter), " ", "").starts_with("eval=py:");
  });
}

}  // namespace

std::optional<Bot> python_backed_bot(std::string_view spec, const std::filesystem::path& folder) {
  const std::size_t colon = spec.find(':');
  if (colon == std::string_view::npos) return {};
  const std::string_view rest = trim(spec.substr(colon + 1));
  std::string text;
  if (normal_name(spec.substr(0, colon)) == "llm") {
    text = fmt::format("llm:{}", rest);
  } else if (names_python_evaluator(rest)) {
    text = fmt::format("search:{}", spec);
  } else {
    return {};
  }
  return Bot{std::string(spec), Protocol::kPython, {.text = std::move(text), .folder = folder}};
}

bool is_language_model(const Bot& bot) {
  return bot.protocol == Protocol::kPython && bot.program.text.starts_with("llm:");
}

Entrant language_model_entrant(const Rules& rules, const Bot& bot, Limits limits) {
  // The SPEC's own `timeout` bounds each request, and a slow service must not lose on time.
  constexpr double kSecondsInDay = 86'400;
  limits.move_seconds = kSecondsInDay;
  Entrant entrant = python_entrant(rules, bot, limits);
  entrant.make_player = [make_worker = std::move(entrant.make_player),
                         totals = std::make_shared<LlmTotals>(bot.name)] {
    return std::make_unique<LanguageModelPlayer>(make_worker(), totals);
  };
  return entrant;
}

}  // namespace kibitz
