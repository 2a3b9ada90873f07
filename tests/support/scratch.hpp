#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace kibitz::testing {

// A new empty folder, removed with its contents at the end of the test.
class ScratchDir {
 public:
  ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

// A path relative to the top of the checkout.
inline std::string source_path(const std::string& relative) {
  return std::string(KIBITZ_SOURCE_DIR) + '/' + relative;
}

// The message of the InputError that `work` throws, or "accepted".
template <class Work>
std::string refusal(Work&& work) {
  try {
    std::forward<Work>(work)();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace kibitz::testing
