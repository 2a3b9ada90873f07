#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

// Comparing Kibitz with games and figures that other programs produced. Each area is one file in
// this folder, which registers itself:
//
//   const Area kPerft("perft", [](Checker& checker) { ... });

namespace kibitz::conformance {

class Checker {
 public:
  explicit Checker(std::filesystem::path root) : root_(std::move(root)) {}

  // A file or folder under the reference folder. A missing one is named, and is no failure.
  std::optional<std::filesystem::path> find(const std::string& relative);
  // The same, giving the file's text.
  std::optional<std::string> read(const std::string& relative);

  // One case, which fails if `work` throws.
  void check(const std::string& name, const std::function<void()>& work);
  void fail(const std::string& name, const std::string& reason);

  [[nodiscard]] int passed() const { return passed_; }
  [[nodiscard]] int failed() const { return failed_; }

 private:
  std::filesystem::path root_;
  int passed_ = 0;
  int failed_ = 0;
};

struct Area {
  Area(std::string name, std::function<void(Checker&)> run);
};

// Throws unless the two are equal.
template <class Ours, class Theirs>
void expect_equal(const Ours& ours, const Theirs& expected, std::string_view what) {
  if (ours == expected) return;
  throw std::runtime_error(fmt::format("{} is {}, but should be {}", what, ours, expected));
}

}  // namespace kibitz::conformance
