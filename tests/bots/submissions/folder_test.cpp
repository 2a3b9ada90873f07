#include <algorithm>
#include <filesystem>

#include "base/files.hpp"
#include "bots/submissions/class_folder.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Submissions, AreBuiltOnceAndAgainWhenChanged) {
  folder.write("bots/ada/bot.toml",
               "\xef\xbb\xbfversion = 1\r\nBuild = ['sh make.sh']\r\nrun = 'sh made'\r\nprotocol = "
               "'EXEC'\r\n");
  folder.write("bots/ada/make.sh", "touch made");
  folder.write("bots/b o b.py", "print('#name Bob')");
  for (const char* litter : {"README.md", ".DS_Store", "__pycache__/x.pyc"})
    folder.write(std::string("bots/") + litter, "");
  const std::vector<Bot> bots = build();
  ASSERT_EQ(bots.size(), 2);
  EXPECT_EQ(bots[0].failure, "");
  EXPECT_EQ(bots[0].protocol, Protocol::kExec);
  EXPECT_EQ(bots[1].name, "b o b");
  EXPECT_EQ(bots[1].protocol, Protocol::kGameMaster);
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "bots/ada/made"));

  folder.write("bots/b o b.py", "print('#name Bobby')");
  const std::vector<Bot> again = build();
  EXPECT_EQ(again[0].identity, bots[0].identity);
  EXPECT_NE(again[1].identity, bots[1].identity);
  EXPECT_EQ(std::ranges::count(reported, "building ada"), 1);
}

TEST_F(Submissions, ThatAreBrokenForfeitAndStopNoOneElse) {
  folder.write("bots/a.c", "int main() { return missing_name; }");
  folder.write("bots/b/bot.toml", "\nrnu = 'x'");
  folder.write("bots/c/bot.toml", "run = ");
  folder.write("bots/d.zip", "PK");
  folder.write("bots/e/one.py", "");
  folder.write("bots/e/two.py", "");
  folder.write("bots/f/bot.toml", "version = 1e308");
  const std::vector<Bot> bots = build();
  ASSERT_EQ(bots.size(), 6);
  EXPECT_THAT(bots[0].build_log, HasSubstr("return missing_name;"));
  EXPECT_THAT(bots[0].failure, HasSubstr("missing_name"));
  EXPECT_THAT(bots[1].failure, ::testing::AllOf(HasSubstr("bot.toml: line 2"), HasSubstr("run")));
  EXPECT_THAT(bots[2].failure, HasSubstr("bot.toml: line 1"));
  EXPECT_THAT(bots[3].failure, HasSubstr("the archive cannot be read"));
  EXPECT_THAT(bots[4].failure, HasSubstr("cannot tell which file"));
  EXPECT_THAT(bots[4].build_log, HasSubstr("bot.toml"));
  EXPECT_THAT(bots[5].failure, HasSubstr("version 1 only"));
}

TEST_F(Submissions, RunAsStudentsHandThemIn) {
  folder.write("bots/a/bot.c", "#include \"word.h\"\nint main() { puts(WORD); }");
  folder.write("bots/a/test.c", "int main() { return 1; }");
  folder.write("bots/a/include/word.h", "#include <stdio.h>\n#define WORD \"hello\"");
  folder.write("bots/b.js", "const replies = {'begin': {protocol: 1}}; console.log('hello')");
  folder.write("bots/c", "#!/bin/sh\r\necho hello\n");
  for (const char* other : {"bots/Thumbs.db", "bots/grades.xlsx"}) folder.write(other, "");
  const std::vector<Bot> bots = build();
  ASSERT_EQ(bots.size(), 3);
  EXPECT_EQ(bots[1].protocol, Protocol::kExec);
  for (const Bot& bot : bots) EXPECT_EQ(first_line(bot), "hello") << bot.name;
}

TEST_F(Submissions, MustExist) {
  EXPECT_THAT(refusal([&] { build(); }), HasSubstr("no such folder"));
  folder.write("bots/notes.txt", "");
  EXPECT_THAT(refusal([&] { build(); }), HasSubstr("has no bots"));
}

TEST_F(Submissions, AreToldApartByEveryFileAndByTheSandbox) {
  folder.write("bots/ada/main.py", "");
  const std::string first = build()[0].identity;
  folder.write("bots/ada/data/weights.txt", "1");
  const std::string second = build()[0].identity;
  EXPECT_NE(second, first);
  sandbox = false;
  EXPECT_NE(build()[0].identity, second);
}

TEST_F(Submissions, CannotReachARivalByALinkOrWhileBuilding) {
  const std::string rival = folder.write("bots/rival/main.py", "print('secret')");
  folder.write("bots/a/main.py", "print(open('stolen').read())");
  std::filesystem::create_symlink(rival, folder.path() / "bots/a/stolen");
  folder.write("bots/b.c", "char* s = \"\"; int main() {\n#include \"" + rival + "\"\n}");
  folder.write("bots/c/bot.toml", "build = 'ln -s " + rival + " stolen'\nrun = 'cat stolen'");
  folder.write("bots/d/bot.toml", "build = 'cp " + rival + " stolen'\nrun = 'cat stolen'");
  std::vector<Bot> bots = build();
  for (int i = 0; i < 4; ++i) {
    EXPECT_THAT(first_line(bots[i]) + bots[i].build_log, ::testing::Not(HasSubstr("secret"))) << i;
  }
  sandbox = false;
  bots = build();
  for (int i = 1; i < 4; ++i) {
    EXPECT_THAT(first_line(bots[i]) + bots[i].build_log, HasSubstr("secret")) << i;
  }
}

TEST_F(Submissions, LeaveNoProgramThatRunsAsItsOwner) {
  folder.write("bots/a/bot.toml", "build = ['cp /bin/true bot', 'chmod 6777 bot']\nrun = './bot'");
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(build()[0].program.file).permissions() &
                (perms::set_uid | perms::set_gid | perms::others_write),
            perms::none);
}

TEST_F(Submissions, WithAPythonAgentAreFoundWithoutRunningThem) {
  folder.write("bots/a.py",
               "import kibitz\nclass Base(kibitz.Agent): pass\nclass Mine(Base): pass #name");
  folder.write("bots/b/healer.py",
               "from kibitz.pandemic import Player\r\nclass Healer(Player):\r\n");
  folder.write("bots/b/test_it.py", "class Stub(Player): pass");
  folder.write("bots/c.py",
               "import kibitz\nclass X(kibitz.Agent): pass\nclass Y(kibitz.Agent): pass");
  folder.write("bots/d.py", "class Player:\n  def act(self): pass\nprint('#name D'); input()");
  const std::vector<Bot> bots = build();
  EXPECT_EQ(bots[0].protocol, Protocol::kPython);
  EXPECT_EQ(bots[0].program.text, "./main.py:Mine");
  EXPECT_EQ(bots[1].program.text, "./healer.py:Healer");
  EXPECT_THAT(bots[2].failure, HasSubstr("whether its agent is X or Y"));
  EXPECT_EQ(bots[3].protocol, Protocol::kGameMaster);
}

}  // namespace
}  // namespace kibitz::testing
