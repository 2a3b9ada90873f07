#include "bots/submissions/bot_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <future>
#include <mutex>
#include <system_error>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bots/submissions/bot_recipe.hpp"
#include "process/bounded_log.hpp"
#include "process/child.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

constexpr double kBuildSeconds = 300;
constexpr int kBuildMemoryMb = 4096;
constexpr std::size_t kMostBotFiles = 10'000;
constexpr std::uintmax_t kMostBotBytes = std::uintmax_t{1} << 30;

// The referee's machine lacks something: no bot should lose for that.
class MissingTool : public InputError {
 public:
  using InputError::InputError;
};

bool is_litter(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with('~') || name == "__pycache__" ||
         name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

bool is_paperwork(const fs::path& path) {
  const std::vector<std::string> kinds = {"md",   "txt", "pdf", "csv",   "log", "doc", "docx",
                                          "odt",  "rtf", "xls", "xlsx",  "ods", "png", "jpg",
                                          "html", "h",   "hpp", "class", "o"};
  return !fs::is_directory(path) && (find_name(path.extension().string(), kinds) ||
                                     normal_name(path.filename().string()) == "readme");
}

// The files of one bot, relative to `root`.
struct Submission {
  fs::path root;
  std::vector<fs::path> files;
  bool lone = false;
};

Submission list_submission(const fs::path& path) {
  if (fs::is_regular_file(path)) return {path.parent_path(), {path.filename()}, true};
  Submission submission{path, {}};
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
    if (is_litter(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      submission.files.push_back(entry->path().lexically_relative(path));
      bytes += entry->file_size();
    }
    if (submission.files.size() > kMostBotFiles || bytes > kMostBotBytes) {
      throw InputError(
          fmt::format("it has over {} files or {} MB", kMostBotFiles, kMostBotBytes >> 20));
    }
  }
  std::ranges::sort(submission.files);
  return submission;
}

// Returns the files' names in the copy.
std::vector<fs::path> copy_submission(const Submission& submission, const fs::path& copy) {
  std::vector<fs::path> names;
  for (const fs::path& file : submission.files) {
    const fs::path source = submission.root / file;
    fs::path& name = names.emplace_back(file);
    const bool is_java = file.extension() == ".java";
    // A lone file is usually named after its author rather than its class.
    if (is_java && submission.lone) name = java_file_name(read_text_file(source)).value_or(name);
    // As random.py, it would hide the module that it imports.
    if (submission.lone && file.extension() == ".py") name = "main.py";
    if (fs::exists(copy / name)) continue;
    fs::create_directories((copy / name).parent_path());
    if (is_java) {
      write_file(copy / name, read_text_file(source));  // javac refuses a byte-order mark.
    } else if (submission.lone && !file.has_extension()) {
      fs::create_symlink(fs::absolute(source), copy / name);
    } else {
      fs::copy_file(source, copy / name);
    }
  }
  return names;
}

// A GameMaster bot must send #name, and an exec: bot must answer "begin" with its protocol.
Protocol guess_protocol(const Submission& submission) {
  bool speaks_json = false;
  for (const fs::path& file : submission.files) {
    if (is_paperwork(file) || fs::file_size(submission.root / file) > kMaxFileBytes) continue;
    const std::string bytes = read_file(submission.root / file);
    const auto holds = [&](const char* text) { return bytes.find(text) != std::string::npos; };
    if (holds("#name")) return Protocol::kGameMaster;
    speaks_json = speaks_json || holds("\"protocol") || holds("'protocol'") ||
                  (holds("protocol") && (holds("\"begin\"") || holds("'begin'")));
  }
  return speaks_json ? Protocol::kExec : Protocol::kGameMaster;
}

// ": " and the first line of a compiler's output that tells of an error, if any does.
std::string first_error(const std::string& output) {
  constexpr std::size_t kLongest = 160;
  for (const std::string& line : split(output, '\n')) {
    const auto holds = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (holds("error") || holds("undefined reference") || holds("multiple definition")) {
      return ": " + printable(line.substr(0, kLongest));
    }
  }
  return {};
}

// Throws InputError if the command fails.
void run_build_step(const std::string& command, const fs::path& copy, BoundedLog& log) {
  log.add(fmt::format("$ {}\n", command));
  Child child(find_program(command, copy), kBuildMemoryMb);
  child.close_input();
  BoundedLog said;
  for (double left = kBuildSeconds; left > 0 && !child.failure();) {
    left -= child.exchange(left);
    while (const auto line = child.next_line()) said.add(*line + '\n');
    said.add(child.take_stderr());
  }
  const std::string output = said.take();
  log.add(output);
  if (child.succeeded()) return;
  const auto failure = child.failure();
  throw InputError(
      fmt::format("{} {}{}", in_quotes(split_command(command).front()),
                  failure ? failure->what() : fmt::format("took over {} s", kBuildSeconds),
                  first_error(output)));
}

// Waits for the lock, which lasts while the file is open.
Descriptor lock_file(const fs::path& path) {
  const int number = open(path.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number < 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + printable(path.string()));
  }
  Descriptor file(number);
  // Where the file system has no locks, one process alone can still do its work.
  while (flock(file.number(), LOCK_EX) != 0 && errno == EINTR) continue;
  return file;
}

