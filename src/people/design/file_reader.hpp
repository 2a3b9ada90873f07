#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/toml_file.hpp"
#include "people/design/study.hpp"

// What the parts of a study file are read with: study_file.cpp has the design, questions_file.cpp
// the questionnaires and tutorial_file.cpp the tutorial.

namespace kibitz::people {

// A table of the file.
struct Section {
  Entries entries;
  std::string place;

  [[nodiscard]] bool has(std::string_view key) const { return entries.contains(key); }
};

// Goes on after a mistake, so that all of them can be mended at once.
class FileReader {
 public:
  using Keys = std::vector<std::string>;
  using Use = std::function<void(const Entry&)>;

  explicit FileReader(const std::filesystem::path& path)
      : file_(path), folder_(path.parent_path()) {}

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  // These note an InputError. The first returns whether there was none.
  bool attempt(const std::function<void()>& work);
  void given(const Section& section, std::string_view key, const Use& use);
  void required(const Section& section, std::string_view key, const Use& use);
  // For each member of a list, of which there may be `most`.
  void each(const Section& section, std::string_view key, std::size_t most, const Use& use);
  void note(const std::string& place, std::string_view mistake);

  // These throw InputError.
  Section top(const Keys& keys);
  Section section(const Entry& entry, const Keys& keys, std::string_view what = "key");
  // Markdown, from the key "text" or from the file that the key "file" names. "" if neither.
  [[nodiscard]] std::string page(const Section& section) const;
  // Every combination of the options in a table, where some have a list of values.
  std::vector<Settings> setups(const Entry& entry, const GameType& game);
  // All that has been noted, in the order of the lines.
  void finish();

 private:
  TomlFile file_;
  std::filesystem::path folder_;
  std::vector<std::string> mistakes_;
};

// These throw InputError.
std::string filled_text(const Entry& entry);
std::size_t named_choice(const Entry& entry, const std::vector<std::string>& names);
std::uint64_t deal_number(const Entry& entry);

void read_questionnaires(FileReader& reader, const Section& top, Design& design);
Question read_check(FileReader& reader, const Entry& entry);
// After the game, its set-ups and the deals.
void read_tutorial(FileReader& reader, const Entry& entry, Study& study);

}  // namespace kibitz::people
