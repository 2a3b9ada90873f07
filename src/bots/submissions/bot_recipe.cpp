#include "bots/submissions/bot_recipe.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_text.hpp"

namespace kibitz {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths with_extension(Paths files, const std::vector<std::string>& extensions) {
  std::erase_if(files, [&](const auto& file) {
    const std::string extension = file.extension().string();
    return extension.empty() || !find_name(extension, extensions);
  });
  return files;
}

// With "./" in front, no file's name can pass for a flag.
std::string as_arguments(const Paths& files) {
  std::string text;
  for (const auto& file : files) text += ' ' + quote_word("./" + file.string());
  return text;
}

// The dotted name after `keywords`, where they start a line.
std::optional<std::string> java_name_after(const std::string& source, std::string_view keywords) {
  for (const std::string& line : split(source, '\n')) {
    if (!line.starts_with(keywords)) continue;
    const std::string_view rest = trim(std::string_view(line).substr(keywords.size()));
    const auto* const end = std::ranges::find_if_not(
        rest, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; });
    if (end != rest.begin()) return std::string(rest.begin(), end);
  }
  return {};
}

Paths files_with(const std::filesystem::path& copy, Paths files, std::string_view mark) {
  std::erase_if(files, [&](const auto& file) {
    return read_file(copy / file).find(mark) == std::string::npos;
  });
  return files;
}

// The one file to run: the only one, the only one with `mark` in it, or the one called main or bot.
std::filesystem::path main_file(const std::filesystem::path& copy, const Paths& files,
                                std::string_view mark) {
  if (files.size() == 1) return files[0];
  const Paths marked = files_with(copy, files, mark);
  if (marked.size() == 1) return marked[0];
  for (const char* usual : {"main", "bot"}) {
    for (const auto& file : files) {
      if (normal_name(file.stem().string()) == usual) return file;
    }
  }
  throw InputError("cannot tell which file to run; name it main or bot, or add a bot.toml");
}

BotRecipe java_recipe(const std::filesystem::path& copy, const Paths& sources) {
  const std::filesystem::path main = main_file(copy, sources, "void main");
  const std::string source = read_text_file(copy / main);
  // The class with main is the last one opened at the margin before it.
  std::string name = main.stem().string();
  for (const std::string& line : split(source.substr(0, source.find("void main")), '\n')) {
    if (source.find('\n' + line) == std::string::npos && !source.starts_with(line)) continue;
    for (const char* opening : {"class ", "final class ", "public class ", "public final class "}) {
      name = java_name_after(line, opening).value_or(name);
    }
  }
  if (const auto package = java_name_after(source, "package ")) name = *package + '.' + name;
  return {.build = {"javac -encoding UTF-8 -d ." + as_arguments(sources)},
          .run = "java -XX:+UseSerialGC -cp . " + quote_word(name),
          .tool = "javac"};
}

// Leaves out the other programs, such as tests, and lets a header be found in any subfolder.
std::string compiler_inputs(const std::filesystem::path& copy, const Paths& files) {
  constexpr std::string_view kMain = "int main(";
  Paths sources = with_extension(files, {"cpp", "cc", "cxx", "c"});
  const Paths programs = files_with(copy, sources, kMain);
  if (programs.size() > 1) {
    const std::filesystem::path main = main_file(copy, programs, kMain);
    std::erase_if(sources, [&](const auto& file) {
      return file != main && std::ranges::count(programs, file) > 0;
    });
  }
  std::set<std::string> folders;
  for (const auto& header : with_extension(files, {"h", "hpp"})) {
    if (header.has_parent_path()) folders.insert(header.parent_path().string());
  }
  std::string text;
  for (const std::string& folder : folders) text += " -iquote " + quote_word("./" + folder);
  return text + as_arguments(sources);
}

// The command on a script's #! line, or nothing. Such a script runs even after an upload has taken
// away its right to be executed, or an editor has given it Windows line ends.
std::string interpreter_of(const std::filesystem::path& script) {
  constexpr std::streamsize kLongestLine = 256;
  std::array<char, kLongestLine> line{};
  std::ifstream(script, std::ios::binary).get(line.data(), kLongestLine);
  const std::string_view text = line.data();
  return text.starts_with("#!") ? std::string(trim(text.substr(2))) : "";
}

