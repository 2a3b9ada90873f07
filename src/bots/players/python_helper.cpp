#include "bots/players/python_helper.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/text.hpp"

namespace kibitz {
namespace {

constexpr int kHelperMegabytes = 1 << 24;

// Unlike -m, this does not let files in the working folder stand in for the standard library's.
constexpr const char* kRunModule = R"(
import importlib, sys
sys.path[:] = filter(None, sys.path)
try:
    importlib.import_module("kibitz._core")
except ImportError as error:
    sys.exit(f"{sys.executable} cannot import kibitz ({error}). Run `pip install .` in a clone "
             "of Kibitz, or set KIBITZ_PYTHON to a Python that has it.")
importlib.import_module(sys.argv[1]).main()
)";

std::filesystem::path& host_python() {
  static std::filesystem::path interpreter;
  return interpreter;
}

std::filesystem::path find_python() {
  if (hosted_by_python()) return host_python();
  if (const char* named = std::getenv("KIBITZ_PYTHON"); named != nullptr && *named != '\0') {
    if (const auto found = find_executable(named)) return *found;
    throw InputError(fmt::format("KIBITZ_PYTHON is {}, which cannot be run", in_quotes(named)));
  }
  for (const char* name : {"kibitz-python", "python3"}) {
    if (const auto found = find_executable(name)) return *found;
  }
  throw InputError("there is no python3 on PATH; set KIBITZ_PYTHON to a Python that has kibitz");
}

Program helper_program(const std::string& module, const std::filesystem::path& folder) {
  const std::filesystem::path python = find_python();
  return {python.string(), python, {python.string(), "-c", kRunModule, module}, folder};
}

}  // namespace

void set_host_python(const std::filesystem::path& interpreter) { host_python() = interpreter; }
bool hosted_by_python() { return !host_python().empty(); }

void show_traceback(std::string_view agent, std::string_view traceback) {
  std::string text = fmt::format("\n{} forfeits a game:\n", printable(agent));
  for (std::size_t at = 0; at < traceback.size();) {
    const std::size_t end = std::min(traceback.find('\n', at), traceback.size());
    text += printable(traceback.substr(at, end - at)) + '\n';
    at = end + 1;
  }
  std::fputs(text.c_str(), stderr);
}

PythonHelper::PythonHelper(const std::string& module, const std::filesystem::path& folder)
    : program_(helper_program(module, folder)), child_(program_, kHelperMegabytes) {}

std::optional<std::string> PythonHelper::next_line() {
  child_.renew_output_limits();
  if (auto line = child_.next_line()) return line;
  child_.exchange(1);
  pass_on_stderr();
  child_.renew_output_limits();
  if (auto line = child_.next_line()) return line;
  if (const auto failure = child_.failure()) {
    const std::string log = log_.take();
    throw InputError(fmt::format("{} {}{}", printable(program_.text), failure->what(),
                                 log.empty() ? "" : ":\n" + log));
  }
  return {};
}

void PythonHelper::stop_and_wait() {
  constexpr double kSecondsToTidyUp = 5;
  child_.close_input();
  for (double waited = 0; !child_.ended() && waited < kSecondsToTidyUp;) {
    child_.renew_output_limits();
    waited += child_.exchange(1);
  }
}

// Under ./dev, this is where the first build shows its progress.
void PythonHelper::pass_on_stderr() {
  unfinished_ += child_.take_stderr();
  for (std::size_t end = 0; (end = unfinished_.find('\n')) != std::string::npos;) {
    const std::string line = printable(unfinished_.substr(0, end)) + '\n';
    unfinished_.erase(0, end + 1);
    hosted_by_python() ? log_.add(line) : static_cast<void>(std::fputs(line.c_str(), stderr));
  }
}

}  // namespace kibitz
