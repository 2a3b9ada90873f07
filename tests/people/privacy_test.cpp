#include <sys/stat.h>

#include "people/analysis/report.hpp"
#include "people/running_study.hpp"
#include "people/site/output_files.hpp"
#include "report/report_files.hpp"

namespace kibitz::people {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Privacy : public Running {
 protected:
  void write_outputs(const fs::path& folder) {
    write_export(data(), folder / "export");
    write_report(findings_of(data()), folder);
  }

  bool on_disk(const std::string& text) { return bytes_on_disk().find(text) != std::string::npos; }
};

TEST_F(Privacy, AWithdrawalReachesEveryExportAndReportInTheFolder) {
  open(kSmallStudy);
  join('a', "worker-4711");
  finish('a', "my-private-words");
  write_outputs(data_folder());
  write_outputs(data_folder() / "week/1");
  write_file(data_folder() / "export/analysis.R", "mine");
  lab::replace_report(data_folder() / "agents", {{"report.html", "Of another study"}});
  write_file(data_folder() / "agents/results.sqlite", "");
  EXPECT_THAT(read_file(data_folder() / "week/1/report.html"), HasSubstr("my-private-words"));

  site_.post("/api/study/participants/P0001/withdraw", "", study_->roster().secret());
  for (const char* trace : {"my-private-words", "worker-4711", "P0001"}) {
    EXPECT_FALSE(on_disk(trace)) << trace;
  }
  EXPECT_EQ(read_file(data_folder() / "export/analysis.R"), "mine");
  EXPECT_TRUE(fs::exists(data_folder() / "agents/report.html"));

  write_outputs(data_folder());
  EXPECT_THAT(report_text(findings_of(data())), HasSubstr("0 participants, of whom 0"));
  open(kSmallStudy);
  EXPECT_TRUE(fs::exists(data_folder() / "report.html"));
}

TEST_F(Privacy, AnExportThatIsBeingWrittenDoesNotEscapeAWithdrawal) {
  open(kSmallStudy);
  for (const char who : {'a', 'b'}) {
    join(who);
    finish(who, "my-private-words");
    {
      const Descriptor writing = delay_removal(data_folder());
      const DataSet before = data();
      ask(who, "withdraw", Json::object());
      write_export(before, data_folder() / "export");
      site_.pass(std::chrono::seconds(2));
    }
    EXPECT_TRUE(on_disk("my-private-words"));
    // The second time, the server is stopped before it gets to it.
    who == 'a' ? site_.pass(std::chrono::seconds(2)) : open(kSmallStudy);
    EXPECT_FALSE(on_disk("my-private-words"));
  }
}

TEST_F(Privacy, OnlyTheOwnerCanOpenTheDataAndItsOutputs) {
  const mode_t before = umask(S_IWGRP | S_IWOTH);
  fs::permissions(data_folder(), fs::perms::all);
  fs::permissions(data_folder() / "site.sqlite", fs::perms::others_read, fs::perm_options::add);
  open(kSmallStudy);
  join('a');
  finish('a', "Bye");
  write_outputs(data_folder());
  write_outputs(site_.folder() / "elsewhere");
  EXPECT_EQ(umask(before), S_IWGRP | S_IWOTH);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(site_.folder())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none)
        << entry.path();
  }
}

TEST_F(Privacy, TheDatabaseAloneCannotTellWhoWithdrew) {
  open(kSmallStudy);
  join('a', "worker-4711");
  ask('a', "withdraw", Json::object());
  const fs::path key = data_folder() / kRecruitKeyFile;
  const std::string saved = read_file(key);
  fs::remove(key);
  open(kSmallStudy);
  EXPECT_THAT(study_->changes(), ::testing::ElementsAre(HasSubstr("recruits.key was missing")));
  EXPECT_EQ(join('b', "worker-4711")["participant"], "P0002");
  ask('b', "withdraw", Json::object());

  write_file(key, "short");
  EXPECT_THAT(testing::refusal([&] { open(kSmallStudy); }), HasSubstr("not a key"));
  write_file(key, saved);
  open(kSmallStudy);
  EXPECT_THAT(join('c', "Worker-4711").dump(), HasSubstr("already been used"));
}

TEST_F(Privacy, AnOutputReplacesOnlyWhatTheLastOneWrote) {
  open(kSmallStudy);
  join('a');
  finish('a', "Bye");
  const auto refusal = [&] {
    return testing::refusal([&] { write_export(data(), files_.path()); });
  };
  const fs::path mine = files_.write("answers.csv", "mine");
  EXPECT_THAT(refusal(), HasSubstr("answers.csv would be replaced"));
  EXPECT_FALSE(fs::exists(files_.path() / "participants.csv"));
  fs::remove(mine);

  write_export(data(), files_.path());
  write_export(data(), files_.path());
  write_file(mine, "edited");
  EXPECT_THAT(refusal(), HasSubstr("has been changed"));
  EXPECT_EQ(read_file(mine), "edited");

  files_.write("report.html", "mine");
  EXPECT_THAT(testing::refusal([&] { write_report(findings_of(data()), files_.path()); }),
              HasSubstr("report.html would be replaced"));
  // As the first release listed a report.
  files_.write(".report-files", "report.html\n");
  EXPECT_THAT(read_file(write_report(findings_of(data()), files_.path())), HasSubstr("Bye"));
  EXPECT_TRUE(fs::exists(files_.path() / "games.csv"));
}

}  // namespace
}  // namespace kibitz::people
