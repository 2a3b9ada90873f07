#include "bots/submissions/bot_build.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <optional>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bots/submissions/bot_recipe.hpp"
#include "bots/submissions/submission.hpp"
#include "process/bounded_log.hpp"
#include "process/child.hpp"
#include "process/sandbox/sandbox.hpp"
#include "process/sandbox/visible_files.hpp"

// A build runs its author's code, so what it leaves in the copy is not trusted: no link in there is
// followed, and nothing is written into it afterwards.

namespace kibitz {
namespace {

namespace fs = std::filesystem;

constexpr double kBuildSeconds = 300;
constexpr int kBuildMemoryMb = 4096;

// The referee's machine lacks something: no bot should lose for that.
class MissingTool : public InputError {
 public:
  using InputError::InputError;
};

// ": " and the first line of a compiler's output that tells of an error, if any does.
std::string first_error(const std::string& output) {
  constexpr std::size_t kLongest = 160;
  for (const std::string& line : split(output, '\n')) {
    const auto holds = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (holds("error") || holds("undefined reference") || holds("multiple definition") ||
        holds("make: ***") || holds("No such file") || holds("CMake Error")) {
      return ": " + printable(line.substr(0, kLongest));
    }
  }
  return {};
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

// The plain files in a copy, with the times at which they were written.
std::map<fs::path, fs::file_time_type> files_in(const fs::path& copy) {
  std::map<fs::path, fs::file_time_type> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(copy)) {
      if (fs::is_regular_file(entry.symlink_status())) {
        files[entry.path().lexically_relative(copy)] = entry.last_write_time();
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError("what it built cannot be read: " + error.code().message());
  }
  return files;
}

// Only programs may be run, and never as their owner. An upload takes that right away or gives it
// to every file, and under Landlock a linker cannot give it.
void let_programs_run(const fs::path& copy) {
  using fs::perms;
  for (const auto& [name, time] : files_in(copy)) {
    const fs::path file = copy / name;
    const perms readers = fs::status(file).permissions() & (perms::group_read | perms::others_read);
    fs::permissions(file, readers | perms::owner_read | perms::owner_write);
    if (is_native_program(file) || !interpreter_of(file).empty() || file.extension() == ".sh") {
      fs::permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec,
                      fs::perm_options::add);
    }
  }
}

Isolation isolation_for(const BotFolder& bots) {
  if (!bots.sandbox) return {};
  Isolation isolation{.sandbox = working_sandbox()};
  // In a container, a class is often kept under /usr/src or /usr/local.
  isolation.hidden = {fs::weakly_canonical(fs::absolute(bots.folder)),
                      fs::weakly_canonical(fs::absolute(bots.workshop)).parent_path()};
  const std::vector<std::string> system_names = {"usr", "local", "bin", "lib", "share", "include"};
  if (!find_name(fs::current_path().filename().string(), system_names)) {
    isolation.hidden.push_back(fs::current_path());
  }
  return isolation;
}

// What the workshop keeps of a build that worked.
struct BuiltBot {
  Protocol protocol;
  std::string run;
};

class BotBuilder {
 public:
  BotBuilder(const BotFolder& bots, const fs::path& path, Isolation isolation, Bot& bot)
      : bots_(&bots), path_(path), isolation_(std::move(isolation)), bot_(&bot) {
    if (bots.game != nullptr && !bots.under_master) {
      offered_ = {!bots.game->info().game_master_move.empty(),
                  bots.game->extension<LineProtocol>()};
    }
  }

  // Throws InputError if the bot cannot be built.
  void build() {
    const Submission submission(path_);
    bot_->identity = digest(submission.identity() + (bots_->sandbox ? " sandbox" : " no sandbox"));
    const fs::path place = bots_->workshop / workshop_name();
    fs::create_directories(place);
    copy_ = fs::canonical(place) / "bot";
    const Descriptor lock = lock_file(place / "lock");
    if (!fs::exists(place / "built")) {
      const BuiltBot built = make(submission);
      write_file(place / "built", std::to_string(static_cast<int>(built.protocol)) + built.run);
    }
    const std::string kept = read_file(place / "built");
    bot_->protocol = static_cast<Protocol>(kept.at(0) - '0');
    bot_->program = program_for({bot_->protocol, kept.substr(1)});
  }

