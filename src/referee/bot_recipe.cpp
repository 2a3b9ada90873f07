#include "referee/bot_recipe.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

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

// The one file to run: the only one, the only one with `mark` in it, or the one called main or bot.
std::filesystem::path main_file(const std::filesystem::path& copy, const Paths& files,
                                std::string_view mark) {
  if (files.size() == 1) return files[0];
  Paths marked = files;
  std::erase_if(marked, [&](const auto& file) {
    return read_file(copy / file).find(mark) == std::string::npos;
  });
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

BotRecipe guess_recipe(const std::filesystem::path& copy, const Paths& files) {
  const Paths c = with_extension(files, {"c"});
  if (const Paths cpp = with_extension(files, {"cpp", "cc", "cxx"}); !cpp.empty()) {
    return {.build = {"c++ -std=gnu++20 -O2 -pthread -o built-bot" + as_arguments(cpp) +
                      as_arguments(c)},
            .run = "./built-bot",
            .tool = "c++"};
  }
  if (!c.empty()) {
    return {.build = {"cc -O2 -pthread -o built-bot" + as_arguments(c) + " -lm"},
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
  Paths programs = files;
  std::erase_if(programs,
                [&](const auto& file) { return access((copy / file).c_str(), X_OK) != 0; });
  if (programs.size() == 1) return {.run = as_arguments(programs)};
  throw InputError(
      "cannot tell how to run it: a bot is C, C++, Java or Python source, one executable, or a "
      "folder with a bot.toml");
}

std::string recipe_text(const toml::node& value) {
  if (const auto text = value.value<std::string>()) return *text;
  throw InputError("it must be text in quotation marks");
}

void read_recipe_key(const std::string& key, const toml::node& value, BotRecipe& recipe) {
  if (key == "version") {
    if (value.value<int>() != 1) throw InputError("this Kibitz reads version 1 only");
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
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("line {}: {}", error.source().begin.line, printable(error.description())));
  }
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
