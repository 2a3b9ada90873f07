#include <filesystem>
#include <string>

#include "bots/submissions/class_folder.hpp"

namespace kibitz::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// A C program that prints what `word` gives.
std::string printing(const std::string& word, const std::string& before = "") {
  return "#include <stdio.h>\n" + before + "\nint main (void) { puts(" + word + "); }\n";
}

TEST_F(Submissions, AreBuiltByTheirMakefile) {
  folder.write("bots/a/Makefile",
               "all: out/master out/mine check\n"
               "out/%: %.c\n\tmkdir -p out; $(CC) -DWORD='\"#name A\"' -o $@ $<\n"
               "check:\n\tno-such-test-runner\n");
  folder.write("bots/a/mine.c", printing("WORD"));
  folder.write("bots/a/master.c", printing("\"#name server\""));
  folder.write("bots/a/out/mine", "built on another machine");
  // This one's Makefile does not work here.
  folder.write("bots/b/makefile", "bot:\n\tcl.exe bot.c\n");
  folder.write("bots/b/bot.c", printing("\"#name B\""));
  const std::vector<Bot> bots = build();
  EXPECT_EQ(first_line(bots[0]), "#name A");
  EXPECT_EQ(first_line(bots[1]), "#name B");
}

TEST_F(Submissions, AreBuiltByTheirCMakeLists) {
  folder.write("bots/a/project/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.10)\nproject(a C)\n"
               "add_compile_definitions(WORD=\"hello\")\n"
               "add_executable(entry app/go.c)\nadd_executable(unit_tests app/check.c)\n");
  folder.write("bots/a/project/app/go.c", printing("WORD"));
  folder.write("bots/a/project/app/check.c", printing("\"ok\""));
  folder.write("bots/a/project/Makefile", "# CMAKE generated file: DO NOT EDIT!\nall:\n\tfalse\n");
  EXPECT_EQ(first_line(build()[0]), "hello");
}

TEST_F(Submissions, AreBuiltFromTheirMainAndWhatThatIncludes) {
  for (const std::string bot : {"bots/a/", "bots/b/"}) {
    folder.write(bot + "app/main.cpp", printing("word()", "#include <player/word.h>"));
    folder.write(bot + "include/player/word.h", "const char* word(); // Caf\xe9");
    folder.write(bot + "lib/idea.cpp", "// int main() {}\nint deeper() { return unwritten(); }");
    folder.write(bot + "tests/main.cpp", "#include <gtest/absent.h>\nint main() {}");
  }
  folder.write("bots/a/lib/word.cpp", R"(const char* word() { return "hello"; })");
  folder.write("bots/a/lib/word2.cpp", R"(const char* word() { return "draft"; })");
  // No header has this file's name.
  folder.write("bots/b/lib/speech.cpp", R"(const char* word() { return "hello"; })");
  for (const Bot& bot : build()) EXPECT_EQ(first_line(bot), "hello") << bot.name;
}

TEST_F(Submissions, ThatFailSayWhatWasTriedAndShowABotToml) {
  folder.write("bots/a/Makefile", "bot: bot.c\n");
  folder.write("bots/a/bot.c", printing("missing_name"));
  const Bot bot = build()[0];
  EXPECT_THAT(bot.failure, AllOf(HasSubstr("tried its Makefile"), HasSubstr("missing_name"),
                                 HasSubstr("tried bot.c and what that includes")));
  EXPECT_THAT(bot.build_log, AllOf(HasSubstr("bot.toml"), HasSubstr("build = [\"make "),
                                   HasSubstr("run = \"./PROGRAM\"")));
}

TEST_F(Submissions, InJavaBuildInAnyEncodingAndBesideDrafts) {
  const std::string source =
      "public class Bot { public static void main(String[] a) { System.out.println(\"hi\"); } }";
  std::string wide = "\xff\xfe";
  for (const char c : source) wide += {c, '\0'};
  folder.write("bots/a.java", "\xef\xbb\xbf" + source);
  folder.write("bots/b.java", wide);
  folder.write("bots/c/src/my/Bot.java", "// \xcf\xf0\xe8\xe2\xe5\xf2\r\npackage my;\r\n" + source);
  folder.write("bots/c/src/my/Idea.java", "class Idea { unfinished");
  for (const Bot& bot : build()) EXPECT_EQ(first_line(bot), "hi") << bot.name;
}

TEST_F(Submissions, InAJarGetAHeapThatFitsTheLimit) {
  folder.write("bots/a/Bot.java",
               "public class Bot { public static void main(String[] a) {"
               " System.out.println(Runtime.getRuntime().maxMemory() < 200 << 20); } }");
  folder.write("bots/a/bot.toml",
               "build = ['javac Bot.java', 'jar cfe bot.jar Bot Bot.class']\n"
               "run = 'sh -c \"java -jar bot.jar\"'");
  const Bot scripted = build()[0];
  EXPECT_EQ(first_line(scripted, 200), "true");
  EXPECT_EQ(first_line(scripted, 1000), "false");
  std::filesystem::create_directory(folder.path() / "jars");
  std::filesystem::copy(scripted.program.folder / "bot.jar", folder.path() / "jars");
  EXPECT_EQ(first_line(build("jars")[0], 200), "true");
}

TEST_F(Submissions, InPythonRunTheFileThatIsTheProgram) {
  folder.write("bots/a/play.py", "import search\nprint('#name A')");
  folder.write("bots/a/search.py", "if __name__ == '__main__': print('self-test')");
  folder.write("bots/a/test_search.py", "import search\nif __name__ == '__main__': pass");
  folder.write("bots/a/tools/count.c", printing("\"a tool\""));
  EXPECT_EQ(first_line(build()[0]), "#name A");
}

}  // namespace
}  // namespace kibitz::testing
