#include "lab/run/destination.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "lab/store/archive.hpp"
#include "lab/store/folder.hpp"

namespace kibitz::lab {
namespace {

constexpr const char* kSecretFile = ".secret-seed";

std::optional<Seed> stored_secret(const Archive& archive) {
  if (archive.stores.empty() || !archive.stores.back().header.seed.is_secret()) return {};
  return archive.stores.back().header.seed;
}

// The first run to come writes the file, and a hard link makes that one step, also over NFS.
Seed shared_secret(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  make_results_folder(folder);
  const fs::path file = folder / kSecretFile;
  if (!fs::exists(file)) {
    const fs::path drafts = folder / (kSecretFile + digest(Seed::secret().digits()));
    fs::create_directory(drafts);
    fs::permissions(drafts, fs::perms::owner_all);
    write_file(drafts / "seed", Seed::secret().digits() + '\n');
    fs::permissions(drafts / "seed", fs::perms::owner_read | fs::perms::owner_write);
    std::error_code beaten;
    fs::create_hard_link(drafts / "seed", file, beaten);
    // Some file systems have no hard links.
    if (!fs::exists(file)) fs::rename(drafts / "seed", file);
    fs::remove_all(drafts);
  }
  const std::optional<Seed> seed = Seed::parse(read_file(file));
  if (!seed || !seed->is_secret()) {
    throw InputError(printable(file.string()) + ": this holds no secret seed; remove it");
  }
  return *seed;
}

}  // namespace

std::filesystem::path default_folder(const Plan& plan) {
  constexpr std::size_t kDigits = 8;
  const bool draws_secret = plan.needs_secret_seed && !plan.seed_given;
  std::set<std::string> rules;
  for (const Cell& cell : plan.cells) rules.insert(cell.rules);
  const std::string mark =
      digest(fmt::format("{}\n{}{}", plan.header.seed.shown() + (draws_secret ? "?" : ""),
                         fmt::join(rules, "\n"), plan.header.deal_digest));
  const std::string stem =
      fmt::format("results/{}-{}", file_stem(plan.name), mark.substr(0, kDigits));
  Plan trial = plan;
  for (int n = 1;; ++n) {
    std::string folder = n == 1 ? stem : fmt::format("{}-{}", stem, n);
    const Archive archive = open_stores(own_stores_in(folder));
    if (draws_secret) trial.header.seed = stored_secret(archive).value_or(Seed());
    if (!stale_reason(archive, trial)) return folder;
  }
}

void settle_seed(Plan& plan, Destination& destination) {
  if (!destination.folder) destination.folder = default_folder(plan);
  if (plan.seed_given) return;
  const std::filesystem::path& folder = *destination.folder;
  std::optional<Seed> secret;
  if (!destination.fresh) secret = stored_secret(open_stores(own_stores_in(folder)));
  if (!secret && plan.needs_secret_seed) {
    // Authors may have been shown the old deals. A shard keeps them, as its fellows may have begun.
    if (destination.shard.whole() && destination.fresh) {
      std::error_code ignored;
      std::filesystem::remove(folder / kSecretFile, ignored);
    }
    secret = shared_secret(folder);
  }
  if (secret) plan.header.seed = *secret;
}

}  // namespace kibitz::lab
