#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Reading a study file. Every function throws InputError with the file and the line.

namespace kibitz {

// A key of a table, with its value.
struct Entry {
  std::string key;
  const toml::node* node;
  std::string place;

  [[noreturn]] void refuse(std::string_view accepted) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
  [[nodiscard]] double seconds() const;
  // As it would be written after --set.
  [[nodiscard]] std::string value() const;
};
using Entries = std::map<std::string, Entry, std::less<>>;

class TomlFile {
 public:
  explicit TomlFile(const std::filesystem::path& path);

  // Fit to print.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const toml::table& root() const { return root_; }

  // Given a list of `mistakes`, a wrong key is noted there and passed over.
  [[nodiscard]] Entries entries(const toml::table& table, const std::vector<std::string>& known,
                                std::string_view what = "key",
                                std::vector<std::string>* mistakes = nullptr) const;
  // The members of a list. Any other value counts as a list of one.
  [[nodiscard]] std::vector<Entry> items(const Entry& entry) const;

 private:
  [[nodiscard]] std::string place(const toml::source_region& source) const;

  std::string name_;
  toml::table root_;
};

}  // namespace kibitz
