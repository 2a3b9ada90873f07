#include "bots/submissions/java_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string_view>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

// The dotted name after `keywords`, where they start the line.
std::optional<std::string> java_name_after(std::string_view line, std::string_view keywords) {
  constexpr std::size_t kLongestName = 200;
  if (!line.starts_with(keywords)) return {};
  const std::string_view rest = trim(line.substr(keywords.size())).substr(0, kLongestName);
  const auto* const end = std::ranges::find_if_not(
      rest, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; });
  if (end == rest.begin()) return {};
  return std::string(rest.begin(), end);
}

// The class with main is the last one opened at the margin before it.
std::string main_class(const std::string& source, std::string name) {
  std::string package;
  std::istringstream lines(source.substr(0, source.find("void main")));
  for (std::string line; std::getline(lines, line);) {
    for (const char* opening : {"class ", "final class ", "public class ", "public final class "}) {
      name = java_name_after(line, opening).value_or(name);
    }
    if (const auto given = java_name_after(trim(line), "package ")) package = *given + '.';
  }
  return package + name;
}

// javac stops at bytes that its encoding lacks, even in a comment. Latin-1 lacks none, and what a
// bot must say is ASCII.
const char* javac_encoding(const Project& project, const Paths& sources, const fs::path& main) {
  const std::string bytes = read_file(project.root / main);
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  try {
    for (const fs::path& file : sources) read_text_file(project.root / file);
  } catch (const InputError&) {
    return "ISO-8859-1";
  }
  return "UTF-8";
}

}  // namespace

std::vector<BuildAttempt> java_attempts(const Project& project, const Paths& sources) {
  Paths programs = sources;
  prefer(programs, [&](const fs::path& file) { return project.holds(file, "void main"); });
  const fs::path main = choose_main(programs);
  const std::string name = main_class(project.words_of(main), main.stem().string());
  std::string class_path = ".";
  for (const fs::path& jar : project.with_extension({"jar"})) class_path += ":./" + jar.string();
  // The folder in which the main class's package begins.
  fs::path top = main.parent_path();
  for (auto dots = std::ranges::count(name, '.'); dots > 0; --dots) top = top.parent_path();

  const std::string javac =
      fmt::format("javac -encoding {} -d . -cp {}", javac_encoding(project, sources, main),
                  quote_word(class_path));
  const std::string run =
      fmt::format("java -XX:+UseSerialGC -cp {} {}", quote_word(class_path), quote_word(name));
  const Paths own =
      only(sources, [&](const fs::path& file) { return file == main || !is_sideline(file); });
  std::vector<BuildAttempt> attempts = {{.way = "its Java files",
                                         .steps = {javac + as_arguments(own)},
                                         .run = run,
                                         .tools = {"javac", "java"}}};
  if (sources.size() > 1) {
    attempts.push_back(
        {.way = printable(main.string()) + " and what that uses",
         .steps = {javac + " -Xprefer:source -sourcepath" + as_arguments({top, main})},
         .run = run});
  }
  return attempts;
}

std::optional<std::string> java_file_name(const std::string& source) {
  for (const std::string& line : split(source, '\n')) {
    for (const char* opening : {"public class ", "public final class "}) {
      if (const auto name = java_name_after(line, opening)) return *name + ".java";
    }
  }
  return {};
}

}  // namespace kibitz