  // What settles a failure comes first, since long logs are shown from their start.
  std::string take_log() { return advice_ + log_.take(); }

 private:
  [[nodiscard]] std::string workshop_name() const {
    constexpr std::size_t kLongestName = 200;
    const std::string name = path_.filename().string();
    // The game decides which protocol a bot is taken to speak.
    const std::string game = bots_->game == nullptr ? "" : bots_->game->info().source;
    return fmt::format("{}-{}", name.size() > kLongestName ? "bot" : name,
                       digest(fmt::format("{} {} {}", bot_->identity, game, bots_->under_master)));
  }

  [[nodiscard]] Program program_for(const BuiltBot& built) const {
    Isolation isolation = isolation_;
    isolation.works_in_copy = true;
    if (built.protocol != Protocol::kPython)
      return find_isolated_program(built.run, copy_, isolation);
    return {.text = built.run, .folder = copy_, .isolation = isolation};
  }

  BuiltBot make(const Submission& submission) {
    Project project = submission.lay_out(copy_);
    const BotRecipe recipe = recipe_of(project);
    if (!recipe.attempts[0].steps.empty()) bots_->report("building " + printable(bot_->name));
    std::vector<std::string> failures;
    for (const BuildAttempt& attempt : recipe.attempts) {
      if (!failures.empty()) project = submission.lay_out(copy_);
      require_tools(attempt);
      if (recipe.protocol == Protocol::kLines) add_library(project);
      try {
        BuiltBot built{recipe.protocol, carry_out(attempt)};
        std::ignore = program_for(built);
        return built;
      } catch (const InputError& error) {
        failures.push_back(attempt.way.empty()
                               ? error.what()
                               : fmt::format("tried {}: {}", attempt.way, error.what()));
      }
    }
    if (project.named({"bot.toml"}).empty()) advise(recipe.attempts[0]);
    throw InputError(fmt::to_string(fmt::join(failures, "; ")));
  }

  BotRecipe recipe_of(const Project& project) {
    BotRecipe recipe;
    try {
      recipe = find_recipe(project, offered_);
    } catch (const InputError& error) {
      const bool has_advice =
          std::string_view(error.what()).find("bot.toml with") != std::string_view::npos;
      if (project.named({"bot.toml"}).empty() && !has_advice) advise({});
      throw;
    }
    if (bots_->under_master && recipe.protocol != Protocol::kGameMaster) {
      throw InputError("it does not speak the gm protocol, as it must under an outside master");
    }
    if ((recipe.protocol == Protocol::kGameMaster && !offered_.game_master) ||
        (recipe.protocol == Protocol::kLines && offered_.lines == nullptr)) {
      throw InputError(
          "bot.toml: this game cannot be played over that protocol; exec suits every game");
    }
    return recipe;
  }

  void advise(const BuildAttempt& tried) {
    advice_ = fmt::format(
        "A bot.toml beside its files would settle how it is built and run. Start from this one:\n\n"
        "{}\n",
        example_recipe(tried));
  }

  void require_tools(const BuildAttempt& attempt) const {
    for (const std::string& tool : attempt.tools) {
      try {
        find_isolated_program(tool, copy_, isolation_);
      } catch (const InputError& error) {
        throw MissingTool(fmt::format("{} needs {}, which is not installed: {}",
                                      printable(path_.string()), tool, error.what()));
      }
    }
  }

