#include "lab/design/fixed_deals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "coach/game_file.hpp"

namespace kibitz::lab {
namespace {

// A folder of deals may also hold a licence, logs or an index.
std::vector<std::filesystem::path> deal_files(const std::filesystem::path& path) {
  if (!std::filesystem::is_directory(path)) return {path};
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (!name.starts_with('.') && (name.ends_with(".jsonl") || name.ends_with(".json"))) {
      files.push_back(entry.path());
    }
  }
  if (files.empty() || files.size() > kMaxFixedDeals) {
    throw InputError(fmt::format("{}: a folder of deals holds from 1 to {} .jsonl or .json files",
                                 printable(path.string()), kMaxFixedDeals));
  }
  std::ranges::sort(files);
  return files;
}

bool gives_same_rules(const Settings& settings, const Rules& rules) {
  try {
    return rules.type().rules(settings)->identity() == rules.identity();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

FixedDeals read_fixed_deals(const Catalog& catalog, const GameType& game,
                            const std::filesystem::path& path) {
  FixedDeals deals;
  std::shared_ptr<const Rules> first;
  for (const std::filesystem::path& file : deal_files(path)) {
    Record record = read_game_file(catalog, file);
    if (!first) first = record.rules;
    if (&record.rules->type() != &game || record.rules->identity() != first->identity()) {
      throw InputError(fmt::format("{}: the deals must all be of {}, with the same options",
                                   printable(file.string()), game.info().name));
    }
    record.history.draws.resize(record.history.setup_draws);
    deals.set_ups.push_back(std::move(record.history.draws));
  }
  // A record names every option, but a report's heading should show only those that matter.
  deals.settings = first->options().settings();
  for (std::size_t i = deals.settings.size(); i-- > 0;) {
    Settings others = deals.settings;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (gives_same_rules(others, *first)) deals.settings = std::move(others);
  }
  return deals;
}

}  // namespace kibitz::lab
