#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "process/bounded_log.hpp"
#include "process/child.hpp"

// The binary embeds no interpreter: it runs modules of the Python package as child processes.

namespace kibitz {

// Called by the Python module: helpers then run under its own interpreter, and say nothing on
// stderr. Otherwise the interpreter is $KIBITZ_PYTHON, else kibitz-python, else python3.
void set_host_python(const std::filesystem::path& interpreter);
bool hosted_by_python();

// Tells the user on stderr why a Python agent forfeits.
void show_traceback(std::string_view agent, std::string_view traceback);

// Our own code, so it has no limits.
class PythonHelper {
 public:
  // Runs `main()` of the module. Throws InputError if there is no Python.
  PythonHelper(const std::string& module, const std::filesystem::path& folder);

  void send(std::string_view line) { child_.send(line); }
  // Waits briefly. Throws InputError, with the helper's last words, if it has ended.
  std::optional<std::string> next_line();
  void stop_and_wait();

 private:
  void pass_on_stderr();

  Program program_;
  Child child_;
  std::string unfinished_;
  BoundedLog log_;
};

}  // namespace kibitz
