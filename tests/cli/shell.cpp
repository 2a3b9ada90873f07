#include "cli/shell.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include "base/files.hpp"

namespace kibitz::testing {

Json Finished::json() const {
  if (status != 0) throw std::runtime_error(fmt::format("status {}: {}", status, err));
  return Json::parse(out);
}

void PrintTo(const Finished& finished, std::ostream* stream) {
  *stream << fmt::format("status {}\nstdout: {}\nstderr: {}", finished.status, finished.out,
                         finished.err);
}

Job::Job(const ScratchDir& folder, const std::string& line,
         const std::optional<std::string>& input) {
  const std::string in = (streams_.path() / "in").string();
  if (input) {
    streams_.write("in", *input);
  } else {
    mkfifo(in.c_str(), S_IRUSR | S_IWUSR);
    open_input_ = open(in.c_str(), O_RDWR | O_CLOEXEC);
  }
  const std::string script = fmt::format(
      "exec <'{}' >>'{}' 2>>'{}'; cd '{}'; PATH='{}/bin':$PATH\n{}", in, streams_.write("out", ""),
      streams_.write("err", ""), folder.path().string(), KIBITZ_BINARY_DIR, line);
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ == 0) {
    // A test runner in the background may have been told to ignore Ctrl-C.
    std::signal(SIGINT, SIG_DFL);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(1);
  }
}

Job::~Job() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  if (open_input_ >= 0) close(open_input_);
}

bool Job::prints(const std::string& text) const {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + std::chrono::minutes(1);
  while (steady_clock::now() < deadline) {
    const std::string both =
        read_file(streams_.path() / "out") + read_file(streams_.path() / "err");
    if (both.find(text) != std::string::npos) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

void Job::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

Finished Job::finish() {
  constexpr int kSignalled = 128;
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status),
          read_file(streams_.path() / "out"), read_file(streams_.path() / "err")};
}

Finished shell(const ScratchDir& folder, const std::string& line, const std::string& input) {
  return Job(folder, line, input).finish();
}

Finished shell(const std::string& line, const std::string& input) {
  return shell(ScratchDir(), line, input);
}

}  // namespace kibitz::testing
