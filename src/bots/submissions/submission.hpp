#pragma once

#include <filesystem>
#include <string>

#include "bots/submissions/project.hpp"

namespace kibitz {

// One bot as it was handed in: a file, a folder or an archive. It is only ever read. All of this
// throws InputError.
class Submission {
 public:
  explicit Submission(const std::filesystem::path& path);

  // Covers the name, the contents and the right to be run of every file that the bot will see.
  [[nodiscard]] std::string identity() const;

  // Replaces `copy` with the bot's files: unpacked, out of any folders that only wrap them, and
  // under names that their language accepts.
  [[nodiscard]] Project lay_out(const std::filesystem::path& copy) const;

 private:
  Project given_;
};

// The folder itself or, if it holds nothing but one folder, what that wraps.
std::filesystem::path unwrapped(std::filesystem::path folder);

}  // namespace kibitz
