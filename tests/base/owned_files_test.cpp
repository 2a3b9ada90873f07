#include "base/owned_files.hpp"

#include "base/files.hpp"
#include "base/secure_hash.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

class Outputs : public ::testing::Test {
 protected:
  void output(const std::map<std::string, std::string>& files) const {
    OwnedFiles owned(folder.path(), ".list");
    for (const auto& [name, bytes] : files) owned.write(name, bytes);
    owned.finish();
  }
  [[nodiscard]] bool has(const std::string& name) const {
    return std::filesystem::exists(folder.path() / name);
  }

  ScratchDir folder;
};

TEST_F(Outputs, TheNextReplacesTheLastAndNothingElse) {
  output({{"a", "1"}, {"sub/b", "1"}, {"edited", "1"}});
  folder.write("mine", "x");
  folder.write("edited", "2");
  output({{"a", "2"}});
  EXPECT_EQ(read_file(folder.path() / "a"), "2");
  EXPECT_FALSE(has("sub"));
  EXPECT_TRUE(has("mine") && has("edited"));
}

TEST_F(Outputs, AnothersFileOrAnEditedOneIsNeverReplaced) {
  output({{"a", "1"}});
  folder.write("a", "with marks");
  folder.write("b", "mine");
  EXPECT_THAT(refusal([&] { output({{"a", "2"}}); }), HasSubstr("changed since"));
  EXPECT_THAT(refusal([&] { output({{"b", "2"}}); }), HasSubstr("no note of writing"));
  EXPECT_THAT(refusal([&] { write_new_file(folder.path() / "b", "2"); }), HasSubstr("exists"));
  EXPECT_EQ(read_file(folder.path() / "a") + read_file(folder.path() / "b"), "with marksmine");
}

TEST_F(Outputs, OneThatWasCutShortIsStillOurs) {
  OwnedFiles(folder.path(), ".list").write("a", "1");
  output({});
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Outputs, AListCannotReachOutOfItsFolder) {
  const std::string outside = folder.write("outside", "x");
  folder.write("in/.list", "../outside\nlink/outside\n" + outside + '\n');
  std::filesystem::create_directory_symlink(folder.path(), folder.path() / "in/link");
  OwnedFiles(folder.path() / "in", ".list").finish();
  EXPECT_TRUE(has("outside"));
}

// The value is that of Python's hashlib.blake2b(b"abc", digest_size=16).
TEST_F(Outputs, TheHashIsBlake2b) {
  EXPECT_EQ(secure_hash("abc"), "cf4ab791c62b8d2b2109c90275287816");
  EXPECT_EQ(secure_file_hash(folder.write("a", "abc")), secure_hash("abc"));
}

}  // namespace
}  // namespace kibitz::testing