void build_bot(const BotFolder& bots, const fs::path& path, Bot& bot, BoundedLog& log) {
  const Submission submission = list_submission(path);
  std::string contents;
  for (const fs::path& file : submission.files) {
    contents += file.string() + '\0' + file_digest(submission.root / file);
  }
  bot.identity = digest(contents);
  const fs::path place =
      fs::absolute(bots.workshop) / fmt::format("{}-{}", path.filename().string(), bot.identity);
  const fs::path copy = place / "bot";
  fs::create_directories(place);
  const Descriptor lock = lock_file(place / "lock");

  const bool built = fs::exists(place / "built");
  if (!built) fs::remove_all(copy);
  fs::create_directories(copy);
  const BotRecipe recipe = find_recipe(copy, copy_submission(submission, copy));
  if (!recipe.tool.empty() && !find_executable(recipe.tool)) {
    throw MissingTool(
        fmt::format("{} needs {}, which is not installed", printable(path.string()), recipe.tool));
  }
  bot.protocol =
      recipe.protocol.value_or(bots.game_master ? guess_protocol(submission) : Protocol::kExec);
  if (bot.protocol == Protocol::kGameMaster && !bots.game_master) {
    throw InputError("bot.toml: this game cannot be played over the gm protocol, only over exec");
  }
  if (!built) {
    if (!recipe.build.empty()) bots.report("building " + printable(bot.name));
    for (const std::string& command : recipe.build) run_build_step(command, copy, log);
  }
  bot.program = find_program(recipe.run, copy);
  write_file(place / "built", "");
}

Bot bot_from(const BotFolder& bots, const fs::path& path, const std::string& name) {
  Bot bot{name};
  BoundedLog log;
  try {
    build_bot(bots, path, bot, log);
  } catch (const MissingTool&) {
    throw;
  } catch (const InputError& error) {
    bot.failure = error.what();
  } catch (const fs::filesystem_error& error) {
    // Only the submission's own files are its author's fault.
    if (!error.path1().string().starts_with(path.string()) || !error.path2().empty()) throw;
    bot.failure = "cannot read it: " + error.code().message();
  }
  if (!bot.failure.empty()) {
    bot.identity += "-failed";
    log.add(bot.failure + '\n');
  }
  bot.build_log = log.take();
  return bot;
}

std::vector<fs::path> list_bot_paths(const BotFolder& bots) {
  const std::string shown = printable(bots.folder.string());
  if (!fs::is_directory(bots.folder)) throw InputError(shown + ": there is no such folder of bots");
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(bots.folder)) {
    // Results may be kept inside the folder.
    const fs::path inside = fs::weakly_canonical(fs::absolute(bots.workshop))
                                .lexically_relative(fs::weakly_canonical(entry.path()));
    if (is_litter(entry.path()) || (!inside.empty() && *inside.begin() != "..")) continue;
    if (is_paperwork(entry.path())) {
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
std::string bot_name(const fs::path& path, const std::vector<fs::path>& all) {
  const bool clash = std::ranges::any_of(all, [&](const fs::path& other) {
    return other != path && (other.stem() == path.stem() || other.filename() == path.stem());
  });
  return (clash || fs::is_directory(path) ? path.filename() : path.stem()).string();
}

}  // namespace

Bot build_one_bot(const BotFolder& bots) {
  return bot_from(bots, fs::canonical(bots.folder), bots.folder.string());
}

std::vector<Bot> build_bots(const BotFolder& bots) {
  std::mutex reporting;
  BotFolder shared = bots;
  shared.report = [&](const std::string& line) {
    const std::scoped_lock lock(reporting);
    if (bots.report) bots.report(line);
  };
  const std::vector<fs::path> paths = list_bot_paths(shared);
  std::vector<Bot> built(paths.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(bots.threads);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < paths.size(); i = next++) {
        built[i] = bot_from(shared, paths[i], bot_name(paths[i], paths));
      }
    });
  }
  for (std::future<void>& worker : workers) worker.get();
  return built;
}

}  // namespace kibitz