  // Beside each Python file that imports the contest's library, unless the bot brings its own.
  void add_library(const Project& project) const {
    const LineProtocol::Library& library = offered_.lines->library;
    const auto is_part = [&](const fs::path& file) {
      return std::ranges::count(file, fs::path(library.name)) > 0;
    };
    if (std::ranges::any_of(project.files, is_part)) return;
    for (const fs::path& file : project.with_extension({"py"})) {
      const fs::path folder = copy_ / file.parent_path() / library.name;
      if (!project.holds(file, library.name) || !fs::create_directory(folder)) continue;
      for (const auto& module : library.modules) write_file(folder / module.file, module.source);
    }
  }

  // Gives the command that runs the bot. Throws InputError.
  std::string carry_out(const BuildAttempt& attempt) {
    let_programs_run(copy_);
    if (attempt.steps.empty()) return attempt.run;
    const auto before = files_in(copy_);
    double seconds_left = kBuildSeconds;
    for (const std::string& command : attempt.optional_steps) run_step(command, seconds_left);
    std::optional<std::string> failure;
    for (const std::string& command : attempt.steps) {
      failure = run_step(command, seconds_left);
      let_programs_run(copy_);
      if (failure) break;
    }
    if (!attempt.run.empty() && !failure) return attempt.run;
    Paths made;
    for (const auto& [file, time] : files_in(copy_)) {
      const auto old = before.find(file);
      if ((old == before.end() || old->second != time) && is_native_program(copy_ / file) &&
          std::ranges::count(file, fs::path("CMakeFiles")) == 0) {
        made.push_back(file);
      }
    }
    const auto speaks = [&](const fs::path& file) {
      return protocol_spoken({copy_, {}}, {file}, offered_).has_value();
    };
    // What failed may have been only its tests.
    if (failure)
      made = only(made, [&](const fs::path& file) { return !is_sideline(file) && speaks(file); });
    if (!attempt.run.empty() || made.empty())
      throw InputError(failure.value_or("it made no program"));
    prefer(made, [](const fs::path& file) { return !is_sideline(file); });
    prefer(made, speaks);
    return as_arguments({choose_main(made)}).substr(1);
  }

  // Gives the reason if the command fails.
  std::optional<std::string> run_step(const std::string& command, double& seconds_left) {
    log_.add(fmt::format("$ {}\n", command));
    Child child(find_isolated_program(command, copy_, isolation_), kBuildMemoryMb);
    child.close_input();
    BoundedLog said;
    while (seconds_left > 0 && !child.failure()) {
      child.renew_output_limits();
      seconds_left -= child.exchange(seconds_left);
      while (const auto line = child.next_line()) said.add(*line + '\n');
      said.add(child.take_stderr());
    }
    const std::string output = said.take();
    log_.add(output);
    if (child.succeeded()) return {};
    const auto failure = child.failure();
    return fmt::format("{} {}{}", in_quotes(split_command(command).front()),
                       failure ? failure->what() : fmt::format("took over {} s", kBuildSeconds),
                       first_error(output));
  }

  const BotFolder* bots_;
  fs::path path_;
  Isolation isolation_;
  Bot* bot_;
  Protocols offered_;
  fs::path copy_;
  BoundedLog log_;
  std::string advice_;
};

}  // namespace

Bot build_submission(const BotFolder& bots, const fs::path& path, const std::string& name) {
  Bot bot{name};
  BotBuilder builder(bots, path, isolation_for(bots), bot);
  try {
    builder.build();
  } catch (const MissingTool&) {
    throw;
  } catch (const InputError& error) {
    bot.failure = error.what();
  } catch (const fs::filesystem_error& error) {
    // Only the submission's own files are its author's fault, and not a full disk.
    const bool own = error.path1().empty() || lies_within(error.path1(), path);
    const bool in_reading = error.path2().empty() || error.code() == std::errc::permission_denied;
    if ((!own || !in_reading) && error.code() != std::errc::filename_too_long) throw;
    bot.failure = "cannot read it: " + error.code().message();
  }
  bot.build_log = builder.take_log();
  if (!bot.failure.empty()) {
    bot.identity += "-failed";
    bot.build_log += bot.failure + '\n';
  }
  return bot;
}

}  // namespace kibitz
