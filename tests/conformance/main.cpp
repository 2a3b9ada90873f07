#include <algorithm>
#include <map>
#include <vector>

#include "base/files.hpp"
#include "conformance/conformance.hpp"

namespace kibitz::conformance {
namespace {

auto& registered_areas() {
  static std::map<std::string, std::function<void(Checker&)>> areas;
  return areas;
}

}  // namespace

Area::Area(std::string name, std::function<void(Checker&)> run) {
  if (!registered_areas().emplace(std::move(name), std::move(run)).second) {
    throw std::logic_error("two areas have one name");
  }
}

std::optional<std::filesystem::path> Checker::find(const std::string& relative) {
  std::filesystem::path path = root_ / relative;
  if (std::filesystem::exists(path)) return path;
  fmt::print("missing: {}\n", relative);
  return {};
}

std::optional<std::string> Checker::read(const std::string& relative) {
  const auto path = find(relative);
  if (!path) return {};
  return read_text_file(*path);
}

void Checker::check(const std::string& name, const std::function<void()>& work) {
  try {
    work();
    ++passed_;
  } catch (const std::exception& error) {
    fail(name, error.what());
  }
}

void Checker::fail(const std::string& name, const std::string& reason) {
  fmt::print("FAILED {}: {}\n", name, reason);
  ++failed_;
}

}  // namespace kibitz::conformance

int main(int argc, char** argv) {
  using kibitz::conformance::Checker;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty() || words.size() > 2) {
    fmt::print(stderr, "usage: ./dev conformance DIR [AREA]\n");
    return 2;
  }
  if (!std::filesystem::is_directory(words[0])) {
    fmt::print(stderr, "conformance: there is no folder {}\n", words[0]);
    return 2;
  }
  auto areas = kibitz::conformance::registered_areas();
  if (words.size() == 2) {
    std::erase_if(areas, [&](const auto& area) { return !area.first.starts_with(words[1]); });
    if (areas.empty()) {
      fmt::print(stderr, "conformance: no area's name starts with {}\n", words[1]);
      return 2;
    }
  }
  int passed = 0;
  int failed = 0;
  for (const auto& [name, run] : areas) {
    Checker checker(words[0]);
    try {
      run(checker);
    } catch (const std::exception& error) {
      checker.fail(name, error.what());
    }
    fmt::print("{}: {} of {} agree\n", name, checker.passed(), checker.passed() + checker.failed());
    std::fflush(stdout);
    passed += checker.passed();
    failed += checker.failed();
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
