#include "bots/submissions/bot_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/submissions/archive.hpp"
#include "bots/submissions/bot_build.hpp"
#include "bots/submissions/submission.hpp"
#include "core/extensions/line_protocol.hpp"
#include "process/sandbox/visible_files.hpp"
#include "process/scratch_folder.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

bool is_no_bot(const BotFolder& bots, const fs::path& path) {
  if (!fs::is_directory(path)) return is_paperwork(path);
  const auto* lines = bots.game == nullptr ? nullptr : bots.game->extension<LineProtocol>();
  return lines != nullptr && path.filename() == lines->library.name;
}

Paths list_bot_paths(const BotFolder& bots, const fs::path& folder) {
  const std::string shown = printable(bots.folder.string());
  if (!fs::is_directory(folder)) throw InputError(shown + ": there is no such folder of bots");
  const fs::path workshop = fs::weakly_canonical(fs::absolute(bots.workshop));
  Paths paths;
  for (const auto& entry : fs::directory_iterator(folder)) {
    // Results may be kept inside the folder.
    std::error_code error;
    if (is_litter(entry.path()) ||
        lies_within(workshop, fs::weakly_canonical(entry.path(), error))) {
      continue;
    }
    if (is_no_bot(bots, entry.path())) {
      bots.report(fmt::format("passing over {}, which is no bot",
                              in_quotes(entry.path().filename().string())));
    } else {
      paths.push_back(entry.path());
    }
  }
  if (paths.empty())
    throw InputError(shown + ": the folder has no bots; each file or subfolder is one");
  std::ranges::sort(paths);
  return paths;
}

// A file loses its extension, unless another bot would then have its name.
std::string bot_name(const fs::path& path, const Paths& all) {
  const std::string name = name_without_extension(path);
  const bool clash = std::ranges::any_of(all, [&](const fs::path& other) {
    return other != path && (name_without_extension(other) == name || other.filename() == name);
  });
  return clash || fs::is_directory(path) ? path.filename().string() : name;
}

}  // namespace

Bot build_one_bot(const BotFolder& bots) {
  return build_submission(bots, fs::canonical(bots.folder), bots.folder.string());
}

Bot build_temporary_bot(const GameType& game, const fs::path& path, bool sandbox) {
  static const ScratchFolder temporary;
  return build_one_bot({.folder = path,
                        .workshop = temporary.path() / "workshop",
                        .game = &game,
                        .sandbox = sandbox});
}

std::vector<Bot> build_bots(const BotFolder& bots) {
  std::mutex reporting;
  BotFolder shared = bots;
  shared.report = [&](const std::string& line) {
    const std::scoped_lock lock(reporting);
    if (bots.report) bots.report(line);
  };
  fs::path folder = bots.folder;
  std::optional<ScratchFolder> unpacked;
  if (is_archive(folder) && fs::is_regular_file(folder)) {
    at_place(printable(folder.string()),
             [&] { unpack_archive(folder, unpacked.emplace().path()); });
    folder = unwrapped(unpacked->path());
  }
  const Paths paths = list_bot_paths(shared, folder);
  std::vector<Bot> built(paths.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(bots.threads);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < paths.size(); i = next++) {
        built[i] = build_submission(shared, paths[i], bot_name(paths[i], paths));
      }
    });
  }
  for (std::future<void>& worker : workers) worker.get();
  return built;
}

}  // namespace kibitz
