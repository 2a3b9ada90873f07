#include "bots/submissions/native_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

Paths native_sources(const Project& project) {
  return project.with_extension({"cpp", "cc", "cxx", "c"});
}

// Comments become spaces, so that a main or an include that is commented out does not count.
std::string without_comments(std::string code) {
  for (std::size_t at = 0; (at = code.find_first_of("/\"'", at)) != std::string::npos;) {
    std::size_t end = at + 1;
    if (code[at] != '/') {
      while (end < code.size() && code[end] != code[at] && code[end] != '\n') {
        end += code[end] == '\\' ? 2 : 1;
      }
      ++end;
    } else if (code[end] == '/' || code[end] == '*') {
      end = code[end] == '/' ? code.find('\n', at) : code.find("*/", at + 2);
      end = end == std::string::npos ? code.size() : end + (code[at + 1] == '*' ? 2 : 0);
      code.replace(at, end - at, end - at, ' ');
    }
    at = end;
  }
  return code;
}

bool has_main(const Project& project, const fs::path& file) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::string code = ' ' + without_comments(project.words_of(file));
  for (std::size_t at = 0; (at = code.find("main", at + 1)) != std::string::npos;) {
    const std::size_t next = code.find_first_not_of(kSpace, at + 4);
    if (kSpace.find(code[at - 1]) != std::string_view::npos && next != std::string::npos &&
        code[next] == '(') {
      return true;
    }
  }
  return false;
}

// The files that one main file needs, found by following its includes. A header brings in the
// source of the same name.
class IncludeWalk {
 public:
  IncludeWalk(const Project& project, const fs::path& main, const Paths& programs)
      : project_(&project) {
    for (const fs::path& file : project.files) by_name_[file.filename()].push_back(file);
    for (const fs::path& file : native_sources(project)) {
      if (std::ranges::count(programs, file) == 0) by_stem_[stem_key(file)].push_back(file);
    }
    reach(main);
    for (std::size_t i = 0; i < reached_.size(); ++i) follow(fs::path(reached_[i]));
  }

  [[nodiscard]] const Paths& reached() const { return reached_; }
  [[nodiscard]] bool is_included(const fs::path& file) const { return included_.contains(file); }

  // These come after the system's folders, so that a student's string.h does not hide the real one.
  [[nodiscard]] std::string flags() const {
    std::string text;
    for (const fs::path& folder : folders_) text += " -idirafter" + as_arguments({folder});
    return text;
  }

 private:
  static std::string stem_key(const fs::path& file) { return lower_case(file.stem().string()); }

  static fs::path nearest(Paths files, const fs::path& from) {
    prefer(files, [&](const fs::path& file) { return file.parent_path() == from.parent_path(); });
    prefer(files, [](const fs::path& file) { return !is_sideline(file); });
    return *std::ranges::max_element(files, {}, [&](const fs::path& file) {
      return std::pair(std::distance(file.begin(), std::ranges::mismatch(file, from).in1),
                       -std::distance(file.begin(), file.end()));
    });
  }

  void reach(const fs::path& file) {
    if (seen_.insert(file).second) reached_.push_back(file);
  }

  void follow(const fs::path& file) {
    for (const std::string& line : split(without_comments(project_->words_of(file)), '\n')) {
      if (!line.starts_with('#') ||
          !trim(std::string_view(line).substr(1)).starts_with("include")) {
        continue;
      }
      const std::size_t open = line.find_first_of("\"<");
      const std::size_t close = line.find_first_of("\">", open + 1);
      if (open == std::string::npos || close == std::string::npos) continue;
      include(file, line.substr(open + 1, close - open - 1), line[open] == '"');
    }
  }

  void include(const fs::path& from, const fs::path& name, bool quoted) {
    const auto known = by_name_.find(name.filename());
    if (known == by_name_.end() || (!quoted && !name.has_extension())) return;
    fs::path file = (from.parent_path() / name).lexically_normal();
    if (!quoted || std::ranges::count(known->second, file) == 0) {
      const std::string ending = '/' + name.lexically_normal().string();
      const Paths fits = only(known->second, [&](const fs::path& one) {
        return ('/' + one.string()).ends_with(ending);
      });
      if (fits.empty()) return;
      file = nearest(fits, from);
      const std::string whole = file.string();
      folders_.insert(whole.substr(0, whole.size() + 1 - ending.size()));
    }
    included_.insert(file);
    reach(file);
    if (const auto sources = by_stem_.find(stem_key(file)); sources != by_stem_.end()) {
      reach(nearest(sources->second, file));
    }
  }

  const Project* project_;
  std::map<fs::path, Paths> by_name_;
  std::map<std::string, Paths> by_stem_;
  Paths reached_;
  std::set<fs::path> seen_;
  std::set<fs::path> included_;
  std::set<fs::path> folders_;
};

// Of several mains, the bot's is the one that leads to the protocol's words.
fs::path native_main(const Project& project, const Paths& programs, const Protocols& offered) {
  constexpr std::size_t kMostWalked = 50;
  Paths likely = programs;
  prefer(likely, [](const fs::path& file) { return !is_sideline(file); });
  if (likely.size() > 1 && likely.size() <= kMostWalked) {
    prefer(likely, [&](const fs::path& file) {
      return protocol_spoken(project, IncludeWalk(project, file, programs).reached(), offered)
          .has_value();
    });
  }
  return choose_main(likely);
}

