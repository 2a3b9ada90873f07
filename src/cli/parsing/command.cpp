#include "cli/parsing/command.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <thread>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace kibitz::cli {
namespace {

constexpr double kMostGamesAsked = 1e9;
constexpr double kMostThreadsAsked = 1024;

// A batch system may give a job fewer cores than the machine has.
int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

double checked_number(const OptionSpec& spec, const std::string& value) {
  return Options({spec}, {{spec.name, value}}).real(spec.name);
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view flag) const {
  const auto found = flags_.find(flag);
  return found == flags_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  if (!has(flag)) return {};
  return all(flag).back();
}

std::optional<std::int64_t> Arguments::integer(std::string_view flag,
                                               OptionSpec::Range range) const {
  if (!has(flag)) return {};
  return static_cast<std::int64_t>(
      checked_number(OptionSpec::integer(std::string(flag), 0, range, ""), *text(flag)));
}

std::optional<double> Arguments::real(std::string_view flag, OptionSpec::Range range) const {
  if (!has(flag)) return {};
  return checked_number(OptionSpec::real(std::string(flag), 0, range, ""), *text(flag));
}

Settings Arguments::settings(const Settings& usual) const {
  Settings settings;
  for (const std::string& pair : all("--set")) {
    settings.push_back(at_place("--set", [&] { return parse_setting(pair); }));
  }
  for (const Setting& own : usual) {
    const auto same = [&](const Setting& given) { return normal_name(given.key) == own.key; };
    if (std::ranges::none_of(settings, same)) settings.push_back(own);
  }
  return settings;
}

std::optional<std::int64_t> Arguments::games() const {
  return integer("--games", {1, kMostGamesAsked});
}

std::optional<std::uint64_t> Arguments::seed() const {
  const std::optional<std::string> given = text("--seed");
  if (!given) return {};
  const std::string_view digits = trim(*given);
  const char* last = std::to_address(digits.end());
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, seed);
  if (error != std::errc() || end != last) {
    throw InputError(fmt::format("--seed cannot be {}: it takes a whole number from 0 to {}",
                                 in_quotes(*given), std::numeric_limits<std::uint64_t>::max()));
  }
  return seed;
}

std::optional<Seed> Arguments::long_seed() const {
  const std::optional<std::string> given = text("--seed");
  if (!given) return {};
  if (std::optional<Seed> seed = Seed::parse(*given)) return seed;
  throw InputError(
      fmt::format("--seed cannot be {}: it takes a whole number from 0, of up to {} digits",
                  in_quotes(*given), Seed::kMaxDigits));
}

int Arguments::threads() const {
  return static_cast<int>(integer("--threads", {1, kMostThreadsAsked}).value_or(usable_cores()));
}

std::optional<std::string> Arguments::out() const {
  std::optional<std::string> path = text("--out");
  if (path && path->empty()) throw InputError("--out is empty; give a path, or leave it out");
  return path;
}

Flag agent_flag(std::string help, bool repeatable) {
  return {"--agent", "SPEC", std::move(help), repeatable};
}
Flag set_flag(std::string help) { return {"--set", "KEY=VALUE", std::move(help), true}; }
Flag games_flag(std::string help) { return {"--games", "N", std::move(help)}; }
Flag long_seed_flag() {
  return seed_flag(
      "Where all luck starts from (default 1, or a secret one if outside programs play)");
}
Flag seed_flag(std::string help) { return {"--seed", "N", std::move(help)}; }
Flag threads_flag() { return {"--threads", "N", "Games to play at once (default: one a core)"}; }
Flag out_flag(std::string help) { return {"--out", "DIR", std::move(help)}; }
Flag json_flag() { return {"--json", "", "Print one JSON object instead of text"}; }

void print_json(const Json& json) { fmt::print("{}\n", json_text(json)); }

}  // namespace kibitz::cli
