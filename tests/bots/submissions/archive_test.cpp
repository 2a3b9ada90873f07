#include "bots/submissions/archive.hpp"

#include <filesystem>
#include <string>

#include "bots/submissions/class_folder.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

class Archives : public Submissions {
 protected:
  // Runs Python in bots/, with ways to write an archive from a dictionary of its files.
  void pack(const std::string& code) {
    const std::string script = folder.write("pack.py", R"(
import io, tarfile, zipfile
HELLO = 'print("hello")'
def make_zip(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, text in files.items(): archive.writestr(file, text)
def make_tar(name, files, links={}):
    with tarfile.open(name, "w:gz") as archive:
        for file, target in links.items():
            info = tarfile.TarInfo(file)
            info.type, info.linkname = tarfile.SYMTYPE, target
            archive.addfile(info)
        for file, text in files.items():
            info = tarfile.TarInfo(file)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
)" + code);
    std::filesystem::create_directory(folder.path() / "bots");
    ASSERT_EQ(first_line({.name = "",
                          .program = find_program("python3 " + quote_word(script),
                                                  folder.path() / "bots")}),
              "exited with status 0");
  }
};

TEST_F(Archives, AreTakenAsACourseSiteHandsThemOver) {
  pack(R"(
make_zip("ada.zip", {"bot.py": HELLO})
make_zip("bob.ZIP", {"Zo\u00eb's bot/bot.toml": "run = 'python3 src/go.py'",
                     "Zo\u00eb's bot\\src\\go.py": HELLO, "__MACOSX/._go.py": ""})
make_tar("cy.tar.gz", {"./hw3/cy/bot.py": HELLO})
import os
os.mkdir("di_file_")
make_zip("di_file_/upload.zip", {"inner.zip": open("ada.zip", "rb").read()})
open("di_file_/comment.html", "w")
make_zip("../class.zip", {"all/" + name: open(name, "rb").read() for name in ["ada.zip", "cy.tar.gz"]})
)");
  std::string names;
  for (const char* from : {"bots", "class.zip"}) {
    for (const Bot& bot : build(from)) {
      names += bot.name + ' ';
      EXPECT_EQ(first_line(bot), "hello") << bot.name;
    }
  }
  EXPECT_EQ(names, "ada bob cy di_file_ ada cy ");
}

TEST_F(Archives, NeverWriteOutsideTheirFolder) {
  const std::string outside = (folder.path() / "outside").string();
  std::filesystem::create_directory(outside);
  pack("outside = '" + outside + R"('
make_zip("a.zip", {"../../../../outside/a": ""})
make_tar("b.tgz", {outside + "/b": ""})
make_tar("c.tgz", {"link/c": "", "bot.py": HELLO}, {"link": outside})
make_zip("d.zip", {"x": "", "x/y": ""})
)");
  const std::vector<Bot> bots = build();
  EXPECT_THAT(bots[0].failure, HasSubstr("lies outside its folder"));
  EXPECT_THAT(bots[1].failure, HasSubstr("lies outside its folder"));
  EXPECT_EQ(first_line(bots[2]), "hello");
  EXPECT_THAT(bots[3].failure, HasSubstr("cannot be the name of a file"));
  EXPECT_TRUE(std::filesystem::is_empty(outside));
}

TEST_F(Archives, ThatAreDamagedOrTooLargeForfeit) {
  pack(R"(
make_zip("a.zip", {str(i): "" for i in range(10_001)})
make_tar("b.tar.gz", {"bot.py": "".join(map(str, range(9000)))})
open("b.tar.gz", "r+").truncate(3000)
)");
  const std::vector<Bot> bots = build();
  EXPECT_THAT(bots[0].failure, HasSubstr("over 10000 files or 1024 MB"));
  EXPECT_THAT(bots[1].failure, HasSubstr("the archive cannot be read"));
}

}  // namespace
}  // namespace kibitz::testing
