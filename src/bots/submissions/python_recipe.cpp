#include "bots/submissions/python_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/submissions/native_recipe.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> python_names(std::string line) {
  line.erase(std::min(line.find('#'), line.size()));
  for (char& c : line) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80 && std::isalnum(byte) == 0 && c != '_') c = ' ';
  }
  std::vector<std::string> names = split(line, ' ');
  std::erase(names, "");
  return names;
}

// Every name in the import statements of the sources.
std::set<std::string> imported_names(const Project& project, const Paths& sources) {
  std::set<std::string> imported;
  for (const fs::path& file : sources) {
    for (const std::string& line : split(project.words_of(file), '\n')) {
      if (!line.starts_with("import ") && !line.starts_with("from ")) continue;
      for (const std::string& name : python_names(line)) {
        if (name != file.stem()) imported.insert(name);
      }
    }
  }
  return imported;
}

struct PythonClass {
  fs::path file;
  std::string name;
  // Each part of each dotted name.
  std::vector<std::string> bases;
  // It has the method by which an agent is asked for a move.
  bool acts = false;
};

void add_classes(const Project& project, const fs::path& file, std::vector<PythonClass>& classes) {
  std::istringstream lines(project.words_of(file));
  bool in_class = false;
  for (std::string line; std::getline(lines, line);) {
    const std::string_view text = trim(line);
    if (line.starts_with("class ")) {
      const std::vector<std::string> names = python_names(line.substr(0, line.find(':')));
      in_class = names.size() > 1;
      if (in_class) classes.push_back({file, names[1], {names.begin() + 2, names.end()}});
    } else if (line.starts_with("def ")) {
      in_class = false;
    } else if (in_class &&
               (text.starts_with("def act(") || text.starts_with("def request_action("))) {
      classes.back().acts = true;
    }
  }
}

// Those that derive from one of `bases`, however indirectly.
std::set<std::string> descendants(const std::vector<PythonClass>& classes,
                                  const std::set<std::string>& bases) {
  constexpr int kMostGenerations = 10;
  std::set<std::string> found;
  const auto is_known = [&](const std::string& base) {
    return bases.contains(base) || found.contains(base);
  };
  for (int generation = 0; generation < kMostGenerations; ++generation) {
    for (const PythonClass& one : classes) {
      if (std::ranges::any_of(one.bases, is_known)) found.insert(one.name);
    }
  }
  return found;
}

}  // namespace

std::vector<BuildAttempt> python_attempts(const Project& project, const Paths& sources,
                                          const Protocols& offered) {
  Paths files = sources;
  prefer(files, [&](const fs::path& file) {
    return !is_sideline(file) && file.stem() != "__init__" &&
           (offered.lines == nullptr ||
            std::ranges::count(file, fs::path(offered.lines->library.name)) == 0);
  });
  const std::set<std::string> imported = imported_names(project, files);
  const auto is_program = [&](const fs::path& file) {
    return !imported.contains(file.stem().string());
  };
  const auto is_guarded = [&](const fs::path& file) { return project.holds(file, "__main__"); };
  const auto speaks = [&](const fs::path& file) {
    return protocol_spoken(project, {file}, offered).has_value();
  };
  // A training script may import the bot, and a module may have a self-test.
  prefer(files, [&](const fs::path& file) { return is_program(file) || is_guarded(file); });
  prefer(files, [](const fs::path& file) { return file.stem() == "main"; });
  prefer(files, speaks);
  prefer(files, is_program);
  prefer(files, is_guarded);
  const BuildAttempt plain{.run = "python3" + as_arguments({choose_main(files)}),
                           .tools = {"python3"}};
  // It may load a library of its own.
  std::vector<BuildAttempt> attempts;
  if (!project.with_extension({"c", "cc", "cpp", "cxx"}).empty()) {
    attempts = build_system_attempts(project);
  }
  for (BuildAttempt& attempt : attempts) attempt.run = plain.run;
  attempts.push_back(plain);
  return attempts;
}

bool reads_stdin(const Project& project, const Paths& sources, const Protocols& offered) {
  return std::ranges::any_of(sources, [&](const fs::path& file) {
    return project.holds(file, "stdin") || project.holds(file, "input(") ||
           (offered.lines != nullptr && project.holds(file, offered.lines->library.name));
  });
}

std::optional<std::string> python_agent(const Project& project, const Paths& sources) {
  Paths files = sources;
  prefer(files, [](const fs::path& file) { return !is_sideline(file); });
  std::vector<PythonClass> classes;
  for (const fs::path& file : files) add_classes(project, file, classes);
  std::set<std::string> agents;
  if (imported_names(project, files).contains("kibitz")) {
    agents = descendants(classes, {"Agent", "Player", "RandomPlayer", "Model"});
  }
  if (agents.empty()) {
    // Any class with the right method will do, unless the program does its own reading.
    if (reads_stdin(project, files)) return {};
    for (const PythonClass& one : classes) {
      if (one.acts) agents.insert(one.name);
    }
    agents.merge(descendants(classes, agents));
  }
  std::erase_if(classes, [&](const PythonClass& one) { return !agents.contains(one.name); });
  for (const PythonClass& one : classes) {
    for (const std::string& base : one.bases) {
      if (base != one.name) agents.erase(base);
    }
  }
  std::erase_if(classes, [&](const PythonClass& one) { return !agents.contains(one.name); });
  if (classes.empty()) return {};

  // As FILE/CLASS, a class is judged by its name and place just as a file is.
  Paths choices;
  for (const PythonClass& one : classes) choices.push_back(one.file / one.name);
  prefer(choices, [](const fs::path& choice) { return choice.parent_path().stem() == "main"; });
  try {
    const fs::path chosen = choose_main(choices);
    return fmt::format("./{}:{}", chosen.parent_path().string(), chosen.filename().string());
  } catch (const InputError&) {
    const auto shown = [&](int i) { return printable(choices[i].filename().string()); };
    throw InputError(fmt::format(
        R"(cannot tell whether its agent is {} or {}; a bot.toml with run = "{}:{}" and )"
        R"(protocol = "py" would settle it)",
        shown(0), shown(1), printable(choices[0].parent_path().string()), shown(0)));
  }
}

}  // namespace kibitz
