#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "process/lines.hpp"
#include "process/program.hpp"
#include "process/read_follower.hpp"
#include "process/supervisor.hpp"

namespace kibitz {

// An open file that no other program inherits.
class Descriptor {
 public:
  Descriptor() = default;
  // Takes over `number`. Throws std::system_error if it is negative.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // -1 if there is none.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

class PreparedStart;

// A running outside program. Nothing that it does can block or kill this process, and neither it
// nor any descendant outlives this object.
class Child {
 public:
  // C and Python flush each line to a terminal, which shows up a missing flush.
  enum class Stdout : std::uint8_t { kPipe, kTerminal };

  // It is isolated as the program says. One that cannot be started shows as a failure.
  Child(const Program& program, int memory_mb, Stdout stdout_kind = Stdout::kPipe);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Moves bytes to and from `children`, first waiting briefly if there are none to move. Returns
  // the time to charge, as wait_briefly does.
  static double exchange(std::span<Child* const> children, double seconds);
  double exchange(double seconds);
  // Lets `children` read and act on their last lines, for a second at most.
  static void settle(std::span<Child* const> children);

  void send(std::string_view line);
  void close_input();
  std::optional<std::string> next_line();
  // What it has written to stderr since the last call.
  std::string take_stderr() { return std::exchange(stderr_, {}); }
  // Output is limited between one call of this and the next.
  void renew_output_limits() { lines_read_ = bytes_read_ = stderr_read_ = 0; }

  // Why no more lines will come, as words that follow the program's name.
  [[nodiscard]] std::optional<Forfeit> failure() const;
  [[nodiscard]] bool ended() const { return report_.has_value(); }
  // With status 0.
  [[nodiscard]] bool succeeded() const;
  // It has read all its input and is asleep. Always false where the system does not tell.
  [[nodiscard]] bool idle() const;
  [[nodiscard]] std::string_view unfinished_line() const { return lines_.unfinished(); }
  [[nodiscard]] double cpu_seconds() const;

  // SIGTERM, then SIGKILL. Its output can still be taken afterwards.
  void stop();

 private:
  [[nodiscard]] bool flooded() const;
  void write_input();
  bool read_stdout();
  bool read_stderr();
  void await_report();

  int memory_mb_;
  std::unique_ptr<PreparedStart> start_;
  pid_t supervisor_ = 0;
  Descriptor socket_;
  std::optional<ReadFollower> follower_;
  Descriptor input_;
  // While we hold the reading end too, a write can never raise SIGPIPE.
  Descriptor input_reader_;
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
  LineBuffer lines_;
  std::string stderr_;
  std::size_t lines_read_ = 0;
  std::size_t bytes_read_ = 0;
  std::size_t stderr_read_ = 0;
  std::optional<SupervisorReport> report_;
};

}  // namespace kibitz
