#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "process/file_reads.hpp"
#include "process/program.hpp"

// Following which files a program and its descendants look at. A seccomp filter stops each such
// system call until a thread of ours has noted its path. That works for any language, and needs no
// privilege. Where the system has no such filters, the reads are noted as unknown.

namespace kibitz {

using ReadSinks = std::vector<std::shared_ptr<FileReads>>;

// The paths whose reading counts.
struct ReadScope {
  [[nodiscard]] bool covers(const std::string& path) const;

  // For a program in the sandbox, all that it can read. It reaches no other program either.
  std::vector<std::string> only{};
  // A built bot's folder, which its identity covers, and its scratch folder.
  std::vector<std::string> except{};
};

// While it lives, the programs that this thread starts are followed, for as long as they run.
class FollowingReads {
 public:
  using Choose = std::function<ReadSinks(const Program&)>;

  explicit FollowingReads(Choose choose);
  FollowingReads(const FollowingReads&) = delete;
  FollowingReads& operator=(const FollowingReads&) = delete;
  ~FollowingReads();

  // Empty if `program` is not to be followed.
  static ReadSinks sinks_for(const Program& program);

 private:
  Choose choose_;
  const FollowingReads* outer_;
};

// In the fork that becomes the program. It puts the filter in place, and sends one byte on
// `socket`.
void submit_to_following(int socket);

class ReadFollower {
 public:
  // Takes that byte from the other end of the socket.
  ReadFollower(int socket, ReadSinks sinks, ReadScope scope);
  ReadFollower(const ReadFollower&) = delete;
  ReadFollower& operator=(const ReadFollower&) = delete;
  // The program must have ended.
  ~ReadFollower();

 private:
  int listener_ = -1;
  int stop_ = -1;
  std::thread thread_;
};

}  // namespace kibitz