bool is_c(const fs::path& file) { return file.extension() == ".c"; }

// Everything else goes into a library, from which the linker takes only what is needed. So a draft
// that does not compile, or that defines a function again, does no harm. The flags are kinder to
// code that was written for an older or another compiler.
BuildAttempt forgiving_attempt(const Project& project, const fs::path& main,
                               const IncludeWalk& walk, const Paths& used) {
  constexpr std::size_t kMostCompiled = 200;
  Paths others = only(used, [&](const fs::path& file) { return file != main; });
  for (const fs::path& file : native_sources(project)) {
    if (others.size() < kMostCompiled && std::ranges::count(used, file) == 0 &&
        !walk.is_included(file) && !is_sideline(file)) {
      others.push_back(file);
    }
  }
  std::string flags = walk.flags();
  std::set<fs::path> header_folders;
  for (const fs::path& header : project.with_extension({"h", "hpp"})) {
    if (!is_sideline(header)) header_folders.insert(header.parent_path());
  }
  for (const fs::path& folder : header_folders) flags += " -idirafter" + as_arguments({folder});
  std::string cxx = "c++ -std=gnu++17 -fpermissive";
  for (const char* header :
       {"algorithm", "array", "climits", "cmath", "cstdint", "cstring", "limits"}) {
    cxx += fmt::format(" -include {}", header);
  }
  const auto compiler = [&](bool c) {
    return (c ? "cc -fcommon" : cxx) + " -w -O2 -pthread" + flags;
  };

  BuildAttempt attempt{.way = "whichever of its other files compile", .run = "./built-bot"};
  for (std::size_t i = 0; i < others.size(); ++i) {
    attempt.optional_steps.push_back(fmt::format("{} -c -o built-{}.o{}", compiler(is_c(others[i])),
                                                 i, as_arguments({others[i]})));
    attempt.optional_steps.push_back(fmt::format("ar qs built-bot.a built-{}.o", i));
  }
  attempt.steps = {
      "ar qs built-bot.a",
      fmt::format("{} -c -o built-bot.o{}", compiler(is_c(main)), as_arguments({main})),
      fmt::format("{} -pthread -o built-bot built-bot.o built-bot.a -lm",
                  is_c(main) && std::ranges::all_of(others, is_c) ? "cc" : "c++")};
  return attempt;
}

}  // namespace

Paths native_files(const Project& project) {
  const auto is_program = [&](const fs::path& file) { return has_main(project, file); };
  if (std::ranges::none_of(native_sources(project), is_program)) return {};
  return project.with_extension({"cpp", "cc", "cxx", "c", "h", "hpp", "hh"});
}

std::vector<BuildAttempt> build_system_attempts(const Project& project) {
  Paths files =
      only(project.named({"gnumakefile", "makefile", "cmakelists.txt"}), [&](const fs::path& file) {
        // One that CMake wrote is tied to its author's machine.
        return !is_sideline(file.parent_path() / "x") &&
               !project.holds(file, "CMAKE generated file");
      });
  prefer_shallowest(files);
  std::vector<BuildAttempt> attempts;
  for (const fs::path& file : files) {
    const std::string way = "its " + printable(file.string());
    const std::string folder = as_arguments({file.parent_path()});
    // -B, because what came with it was built for another machine. -k, because its tests may need
    // what this one lacks.
    if (file.extension().empty()) {
      attempts.insert(
          attempts.begin(),
          {.way = way,
           .steps = {fmt::format("make -B -k -C{} -f {}", folder, file.filename().string())},
           .tools = {"make"}});
    } else {
      attempts.push_back({.way = way,
                          .steps = {"cmake -B kibitz-build -DCMAKE_BUILD_TYPE=Release "
                                    "-DBUILD_TESTING=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -S" +
                                        folder,
                                    "cmake --build kibitz-build -- -k"},
                          .tools = {"cmake", "make"}});
    }
  }
  constexpr std::size_t kMostTried = 4;
  attempts.resize(std::min(attempts.size(), kMostTried));
  return attempts;
}

std::vector<BuildAttempt> native_attempts(const Project& project, const Protocols& offered) {
  std::vector<BuildAttempt> attempts = build_system_attempts(project);
  const Paths sources = native_sources(project);
  const Paths programs =
      only(sources, [&](const fs::path& file) { return has_main(project, file); });
  fs::path main;
  try {
    main = native_main(project, programs, offered);
  } catch (const InputError&) {
    if (attempts.empty()) throw;
    return attempts;
  }
  const IncludeWalk walk(project, main, programs);
  const Paths used = only(walk.reached(), [&](const fs::path& file) {
    return file == main || (std::ranges::binary_search(sources, file) && !walk.is_included(file));
  });
  const bool all_c = std::ranges::all_of(used, is_c);
  attempts.push_back(
      {.way = printable(main.string()) + " and what that includes",
       .steps = {fmt::format("{} -O2 -pthread -o built-bot{}{} -lm",
                             all_c ? "cc" : "c++ -std=gnu++20", walk.flags(), as_arguments(used))},
       .run = "./built-bot"});
  attempts.push_back(forgiving_attempt(project, main, walk, used));
  for (BuildAttempt& attempt : attempts) attempt.tools.emplace_back(all_c ? "cc" : "c++");
  return attempts;
}

}  // namespace kibitz
