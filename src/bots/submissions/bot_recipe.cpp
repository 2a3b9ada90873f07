#include "bots/submissions/bot_recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/toml_text.hpp"
#include "bots/submissions/java_recipe.hpp"
#include "bots/submissions/native_recipe.hpp"
#include "bots/submissions/python_recipe.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

// What a bot.toml says.
struct RecipeFile {
  std::vector<std::string> build;
  std::string run;
  std::optional<Protocol> protocol;
};

std::string recipe_text(const toml::node& value) {
  if (const auto text = value.value<std::string>()) return *text;
  throw InputError("it must be text in quotation marks");
}

void read_recipe_key(const std::string& key, const toml::node& value, RecipeFile& recipe) {
  if (key == "version") {
    if (value.is_string()) throw InputError("it must be 1, without quotation marks");
    if (value.value<double>() != 1.0) throw InputError("this Kibitz reads version 1 only");
  } else if (key == "run") {
    recipe.run = recipe_text(value);
  } else if (key == "protocol") {
    const std::vector<std::string> names = {"exec", "gm", "py", "lines"};
    recipe.protocol = static_cast<Protocol>(require_name("protocol", recipe_text(value), names));
  } else if (const toml::array* commands = value.as_array()) {
    for (const toml::node& command : *commands) recipe.build.push_back(recipe_text(command));
  } else if (!trim(recipe_text(value)).empty()) {
    recipe.build = {recipe_text(value)};
  }
}

RecipeFile read_recipe(const std::string& text) {
  const std::vector<std::string> keys = {"version", "build", "run", "protocol"};
  const toml::table table = parse_toml(text);
  RecipeFile recipe;
  for (const auto& entry : table) {
    at_place(fmt::format("line {}", entry.second.source().begin.line), [&] {
      const std::string& key = keys[require_name("key", entry.first.str(), keys)];
      at_place(key, [&] { read_recipe_key(key, entry.second, recipe); });
    });
  }
  if (recipe.run.empty() && !recipe.build.empty()) {
    throw InputError(R"(with "build" it also needs "run", the command that starts the bot)");
  }
  return recipe;
}

std::vector<BuildAttempt> jar_attempts(const Paths& jars) {
  return {
      {.run = "java -XX:+UseSerialGC -jar" + as_arguments({choose_main(jars)}), .tools = {"java"}}};
}

std::vector<BuildAttempt> node_attempts(const Project& project, Paths scripts) {
  prefer(scripts, [](const fs::path& file) { return !is_sideline(file); });
  prefer(scripts, [&](const fs::path& file) { return project.holds(file, "stdin"); });
  return {{.run = "node" + as_arguments({choose_main(scripts)}), .tools = {"node"}}};
}

// A program or script runs even after an upload has taken away its right to be executed, or an
// editor has given it Windows line ends.
std::vector<BuildAttempt> program_attempts(const Project& project, Paths programs) {
  prefer(programs,
         [&](const fs::path& file) { return access((project.root / file).c_str(), X_OK) == 0; });
  const fs::path main = choose_main(programs);
  return {{.run = interpreter_of(project.root / main) + as_arguments({main})}};
}

struct Language {
  // Those that may hold the protocol's words. Empty if the project has no program in it.
  Paths files;
  std::function<std::vector<BuildAttempt>(const Paths&)> attempts;
};

std::vector<Language> languages_of(const Project& project, const Protocols& offered) {
  std::vector<Language> languages = {
      {native_files(project), [&](const Paths&) { return native_attempts(project, offered); }},
      {project.with_extension({"java"}),
       [&](const Paths& files) { return java_attempts(project, files); }},
      {project.with_extension({"py"}),
       [&](const Paths& files) { return python_attempts(project, files, offered); }},
      {project.with_extension({"jar"}), jar_attempts},
      {project.with_extension({"js", "mjs", "cjs"}),
       [&](const Paths& files) { return node_attempts(project, files); }},
      {only(project.files,
            [&](const fs::path& file) {
              return is_native_program(project.root / file) ||
                     !interpreter_of(project.root / file).empty();
            }),
       [&](const Paths& files) { return program_attempts(project, files); }}};
  std::erase_if(languages, [](const Language& language) { return language.files.empty(); });
  return languages;
}

Protocol likeliest_protocol(const Project& project, const Protocols& offered) {
  const Paths code = only(project.files, [](const fs::path& file) { return !is_paperwork(file); });
  return protocol_spoken(project, code, offered)
      .value_or(offered.game_master ? Protocol::kGameMaster : Protocol::kExec);
}

BotRecipe guess_recipe(const Project& project, const Protocols& offered,
                       std::optional<Protocol> given) {
  if (project.files.empty()) throw InputError("its folder is empty");
  const std::vector<Language> languages = languages_of(project, offered);
  // Tools and tests in another language often lie beside the bot.
  for (const Language& language : languages) {
    const Paths own = only(language.files, [](const fs::path& file) { return !is_sideline(file); });
    const auto spoken = protocol_spoken(project, own, offered);
    const bool is_python = language.files[0].extension() == ".py";
    if (is_python &&
        (given ? given == Protocol::kPython : !spoken || !reads_stdin(project, own, offered))) {
      if (const auto agent = python_agent(project, language.files)) {
        return {{{.run = *agent}}, Protocol::kPython};
      }
    }
    if (spoken && given != Protocol::kPython) {
      return {language.attempts(language.files), given.value_or(*spoken)};
    }
  }
  if (given == Protocol::kPython) throw InputError("no Python file in it has an agent's class");
  const std::vector<BuildAttempt> attempts = languages.empty()
                                                 ? build_system_attempts(project)
                                                 : languages[0].attempts(languages[0].files);
  if (attempts.empty()) {
    throw InputError(
        "cannot tell how to run it: a bot is C, C++, Java, Python or JavaScript source with a main "
        "program, one executable or #! script, or a folder with a Makefile or a bot.toml");
  }
  return {attempts, given ? *given : likeliest_protocol(project, offered)};
}

}  // namespace

BotRecipe find_recipe(const Project& project, const Protocols& offered) {
  RecipeFile given;
  for (const fs::path& file : project.files) {
    if (normal_name(file.string()) != "bot_toml") continue;
    given = at_place("bot.toml",
                     [&] { return read_recipe(decode_text(read_file(project.root / file))); });
  }
  if (given.run.empty()) return guess_recipe(project, offered, given.protocol);
  return {{{.way = "its bot.toml", .steps = given.build, .run = given.run}},
          given.protocol ? *given.protocol : likeliest_protocol(project, offered)};
}

std::string example_recipe(const BuildAttempt& tried) {
  std::vector<std::string> steps;
  steps.reserve(tried.steps.size());
  // A JSON string is a TOML string too.
  for (const std::string& step : tried.steps) steps.push_back(json_text(step));
  const std::string run = json_text(tried.run.empty() ? std::string("./PROGRAM") : tried.run);
  return fmt::format("build = [{}]\nrun = {}\n", fmt::join(steps, ", "), run);
}

}  // namespace kibitz