// The one executable or, if there is none, the one script.
std::optional<BotRecipe> program_recipe(const std::filesystem::path& copy, const Paths& files) {
  Paths programs = files;
  std::erase_if(programs,
                [&](const auto& file) { return access((copy / file).c_str(), X_OK) != 0; });
  if (programs.empty()) {
    programs = files;
    std::erase_if(programs, [&](const auto& file) { return interpreter_of(copy / file).empty(); });
  }
  if (programs.size() != 1) return {};
  return BotRecipe{.run = interpreter_of(copy / programs[0]) + as_arguments(programs)};
}

BotRecipe guess_recipe(const std::filesystem::path& copy, const Paths& files) {
  if (files.empty()) throw InputError("its folder is empty");
  if (!with_extension(files, {"cpp", "cc", "cxx"}).empty()) {
    return {.build = {"c++ -std=gnu++20 -O2 -pthread -o built-bot" + compiler_inputs(copy, files)},
            .run = "./built-bot",
            .tool = "c++"};
  }
  if (!with_extension(files, {"c"}).empty()) {
    return {.build = {"cc -O2 -pthread -o built-bot" + compiler_inputs(copy, files) + " -lm"},
            .run = "./built-bot",
            .tool = "cc"};
  }
  if (const Paths java = with_extension(files, {"java"}); !java.empty())
    return java_recipe(copy, java);
  if (const Paths python = with_extension(files, {"py"}); !python.empty()) {
    return {.run = "python3" + as_arguments({main_file(copy, python, "__main__")}),
            .tool = "python3"};
  }
  if (const Paths jars = with_extension(files, {"jar"}); jars.size() == 1) {
    return {.run = "java -jar" + as_arguments(jars), .tool = "java"};
  }
  if (const Paths scripts = with_extension(files, {"js", "mjs", "cjs"}); !scripts.empty()) {
    return {.run = "node" + as_arguments({main_file(copy, scripts, "stdin")}), .tool = "node"};
  }
  if (const Paths archives = with_extension(files, {"zip", "tar", "gz", "tgz", "7z", "rar"});
      archives.size() == files.size()) {
    throw InputError("it is an archive; unpack it into a folder of its own");
  }
  if (const auto recipe = program_recipe(copy, files)) return *recipe;
  throw InputError(
      "cannot tell how to run it: a bot is C, C++, Java, Python or JavaScript source, one "
      "executable or #! script, or a folder with a bot.toml");
}

std::string recipe_text(const toml::node& value) {
  if (const auto text = value.value<std::string>()) return *text;
  throw InputError("it must be text in quotation marks");
}

void read_recipe_key(const std::string& key, const toml::node& value, BotRecipe& recipe) {
  if (key == "version") {
    if (value.is_string()) throw InputError("it must be 1, without quotation marks");
    if (value.value<double>() != 1.0) throw InputError("this Kibitz reads version 1 only");
  } else if (key == "run") {
    recipe.run = recipe_text(value);
  } else if (key == "protocol") {
    const std::vector<std::string> names = {"exec", "gm"};
    recipe.protocol = static_cast<Protocol>(require_name("protocol", recipe_text(value), names));
  } else if (const toml::array* commands = value.as_array()) {
    for (const toml::node& command : *commands) recipe.build.push_back(recipe_text(command));
  } else if (!trim(recipe_text(value)).empty()) {
    recipe.build = {recipe_text(value)};
  }
}

BotRecipe read_recipe(const std::string& text) {
  const std::vector<std::string> keys = {"version", "build", "run", "protocol"};
  const toml::table table = parse_toml(text);
  BotRecipe recipe;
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

}  // namespace

BotRecipe find_recipe(const std::filesystem::path& copy, const Paths& files) {
  BotRecipe given;
  for (const auto& file : files) {
    if (normal_name(file.string()) != "bot_toml") continue;
    given = at_place("bot.toml", [&] { return read_recipe(decode_text(read_file(copy / file))); });
  }
  if (!given.run.empty()) return given;
  BotRecipe recipe = guess_recipe(copy, files);
  recipe.protocol = given.protocol;
  return recipe;
}

std::optional<std::string> java_file_name(const std::string& source) {
  for (const char* opening : {"public class ", "public final class "}) {
    if (const auto name = java_name_after(source, opening)) return *name + ".java";
  }
  return {};
}

}  // namespace kibitz
