#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kibitz {

// One option of a game or parameter of an agent: its name, meaning, range and default.
struct OptionSpec {
  enum class Kind : std::uint8_t { kInteger, kReal, kFlag, kChoice, kList, kText, kFile };

  struct Range {
    double min = 0;
    double max = 0;
  };

  static OptionSpec integer(std::string name, std::int64_t fallback, Range range, std::string help);
  static OptionSpec real(std::string name, double fallback, Range range, std::string help);
  static OptionSpec flag(std::string name, bool fallback, std::string help);
  static OptionSpec choice(std::string name, std::string fallback, std::vector<std::string> choices,
                           std::string help);
  // Distinct choices joined by "+", or one of `words` (such as "all") alone.
  static OptionSpec list(std::string name, std::string fallback, std::vector<std::string> choices,
                         std::vector<std::string> words, std::string help);
  static OptionSpec text(std::string name, std::string fallback, std::string help);
  // A path, empty by default. The contents are read once and travel with the options.
  static OptionSpec file(std::string name, std::string help);

  // Marks a number that `tune` may fit. Budgets are not tunable: more always wins.
  [[nodiscard]] OptionSpec tuned() &&;

  // What would be accepted, in words: "a whole number from 2 to 5".
  [[nodiscard]] std::string accepted() const;

  std::string name;
  Kind kind = Kind::kText;
  std::string fallback;
  std::string help;
  Range range{};
  std::vector<std::string> choices{};
  std::vector<std::string> words{};
  bool tunable = false;
};

// A KEY=VALUE pair as the user wrote it.
struct Setting {
  std::string key;
  std::string value;
  // The bytes of a file option. When empty, the file named by `value` is read.
  std::string contents{};

  bool operator==(const Setting&) const = default;
};
using Settings = std::vector<Setting>;

// Splits "KEY=VALUE". Throws InputError.
Setting parse_setting(std::string_view text);

// Checked values for a list of specs, each in one canonical spelling.
class Options {
 public:
  Options() = default;
  // Throws InputError for an unknown or repeated key, or a value out of range.
  Options(std::vector<OptionSpec> specs, const Settings& given);

  [[nodiscard]] bool given(std::string_view name) const;
  [[nodiscard]] int integer(std::string_view name) const;
  [[nodiscard]] double real(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  // The canonical value of an option of any kind.
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  // The bytes of a file option, or nothing if no file was named.
  [[nodiscard]] const std::string& contents(std::string_view name) const;

  // For a default that depends on other options. Does nothing if the user gave a value.
  void set_default(std::string_view name, std::string_view value);

  [[nodiscard]] const std::vector<OptionSpec>& specs() const { return specs_; }
  // Every option, defaults included, in the order of the specs.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  // Equal for options that mean the same. Files count by their contents, not their paths.
  [[nodiscard]] std::string identity() const;

 private:
  [[nodiscard]] std::size_t index(std::string_view name) const;

  std::vector<OptionSpec> specs_;
  Settings settings_;
  std::vector<bool> given_;
};

}  // namespace kibitz
