#include <algorithm>
#include <sstream>

#include "base/files.hpp"
#include "cli/shell.hpp"

// A fenced block that follows the line <!-- tested --> is run by sh, and must succeed. The blocks
// of one page run in order in one empty folder, where `./dev run` is kibitz, stdin is empty, and
// the checkout's examples are at hand.

namespace kibitz::testing {
namespace {

std::string tested_commands(const std::filesystem::path& page) {
  std::istringstream lines(read_text_file(page));
  std::string script;
  for (std::string line; std::getline(lines, line);) {
    if (line != "<!-- tested -->") continue;
    while (std::getline(lines, line) && !line.starts_with("```")) continue;
    while (std::getline(lines, line) && !line.starts_with("```")) script += line + '\n';
  }
  return script;
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages;
  for (const std::string folder : {"", "docs/"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
      if (entry.path().extension() != ".md" || tested_commands(entry).empty()) continue;
      pages.push_back(folder + entry.path().filename().string());
    }
  }
  std::ranges::sort(pages);
  return pages;
}

class Page : public ::testing::TestWithParam<std::string> {};

TEST_P(Page, ShowsCommandsThatWork) {
  const ScratchDir folder;
  for (const char* shared : {"examples", "studies", "Random.vs.Random.txt"}) {
    std::filesystem::create_symlink(source_path(shared), folder.path() / shared);
  }
  std::filesystem::permissions(
      folder.write("dev", "#!/bin/sh\n[ \"$1\" != run ] || shift\nexec kibitz \"$@\"\n"),
      std::filesystem::perms::owner_all);
  const Finished run = shell(folder, "set -ex\n" + tested_commands(source_path(GetParam())));
  EXPECT_EQ(run.status, 0) << run.err;
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, ::testing::ValuesIn(pages_with_commands()),
                         [](const auto& page) {
                           std::string name = std::filesystem::path(page.param).stem().string();
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace kibitz::testing
