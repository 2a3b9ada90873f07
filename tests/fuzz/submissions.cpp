#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "bots/submissions/archive.hpp"
#include "bots/submissions/bot_recipe.hpp"
#include "bots/submissions/java_recipe.hpp"
#include "core/extensions/line_protocol.hpp"
#include "fuzz/target.hpp"
#include "process/scratch_folder.hpp"

// What students hand in, and what their bots write in a game's own protocol. Nothing is built.

namespace kibitz::fuzz {
namespace {

// `other` is a second file for the first to include or import.
Target source_target(const std::string& target, const std::string& name, const std::string& other,
                     const std::function<Inputs()>& seeds) {
  const auto run = [=](std::string_view input) {
    scratch_file("bot/" + name, input);
    scratch_file("bot/" + other, "");
    const BotRecipe recipe = find_recipe({scratch() / "bot", {name, other}}, {});
    require(!recipe.attempts.empty(), "a recipe has a way to build");
    for (const BuildAttempt& attempt : recipe.attempts) {
      if (recipe.protocol != Protocol::kPython) split_command(attempt.run);
      example_recipe(attempt);
    }
    java_file_name(std::string(input));
  };
  return {target, seeds, run, true};
}

void run_archive(std::string_view input) {
  const std::filesystem::path outer = scratch() / "unpacked";
  remove_folder(outer);
  unpack_archive(scratch_file("bot.zip", input), outer / "bot");
  for (const auto& entry : std::filesystem::directory_iterator(outer)) {
    require(entry.path().filename() == "bot", "an archive stays in its folder");
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(outer)) {
    require(!entry.is_symlink(), "an archive makes no link");
  }
}

void run_line_move(std::string_view input) {
  for (const auto& game : catalog().games()) {
    const auto* protocol = game->extension<LineProtocol>();
    if (protocol == nullptr) continue;
    const auto rules = game->rules();
    const auto action = protocol->read_move(*rules, input);
    if (!action) throw InputError("no move");
    require(*action < rules->action_count(), "a move is one of the game's");
  }
}

}  // namespace

Targets submission_targets() {
  return {
      source_target("bot_toml", "bot.toml", "main.py",
                    [] {
                      return Inputs{
                          "version = 1\nbuild = ['make', \"cc 'a b.c'\"]\nrun = './a.out'\n",
                          "protocol = \"gm\"\nbuild = ''\n"};
                    }),
      source_target("java_source", "Main.java", "Other.java",
                    [] { return Inputs{"package a.b;\n" + sample("examples/bots/GmJava.java")}; }),
      source_target(
          "cpp_source", "main.cpp", "src/board.h",
          [] { return Inputs{"#include \"board.h\"\n" + sample("examples/bots/gm_cpp.cpp")}; }),
      source_target("python_source", "main.py", "search.py",
                    [] {
                      return Inputs{sample("examples/python/agent.py"),
                                    sample("examples/bots/gm_python.py")};
                    }),
      {"bot_archive",
       [] { return Inputs{sample("tests/fuzz/bot.zip"), sample("tests/fuzz/bot.tar")}; },
       run_archive, true, true},
      {"line_move", [] { return Inputs{"W", "S archer", "T 3 4", "F 0  -1 now"}; }, run_line_move},
  };
}

}  // namespace kibitz::fuzz
