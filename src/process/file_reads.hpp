#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

// What an outside program has read, so that its games are known to be stale once any of it changes.

namespace kibitz {

struct FileRead {
  // The letters are stored with results.
  enum class Kind : char {
    // A file's contents, or that it is a folder or missing.
    kFile = 'f',
    // The names in a folder.
    kListing = 'l',
    // Only the names that Python could import from a folder.
    kModules = 'm',
    // The variables that tell interpreters and the loader where to look.
    kEnvironment = 'e',
    // Something that cannot be followed, such as the network. `path` says what. It is never
    // current.
    kUnknown = '?',
  };

  Kind kind = Kind::kFile;
  std::string path{};
  std::string fingerprint{};

  // Whether a program would find the same now.
  [[nodiscard]] bool current() const;
  // True for a user's own small file, whose fingerprint is the same on every machine.
  [[nodiscard]] bool portable() const;
  // Why it is not current, as words that follow "because".
  [[nodiscard]] std::string change() const;

  auto operator<=>(const FileRead&) const = default;
};

// The reads of one program, over all of its runs. Safe for threads.
class FileReads {
 public:
  // Call it before the program reads.
  void note(FileRead::Kind kind, const std::string& path);
  // The program makes or empties this file, so what it later finds there is its own.
  void note_output(const std::string& path);

  // Those that no earlier call has given.
  std::vector<FileRead> take_new();
  // Makes `take_new` give them all again.
  void rewind();

 private:
  std::mutex mutex_;
  // The file's size and times when it was last fingerprinted.
  std::map<std::pair<FileRead::Kind, std::string>, std::string> stamps_;
  std::set<std::string> outputs_;
  std::vector<FileRead> reads_;
  std::size_t taken_ = 0;
};

}  // namespace kibitz
