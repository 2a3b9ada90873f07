#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "gamemaster/relay.hpp"
#include "process/bounded_log.hpp"
#include "process/child.hpp"

namespace kibitz {

// What a relay prints, and the logs that it keeps of its three processes.
class RelayTranscript {
 public:
  // Prints the header.
  explicit RelayTranscript(const RelayPlan& plan);

  void print(std::string_view line);
  void warn(std::string_view line) const;
  void show_stdout(int id, bool to_all, std::string_view line);
  // Logs what process `id` has written to stderr, and returns the lines that it has printed.
  std::vector<std::string> show_stderr(int id, Child& child);

  [[nodiscard]] bool too_long() const;
  std::string take_log(int id) { return streams_[id].log.take(); }

 private:
  struct Stderr {
    LineBuffer lines;
    std::size_t shown = 0;
    BoundedLog log;
  };

  const RelayPlan* plan_;
  std::array<Stderr, 3> streams_;
  std::size_t printed_ = 0;
};

}  // namespace kibitz
